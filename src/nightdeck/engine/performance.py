"""Drives one action's rule by hand, from request to request."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, Generic

from nightdeck.dice.hand import Hand
from nightdeck.engine.actions import Action
from nightdeck.engine.events import Event, Thrown, listener
from nightdeck.engine.game import Game
from nightdeck.engine.requests import Ask, Chosen, Request, Roll, Rolled
from nightdeck.engine.state import S
from nightdeck.engine.tape import Answer, Knobs
from nightdeck.errors import Impossible
from nightdeck.names import find


class Performance(Generic[S]):
    """A rule that is running on a state. It has finished when nothing is pending."""

    def __init__(
        self, game: Game[S], state: S, action: Action[S], knobs: Mapping[str, Knobs]
    ) -> None:
        self.state = state
        self.events: list[Event] = []
        self.pending: dict[str, Request] = {}
        self.rolled: dict[str, Roll[Any]] = {}
        self._knobs = knobs
        self._answered: Counter[str] = Counter()
        self._answers: dict[str, object] = {}
        self._rule = self._perform(game, action)
        self._resume(None)

    async def _perform(self, game: Game[S], action: Action[S]) -> None:
        await action.perform(self.state)
        game.settle(self.state)

    def feed(self, answer: Answer) -> None:
        request = self.pending.get(answer.key)
        if request is None or (answer.is_roll and isinstance(request, Ask)):
            raise Impossible("The rules are not asking for that.")
        if isinstance(request, Roll) and answer.is_roll:
            result, event = settle_roll(request, answer)
            self.events.append(event)
            self.rolled[answer.key] = request
            self._answers[answer.key] = Rolled(request.check, result)
        else:
            options = request.options if isinstance(request, Ask) else [o for _, o in request.first]
            choice = find("option", answer.choice, [option.id for option in options])
            self._answers[answer.key] = Chosen(choice, answer.note)
            if isinstance(request, Roll):
                # The same roll comes back, and must find its dice and knobs under the same key.
                self._answered[_stem(request)] -= 1
        del self.pending[answer.key]
        if not self.pending:
            self._resume(list(self._answers.values()))

    def _resume(self, answers: list[object] | None) -> None:
        token = listener.set(self.events)
        try:
            requests: Sequence[Request] = self._rule.send(answers)
        except StopIteration:
            requests = ()
        finally:
            listener.reset(token)
        for request in requests:
            stem = _stem(request)
            self._answered[stem] += 1
            key = f"{stem}/{self._answered[stem]}"
            if isinstance(request, Roll) and key in self._knobs:
                request = replace(request, check=request.check.adjusted(self._knobs[key]))
            self.pending[key] = request
        self._answers = dict.fromkeys(self.pending)


def _stem(request: Request) -> str:
    return f"{request.piece.id}/{request.name}"


def settle_roll(request: Roll[Any], answer: Answer) -> tuple[Any, Event]:
    """The result that the stated dice give, and the event that shows them."""
    check = request.check
    hand = Hand(answer.faces or {})
    if answer.net is None:
        result = check.roll(hand)
        hand.check_all_thrown()
    else:
        result = check.read(answer.net)
    thrown = Thrown(hand.thrown, tuple(check.parts()), check.passed(result), answer.real_dice)
    text = f"{request.piece.name}, {check.title}: {check.describe(result)}"
    return result, Event(text, request.audience, roll=thrown)
