"""One character as its bot sees it, and how much that bot will risk."""

from dataclasses import dataclass

from nightdeck.engine import actor
from nightdeck.engine.lazy import part
from nightdeck.engine.prompts import Offer
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.turns import MOST_MANEUVERS, SECOND_MANEUVER_STRAIN
from nightdeck.games.beanstalk.views.cards import Card, Vitals
from nightdeck.games.beanstalk.views.scene import View
from nightdeck.games.beanstalk.views.sheet import Sheet

Move = Offer[Scene] | None


@dataclass(frozen=True, kw_only=True)
class Temper:
    bold: bool
    """It aims, uses Auto-fire and goes deep, where another would take cover and stay shallow."""
    strain_kept: int
    """It takes no strain by choice that would leave it less than this."""
    patches_at: int
    """It reaches for a slap-patch once no more than this many wounds are left."""
    traces_wanted: int
    """As a sysop, before it tries a Lockout."""


def vitals(card: Card) -> Vitals:
    """Of one on the bot's own side."""
    assert card.vitals
    return card.vitals


def wounds_left(card: Card) -> int:
    assert card.wounds_left is not None
    return card.wounds_left


class Actor(actor.Actor[Scene, View, Card, Temper]):
    @part
    def sheet(self) -> Sheet:
        assert self.card.sheet
        return self.card.sheet

    @part
    def has_action(self) -> bool:
        turn = self.card.turn
        return bool(turn and not turn.action_used and "staggered" not in self.card.statuses)

    @part
    def foes(self) -> list[Card]:
        """Those who are bodily in the fight, if this character is."""
        me, cards = self.card, self.view.cards.values()
        if me.zone is None:
            return []
        return [c for c in cards if c.side != me.side and c.zone is not None and c.able]

    @part
    def talents(self) -> set[str]:
        return self.sheet.rules

    @part
    def allies(self) -> list[Card]:
        """The others on its side, the fallen included."""
        me, cards = self.card, self.view.cards.values()
        return [card for card in cards if card.side == me.side and card is not me]

    @property
    def behind_on_story_points(self) -> bool:
        points = self.view.story_points
        return points[self.card.side] < max(points.values())

    def can_spare(self, strain: int) -> bool:
        left = self.card.strain_left
        return left is not None and left - strain >= self.temper.strain_kept

    @part
    def free_maneuvers(self) -> int:
        turn = self.card.turn
        if not turn or (turn.limited and not turn.action_used):
            return 0  # A maneuver would cost a limited turn its action.
        free = min(turn.free_maneuvers, MOST_MANEUVERS - turn.maneuvers_taken)
        return max(0, free) + self.card.statuses.count("extra-maneuver")

    @property
    def maneuvers(self) -> int:
        """How many it would take this turn without giving up its action."""
        turn, free = self.card.turn, self.free_maneuvers
        room = turn and not turn.limited and turn.maneuvers_taken + free < MOST_MANEUVERS
        return free + bool(room and self.can_spare(SECOND_MANEUVER_STRAIN))

    def does_if_free(self, maneuver: str, /, **targets: object) -> Move:
        return self.does(maneuver, **targets) if self.free_maneuvers else None
