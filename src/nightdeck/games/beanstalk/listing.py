"""What the parts of a scenario file share."""

from collections.abc import Sequence

from msgspec import Meta

from nightdeck.engine.schema import at
from nightdeck.errors import BadInput
from nightdeck.games.beanstalk.characters import Side
from nightdeck.games.beanstalk.state import Scene
from nightdeck.names import find, numbered, slug

MOST_LISTED = 100
MOST_ZONES = 20
Few = Meta(max_length=MOST_LISTED)


def once_each(ids: Sequence[str]) -> None:
    for n, id in enumerate(ids):
        if id in ids[:n]:
            with at(n):
                raise BadInput(f"{id!r} is listed twice; remove one")


def zone_named(name: str, scene: Scene) -> int:
    if not scene.zones:
        raise BadInput(f'there are no zones; add zones = ["{name}"] above the first [table]')
    zones = [slug(zone) for zone in scene.zones]
    return zones.index(find("zone", name, zones))


def usual_start(scene: Scene, side: Side) -> int:
    """Unless told otherwise, the two sides start at medium range."""
    return int(side == "opposition" and len(scene.zones) != 1)


def zone_names(scene: Scene) -> dict[int, str]:
    """The zones to write. A file can place nothing in a zone with no name, so those get one."""
    placed = [c.zone for c in scene.everyone() if c.zone != usual_start(scene, c.side)]
    placed += [system.terminal for system in scene.systems.values()]
    placed += [vehicle.zone for vehicle in scene.traffic.vehicles.values()]
    used = {*range(len(scene.zones)), *scene.difficult_terrain}
    used |= {zone for zone in placed if zone is not None}
    if not used:
        return {}
    used |= {0, *(c.zone for c in scene.everyone() if c.zone is not None)}
    names, line = dict(enumerate(scene.zones)), range(min(used), max(used) + 1)
    for zone in sorted(set(line) - names.keys(), key=abs)[: max(0, MOST_ZONES - len(names))]:
        names[zone] = numbered(scene.zone_name(zone), set(map(slug, names.values())).__contains__)
    return dict(sorted(names.items()))
