"""A turn's budget of one action and up to two maneuvers, and the three ways to spend it."""

from collections.abc import Iterator
from typing import ClassVar

from nightdeck.engine.actions import Action
from nightdeck.engine.requests import Option, ask
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.combat.harm import can_choose_strain, strain
from nightdeck.games.beanstalk.counts import raised
from nightdeck.games.beanstalk.state import Scene

MOST_MANEUVERS = 2
SECOND_MANEUVER_STRAIN = 2
_LIMITED = "Limited Access allows one action or one maneuver this turn, and no more."


class Deed(Action[Scene]):
    """Anything that a character does. By itself it is an incidental, and costs nothing."""

    online: ClassVar[bool] = False
    """It is done on the Network, so it can be done while deep."""
    needs_encounter: ClassVar[bool] = True

    def actor(self, scene: Scene) -> Character:
        return scene.characters[self.who]

    def cost(self, state: Scene) -> str:
        return "incidental"

    def objections(self, state: Scene) -> Iterator[str]:
        actor = self.actor(state)
        if not actor.able:
            yield f"{actor.name} is out of the fight."
        elif state.round:
            yield from self.budget_objections(state, actor)
        elif self.needs_encounter:
            yield "This needs rounds." if state.talking else "The encounter has not begun."
        if actor.deep and not self.online:
            yield f"{actor.name} is deep in the Network, and must go shallow first."
        yield from self.rule_objections(state, actor)

    async def perform(self, state: Scene) -> None:
        actor = self.actor(state)
        await self.pay(state, actor)
        await self.resolve(state, actor)

    def budget_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        if not actor.turn:
            yield f"It is not {actor.name}'s turn."

    def rule_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        return iter(())

    async def pay(self, scene: Scene, actor: Character) -> None:
        pass

    async def resolve(self, scene: Scene, actor: Character) -> None:
        raise NotImplementedError


class TurnAction(Deed):
    def cost(self, state: Scene) -> str:
        return "action"

    def budget_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        yield from action_objections(actor)
        yield from janus_objections(scene, actor)

    async def perform(self, state: Scene) -> None:
        await super().perform(state)
        finish_action(state, self.actor(state))

    async def pay(self, scene: Scene, actor: Character) -> None:
        use_action(actor)


class Maneuver(Deed):
    keeps_aim: ClassVar[bool] = False

    def cost(self, state: Scene) -> str:
        return "maneuver"

    def budget_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        if scene.any_order and actor.turn and actor.turn.maneuvers_taken and not self.online:
            yield "A round of talk allows one maneuver."
        yield from maneuver_objections(actor, online=self.online)

    async def pay(self, scene: Scene, actor: Character) -> None:
        await use_maneuver(scene, actor, online=self.online)
        if not self.keeps_aim:
            actor.lose_aim()


def action_objections(actor: Character) -> Iterator[str]:
    if not actor.has("extra-action"):
        yield from _no_action_left(actor)
    if actor.has("staggered"):
        yield f"{actor.name} is staggered, and can take no action."


def _no_action_left(actor: Character) -> Iterator[str]:
    if not actor.turn:
        yield f"It is not {actor.name}'s turn."
    elif actor.turn.action_used:
        yield f"{actor.name} has used this turn's action."
    elif actor.turn.limited and actor.turn.maneuvers_taken:
        yield _LIMITED


def janus_objections(scene: Scene, actor: Character) -> Iterator[str]:
    if any(system.run(actor.id).held_by for system in scene.systems.values()):
        yield f"Janus has hold of {actor.name}, who must try to break it again."


def use_action(actor: Character) -> None:
    if actor.turn and not actor.turn.action_used:
        actor.turn.action_used = True
    else:
        actor.lose("extra-action")


def finish_action(scene: Scene, actor: Character) -> None:
    actor.lose_aim()
    if actor.has("brink"):
        strain(scene, actor, 2, "At the Brink")


def maneuver_objections(
    actor: Character, *, online: bool, keep_action: bool = False
) -> Iterator[str]:
    if actor.has("immobilized"):
        yield f"{actor.name} is immobilized, and can perform no maneuver."
    if actor.has("extra-maneuver"):
        return
    if not actor.turn:
        yield f"It is not {actor.name}'s turn."
    elif actor.turn.maneuvers_taken >= MOST_MANEUVERS:
        yield "Two maneuvers is the most in a turn."
    elif actor.turn.limited and (
        keep_action or actor.turn.action_used or actor.turn.maneuvers_taken
    ):
        yield _LIMITED
    elif not (_is_free(actor, online) or _prices(actor, keep_action)):
        yield f"{actor.name} has no free maneuver left, and no way to pay for one."


async def use_maneuver(
    scene: Scene, actor: Character, *, online: bool, keep_action: bool = False
) -> None:
    turn = actor.turn
    extra = next((effect for effect in actor.effects if effect.status == "extra-maneuver"), None)
    if extra and not (turn and turn.free_maneuvers and turn.maneuvers_taken < MOST_MANEUVERS):
        actor.effects.remove(extra)
        return
    if not turn:
        return
    if turn.free_maneuvers:
        turn.free_maneuvers -= 1
    elif not _is_free(actor, online) and (prices := _prices(actor, keep_action)):
        chosen = await ask(actor, "pay", "How do you pay for this maneuver?", prices)
        if chosen.id == "action":
            turn.action_used = True
        else:
            strain(scene, actor, SECOND_MANEUVER_STRAIN, "an extra maneuver")
    turn.maneuvers_taken = raised(turn.maneuvers_taken)


def _is_free(actor: Character, online: bool) -> bool:
    """Going deep makes a second Network maneuver cost no strain."""
    assert actor.turn
    return bool(actor.turn.free_maneuvers or (online and actor.deep and actor.turn.maneuvers_taken))


def _prices(actor: Character, keep_action: bool) -> list[Option]:
    assert actor.turn
    prices = []
    if not (keep_action or actor.turn.action_used or actor.has("staggered")):
        prices.append(Option("action", "Give up this turn's action", "action"))
    if can_choose_strain(actor):
        prices.append(Option("strain", "Push yourself", f"{SECOND_MANEUVER_STRAIN} strain"))
    return prices
