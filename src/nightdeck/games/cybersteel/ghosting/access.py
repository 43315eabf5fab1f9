"""Getting into a HIN, and moving about in it."""

from collections.abc import Iterable, Iterator
from typing import ClassVar, Self

from nightdeck.engine.events import EVERYONE, tell
from nightdeck.games.cybersteel.catalog import Component
from nightdeck.games.cybersteel.combatants import Combatant
from nightdeck.games.cybersteel.ghosting import works
from nightdeck.games.cybersteel.ghosting.defenders import end_ghosts_turn
from nightdeck.games.cybersteel.ghosting.runs import (
    Ghost,
    arrive,
    enter_if_through,
    ghost_of,
    is_known,
    link_needed,
    mark_detection,
    rank,
    the_ghost,
)
from nightdeck.games.cybersteel.ghosting.state import Function, Hin, Route, Run
from nightdeck.games.cybersteel.rolls.skill_checks import SkillCheck
from nightdeck.games.cybersteel.state import Scene
from nightdeck.games.cybersteel.turns import Deed, Maneuver


def entry_objections(scene: Scene, actor: Combatant, tier: int) -> Iterator[str]:
    if not rank(actor):
        yield "Ghosting takes Cyber Operations at Rank 1 or more."
    if actor.link.tier < (needed := link_needed(scene, tier)):
        yield f"A Tier {tier} HIN takes a Neural Link of Tier {needed} or more."


def connect(scene: Scene, actor: Combatant, hin: Hin, route: Route, skips: int) -> None:
    run = scene.ghosting.runs[actor.id] = Run(hin=hin.id, route=route, skips=skips)
    tell(EVERYONE, lambda: f"{actor.name} connects to {hin.name}.")
    enter_if_through(Ghost(scene, actor, hin, run))


def could_ghost(scene: Scene, actor: Combatant) -> bool:
    """Somebody with neither the Rank nor a link is not even offered it."""
    fit = actor.is_operator and (actor.link.tier or rank(actor))
    return bool(fit) and actor.id not in scene.ghosting.runs


def _ways_in(hin: Hin) -> dict[Route, int]:
    return {**hin.ways_in, "backdoor": hin.firewall} if hin.payload("backdoor") else hin.ways_in


class Connect(Maneuver):
    hin: str
    route: Route

    tags: ClassVar[tuple[str, ...]] = ("cyber", "ghosting")
    needs_fight: ClassVar[bool] = False

    @classmethod
    def choices(cls, scene: Scene, actor: Combatant) -> Iterable[Self]:
        hins = scene.ghosting.hins.values() if could_ghost(scene, actor) else ()
        forced: Route = "breach"
        return [
            cls(actor.id, hin.id, route)
            for hin in hins
            if not hin.machine and is_known(scene, hin)
            for route in dict.fromkeys([*_ways_in(hin), forced])
        ]

    def subject(self) -> str:
        return f"hin:{self.hin}"

    def label(self, state: Scene) -> str:
        route = "forced breach" if self.route == "breach" else self.route.replace("-", " ")
        return f"Connect to {state.ghosting.hins[self.hin].name} by {route}"

    def rule_objections(self, scene: Scene, actor: Combatant) -> Iterator[str]:
        hin = scene.ghosting.hins[self.hin]
        if self.route != "terminal" or not rank(actor):
            yield from entry_objections(scene, actor, hin.tier)

    async def resolve(self, scene: Scene, actor: Combatant) -> None:
        hin = scene.ghosting.hins[self.hin]
        skips = _ways_in(hin).get(self.route, 0)
        if self.route == "backdoor" and (planted := hin.payload("backdoor")):
            works.end(scene, hin, planted)
        connect(scene, actor, hin, self.route, skips)


class Connected(Deed):
    """Something that only one who is connected can do."""

    tags: ClassVar[tuple[str, ...]] = ("cyber", "ghosting")
    needs_fight: ClassVar[bool] = False
    is_a_turn: ClassVar[bool] = False
    """Outside a fight, upkeep and the defenders follow it (ruling ghost-turns)."""

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        return super().options(state, who) if who in state.ghosting.runs else ()

    @classmethod
    def choices(cls, scene: Scene, actor: Combatant) -> Iterable[Self]:
        ghost = ghost_of(scene, actor.id)
        return cls.open_to(ghost) if ghost else ()

    @classmethod
    def open_to(cls, ghost: Ghost) -> Iterable[Self]:
        return [cls(ghost.body.id)] if ghost.here else []

    def ghost(self, scene: Scene) -> Ghost:
        return the_ghost(scene, self.who)

    def subject(self) -> str:
        return "hin:run"

    async def resolve(self, scene: Scene, actor: Combatant) -> None:
        ghost = self.ghost(scene)
        await self.carry_out(ghost)
        if self.is_a_turn and not scene.round and actor.id in scene.ghosting.runs:
            await works.spend_the_maneuver(ghost)
            await end_ghosts_turn(ghost)

    async def carry_out(self, ghost: Ghost) -> None:
        raise NotImplementedError


class Breach(Connected):
    spends: ClassVar[Component] = "main"
    is_a_turn: ClassVar[bool] = True

    @classmethod
    def open_to(cls, ghost: Ghost) -> Iterable[Self]:
        return [] if ghost.here else [cls(ghost.body.id)]

    def label(self, state: Scene) -> str:
        return "Breach the Firewall"

    def preview(self, state: Scene, seat: str) -> SkillCheck:
        return self.ghost(state).check("Breach", spends=self.spends)

    async def carry_out(self, ghost: Ghost) -> None:
        if await ghost.rolls(self.preview(ghost.scene, ghost.body.seat)):
            remove_layer(ghost)
        else:
            mark_detection(ghost.hin)


def remove_layer(ghost: Ghost) -> None:
    ghost.hin.breached = min(ghost.hin.firewall, ghost.hin.breached + 1)
    behind = " There is another behind it." * bool(ghost.layers_left)
    tell(EVERYONE, lambda: f"A Firewall Layer falls.{behind}")
    enter_if_through(ghost)


class GoTo(Connected):
    location: Function

    tags: ClassVar[tuple[str, ...]] = ("hin-travel",)

    @classmethod
    def open_to(cls, ghost: Ghost) -> Iterable[Self]:
        others = [id for id in ghost.hin.locations if id != ghost.run.location]
        return [cls(ghost.body.id, id) for id in others] if ghost.here else []

    def subject(self) -> str:
        return f"hin:location:{self.location}"

    def label(self, state: Scene) -> str:
        return f"Go to {self.ghost(state).hin.locations[self.location].name}"

    def component(self, scene: Scene) -> Component:
        return "movement" if self.ghost(scene).hin.locations[self.location].hostile else "free"

    def rule_objections(self, scene: Scene, actor: Combatant) -> Iterator[str]:
        ghost = self.ghost(scene)
        for place in (ghost.here, ghost.hin.locations[self.location]):
            if place and place.sealed and not ghost.following:
                yield f"{place.name} is sealed. Override it, or Ghost-Follow somebody through."

    async def carry_out(self, ghost: Ghost) -> None:
        there = ghost.hin.locations[self.location]
        if there.sealed or (ghost.here and ghost.here.sealed):
            mine = (w for w in ghost.hin.works if (w.verb, w.by) == ("ghost-follow", self.who))
            if follow := next(mine, None):
                works.end(ghost.scene, ghost.hin, follow)
        arrive(ghost, there)
