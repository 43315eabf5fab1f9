"""A seat at the table: all that it may do."""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from nightdeck.dice.die import Face
from nightdeck.dice.hand import Hand
from nightdeck.engine import roll_box
from nightdeck.engine.actions import Action, name_of, resolve
from nightdeck.engine.events import EVERYONE, Event, hears
from nightdeck.engine.extras import Extras
from nightdeck.engine.performance import settle_roll
from nightdeck.engine.requests import Request, Roll
from nightdeck.engine.schema import at, conform
from nightdeck.engine.sight import Sight
from nightdeck.engine.state import GM, Line, S
from nightdeck.engine.tape import Answer, Appeal, FollowUp, LooseRoll, Step
from nightdeck.errors import BadInput, Clash, Impossible, Objection
from nightdeck.names import find

Stated = Mapping[str, Sequence[Face] | Face]
_NOTHING: Mapping[str, Any] = {}


class Seat(Sight[S]):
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

    def follow_up(self, who: str | None = None) -> None:
        """Take what a piece's loose check has earned."""
        who = self._piece(who).id
        if who not in self.follow_ups:
            raise Impossible("There is nothing left from a loose check.")
        earned = self._timeline.save.follow_ups[who]
        self._start(self._step(*self._aim(self._game.kinds[earned.action], who, earned.arguments)))

    def check_as_action(self, /, **arguments: object) -> None:
        """Begin a loose check as an action, for the sake of something that must be paid for."""
        offered = self._loose_check(arguments).as_action(self._timeline.state, self.id)
        if not offered:
            raise Impossible("Nothing could bear on that check. Roll it as it is.")
        action = offered[0]
        self._start(self._step(*self._aim(type(action), action.who, msgspec.to_builtins(action))))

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
        kinds = self._game.kinds_for(piece.id)
        return self._aim(kinds[find("action", name, kinds)], piece.id, arguments)

    def _aim(
        self, kind: type[Action[S]], who: str, arguments: Mapping[str, object]
    ) -> tuple[Action[S], S]:
        if self.busy and not kind.is_edit:
            raise Impossible(f"Wait for {' and '.join(self.waiting_for)} to answer first.")
        state = self._timeline.settled()
        return resolve(kind, state, who, arguments), state

    def _step(self, action: Action[S], state: S, waived: tuple[str, ...] = ()) -> Step:
        arguments = msgspec.to_builtins(action)
        piece = self._game.pieces(state).get(arguments.pop("who"))
        last = self._timeline.last_action()
        return Step(
            serial=self._timeline.next_serial,
            by=self.id,
            action=name_of(type(action)),
            who=action.who,
            arguments=arguments,
            label=f"{piece.name}: {action.label(state)}" if piece else action.label(state),
            moment=self._game.moment(state),
            is_edit=action.is_edit,
            carries_on=bool(last and (last.by, last.who) == (self.id, action.who)),
            waived=waived,
        )

    def _start(self, step: Step, *, drop_open: bool = False) -> None:
        if step.is_edit:
            self._edit(step, drop_open)
        else:
            self._timeline.run(step)
        save = self._timeline.save
        if not (step.is_edit and self._timeline.history[-1].step.untold):
            save.undone.clear()
        save.appeals = {seat: a for seat, a in save.appeals.items() if a.who != step.who}
        if not step.is_edit:
            save.follow_ups.pop(step.who, None)

    def _edit(self, step: Step, drop_open: bool) -> None:
        try:
            # An action that the seat must not know of gives way, as it does to any other.
            self._timeline.edit(step, drop_open=drop_open or not self.busy)
        except Clash:
            if self.id == GM:
                raise
            raise Impossible("That does not fit what is under way. Try again after it.") from None

    def _appeal(self, step: Step, reasons: tuple[str, ...]) -> None:
        appeal = Appeal(step.action, step.who, step.arguments, step.label, reasons, step.moment)
        if self._timeline.save.appeals.get(self.id) != appeal:
            self._timeline.save.appeals[self.id] = appeal
            text = f"Refused. {step.label}. {' '.join(reasons)}"
            self._timeline.log.add(Event(text, (self.id,)))

    # Prompts

    def chooses(self, choice: str, note: str = "", *, prompt: str | None = None) -> None:
        """Take one of the options of a prompt, by default the first prompt that has any."""
        key, request = self._find_request(prompt, rolling=False)
        choice = find("option", choice, [option.id for option in self._options(request)])
        with at("note"):
            note = conform(note, Line)
        self._answer(Answer(key, choice, note))

    def rolls(self, net: str | None = None, *, prompt: str | None = None, **faces: Any) -> None:
        """Roll, or state real dice: as a net result, or as a list of faces for each kind."""
        self.throw(prompt, net, faces)

    def throw(self, prompt: str | None, net: str | None, faces: Stated) -> None:
        key, request = self._find_request(prompt, rolling=True)
        step = self._timeline.save.open
        assert step
        assert isinstance(request, Roll)
        kept = self._timeline.kept_dice.get(step, key)
        self._answer(self._dice(key, request, net, faces, kept))

    def _answer(self, answer: Answer) -> None:
        self._timeline.answer(replace(answer, by_gm=self.id == GM))

    def _dice(
        self, key: str, request: Roll[Any], net: str | None, faces: Stated, kept: Answer | None
    ) -> Answer:
        if net is not None:
            net = conform(str(net), Line)
            if self.id != GM and (doubt := request.check.doubt(net)):
                raise BadInput(f"{doubt} The GM can add dice, or enter the result for you.")
            return Answer(key, net=net, real_dice=True)
        if faces:
            kinds = dict.fromkeys(die.name for die in request.check.dice())
            hand = Hand({find("die", kind, kinds): _several(f) for kind, f in faces.items()})
            request.check.roll(hand)
            hand.check_all_thrown()
        else:
            hand = Hand((kept and kept.faces) or {}, self._timeline.random)
            request.check.roll(hand)
        return Answer(key, faces=hand.thrown, real_dice=bool(faces))

    def _find_request(self, id: str | None, *, rolling: bool) -> tuple[str, Request]:
        found = list(self._asked(id))
        for _, key, request in found:
            if self._can_roll(request) if rolling else self._options(request):
                return key, request
        if id and not found:
            raise Impossible("That prompt has been answered or withdrawn.")
        raise Impossible(f"There is nothing to {'roll' if rolling else 'choose'}.")

    # Outside the open action and its undo

    def check(self, net: str | None = None, faces: Stated = _NOTHING, **arguments: object) -> None:
        """Roll a loose check. It needs no turn, and leaves the scene as it is."""
        self.throw_loose(arguments, net, faces)

    def throw_loose(self, arguments: dict[str, Any], net: str | None, faces: Stated) -> None:
        request = self._loose(arguments, {})
        answer = self._dice("loose", request, net, faces, None)
        self._log_loose(request, LooseRoll(self._timeline.next_serial, self.id, arguments, answer))

    def roll_dice(
        self, text: str, visibility: str = "public", kind: str = "default", real_dice: str = ""
    ) -> None:
        """Roll dice notation, or a pool of the game's own, into the feed."""
        with at("visibility"):
            shown_to = conform(visibility, roll_box.Visibility)
        text, real_dice = conform(text, Line), conform(real_dice, Line)
        rolled = roll_box.rolled(text, kind, real_dice, self._game.pools, self._timeline.random)
        for event in roll_box.events(self._piece(None), shown_to, *rolled):
            self._timeline.log.add(event)

    @property
    def extras(self) -> Extras:
        return Extras(self.id, self._timeline)

    def say(self, text: str) -> None:
        """Write a line in everyone's feed."""
        if text := conform(text, Line):
            self._timeline.log.add(Event(f"{self._piece(None).name}: {text}", EVERYONE))

    def _log_loose(self, request: Roll[Any], roll: LooseRoll) -> None:
        timeline, who = self._timeline, request.piece.id
        result, event = settle_roll(request, roll.answer)
        earned = self._loose_check(roll.arguments).follow_up(timeline.state, result)
        timeline.log_loose(replace(roll, arguments={**roll.arguments, "who": who}), event)
        if not hears(request.piece.seat, request.audience):
            return  # A blind roll must not be seen to displace what an open one earned.
        timeline.save.follow_ups.pop(who, None)
        if earned:
            step, audience = self._step(earned[0], timeline.state), earned[1]
            follow_up = FollowUp(step.action, step.arguments, step.label, audience, step.moment)
            timeline.save.follow_ups[who] = follow_up


def _several(faces: Sequence[Face] | Face) -> Sequence[Face]:
    return faces if isinstance(faces, list | tuple) else [str(faces)]
