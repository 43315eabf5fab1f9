"""Distances in a site. All is measured in 5 ft steps along its links (rulings space and areas)."""

from collections import deque
from collections.abc import Iterator, Sequence
from functools import cached_property
from heapq import heappop, heappush
from itertools import pairwise
from typing import NamedTuple

from nightdeck.games.cyberdiving.site.plan import STEP, Link, Site, Spot

_FAR = 10**9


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


class Ground:
    """It remembers what it has worked out, so a site that is redrawn needs a new one."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self.links_at: dict[str, list[Link]] = {id: [] for id in site.places}
        for link in site.links.values():
            self.links_at[link.start].append(link)
            self.links_at[link.end].append(link)
        self._steps: dict[Spot, list[Step]] = {}
        self._surveys: dict[tuple[Spot, Rules, int], Survey] = {}

    @cached_property
    def not_walked(self) -> frozenset[str]:
        return frozenset(id for id, link in self._site.links.items() if link.way != "walk")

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
        return self.off_layer | hidden | {id for id, link in links if link.seal}

    @cached_property
    def in_the_open(self) -> Rules:
        """Those of a range, were there no Barriers."""
        return Rules(self.walls)

    def steps(self, spot: Spot) -> list[Step]:
        if spot not in self._steps:
            self._steps[spot] = self._steps_from(spot)
        return self._steps[spot]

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

    def survey(self, start: Spot, rules: Rules, limit: int = _FAR) -> Survey:
        key = start, rules, limit
        if key not in self._surveys:
            self._surveys[key] = self._survey(*key)
        return self._surveys[key]

    def _survey(self, start: Spot, rules: Rules, limit: int) -> Survey:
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
        return Survey(feet, back)

    def crossed(self, here: Spot, there: Spot) -> Link | None:
        return next((link for to, link in self.steps(here) if to == there), None)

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
        start, end = self._way_in(Spot(link.start)), self._way_in(Spot(link.end))
        start_is_outer = (start.depth, start.feet) <= (end.depth, end.feet)
        return start_is_outer == (to != Spot(link.start))

    def past_after(self, past: list[str], link: Link, to: Spot) -> list[str]:
        """The firewalls that somebody is past, once they have crossed a link to a spot."""
        others = [id for id in past if id != link.firewall]
        return [*others, link.firewall] if link.firewall and self.leads_inward(link, to) else others


def _step(link: Link, here: int, there: int) -> Step:
    ends = {0: Spot(link.start), link.feet: Spot(link.end)}
    return Step(ends.get(there) or Spot(link.id, there), link if 0 in (here, there) else None)


def _is_stopped(link: Link, to: Spot, rules: Rules) -> bool:
    backward = rules.obeys_one_way and link.one_way and to == Spot(link.start)
    return backward or link.id in rules.shut
