"""Animal Companion and Drone Master: a drone or a beast that a player directs on their turn."""

from collections.abc import Iterable, Iterator
from copy import deepcopy
from functools import cache
from typing import ClassVar, Self

from nightdeck.engine.actions import Action
from nightdeck.games.beanstalk.catalog import table
from nightdeck.games.beanstalk.characters import Character, Characteristics
from nightdeck.games.beanstalk.gear.scenario import Equipment, equip
from nightdeck.games.beanstalk.newcomers import join
from nightdeck.games.beanstalk.rounds import begin_directed_turn, end_turn
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.stats import characteristic
from nightdeck.games.beanstalk.turns import Deed, Maneuver
from nightdeck.names import counted, listed


class Profile(Equipment, kw_only=True):
    name: str
    concept: str
    drone: bool = True
    group: bool = False
    silhouette: int
    characteristics: Characteristics
    skills: dict[str, int]
    wound_threshold: int


@cache
def profiles() -> dict[str, Profile]:
    return table("companions", Profile)


def _keeps_companions(character: Character) -> bool:
    """The GM brings in an adversary's as adversaries."""
    held = character.rank("animal-companion") or character.rank("drone-master")
    return bool(held) and character.kind == "player"


def companions(scene: Scene, owner: Character) -> list[Character]:
    return [c for c in scene.present() if c.owner == owner.id]


class CallCompanion(Action[Scene]):
    companion: str

    for_bots: ClassVar[bool] = False

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        owner = state.characters[who]
        return [cls(who, id) for id in profiles()] if _keeps_companions(owner) else []

    def label(self, state: Scene) -> str:
        return f"Bring along a {profiles()[self.companion].name}"

    def objections(self, state: Scene) -> Iterator[str]:
        owner, profile = state.characters[self.who], profiles()[self.companion]
        kept, master = companions(state, owner), owner.rank("drone-master")
        if kept and not (master and len(kept) == 1 and profile.drone and kept[0].machine):
            names = listed(companion.name for companion in kept)
            yield f"{owner.name} has {names}. The GM can have one leave the scene, to make room."
        if profile.group and not master:
            yield "A group of drones needs Drone Master."
        needed = (
            0 if master and profile.drone and not profile.silhouette else profile.silhouette + 1
        )
        if owner.rank("animal-companion") < needed:
            yield f"A {profile.name} needs {counted(needed, 'rank')} of Animal Companion."
        if state.fighting:
            yield "A companion is brought along before a fight, or after it."

    async def perform(self, state: Scene) -> None:
        owner, profile = state.characters[self.who], deepcopy(profiles()[self.companion])
        companion = Character(
            id=self.companion,
            name=f"{owner.name[:40]}'s {profile.name}",
            concept=profile.concept,
            kind="minions" if profile.group else "rival",
            side=owner.side,
            owner=owner.id,
            characteristics=profile.characteristics,
            skills=profile.skills,
            talents={"mechanical": 1} if profile.drone else {},
            wound_threshold=profile.wound_threshold,
            silhouette=profile.silhouette,
            zone=owner.zone,
        )
        equip(companion, profile, state.own)
        join(state, companion, characteristic(owner, "willpower"))


class DirectCompanion(Maneuver):
    """One maneuver a round directs all of them, one after the other (the ruling "companions")."""

    companion: str

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        owner = state.characters[who]
        kept = companions(state, owner) if state.round and _keeps_companions(owner) else []
        return [cls(who, companion.id) for companion in kept if companion.able]

    def label(self, state: Scene) -> str:
        return f"Direct {state.characters[self.companion].name}"

    def cost(self, state: Scene) -> str:
        return "incidental" if self._paid_for(state) else "maneuver"

    def budget_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        if self._paid_for(scene) or not actor.turn:
            return Deed.budget_objections(self, scene, actor)
        return super().budget_objections(scene, actor)

    def rule_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        companion = scene.characters[self.companion]
        if companion.last_acted == scene.round:
            yield f"{companion.name} has had its turn, and can be directed again next round."

    async def pay(self, scene: Scene, actor: Character) -> None:
        if not self._paid_for(scene):
            await super().pay(scene, actor)

    async def resolve(self, scene: Scene, actor: Character) -> None:
        for companion in companions(scene, actor):
            if companion.turn:
                end_turn(scene, companion)
        await begin_directed_turn(scene, scene.characters[self.companion])

    def _paid_for(self, scene: Scene) -> bool:
        return any(c.last_acted == scene.round for c in companions(scene, self.actor(scene)))
