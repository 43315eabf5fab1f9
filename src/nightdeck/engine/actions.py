"""An action is its arguments, the rules' objections to it, and a rule."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import Any, ClassVar, Generic, Self

import msgspec

from nightdeck.dice.odds import Odds
from nightdeck.engine.catalog import own_entries
from nightdeck.engine.checks import Check
from nightdeck.engine.events import Audience
from nightdeck.engine.requests import Roll
from nightdeck.engine.schema import conform
from nightdeck.engine.state import GM, Record, S
from nightdeck.errors import BadInput, Impossible
from nightdeck.names import find


class Action(Record, Generic[S]):
    """One small thing that a piece does: an attack, not a turn.

    A field without a default is a target. `options` lists every target that the piece knows
    of, and no other can be named, so a refusal cannot tell a secret from a typing mistake.
    A field with a default is for the person to fill in.
    """

    who: str

    by_gm: ClassVar[bool] = False
    """It is the GM's own act, not a piece's."""
    is_edit: ClassVar[bool] = False
    """It asks nothing, so it can be applied beneath an action that is open."""
    goes_stale: ClassVar[bool] = True
    """What others do can change its meaning, so it must be asked for from a current screen."""
    for_bots: ClassVar[bool] = True
    must_be_earned: ClassVar[bool] = False
    """It follows from a loose check, and cannot be asked for by name."""
    can_retract: ClassVar[bool] = True
    """Its seat may withdraw it before answering anything, since nothing is revealed by then."""

    @classmethod
    def options(cls, state: S, who: str) -> Iterable[Self]:
        return [cls(who)]

    def label(self, state: S) -> str:
        raise NotImplementedError

    def cost(self, state: S) -> str:
        return ""

    def subject(self) -> str:
        """The thing on the page that one taps to find this action."""
        return self.who

    def objections(self, state: S) -> Iterator[str]:
        """Why the rules forbid it now. The rule must still run if the GM waives them."""
        return iter(())

    def preview(self, state: S, seat: str) -> Check[Any] | None:
        """The check that it would roll, as far as the seat knows."""
        return None

    async def perform(self, state: S) -> None:
        raise NotImplementedError


class LooseCheck(Record, Generic[S]):
    """The arguments of a check that needs no turn and changes nothing."""

    who: str

    def request(self, state: S, seat: str) -> Roll[Any]:
        raise Impossible("This game has no loose checks.")

    def as_action(self, state: S, seat: str) -> tuple[Action[S], str] | None:
        """The same check as an action, and the names of what could then bear on it, at a price."""
        return None

    def follow_up(self, state: S, result: Any) -> tuple[Action[S], Audience] | None:
        """An action that the result earns, and who may take it. It holds nobody up meanwhile."""
        return None


class PlainCheck(Record):
    """The arguments of a check that needs no table."""

    def check(self, rulings: Mapping[str, str]) -> Check[Any]:
        raise NotImplementedError

    def chances(self, rulings: Mapping[str, str]) -> Mapping[str, Any]:
        """Exact chances, under names that programs can rely on."""
        chances = self.check(rulings).chances(GM)
        return {label.lower().replace(" ", "_"): chance for label, chance in chances}

    def outcomes(self, rulings: Mapping[str, str]) -> Odds[Any]:
        """Every result that can occur, where the chances alone do not tell it all."""
        raise BadInput("this check has no list of outcomes; --odds gives its chances")


@cache
def name_of(kind: type) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", kind.__name__).lower()


@cache
def targets_of(kind: type[Record]) -> tuple[str, ...]:
    return tuple(f.name for f in msgspec.structs.fields(kind) if f.required and f.name != "who")


def resolve(kind: type[Action[S]], state: S, who: str, given: Mapping[str, object]) -> Action[S]:
    """The action that the arguments name. A target may be left out where only one would do."""
    options = list(kind.options(state, who))
    if not options:
        raise Impossible(f"{name_of(kind)!r} is not possible as things stand.")
    inputs = dict(given)
    for field in targets_of(kind):
        if field in inputs:
            legal = dict.fromkeys(_spelled(getattr(option, field)) for option in options)
            try:
                wanted = find(field, _spelled(inputs.pop(field)), legal)
            except BadInput as error:
                raise Impossible(str(error)) from None
            options = [option for option in options if _spelled(getattr(option, field)) == wanted]
    action = _only(kind, state, options)
    if not inputs:
        return action
    filled_in = msgspec.to_builtins(action) | inputs | {"who": who}
    return conform(filled_in, kind, own_entries(state).tables)


def _spelled(target: object) -> str:
    """A tuple, such as a place on a map, comes back from a save as a list."""
    return str(list(target) if isinstance(target, tuple) else target)


def _only(kind: type[Action[S]], state: S, options: list[Action[S]]) -> Action[S]:
    if len(options) > 1:
        options = [option for option in options if not any(option.objections(state))] or options
    for field in targets_of(kind):
        values = dict.fromkeys(_spelled(getattr(option, field)) for option in options)
        if len(values) > 1:
            raise Impossible(f"Say which {field}: {', '.join(values)}.")
    return options[0]
