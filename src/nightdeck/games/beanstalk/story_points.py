"""The two pools of Story Points. A spent point crosses to the other side."""

from collections.abc import Iterable, Iterator
from typing import Annotated, ClassVar, Self

from msgspec import Meta, Struct

from nightdeck.engine.actions import Action
from nightdeck.engine.events import EVERYONE, tell
from nightdeck.engine.requests import Option
from nightdeck.engine.state import THE_GM, Line, Piece
from nightdeck.games.beanstalk.characters import Character, Side, other
from nightdeck.games.beanstalk.counts import raised
from nightdeck.games.beanstalk.effects import Modifier
from nightdeck.games.beanstalk.state import Scene, StoryPoints

COST = "Story Point"
_COSTS = {"party": f"Players' {COST}", "opposition": f"GM's {COST}"}
_ABILITY = {s: Option("upgrade-ability", "Upgrade ability", cost) for s, cost in _COSTS.items()}
_HARDER = {s: Option("upgrade-difficulty", "Upgrade difficulty", c) for s, c in _COSTS.items()}


def fresh(scene: Scene) -> StoryPoints:
    return StoryPoints(len(scene.players()), 1)


def held(scene: Scene, side: Side) -> int:
    points: int = getattr(scene.story_points, side)
    return points


def spend(scene: Scene, side: Side, reason: str = "") -> None:
    if held(scene, side):
        setattr(scene.story_points, side, held(scene, side) - 1)
        setattr(scene.story_points, other(side), raised(held(scene, other(side))))
        to = "the GM" if side == "party" else "the players"
        tell(EVERYONE, lambda: f"A Story Point crosses to {to}{': ' + reason if reason else '.'}")


class Upgrade(Struct, frozen=True):
    side: Side
    piece: Piece
    option: Option
    modifier: Modifier


def upgrades(scene: Scene, roller: Character, target: Character | None) -> dict[str, Upgrade]:
    """What a Story Point can buy before a roll: one upgrade for each side that has a point."""
    side, against = roller.side, other(roller.side)
    offered = [Upgrade(side, roller, _ABILITY[side], Modifier(upgrade_ability=1))]
    defender = target if target and target.side != side else None
    if opponent := THE_GM if side == "party" else defender:
        offered.append(Upgrade(against, opponent, _HARDER[against], Modifier(upgrade_difficulty=1)))
    return {upgrade.option.id: upgrade for upgrade in offered if held(scene, upgrade.side)}


class SpendStoryPoint(Action[Scene]):
    """For anything but an upgrade: a lucky find, a fact added to the scene."""

    note: Annotated[Line, Meta(title="What for?")] = ""

    is_edit: ClassVar[bool] = True
    for_bots: ClassVar[bool] = False

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        return () if state.characters[who].draft else [cls(who)]

    def label(self, state: Scene) -> str:
        return "Spend a Story Point"

    def objections(self, state: Scene) -> Iterator[str]:
        if not held(state, state.characters[self.who].side):
            yield "Your side has no Story Point."

    async def perform(self, state: Scene) -> None:
        spend(state, state.characters[self.who].side, self.note)
