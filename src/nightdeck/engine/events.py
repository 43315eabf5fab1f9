"""What happened, why, and who may know."""

from collections.abc import Callable
from contextvars import ContextVar

from msgspec.structs import replace

from nightdeck.dice.hand import Faces
from nightdeck.engine.state import GM, Piece, Value

Audience = tuple[str, ...]
"""The players' seats that may know a thing. The GM always may."""

EVERYONE: Audience = ("*",)
GM_ONLY: Audience = ()


def only(*pieces: Piece) -> Audience:
    return tuple(dict.fromkeys(piece.seat for piece in pieces if piece.seat != GM))


def hears(seat: str, audience: Audience) -> bool:
    return seat == GM or audience == EVERYONE or seat in audience


class Part(Value, frozen=True):
    """One named contribution to a roll or a number."""

    source: str
    effect: str


class Thrown(Value, frozen=True):
    """A roll as it fell. `faces` is empty when a person typed the net result."""

    faces: Faces
    parts: tuple[Part, ...]
    passed: bool | None
    real_dice: bool
    by: str = ""
    """The name of the piece that made the check. Dice rolled for no rule have none."""
    title: str = ""
    notable: bool = False


class Whisper(Value, frozen=True, tag=True):
    sender: str
    to: str


class Handed(Value, frozen=True, tag=True):
    picture: str
    title: str


class SceneEnds(Value, frozen=True, tag=True):
    """The scene that has been played up to this event, and how it stood."""

    title: str
    outcome: str
    is_part: bool = False
    """It is one part of a scenario, which its title names. The event names the next."""


class NightBegins(SceneEnds, frozen=True):
    pass


class Tick(Value, frozen=True, tag=True):
    """A heading that only counts time, such as "Round 3"."""


class FeedBegins(Value, frozen=True, tag=True):
    """Its audience are strangers to the table, and cannot read what everyone was told before."""


TICK = Tick()
Mark = Whisper | Handed | SceneEnds | NightBegins | Tick | FeedBegins
"""What an event is, for a page or a recap that treats it apart from the rest."""


class Event(Value, frozen=True, omit_defaults=True):
    text: str
    audience: Audience
    roll: Thrown | None = None
    heading: bool = False
    for_others: bool = False
    """It is the plainer account, for everyone outside the audience."""
    mark: Mark | None = None

    def reaches(self, seat: str) -> bool:
        return hears(seat, self.audience) != self.for_others

    def tells_the_same_as(self, other: "Event") -> bool:
        """Whatever its mark, which no reader sees and which a later version may have added."""
        return self.text == other.text and self == replace(other, mark=self.mark)


listener: ContextVar[list[Event] | None] = ContextVar("listener", default=None)
"""Collects the events of the rule that is running. With none, their text is never built."""


def is_heard() -> bool:
    """Whether events are being collected, for a rule whose audience takes work to find."""
    return listener.get() is not None


def tell(
    audience: Audience,
    text: Callable[[], str],
    *,
    others: Callable[[], str] | None = None,
    heading: bool = False,
    mark: Mark | None = None,
) -> None:
    """Tell the audience what happened, and everyone else the plainer `others`."""
    if (events := listener.get()) is not None:
        events.append(Event(text(), audience, heading=heading, mark=mark))
        if others and audience != EVERYONE:
            events.append(Event(others(), audience, for_others=True))
