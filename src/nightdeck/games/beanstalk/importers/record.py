"""Makes a record of a profile, whichever format it came from."""

from nightdeck.content.importing.values import clipped
from nightdeck.engine.importing import Choice, Imported, Keys, Question
from nightdeck.errors import BadInput
from nightdeck.games.beanstalk.adversaries.design import USUAL_SCORE, usual_thresholds
from nightdeck.games.beanstalk.catalog import CHARACTERISTICS
from nightdeck.games.beanstalk.characters import Kind
from nightdeck.games.beanstalk.forge import xp
from nightdeck.games.beanstalk.forge.catalog import ARCHETYPES, CAREERS
from nightdeck.games.beanstalk.importers import words
from nightdeck.games.beanstalk.importers.accounting import account_for_totals
from nightdeck.games.beanstalk.importers.equipment import Outfit
from nightdeck.games.beanstalk.importers.found import Profile
from nightdeck.games.beanstalk.importers.skills import Skills
from nightdeck.games.beanstalk.importers.talents import remind, write_talents
from nightdeck.games.beanstalk.importers.words import LONGEST_LINE, LONGEST_NAME, LONGEST_TEXT
from nightdeck.games.beanstalk.totals import Totals
from nightdeck.names import listed, slug

MOST_OF_A_KIND = 300
"""Of the skills, the talents and the pieces of gear in one record."""
_KINDS: dict[Kind, str] = {
    "minions": "A group of minions",
    "rival": "A rival",
    "nemesis": "A nemesis",
    "player": "A player's character",
}
_AXES = ("combat", "social", "general")


def record_of(profile: Profile) -> Imported:
    for things in ("skills", "talents", "gear", "injuries"):
        if len(getattr(profile, things)) > MOST_OF_A_KIND:
            raise BadInput(f"{profile.name[:60]} lists more than {MOST_OF_A_KIND} {things}")
    record = Imported(kind="adversary", entry={}, guessed=profile.guessed, skipped=profile.skipped)
    record.questions = profile.questions
    _name(profile, record)
    kind = _kind(profile, record)
    _totals(profile, kind, record)
    skills = Skills(profile.skills, record.guessed, minions=kind == "minions")
    write_talents(profile, record)
    Outfit(profile, record, skills, record.entry["totals"].get("brawn")).write()
    record.entry["skills"] = skills.ranks
    if skills.own:
        record.own = {"skill": list(skills.own.values())} | record.own
    if skills.untrained:
        record.skipped.append(f"Untrained, and not in Beanstalk: {listed(skills.untrained)}.")
    _injuries(profile, record)
    _origins(profile, kind, record)
    _story(profile, kind, record)
    account_for_totals(record)
    return record


def _name(profile: Profile, record: Imported) -> None:
    name = " ".join(profile.name.split())
    if not slug(name[:LONGEST_NAME]):
        name = "Unnamed"
        record.guessed.append("It has no name.")
    elif len(name) > LONGEST_NAME:
        record.guessed.append(f"The name is cut to {LONGEST_NAME} characters.")
    record.entry["name"] = name[:LONGEST_NAME].rstrip()


def _kind(profile: Profile, record: Imported) -> Kind:
    kind = profile.kind
    if kind is None:
        unranked = profile.skills and all(skill.ranks is None for skill in profile.skills)
        strained = profile.totals.get("strain_threshold")
        kind = "nemesis" if strained else "minions" if unranked else "rival"
        record.guessed.append(guess := f"The file does not say what it is. {_KINDS[kind]} fits.")
        willpower = profile.totals.get("willpower") or USUAL_SCORE
        choices = [_as(each, 0 if strained else willpower) for each in _KINDS]
        chosen = list(_KINDS).index(kind)
        record.questions.append(Question("kind", "What is it?", choices, chosen, guess=guess))
    if kind == "player":
        record.kind = "character"
    else:
        record.entry["kind"] = kind
    keys = {key: value for key, value in profile.keys.items() if value}
    if kind != "minions" and keys.pop("members", 1) != 1:
        record.skipped.append("The size of the group: only minions have one.")
    if kind in ("minions", "rival") and (strain := keys.pop("strain", 0)):
        record.skipped.append(f"{strain} strain suffered: rivals and minions take it as wounds.")
    record.entry |= keys
    return kind


def _as(kind: Kind, willpower: int) -> Choice:
    """`willpower` is given if a strain threshold must be made up from it."""
    keys: Keys = {"kind": None if kind == "player" else kind}
    if kind != "minions":
        keys["members"] = None
    if kind == "player":
        keys["power"] = None
    label = _KINDS[kind]
    if willpower:
        strain = _usual(kind, {"willpower": willpower}).get("strain_threshold")
        keys["strain_threshold"] = strain
        label += f", with strain threshold {strain}" if strain else ""
    return Choice(label, keys, "character" if kind == "player" else "adversary")


def _usual(kind: Kind, scores: dict[str, int]) -> dict[str, int]:
    if kind != "player":
        return usual_thresholds(kind, scores)
    natural = ARCHETYPES["natural"]
    return {
        "wound_threshold": natural.wounds + scores.get("brawn", USUAL_SCORE),
        "strain_threshold": natural.strain + scores.get("willpower", USUAL_SCORE),
    }


def _totals(profile: Profile, kind: Kind, record: Imported) -> None:
    totals = {name: n for name, n in profile.totals.items() if n is not None}
    if not totals:
        raise BadInput(f"{record.name} has no characteristics, soak or thresholds")
    for name in [name for name, n in totals.items() if not n]:
        if name in CHARACTERISTICS:
            totals[name] = 1
            record.guessed.append(f"{name.title()} is 0 in the file, and the least here is 1.")
        elif name.endswith("threshold"):
            del totals[name]
    record.entry["totals"] = totals
    record.lacking = [name for name in Totals.__struct_fields__ if name not in totals]
    scores: dict[str, int] = {name: totals.get(name, USUAL_SCORE) for name in CHARACTERISTICS}
    stand_ins = scores | _usual(kind, scores)
    for name in record.lacking:
        what = name.title() if name in CHARACTERISTICS else name.replace("_", " ")
        if name in stand_ins:
            record.guessed.append(f"No {what} is given, so {stand_ins[name]} stands in for it.")
        elif name != "strain_threshold":
            record.guessed.append(f"No {what} is given, so it is what the rules work out.")
        if name in stand_ins and name not in CHARACTERISTICS:
            record.entry[name] = stand_ins[name]


def _injuries(profile: Profile, record: Imported) -> None:
    for name in filter(None, profile.injuries):
        if id := words.INJURIES.get(words.key(name)):
            record.entry.setdefault("injuries", []).append({"injury": id})
        else:
            remind(record, name, "A Critical Injury.")
            record.skipped.append(f"{name[:60]} is no injury in the book, so it is a reminder.")


def _origins(profile: Profile, kind: Kind, record: Imported) -> None:
    if concept := ", ".join(filter(None, [profile.archetype, profile.career])):
        record.entry.setdefault("concept", clipped(concept, LONGEST_LINE))
    if kind != "player":
        if any(levels := [profile.power.get(axis) for axis in _AXES]):
            record.entry["power"] = {a: max(1, n or 1) for a, n in zip(_AXES, levels, strict=True)}
        return
    build: Keys = {}
    if archetype := ARCHETYPES.get(id := slug(profile.archetype[:LONGEST_NAME])):
        build["archetype"], record.entry["bioroid"] = id, archetype.bioroid
        record.entry.setdefault("talents", {}).update(dict.fromkeys(archetype.abilities, 1))
    if (career := slug(profile.career[:LONGEST_NAME])) in CAREERS:
        build["career"] = career
    elif career:
        record.skipped.append(
            f"{profile.career[:60]} is not a Beanstalk career, so no skill is cheaper."
        )
    if had := profile.experience:
        build["earned_xp"] = earned = xp.bounded(had.earned)
        build["starting_xp"] = starting = xp.bounded(max(had.starting, had.unspent - earned))
        build["spent_on_paper"] = xp.bounded(starting + earned - had.unspent)
    if build:
        record.entry["build"] = build


def _story(profile: Profile, kind: Kind, record: Imported) -> None:
    facets = {facet: text for facet, text in profile.motivations.items() if text}
    notes = [note for note in profile.notes if note]
    if facets and kind == "minions":
        notes += [f"{facet.title()}: {text}" for facet, text in facets.items()]
        record.guessed.append("Minions have no Motivations, so theirs are in the notes.")
    elif facets:
        record.entry["motivations"] = {f: clipped(text, LONGEST_LINE) for f, text in facets.items()}
    if len(text := "\n".join(notes)) > LONGEST_TEXT:
        record.skipped.append(f"The notes after their first {LONGEST_TEXT:,} characters.")
    if text:
        record.entry["notes"] = clipped(text, LONGEST_TEXT)
