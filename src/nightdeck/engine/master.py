"""The GM's seat, which the rules never hold: it waives, edits, amends and takes back."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import msgspec
from msgspec.structs import replace

from nightdeck.dice.hand import Hand
from nightdeck.engine.checks import Check
from nightdeck.engine.events import GM_ONLY, Audience, Event
from nightdeck.engine.prompts import PastRoll
from nightdeck.engine.requests import Ask, Request, Roll
from nightdeck.engine.seat import Seat
from nightdeck.engine.state import Piece, S
from nightdeck.engine.tape import Answer, Knobs, LooseRoll, Step
from nightdeck.errors import BadInput, Impossible
from nightdeck.names import find, listed

MOST_TURNS = 20
"""How far one knob of one roll can be turned, either way."""


class GameMaster(Seat[S]):
    @property
    def pieces(self) -> dict[str, Piece]:
        return dict(self._game.pieces(self._timeline.state))

    @property
    def editable(self) -> S:
        """A copy of the state that edits apply to: the one beneath the open action."""
        return self._timeline.beneath()

    @property
    def settled(self) -> S:
        """The same, only to be read."""
        return self._timeline.settled()

    # Waiving and editing

    def force(
        self,
        name: str,
        who: str | None = None,
        arguments: Mapping[str, object] | None = None,
        *,
        drop_open: bool = False,
    ) -> None:
        """Take an action whatever the rules say. `drop_open` settles a clash for the edit."""
        self._start(self._waiving(name, who, arguments or {}), drop_open=drop_open)

    def allow(self, seat: str) -> None:
        """Let a seat, the GM's own too, do what the rules have just refused."""
        appeal = self.appeals.get(seat)
        if appeal is None:
            raise Impossible("That request has been settled or has lapsed.")
        self._start(replace(self._waiving(appeal.action, appeal.who, appeal.arguments), by=seat))

    def _waiving(self, name: str, who: str | None, arguments: Mapping[str, object]) -> Step:
        action, state = self._resolve(name, who, arguments)
        return self._step(action, state, tuple(action.objections(state)))

    def dismiss(self, seat: str) -> None:
        if appeal := self._timeline.save.appeals.pop(seat, None):
            self._timeline.log.add(Event(f"The refusal stands. {appeal.label}.", (seat,)))

    def edit(self, path: str, value: object, *, drop_open: bool = False) -> None:
        """Set any value, named by a dotted path such as "characters.juno.strain"."""
        self.force("set_value", None, {"path": path, "value": value}, drop_open=drop_open)

    def next_scene(self, scene: S) -> None:
        """Move the campaign's characters, as they are, into a new scene."""
        if self.busy:
            raise Impossible("Finish or undo the open action before changing scene.")
        self.force("next_scene", None, {"scene": msgspec.to_builtins(scene)})

    def skip(self, prompt: str | None = None) -> None:
        """Answer a prompt for whoever owes it: roll its dice, or take its last option."""
        for id, _, request in self._asked(prompt):
            if isinstance(request, Ask):
                return self.chooses(request.options[-1].id, prompt=id)
            return self.rolls(prompt=id)
        raise Impossible("There is no such prompt.")

    # Undo and redo

    @property
    def last_action(self) -> str:
        step = self._timeline.last_action()
        return step.label if step else ""

    @property
    def last_edit(self) -> str:
        step = self._timeline.last_edit()
        return step.label if step else ""

    @property
    def last_undone(self) -> str:
        undone = self._timeline.save.undone
        return undone[-1].label if undone else ""

    def undo(self, *, fresh_dice: bool = False) -> list[str]:
        """Take back the last action; edits made since stay. Returns what players had seen."""
        step = self._timeline.last_action()
        if step is None:
            raise Impossible("There is no action to undo.")
        audience, revealed = self._timeline.audience_of(step), self._revealed(step)
        self._timeline.take_back(step, keep_dice=not fresh_dice)
        self._note_undo(step, audience, revealed)
        return revealed

    def undo_edit(self, *, drop_open: bool = False) -> None:
        if (step := self._timeline.last_edit()) is None:
            raise Impossible("The last change was not an edit.")
        audience, revealed = self._timeline.audience_of(step), self._revealed(step)
        self._timeline.undo_edit(drop_open=drop_open)
        self._note_undo(step, audience, revealed)

    def redo(self) -> None:
        """Do again what was last undone, with the same answers and dice."""
        undone = self._timeline.save.undone
        if not undone:
            raise Impossible("There is nothing to redo.")
        if self.busy and not undone[-1].is_edit:
            raise Impossible("Finish or undo the open action first.")
        self._timeline.redo(undone[-1])
        undone.pop()

    def _revealed(self, step: Step) -> list[str]:
        seats = self._game.seats(self._timeline.state)
        revealed = []
        for event in self._timeline.log.told(step.serial):
            told = [name for seat, name in seats.items() if event.reaches(seat)]
            if told:
                who = "Everyone" if len(told) == len(seats) else listed(told)
                revealed.append(f"{who} saw: {event.text}")
        return revealed

    def _note_undo(self, step: Step, audience: Audience, revealed: list[str]) -> None:
        self._timeline.save.undone.append(step)
        log = self._timeline.log
        if audience:
            log.add(Event("The GM takes back what is struck out.", audience))
        seen = "\n".join(revealed) or "No player had seen any of it."
        log.add(Event(f"Undone. {step.label}.\n{seen}", GM_ONLY))

    # Adjusting and amending rolls

    def adjust(self, prompt: str | None = None, /, **turns: int) -> None:
        """Turn the knobs of a roll that has not been made yet."""
        key, request = self._find_request(prompt, rolling=True)
        step = self._timeline.save.open
        assert step
        assert isinstance(request, Roll)
        knobs = _turned(request, step.knobs.get(key, {}), turns)
        self._timeline.run(replace(step, knobs=step.knobs | {key: knobs}))

    @property
    def past_rolls(self) -> list[PastRoll]:
        """The rolls that can be amended, oldest first: the last action's, then a loose one."""
        loose = self._timeline.save.last_loose
        past = []
        for key, (roll, turned) in self._past_rolls().items():
            check, net = roll.check, loose.answer.net if loose and key == "loose" else None
            knobs = {
                knob: label
                for knob, label in check.knobs.items()
                if net is None or _same_dice(check, check.adjusted({knob: 1}))
            }
            past.append(PastRoll(key, roll.piece.name, check.title, knobs, turned, net))
        return past

    def amend(self, roll: str | None = None, /, **turns: int) -> None:
        """Change a roll already made, by default the last. Unchanged dice keep their faces."""
        past = self._past_rolls()
        key = roll or next(reversed(past), "")
        if key not in past:
            raise Impossible("That roll is too old to amend. Correct what it led to by editing.")
        check, knobs = past[key][0].check, _turned(*past[key], turns)
        if key == "loose" and (loose := self._timeline.save.last_loose):
            self._amend_loose(loose, check, knobs)
        else:
            self._amend_action(key, check, knobs)

    def retype(self, net: str) -> None:
        """Correct the net result of the last loose check."""
        if (loose := self._timeline.save.last_loose) is None:
            raise Impossible("That roll is too old to amend.")
        request = self._loose(loose.arguments, loose.knobs)
        self._log_loose(request, replace(loose, answer=self._dice("loose", request, net, {}, None)))

    def _past_rolls(self) -> dict[str, tuple[Roll[Any], Knobs]]:
        timeline, past = self._timeline, {}
        # An edit may have taken away what either roll was about.
        with suppress(BadInput):
            if (step := timeline.last_action()) and step.tape:
                rolled = timeline.replay(step, timeline.before_last_action()).rolled
                past = {key: (roll, step.knobs.get(key, {})) for key, roll in rolled.items()}
        with suppress(BadInput):
            if loose := timeline.save.last_loose:
                past["loose"] = (self._loose(loose.arguments, loose.knobs), loose.knobs)
        return past

    def _amend_action(self, key: str, before: Check[Any], knobs: Knobs) -> None:
        timeline = self._timeline
        step = timeline.last_action()
        assert step
        cut = next(n for n, answer in enumerate(step.tape) if answer.key == key and answer.is_roll)
        rolled, *later = step.tape[cut:]
        amended = replace(step, tape=step.tape[:cut], knobs=step.knobs | {key: knobs})
        pending = timeline.replay(amended, timeline.before_last_action()).pending
        # Rolls that were asked for together with this one do not follow from it, and stand.
        standing = [answer for answer in later if answer.key in pending]
        reopened = [answer for answer in later if answer.key not in pending]
        if rethrown := self._rethrown(before, pending[key], rolled):
            standing.insert(0, rethrown)
        else:
            reopened.insert(0, rolled)
        tape, earlier = (*amended.tape, *standing), (*reopened, *step.earlier)
        timeline.replace_last_action(replace(amended, tape=tape, earlier=earlier))
        rolled_again = {answer.key for answer in (timeline.last_action() or step).tape}
        timeline.kept_dice.keep(step, (a for a in reopened if a.key not in rolled_again))
        timeline.save.undone.clear()

    def _rethrown(self, before: Check[Any], request: Request, rolled: Answer) -> Answer | None:
        """The same faces for the amended check, unless a person has more dice to roll or add up."""
        assert isinstance(request, Roll)
        if rolled.faces is None:
            return rolled if _same_dice(before, request.check) else None
        hand = Hand(rolled.faces, None if rolled.real_dice else self._timeline.random)
        try:
            request.check.roll(hand)
        except BadInput:
            return None
        return replace(rolled, faces=hand.thrown)

    def _amend_loose(self, loose: LooseRoll, before: Check[Any], knobs: Knobs) -> None:
        request, net = self._loose(loose.arguments, knobs), loose.answer.net
        if net is not None and not _same_dice(before, request.check):
            raise Impossible("That was a net result from real dice. Enter the corrected one anew.")
        answer = self._dice("loose", request, net, {}, loose.answer)
        self._log_loose(request, replace(loose, answer=answer, knobs=knobs))


def _same_dice(one: Check[Any], another: Check[Any]) -> bool:
    """A net result is the dice alone, so it holds for any check that throws the same ones."""
    return [die.name for die in one.dice()] == [die.name for die in another.dice()]


def _turned(request: Roll[Any], knobs: Knobs, turns: Mapping[str, int]) -> Knobs:
    turned = dict(knobs)
    for typed, amount in turns.items():
        name = find("adjustment", typed, request.check.knobs)
        turned[name] = turned.get(name, 0) + amount
        if abs(turned[name]) > MOST_TURNS:
            raise BadInput(f"A roll can be adjusted by {MOST_TURNS} at most.")
    return turned
