"""Waypoints and flight paths, and the programs that jump to a waypoint or a gateway."""

from collections.abc import Iterable, Iterator
from typing import ClassVar, Self

from nightdeck.games.cyberdiving.actions.base import DiverAction
from nightdeck.games.cyberdiving.actions.transit import Transit
from nightdeck.games.cyberdiving.charting import learn_link
from nightdeck.games.cyberdiving.combat import locks
from nightdeck.games.cyberdiving.divers import Diver
from nightdeck.games.cyberdiving.movement.arrival import appear, knows_waypoint
from nightdeck.games.cyberdiving.rolls import dice, say, throw
from nightdeck.games.cyberdiving.security import credentials, scans
from nightdeck.games.cyberdiving.security.detection import vanish
from nightdeck.games.cyberdiving.site.plan import Link, Spot, place_subject
from nightdeck.games.cyberdiving.state import Dive

MOST_MARKERS = 3


def at_waypoint(dive: Dive, diver: Diver) -> bool:
    if diver.at.feet:
        return False
    marked = diver.at.on in diver.session.markers
    return marked or knows_waypoint(dive, diver.team, dive.site.places[diver.at.on])


def _tier_of_waypoint(dive: Dive, diver: Diver, place: str) -> int:
    """A corporate waypoint takes a credential, where one's own marker does not."""
    corporate = dive.site.places[place].waypoint == "corporate"
    guarded = corporate and place not in diver.session.markers
    return max(1, dive.site.layer_of(Spot(place)).tier) if guarded else 0


async def _use_waypoint(dive: Dive, diver: Diver, place: str) -> None:
    tier = _tier_of_waypoint(dive, diver, place)
    if tier and (held := credentials.best(diver, tier)) and held.spoofed:
        await scans.ping_at_once(dive, diver)


class _Jump(Transit):
    to: str

    def subject(self) -> str:
        return place_subject(self.to)

    async def do(self, dive: Dive, diver: Diver) -> None:
        still_past = dive.ground.firewalls_before(Spot(self.to))
        left = (dive.firewalls[id] for id in diver.session.past if id not in still_past)
        if await locks.is_captured(dive, diver, max((f.scanning_level for f in left), default=0)):
            return
        say(dive, diver, lambda: f"{diver.name} blinks to {dive.site.places[self.to].name}.")
        vanish(dive, diver)
        await appear(dive, diver, Spot(self.to))


class Teleport(_Jump):
    needs: ClassVar[str] = "teleport"

    @classmethod
    def aims(cls, dive: Dive, diver: Diver) -> Iterable[Self]:
        waypoints = dict.fromkeys([*diver.session.waypoints, *diver.session.markers])
        return [cls(diver.id, id) for id in waypoints if Spot(id) != diver.at]

    def label(self, state: Dive) -> str:
        return f"Teleport to {state.site.places[self.to].name}"

    def hindrances(self, dive: Dive, diver: Diver) -> Iterator[str]:
        yield from super().hindrances(dive, diver)
        if not credentials.seems_cleared(dive, diver, _tier_of_waypoint(dive, diver, self.to)):
            yield "A corporate waypoint needs a credential for its layer."

    async def do(self, dive: Dive, diver: Diver) -> None:
        if credentials.is_turned_away(dive, diver, _tier_of_waypoint(dive, diver, self.to)):
            return
        await super().do(dive, diver)
        if diver.inside and diver.at == Spot(self.to):
            await _use_waypoint(dive, diver, self.to)


class GateJump(_Jump):
    needs: ClassVar[str] = "gate-jump"

    @classmethod
    def aims(cls, dive: Dive, diver: Diver) -> Iterable[Self]:
        crew = dive.crew(diver)
        links = (dive.site.links[id] for id in crew.links)
        gates = dict.fromkeys(link.start for link in links if link.gateway)
        return [cls(diver.id, id) for id in gates if id in crew.seen and Spot(id) != diver.at]

    def label(self, state: Dive) -> str:
        return f"Gate Jump to {state.site.places[self.to].name}"


class Ride(Transit):
    """Board a flight path at a waypoint, and get off at any of its stops."""

    to: str

    costs_action: ClassVar[bool] = False

    @classmethod
    def aims(cls, dive: Dive, diver: Diver) -> Iterable[Self]:
        stops = _flight_paths(dive, diver) if at_waypoint(dive, diver) else {}
        return [cls(diver.id, id) for id, legs in stops.items() if legs]

    def subject(self) -> str:
        return place_subject(self.to)

    def label(self, state: Dive) -> str:
        return f"Ride the flight path to {state.site.places[self.to].name}"

    def cost(self, state: Dive) -> str:
        return "1d4 s"

    def _tier(self, dive: Dive, diver: Diver) -> int:
        legs = _flight_paths(dive, diver)[self.to]
        return max(dive.site.layer_of(end).tier for leg in legs for end in leg.ends)

    def hindrances(self, dive: Dive, diver: Diver) -> Iterator[str]:
        yield from super().hindrances(dive, diver)
        if not credentials.seems_cleared(dive, diver, self._tier(dive, diver)):
            yield "A flight path runs only on layers that the diver has a credential for."

    async def do(self, dive: Dive, diver: Diver) -> None:
        if credentials.is_turned_away(dive, diver, self._tier(dive, diver)):
            return
        for leg in _flight_paths(dive, diver)[self.to]:
            learn_link(dive.crew(diver), leg)
        await _use_waypoint(dive, diver, diver.at.on)
        say(dive, diver, lambda: f"{diver.name} steps on to the flight path.")
        vanish(dive, diver)
        seconds = await throw(dive, diver, dice("Seconds in flight", "1d4"))
        diver.at, diver.session.lands_at = Spot(self.to), dive.second + seconds
        diver.turn.over = True
        diver.interrupt()


def _flight_paths(dive: Dive, diver: Diver) -> dict[str, list[Link]]:
    """Each known stop that can be ridden to from here, with the legs on the way."""
    known = dive.crew(diver).links
    stops: dict[str, list[Link]] = {diver.at.on: []}
    for stop in (queue := [diver.at.on]):
        for link in dive.ground.links_at[stop]:
            runs = link.way == "flight-path" and not (link.one_way and link.end == stop)
            there = link.other_end(stop)
            if runs and link.id in known and not link.firewall and there not in stops:
                stops[there] = [*stops[stop], link]
                queue.append(there)
    return stops


class MarkWaypoint(DiverAction):
    needs: ClassVar[str] = "waypoint-marker"

    def label(self, state: Dive) -> str:
        return "Place a personal waypoint"

    def hindrances(self, dive: Dive, diver: Diver) -> Iterator[str]:
        markers = diver.session.markers
        if diver.at.feet:
            yield "A waypoint goes in a place, and not between two."
        elif diver.at.on in markers:
            yield "There is one here already."
        if len(markers) >= MOST_MARKERS:
            yield f"At most {MOST_MARKERS} can be active."

    async def do(self, dive: Dive, diver: Diver) -> None:
        place = dive.site.place_of(diver.at)
        diver.session.markers.append(place.id)
        say(dive, diver, lambda: f"{diver.name} marks a waypoint at {place.name}.")


class Unmark(DiverAction):
    place: str

    costs_action: ClassVar[bool] = False
    on_turn_only: ClassVar[bool] = False

    @classmethod
    def aims(cls, dive: Dive, diver: Diver) -> Iterable[Self]:
        return [cls(diver.id, id) for id in dict.fromkeys(diver.session.markers)]

    def label(self, state: Dive) -> str:
        return f"Let the waypoint at {state.site.places[self.place].name} go"

    async def do(self, dive: Dive, diver: Diver) -> None:
        diver.session.markers.remove(self.place)
