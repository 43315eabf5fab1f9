"""Says where a file's numbers are not simply what its gear and talents come to here."""

from collections.abc import Iterator

import msgspec

from nightdeck.engine.importing import Imported, Keys, Totals
from nightdeck.errors import BadInput
from nightdeck.games.beanstalk import stats
from nightdeck.games.beanstalk.book import CATALOG, Own
from nightdeck.games.beanstalk.cast import AdversaryEntry, CharacterEntry
from nightdeck.games.beanstalk.catalog import CHARACTERISTICS, SKILLS
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.gear.carrying import excess
from nightdeck.games.beanstalk.importers.table import made, totals_of
from nightdeck.games.beanstalk.state import Scene
from nightdeck.names import listed

_NO_TABLE = Scene(title="Import")


def account_for_totals(record: Imported) -> None:
    scene, kind = _NO_TABLE, CharacterEntry if record.kind == "character" else AdversaryEntry
    try:
        if "talent" in record.own or "item" in record.own:
            scene = Scene(title="Import", own=Own.read(record.own, CATALOG))
        character = made(scene, msgspec.convert(record.entry, kind))
    except (BadInput, msgspec.ValidationError):
        return  # It is reported with its place, and can be corrected, once the record is checked.
    record.totals = totals_of(scene, character)
    record.guessed += _differences(character, record.entry["totals"], record.totals)
    if character.kind != "minions" and _raises_skills(character):
        record.guessed += _take_out_raised_ranks(scene, character, record.entry["skills"])
    if character.kind == "player" and (over := excess(character)):
        record.guessed.append(f"They carry {over} more than their encumbrance threshold.")


def _differences(character: Character, totals: Keys, worked_out: Totals) -> Iterator[str]:
    for stat, amount in character.innate.items():
        way = "more" if amount > 0 else "less"
        yield (
            f"{stat.replace('_', ' ').capitalize()} {totals[stat]} is {abs(amount)} {way} than the "
            "rest of the sheet gives. The difference is kept as innate."
        )
    for raised in character.chosen.get("dedication", ()):
        yield f"Dedication is taken to be part of {raised.title()}."
    for name in CHARACTERISTICS if character.items or character.chosen else ():
        if (score := worked_out[name]) != totals.get(name, score):
            yield f"{name.title()} is {totals[name]} in the file. With its raises it is {score}."
    if "strain_threshold" in totals and not character.takes_strain:
        yield "Only a nemesis uses a strain threshold. Others take strain as wounds."


def _raises_skills(character: Character) -> bool:
    linked = character.rig is not None and character.rig.on_bmi
    return linked or any(item.profile.skills for item in character.items.values())


def _take_out_raised_ranks(scene: Scene, character: Character, written: Keys) -> list[str]:
    """A sheet's ranks include what an implant or a BMI gives, and the table adds that itself."""
    untrained = []
    for id, skill in SKILLS.items():
        ranks = written.get(id, 0)
        if (raised := stats.ranks(scene, character, id) - ranks) and ranks:
            written[id] = ranks - raised
        elif raised:
            untrained.append(skill.name)
    told = f"By this book's rules, its gear gives a rank in {listed(untrained)}."
    return [told] if untrained else []
