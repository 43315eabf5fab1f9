"""The book's maneuvers, but for moving, which is with the range bands."""

from collections.abc import Iterable, Iterator
from typing import Annotated, ClassVar, Self

from msgspec import Meta

from nightdeck.engine.events import tell
from nightdeck.engine.state import Line
from nightdeck.games.beanstalk.combat.afflictions import knock_prone
from nightdeck.games.beanstalk.combat.ranges import ENGAGED, distance, within_sight
from nightdeck.games.beanstalk.effects import Effect, Modifier
from nightdeck.games.beanstalk.gear.state import Weapon
from nightdeck.games.beanstalk.spends import on_next_check
from nightdeck.games.beanstalk.state import Character, Scene
from nightdeck.games.beanstalk.timers import end_of_next_turn
from nightdeck.games.beanstalk.turns import Maneuver


class Bodily(Maneuver):
    """A maneuver for someone who is there in the flesh."""

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        return [] if state.characters[who].zone is None else [cls(who)]


class Aim(Bodily):
    keeps_aim: ClassVar[bool] = True
    calls_the_shot: ClassVar[bool] = False

    def label(self, state: Scene) -> str:
        return "Aim a called shot" if self.calls_the_shot else "Aim"

    def rule_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        if actor.aimed == 2 and actor.called_shot == self.calls_the_shot:
            yield "A third Aim adds nothing."

    async def resolve(self, scene: Scene, actor: Character) -> None:
        same = actor.called_shot == self.calls_the_shot
        actor.aimed, actor.called_shot = min(2, actor.aimed + 1) if same else 1, self.calls_the_shot
        shot = " a called shot" if self.calls_the_shot else ""
        tell(actor.witnesses, lambda: f"{actor.name} aims{shot}.")


class CallShot(Aim):
    calls_the_shot: ClassVar[bool] = True


class Assist(Maneuver):
    ally: str

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        actor = state.characters[who]
        return [cls(who, c.id) for c in within_sight(state, actor) if c.side == actor.side]

    def subject(self) -> str:
        return self.ally

    def label(self, state: Scene) -> str:
        return f"Assist {state.characters[self.ally].name}"

    def rule_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        if distance(scene, actor, scene.characters[self.ally]) != ENGAGED:
            yield "Assisting needs you to be engaged with the ally."

    async def resolve(self, scene: Scene, actor: Character) -> None:
        ally = scene.characters[self.ally]
        on_next_check(ally, "Assisted", Modifier(boost=1))
        tell(actor.witnesses, lambda: f"{actor.name} assists {ally.name}.")


class GuardedStance(Bodily):
    def label(self, state: Scene) -> str:
        return "Guarded stance"

    async def resolve(self, scene: Scene, actor: Character) -> None:
        actor.lose("guarded")
        timer = end_of_next_turn(actor)
        stance = Effect("Guarded stance", "guarded", Modifier(setback=1), ["combat"], timer=timer)
        actor.effects.append(stance)
        tell(actor.witnesses, lambda: f"{actor.name} takes a guarded stance.")


class TakeCover(Bodily):
    needs_encounter: ClassVar[bool] = False

    def label(self, state: Scene) -> str:
        return "Take cover"

    def rule_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        if actor.has("in-cover"):
            yield f"{actor.name} is in cover already."

    async def resolve(self, scene: Scene, actor: Character) -> None:
        actor.lose("in-cover")
        actor.effects.append(Effect("In cover", "in-cover"))
        tell(actor.witnesses, lambda: f"{actor.name} takes cover.")


class Interact(Bodily):
    note: Annotated[Line, Meta(title="What do you do?")] = ""

    for_bots: ClassVar[bool] = False

    def label(self, state: Scene) -> str:
        return "Use the surroundings"

    async def resolve(self, scene: Scene, actor: Character) -> None:
        tell(actor.witnesses, lambda: f"{actor.name}: {self.note or 'uses the surroundings.'}")


class Mount(Bodily):
    for_bots: ClassVar[bool] = False

    def label(self, state: Scene) -> str:
        return "Dismount" if self.actor(state).mounted else "Mount"

    async def resolve(self, scene: Scene, actor: Character) -> None:
        actor.mounted = not actor.mounted
        tell(actor.witnesses, lambda: f"{actor.name} {'mounts' if actor.mounted else 'dismounts'}.")


class DropProne(Bodily):
    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        return [] if state.characters[who].has("prone") else super().options(state, who)

    def label(self, state: Scene) -> str:
        return "Drop prone"

    async def resolve(self, scene: Scene, actor: Character) -> None:
        knock_prone(actor)


class StandUp(Maneuver):
    needs_encounter: ClassVar[bool] = False

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        return [cls(who)] if state.characters[who].has("prone") else []

    def label(self, state: Scene) -> str:
        return "Stand up"

    async def resolve(self, scene: Scene, actor: Character) -> None:
        actor.lose("prone")
        tell(actor.witnesses, lambda: f"{actor.name} stands up.")


class _ManageGear(Maneuver):
    weapon: str

    needs_encounter: ClassVar[bool] = False
    verb: ClassVar[str]

    @staticmethod
    def suits(weapon: Weapon) -> bool:
        raise NotImplementedError

    def handle(self, weapon: Weapon) -> None:
        raise NotImplementedError

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        return [cls(who, w.id) for w in state.characters[who].weapons.values() if cls.suits(w)]

    def label(self, state: Scene) -> str:
        return f"{self.verb.title()} {self.actor(state).weapons[self.weapon].name}"

    async def resolve(self, scene: Scene, actor: Character) -> None:
        weapon = actor.weapons[self.weapon]
        self.handle(weapon)
        tell(actor.witnesses, lambda: f"{actor.name} {self.verb}s the {weapon.name}.")


class _Holster(_ManageGear):
    """Quick Draw makes the first of these in a round an incidental."""

    def _quick(self, actor: Character) -> bool:
        return bool(actor.talents.get("quick-draw")) and "quick-draw" not in actor.used

    def cost(self, state: Scene) -> str:
        return "free, by Quick Draw" if self._quick(self.actor(state)) else "maneuver"

    def budget_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        if not (self._quick(actor) and actor.turn):
            yield from super().budget_objections(scene, actor)

    async def pay(self, scene: Scene, actor: Character) -> None:
        if self._quick(actor) and actor.turn:
            actor.used["quick-draw"] = "round"
        else:
            await super().pay(scene, actor)


class Draw(_Holster):
    verb: ClassVar[str] = "draw"

    @staticmethod
    def suits(weapon: Weapon) -> bool:
        return not weapon.in_hand

    def handle(self, weapon: Weapon) -> None:
        weapon.in_hand = True


class Stow(_Holster):
    verb: ClassVar[str] = "stow"
    for_bots: ClassVar[bool] = False

    @staticmethod
    def suits(weapon: Weapon) -> bool:
        return weapon.in_hand

    def handle(self, weapon: Weapon) -> None:
        weapon.in_hand, weapon.prepared = False, 0


class Reload(_ManageGear):
    verb: ClassVar[str] = "reload"

    @staticmethod
    def suits(weapon: Weapon) -> bool:
        return weapon.empty or bool(weapon.shots_fired)

    def handle(self, weapon: Weapon) -> None:
        weapon.empty, weapon.shots_fired = False, 0


class Prepare(_ManageGear):
    verb: ClassVar[str] = "prepare"

    @staticmethod
    def suits(weapon: Weapon) -> bool:
        return weapon.in_hand and weapon.prepared < weapon.rating("prepare")

    def handle(self, weapon: Weapon) -> None:
        weapon.prepared += 1
