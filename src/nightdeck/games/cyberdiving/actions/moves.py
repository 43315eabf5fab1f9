"""Getting about on foot, letting time pass, and hiding."""

from collections.abc import Iterable, Iterator
from math import ceil
from typing import ClassVar, Self

from nightdeck.games.cyberdiving.actions.base import DiverAction, figure, visible
from nightdeck.games.cyberdiving.catalog import TOUCH
from nightdeck.games.cyberdiving.divers import Diver
from nightdeck.games.cyberdiving.figures import Figure, Ice
from nightdeck.games.cyberdiving.movement import walking
from nightdeck.games.cyberdiving.movement.orders import follow_orders
from nightdeck.games.cyberdiving.rolls import say
from nightdeck.games.cyberdiving.security.detection import lose, slips_past
from nightdeck.games.cyberdiving.security.gateways import expects_ping
from nightdeck.games.cyberdiving.security.scans import flag_chance
from nightdeck.games.cyberdiving.security.signature import PACES
from nightdeck.games.cyberdiving.session import Orders, Pace
from nightdeck.games.cyberdiving.sight import sight_of
from nightdeck.games.cyberdiving.site.plan import STEP, Spot, place_subject
from nightdeck.games.cyberdiving.spotting import spots
from nightdeck.games.cyberdiving.state import Dive
from nightdeck.games.cyberdiving.turn_order import holds_turn

LONGEST_WAIT = 10


class _Move(DiverAction):
    costs_action: ClassVar[bool] = False
    can_retract: ClassVar[bool] = False
    keeps_going: ClassVar[bool] = False

    def route(self, dive: Dive, diver: Diver) -> list[Spot] | None:
        raise NotImplementedError

    def cost(self, state: Dive) -> str:
        diver = state.divers[self.who]
        route, left = self.route(state, diver) or [], walking.feet_left(diver)
        now = route[: left // STEP]
        if not (route := route if self.keeps_going else now):
            return ""
        feet = STEP * len(route)
        later = ceil(max(0, feet - left) / walking.speed(diver))
        flag = flag_chance(state, diver, [], route) or flag_chance(state, diver, [], now)
        parts = [
            f"{feet} ft",
            f"{later} s more" if later else "",
            "pinged on the way" if expects_ping(state, diver, route) else "",
            f"flag {flag}{' a second' if later else ''}" if flag else "",
        ]
        return " · ".join(filter(None, parts))

    def hindrances(self, dive: Dive, diver: Diver) -> Iterator[str]:
        yield from walking.restraints(dive, diver)
        if not (self.keeps_going or walking.feet_left(diver)):
            yield "This second's move is spent."
        route = self.route(dive, diver)
        if route is None:
            yield "No way there is known that can be taken with what is running."
        elif not route:
            yield f"{diver.name} is there already."

    async def do(self, dive: Dive, diver: Diver) -> None:
        if not (route := self.route(dive, diver)):
            return
        # The walk itself minds what holds a diver and what move is left, so a waiver must reach it.
        waived = any(walking.restraints(dive, diver))
        if not (self.keeps_going or walking.feet_left(diver)):
            diver.turn.feet, diver.turn.move_over = 0, False
        diver.session.orders = Orders("go" if self.keeps_going else "step", route, waived=waived)
        if holds_turn(dive, diver):
            await follow_orders(dive, diver)


class _ToPlace(_Move):
    to: str

    @classmethod
    def aims(cls, dive: Dive, diver: Diver) -> Iterable[Self]:
        return [cls(diver.id, id) for id in dive.crew(diver).places if Spot(id) != diver.at]

    def subject(self) -> str:
        return place_subject(self.to)

    def route(self, dive: Dive, diver: Diver) -> list[Spot] | None:
        return walking.route_to(dive, diver, Spot(self.to))


class Go(_ToPlace):
    """Second after second, until they arrive or something happens."""

    keeps_going: ClassVar[bool] = True
    on_turn_only: ClassVar[bool] = False

    def label(self, state: Dive) -> str:
        return f"Go to {state.site.places[self.to].name}"

    async def do(self, dive: Dive, diver: Diver) -> None:
        diver.session.bound_for = self.to
        await super().do(dive, diver)


class Step(_ToPlace):
    """This second's move alone, which leaves the turn open."""

    def label(self, state: Dive) -> str:
        return f"Move toward {state.site.places[self.to].name}, and stop"


class Approach(_Move):
    target: str

    keeps_going: ClassVar[bool] = True

    @classmethod
    def aims(cls, dive: Dive, diver: Diver) -> Iterable[Self]:
        near = dive.around(diver.at, TOUCH).feet
        further = (f for f in visible(dive, diver, Figure) if f.at not in near)
        return [cls(diver.id, f.id) for f in further if not dive.is_up_against(diver, f)]

    def subject(self) -> str:
        return self.target

    def label(self, state: Dive) -> str:
        return f"Close on {figure(state, self.target).name}"

    def route(self, dive: Dive, diver: Diver) -> list[Spot] | None:
        route = walking.route_to(dive, diver, figure(dive, self.target).at)
        # The last steps are left out, unless a gateway or a change of layer lies in them.
        while route and len(route) > 1 and self._reaches(dive, route[-2]):
            route.pop()
        return route

    def _reaches(self, dive: Dive, spot: Spot) -> bool:
        at = figure(dive, self.target).at
        return at in dive.ground.survey(spot, dive.ground.in_the_open, TOUCH).feet


class SetPace(DiverAction):
    pace: Pace

    costs_action: ClassVar[bool] = False
    on_turn_only: ClassVar[bool] = False

    @classmethod
    def aims(cls, dive: Dive, diver: Diver) -> Iterable[Self]:
        return [cls(diver.id, pace) for pace in PACES if pace != diver.session.pace]

    def subject(self) -> str:
        return f"{self.who}/pace"

    def label(self, state: Dive) -> str:
        return self.pace.title()

    def hindrances(self, dive: Dive, diver: Diver) -> Iterator[str]:
        if diver.turn.feet:
            yield "The pace is set before moving."

    async def do(self, dive: Dive, diver: Diver) -> None:
        diver.session.pace = self.pace


class Wait(DiverAction):
    """Let seconds pass, until something happens."""

    costs_action: ClassVar[bool] = False
    on_turn_only: ClassVar[bool] = False
    while_unconscious: ClassVar[bool] = True
    can_retract: ClassVar[bool] = False

    def label(self, state: Dive) -> str:
        return "Wait"

    def cost(self, state: Dive) -> str:
        return f"{LONGEST_WAIT} s, or until something happens"

    async def do(self, dive: Dive, diver: Diver) -> None:
        say(dive, diver, lambda: f"{diver.name} waits.")
        diver.session.orders = Orders("wait", until=dive.second + LONGEST_WAIT)


class Stop(DiverAction):
    """Give up a journey or a wait, while somebody else holds up the clock."""

    costs_action: ClassVar[bool] = False
    on_turn_only: ClassVar[bool] = False
    while_unconscious: ClassVar[bool] = True
    for_bots: ClassVar[bool] = False

    @classmethod
    def aims(cls, dive: Dive, diver: Diver) -> Iterable[Self]:
        return [cls(diver.id)] if diver.session.orders else []

    def label(self, state: Dive) -> str:
        return "Stop at the next turn"

    async def do(self, dive: Dive, diver: Diver) -> None:
        diver.interrupt()


class Hide(DiverAction):
    """Roll again against each that has found them and is beyond 10 ft (ruling ice-stealth)."""

    can_retract: ClassVar[bool] = False

    def label(self, state: Dive) -> str:
        return "Hide"

    def hindrances(self, dive: Dive, diver: Diver) -> Iterator[str]:
        for ice in visible(dive, diver, Ice):
            if diver.id in ice.detected and dive.within(TOUCH, diver.at, ice.at):
                yield f"There is no hiding within {TOUCH} ft of {ice.name}."

    async def do(self, dive: Dive, diver: Diver) -> None:
        say(dive, diver, lambda: f"{diver.name} tries to drop out of sight.")
        for ice in dive.awake:
            hunting = diver.id in ice.detected and not dive.within(TOUCH, diver.at, ice.at)
            if hunting and await slips_past(dive, diver, ice):
                lose(ice, diver)
                ice.checked = list(dict.fromkeys([*ice.checked, diver.id]))
        for team, crew in dive.crews.items():
            if diver.id in crew.noticed and not await _is_kept_in_sight(dive, diver, team):
                crew.noticed.remove(diver.id)
                crew.overlooked.append(diver.id)


async def _is_kept_in_sight(dive: Dive, diver: Diver, team: str) -> bool:
    for rival in dive.inside():
        feet = sight_of(dive, rival).get(diver.at) if rival.team == team else None
        if feet is not None and (feet <= TOUCH or await spots(dive, rival, diver)):
            return True
    return False
