"""Sides alternate, each choosing who of theirs acts next."""

from collections.abc import Iterable, Iterator
from typing import ClassVar, Self

from nightdeck.dice.die import d
from nightdeck.engine.actions import Action
from nightdeck.engine.checks import OneDie
from nightdeck.engine.events import EVERYONE, TICK, tell
from nightdeck.engine.requests import Roll, roll_together
from nightdeck.engine.state import THE_GM, Piece
from nightdeck.games.cybersteel.catalog import AMMUNITION
from nightdeck.games.cybersteel.combat.harm import stabilize
from nightdeck.games.cybersteel.combat.upkeep import end_round, end_turn, start_turn
from nightdeck.games.cybersteel.combatants import Combatant, Side, other
from nightdeck.games.cybersteel.procedures import procedures
from nightdeck.games.cybersteel.state import Fight, Scene
from nightdeck.games.cybersteel.turn_state import ThisRound

SIDES: dict[Side, str] = {"crew": "The crew", "opposition": "The opposition"}


def acting(scene: Scene) -> Combatant | None:
    """A secret turn holds nobody up, and is not counted."""
    for each in scene.characters.values():
        if each.turn and not each.secret:
            return each
    return None


def _due(scene: Scene, c: Combatant) -> bool:
    if c.this_round.acted or c.controller or c.left or (c.down and not c.dying):
        return False
    return not (scene.is_surprised(c) and scene.switched("surprised"))


def claimants(scene: Scene) -> list[Combatant]:
    """Who may take the next turn. When one side has run out, the other acts in a row."""
    if not scene.round or acting(scene):
        return []
    due = [c for c in scene.characters.values() if not c.secret and _due(scene, c)]
    named = [c for c in due if c.id == scene.fight.next]
    return named or [c for c in due if c.side == scene.fight.up] or due


class _ByGM(Action[Scene]):
    by_gm: ClassVar[bool] = True


class StartFight(_ByGM):
    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        return [] if state.round else [cls(who)]

    def label(self, state: Scene) -> str:
        return "Roll initiative"

    async def perform(self, state: Scene) -> None:
        leader: Piece = next((c for c in state.operators() if c.able), THE_GM)
        rolls = [
            Roll(piece, OneDie(f"initiative-{side}", f"Initiative for the {side}", d(10)), EVERYONE)
            for piece, side in zip((leader, THE_GM), SIDES, strict=True)
        ]
        crew, opposition = await roll_together(rolls)
        while crew == opposition:
            tell(EVERYONE, lambda: "A tie: both sides roll again.")
            crew, opposition = await roll_together(rolls)
        side: Side = "crew" if crew > opposition else "opposition"
        state.fight = Fight(opens=side, rounds_played=state.fight.rounds_played)
        state.operation.fought = True
        for each in state.characters.values():
            each.this_round = ThisRound()
            each.regain("fight")
        _begin_round(state)
        if surprised := state.surprised:
            tell(EVERYONE, lambda: f"{SIDES[surprised]} is Surprised until this round ends.")


def _begin_round(scene: Scene) -> None:
    fight = scene.fight
    fight.round += 1
    fight.up, fight.next = fight.opens, ""
    fight.after_operator = fight.villain_acted = False
    if not 0 < scene.goal.rounds < fight.round:
        fight.rounds_played += 1
    tell(EVERYONE, lambda: f"Round {fight.round}", heading=True, mark=TICK)


class TakeTurn(Action[Scene]):
    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        actor = state.characters[who]
        fit = (actor.able or actor.dying) and not (actor.turn or actor.controller or actor.left)
        return [cls(who)] if state.round and fit else []

    def label(self, state: Scene) -> str:
        return "Make the death save" if state.characters[self.who].dying else "Take the turn"

    def objections(self, state: Scene) -> Iterator[str]:
        actor = state.characters[self.who]
        if actor.this_round.acted:
            yield f"{actor.name} has acted this round."
        elif not _due(state, actor):
            yield f"{actor.name} is Surprised, and loses this turn."
        elif actor.secret:
            return
        elif current := acting(state):
            yield f"{current.name} must end the turn first."
        elif actor.id not in (ids := [each.id for each in claimants(state)]):
            named = state.characters[ids[0]].name if state.fight.next in ids else ""
            yield f"{named} acts next." if named else f"{SIDES[state.fight.up]} chooses who acts."

    async def perform(self, state: Scene) -> None:
        actor = state.characters[self.who]
        if not actor.secret:
            if current := acting(state):
                await finish_turn(state, current)
            state.fight.after_operator = False
        tell(actor.witnesses, lambda: f"{actor.name}'s turn.")
        await start_turn(state, actor)


class EndTurn(Action[Scene]):
    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        return [cls(who)] if state.characters[who].turn else []

    def label(self, state: Scene) -> str:
        return "End the turn"

    async def perform(self, state: Scene) -> None:
        await finish_turn(state, state.characters[self.who])


async def finish_turn(scene: Scene, actor: Combatant) -> None:
    await end_turn(scene, actor)
    if not actor.secret:
        scene.fight.up, scene.fight.after_operator = other(actor.side), actor.is_operator


async def play_on(scene: Scene) -> None:
    """Nobody who is down has to end their own turn."""
    for actor in [c for c in scene.characters.values() if c.turn and not c.able]:
        await finish_turn(scene, actor)
    for procedure in procedures():
        await procedure.acted(scene)


class NextRound(_ByGM):
    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        return [cls(who)] if state.round else []

    def label(self, state: Scene) -> str:
        return f"Begin round {state.round + 1}"

    def objections(self, state: Scene) -> Iterator[str]:
        if waiting := acting(state) or next(iter(claimants(state)), None):
            yield f"{waiting.name} has yet to finish a turn this round."

    async def perform(self, state: Scene) -> None:
        for actor in [c for c in state.characters.values() if c.turn]:
            await finish_turn(state, actor)
        await end_round(state)
        _begin_round(state)


class EndFight(_ByGM):
    for_bots: ClassVar[bool] = False

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        return [cls(who)] if state.round else []

    def label(self, state: Scene) -> str:
        return "End the fight"

    def objections(self, state: Scene) -> Iterator[str]:
        for each in state.operators():
            if each.dying and not each.left:
                yield f"{each.name} is Dying. Play on until that is settled, or rule them stable."

    async def perform(self, state: Scene) -> None:
        end_fight(state)
        tell(EVERYONE, lambda: "The fight is over.")


def end_fight(scene: Scene) -> None:
    """Harm, injuries and spent Recoveries stay. The Dying are seen to (ruling dying)."""
    for each in scene.characters.values():
        if each.dying:
            stabilize(each)
        each.effects = [effect for effect in each.effects if effect.lasts == "treated"]
        each.turn, each.aim, each.free_move, each.this_round = None, None, None, ThisRound()
        each.heat = each.bonus_actions = each.temporary = each.villain_actions_used = 0
        each.ammo_spent = {}
        _use_up_rounds(scene, each)
        each.regain("round", "fight")
    scene.board.fields, scene.board.lanes, scene.surprised = [], [], None
    scene.fight = Fight(rounds_played=scene.fight.rounds_played)
    for procedure in procedures():
        procedure.fight_ended(scene)


def _use_up_rounds(scene: Scene, shooter: Combatant) -> None:
    fired, shooter.rounds_fired = shooter.rounds_fired, []
    for id in () if scene.switched("special-rounds") else fired:
        shooter.lose_rounds(id)
        name = AMMUNITION[id].name
        tell(shooter.insiders, lambda: f"{shooter.name} has used up a load of {name} rounds.")
