"""Skills, talents and gear as a stat block prints them.

Each pattern here is possessive or bounded, so that no text takes more than linear time.
"""

import re
from collections.abc import Iterator

from nightdeck.content.importing.printed import items, says_something
from nightdeck.content.importing.values import leading_number, number
from nightdeck.games.beanstalk.catalog import CHARACTERISTICS
from nightdeck.games.beanstalk.importers import words
from nightdeck.games.beanstalk.importers.found import Gear, Skill, Talent
from nightdeck.games.beanstalk.importers.skills import is_known

_BETWEEN = r";|,(?!\d{3})|(?<=[^\WA-Z]{3})\. "
_SEPARATOR, _SEPARATOR_OR_COLON = re.compile(_BETWEEN), re.compile(f"{_BETWEEN}|:")
_ALTERNATIVE = re.compile(r"(;[^;]{0,99}?[)\]]) (?:or|and) ")
"""As in "Claws (Brawl; Damage 4) or bite (Brawl; Damage 5)"."""
_BRACKET, _COLON = re.compile(r"[()\[\]]"), re.compile(r":| - ")
_GRADE = r"(?i:improved|supreme|(?:[x\u00d7] ?|ranks? )?\d{1,2})"
_AFTER_A_NAME = re.compile(rf":(?! ?{_GRADE}\Z)| - |[(\[](?!{_GRADE}[)\]])")
_DICE = re.compile(
    r"[(\[](?:[^\w()\[\]]|[abcdfghkpsty])*+[)\]]|\((?:br|ag|int|cun|will|pr)\)", re.I
)
_LINKED = re.compile(rf"[ :(]\b({'|'.join(CHARACTERISTICS)})\b\)?", re.I)
_AFTER_THE_RANKS = re.compile(r"(?<=\d)(?!\d|\)\Z).++")

_DAMAGE = re.compile(r"(?:(?:damage|dam|dmg)\b[ .:]*+|(?=brawn))(brawn ?)?(\+ ?)?(\d{1,3})\b", re.I)
_NUMBERED = re.compile(r"(crit|enc|price|cost|rarity)[a-z .:]*+(\d[\d,]{0,11}|-|n/a)?", re.I)
_FIELDS = {"crit": "crit", "enc": "encumbrance", "rarity": "rarity"}
_RANGE = re.compile(rf"(?:ranged?\W*+)?({'|'.join(words.BANDS)})(?: range)?\W*+", re.I)
_PROFILE_BEGINS = re.compile(r";|\b(?:damage|dam|dmg)\b[ .:]*+(?:brawn|\+|\d)", re.I)
_SIDE = r"(?:(melee|ranged) )?"
_PROTECTS = re.compile(
    rf"(?<![\d-])\+?(\d{{1,2}}) (?:to )?{_SIDE}(soak|defen[cs]e)\b"
    rf"|\b{_SIDE}(soak|defen[cs]e)(?: value)?:? \+?(\d{{1,2}})\b",
    re.I,
)
_SUNDRIES = re.compile(r"\A(?:other|misc\w*+\.?)(?: gear| equipment| items)?:", re.I)
_COUNTED = re.compile(r"(\d{1,3}|one|two|three|four|five|six|an?)(?: ?[x\u00d7])? (?=\w)", re.I)
_COUNTS = {"a": 1, "an": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
_LEAST_CALIBRE = 9
"""A "9 mm pistol" is one weapon, and not nine."""


def listed(line: str, *, colon_ends_it: bool = True) -> list[str]:
    return items(
        _ALTERNATIVE.sub(r"\1, ", line), _SEPARATOR_OR_COLON if colon_ends_it else _SEPARATOR
    )


def named(phrase: str) -> tuple[str, str]:
    """A name, and what is said of it after a colon or a dash, or in brackets."""
    if not (found := _AFTER_A_NAME.search(phrase, 1)):
        return phrase, ""
    said = phrase[found.end() :]
    if closing := {"(": ")", "[": "]"}.get(found[0]):
        said = said[:-1] if said.endswith(closing) else found[0] + said
    return phrase[: found.start()].strip(), said.strip()


def skills(line: str) -> Iterator[Skill]:
    for piece in listed(_DICE.sub(" ", line), colon_ends_it=False):
        linked = _LINKED.search(piece)
        phrase = " ".join((_LINKED.sub(" ", piece) if linked else piece).split())
        # Whatever follows the ranks is the pool, drawn in some font of dice.
        name, ranks = words.rated(_AFTER_THE_RANKS.sub("", phrase, count=1))
        yield Skill(name.strip(" :"), ranks, linked[1].lower() if linked else "")


def talent(phrase: str, text: str = "", *, ability: bool = False) -> Talent:
    name, said = named(phrase)
    return Talent(name, " ".join(filter(None, (said, text))), ability=ability)


def talents(line: str, *, ability: bool = False) -> list[Talent]:
    return [talent(phrase, ability=ability) for phrase in listed(line)]


def gear(line: str) -> list[Gear]:
    return [thing(phrase) for phrase in listed(_SUNDRIES.sub("", line))]


def thing(phrase: str) -> Gear:
    if found := _COUNTED.match(phrase):
        one, count = _one(phrase[found.end() :]), _COUNTS.get(found[1].lower()) or int(found[1])
        if count < _LEAST_CALIBRE or one.kind != "weapon" or one.name.endswith("s"):
            one.count *= count
            return one
    return _one(phrase)


def _one(phrase: str) -> Gear:
    one = _weapon(phrase) or _armor(phrase) or _item(phrase)
    if one.kind != "item":
        one.name = one.name[:1].upper() + one.name[1:]
    return one


def set_damage(weapon: Gear, value: object) -> None:
    """From 6, "+2" or "Brawn + 2". A plain number leaves `brawn` as it is."""
    written = value.replace(" ", "").lower() if isinstance(value, str) else ""
    if written.startswith(("+", "brawn")):
        weapon.brawn, value = "added", written.removeprefix("brawn") or 0
    weapon.damage = leading_number(value)
    if weapon.damage is not None and number(value) is None:
        weapon.qualities.append(f"Damage {value}")


def _name_and_profile(phrase: str, inside: int) -> tuple[str, str]:
    """Parted at the bracket that is still open at a place in the profile, or else at a colon."""
    opened: list[int] = []
    for mark in _BRACKET.finditer(phrase, 0, inside):
        if mark[0] in "([":
            opened.append(mark.start())
        elif opened:
            opened.pop()
    if opened:
        profile, _, after = phrase[opened[0] + 1 :].rpartition(")")
        return phrase[: opened[0]], f"{profile}; {after}" if profile else after
    cut = _COLON.search(phrase, 0, inside)
    return (phrase[: cut.start()], phrase[cut.end() :]) if cut else ("", "")


def _weapon(phrase: str) -> Gear | None:
    if not (begins := _PROFILE_BEGINS.search(phrase)):
        return None
    name, profile = _name_and_profile(phrase, begins.start())
    weapon = Gear(name.strip(" :"), "weapon")
    for n, part in enumerate(listed(profile, colon_ends_it=False)):
        if damage := _DAMAGE.match(part):
            weapon.damage = int(damage[3])
            weapon.brawn = "added" if damage[1] or damage[2] else "included"
        elif numbered := _NUMBERED.fullmatch(part):
            setattr(weapon, _FIELDS.get(numbered[1].lower(), "price"), number(numbered[2]))
        elif band := _RANGE.fullmatch(part):
            weapon.range = band[1]
        elif n == 0 and (part[0].isupper() or is_known(part)):
            weapon.skill = words.rated(_DICE.sub("", part).removeprefix("Skill:").strip())[0]
        elif not _DICE.fullmatch(part):
            weapon.qualities += [part.removeprefix("Special:").removeprefix("Qualities:").strip()]
    return weapon if weapon.damage is not None or is_known(weapon.skill) else None


def _armor(phrase: str) -> Gear | None:
    if not (first := _PROTECTS.search(phrase)):
        return None
    name, said = named(phrase)
    if first.start() < len(name):
        name, said = phrase[: first.start()].strip(" :") or "Armor", phrase[first.start() :]
    armor = Gear(name, "armor")
    for found in _PROTECTS.finditer(said):
        amount, side = int(found[1] or found[6]), (found[2] or found[4] or "").lower()
        if (found[3] or found[5]).lower() == "soak":
            armor.soak = amount
        elif side:
            armor.qualities.append(f"{'Defensive' if side == 'melee' else 'Deflection'} {amount}")
        else:
            armor.defense = amount
    if says_something(_PROTECTS.sub("", said)):
        armor.text = said
    return armor


def _item(phrase: str) -> Gear:
    name, said = named(phrase)
    stem, count = words.rated(name)
    if count and words.ware(stem):
        return Gear(stem, text=said, count=count)
    return Gear(name, text=said) if words.ware(name) or ":" in phrase else Gear(phrase)
