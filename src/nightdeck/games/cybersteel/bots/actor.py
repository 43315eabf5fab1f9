"""One combatant as its bot sees it, and how much that bot will risk."""

from dataclasses import dataclass

from nightdeck.engine import actor
from nightdeck.engine.lazy import part
from nightdeck.engine.prompts import Offer
from nightdeck.engine.tactics import Outlook, Question
from nightdeck.games.cybersteel.state import Scene
from nightdeck.games.cybersteel.views.card import Card
from nightdeck.games.cybersteel.views.scene import View
from nightdeck.games.cybersteel.views.sheet import Sheet

Move = Offer[Scene] | None


@dataclass(frozen=True, kw_only=True)
class Temper:
    bold: bool
    """It fires Bursts and stands in the open, where another would look for Cover."""
    breathes_at: float
    """It Catches a Breath at this share of its Rūḥ, or less."""


class Actor(actor.Actor[Scene, View, Card, Temper]):
    @property
    def sheet(self) -> Sheet:
        assert self.card.sheet
        return self.card.sheet

    @property
    def has_main(self) -> bool:
        return bool(self.card.bonus_actions or (self.card.turn and self.card.turn.main))

    @property
    def has_maneuver(self) -> bool:
        """Its own, and not the Main Action in its place."""
        turn = self.card.turn
        return bool(turn and turn.maneuver and not self.card.has("dazed"))

    @part
    def ranges(self) -> dict[str, int]:
        """To each foe that it knows where to find."""
        me, turned = self.card, self.card.turned
        hostile = [c for c in self.view.cards.values() if (c.side == me.side) == turned]
        found = [c for c in hostile if c.able and c is not me and me.can_target(c) and not c.secret]
        return {foe.id: me.distance_to(foe) for foe in found}

    @part
    def foes(self) -> list[Card]:
        """The nearest first."""
        return [self.view.cards[id] for id in sorted(self.ranges, key=self.ranges.__getitem__)]

    @part
    def allies(self) -> list[Card]:
        cards = self.view.cards.values()
        return [c for c in cards if c.side == self.card.side and not (c.left or c.secret)]


class Tactics:
    """What one procedure adds to the bots. With None, it leaves the choice to the next."""

    def move(self, me: Actor) -> Move:
        """An operator's: on their turn before any fighting, or else when `up` names them."""
        return None

    def direct(self, seat: Outlook[Scene]) -> Move:
        """The GM's own move, before the next round, fight or scene."""
        return None

    def answer(self, seat: Outlook[Scene], question: Question) -> str | None:
        return None
