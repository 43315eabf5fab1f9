"""Drives one action's rule by hand, from request to request."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Generic

from msgspec import Raw

from nightdeck.dice.hand import Hand
from nightdeck.engine.actions import Action, resolve
from nightdeck.engine.events import GM_ONLY, Event, Thrown, listener, only
from nightdeck.engine.game import Game
from nightdeck.engine.lazy import part
from nightdeck.engine.requests import Ask, Chosen, Request, Roll, Rolled
from nightdeck.engine.state import GM, THE_GM, Piece, S, snapshot_of
from nightdeck.engine.tape import Answer, Step
from nightdeck.errors import Impossible
from nightdeck.names import find


class Performance(Generic[S]):
    """A step's rule, run on a state as far as its tape goes. Finished when nothing is pending."""

    def __init__(self, game: Game[S], state: S, step: Step) -> None:
        self.state = state
        action = action_of(game, state, step)
        self.piece = game.pieces(state).get(step.who, THE_GM)
        self.events = [Event(f"The GM allows it: {why}", only(self.piece)) for why in step.waived]
        self.pending: dict[str, Request] = {}
        self.rolled: dict[str, Roll[Any]] = {}
        self._knobs = step.knobs
        self._answered: Counter[str] = Counter()
        self._answers: dict[str, object] = {}
        # The GM who plays a whole turn for somebody is logged once.
        self._stood_in_for = {step.who} if step.by == GM and step.carries_on else set()
        if step.by == GM:
            self._note_stand_in(self.piece)
        self._rule = carry_out(game, action, state)
        self._resume(None)
        for answer in step.tape:
            self.feed(answer)

    @part
    def snapshot(self) -> Raw:
        """Of the state, once nothing is pending."""
        return snapshot_of(self.state)

    def next_automatic(self) -> tuple[str, Roll[Any]] | None:
        """A pending roll that waits for nobody, with its key."""
        pending = self.pending.items()
        return next(((k, r) for k, r in pending if isinstance(r, Roll) and r.automatic), None)

    def feed(self, answer: Answer) -> None:
        request = self.pending.pop(answer.key, None)
        if request is None or (answer.is_roll and isinstance(request, Ask)):
            raise Impossible("The rules are not asking for that.")
        if isinstance(request, Roll) and answer.is_roll:
            self._take_roll(request, answer)
        else:
            self._take_choice(request, answer)
        if not self.pending:
            self._resume(list(self._answers.values()))

    def _take_roll(self, request: Roll[Any], answer: Answer) -> None:
        result, event = settle_roll(request, answer)
        if answer.by_gm:
            self._note_stand_in(request.piece)
        self.events.append(event)
        self.rolled[answer.key] = request
        self._answers[answer.key] = Rolled(
            request.check, result, event.roll.faces if event.roll else None
        )

    def _take_choice(self, request: Request, answer: Answer) -> None:
        choosers = {option.id: piece for piece, option in request.choices}
        choice = find("option", answer.choice, choosers)
        if answer.by_gm:
            self._note_stand_in(choosers[choice])
        self._answers[answer.key] = Chosen(choice, answer.note)
        if isinstance(request, Roll):
            # The same roll comes back, and must find its dice and knobs under the same key.
            self._answered[_stem(request)] -= 1

    def _note_stand_in(self, piece: Piece) -> None:
        if piece.seat != GM and piece.id not in self._stood_in_for:
            self._stood_in_for.add(piece.id)
            self.events.append(Event(f"The GM acts for {piece.name}.", GM_ONLY))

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


async def carry_out(game: Game[S], action: Action[S], state: S) -> None:
    await action.perform(state)
    if game.play_on and not action.is_edit:
        await game.play_on(state)
    settle = game.settle if action.is_edit else game.settle_move or game.settle
    settle(state)


def action_of(game: Game[S], state: S, step: Step) -> Action[S]:
    if step.who != GM and step.who not in game.pieces(state):
        raise Impossible("Whoever did that has left the scene.")
    kind = game.kinds[find("action", step.action, game.kinds)]
    return resolve(kind, state, step.who, step.arguments)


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
    thrown = Thrown(
        hand.thrown,
        tuple(check.parts()),
        check.passed(result),
        answer.real_dice,
        by=request.piece.name,
        title=check.title,
        notable=check.notable(result),
    )
    text = f"{request.piece.name}, {check.title}: {check.describe(result)}"
    return result, Event(text, request.audience, roll=thrown)
