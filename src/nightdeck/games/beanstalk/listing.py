"""What the parts of a scenario file share."""

from collections.abc import Sequence

from msgspec import Meta

from nightdeck.engine.schema import at
from nightdeck.errors import BadInput
from nightdeck.games.beanstalk.state import Scene
from nightdeck.names import find, slug

MOST_LISTED = 100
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
