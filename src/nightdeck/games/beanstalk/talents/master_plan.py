"""Master Plan: an adversary turns out to have been a friend."""

from typing import ClassVar

from nightdeck.engine.events import tell
from nightdeck.engine.requests import Option, pick
from nightdeck.games.beanstalk.characters import Character, Side
from nightdeck.games.beanstalk.combat.menu import spend_as_usual
from nightdeck.games.beanstalk.pools import SkillCheck
from nightdeck.games.beanstalk.spends import roll_symbols
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.talents.checks import named_check
from nightdeck.games.beanstalk.talents.use import TalentUse


class MasterPlan(TalentUse):
    rule: ClassVar[str] = "master-plan"
    needs_encounter: ClassVar[bool] = False

    def preview(self, state: Scene, seat: str) -> SkillCheck:
        return named_check(state, self.actor(state), self.rule)

    async def resolve(self, scene: Scene, actor: Character) -> None:
        symbols = await roll_symbols(scene, actor, self.preview(scene, actor.seat))
        if symbols.result.passed:
            await _reveal_the_plan(scene, actor)
        await spend_as_usual(symbols)


async def _reveal_the_plan(scene: Scene, planner: Character) -> None:
    """The planner picks among all their foes, since who is a nemesis is the GM's secret."""
    foes = [foe for foe in scene.foes(planner) if foe.side == "opposition"]
    while friend := await _pick_friend(planner, foes):
        if friend.kind != "nemesis":
            _change_sides(scene, friend, planner.side)
            return
        foes.remove(friend)
        _disappoint(planner, friend)
    tell(planner.witnesses, lambda: f"An ally of {planner.name}'s has been at work beforehand.")


async def _pick_friend(planner: Character, foes: list[Character]) -> Character | None:
    options: list[tuple[Option, Character | None]] = [(Option(c.id, c.name), c) for c in foes]
    options.append((Option("decline", "Somebody who did their part beforehand"), None))
    return await pick(planner, "friend", "Who has been on your side all along?", options)


def _disappoint(planner: Character, nemesis: Character) -> None:
    tell(planner.witnesses, lambda: f"{nemesis.name} is a nemesis, and no part of any plan.")


def _change_sides(scene: Scene, friend: Character, side: Side) -> None:
    """The GM still plays them. Their slot in the turn order goes with them."""
    friend.side, friend.learned, friend.misread = side, [], {}
    for slot in scene.slots:
        if slot.rolled_by == friend.id:
            slot.side = side
    tell(friend.witnesses, lambda: f"{friend.name} has been a friend all along.")
