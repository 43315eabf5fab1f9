"""Distances in a site. All is measured in 5 ft steps along its links (rulings space and areas)."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property, lru_cache
from heapq import heappop, heappush
from itertools import pairwise
from typing import NamedTuple

from msgspec import Struct, msgpack
from msgspec.structs import replace

from nightdeck.games.cyberdiving.site.plan import STEP, Link, Site, Spot

_FAR = 10**9
_MOST_SITES, _MOST_SURVEYS, _MOST_RANGES = 8, 2048, 8192
"""How many are remembered, so that a long simulation takes no more memory than a short one."""


class Step(NamedTuple):
    to: Spot
    crosses: Link | None
    """The link whose gateway, firewall or change of layer lies in this step."""


class Rules(NamedTuple):
    """What stops a search."""

    shut: frozenset[str] = frozenset()
    """Links that cannot be crossed."""
    blocked: frozenset[Spot] = frozenset()
    """Spots that can be reached, but not passed."""
    obeys_one_way: bool = False


class Survey(NamedTuple):
    """The shortest way from one spot to each that can be reached, nearest first."""

    feet: dict[Spot, int]
    back: dict[Spot, Spot]
    places: list[str]
    """The spots that are not on a link."""

    def path_to(self, spot: Spot) -> list[Spot]:
        path = []
        while spot in self.back:
            path.append(spot)
            spot = self.back[spot]
        return path[::-1]


class WayIn(NamedTuple):
    """A way from the entry to a place. Of two, the lesser is the more ordinary."""

    detours: int
    """How many of its links are secret, or cannot be walked."""
    depth: int
    feet: int
    firewalls: tuple[str, ...]

    def then(self, link: Link) -> "WayIn":
        firewalls = (*self.firewalls, link.firewall) if link.firewall else self.firewalls
        detours = self.detours + (link.secret or link.way != "walk")
        return WayIn(detours, len(firewalls), self.feet + link.feet, firewalls)


_NO_WAY_IN = WayIn(_FAR, _FAR, _FAR, ())


class Route(Struct, frozen=True):
    feet: int
    tier: int
    """The highest credential that is needed on the way."""


class Ground:
    """It remembers what it has worked out, so a site that is redrawn needs another.

    Its links are its own copies, with no logs. Nothing that it gives out is to be changed.
    """

    def __init__(self, site: Site) -> None:
        self._site = site
        self.links_at: dict[str, list[Link]] = {id: [] for id in site.places}
        for link in site.links.values():
            self.links_at[link.start].append(link)
            self.links_at[link.end].append(link)
        self.steps = cache(self._steps_from)
        self.layer_of = cache(site.layer_of)
        self.around = lru_cache(_MOST_RANGES)(self._around)
        self.survey = lru_cache(_MOST_SURVEYS)(self._survey)
        self.routes = lru_cache(_MOST_SURVEYS)(self._routes)

    @staticmethod
    def of(site: Site) -> "Ground":
        """Every dive of one site shares one, from action to action and from play to play."""
        links = {id: replace(link, log=[]) if link.log else link for id, link in site.links.items()}
        return _ground_of(msgpack.encode(replace(site, links=links)))

    @cached_property
    def not_walked(self) -> frozenset[str]:
        return frozenset(id for id, link in self._site.links.items() if link.way != "walk")

    @cached_property
    def seals(self) -> dict[str, int]:
        """The tier that unseals each link with a sealed gateway."""
        return {id: link.seal for id, link in self._site.links.items() if link.seal}

    @cached_property
    def off_layer(self) -> frozenset[str]:
        """The links that ICE which keeps to its layer does not take."""
        links = self._site.links.items()
        return self.not_walked | {id for id, link in links if self._site.changes_layer(link)}

    @cached_property
    def walls(self) -> frozenset[str]:
        """The links that sight, ranges and blasts do not cross."""
        places, links = self._site.places, self._site.links.items()
        hidden = {
            id for id, it in links if it.secret or places[it.start].secret or places[it.end].secret
        }
        return self.off_layer | hidden | frozenset(self.seals)

    @cached_property
    def in_the_open(self) -> Rules:
        """Those of a range, were there no Barriers."""
        return Rules(self.walls)

    def _steps_from(self, spot: Spot) -> list[Step]:
        if spot.feet:
            link = self._site.links[spot.on]
            return [_step(link, spot.feet, spot.feet + by) for by in (-STEP, STEP)]
        return [
            _step(link, 0, STEP)
            if link.start == spot.on
            else _step(link, link.feet, link.feet - STEP)
            for link in self.links_at[spot.on]
        ]

    def _around(self, spot: Spot, feet: int, barriers: frozenset[Spot]) -> Survey:
        return self._survey(spot, Rules(self.walls, barriers), feet)

    def _survey(self, start: Spot, rules: Rules, limit: int = _FAR) -> Survey:
        feet, back, queue = {start: 0}, {}, deque([start])
        while queue:
            spot = queue.popleft()
            further = feet[spot] + STEP
            if further > limit or (spot in rules.blocked and spot != start):
                continue
            for to, link in self.steps(spot):
                if to in feet or (link and _is_stopped(link, to, rules)):
                    continue
                feet[to], back[to] = further, spot
                queue.append(to)
        return Survey(feet, back, [spot.on for spot in feet if not spot.feet])

    def reachable(self, starts: Iterable[str], rules: Rules) -> set[str]:
        """The places alone, which is far quicker than a survey of every step to them."""
        queue = list(starts)
        reached = set(queue)
        for place in queue:
            for link in self.links_at[place] if Spot(place) not in rules.blocked else ():
                there = link.other_end(place)
                if there not in reached and not _is_stopped(link, Spot(there), rules):
                    reached.add(there)
                    queue.append(there)
        return reached

    def _routes(self, start: Spot, ways: tuple[Rules, ...]) -> dict[str, Route]:
        """To each place, under the first of the rules that let it be reached."""
        routes: dict[str, Route] = {}
        for rules in reversed(ways):
            survey, tiers = self.survey(start, rules), {start: self.layer_of(start).tier}
            for spot, back in survey.back.items():
                link = self.crossed(back, spot)
                tiers[spot] = (
                    max(tiers[back], link.seal, self.layer_of(spot).tier) if link else tiers[back]
                )
            routes |= {to.on: Route(survey.feet[to], n) for to, n in tiers.items() if not to.feet}
        return routes

    def crossed(self, here: Spot, there: Spot) -> Link | None:
        for to, link in self.steps(here):
            if to == there:
                return link
        return None

    def crossings(self, start: Spot, route: Sequence[Spot]) -> Iterator[tuple[Link, Spot]]:
        """Each threshold on a route, with the spot just beyond it."""
        for here, there in pairwise([start, *route]):
            if link := self.crossed(here, there):
                yield link, there

    # Which side of each firewall is the inside (ruling firewalls)

    @cached_property
    def _ways_in(self) -> dict[str, WayIn]:
        ways: dict[str, WayIn] = {}
        heap = [(WayIn(0, 0, 0, ()), self._site.entry)]
        while heap:
            way, place = heappop(heap)
            if place not in ways:
                ways[place] = way
                for link in self.links_at[place]:
                    if not (link.one_way and link.end == place):
                        heappush(heap, (way.then(link), link.other_end(place)))
        return ways

    def _way_in(self, spot: Spot) -> WayIn:
        return self._ways_in.get(self._site.place_of(spot).id, _NO_WAY_IN)

    def firewalls_before(self, spot: Spot) -> list[str]:
        """Those on the ordinary way in, which one who simply appears at a spot is past."""
        return list(self._way_in(spot).firewalls)

    def is_outside(self, spot: Spot) -> bool:
        """Anybody can walk to it from the entry without crossing a firewall."""
        way = self._way_in(spot)
        return not (way.detours or way.firewalls)

    def leads_inward(self, link: Link, to: Spot) -> bool:
        """Whether crossing a link to a spot leads deeper into the site."""
        start, end = map(self._way_in, link.ends)
        start_is_outer = (start.depth, start.feet) <= (end.depth, end.feet)
        return start_is_outer == (to != Spot(link.start))

    def past_after(self, past: list[str], link: Link, to: Spot) -> list[str]:
        """The firewalls that somebody is past, once they have crossed a link to a spot."""
        others = [id for id in past if id != link.firewall]
        return [*others, link.firewall] if link.firewall and self.leads_inward(link, to) else others


@lru_cache(_MOST_SITES)
def _ground_of(plan: bytes) -> Ground:
    return Ground(msgpack.decode(plan, type=Site))


def _step(link: Link, here: int, there: int) -> Step:
    ends = {0: Spot(link.start), link.feet: Spot(link.end)}
    return Step(ends.get(there) or Spot(link.id, there), link if 0 in (here, there) else None)


def _is_stopped(link: Link, to: Spot, rules: Rules) -> bool:
    return link.id in rules.shut or (rules.obeys_one_way and link.is_against(to))
