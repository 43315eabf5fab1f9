"""A finished character, typed in from a paper sheet. It warns, and never refuses."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from typing import Annotated

from msgspec import Meta, Struct

from nightdeck.engine.events import only, tell
from nightdeck.engine.state import Count, Line, Text
from nightdeck.games.beanstalk import stats
from nightdeck.games.beanstalk.catalog import (
    CHARACTERISTICS,
    Characteristic,
    Credits,
    Derived,
    Rating,
    SkillId,
)
from nightdeck.games.beanstalk.characters import Character, Characteristics, Motivations, Score
from nightdeck.games.beanstalk.forge import choices, kit, pyramid, xp
from nightdeck.games.beanstalk.forge.buying import MOST_RANKS
from nightdeck.games.beanstalk.forge.catalog import ARCHETYPES, ArchetypeId, CareerId
from nightdeck.games.beanstalk.forge.finishing import enter_play
from nightdeck.games.beanstalk.forge.floor import set_thresholds
from nightdeck.games.beanstalk.forge.origins import rename
from nightdeck.games.beanstalk.forge.state import MOST_KEPT, Build, Xp
from nightdeck.games.beanstalk.forge.step import Step
from nightdeck.games.beanstalk.forge.traits import HIGHEST_LEVEL
from nightdeck.games.beanstalk.gear.belongings import NO_ARMOR
from nightdeck.games.beanstalk.gear.giving import wares
from nightdeck.games.beanstalk.gear.state import Armor
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.totals import THRESHOLDS, match_derived, take_out_raises, unexplained
from nightdeck.names import slug

_LONGEST_LINE, _LONGEST_NOTES = 300, 5000
_NUMBERED = (
    re.compile(r"(?P<name>.*?) [x\u00d7]? ?(?P<number>[0-9]{1,3})"),
    re.compile(r"(?P<number>[0-9]{1,3}) ?[x\u00d7]? (?P<name>.*)"),
)


class Written(Struct):
    """One entry of a list on the sheet, such as "Knack for It 2: Stealth / Cool"."""

    text: str
    id: str
    """Empty if the catalogue has no such thing."""
    number: int
    choices: list[str]


def _spellings(names: dict[str, str]) -> dict[str, str]:
    return {slug(name): id for id, name in names.items()} | {id: id for id in names}


def _identified(named: str, known: dict[str, str]) -> tuple[str, int]:
    """The id and number in "Slap-patch 3" or "3 slap-patches". A name may end in a number."""
    matches = (pattern.fullmatch(" ".join(named.split())) for pattern in _NUMBERED)
    for name, number in [(named, 1), *((m["name"], int(m["number"])) for m in matches if m)]:
        for spelling in (slug(name).removesuffix(plural) for plural in ("", "s", "es")):
            if spelling in known:
                return known[spelling], number
    return "", 1


def read_list(text: str, names: dict[str, str]) -> list[Written]:
    """Entries are parted by commas or lines, and known by their names or their ids."""
    known, entries = _spellings(names), list[Written]()
    for line in re.split(r"[;\n]", text):
        choosing = False
        for entry in filter(None, map(str.strip, line.split(","))):
            named, _, chosen = entry.partition(":")
            id, number = _identified(named, known)
            if choosing and not (id or chosen):
                entries[-1].choices.append(slug(entry))
                continue
            picks = [slug(each) for each in chosen.split("/") if slug(each)]
            entries.append(Written(entry, id, number, picks))
            choosing = bool(id and picks)
    return entries


class TypeIn(Step):
    """Scores, soak, thresholds and defense are the sheet's totals, with every bonus in them."""

    name: Annotated[str, Meta(max_length=60)] = ""
    concept: Line = ""
    archetype: ArchetypeId | None = None
    career: CareerId | None = None
    characteristics: dict[Characteristic, Score | None] = {}
    totals: dict[Derived, Count | None] = {}
    skills: dict[SkillId, Rating | None] = {}
    talents: Text = ""
    gear: Text = ""
    """It is added to what they have."""
    credits: Credits | None = None
    earned_xp: Xp | None = None
    unspent_xp: Xp | None = None
    motivations: Motivations | None = None

    def label(self, state: Scene) -> str:
        return "Type in the numbers"

    def rule_objections(self, scene: Scene, character: Character) -> Iterator[str]:
        if not character.draft:
            yield "A finalized sheet changes by spending XP, unless the GM allows it to be retyped."

    def apply(self, scene: Scene, character: Character) -> None:
        was_draft = character.draft
        rename(scene, character, self.name or character.name)
        character.concept = self.concept or character.concept
        character.bioroid = character.bioroid and not was_draft
        character.motivations = self.motivations or character.motivations
        if self.credits is not None:
            character.credits = self.credits
        character.skills = {id: ranks for id, ranks in self.skills.items() if ranks}
        scores = {name: score for name, score in self.characteristics.items() if score}
        character.characteristics = Characteristics(**scores)

        warnings = kit.unpack(scene, character)
        character.build = self._build(xp.build_of(character))
        warnings += _gear(scene, character, self.gear)
        warnings += _talents(scene, character, self.talents)
        injuries, character.injuries = character.injuries, []  # A sheet's numbers are unhurt.
        warnings += take_out_raises(character)
        warnings += _totals(scene, character, self.totals)
        character.injuries = injuries
        warnings += _against_the_book(scene, character)
        character.build.warnings = [text[:_LONGEST_LINE] for text in warnings][:MOST_KEPT]
        told = " ".join([f"{character.name} is typed in.", *character.build.warnings])
        tell(only(character), lambda: told)
        if was_draft:
            enter_play(scene, character)

    def _build(self, old: Build) -> Build:
        build = Build(archetype=self.archetype, career=self.career, debt=old.debt)
        build.earned_xp, unspent = self.earned_xp or 0, self.unspent_xp or 0
        usual = ARCHETYPES[self.archetype].xp if self.archetype else 0
        build.starting_xp = max(usual, unspent - xp.total(build))
        build.spent_on_paper = xp.bounded(xp.total(build) - unspent)
        return build


def _unknown(character: Character, entry: Written, names: dict[str, str]) -> str:
    character.notes = f"{character.notes}\n{entry.text}".strip()[:_LONGEST_NOTES]
    typed = entry.text[:60]
    close = get_close_matches(typed.title(), names.values(), n=1, cutoff=0.75)
    hint = f" Did you mean {close[0]}?" if close else ""
    return f'"{typed}" is not in the catalogue, so it is in the notes and does nothing.{hint}'


def _gear(scene: Scene, character: Character, text: str) -> list[str]:
    names = {id: goods.name for id, goods in wares(scene.own).items()}
    entries = read_list(text, names)
    ids = [entry.id for entry in entries if entry.id for _ in range(entry.number)]
    warnings = [_unknown(character, entry, names) for entry in entries if not entry.id]
    if len(ids) > kit.MOST_STARTING_GEAR:
        warnings.append(f"Only the first {kit.MOST_STARTING_GEAR} pieces of gear were added.")
    return warnings + kit.hand_over(scene, character, ids[: kit.MOST_STARTING_GEAR])


def _talents(scene: Scene, character: Character, text: str) -> Iterator[str]:
    archetype = ARCHETYPES.get(xp.build_of(character).archetype or "")
    asking = choices.asking(scene, character)
    character.chosen = {id: picks for id, picks in character.chosen.items() if id not in asking}
    character.talents = {}
    names = {id: talent.name for id, talent in scene.talents.items()}
    for entry in read_list(text, names):
        if not entry.id:
            yield _unknown(character, entry, names)
            continue
        talent = scene.talents[entry.id]
        ranks = character.talents.get(entry.id, 0) + entry.number
        most = HIGHEST_LEVEL if talent.ranked else 1
        if ranks > most:
            yield f"{talent.name} cannot have {ranks} ranks, so it has {most}."
        if ranks:
            character.talents[entry.id] = min(ranks, most)
            scene.copy_own_talents(character)
            yield from _choices(scene, character, entry)
    if archetype:
        character.talents |= dict.fromkeys(archetype.abilities, 1)
        character.bioroid = archetype.bioroid
    scene.copy_own_talents(character)


def _choices(scene: Scene, character: Character, entry: Written) -> Iterator[str]:
    rule = choices.rule_of(scene, entry.id)
    known = _spellings(choices.pickable(scene, character, rule))
    for pick in entry.choices:
        made = character.chosen.get(rule, [])
        if (
            pick in known
            and known[pick] not in made
            and len(made) < choices.due(scene, character, rule)
        ):
            character.chosen[rule] = [*made, known[pick]]
        else:
            yield f'"{pick}" cannot be chosen with {scene.talents[entry.id].name}, and is left out.'


def _totals(scene: Scene, character: Character, typed: dict[Derived, int | None]) -> Iterator[str]:
    """Keep of each total only the part that the rules do not work out for themselves."""
    character.overrides, character.innate = {}, {}
    given = {name: total for name, total in typed.items() if total is not None}
    archetype = ARCHETYPES.get(xp.build_of(character).archetype or "") or ARCHETYPES["natural"]
    set_thresholds(character, archetype)
    for name in THRESHOLDS:
        if not given.get(name):
            given.pop(name, None)
            yield f"No {_said(name)} is given, so it is worked out as for the {archetype.name}."
    yield from _assume_armor(character, unexplained(scene, character, given))
    match_derived(scene, character, given)
    for name, amount in character.innate.items():
        made = f"The rules make {_said(name)} {given[name] - amount}, and the sheet {given[name]}"
        yield f"{made}. The difference is kept as innate."


def _assume_armor(character: Character, lacking: dict[Derived, int]) -> Iterator[str]:
    soak = max(0, min(HIGHEST_LEVEL, lacking.get("soak", 0)))
    both = min(lacking.get("melee_defense", 0), lacking.get("ranged_defense", 0))
    defense = max(0, min(HIGHEST_LEVEL, both))
    if (soak or defense) and character.armor == NO_ARMOR:
        character.armor = Armor("Armor from the sheet", soak, defense)
        yield f"No armor is listed, so some is assumed: soak {soak}, defense {defense}."


def _said(name: Derived) -> str:
    return name.replace("_", " ")


def _against_the_book(scene: Scene, character: Character) -> Iterator[str]:
    for name in CHARACTERISTICS:
        if (score := getattr(character.characteristics, name)) > stats.MOST_BY_XP:
            yield f"{name.title()} {score} is more than XP can buy."
    for id, ranks in character.skills.items():
        if ranks > MOST_RANKS:
            yield f"{scene.skills[id].name} {ranks} is more than XP can buy."
    filled = pyramid.pyramid(scene, character)
    for tier in pyramid.TIERS:
        yield from pyramid.lacks_support(filled, tier, filled[tier])
    for id in character.talents:
        yield from pyramid.lacks_prerequisite(scene, character, id)
