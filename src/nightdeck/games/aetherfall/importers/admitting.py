"""Putting a record on a table, which may hold that character already."""

from msgspec.structs import replace

from nightdeck.engine.events import GM_ONLY, tell
from nightdeck.engine.importing import namesake
from nightdeck.engine.state import part_of
from nightdeck.errors import BadInput
from nightdeck.games.aetherfall import cast
from nightdeck.games.aetherfall.characters import Built, Character, Design
from nightdeck.games.aetherfall.entries import CharacterEntry, DeviceEntry
from nightdeck.games.aetherfall.state import Scene
from nightdeck.names import slug

_UPDATED = (
    *("concept", "stats", "skills", "skill_stats", "targets", "tier_size", "overrides"),
    *("weapons", "spells", "path", "vehicle", "station"),
)
"""The rest has come of play, and so outlasts an update."""
_NOT_GIVEN = CharacterEntry(name="Nobody")


def unplaced(entry: CharacterEntry) -> CharacterEntry:
    """Its zones are another scene's."""
    devices = [DeviceEntry(**part_of(device, Built)) for device in entry.devices]
    return replace(entry, zone=None, devices=devices)


def admit(scene: Scene, entry: CharacterEntry, *, player: bool) -> None:
    """A new NPC is secret, so that nobody meets it before the GM means them to."""
    old = namesake(scene.characters, entry.name)
    if old is None:
        cast.add_character(scene, replace(unplaced(entry), secret=not player), player=player)
        tell(GM_ONLY, lambda: f"{entry.name} is added{'' if player else ', unknown to the party'}.")
    elif old.player != player:
        raise BadInput(f"{'one of the party' if old.player else 'an NPC'} has that name already")
    else:
        _update(old, entry)
        tell(GM_ONLY, lambda: f"{old.name} is updated.")


def _update(old: Character, entry: CharacterEntry) -> None:
    """Whatever the record leaves out stays, since a spreadsheet has only some of the columns."""
    old.targets = {id: target for id, target in old.targets.items() if id not in entry.skills}
    for field in (*_UPDATED, "disposition") if old.secret else _UPDATED:
        if getattr(entry, field) != getattr(_NOT_GIVEN, field):
            setattr(old, field, getattr(entry, field))
    old.notes = old.notes or entry.notes
    ids = {slug(device.name): id for id, device in old.devices.items()}
    for device in entry.devices:
        if (id := ids.get(slug(device.name), slug(device.name))) not in old.devices:
            cast.add_device(old, Built(**part_of(device, Built)))
            continue
        left = old.devices[id].charges
        old.devices[id] = replace(old.devices[id], **part_of(device, Design))
        if left is not None and device.charges is not None:
            old.devices[id].charges = left
