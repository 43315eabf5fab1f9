"""Friends and guards, who take cards in the same order and act once on each."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Any, ClassVar, Self

from msgspec import Meta

from nightdeck.engine.actions import Action
from nightdeck.engine.checks import Check
from nightdeck.engine.events import EVERYONE, tell
from nightdeck.games.cyberspace import dealing, staff
from nightdeck.games.cyberspace.actions.base import CardAction, figure
from nightdeck.games.cyberspace.catalog import MOST_AMOUNT
from nightdeck.games.cyberspace.combat import body, harm
from nightdeck.games.cyberspace.figures import Figure, Person
from nightdeck.games.cyberspace.modifiers import attempt_of, resisting
from nightdeck.games.cyberspace.rolls import make
from nightdeck.games.cyberspace.state import Run
from nightdeck.games.cyberspace.trials import Trial
from nightdeck.games.cyberspace.wording import mid_sentence
from nightdeck.names import counted, slug

TypedDamage = Annotated[int, Meta(ge=0, le=MOST_AMOUNT, title="Damage, all told")]


def _in_the_room(run: Run) -> list[Person]:
    return [person for person in run.people.values() if person.present and not person.down]


class _InTheFlesh(CardAction):
    """A hacker who is out of the network, or a friend who stands by, needs no card."""

    target: str

    can_retract: ClassVar[bool] = True

    @classmethod
    def options(cls, state: Run, who: str) -> Iterable[Self]:
        persona = state.personas.get(who)
        is_out = persona and persona.player and not (persona.at or persona.body.down)
        if is_out or any(person.id == who for person in _in_the_room(state)):
            return cls.aims(state, figure(state, who))
        return ()

    @classmethod
    def aims(cls, run: Run, actor: Figure) -> Iterable[Self]:
        raise NotImplementedError

    def subject(self) -> str:
        return self.target

    def objections(self, state: Run) -> Iterator[str]:
        if state.order and dealing.is_dealt_in(state, figure(state, self.who)):
            yield from super().objections(state)


class PullPlug(_InTheFlesh):
    @classmethod
    def aims(cls, run: Run, actor: Figure) -> Iterable[Self]:
        return [cls(actor.id, persona.id) for persona in run.party() if persona.at]

    def label(self, state: Run) -> str:
        return f"Pull {state.personas[self.target].name}'s plug"

    async def perform(self, state: Run) -> None:
        self.spend(state)
        await staff.pull_plug(state, figure(state, self.who), state.personas[self.target])


class Stall(_InTheFlesh):
    """Ruling stall."""

    skill: str

    @classmethod
    def aims(cls, run: Run, actor: Figure) -> Iterable[Self]:
        if not (isinstance(actor, Person) and actor.player):
            return ()
        guards = [person for person in _in_the_room(run) if not person.player]
        best_first = sorted(actor.skills, key=lambda skill: -actor.skills[skill]) or ["Persuasion"]
        return [cls(actor.id, guard.id, skill) for skill in best_first for guard in guards]

    def label(self, state: Run) -> str:
        return f"Keep {mid_sentence(state.people[self.target].name)} busy with {self.skill}"

    def _trial(self, run: Run) -> Trial:
        foe = resisting(run, run.people[self.target], "notice")
        return Trial(slug(self.skill), f"Stall with {self.skill}", foe=foe)

    def preview(self, state: Run, seat: str) -> Check[Any]:
        return attempt_of(state, state.people[self.who], self._trial(state))

    async def perform(self, state: Run) -> None:
        self.spend(state)
        guard = state.people[self.target]
        if cards := (await make(state, state.people[self.who], self._trial(state))).successes:
            guard.stalled = min(MOST_AMOUNT, guard.stalled + cards)
            tell(EVERYONE, lambda: f"{guard.name} will lose {counted(guard.stalled, 'card')}.")


class Harm(_InTheFlesh):
    """The attack is a loose check, and its damage is typed in."""

    damage: TypedDamage = 0

    for_bots: ClassVar[bool] = False

    @classmethod
    def aims(cls, run: Run, actor: Figure) -> Iterable[Self]:
        bodies: list[Figure] = [*_in_the_room(run), *run.party()]
        return [cls(actor.id, each.id) for each in bodies if each.friendly != actor.friendly]

    def label(self, state: Run) -> str:
        return f"Damage {mid_sentence(figure(state, self.target).name)}, in the flesh"

    async def perform(self, state: Run) -> None:
        self.spend(state)
        if self.target in state.personas:
            await body.hurt(state, state.personas[self.target], self.damage)
        else:
            await harm.hurt(state, state.people[self.target], self.damage, figure(state, self.who))


class StandBy(Action[Run]):
    @classmethod
    def options(cls, state: Run, who: str) -> Iterable[Self]:
        return [cls(who)] if who in state.people and state.people[who].player else ()

    def label(self, state: Run) -> str:
        standing_by = state.people[self.who].standing_by
        return "Take cards again" if standing_by else "Stand by until a guard comes"

    async def perform(self, state: Run) -> None:
        friend = state.people[self.who]
        friend.standing_by = not friend.standing_by
        if not dealing.is_dealt_in(state, friend):
            for slot in state.order[state.played :]:
                slot.over |= slot.who == friend.id
        doing = "stands by" if friend.standing_by else "takes cards from the next round"
        tell(EVERYONE, lambda: f"{friend.name} {doing}.")
