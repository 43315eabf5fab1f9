"""Friends and guards, who take their turns beside the divers' bodies."""

from collections.abc import Iterable, Iterator
from typing import Annotated, ClassVar, Self

from msgspec import Meta

from nightdeck.engine.actions import Action
from nightdeck.engine.events import tell
from nightdeck.games.cyberdiving.actions.jacking import locked_in
from nightdeck.games.cyberdiving.divers import PARTY, Diver, Person
from nightdeck.games.cyberdiving.ejection import hurt_body, rouse_friends, yank_cable
from nightdeck.games.cyberdiving.rolls import audience
from nightdeck.games.cyberdiving.state import Dive


def in_the_room(dive: Dive) -> list[Diver | Person]:
    """The crew's bodies, and whoever is with them. Rival divers are somewhere else."""
    bodies = [d for d in dive.divers.values() if d.team == PARTY and not d.ai_of]
    return [*bodies, *(person for person in dive.people.values() if person.present)]


def _tell_the_room(dive: Dive, text: str) -> None:
    tell(audience(dive, *(each.team for each in in_the_room(dive))), lambda: text)


def _member(dive: Dive, id: str) -> Diver | Person:
    return dive.divers.get(id) or dive.people[id]


async def pull_plug(dive: Dive, person: Person, diver: Diver) -> None:
    _tell_the_room(dive, f"{person.name} pulls {diver.name}'s plug.")
    await yank_cable(dive, diver, "is pulled out")


async def take_turn(dive: Dive, person: Person) -> None:
    """Left to themselves, guards pull a plug unless a friend on watch stands in the way."""
    friends = (p for p in dive.people.values() if p.team == PARTY and p.able and p.on_watch)
    if person.team == PARTY or any(friends):
        return
    for diver in in_the_room(dive):
        if isinstance(diver, Diver) and diver.inside and not dive.lock_on(diver):
            await pull_plug(dive, person, diver)
            return


def send_guards(dive: Dive) -> None:
    located = [
        d.located_at for d in dive.divers.values() if d.team == PARTY and d.located_at is not None
    ]
    if not located or dive.second != min(located) + dive.house.response:
        return
    for person in dive.people.values():
        if person.arrives == "when-located" and not person.present:
            person.present = True
            _tell_the_room(dive, f"{person.name} comes through the door.")
            rouse_friends(dive, PARTY)
            for diver in dive.inside():
                diver.interrupt()


class _PersonsAction(Action[Dive]):
    @classmethod
    def options(cls, state: Dive, who: str) -> Iterable[Self]:
        person = state.people.get(who)
        return cls.aims(state, person) if person and person.able else ()

    @classmethod
    def aims(cls, dive: Dive, person: Person) -> Iterable[Self]:
        return [cls(person.id)]


class _Deed(_PersonsAction):
    """One a second. Whoever is standing by has held their turn, and can take it at any time."""

    target: str

    for_bots: ClassVar[bool] = False
    can_retract: ClassVar[bool] = False

    def subject(self) -> str:
        return self.target

    def objections(self, state: Dive) -> Iterator[str]:
        person = state.people[self.who]
        if person.acted_at == state.second and state.second:
            yield f"{person.name} has acted this second."
        elif not person.standing_by and state.acting != person.id:
            yield f"It is not {person.name}'s turn."

    async def perform(self, state: Dive) -> None:
        person = state.people[self.who]
        person.acted_at = state.second
        await self.do(state, person)

    async def do(self, dive: Dive, person: Person) -> None:
        raise NotImplementedError


class PullPlug(_Deed):
    @classmethod
    def aims(cls, dive: Dive, person: Person) -> Iterable[Self]:
        room = in_the_room(dive)
        return [cls(person.id, each.id) for each in room if isinstance(each, Diver) and each.inside]

    def label(self, state: Dive) -> str:
        return f"Pull {state.divers[self.target].name}'s plug"

    def cost(self, state: Dive) -> str:
        return "they lose 1d6 HP"

    def objections(self, state: Dive) -> Iterator[str]:
        yield from super().objections(state)
        yield from locked_in(state, state.divers[self.target])

    async def do(self, dive: Dive, person: Person) -> None:
        await pull_plug(dive, person, dive.divers[self.target])


class Harm(_Deed):
    """The book has no rules for a fight in the flesh, so its damage is typed in."""

    damage: Annotated[int, Meta(ge=0, le=999)] = 1

    @classmethod
    def aims(cls, dive: Dive, person: Person) -> Iterable[Self]:
        others = (each for each in in_the_room(dive) if each is not person and each.body.alive)
        return [cls(person.id, each.id) for each in others]

    def label(self, state: Dive) -> str:
        return f"Hurt {_member(state, self.target).name}"

    async def do(self, dive: Dive, person: Person) -> None:
        target = _member(dive, self.target)
        _tell_the_room(dive, f"{person.name} hurts {target.name} for {self.damage}.")
        if isinstance(target, Diver):
            target.interrupt()
            hurt_body(dive, target, self.damage)
            return
        target.body.damage += self.damage
        rouse_friends(dive, target.team)
        if not target.body.alive:
            _tell_the_room(dive, f"{target.name} is down.")


class KeepWatch(_PersonsAction):
    """Let the seconds pass, and step in when a body is hurt or somebody comes."""

    @classmethod
    def aims(cls, dive: Dive, person: Person) -> Iterable[Self]:
        watching = person.standing_by and person.on_watch
        return [cls(person.id)] if person.player and not watching else []

    def label(self, state: Dive) -> str:
        return "Keep watch"

    async def perform(self, state: Dive) -> None:
        person = state.people[self.who]
        person.standing_by = person.on_watch = True
        _tell_the_room(state, f"{person.name} keeps watch.")


class StepIn(_PersonsAction):
    for_bots: ClassVar[bool] = False

    @classmethod
    def aims(cls, dive: Dive, person: Person) -> Iterable[Self]:
        return [cls(person.id)] if person.player and person.standing_by else []

    def label(self, state: Dive) -> str:
        return "Take a turn every second"

    async def perform(self, state: Dive) -> None:
        person = state.people[self.who]
        person.standing_by, person.on_watch = False, True
        _tell_the_room(state, f"{person.name} steps in.")
