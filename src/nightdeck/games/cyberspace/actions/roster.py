"""Who is in the scene: the GM types characters in, and takes anybody out."""

from collections.abc import Iterable
from typing import Annotated, Literal, Self

from msgspec import Meta

from nightdeck.engine.edits import Edit
from nightdeck.engine.events import EVERYONE, tell
from nightdeck.engine.state import Line, Name
from nightdeck.errors import BadInput
from nightdeck.games.cyberspace import cast, catalog
from nightdeck.games.cyberspace.actions.base import figure
from nightdeck.games.cyberspace.entries import PersonaEntry, PersonEntry, ProgramEntry
from nightdeck.games.cyberspace.figures import MOST_REMINDERS, MOST_SKILLS, Reminder
from nightdeck.games.cyberspace.state import Run
from nightdeck.games.cyberspace.telling import say, tell_own_side
from nightdeck.names import slug


class AddHacker(Edit[Run]):
    """From plain numbers. One that is left out is the deck's, or is worked out."""

    name: Name = "Hacker"
    side: Literal["player", "administrator"] = "player"
    hacking: catalog.Sides = 8
    deck: catalog.DeckId = "workhorse"
    agility: catalog.Sides | None = None
    smarts: catalog.Sides | None = None
    spirit: catalog.Sides | None = None
    strength: catalog.Sides | None = None
    vigor: catalog.Sides | None = None
    fighting: catalog.Sides | None = None
    investigation: catalog.Sides | None = None
    lockpicking: catalog.Sides | None = None
    notice: catalog.Sides | None = None
    stealth: catalog.Sides | None = None
    slots: catalog.Amount | None = None
    parry: catalog.Amount | None = None
    toughness: catalog.Amount | None = None

    def label(self, state: Run) -> str:
        return "Add a hacker"

    async def perform(self, state: Run) -> None:
        is_player = self.side == "player"
        name = cast.name_for(state, self.name, secret=not is_player)
        entry = PersonaEntry(name=name, hacking=self.hacking, deck=self.deck)
        entry.slots, entry.parry, entry.toughness = self.slots, self.parry, self.toughness
        skills = {id: getattr(self, id) for id in catalog.BASIC_SKILLS}
        entry.programs = [ProgramEntry(id, die) for id, die in skills.items() if die]
        persona = cast.add_persona(state, entry, player=is_player)
        for trait in catalog.ATTRIBUTES:
            setattr(persona.traits, trait, getattr(self, trait) or getattr(persona.traits, trait))
        tell_own_side(persona, lambda: f"{name} joins the scene.")


class SetSkill(Edit[Run]):
    """One of the character's own, such as Repair. With no die, it is untrained again."""

    target: str
    skill: Name = "Repair"
    die: catalog.Sides | None = 6

    @classmethod
    def options(cls, state: Run, who: str) -> Iterable[Self]:
        return [cls(who, id) for id in (*state.personas, *state.people)]

    def subject(self) -> str:
        return f"settings/{self.target}"

    def label(self, state: Run) -> str:
        return f"Set a skill of {figure(state, self.target).name}'s"

    async def perform(self, state: Run) -> None:
        owner = state.personas.get(self.target) or state.people[self.target]
        others = {name: die for name, die in owner.skills.items() if slug(name) != slug(self.skill)}
        if len(others) >= MOST_SKILLS:
            raise BadInput(f"a sheet lists {MOST_SKILLS} skills at most; take one off")
        owner.skills = others | {self.skill: self.die} if self.die else others
        if not self.die:
            owner.modifiers.pop(self.skill, None)
        rating = f"d{self.die}" if self.die else "untrained"
        tell_own_side(owner, lambda: f"{owner.name}'s {self.skill} is {rating}.")


class AddReminder(Edit[Run]):
    """An Edge, a Hindrance or gear from a paper sheet, which these rules leave to the table."""

    target: str
    name: Name = "Edge"
    text: Annotated[Line, Meta(title="What it does")] = ""
    skill: Annotated[str, Meta(max_length=60, title="The skill that it bears on")] = ""
    bonus: Annotated[catalog.Modifier, Meta(title="What it adds, where it applies")] = 0

    @classmethod
    def options(cls, state: Run, who: str) -> Iterable[Self]:
        with_room = (each for each in state.characters() if len(each.reminders) < MOST_REMINDERS)
        return [cls(who, each.id) for each in with_room]

    def subject(self) -> str:
        return f"reminders/{self.target}"

    def label(self, state: Run) -> str:
        return "Add a reminder"

    async def perform(self, state: Run) -> None:
        owner = state.personas.get(self.target) or state.people[self.target]
        rolls = {self.skill: self.bonus} if slug(self.skill) else {}
        owner.reminders.append(Reminder(self.name, text=self.text, rolls=rolls))
        tell_own_side(owner, lambda: f"{owner.name}'s sheet now has {self.name}.")


class AddPerson(Edit[Run]):
    name: Name = "Guard"
    side: Literal["guard", "friend"] = "guard"
    toughness: catalog.Amount = 5
    notice: catalog.Sides = 6
    number: Annotated[int, Meta(ge=1, le=10, title="How many")] = 1

    def label(self, state: Run) -> str:
        return "Add somebody in the flesh"

    async def perform(self, state: Run) -> None:
        for _ in range(self.number):
            name = cast.name_for(state, self.name, secret=False)
            entry = PersonEntry(name=name, toughness=self.toughness, skills={"Notice": self.notice})
            cast.add_person(state, entry, player=self.side == "friend").present = True
            tell(EVERYONE, lambda: f"{name} is in the room, and takes cards from the next round.")


class SendAway(Edit[Run]):
    target: str

    @classmethod
    def options(cls, state: Run, who: str) -> Iterable[Self]:
        """A scene keeps its last hacker."""
        party = [persona.id for persona in state.party()]
        return [
            cls(who, id) for id in (*state.personas, *state.people, *state.ice) if [id] != party
        ]

    def subject(self) -> str:
        return self.target

    def label(self, state: Run) -> str:
        return f"Take {figure(state, self.target).name} out of the scene"

    async def perform(self, state: Run) -> None:
        piece = figure(state, self.target)
        say(state, lambda name: f"{name(piece)} leaves the scene.", piece)
        cast.remove(state, piece)
