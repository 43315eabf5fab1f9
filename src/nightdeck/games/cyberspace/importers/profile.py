"""A Savage Worlds character as any source gives it, before it has a part in a run."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from nightdeck.content.importing.values import clipped, line
from nightdeck.engine.importing import Question
from nightdeck.games.cyberspace.checks import DIE_TYPES
from nightdeck.games.cyberspace.figures import LONGEST_REMINDER, MOST_SKILLS, Reminder, ReminderKind
from nightdeck.games.cyberspace.sheet import as_printed
from nightdeck.names import slug

LONGEST_NAME = 60
MOST_MODIFIER = 20
DIE = re.compile(r"(?<![^\W\d])1?d(\d{1,2})(?!\d)(?: ?([+-]) ?(\d{1,2})(?![\dd]))?", re.IGNORECASE)


class Rating(NamedTuple):
    sides: int
    modifier: int = 0

    def __str__(self) -> str:
        return as_printed(*self)


def rating_in(die: re.Match[str]) -> Rating:
    return Rating(int(die[1]), int(die[2] + die[3]) if die[2] else 0)


def cut(text: str, most: int) -> str:
    return clipped(line(text[: 2 * most]), most)


@dataclass
class Profile:
    name: str = ""
    concept: str = ""
    notes: str = ""
    player: bool | None = None
    wild_card: bool | None = None
    seems_wild: bool = False
    """The guess, where the source does not say."""
    traits: dict[str, Rating] = field(default_factory=dict)
    """Attributes and skills, by name."""
    pace: int | None = None
    parry: int | None = None
    toughness: int | None = None
    """With the armour in it."""
    armour: int = 0
    charisma: int = 0
    bennies: int | None = None
    wounds: int = 0
    power_points: int = 0
    deck: str | None = None
    features: list[Reminder] = field(default_factory=list)
    """Edges, Hindrances, powers, gear and the rest, some of which may prove to be ours."""
    guessed: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    _names: dict[str, str] = field(default_factory=dict)

    def trait(self, id: str) -> str | None:
        """The name that it has on this sheet."""
        return self._names.get(id)

    def rate(self, name: str, rating: Rating) -> None:
        name, (sides, modifier) = cut(name, LONGEST_NAME), rating
        if not slug(name) or sides not in DIE_TYPES or abs(modifier) > MOST_MODIFIER:
            self.leave(f"{name} {rating}", "is not a trait from d4 to d12")
        elif len(self.traits) >= MOST_SKILLS:
            self.leave(f"{name} {rating}", f"is past the limit of {MOST_SKILLS} traits")
        elif (listed := self.trait(slug(name))) is None:
            self.traits[name], self._names[slug(name)] = rating, name
        elif self.traits[listed] != rating:
            self.leave(f"{name} {rating}", f"repeats {listed} {self.traits[listed]}")

    def keep(
        self, kind: ReminderKind, name: str, text: str = "", rolls: dict[str, int] | None = None
    ) -> None:
        if len(name) > LONGEST_NAME:
            text = f"{name}. {text}"
        if len(text) > LONGEST_REMINDER:
            self.skipped.append(f"The end of the long text of {cut(name, LONGEST_NAME)}.")
        if name.strip() or text.strip():
            name = cut(name.strip() or text, LONGEST_NAME)
            self.features.append(Reminder(name, kind, cut(text, LONGEST_REMINDER), rolls or {}))

    def leave(self, words: str, why: str) -> None:
        """What cannot be read stays on the sheet as it was written."""
        self.skipped.append(f"{cut(words, LONGEST_NAME)!r} {why}, so it is only a reminder.")
        self.keep("other", words.strip())
