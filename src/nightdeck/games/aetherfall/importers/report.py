"""What the GM is shown of a record, to compare with its source."""

from nightdeck.engine.importing import Outline, Totals
from nightdeck.games.aetherfall import cast, ranges, sheet
from nightdeck.games.aetherfall.catalog import STATS
from nightdeck.games.aetherfall.characters import Character
from nightdeck.games.aetherfall.entries import CharacterEntry
from nightdeck.games.aetherfall.importers.admitting import unplaced
from nightdeck.games.aetherfall.state import Own, Scene


def _staged(entry: CharacterEntry, own: Own) -> tuple[Scene, Character]:
    stage = cast.empty_campaign("Stage")
    stage.own = own
    return stage, cast.add_character(stage, unplaced(entry), player=False)


def totals(entry: CharacterEntry, own: Own) -> Totals:
    _, character = _staged(entry, own)
    capacities = {f"most_{harm}": sheet.capacity(character, harm) for harm in sheet.HARMS}
    return {**{id: entry.stats.get(id, 0) for id in STATS}, **capacities}


def outline(entry: CharacterEntry, own: Own) -> Outline:
    stage, me = _staged(entry, own)
    skills = me.skills | me.targets
    return {
        "Targets": [f"{stage.skill(id).name} {sheet.base(stage, me, id)[1]}" for id in skills],
        "Weapons": [stage.weapon(id).name for id in me.weapons],
        "Spells": [stage.spell(id).name for id in me.spells],
        "Devices": [device.name for device in me.devices.values()],
        "Beyond the book": list(ranges.of_scene(stage)),
    }
