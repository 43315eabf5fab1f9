"""A seat at the table: all that it may know, and all that it may do."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from random import Random
from typing import Any, Generic

import msgspec

from nightdeck.dice.die import Face
from nightdeck.dice.hand import Hand
from nightdeck.engine import state as fields
from nightdeck.engine.actions import Action, name_of, resolve
from nightdeck.engine.events import EVERYONE, Event, hears
from nightdeck.engine.log import Line
from nightdeck.engine.performance import settle_roll
from nightdeck.engine.prompts import Offer, Preview, Prompt
from nightdeck.engine.requests import Ask, Request, Roll
from nightdeck.engine.schema import at, conform
from nightdeck.engine.state import GM, THE_GM, Piece, S
from nightdeck.engine.tape import Answer, Appeal, Knobs, LooseRoll, Step
from nightdeck.engine.timeline import Timeline
from nightdeck.errors import BadInput, Impossible, Objection
from nightdeck.names import find

Stated = Mapping[str, Sequence[Face]]
_NOTHING: Mapping[str, Any] = {}


class Seat(Generic[S]):
    def __init__(self, id: str, timeline: Timeline[S], random: Random) -> None:
        self.id = id
        self._timeline = timeline
        self._game = timeline.game
        self._random = random

    # What the seat knows

    @property
    def view(self) -> Any:
        return self._game.view(self._timeline.state, self.id)

    @property
    def pieces(self) -> dict[str, Piece]:
        """The pieces that this seat acts for."""
        pieces = self._game.pieces(self._timeline.state)
        return {id: piece for id, piece in pieces.items() if piece.seat == self.id}

    @property
    def stamp(self) -> int:
        """Changes whenever this seat sees play move, so that a stale tap can be told."""
        return self._timeline.save.stamps.get(self.id, 0)

    @property
    def readings(self) -> dict[str, str]:
        """The reading of each ruling that is in force."""
        switched = self._timeline.state.rulings
        return {id: switched.get(id, ruling.default) for id, ruling in self._game.rulings.items()}

    def feed(self, most: int | None = None) -> list[Line]:
        """What this seat has been told, newest first."""
        return list(islice(self._timeline.log.newest_first(self.id), most))

    def offers(self, who: str | None = None) -> Iterator[Offer[S]]:
        """Every action that a piece could try, allowed or not. By default, the seat's own."""
        state, who = self._timeline.state, self._piece(who).id
        for kind in self._game.kinds.values():
            if kind.by_gm == (who == GM):
                for action in kind.options(state, who):
                    yield Offer(action, state, self.id)

    @property
    def actions(self) -> dict[str, list[Offer[S]]]:
        """What the rules allow this seat's own piece now, by name."""
        allowed: dict[str, list[Offer[S]]] = {}
        for offer in self.offers():
            if not offer.refusal and (offer.kind.is_edit or not self.busy):
                allowed.setdefault(offer.name, []).append(offer)
        return allowed

    @property
    def busy(self) -> bool:
        """An action is under way, as far as this seat knows."""
        return self._timeline.knows_of_open(self.id)

    @property
    def waiting_for(self) -> list[str]:
        """The players who owe an answer or, if none does, the GM. Never which GM's piece."""
        if not self.busy:
            return []
        pieces = (request.piece for request in self._timeline.pending.values())
        return list(dict.fromkeys(p.name for p in pieces if p.seat != GM)) or ["the GM"]

    @property
    def prompts(self) -> list[Prompt]:
        prompts = (self._prompt(key, request) for key, request in self._timeline.pending.items())
        return [prompt for prompt in prompts if prompt.can_roll or prompt.options]

    @property
    def appeals(self) -> dict[str, Appeal]:
        now = self._game.moment(self._timeline.state)
        appeals = self._timeline.save.appeals.items()
        return {seat: a for seat, a in appeals if a.moment == now and self._speaks_for(seat)}

    @property
    def can_retract(self) -> bool:
        step = self._timeline.save.open
        if step is None or step.by != self.id or step.tape or step.earlier:
            return False
        return self._game.kinds[step.action].can_retract

    # Actions

    def act(self, action: str, /, who: str | None = None, **arguments: object) -> None:
        """Take an action. If the rules object, the GM is told and can allow it."""
        self.attempt(action, who, arguments)

    def attempt(self, name: str, who: str | None, arguments: Mapping[str, object]) -> None:
        action, state = self._resolve(name, who, arguments)
        if reasons := tuple(action.objections(state)):
            self._appeal(self._step(action, state), reasons)
            raise Objection(" ".join(reasons))
        self._start(self._step(action, state))

    def retract(self) -> None:
        """Withdraw one's own action before answering anything in it."""
        step = self._timeline.save.open
        if not (step and self.can_retract):
            raise Impossible("It is too late to withdraw. The GM can undo it.")
        self._timeline.take_back(step)

    def _resolve(
        self, name: str, who: str | None, arguments: Mapping[str, object]
    ) -> tuple[Action[S], S]:
        piece = self._piece(who)
        kinds = {n: kind for n, kind in self._game.kinds.items() if kind.by_gm == (piece.id == GM)}
        kind = kinds[find("action", name, kinds)]
        if self.busy and not kind.is_edit:
            raise Impossible(f"Wait for {' and '.join(self.waiting_for)} to answer first.")
        state = self._timeline.beneath()
        return resolve(kind, state, piece.id, arguments), state

    def _step(self, action: Action[S], state: S, waived: tuple[str, ...] = ()) -> Step:
        arguments = msgspec.to_builtins(action)
        piece = self._game.pieces(state).get(arguments.pop("who"))
        return Step(
            serial=self._timeline.next_serial(),
            by=self.id,
            action=name_of(type(action)),
            who=action.who,
            arguments=arguments,
            label=f"{piece.name}: {action.label(state)}" if piece else action.label(state),
            moment=self._game.moment(state),
            is_edit=action.is_edit,
            waived=waived,
        )

    def _start(self, step: Step, *, drop_open: bool = False) -> None:
        if step.is_edit:
            self._timeline.edit(step, drop_open=drop_open)
        else:
            self._timeline.run(step)
        save = self._timeline.save
        save.undone.clear()
        save.appeals = {seat: a for seat, a in save.appeals.items() if a.who != step.who}

    def _appeal(self, step: Step, reasons: tuple[str, ...]) -> None:
        appeal = Appeal(step.action, step.who, step.arguments, step.label, reasons, step.moment)
        if self._timeline.save.appeals.get(self.id) != appeal:
            self._timeline.save.appeals[self.id] = appeal
            text = f"Refused. {step.label}. {' '.join(reasons)}"
            self._timeline.log.add(Event(text, (self.id,)))

    # Prompts

    def chooses(self, choice: str, note: str = "", *, prompt: str | None = None) -> None:
        """Take one of the options of a prompt, by default the first prompt that has any."""
        key, shown = self._find_prompt(prompt, rolling=False)
        choice = find("option", choice, [option.id for option in shown.options])
        with at("note"):
            note = conform(note, fields.Line)
        self._timeline.answer(Answer(key, choice, note))

    def rolls(self, net: str | None = None, *, prompt: str | None = None, **faces: Any) -> None:
        """Roll, or state real dice: as a net result, or as a list of faces for each kind."""
        self.throw(prompt, net, faces)

    def throw(self, prompt: str | None, net: str | None, faces: Stated) -> None:
        key, shown = self._find_prompt(prompt, rolling=True)
        request = self._timeline.pending[key]
        assert isinstance(request, Roll)
        self._timeline.answer(self._dice(key, request, net, faces, shown.earlier))

    def _dice(
        self, key: str, request: Roll[Any], net: str | None, faces: Stated, kept: Answer | None
    ) -> Answer:
        if net is not None:
            if self.id != GM and (doubt := request.check.doubt(net)):
                raise BadInput(f"{doubt} The GM can add dice, or enter the result for you.")
            return Answer(key, net=net, real_dice=True)
        if faces:
            kinds = {die.name for die in request.check.dice()}
            stated = {find("die", kind, kinds): list(shown) for kind, shown in faces.items()}
            return Answer(key, faces=stated, real_dice=True)
        hand = Hand((kept and kept.faces) or {}, self._random)
        request.check.roll(hand)
        return Answer(key, faces=hand.thrown)

    def _find_prompt(self, id: str | None, *, rolling: bool) -> tuple[str, Prompt]:
        for key, request in self._timeline.pending.items():
            if id in (None, self._timeline.save.prompts[key]):
                prompt = self._prompt(key, request)
                if prompt.can_roll if rolling else prompt.options:
                    return key, prompt
        if id:
            raise Impossible("That prompt has been answered or withdrawn.")
        raise Impossible(f"There is nothing to {'roll' if rolling else 'choose'}.")

    def _prompt(self, key: str, request: Request) -> Prompt:
        timeline, piece = self._timeline, request.piece
        step = timeline.save.open
        assert step
        own = self._speaks_for(piece.seat)
        prompt = Prompt(timeline.save.prompts[key], piece.id, piece.name, piece.seat, "", [])
        if isinstance(request, Ask):
            earlier = next((answer for answer in step.earlier if answer.key == key), None)
            options = list(request.options) if own else []
            return replace(prompt, question=request.question, options=options, earlier=earlier)
        options = [option for who, option in request.first if self._speaks_for(who.seat)]
        if not own and not (options and hears(self.id, request.audience)):
            return prompt
        return replace(
            prompt,
            question=request.check.title,
            options=options,
            check=Preview.of(request.check, timeline.state, self.id),
            can_roll=own,
            earlier=timeline.kept_dice(step, key) if own else None,
        )

    # Outside the open action and its undo

    def preview(self, **arguments: object) -> Preview:
        """The dice and odds of a loose check."""
        return Preview.of(self._loose(arguments, {}).check, self._timeline.state, self.id)

    def check(self, net: str | None = None, faces: Stated = _NOTHING, **arguments: object) -> None:
        """Roll a loose check. It needs no turn, and changes nothing but the log."""
        request = self._loose(arguments, {})
        answer = self._dice("loose", request, net, faces, None)
        self._log_loose(
            request, LooseRoll(self._timeline.next_serial(), self.id, arguments, answer)
        )

    def say(self, text: str) -> None:
        """Write a line in everyone's feed."""
        if text := conform(text, fields.Line):
            self._timeline.log.add(Event(f"{self._piece(None).name}: {text}", EVERYONE))

    def _loose(self, arguments: Mapping[str, Any], knobs: Knobs) -> Roll[Any]:
        who = self._piece(arguments.get("who") and str(arguments["who"])).id
        loose = conform({**arguments, "who": who}, self._game.loose_check)
        request = loose.request(self._timeline.state, self.id)
        return replace(request, check=request.check.adjusted(knobs)) if knobs else request

    def _log_loose(self, request: Roll[Any], roll: LooseRoll) -> None:
        _, event = settle_roll(request, roll.answer)
        self._timeline.log.retell(roll.serial, [event])
        arguments = {**roll.arguments, "who": request.piece.id}
        self._timeline.save.last_loose = msgspec.structs.replace(roll, arguments=arguments)

    def _piece(self, who: str | None) -> Piece:
        pieces = {GM: THE_GM} | self.pieces if self.id == GM else self.pieces
        try:
            return pieces[find("character", who or self.id, pieces)]
        except BadInput as error:
            raise Impossible(str(error)) from None

    def _speaks_for(self, seat: str) -> bool:
        return self.id in (GM, seat)
