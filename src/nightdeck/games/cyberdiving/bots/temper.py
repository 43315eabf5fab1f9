"""What sets one bot apart from another."""

from dataclasses import dataclass

from nightdeck.games.cyberdiving.session import Pace


@dataclass(frozen=True)
class Temper:
    pace: Pace
    """Until it is flagged. After that everybody runs."""
    sneaks: bool
    """It hides from hunters, and fights only what is upon it."""
    guard_first: bool
    """In a fight its defences have half of the Power before its weapon has any."""
    repairs_below: float
    flees_below: float
    """Both are shares of the avatar's HP."""
    walks_out: int
    """The feet that it will go for a safe logout, sooner than yank the cable."""


AGGRESSIVE = Temper(
    "run", sneaks=False, guard_first=False, repairs_below=0.5, flees_below=0.15, walks_out=60
)
CAUTIOUS = Temper(
    "walk", sneaks=True, guard_first=True, repairs_below=0.8, flees_below=0.35, walks_out=150
)
