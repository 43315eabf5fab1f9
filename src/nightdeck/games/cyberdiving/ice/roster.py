"""Making ICE, and how much of it a site can hold."""

from nightdeck.engine.catalog import kind_and_own
from nightdeck.games.cyberdiving.catalog import ICE, MOST_ICE
from nightdeck.games.cyberdiving.figures import Ice, Post
from nightdeck.games.cyberdiving.site.plan import Spot
from nightdeck.games.cyberdiving.state import Dive
from nightdeck.names import call_signs, slug


def standing(dive: Dive) -> list[Ice]:
    return [ice for ice in dive.ice.values() if ice.state != "down"]


def has_room(dive: Dive) -> bool:
    """A site that has crashed runs none."""
    most = MOST_ICE.get(dive.site.level)
    return "root-server" not in dive.alarm.lost and (most is None or len(standing(dive)) < most)


def is_taken(dive: Dive, id: str) -> bool:
    return dive.figure(id) is not None or id in dive.people


def add_ice(dive: Dive, entry: str, spot: Spot, post: Post, name: str = "") -> Ice:
    kind, own = kind_and_own("ICE", entry, ICE, dive.own.ice)
    home = dive.site.place_of(spot).id
    ice = Ice(id="", name="?", at=spot, kind=kind, own=own, post=post, state=post, home=home)
    names = (f"{ice.look[:50]} {sign}" for sign in call_signs(dive.title, dive.notes, home, kind))
    ice.name = name or next(name for name in names if not is_taken(dive, slug(name)))
    ice.id = slug(ice.name)
    dive.ice[ice.id] = ice
    dive.recount()
    return ice
