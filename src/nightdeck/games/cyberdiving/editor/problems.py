"""What is wrong with a site's plan. Each message names the place."""

from collections import Counter
from collections.abc import Iterator

from nightdeck.engine.maps import Problem, cut_off, namesakes
from nightdeck.games.cyberdiving.catalog import MOST_ICE, ROOT_TIER
from nightdeck.games.cyberdiving.ice.roster import standing
from nightdeck.games.cyberdiving.security.credentials import has_root
from nightdeck.games.cyberdiving.site.ground import Rules
from nightdeck.games.cyberdiving.site.plan import Spot, link_subject, place_subject
from nightdeck.games.cyberdiving.state import Dive


def problems(dive: Dive) -> Iterator[Problem]:
    yield from _unreachable(dive)
    yield from _too_much_ice(dive)
    yield from _patrols(dive)
    yield from _flight_paths(dive)
    yield from namesakes({place_subject(id): place.name for id, place in dive.site.places.items()})
    named = *dive.members(), *dive.ice.values(), *dive.objects.values()
    yield from namesakes({it.id: it.name for it in named})


def _unreachable(dive: Dive) -> Iterator[Problem]:
    site, ground, goal = dive.site, dive.ground, dive.goal
    starts = {diver.start for diver in dive.party()} or {site.entry}
    linked = ground.reachable(starts, Rules(obeys_one_way=True))
    marks = filter(None, map(dive.figure, (*goal.copy, *goal.destroy)))
    needed = {site.place_of(mark.at).id for mark in marks} | set(goal.reach)
    sealed = (needed & linked) - _unsealed(dive, starts, linked)
    lost, beyond = site.places.keys() - linked, Rules(blocked=frozenset(map(Spot, linked)))
    for id in sorted(site.places, key=lambda id: id not in needed):
        what = site.places[id].name + ", where the goal lies," * (id in needed)
        if id in lost:
            island = lost & ground.reachable([id], beyond)
            lost -= island
            fix = "link it to the rest, and check the one-way links"
            yield Problem(f"{cut_off(what, len(island) - 1, 'place')}; {fix}.", place_subject(id))
        elif id in sealed:
            fix = "give a diver a Root Token, or add another way or an Authentication Room"
            yield Problem(f"{what} is behind a Root Seal; {fix}.", place_subject(id))


def _unsealed(dive: Dive, starts: set[str], linked: set[str]) -> set[str]:
    """A Root Token opens every Root Seal, as does an Authentication Server before the first."""
    root_seals = frozenset(id for id, tier in dive.ground.seals.items() if tier == ROOT_TIER)
    before = dive.ground.reachable(starts, Rules(root_seals, obeys_one_way=True))
    servers = (thing for thing in dive.objects.values() if thing.kind == "authentication-server")
    opened = any(dive.site.place_of(server.at).id in before for server in servers)
    return linked if opened or any(map(has_root, dive.divers.values())) else before


def _too_much_ice(dive: Dive) -> Iterator[Problem]:
    ice, level = [each for each in standing(dive) if not each.spawned], dive.site.level
    if (most := MOST_ICE.get(level)) and len(ice) > most:
        ((busiest, there),) = Counter(each.home for each in ice).most_common(1)
        has = f"this has {len(ice)}, with {there} at {dive.site.places[busiest].name}"
        fix = f"remove {len(ice) - most} or raise the level"
        text = f"A level {level} site holds {most} ICE, and {has}; {fix}."
        yield Problem(text, place_subject(busiest))
    for reaper in [each for each in ice if each.profile.family == "reaper"][1:]:
        home = dive.site.places[reaper.home].name
        yield Problem(
            f"A site has one Reaper, and there is a second at {home}; remove it.", reaper.id
        )


def _patrols(dive: Dive) -> Iterator[Problem]:
    ground = dive.ground
    for ice in (ice for ice in dive.ice.values() if ice.route):
        rules = Rules(ground.not_walked if ice.profile.roams else ground.off_layer)
        reached = ground.reachable([ice.home], rules)
        for stop in (dive.site.places[id] for id in ice.route if id not in reached):
            yield Problem(
                f"{ice.name} cannot walk to {stop.name} on its own layer; change its route.", ice.id
            )


def _flight_paths(dive: Dive) -> Iterator[Problem]:
    site, ground = dive.site, dive.ground
    legs = [link for link in site.links.values() if link.way == "flight-path"]
    stops = Counter(end for leg in legs for end in (leg.start, leg.end))
    for leg in legs:
        start, end = (set(ground.firewalls_before(spot)) for spot in leg.ends)
        if leg.firewall or start != end:
            text = f"The flight path from {site.name_of(leg)} runs through a firewall; move an end."
            yield Problem(text, link_subject(leg.id))
    for place in (site.places[id] for id, legs_at in stops.items() if legs_at == 1):
        if not place.waypoint:
            yield Problem(
                f"A flight path ends at {place.name}; give it a waypoint.", place_subject(place.id)
            )
