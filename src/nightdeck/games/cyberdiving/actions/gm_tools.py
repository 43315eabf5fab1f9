"""What the GM changes by hand that is more than one value."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Literal, Self

from msgspec import Meta

from nightdeck.engine.edits import Edit
from nightdeck.engine.events import GM_ONLY, tell
from nightdeck.engine.state import Name
from nightdeck.games.cyberdiving import cast, deck
from nightdeck.games.cyberdiving.actions.base import figure
from nightdeck.games.cyberdiving.catalog import Amount, ConditionId, CredentialId, Level
from nightdeck.games.cyberdiving.combat.ejection import leave
from nightdeck.games.cyberdiving.combat.harm import inflict
from nightdeck.games.cyberdiving.divers import Diver, Score, Skills, Stat, Stats
from nightdeck.games.cyberdiving.entries import DiverEntry, PersonEntry
from nightdeck.games.cyberdiving.figures import Ice
from nightdeck.games.cyberdiving.flesh import come_through_the_door
from nightdeck.games.cyberdiving.gear import Credential
from nightdeck.games.cyberdiving.rolls import say
from nightdeck.games.cyberdiving.site.plan import Spot
from nightdeck.games.cyberdiving.software import EffectId, Infliction
from nightdeck.games.cyberdiving.state import Dive
from nightdeck.names import find, slug


class _OnMover(Edit[Dive]):
    target: str

    @classmethod
    def options(cls, state: Dive, who: str) -> Iterable[Self]:
        return [cls(who, id) for id in (*state.divers, *state.bots, *state.ice)]

    def subject(self) -> str:
        return self.target


class Put(_OnMover):
    """Move a piece, with no rolls on the way. With no place, to the entry."""

    place: Annotated[str, Meta(max_length=200)] = ""

    def label(self, state: Dive) -> str:
        return f"Put {figure(state, self.target).name} somewhere else"

    async def perform(self, state: Dive) -> None:
        piece = figure(state, self.target)
        place = find("place", self.place or state.site.entry, state.site.places)
        piece.at = Spot(place)
        if isinstance(piece, Diver):
            piece.start = piece.start if piece.inside else place
            piece.session.past = state.ground.firewalls_before(piece.at) if piece.inside else []
            piece.interrupt()
            if lock := state.lock_on(piece):
                lock.at = piece.at
        elif isinstance(piece, Ice):
            piece.heading, piece.trail = None, []
            piece.home = piece.home if state.begun else place
        tell(GM_ONLY, lambda: f"{piece.name} is put at {state.site.places[place].name}.")


class Afflict(_OnMover):
    condition: ConditionId = "immobilised"
    seconds: Annotated[Amount | None, Meta(title="Seconds, if it ends")] = 1
    amount: Annotated[Amount, Meta(title="By how much, if it says")] = 1

    def label(self, state: Dive) -> str:
        return f"Give {figure(state, self.target).name} a condition"

    async def perform(self, state: Dive) -> None:
        infliction = Infliction(self.condition, self.seconds, self.amount)
        inflict(state, figure(state, self.target), [infliction])


class _OnDiver(Edit[Dive]):
    diver: str

    @classmethod
    def options(cls, state: Dive, who: str) -> Iterable[Self]:
        return [cls(who, id) for id in state.divers]

    def subject(self) -> str:
        return self.diver


class Grant(_OnDiver):
    """A true credential: bought, stolen or lent."""

    credential: CredentialId = "employee-badge"

    def label(self, state: Dive) -> str:
        return f"Give {state.divers[self.diver].name} a credential"

    async def perform(self, state: Dive) -> None:
        diver = state.divers[self.diver]
        diver.credentials.append(held := Credential(self.credential))
        say(state, diver, lambda: f"{diver.name} has a true {held.profile.name}.")


class Give(_OnDiver):
    """A program, in mid-dive too, and whatever the deck's Storage."""

    program: Name = "shield"
    rank: Level | None = None
    effect: EffectId | None = None

    def label(self, state: Dive) -> str:
        return f"Give {state.divers[self.diver].name} a program"

    async def perform(self, state: Dive) -> None:
        diver = state.divers[self.diver]
        program = deck.new_program(state, diver, self.program, self.rank, self.effect)
        diver.programs[program.id] = program
        say(state, diver, lambda: f"{diver.name} now has {program.name}.")


class AddDiver(Edit[Dive]):
    """Typed in as plain numbers. The loadout is then built like any other."""

    name: Name = "New diver"
    run_by: Literal["player", "rival-player", "gm"] = "player"
    intelligence: Annotated[Stat, Meta(title="INT")] = 6
    wil: Annotated[Stat, Meta(title="WIL")] = 6
    dex: Annotated[Stat, Meta(title="DEX")] = 6
    ref: Annotated[Stat, Meta(title="REF")] = 6
    cyberdiving: Score = 10
    hacking: Annotated[Score, Meta(title="VR Hacking")] = 10
    melee: Annotated[Score, Meta(title="VR Melee")] = 10
    ranged: Annotated[Score, Meta(title="VR Ranged")] = 10
    stealth: Annotated[Score, Meta(title="Cyberstealth")] = 10
    ai_of: Annotated[str, Meta(max_length=60, title="If an AI, whose deck carries it")] = ""

    def label(self, state: Dive) -> str:
        return "Add a diver"

    def objections(self, state: Dive) -> Iterator[str]:
        return deck.host_faults(state, slug(self.ai_of))

    async def perform(self, state: Dive) -> None:
        entry = DiverEntry(
            name=self.name,
            stats=Stats(self.intelligence, self.wil, self.dex, self.ref),
            skills=Skills(self.cyberdiving, self.hacking, self.melee, self.ranged, self.stealth),
            team=cast.RIVALS if self.run_by == "rival-player" else "",
            ai_of=self.ai_of or None,
            beyond_the_book=True,
        )
        cast.add_diver(state, entry, player=self.run_by != "gm")
        tell(GM_ONLY, lambda: f"{self.name} is added.")


class AddPerson(Edit[Dive]):
    """A name that is taken gets a number."""

    name: Name = "Guard"
    role: Literal["friend", "guard"] = "guard"
    number: Annotated[int, Meta(ge=1, le=10, title="How many")] = 1

    def label(self, state: Dive) -> str:
        return "Add someone in the flesh"

    async def perform(self, state: Dive) -> None:
        for _ in range(self.number):
            name = cast.newcomers_name(state, self.name)
            entry = PersonEntry(name=name, arrives="at-once")
            person = cast.add_person(state, entry, friend=self.role == "friend")
            person.by_hand = not person.player
            if person.player or not state.begun:
                tell(GM_ONLY, lambda: f"{name} is added.")
            else:
                come_through_the_door(state, person)


class SendAway(Edit[Dive]):
    target: str

    @classmethod
    def options(cls, state: Dive, who: str) -> Iterable[Self]:
        players = [id for id, diver in state.divers.items() if diver.player]
        last = players if len(players) == 1 else []
        return [cls(who, id) for id in (*state.divers, *state.people) if id not in last]

    def subject(self) -> str:
        return self.target

    def label(self, state: Dive) -> str:
        return f"Take {state.member(self.target).name} out of the game"

    async def perform(self, state: Dive) -> None:
        tell(GM_ONLY, lambda: f"{self.label(state)}.")
        if diver := state.divers.get(self.target):
            _send_away(state, diver)
        state.people.pop(self.target, None)


def _send_away(dive: Dive, diver: Diver) -> None:
    """An AI that the GM runs goes with its deck."""
    leave(dive, diver, "is gone")
    dive.bombs = {id: bomb for id, bomb in dive.bombs.items() if bomb.owner != diver.id}
    del dive.divers[diver.id]
    dive.goal.destroy = [id for id in dive.goal.destroy if id != diver.id]
    for ai in [each for each in dive.divers.values() if each.ai_of == diver.id and not each.player]:
        _send_away(dive, ai)
