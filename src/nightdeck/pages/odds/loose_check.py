"""One game's check on the odds page: a form drawn from its fields, its chances, and a roll."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from random import SystemRandom

from nightdeck.dice.hand import Hand
from nightdeck.dice.numbers import written
from nightdeck.engine.actions import PlainCheck
from nightdeck.engine.events import Part
from nightdeck.engine.game import Book
from nightdeck.engine.plain_checks import Argument, Fallen, arguments_of, kinds_of, roll_openly
from nightdeck.engine.rulings import Ruling, switched
from nightdeck.engine.schema import Misplaced, at, conform
from nightdeck.errors import BadInput
from nightdeck.names import find
from nightdeck.pages.inspector import caption

ARGUMENT, RULING = "a.", "r."
"""What their names start with in a link, so that a game cannot clash with the page's own."""
MOST_CHARACTERS = 200


@dataclass(frozen=True)
class Rolled:
    dice: Fallen
    text: str
    passed: bool | None


@dataclass(frozen=True)
class Answer:
    title: str
    chances: Mapping[str, Fraction]
    parts: list[Part]
    rolled: Rolled | None

    def exactly(self, name: str) -> str:
        return written(self.chances[name])


@dataclass
class CheckForm:
    book: Book
    kind: str
    about: str
    arguments: list[Argument]
    typed: dict[str, str]
    """The arguments that are filled in."""
    readings: dict[str, str] = field(default_factory=dict)
    """The rulings that are switched."""
    rulings: dict[str, Ruling] = field(default_factory=dict)
    """Those that bear on this check. A game's others would only be in the way."""
    answer: Answer | None = None
    problem: str = ""
    at_fault: str = ""
    """The argument that the problem is with, if it is with one."""

    @property
    def query(self) -> dict[str, str]:
        """What a link needs to open this check again."""
        query = {"game": self.book.id} | ({"check": self.kind} if self.kind else {})
        query |= {ARGUMENT + name: text for name, text in self.typed.items()}
        return query | {RULING + id: reading for id, reading in self.readings.items()}

    def label(self, name: str) -> str:
        return next((a.title for a in self.arguments if a.name == name), "") or caption(name)

    def reworded(self, text: str) -> str:
        """Games write for the terminal, where the field "Against wild" is `--against-wild`."""
        labels = {"--ruling": "the ruling"}
        for argument in self.arguments:
            option = "--" + argument.name.replace("_", "-")
            typed_as = argument.name.upper() if argument.comes_first else option
            labels[typed_as] = f"\u201c{self.label(argument.name)}\u201d"
        text = re.sub(r"--[a-z-]+|[A-Z_]+", lambda word: labels.get(word[0], word[0]), text)
        return text[:1].upper() + text[1:]


class _Consulted(Mapping[str, str]):
    """Readings that note which rulings a check asks about."""

    def __init__(self, readings: Mapping[str, str]) -> None:
        self._readings = readings
        self.ids = set(readings)

    def __getitem__(self, id: str) -> str:
        self.ids.add(id)
        return self._readings[id]

    def __iter__(self) -> Iterator[str]:
        return iter(self._readings)

    def __len__(self) -> int:
        return len(self._readings)


def fill_in(book: Book, query: Mapping[str, str]) -> CheckForm:
    """The form as a link or a submission has it. Only a check or a ruling unknown is refused."""
    kinds = kinds_of(book)
    name = find("check", query.get("check") or next(iter(kinds)), kinds)
    kind = kinds[name]
    form = CheckForm(book, name, kind.__doc__ or "", arguments_of(kind), _given(ARGUMENT, query))
    chosen = switched(book.rulings, map("=".join, _given(RULING, query).items()))
    form.readings = {id: r for id, r in chosen.items() if r != book.rulings[id].default}
    readings = _Consulted(form.readings)
    try:
        form.answer = _answer(_read(form, kind), readings, roll="roll" in query)
    except BadInput as error:
        # A form that nobody has sent yet is incomplete, not wrong.
        if any(key.startswith(ARGUMENT) for key in query):
            _complain(form, error)
    form.rulings = {id: ruling for id, ruling in book.rulings.items() if id in readings.ids}
    return form


def _given(prefix: str, query: Mapping[str, str]) -> dict[str, str]:
    filled = ((key, text.strip()) for key, text in query.items() if key.startswith(prefix))
    return {key.removeprefix(prefix): text for key, text in filled if text}


def _read(form: CheckForm, kind: type[PlainCheck]) -> PlainCheck:
    values: dict[str, object] = dict(form.typed)
    for argument in form.arguments:
        text = form.typed.get(argument.name, "")
        with at(argument.name):
            if argument.required and not text:
                raise BadInput("fill this in")
            if len(text) > MOST_CHARACTERS:
                raise BadInput(f"the limit is {MOST_CHARACTERS} characters")
        if argument.several:
            values[argument.name] = [argument.read(word) for word in text.replace(",", " ").split()]
        elif text:
            values[argument.name] = argument.read(text)
    return conform(values, kind)


def _answer(plain: PlainCheck, readings: Mapping[str, str], *, roll: bool) -> Answer:
    check, rolled = plain.check(readings), None
    if roll:
        result, dice = roll_openly(check, Hand({}, SystemRandom()))
        rolled = Rolled(dice, check.describe(result), check.passed(result))
    return Answer(check.title, plain.chances(readings), list(check.parts()), rolled)


def _complain(form: CheckForm, error: BadInput) -> None:
    if isinstance(error, Misplaced) and error.place:
        form.at_fault = str(error.place[0])
        form.problem = f"{form.label(form.at_fault)}: {error.problem}"
    else:
        form.problem = form.reworded(str(error))
