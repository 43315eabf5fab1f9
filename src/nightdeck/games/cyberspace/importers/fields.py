"""The words after each label of a stat block, which a spreadsheet's cells share."""

import re

from nightdeck.content.importing.printed import BULLET, items, plain, says_something
from nightdeck.content.importing.values import clipped, line, text_at
from nightdeck.games.cyberspace.catalog import ATTRIBUTES
from nightdeck.games.cyberspace.figures import ReminderKind
from nightdeck.games.cyberspace.importers.profile import DIE, LONGEST_NAME, Profile, rating_in

_REPAIRS = [
    (re.compile(pattern, re.MULTILINE), replacement)
    for pattern, replacement in {
        r"[^\S\n]{2,}|[^\S\n ]": " ",
        r" ?\n ?": "\n",
        r"\*\*|__|^#{1,6} |^> ": "",
        r"[\u2013\u2014](?= ?\d)": "-",
        # A dingbat comes out of a PDF as a control, a private character or a low quotation mark.
        r"[\x80-\x9f\x7f\x01-\x08\ue000-\uf8ff\u25a0-\u25ff\u2023\u2043\u2756\xb7]": BULLET,
        r"^(?:[-*\u2013] |[@\u201e])|(?<= )[@\u201e](?= )": BULLET,
        r"(?<=[a-z])-\n(?=[a-z])": "",
        r"(?<=[a-z])([-/])\n": r"\1",
    }.items()
]
_SEPARATOR = re.compile(f"[,;{BULLET}]")
_NUMBER = re.compile(r"[+-]?\d{1,4}(?!\d)")
_ARMOUR = re.compile(r" ?[(\[] ?(?:armou?r:? )?\+?(\d{1,3})(?: armou?r)? ?[)\]]", re.IGNORECASE)
_BROKEN_WORD = re.compile(r"(?<=[a-z]) ?- (?=[a-z])")
_POINTS = re.compile(r"(\d{1,3}) ?(?:Power Points|PP)", re.IGNORECASE)
_RANGE = re.compile(r"\d/\d{1,4}/\d")
_STRENGTH = re.compile(r"\bStr\b", re.IGNORECASE)
_UNBULLETED = re.compile(r"\n(?=[A-Z][^\n:.]{0,40}:)")
_HEADINGS = "Derived", "Derived Stats", "Derived Statistics", "Stats"
_ATTRIBUTES = {trait[:3]: trait.title() for trait in ATTRIBUTES}


def repaired(text: str) -> str:
    """Undo what a PDF, a word processor or Markdown does to text."""
    text = plain(text)
    for pattern, replacement in _REPAIRS:
        text = pattern.sub(replacement, text)
    return text


def _bracketed(item: str) -> tuple[str, str]:
    """A name, and whatever is in the brackets that end the item."""
    depth = 0
    for place in reversed(range(1, len(item))) if item.endswith(")") else ():
        depth += (item[place] == ")") - (item[place] == "(")
        if not depth:
            return item[:place].strip(), item[place + 1 : -1]
    return item, ""


def _rated(item: str) -> tuple[list[tuple[str, re.Match[str]]], str]:
    """Each name with the die after it, and any remark after the last."""
    rated, start = [], 0
    for die in DIE.finditer(item):
        name = item[start : die.start()]
        if name.count("(") > name.count(")"):
            break
        rated.append((name.strip(" .:,=") or item[die.end() :].strip(), die))
        start = die.end() if name else len(item)
    return rated, item[start:].strip(" .")


def read_traits(profile: Profile, text: str, *, attributes: bool = False) -> None:
    for item in items(_BROKEN_WORD.sub("", line(text)), _SEPARATOR):
        rated, remark = _rated(item)
        if not rated:
            # "Language (Russian d8, Thai d4)"
            skill, inner = _bracketed(item)
            within, remark = _rated(inner)
            rated = [(f"{skill} ({name})", die) for name, die in within]
        if not rated:
            profile.leave(item, "has no die")
            continue
        for name, die in rated:
            remark = "(A)" if attributes and name.endswith("(A)") else remark
            name = _ATTRIBUTES.get(name[:3].lower(), name) if attributes else name
            profile.rate(name, rating_in(die))
        rolls = {name: 0} if name in profile.traits else {}
        if remark.upper() == "(A)":
            profile.keep("ability", f"{name} (A)", "Animal intelligence.", rolls)
        elif remark:
            profile.keep("other", name, remark, rolls)


def read_number(profile: Profile, label: str, text: str) -> int | None:
    """Whatever follows it, such as "(6 with a staff)", is a reminder."""
    text = " ".join(text.split()).strip(" ;,.|")
    if not (number := _NUMBER.match(text)):
        if says_something(text):
            profile.leave(f"{label}: {text}", "is not a number")
        return None
    rest = text[number.end() :]
    if label == "Toughness" and (armour := _ARMOUR.match(rest)):
        profile.armour, rest = int(armour[1]), rest[armour.end() :]
    if says_something(rest):
        if label in ("Parry", "Toughness"):
            profile.guessed.append(f"{label} is {number[0]}, from {clipped(text, LONGEST_NAME)!r}.")
        profile.keep("other", label, text)
    return int(number[0])


def attack_rolls(profile: Profile, text: str) -> dict[str, int]:
    """A weapon is shown at the roll that it is likeliest to be used with."""
    melee = _STRENGTH.search(text)
    skill = profile.trait("fighting" if melee else "shooting")
    return {skill: 0} if skill and (melee or _RANGE.search(text)) else {}


def described(item: object, labels: dict[str, str]) -> str:
    """Such as "Range 12/24/48, AP 1", from the label for each path that has a value."""
    values = {label: text_at(item, path) for label, path in labels.items()}
    return ", ".join(f"{label} {it}" for label, it in values.items() if it not in ("", "0"))


def read_list(profile: Profile, kind: ReminderKind, text: str) -> None:
    for item in items(line(text), _SEPARATOR):
        if kind == "power" and (points := _POINTS.fullmatch(item)):
            profile.power_points = int(points[1])
        elif kind == "gear":
            name, detail = _bracketed(item)
            profile.keep(kind, name, detail, attack_rolls(profile, detail))
        else:
            profile.keep(kind, item)


def read_abilities(profile: Profile, text: str) -> None:
    for entry in text.split(BULLET) if BULLET in text else _UNBULLETED.split(text):
        name, colon, rest = " ".join(entry.split()).partition(":")
        if not colon and len(name) > LONGEST_NAME:
            name, _, rest = name.partition(". ")
        if says_something(entry):
            profile.keep("ability", name.strip(" .;"), rest.strip(), attack_rolls(profile, rest))


def read_field(profile: Profile, label: str, text: str) -> None:
    match label:
        case "Attributes" | "Skills":
            read_traits(profile, text, attributes=label == "Attributes")
        case "Pace" | "Parry" | "Toughness" | "Bennies":
            setattr(profile, label.lower(), read_number(profile, label, text))
        case "Charisma":
            profile.charisma = read_number(profile, label, text) or 0
        case "Power Points":
            profile.power_points = read_number(profile, label, text) or 0
        case "Edges":
            read_list(profile, "edge", text)
        case "Hindrances":
            read_list(profile, "hindrance", text)
        case "Powers":
            read_list(profile, "power", text)
        case "Gear":
            read_list(profile, "gear", text)
        case "Special Abilities":
            read_abilities(profile, text)
        case _ if says_something(text) or label not in _HEADINGS:
            profile.keep("other", label, text.strip(" \n;,"))
