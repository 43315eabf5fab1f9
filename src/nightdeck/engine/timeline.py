"""The one writer of a table: its present, and the finished steps that can be taken back."""

from collections.abc import Iterator

from msgspec import Raw

from nightdeck.engine.events import GM_ONLY, Event
from nightdeck.engine.log import Archive
from nightdeck.engine.present import Present
from nightdeck.engine.state import S
from nightdeck.engine.tape import Done, Step
from nightdeck.errors import BadInput, Impossible


class Timeline(Present[S]):
    def last_action(self) -> Step | None:
        finished = (done.step for done in reversed(self.history) if not done.step.is_edit)
        return self.save.open or next(finished, None)

    def last_edit(self) -> Step | None:
        """The latest finished step that the GM knows of, if it is an edit."""
        step = next((done.step for done in reversed(self.history) if not done.step.untold), None)
        return step if step and step.is_edit else None

    def before_last_action(self) -> Raw:
        return self.save.snapshot if self.save.open else self._without(self.last_action())[0]

    def take_back(self, step: Step, *, keep_dice: bool = True) -> None:
        if not keep_dice:
            rollers = [request.piece.id for request in self.pending.values()]
            self.kept_dice.forget(step, [step.who, *rollers])
        self._lift_last_action()
        self._discard(step, keep_dice=keep_dice)
        self._reopen()

    def replace_last_action(self, step: Step) -> None:
        step, performance = self._advance(step, self.before_last_action())
        self._lift_last_action()
        self.save.prompts = {}
        self._install(step, performance)

    def undo_edit(self, *, drop_open: bool = False) -> None:
        """Take back `last_edit`. What players have done to their own sheets since then stays."""
        step = self.last_edit()
        assert step
        snapshot, history, retold = self._without(step)
        if len(history) < len(self.history) - 1:
            raise Impossible(f"{step.label}: undoing it would lose a player's work since.")
        self._rebase(snapshot, drop_open)
        self.history = history
        for edit, events in [(step, []), *retold]:
            self._retell(edit, events)
        self._reopen()

    def _lift_last_action(self) -> None:
        """Put the state back to before the last action, with the edits made since then."""
        if self.save.open:
            return
        self.save.snapshot, self.history, retold = self._without(self.last_action())
        for edit, events in retold:
            self._retell(edit, events)

    def _without(self, step: Step | None) -> tuple[Raw, list[Done], list[tuple[Step, list[Event]]]]:
        """The snapshot and history without a finished step, and what later edits now tell."""
        last = next(n for n, done in enumerate(self.history) if done.step is step)
        history, snapshot = self.history[:last], self._before(self.history[last])
        retold = []
        for edit in (done.step for done in self.history[last + 1 :]):
            try:
                performance = self.replay(edit, snapshot)
            except BadInput:
                retold.append((edit, [Event(f"{edit.label} no longer applies.", GM_ONLY)]))
            else:
                history.append(Done(edit, snapshot))
                snapshot = performance.snapshot
                retold.append((edit, performance.events))
        return snapshot, history, retold

    # What is kept out of memory

    def leave_to(self, archive: Archive) -> None:
        """Forget the snapshots for undo and the older log, now that the archive has them."""
        self.history = [Done(done.step) if done.before else done for done in self.history]
        self.log.leave_to(archive)

    def whole_history(self) -> Iterator[Done]:
        return (Done(done.step, self._before(done)) for done in self.history)

    def _before(self, done: Done) -> Raw:
        if done.before:
            return done.before
        assert self.log.archive
        return self.log.archive.snapshot_before(done.step.serial)
