"""Adding to a scene: zones, characters, devices, and a track for them to run on."""

from collections.abc import Collection, Iterable
from copy import deepcopy

from msgspec.structs import asdict, replace

from nightdeck.engine.state import GM
from nightdeck.errors import BadInput
from nightdeck.games.aetherfall import economy, namesakes, zones
from nightdeck.games.aetherfall.catalog import BASELINES
from nightdeck.games.aetherfall.characters import (
    MOST_OF_A_KIND,
    Character,
    Design,
    Device,
    Sheet,
    part_of,
)
from nightdeck.games.aetherfall.entries import CharacterEntry, ZoneEntry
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
    for design in entry.devices:
        add_device(character, design)
    zones.place(scene, character, scene.zones[character.zone])
    return character


def add_another(scene: Scene, npc: Character) -> Character:
    """A copy under the next free number, with none of what has happened to the first."""
    _check_room("characters", scene.characters)
    called = namesakes.unnumbered(npc)
    name = namesakes.name_for(scene, called, secret=npc.secret)
    id = new_id(name, scene.characters)
    other = replace(deepcopy(npc), id=id, name=name, wounds=0, exhaustion=0)
    other.called = called if npc.secret else ""
    other.last_hurt_by, other.faults, other.swayed = "", {}, {}
    other.effects, other.wild_effects = {}, {}
    for device in other.devices.values():
        device.put_away()
        device.fault = None
    scene.characters[other.id] = other
    return other


def add_effect(character: Character, name: str, counts: int | None) -> None:
    _check_room("effects each", character.effects.keys() - {name})
    character.effects[name] = counts


def add_device(owner: Character, design: Design) -> None:
    _check_room("devices each", owner.devices)
    owner.devices[new_id(design.name, owner.devices)] = Device(**asdict(design))


def start_track(scene: Scene, quarry: Side | None, runners: Iterable[Character], gap: str) -> Track:
    track = scene.track = Track(quarry)
    for character in runners:
        namesakes.reveal(scene, character)
        side: Side = "party" if character.player else "opposition"
        band = places.BAND_IDS.index(gap) if side == track.front else 0
        track.runners[character.id] = Runner(character.id, side, band)
    return track
