"""Actors of Foundry's SWADE system."""

import re

from nightdeck.content.importing.foundry import prose, system_id, system_of
from nightdeck.content.importing.values import Table, dig, flag, number_at, rows, text_at
from nightdeck.engine.importing import Choice, Imported, Question
from nightdeck.errors import BadInput
from nightdeck.games.cyberspace.catalog import ALL_EDGES, ATTRIBUTES
from nightdeck.games.cyberspace.checks import DIE_TYPES, WILD_DIE
from nightdeck.games.cyberspace.figures import ReminderKind
from nightdeck.games.cyberspace.importers import foundry_totals
from nightdeck.games.cyberspace.importers.fields import attack_rolls, described
from nightdeck.games.cyberspace.importers.foundry_effects import Effects
from nightdeck.games.cyberspace.importers.foundry_totals import ARMOUR, PARRY, TOUGHNESS, Gear
from nightdeck.games.cyberspace.importers.kinds import PEOPLE, PERSONAS
from nightdeck.games.cyberspace.importers.profile import MOST_MODIFIER, Profile, Rating
from nightdeck.games.cyberspace.importers.records import record_of
from nightdeck.names import listed, slug

_KINDS: dict[str, ReminderKind] = {
    "edge": "edge",
    "hindrance": "hindrance",
    "power": "power",
    **dict.fromkeys(["ability", "ancestry"], "ability"),
}
_NUMBERS = {"Range": "range", "Damage": "damage", "AP": "ap", "Shots": "shots", "Parry": "parry"}
_NUMBERS |= {"Armor": "armor", "Power Points": "pp"}
_PACE = "pace.ground", "stats.speed.value"
_INITIATIVE = {
    "hasQuick": "Quick",
    "hasLevelHeaded": "Level Headed",
    "hasImpLevelHeaded": "Improved Level Headed",
}
_IN_ENGLISH = "fighting", "shooting", "notice", "repair", "hacking", "psionics", "weird-science"
"""Skills that our rules look for by name. A translated one keeps its English `swid`."""
_UNSKILLED = "unskilled", "unskilled-attempt", "untrained"


def _type(document: Table) -> str:
    return slug(text_at(document, "type")[:20])


def actors(document: object) -> list[object]:
    fits = dig(system_of(document), "attributes.smarts.die") or system_id(document) == "swade"
    return [document] if fits else []


def read(actor: Table) -> Imported:
    system, is_player = system_of(actor), _type(actor) == "character"
    if not dig(system, "attributes.smarts.die"):
        what = f"{text_at(actor, 'name')[:60]} is a Foundry {_type(actor) or 'document'}"
        raise BadInput(f"{what}; only characters and NPCs are read")
    pools = dig(system, "powerPoints")
    pools = [pools, *pools.values()] if isinstance(pools, dict) else []
    about = (text_at(system, f"details.{key}") for key in ("species.name", "archetype"))
    profile = Profile(
        name=text_at(actor, "name") or "Unnamed",
        concept=" ".join(about),
        notes=prose(dig(system, "details.biography.value")),
        player=is_player,
        wild_card=is_player or flag(system.get("wildcard")),
        wounds=number_at(system, "wounds.value") or 0,
        power_points=max((number_at(pool, "max") or 0 for pool in pools), default=0),
    )
    profile.bennies = number_at(system, "bennies.max") if profile.wild_card else None
    effects, items = Effects(actor), rows(actor, "items")
    for trait in ATTRIBUTES:
        if attribute := dig(system, f"attributes.{trait}"):
            _rate(profile, trait.title(), attribute, f"attributes.{trait}", effects)
    if flag(dig(system, "attributes.smarts.animal")):
        profile.keep("ability", "Smarts (A)", "Animal intelligence.", {"Smarts": 0})
    traits = {f"attributes.{trait}": trait.title() for trait in ATTRIBUTES}
    traits |= _read_skills(profile, [each for each in items if _type(each) == "skill"], effects)
    _read_items(profile, items)
    _offer_modifiers(profile, effects, traits)
    for key, edge in _INITIATIVE.items():
        if flag(dig(system, f"initiative.{key}")):
            profile.keep("edge", edge)
    if fatigue := number_at(system, "fatigue.value"):
        profile.keep("other", "Fatigue", rolls=dict.fromkeys(profile.traits, -min(abs(fatigue), 9)))
    _read_totals(profile, system, items, effects)
    return record_of(profile)


def _changed(profile: Profile, effects: Effects, label: str, stored: int, *keys: str) -> int:
    if (value := effects.applied(stored, *keys)) != stored:
        sources = listed(dict.fromkeys(change.source[:60] for change in effects.on(*keys)[:9]))
        profile.guessed.append(f"{label} is {value}: the stored {stored}, changed by {sources}.")
    return value


def _rate(profile: Profile, name: str, trait: object, key: str, effects: Effects) -> None:
    """Foundry turns each die type past a d12 into +1."""
    stored = number_at(trait, "die.sides") or 0
    sides = _changed(profile, effects, f"The die of {name[:60]}", stored, f"{key}.die.sides")
    beyond = max(0, sides - DIE_TYPES[-1]) // 2
    profile.rate(name, Rating(sides - 2 * beyond, (number_at(trait, "die.modifier") or 0) + beyond))
    if (wild := number_at(trait, "wild-die.sides")) and wild != WILD_DIE and name in profile.traits:
        profile.keep("other", f"Wild die d{wild}", rolls={name: 0})


def _read_skills(profile: Profile, skills: list[Table], effects: Effects) -> dict[str, str]:
    """Gives each one's name by the key that effects know it by."""
    names = {}
    for skill in skills:
        name, swid = text_at(skill, "name"), text_at(system_of(skill), "swid")
        key = f"skills.{slug(name[:200])}"
        if swid in _UNSKILLED or key.partition(".")[2] in _UNSKILLED:
            continue
        if swid in _IN_ENGLISH and swid not in key:
            english = swid.replace("-", " ").title()
            profile.guessed.append(f"{name[:60]} is the skill {english}.")
            name = english
        _rate(profile, name, system_of(skill), key, effects)
        names[key] = name
    return names


def _read_items(profile: Profile, items: list[Table]) -> None:
    actions = []
    for item in items:
        name, type, system = text_at(item, "name"), _type(item), system_of(item)
        if type == "action":
            actions.append(name)
        elif type != "skill":
            kind = _KINDS.get(type, "gear")
            if kind == "edge" and (edge := ALL_EDGES.get(text_at(system, "swid"))):
                name = name if edge.name in name else edge.name
            if kind == "hindrance" and (system.get("major") or system.get("severity") == "major"):
                name += "" if "major" in name.lower() else " (Major)"
            if (quantity := number_at(system, "quantity") or 1) > 1:
                name += f" \u00d7{quantity}"
            numbers = re.sub("@str", "Str", described(system, _NUMBERS), flags=re.IGNORECASE)
            stored = "Not carried" * (number_at(system, "equipStatus") == foundry_totals.STORED)
            text = ". ".join(filter(None, [stored, numbers, prose(dig(system, "description"))]))
            skill = text_at(system, "actions.trait") or text_at(system, "actions.skill")
            rolls = {skill: 0} if skill in profile.traits else attack_rolls(profile, numbers)
            profile.keep(kind, name, text, rolls)
    if actions:
        profile.keep("other", "Actions", ", ".join(actions))


def _offer_modifiers(profile: Profile, effects: Effects, traits: dict[str, str]) -> None:
    """Many hold only in some situations, whatever the effect says, so none goes into a die."""
    features = {each.name.removesuffix(" (Major)"): each for each in profile.features}
    concerned = {f"{key}.die.modifier": [name] for key, name in traits.items()}
    concerned |= {f"stats.globalMods.{trait}": [trait.title()] for trait in ATTRIBUTES}
    concerned["stats.globalMods.trait"] = list(profile.traits)
    for change in effects.changes:
        names = concerned.get(change.key, []) if change.mode in ("add", "subtract") else []
        names = [name for name in names if name in profile.traits]
        source = change.source or "Effect"
        if source not in features and (names or change.always):
            profile.keep("other", source)
            features[source] = profile.features[-1]
        for name in names:
            rolls = features[source].rolls
            amount = rolls.get(name, 0) + (change.value if change.mode == "add" else -change.value)
            rolls[name] = max(-MOST_MODIFIER, min(MOST_MODIFIER, amount))


def _read_totals(profile: Profile, system: Table, items: list[Table], effects: Effects) -> None:
    def rating(id: str) -> Rating:
        return profile.traits.get(profile.trait(id) or "", Rating(0))

    gear: Gear = {}
    for item in items:
        gear.setdefault(_type(item), []).append(system_of(item))
    paces = (number_at(system, key) for key in (*_PACE, f"pace.{text_at(system, 'pace.base')}"))
    if (pace := next((each for each in paces if each is not None), None)) is not None:
        profile.pace = _changed(profile, effects, "Pace", pace, "pace", *_PACE)
    if others := described(system.get("pace"), {w.title(): w for w in ("fly", "swim", "burrow")}):
        profile.keep("other", "Other Paces", others)

    profile.parry, profile.toughness = number_at(system, PARRY), number_at(system, TOUGHNESS)
    bracketed = re.search(r"\((\d{1,3})\)", text_at(system, TOUGHNESS))
    profile.armour = int(bracketed[1]) if bracketed else number_at(system, ARMOUR) or 0
    if profile.parry == 0 or flag(dig(system, "details.autoCalcParry")):
        _compare(profile, "parry", foundry_totals.parry(rating("fighting"), gear, effects))
    elif profile.parry is not None:
        profile.parry = _changed(profile, effects, "Parry", profile.parry, PARRY)
    if profile.toughness == 0 or flag(dig(system, "details.autoCalcToughness")):
        size = number_at(system, "stats.size") or 0
        total = foundry_totals.toughness(rating("vigor"), size, gear, effects)
        _compare(profile, "toughness", total, armour=foundry_totals.armour(gear, effects))
    elif profile.toughness is not None:
        profile.toughness = _changed(profile, effects, "Toughness", profile.toughness, TOUGHNESS)
        profile.armour = _changed(profile, effects, "Armor", profile.armour, ARMOUR)


def _compare(profile: Profile, total: str, worked_out: int, **parts: int) -> None:
    """Foundry does not save what it works out, so the stored total may be stale, or 0."""
    stored, label = getattr(profile, total), total.title()
    if stored and stored != worked_out:
        guess = f"{label} is the stored {stored}; Foundry works out {worked_out}."
        stored_parts = {part: getattr(profile, part) for part in parts}
        for key, kinds in (f"body_{total}", PERSONAS), (total, PEOPLE):
            choices = [
                Choice(f"{stored}, as stored", {key: stored} | stored_parts),
                Choice(f"{worked_out}, as Foundry works it out", {key: worked_out} | parts),
            ]
            question = Question(key, f"Which {label}?", choices, kinds=list(kinds), guess=guess)
            profile.questions.append(question)
        return
    if not stored:
        profile.guessed.append(f"{label} is {worked_out}, as Foundry works it out; none is stored.")
    for name, value in {total: worked_out, **parts}.items():
        setattr(profile, name, value)
