"""Actions, checks and requests as one seat sees them."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Generic

import msgspec

from nightdeck.dice.die import Die
from nightdeck.engine.actions import Action, name_of, targets_of
from nightdeck.engine.catalog import own_entries
from nightdeck.engine.checks import Check
from nightdeck.engine.events import Part
from nightdeck.engine.lazy import part
from nightdeck.engine.requests import Draw, Option
from nightdeck.engine.schema import Shape, shape_of
from nightdeck.engine.state import GM, S, State
from nightdeck.engine.tape import Answer, Knobs


@dataclass(frozen=True)
class Preview:
    """A check before it is rolled."""

    title: str
    dice: list[Die[Any]]
    parts: list[Part]
    reminders: list[str]
    chances: list[tuple[str, Fraction]]
    knobs: dict[str, str]
    symbols: dict[str, Sequence[str]]
    article: str
    """Its key in the rules reference. The check's own name may be secret."""
    is_draw: bool = False

    @classmethod
    def of(cls, check: Check[Any], state: State, seat: str, article: str = "") -> "Preview":
        chances = check.chances(seat) if state.show_odds or seat == GM else ()
        return cls(
            check.title,
            list(check.dice()),
            list(check.parts()),
            list(check.reminders()),
            list(chances),
            dict(check.knobs),
            dict(check.symbols),
            article,
            isinstance(check, Draw),
        )


@dataclass(frozen=True)
class Prompt:
    id: str
    who: str
    name: str
    """The name of the piece that is asked."""
    seat: str
    question: str
    options: list[Option]
    check: Preview | None = None
    can_roll: bool = False
    """False where the seat only has an option before somebody else's roll."""
    earlier: Answer | None = None
    """What was answered here before an undo or an amendment."""


@dataclass(frozen=True)
class PastRoll:
    """A roll that the GM can still amend."""

    key: str
    name: str
    title: str
    knobs: dict[str, str]
    turned: Knobs
    net: str | None = None
    """A loose check's typed result. Other dice would change it, so it is typed again."""


class Offer(Generic[S]):
    """An action that a seat could try. Its reasons and odds are worked out when read."""

    def __init__(self, action: Action[S], state: S, seat: str) -> None:
        self.action = action
        self._state = state
        self.seat = seat
        self.kind = type(action)
        self.name = name_of(self.kind)
        self.who = action.who
        self.inputs: dict[str, object] = {}
        """What has been filled in, of the fields that are left to a person."""

    def filled_in(self, **inputs: object) -> "Offer[S]":
        offer = Offer(msgspec.structs.replace(self.action, **inputs), self._state, self.seat)
        offer.inputs = self.inputs | inputs
        return offer

    @property
    def targets(self) -> dict[str, Any]:
        plain = msgspec.to_builtins(self.action)
        return {field: plain[field] for field in targets_of(self.kind)}

    @property
    def shape(self) -> Shape:
        return shape_of(self.kind, own_entries(self._state).tables)

    @property
    def label(self) -> str:
        return self.action.label(self._state)

    @property
    def cost(self) -> str:
        return self.action.cost(self._state)

    @property
    def subject(self) -> str:
        return self.action.subject()

    @part
    def refusal(self) -> str:
        """The rules' first objection, or nothing if they allow it."""
        return next(self.action.objections(self._state), "")

    @property
    def has_roll(self) -> bool:
        return self.action.preview(self._state, self.seat) is not None

    @part
    def check(self) -> Preview | None:
        check = self.action.preview(self._state, self.seat)
        return Preview.of(check, self._state, self.seat) if check else None

    def __repr__(self) -> str:
        return f"<Offer {self.who} {self.name} {self.targets}>"
