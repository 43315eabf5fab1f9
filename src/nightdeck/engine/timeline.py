"""The one writer of a table: it opens steps, feeds them, finishes them and takes them back.

Every change replays the open step from the snapshot beneath it, and is installed only if that
succeeds. So a refused or failed step changes nothing, and a loaded table is the table saved.
"""

from collections.abc import Iterable, Sequence
from typing import Generic

import msgspec
from msgspec import Raw
from msgspec.structs import replace

from nightdeck.engine.actions import resolve
from nightdeck.engine.events import EVERYONE, GM_ONLY, Event
from nightdeck.engine.game import Game
from nightdeck.engine.log import Log
from nightdeck.engine.performance import Performance
from nightdeck.engine.requests import Request
from nightdeck.engine.state import GM, S, State
from nightdeck.engine.tape import Answer, Done, Save, Step
from nightdeck.errors import BadInput, Clash, Impossible
from nightdeck.names import find

UNDO_DEPTH = 100


def snapshot_of(state: State) -> Raw:
    return Raw(msgspec.json.encode(state))


class Timeline(Generic[S]):
    def __init__(self, game: Game[S], save: Save, history: Iterable[Done], log: Log) -> None:
        self.game = game
        self.save = save
        self.history = list(history)
        self.log = log
        self.state = self.beneath()
        """The present state, part of the way through the open step if there is one."""
        self.pending: dict[str, Request] = {}
        if save.open:
            self._resume(save.open, "The saved action no longer fits the rules")

    def beneath(self) -> S:
        """A copy of the state from before the open step."""
        return self.game.decode(self.save.snapshot)

    def next_serial(self) -> int:
        self.save.serial += 1
        return self.save.serial

    def replay(self, step: Step, snapshot: Raw) -> Performance[S]:
        state = self.game.decode(snapshot)
        if step.who != GM and step.who not in self.game.pieces(state):
            raise Impossible("Whoever did that has left the scene.")
        kind = self.game.kinds[find("action", step.action, self.game.kinds)]
        action = resolve(kind, state, step.who, step.arguments)
        performance = Performance(self.game, state, action, step.knobs)
        for answer in step.tape:
            performance.feed(answer)
        return performance

    def run(self, step: Step) -> None:
        """Make `step` the open step, and take it as far as its tape goes."""
        performance = self.replay(step, self.save.snapshot)
        if (other := self.save.open) and other.serial != step.serial:
            self.save.set_aside.append(other)
            self.save.prompts = {}
        self._install(step, performance)

    def answer(self, answer: Answer) -> None:
        step = self.save.open
        assert step
        step = replace(step, tape=(*step.tape, answer))
        performance = self.replay(step, self.save.snapshot)
        del self.save.prompts[answer.key]
        if answer.is_roll:
            self._forget_dice(step, [answer])
            self.save.last_loose = None
        self._install(step, performance)

    def edit(self, step: Step, *, drop_open: bool = False) -> None:
        """Apply an edit beneath the open step, which replays on top of it."""
        performance = self.replay(step, self.save.snapshot)
        before = self.save.snapshot
        self._rebase(snapshot_of(performance.state), drop_open, step, performance.events)
        self.history.append(Done(step, before))
        self._trim()
        self._reopen()

    def undo_edit(self, *, drop_open: bool = False) -> Step:
        done = self.history[-1]
        self._rebase(done.before, drop_open, done.step, [])
        self.history.pop()
        self._reopen()
        return done.step

    def _rebase(self, snapshot: Raw, drop_open: bool, edit: Step, events: list[Event]) -> None:
        if step := self.save.open:
            try:
                self.replay(step, snapshot)
            except BadInput:
                if not drop_open:
                    raise Clash(
                        f"That does not fit what is under way ({step.label}). "
                        "Take that back, keeping its dice, and make the change?"
                    ) from None
                self.discard(step)
        self.save.snapshot = snapshot
        self._retell(edit, events)

    def last_action(self) -> Step | None:
        finished = (done.step for done in reversed(self.history) if not done.step.is_edit)
        return self.save.open or next(finished, None)

    def before_last_action(self) -> Raw:
        return self.save.snapshot if self.save.open else self._without_last_action()[0]

    def lift_last_action(self) -> None:
        """Put the state back to before the last action, with the edits made since then."""
        if self.save.open:
            return
        self.save.snapshot, self.history, retold = self._without_last_action()
        for edit, events in retold:
            self._retell(edit, events)

    def _without_last_action(self) -> tuple[Raw, list[Done], list[tuple[Step, list[Event]]]]:
        last = max(n for n, done in enumerate(self.history) if not done.step.is_edit)
        history, snapshot = self.history[:last], self.history[last].before
        retold = []
        for edit in (done.step for done in self.history[last + 1 :]):
            try:
                performance = self.replay(edit, snapshot)
            except BadInput:
                retold.append((edit, [Event(f"{edit.label} no longer applies.", GM_ONLY)]))
            else:
                history.append(Done(edit, snapshot))
                snapshot = snapshot_of(performance.state)
                retold.append((edit, performance.events))
        return snapshot, history, retold

    def discard(self, step: Step, *, keep_dice: bool = True) -> None:
        """Strike a step that is not part of the snapshot from the log."""
        self._retell(step, [])
        if keep_dice:
            self.keep_dice(step, step.tape)
        if self.save.open and self.save.open.serial == step.serial:
            self.save.open, self.save.prompts = None, {}

    def take_back(self, step: Step, *, keep_dice: bool = True) -> None:
        self.lift_last_action()
        self.discard(step, keep_dice=keep_dice)
        self._reopen()

    def redo(self, step: Step) -> None:
        step = replace(step, serial=self.next_serial())
        if step.is_edit:
            self.edit(step)
        else:
            self.run(step)
            self._forget_dice(step, step.tape)

    def keep_dice(self, step: Step, answers: Sequence[Answer]) -> None:
        rolls = [replace(a, key=f"{step.moment}/{a.key}") for a in answers if a.is_roll]
        self.save.kept_dice = [*rolls, *self.save.kept_dice][:UNDO_DEPTH]

    def kept_dice(self, step: Step, key: str) -> Answer | None:
        return next((a for a in self.save.kept_dice if a.key == f"{step.moment}/{key}"), None)

    def _forget_dice(self, step: Step, answers: Sequence[Answer]) -> None:
        for answer in answers:
            if answer.is_roll and (kept := self.kept_dice(step, answer.key)):
                self.save.kept_dice.remove(kept)

    def _install(self, step: Step, performance: Performance[S]) -> None:
        save = self.save
        waivers = [Event(f"The GM allows it: {reason}", GM_ONLY) for reason in step.waived]
        self._retell(step, waivers + performance.events)
        self.state, self.pending = performance.state, performance.pending
        save.prompts = {
            key: save.prompts.get(key) or self._new_prompt_id(request.piece.seat)
            for key, request in self.pending.items()
        }
        save.open = step if self.pending else None
        if not self.pending:
            self.history.append(Done(step, save.snapshot))
            self._trim()
            save.snapshot = snapshot_of(self.state)
            if save.set_aside:
                self._reopen()

    def _reopen(self) -> None:
        """Bring the present state up to date with the snapshot and whatever is open on it."""
        save = self.save
        self.state, self.pending = self.beneath(), {}
        if step := save.open or (save.set_aside.pop() if save.set_aside else None):
            self._resume(step, "What was set aside no longer fits")

    def _resume(self, step: Step, complaint: str) -> None:
        try:
            performance = self.replay(step, self.save.snapshot)
        except BadInput:
            self.discard(step)
            text = f"{complaint} ({step.label}). The table stands as before it, dice kept."
            self.log.add(Event(text, GM_ONLY))
            self._reopen()
        else:
            self._install(step, performance)

    def _retell(self, step: Step, events: Sequence[Event]) -> None:
        changed = self.log.retell(step.serial, events)
        for seat in (GM, *self.game.seats(self.state)):
            if any(event.reaches(seat) for event in changed):
                self.save.stamps[seat] = self.save.stamps.get(seat, 0) + 1

    def _new_prompt_id(self, seat: str) -> str:
        counts = self.save.prompt_counts
        counts[seat] = counts.get(seat, 0) + 1
        return f"{seat}-{counts[seat]}"

    def _trim(self) -> None:
        del self.history[:-UNDO_DEPTH]

    def knows_of_open(self, seat: str) -> bool:
        """Whether anything that the seat can see shows that a step is open."""
        if (step := self.save.open) is None:
            return False
        return (
            seat in (GM, step.by)
            or any(request.piece.seat == seat for request in self.pending.values())
            or any(event.reaches(seat) for event in self.log.told(step.serial))
        )

    def audience_of(self, step: Step) -> tuple[str, ...]:
        """The players who have been told anything of a step."""
        events = self.log.told(step.serial)
        seats = self.game.seats(self.state)
        told = tuple(seat for seat in seats if any(event.reaches(seat) for event in events))
        return EVERYONE if told and len(told) == len(seats) else told
