"""Taking things out of a site, in mid-dive too, with all that refers to them."""

from nightdeck.errors import BadInput
from nightdeck.games.cyberdiving.combat.harm import remove
from nightdeck.games.cyberdiving.figures import Figure, Firewall, Ice, SystemObject
from nightdeck.games.cyberdiving.knowledge import drop
from nightdeck.games.cyberdiving.site.plan import Link, Spot
from nightdeck.games.cyberdiving.state import Dive


def erase_figure(dive: Dive, figure: Figure) -> None:
    remove(dive, figure)
    for table in dive.ice, dive.objects, dive.firewalls:
        table.pop(figure.id, None)
    drop(figure.id, dive.goal.copy, dive.goal.destroy)
    if isinstance(figure, Firewall):
        link = dive.site.links[figure.link]
        link.firewall = ""
        drop(link.backdoor("firewall"), *(crew.backdoors for crew in dive.crews.values()))
        drop(figure.id, *(diver.session.past for diver in dive.divers.values()))
    for crew in dive.crews.values():
        crew.forget(figure.id)


def _vacate(dive: Dive, on: str, to: Spot, *, is_link: bool) -> None:
    """Move whatever stands on a place or a link, and forget it as somewhere to go."""

    def is_gone(spot: Spot | None) -> bool:
        return spot is not None and spot.on == on and bool(spot.feet) == is_link

    for figure in (*dive.divers.values(), *dive.figures()):
        if is_gone(figure.at):
            figure.at = Spot(figure.home) if isinstance(figure, Ice) else to
    for diver in dive.divers.values():
        if diver.session.orders and any(map(is_gone, diver.session.orders.route)):
            diver.interrupt()
    for ice in dive.ice.values():
        ice.heading = None if is_gone(ice.heading) else ice.heading
    dive.alarm.spot = None if is_gone(dive.alarm.spot) else dive.alarm.spot
    dive.corrupted = [zone for zone in dive.corrupted if not is_gone(zone[0])]


def erase_link(dive: Dive, link: Link) -> None:
    if firewall := dive.firewalls.get(link.firewall):
        erase_figure(dive, firewall)
    _vacate(dive, link.id, Spot(link.end), is_link=True)
    for crew in dive.crews.values():
        drop(link.id, crew.links)
        drop(link.backdoor("gateway"), crew.backdoors)
    del dive.site.links[link.id]


def erase_place(dive: Dive, id: str) -> None:
    site = dive.site
    if len(site.places) == 1:
        raise BadInput("A site needs at least one place.")
    for link in [link for link in site.links.values() if id in (link.start, link.end)]:
        erase_link(dive, link)
    for figure in list(dive.figures()):
        belongs = isinstance(figure, Ice) and figure.home == id
        if belongs or (isinstance(figure, SystemObject) and figure.at == Spot(id)):
            erase_figure(dive, figure)
    del site.places[id]
    site.entry = site.entry if site.entry != id else next(iter(site.places))
    _vacate(dive, id, Spot(site.entry), is_link=False)
    drop(id, dive.goal.reach, dive.goal.leads)
    for diver in dive.divers.values():
        diver.start = site.entry if diver.start == id else diver.start
        drop(id, diver.session.waypoints, diver.session.markers)
    for ice in dive.ice.values():
        drop(id, ice.route, ice.trail, ice.searched)
    for crew in dive.crews.values():
        crew.places = {p: "" if by == id else by for p, by in crew.places.items() if p != id}
        drop(id, crew.seen, crew.visited, crew.searched)


def erase_layer(dive: Dive, number: int) -> None:
    places = [id for id, place in dive.site.places.items() if place.layer == number]
    if len(places) == len(dive.site.places):
        raise BadInput("A site needs at least one place, and they are all on this layer.")
    for id in places:
        erase_place(dive, id)
    del dive.site.layers[str(number)]
