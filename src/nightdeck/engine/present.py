"""A table as it stands and as it goes forward: it opens steps, feeds them and finishes them.

Every change replays the open step from the snapshot beneath it, and is installed only if that
succeeds. So a refused or failed step changes nothing, and a loaded table is the table saved.
"""

from collections.abc import Collection, Iterable, Sequence
from random import Random
from typing import Generic

from msgspec import Raw
from msgspec.structs import replace

from nightdeck.dice.hand import Hand
from nightdeck.engine.events import EVERYONE, GM_ONLY, Audience, Event, hears
from nightdeck.engine.game import Game
from nightdeck.engine.kept_dice import KeptDice
from nightdeck.engine.log import Log
from nightdeck.engine.performance import Performance, action_of
from nightdeck.engine.requests import Request, Roll, seats_asked
from nightdeck.engine.schema import Misplaced, at
from nightdeck.engine.state import GM, THE_GM, S, snapshot_of
from nightdeck.engine.tape import Answer, Done, LooseRoll, Save, SetAside, Step
from nightdeck.errors import BadInput, Clash, Impossible, Objection

UNDO_DEPTH = 100


class Present(Generic[S]):
    def __init__(
        self, game: Game[S], save: Save, history: Iterable[Done], log: Log, random: Random
    ) -> None:
        self.game = game
        self.random = random
        self.save = save
        self.history = list(history)
        self.log = log
        self.kept_dice = KeptDice(save.kept_dice)
        self.state: S
        """The present state, part of the way through the open step if there is one."""
        self.pending: dict[str, Request]
        self._reopen()

    def beneath(self) -> S:
        """A copy of the state from before the open step."""
        return self.game.decode(self.save.snapshot)

    def settled(self) -> S:
        """The same, only to be read, which saves the copy unless a step is open."""
        return self.beneath() if self.save.open else self.state

    @property
    def next_serial(self) -> int:
        return self.save.serial + 1

    def replay(self, step: Step, snapshot: Raw) -> Performance[S]:
        """The step as far as its tape goes. Nothing is rolled."""
        return self._savable(Performance(self.game, self.game.decode(snapshot), step))

    def _advance(self, step: Step, snapshot: Raw) -> tuple[Step, Performance[S]]:
        """The step as far as it goes without a person, with the automatic rolls on its tape."""
        performance = Performance(self.game, self.game.decode(snapshot), step)
        earlier = {answer.key: answer for answer in reversed(step.earlier)}
        thrown = []
        while due := performance.next_automatic():
            key, request = due
            kept = earlier.get(key) or self.kept_dice.get(step, key)
            hand = Hand((kept and kept.faces) or {}, self.random)
            request.check.roll(hand)
            thrown.append(Answer(key, faces=hand.thrown))
            performance.feed(thrown[-1])
        self._savable(performance)
        self.kept_dice.use_up(step, thrown)
        return replace(step, tape=(*step.tape, *thrown)), performance

    def _savable(self, performance: Performance[S]) -> Performance[S]:
        """Play goes on from what a load would give, so no save is made that would not open."""
        if not performance.pending:
            with at():
                performance.state = self.game.decode(performance.snapshot)
        return performance

    # Going forward

    def run(self, step: Step) -> None:
        """Make `step` the open step, and take it as far as its tape goes."""
        save = self.save
        step, performance = self._advance(step, save.snapshot)
        if save.open and save.open.serial != step.serial:
            known_to = tuple(filter(self.knows_of_open, self.game.seats(self.state)))
            save.set_aside.append(SetAside(save.open, save.prompts, known_to))
            save.prompts = {}
        self._install(step, performance)

    def answer(self, answer: Answer) -> None:
        step = self.save.open
        assert step
        step = replace(step, tape=(*step.tape, answer))
        step, performance = self._advance(step, self.save.snapshot)
        del self.save.prompts[answer.key]
        if answer.is_roll:
            self.kept_dice.use_up(step, [answer])
            self.save.last_loose = None
        self._install(step, performance)

    def edit(self, step: Step, *, drop_open: bool = False) -> None:
        """Apply an edit beneath the open step, which replays on top of it."""
        before = self.save.snapshot
        performance = self._replay_edit(step)
        self._rebase(performance.snapshot, drop_open, by_player=step.by != GM)
        self._retell(step, performance.events)
        self._finish(replace(step, untold=step.by != GM and not performance.events), before)
        self._reopen(performance.state)

    def redo(self, step: Step) -> None:
        step = replace(step, serial=self.next_serial)
        if step.is_edit:
            self.edit(step)
        else:
            self.run(step)
            self.kept_dice.use_up(step, step.tape)

    def log_loose(self, roll: LooseRoll, event: Event) -> None:
        self.log.retell(roll.serial, [event])
        self.save.serial = max(self.save.serial, roll.serial)
        self.save.last_loose = roll

    # Keeping the open step on top of the snapshot

    def _replay_edit(self, step: Step) -> Performance[S]:
        """The GM's screen shows what the open step has done so far, which no edit can reach."""
        try:
            return self.replay(step, self.save.snapshot)
        except Misplaced:
            if not (self.save.open and step.by == GM):
                raise
            self.replay(step, snapshot_of(self.state))  # A mistake here too is the GM's own.
            raise Impossible(
                f"That comes of what is under way ({self.save.open.label}). "
                "Finish it first, or undo it."
            ) from None

    def _rebase(self, snapshot: Raw, drop_open: bool, *, by_player: bool = False) -> None:
        if step := self.save.open:
            try:
                if by_player:  # Or the same credits could be spent twice, say.
                    standing = self._objections(step, self.beneath())
                    self._check_still_allowed(step, self.game.decode(snapshot), standing)
                self.replay(step, snapshot)
            except BadInput:
                if not drop_open:
                    raise Clash(
                        f"That does not fit what is under way ({step.label}). "
                        "Take that back, keeping its dice, and make the change?"
                    ) from None
                self._drop(step, "An edit does not fit it.", self.audience_of(step))
        self.save.snapshot = snapshot

    def _reopen(self, decoded: S | None = None) -> None:
        """Bring the present state up to date with the snapshot and whatever is open on it."""
        save = self.save
        self.state, self.pending = decoded or self.beneath(), {}
        aside = save.set_aside.pop() if save.set_aside and not save.open else None
        if aside:
            save.open, save.prompts = aside.step, aside.prompts
        if not (step := save.open):
            return
        try:
            if aside:
                self._check_still_allowed(step, self.state, step.waived)
            step, performance = self._advance(step, save.snapshot)
        except Exception as error:  # Even a rule that crashes must not keep a table from loading.
            reason = str(error) if isinstance(error, BadInput) else repr(error)
            told = aside.known_to if aside else self.audience_of(step)
            self._drop(step, f"It no longer fits the rules: {reason}", told)
            self._reopen()
        else:
            self._install(step, performance)

    def _objections(self, step: Step, state: S) -> list[str]:
        return list(action_of(self.game, state, step).objections(state))

    def _check_still_allowed(self, step: Step, state: S, waived: Collection[str]) -> None:
        """What went ahead of a step may have taken its turn, or the slot that it was claiming."""
        if reasons := [reason for reason in self._objections(step, state) if reason not in waived]:
            raise Objection(" ".join(reasons))

    def _drop(self, step: Step, reason: str, audience: Audience) -> None:
        self._discard(step)
        if audience:
            self.log.add(Event("What was under way is taken back.", audience))
        text = f"{step.label}. The table stands as before it, dice kept. {reason}"
        self.log.add(Event(text, GM_ONLY))

    def _discard(self, step: Step, *, keep_dice: bool = True) -> None:
        """Strike out the last action, which is not part of the snapshot."""
        self._retell(step, [])
        if keep_dice:
            self.kept_dice.keep(step, step.tape)
        self.save.open, self.save.prompts = None, {}

    def _install(self, step: Step, performance: Performance[S]) -> None:
        save = self.save
        self._retell(step, performance.events)
        self.state, self.pending = performance.state, performance.pending
        save.prompts = {key: self._prompt_ids(key, asked) for key, asked in self.pending.items()}
        save.open = step if self.pending else None
        if not self.pending:
            self._finish(step, save.snapshot)
            save.snapshot = performance.snapshot
            if save.set_aside:
                self._reopen()

    def _finish(self, step: Step, before: Raw) -> None:
        self.history.append(Done(step, before))
        del self.history[:-UNDO_DEPTH]

    # What each seat can tell

    def _retell(self, step: Step, events: Sequence[Event]) -> None:
        save = self.save
        save.serial = max(save.serial, step.serial)
        changed = self.log.retell(step.serial, events)
        for seat in (GM, *self.game.seats(self.state)):
            # Events are counted, not batches of them, which a hidden prompt would split in two.
            if news := sum(event.reaches(seat) for event in changed):
                save.stamps[seat] = save.stamps.get(seat, 0) + news

    def _prompt_ids(self, key: str, request: Request) -> dict[str, str]:
        given = self.save.prompts.get(key, {})
        return {seat: given.get(seat) or self._new_prompt_id(seat) for seat in seats_asked(request)}

    def _new_prompt_id(self, seat: str) -> str:
        counts = self.save.prompt_counts
        counts[seat] = counts.get(seat, 0) + 1
        return f"{seat}-{counts[seat]}"

    def knows_of_open(self, seat: str) -> bool:
        """Whether the seat has been shown, or is about to be shown, any of the open step."""
        if (step := self.save.open) is None:
            return False
        requests = self.pending.values()
        return (
            seat in (GM, self.game.pieces(self.state).get(step.who, THE_GM).seat)
            or any(request.piece.seat == seat for request in requests)
            or any(isinstance(r, Roll) and hears(seat, r.audience) for r in requests)
            or any(event.reaches(seat) for event in self.log.told(step.serial))
        )

    def audience_of(self, step: Step) -> Audience:
        """The players who have been told anything of a step."""
        events = self.log.told(step.serial)
        seats = self.game.seats(self.state)
        told = tuple(seat for seat in seats if any(event.reaches(seat) for event in events))
        return EVERYONE if told and len(told) == len(seats) else told
