"""A scene written back as the scenario that would set it up."""

from copy import deepcopy

from msgspec.structs import replace

from nightdeck.engine.state import part_of
from nightdeck.games.aetherfall import economy, namesakes, ranges
from nightdeck.games.aetherfall.cast import baseline_of
from nightdeck.games.aetherfall.characters import Built, Character, Sheet
from nightdeck.games.aetherfall.entries import CharacterEntry, DeviceEntry, TrackEntry, ZoneEntry
from nightdeck.games.aetherfall.scenario import AetherScenario
from nightdeck.games.aetherfall.state import Scene, Side, Track, Zone
from nightdeck.games.aetherfall.track import places


def scenario_of(scene: Scene) -> AetherScenario:
    if scene.outcome:
        scene = _playable_again(scene)
    beat = [scene.characters[id].name for id in scene.goal.beat]
    reach = scene.goal.reach and scene.zones[scene.goal.reach].name
    return AetherScenario(
        game="aetherfall",
        title=scene.title,
        briefing=scene.briefing,
        notes=scene.notes,
        zones=[_zone(scene, zone) for zone in scene.zones.values()],
        party=[_placed(scene, each) for each in scene.party()],
        npcs=[_placed(scene, each) for each in scene.characters.values() if not each.player],
        track=_track(scene, scene.track) if scene.track else None,
        goal=replace(scene.goal, beat=beat, reach=reach),
        society=scene.society,
        house=scene.house,
        consequences=scene.consequences,
        tracking=scene.tracking,
        balance_shown=scene.balance_shown,
        all_dice_wait=scene.all_dice_wait,
        beyond_the_book=any(ranges.of_scene(scene)),
    )


def _playable_again(ended: Scene) -> Scene:
    """As it stands, it would be won or lost before it began."""
    scene = deepcopy(ended)
    if len(scene.zones) == 1:
        scene.goal.reach = ""
    for zone in scene.zones.values():
        zone.accumulation = 0
    for character in scene.characters.values():
        character.refresh()
        if character.player and character.zone == scene.goal.reach:
            character.zone = next(id for id in scene.zones if id != scene.goal.reach)
    return scene


def entry_of(scene: Scene, character: Character) -> CharacterEntry:
    """With nothing in it that names a zone, so that it can be taken to another table."""
    usual_station = character.station == economy.floor(scene.society)
    entry = CharacterEntry(
        station=None if usual_station else character.station,
        devices=[DeviceEntry(**part_of(device, Built)) for device in character.devices.values()],
        **part_of(character, Sheet),
    )
    return replace(entry, called="") if namesakes.is_typed_over(character) else entry


def _placed(scene: Scene, character: Character) -> CharacterEntry:
    entry = replace(entry_of(scene, character), zone=scene.zones[character.zone].name)
    for written, device in zip(entry.devices, character.devices.values(), strict=True):
        written.set_up_in = scene.zones[device.set_up_in].name if device.set_up_in else None
        written.running = device.ran is not None
    return entry


def _zone(scene: Scene, zone: Zone) -> ZoneEntry:
    return ZoneEntry(
        name=zone.name,
        description=zone.description,
        location=zone.location,
        baseline=None if zone.baseline == baseline_of(zone.location, None) else zone.baseline,
        accumulation=zone.accumulation,
        next_to=[scene.zones[id].name for id in zone.next_to],
        shown=zone.shown,
    )


def _track(scene: Scene, track: Track) -> TrackEntry | None:
    """A chase or a fight begins again, at the gap that there is now between the two sides."""
    if not places.has_two_sides(track):
        return None

    def names(side: Side) -> list[str]:
        return [scene.characters[it.id].name for it in places.running(track) if it.side == side]

    return TrackEntry(
        against=names("opposition"),
        party=None if names("party") == [each.name for each in scene.party()] else names("party"),
        quarry=track.quarry,
        gap=places.BAND_IDS[min(places.gap(track), places.DISTANT)],
    )
