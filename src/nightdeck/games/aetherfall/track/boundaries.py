"""A zone boundary lies across a chase, and each crosses it on getting there (ruling boundary)."""

from nightdeck.engine.events import tell
from nightdeck.engine.requests import Option, pick
from nightdeck.engine.state import THE_GM
from nightdeck.games.aetherfall import machines, sight, zones
from nightdeck.games.aetherfall.state import Boundary, Scene, Track
from nightdeck.games.aetherfall.track import places


async def lay(scene: Scene, track: Track) -> None:
    """Where the quarry now is."""
    _, quarry = places.nearest_pair(track)
    here = scene.zones[scene.characters[quarry.id].zone]
    if not here.next_to:
        tell(sight.who_knows(scene, here), lambda: f"No other zone borders {here.name}.")
        return
    beyond = (scene.zones[id] for id in here.next_to)
    options = [(Option(zone.id, zone.name, zones.leaning(zone.net)), zone) for zone in beyond]
    zone = await pick(THE_GM, "zone", "Into which zone?", options)
    for runner in places.running(track):
        band = runner.band if scene.switched("boundary") else quarry.band
        runner.ahead.append(Boundary(band, zone.id))
    await cross_those_reached(scene, track)


async def cross_those_reached(scene: Scene, track: Track) -> None:
    for runner in reversed(places.running(track)):
        character = scene.characters[runner.id]
        while runner.ahead and runner.band >= runner.ahead[0].band:
            zone = scene.zones[runner.ahead.pop(0).zone]
            if character.zone != zone.id:
                await machines.cross(scene, [character], zone)
