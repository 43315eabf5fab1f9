"""What Aetherfall keeps from its players."""

from nightdeck.games.aetherfall import cast
from nightdeck.games.aetherfall.characters import Design
from nightdeck.games.aetherfall.entries import CharacterEntry, ZoneEntry


def hidden_actions(scene):
    unseen = (each for each in scene.characters.values() if each.secret)
    return [(each.id, name) for each in unseen for name in ("go", "cast")]


def _players(scene):
    return [member.id for member in scene.party()]


def every_zones_balance(scene, present):
    for zone in scene.zones.values():
        zone.baseline += 7
        zone.accumulation += 3
    return _players(scene)


def an_npcs_numbers_and_gear(scene, present):
    finch = scene.characters["finch"]
    finch.targets |= {"athletics": 77, "empathy": 66}
    finch.stats["br"] = 3
    finch.weapons.append("rifle")
    finch.exhaustion += 9
    cast.add_device(finch, Design(name="Siren"))
    return _players(scene)


def who_and_what_is_there_unseen(scene, present):
    del scene.characters["watcher"]
    cast.add_character(scene, CharacterEntry(name="Lurker", secret=True), player=False)
    beside = {id for member in present.party() for id in present.zones[member.zone].next_to}
    far = [id for id, zone in present.zones.items() if not (zone.entered_on or id in beside)]
    for id in far:
        scene.zones[id].name = "Changed"
    cast.open_borders(scene, cast.add_zone(scene, ZoneEntry(name="Vault")), far)
    return _players(scene)


def the_gms_notes_and_timers(scene, present):
    scene.notes = "Changed."
    scene.consequences.append("Watcher: followed them.")
    for character in scene.characters.values():
        character.notes = "Changed."
    scene.characters["kael"].devices["coil"].fails_after = 1
    return _players(scene)


CHANGES = [
    every_zones_balance,
    an_npcs_numbers_and_gear,
    who_and_what_is_there_unseen,
    the_gms_notes_and_timers,
]
