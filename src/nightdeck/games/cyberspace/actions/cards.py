"""What anybody can do with a card or a Benny."""

from collections.abc import Iterable, Iterator
from typing import Annotated, ClassVar, Self

from msgspec import Meta

from nightdeck.engine.actions import Action
from nightdeck.engine.state import Line
from nightdeck.games.cyberspace import clock, turns
from nightdeck.games.cyberspace.actions.base import figure
from nightdeck.games.cyberspace.cards import JOKERS
from nightdeck.games.cyberspace.figures import Figure, Ice
from nightdeck.games.cyberspace.knowledge import Belief, outlook
from nightdeck.games.cyberspace.rolls import is_played
from nightdeck.games.cyberspace.state import Run, Slot
from nightdeck.games.cyberspace.telling import say, tell_own_side


class _OnOwnCard(Action[Run]):
    @classmethod
    def options(cls, state: Run, who: str) -> Iterable[Self]:
        return [cls(who)] if state.slot_of(who) else ()

    async def perform(self, state: Run) -> None:
        assert state.slot
        await self.do(state, figure(state, self.who), state.slot)

    async def do(self, run: Run, actor: Figure, slot: Slot) -> None:
        raise NotImplementedError


class EndTurn(_OnOwnCard):
    def label(self, state: Run) -> str:
        return "Stay hidden" if figure(state, self.who).hidden else "Done with this card"

    async def do(self, run: Run, actor: Figure, slot: Slot) -> None:
        slot.over = True


class Hold(_OnOwnCard):
    def label(self, state: Run) -> str:
        return "Hold the card"

    def objections(self, state: Run) -> Iterator[str]:
        slot = state.slot
        if slot and (slot.moves or slot.acted or slot.dazed or figure(state, self.who).shaken):
            yield "Only a card that is unused can be held, and not while Shaken."

    async def do(self, run: Run, actor: Figure, slot: Slot) -> None:
        turns.hold(actor, slot)
        say(run, lambda name: f"{name(actor)} holds the {slot.card}.", actor)


class PlayItself(_OnOwnCard):
    @classmethod
    def options(cls, state: Run, who: str) -> Iterable[Self]:
        return () if figure(state, who).player else super().options(state, who)

    def label(self, state: Run) -> str:
        return "Let it play this card"

    async def do(self, run: Run, actor: Figure, slot: Slot) -> None:
        await clock.play_itself(run, actor, slot)


class PlayHeld(Action[Run]):
    """Ruling interrupt."""

    @classmethod
    def options(cls, state: Run, who: str) -> Iterable[Self]:
        holder = figure(state, who)
        return [cls(who)] if holder.held and is_played(state, holder) else ()

    def label(self, state: Run) -> str:
        return f"Play the held {figure(state, self.who).held} now"

    async def perform(self, state: Run) -> None:
        holder, other = figure(state, self.who), clock.awaited(state)
        if other and other.friendly != holder.friendly and outlook(state, holder).sees(other):
            await clock.interrupt(state, holder, other)
        else:
            say(state, lambda name: f"{name(holder)} plays the held {holder.held}.", holder)
            turns.cut_in(state, holder)


class ShakeOff(Action[Run]):
    """A Benny ends being Shaken at any time, and wins back the action that recovering took."""

    @classmethod
    def options(cls, state: Run, who: str) -> Iterable[Self]:
        slot, actor = state.slot_of(who), figure(state, who)
        return [cls(who)] if (actor.shaken or (slot and slot.dazed)) and not actor.down else ()

    def label(self, state: Run) -> str:
        return "Shake it off"

    def cost(self, state: Run) -> str:
        return "1 Benny"

    def objections(self, state: Run) -> Iterator[str]:
        actor = figure(state, self.who)
        if not actor.bennies:
            yield f"{actor.name} has no Benny left."
        if actor.shaken and actor.stunned_until >= state.round > 0:
            yield f"{actor.name} is stunned until after round {actor.stunned_until}."

    async def perform(self, state: Run) -> None:
        actor = figure(state, self.who)
        actor.bennies, actor.shaken = max(0, actor.bennies - 1), False
        if slot := state.slot_of(self.who):
            slot.dazed = False
        say(state, lambda name: f"{name(actor)} spends a Benny, and is fit to act.", actor)


class SpendBenny(Action[Run]):
    """For a loose check, or anything else that the table does not ask about."""

    on: Annotated[Line, Meta(title="What it is for")] = ""

    is_edit: ClassVar[bool] = True
    for_bots: ClassVar[bool] = False

    @classmethod
    def options(cls, state: Run, who: str) -> Iterable[Self]:
        return [cls(who)] if figure(state, who).bennies else ()

    def label(self, state: Run) -> str:
        return "Spend a Benny on something else"

    async def perform(self, state: Run) -> None:
        actor = figure(state, self.who)
        actor.bennies -= 1
        purpose = self.on and f": {self.on.rstrip('.')}"
        tell_own_side(actor, lambda: f"{actor.name} spends a Benny{purpose}.")


class SlowIce(Action[Run]):
    """Under a heavy load, the players take one card a round from ICE in sight (ruling load)."""

    target: str

    @classmethod
    def options(cls, state: Run, who: str) -> Iterable[Self]:
        persona, belief = state.personas.get(who), Belief(state)
        if state.network.load != "heavy" or not (persona and persona.player and persona.at):
            return ()
        seen = (ice for ice in belief.ice() if not ice.down and belief.sees(ice))
        return [cls(who, belief.handle(ice)) for ice in seen if cls._spare(state, ice)]

    @staticmethod
    def _spare(run: Run, ice: Ice) -> Slot | None:
        if sum(slot.who == ice.id for slot in run.order) < 2:
            return None
        to_come = (slot for slot in run.order[run.played :] if not (slot.begun or slot.over))
        return next((s for s in to_come if s.who == ice.id and s.card not in JOKERS), None)

    def subject(self) -> str:
        return self.target

    def _ice(self, run: Run) -> Ice:
        return run.ice[Belief(run).id_of(self.target)]

    def label(self, state: Run) -> str:
        return f"Let the heavy load cost {Belief(state).name(self._ice(state))} a card"

    def objections(self, state: Run) -> Iterator[str]:
        if state.slowed:
            yield "The load has already cost an ICE a card this round."

    async def perform(self, state: Run) -> None:
        ice = self._ice(state)
        slot = self._spare(state, ice)
        assert slot
        state.order, state.slowed = [each for each in state.order if each is not slot], True
        say(state, lambda name: f"The heavy load costs {name(ice)} the {slot.card}.")
