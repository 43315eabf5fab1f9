"""The generic JSON export of savaged.us, of a character or a bestiary entry. It stores totals."""

from collections.abc import Iterator

from nightdeck.content.importing.foundry import prose
from nightdeck.content.importing.values import Table, dig, number_at, rows, text_at
from nightdeck.engine.importing import Imported
from nightdeck.games.cyberspace.figures import ReminderKind
from nightdeck.games.cyberspace.importers.fields import attack_rolls, described
from nightdeck.games.cyberspace.importers.profile import (
    DIE,
    MOST_MODIFIER,
    Profile,
    Rating,
    rating_in,
)
from nightdeck.games.cyberspace.importers.records import record_of

_LISTS: dict[str, ReminderKind] = {
    "edges": "edge",
    "hindrances": "hindrance",
    "abilities": "ability",
}
_GEAR = "weapons", "armor", "shields", "gear", "cyberware", "vehicles"
_NUMBERS = {
    "Range": "range",
    "Damage": "damage",
    "RoF": "rof",
    "AP": "ap",
    "Shots": "shots",
    "Reach": "reach",
    "Armor": "armor",
    "Parry": "parry",
    "Strain": "strain",
}
_TOTALS = {"paceTotal", "parryTotal", "toughnessTotal"}
_PLACEHOLDERS = "(Unskilled)", "(Unarmored)"


def characters(document: object) -> list[Table]:
    if not (isinstance(document, dict) and "attributes" in document and document.keys() & _TOTALS):
        return []
    return [document, *rows(document, "alliedExtras")]


def read(export: Table) -> Imported:
    wild_card, is_player = export.get("wildcard"), export.get("playerCharacter") is not False
    about = (text_at(export, key) for key in ("rankName", "race", "professionOrTitle"))
    profile = Profile(
        name=text_at(export, "name") or "Unnamed",
        concept=" ".join(word for word in about if word != "Bestiary"),
        notes="\n\n".join(
            filter(None, [prose(dig(export, "description")), prose(dig(export, "background"))])
        ),
        player=is_player,
        wild_card=wild_card if isinstance(wild_card, bool) else None,
        seems_wild=is_player,
        pace=number_at(export, "paceTotal"),
        # The site leaves it at 0 in a setting that has no Fighting skill.
        parry=number_at(export, "parryTotal") or None,
        toughness=number_at(export, "toughnessTotal"),
        armour=number_at(export, "armorValue") or 0,
        charisma=number_at(export, "charisma") or 0,
        bennies=number_at(export, "bennies"),
        wounds=number_at(export, "wounds") or 0,
    )
    for trait in rows(export, "attributes"):
        _rate(profile, text_at(trait, "name").title(), trait, as_shown=True)
    for trait in rows(export, "skills"):
        if text_at(trait, "name") not in _PLACEHOLDERS:
            _rate(profile, text_at(trait, "name"), trait, as_shown=is_player)
    for key, kind in _LISTS.items():
        for row in rows(export, key):
            profile.keep(kind, text_at(row, "name"), _text(row))
    for background in rows(export, "abs"):
        points = number_at(background, "powerPointsMax") or 0
        profile.power_points = max(profile.power_points, points)
        for power in rows(background, "powers"):
            costs = described(power, {"Power Points": "powerPoints", **_NUMBERS})
            profile.keep("power", text_at(power, "name"), _text(power, costs))
    for item in _gear(export):
        text, quantity = _text(item, described(item, _NUMBERS)), number_at(item, "quantity") or 1
        name = text_at(item, "name") + (f" \u00d7{quantity}" if quantity > 1 else "")
        profile.keep("gear", name, text, attack_rolls(profile, text))
    return record_of(profile)


def _rate(profile: Profile, name: str, trait: Table, *, as_shown: bool) -> None:
    """A bestiary entry's skill has its modifier in `mod` alone. Elsewhere `value` is the die."""
    stored = Rating(number_at(trait, "dieValue") or 0, number_at(trait, "mod") or 0)
    value = text_at(trait, "value")
    shown = DIE.search(value)
    rating = rating_in(shown) if shown and (as_shown or not stored.sides) else stored
    profile.rate(name, rating)
    if name not in profile.traits:
        return
    if "(A)" in value:
        profile.keep("ability", f"{name} (A)", "Animal intelligence.", {name: 0})
    if stored.sides and stored != rating:
        profile.guessed.append(f"{name} is {rating}, as shown; its stored numbers make {stored}.")
        if not rating.modifier and 0 < abs(stored.modifier) <= MOST_MODIFIER:
            profile.keep("other", f"Modifier on {name}", rolls={name: stored.modifier})


def _text(row: Table, numbers: str = "") -> str:
    keys = "customDescription", "summary", "description", "notes"
    text = next(filter(None, (prose(dig(row, key)) for key in keys)), "")
    return ". ".join(filter(None, [numbers, text]))


def _gear(holder: object) -> Iterator[Table]:
    for key in _GEAR:
        for item in rows(holder, key):
            if text_at(item, "name") not in _PLACEHOLDERS:
                yield item
            yield from _gear(dig(item, "contains"))
