"""Adding to a scene: zones, characters, devices, and a track for them to run on."""

from collections.abc import Collection, Iterable, Mapping
from copy import deepcopy

from msgspec.structs import asdict, replace

from nightdeck.engine.state import GM, part_of
from nightdeck.errors import BadInput
from nightdeck.games.aetherfall import economy, namesakes, zones
from nightdeck.games.aetherfall.catalog import BASELINES
from nightdeck.games.aetherfall.characters import (
    MOST_OF_A_KIND,
    Built,
    Character,
    Design,
    Device,
    Sheet,
)
from nightdeck.games.aetherfall.entries import CharacterEntry, DeviceEntry, ZoneEntry
from nightdeck.games.aetherfall.state import Runner, Scene, Side, Track, Zone
from nightdeck.games.aetherfall.track import places
from nightdeck.names import find, new_id


def _check_room(noun: str, others: Collection[str]) -> None:
    if len(others) >= MOST_OF_A_KIND:
        raise BadInput(f"the limit is {MOST_OF_A_KIND} {noun}")


def empty_campaign(title: str) -> Scene:
    scene = Scene(title=title)
    add_zone(scene, ZoneEntry(name="Town"))
    return scene


def baseline_of(location: str | None, given: int | None) -> int:
    return BASELINES[location].value(given) if location else given or 0


def add_zone(scene: Scene, entry: ZoneEntry) -> Zone:
    _check_room("zones", scene.zones)
    id = new_id(entry.name, scene.zones)
    scene.zones[id] = Zone(
        id=id,
        name=entry.name,
        description=entry.description,
        location=entry.location,
        baseline=baseline_of(entry.location, entry.baseline),
        accumulation=entry.accumulation,
        shown=entry.shown,
    )
    return scene.zones[id]


def open_borders(scene: Scene, zone: Zone, others: Iterable[str]) -> None:
    for id in others:
        if id != zone.id:
            zones.set_border(zone, scene.zones[id], is_open=True)


def add_character(scene: Scene, entry: CharacterEntry, *, player: bool) -> Character:
    """With no zone given, they are where the party is."""
    _check_room("characters", scene.characters)
    id = new_id(entry.name, [GM, *scene.characters])
    usual = next((member.zone for member in scene.party()), next(iter(scene.zones)))
    character = scene.characters[id] = Character(
        id=id,
        player=player,
        zone=find("zone", entry.zone or usual, scene.zones),
        station=economy.floor(scene.society) if entry.station is None else entry.station,
        **part_of(entry, Sheet),
    )
    if not character.secret:
        character.called = ""
    for device in entry.devices:
        _install(scene, character, device)
    zones.place(scene, character, scene.zones[character.zone])
    return character


def _install(scene: Scene, owner: Character, entry: DeviceEntry) -> None:
    device = add_device(owner, Built(**part_of(entry, Built)))
    device.set_up_in = find("zone", entry.set_up_in, scene.zones) if entry.set_up_in else ""
    device.ran = 0 if entry.running and entry.sustained else None


def add_another(scene: Scene, npc: Character) -> Character:
    """A copy under the next free number, with none of what has happened to the first."""
    _check_room("characters", scene.characters)
    called = namesakes.unnumbered(npc)
    name = namesakes.name_for(scene, called, secret=npc.secret)
    id = new_id(name, scene.characters)
    other = replace(deepcopy(npc), id=id, name=name, wild_effects={})
    other.called = called if npc.secret else ""
    other.refresh()
    scene.characters[other.id] = other
    return other


def add_effect(character: Character, name: str, counts: int | None) -> None:
    _check_room("effects each", character.effects.keys() - {name})
    character.effects[name] = counts


def add_device(owner: Character, design: Design) -> Device:
    _check_room("devices each", owner.devices)
    device = owner.devices[new_id(design.name, owner.devices)] = Device(**asdict(design))
    return device


def start_track(
    scene: Scene, quarry: Side | None, sides: Mapping[Side, Iterable[Character]], gap: str
) -> Track:
    track = scene.track = Track(quarry)
    for side, characters in sides.items():
        band = places.BAND_IDS.index(gap) if side == track.front else 0
        for character in characters:
            namesakes.reveal(scene, character)
            track.runners[character.id] = Runner(character.id, side, band)
    return track
