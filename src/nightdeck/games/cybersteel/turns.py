"""One Movement, one Maneuver and one Main Action, whichever body or machine spends them."""

from collections.abc import Iterable, Iterator
from typing import ClassVar, Self

from msgspec.structs import replace

from nightdeck.engine.actions import Action, name_of
from nightdeck.engine.state import MOST_COUNT
from nightdeck.games.cybersteel import stats
from nightdeck.games.cybersteel.catalog import Component
from nightdeck.games.cybersteel.combat.conditions import reveal
from nightdeck.games.cybersteel.combatants import Combatant
from nightdeck.games.cybersteel.procedures import procedures
from nightdeck.games.cybersteel.state import Scene

COMPONENT_NAMES: dict[Component, str] = {
    "movement": "Movement",
    "maneuver": "Maneuver",
    "main": "Main Action",
    "free": "no action",
}


class Deed(Action[Scene]):
    """Anything that a combatant does. Outside a fight it costs nothing."""

    spends: ClassVar[Component] = "free"
    tags: ClassVar[tuple[str, ...]] = ()
    """What conditions and injuries know it by."""
    needs_fight: ClassVar[bool] = True
    always_offered: ClassVar[bool] = False
    """It is offered out of turn too, so that a player can weigh it while waiting."""
    conspicuous: ClassVar[bool] = False
    """Whoever does it is neither secret nor Hidden any more."""

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        actor = state.characters[who]
        owner = state.pool_of(actor)
        in_reach = (owner.turn or owner.bonus_actions) if state.round else not cls.needs_fight
        return cls.choices(state, actor) if actor.able and (in_reach or cls.always_offered) else ()

    @classmethod
    def choices(cls, scene: Scene, actor: Combatant) -> Iterable[Self]:
        return [cls(actor.id)]

    def actor(self, scene: Scene) -> Combatant:
        return scene.characters[self.who]

    def component(self, scene: Scene) -> Component:
        return self.spends

    def all_tags(self, scene: Scene) -> tuple[str, ...]:
        return self.tags

    def known_as(self) -> str:
        """What makes two Main Actions the same one."""
        return name_of(type(self))

    def cost(self, state: Scene) -> str:
        component, turn = self.component(state), state.pool_of(self.actor(state)).turn
        if turn and component in ("movement", "maneuver") and not getattr(turn, component):
            return f"Main Action, as a {COMPONENT_NAMES[component]}"
        return COMPONENT_NAMES[component] if state.round else ""

    def objections(self, state: Scene) -> Iterator[str]:
        actor, component, tags = self.actor(state), self.component(state), self.all_tags(state)
        if state.round:
            yield from self.budget_objections(state, actor)
        elif self.needs_fight:
            yield "The fight has not begun."
        if source := actor.forbidden_by((component, *tags)):
            yield f"{source} rules that out for {actor.name}."
        if component == "main" and actor.turned and "attack" not in tags:
            yield f"{actor.name} is Compelled to spend its Main Action on attacking its own side."
        repeated = component == "main" and self.known_as() in actor.this_round.earlier_main_actions
        if repeated and (source := actor.forbidden_by(["repeat"])):
            yield f"{source}: {actor.name} needs a different Main Action from last round's."
        for procedure in procedures():
            yield from procedure.objections(state, actor, component, tags)
        yield from self.rule_objections(state, actor)

    async def perform(self, state: Scene) -> None:
        actor = self.actor(state)
        if state.round:
            self.pay(state, actor)
        if self.conspicuous:
            reveal(state, actor)
        # Being revealed may have given it another id.
        await replace(self, who=actor.id).resolve(state, actor)

    def budget_objections(self, scene: Scene, actor: Combatant) -> Iterator[str]:
        return pool_objections(scene, actor, self.component(scene))

    def rule_objections(self, scene: Scene, actor: Combatant) -> Iterator[str]:
        return iter(())

    def pay(self, scene: Scene, actor: Combatant) -> None:
        component = self.component(scene)
        if component == "main":
            actor.this_round.main_actions.append(self.known_as())
        spend(scene, actor, component)

    async def resolve(self, scene: Scene, actor: Combatant) -> None:
        raise NotImplementedError


class Maneuver(Deed):
    spends: ClassVar[Component] = "maneuver"


class MainAction(Deed):
    spends: ClassVar[Component] = "main"


def pool_objections(scene: Scene, actor: Combatant, component: Component) -> Iterator[str]:
    owner = scene.pool_of(actor)
    turn = owner.turn
    if owner is not actor and (not owner.able or owner.forbidden_by([component])):
        yield f"{owner.name} is in no state to give {actor.name} a {COMPONENT_NAMES[component]}."
    if component == "main" and owner.bonus_actions:
        return
    if not turn:
        yield f"It is not {owner.name}'s turn."
    elif component == "main":
        yield from _main_objections(owner, actor)
    elif component != "free" and not getattr(turn, component):
        if not _can_convert(scene, actor):
            name = COMPONENT_NAMES[component]
            yield f"{owner.name} has no {name} left, nor a Main Action to convert."
    elif component == "maneuver" and not turn.main and _dazed(owner, actor):
        yield _DAZED


_DAZED = "Dazed allows a Maneuver or a Main Action, and one has been taken."


def _dazed(owner: Combatant, actor: Combatant) -> bool:
    return owner.has("dazed") or (actor is not owner and actor.has("dazed"))


def _main_objections(owner: Combatant, actor: Combatant) -> Iterator[str]:
    assert owner.turn
    if not owner.turn.main:
        yield f"{owner.name} has used this turn's Main Action."
    elif not owner.turn.maneuver and _dazed(owner, actor):
        yield _DAZED


def _can_convert(scene: Scene, actor: Combatant) -> bool:
    """Whether a Main Action is there to become a Movement or a Maneuver."""
    return not (any(pool_objections(scene, actor, "main")) or actor.forbidden_by(["main"]))


def spend(scene: Scene, actor: Combatant, component: Component) -> None:
    """What is not there to spend has been waived by the GM."""
    owner = scene.pool_of(actor)
    turn = owner.turn
    if component == "free":
        return
    if turn and component != "main" and getattr(turn, component):
        setattr(turn, component, False)
    elif owner.bonus_actions:
        owner.bonus_actions -= 1
    elif turn:
        turn.main = False
    for procedure in procedures():
        procedure.spent(scene, actor, component)


def hexes_left(scene: Scene, actor: Combatant) -> tuple[int, int]:
    """How far it can still move this turn: without the Main Action, and with it."""
    turn, speed = scene.pool_of(actor).turn, stats.speed(actor)
    if not turn or not speed:
        return 0, 0
    plain = turn.hexes * (turn.mover == actor.id) + speed * turn.movement
    again = _can_convert(scene, actor) and not actor.forbidden_by(["second-movement"])
    return plain, plain + speed * again


def spend_hexes(scene: Scene, actor: Combatant, hexes: int) -> None:
    """A Movement belongs to one body or machine, which can split it around other actions."""
    turn = scene.pool_of(actor).turn
    if not (turn and hexes):
        return
    if turn.mover != actor.id:
        turn.mover, turn.hexes = actor.id, 0
    while hexes > turn.hexes and (turn.movement or _can_convert(scene, actor)):
        spend(scene, actor, "movement")
        turn.hexes += stats.speed(actor)
    turn.hexes = max(0, min(MOST_COUNT, turn.hexes - hexes))
