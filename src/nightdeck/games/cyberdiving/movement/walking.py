"""A diver's move: the route to somewhere, and each 5 ft step along it."""

from collections.abc import Iterator

from nightdeck.games.cyberdiving import sheet
from nightdeck.games.cyberdiving.combat import locks
from nightdeck.games.cyberdiving.divers import Diver
from nightdeck.games.cyberdiving.figures import Ice
from nightdeck.games.cyberdiving.movement.arrival import arrive
from nightdeck.games.cyberdiving.rolls import dice, say, throw
from nightdeck.games.cyberdiving.security import credentials, gateways, limits
from nightdeck.games.cyberdiving.security.signature import PACES
from nightdeck.games.cyberdiving.session import Orders
from nightdeck.games.cyberdiving.sight import reveal, sees
from nightdeck.games.cyberdiving.site.ground import Rules
from nightdeck.games.cyberdiving.site.plan import STEP, Link, Spot
from nightdeck.games.cyberdiving.state import Dive

WALK_FEET, LIGHTCYCLE_FEET = PACES["walk"].feet, 50
JUMPS_FREE_ON = 4


def speed(diver: Diver) -> int:
    feet = LIGHTCYCLE_FEET if diver.session.on_lightcycle else PACES[diver.pace].feet
    return feet * (2 if "turbo" in diver.turn.once else 1)


def feet_left(diver: Diver) -> int:
    return 0 if diver.turn.move_over else max(0, speed(diver) - diver.turn.feet)


def restraints(dive: Dive, diver: Diver) -> Iterator[str]:
    if diver.session.unconscious:
        yield f"{diver.name} is unconscious."
    if dive.lock_on(diver):
        yield "A Lock bars all movement until it is destroyed."
    for kind in ("netted", "immobilised", "tripped"):
        if diver.has(kind):
            yield f"{diver.name} is {kind}."


def _can_take(dive: Dive, diver: Diver, link: Link) -> bool:
    if link.way == "climb":
        return sheet.can(dive, diver, lambda it: it.climbs, *link.ends)
    if link.way == "shaft":
        return sheet.runs_flight(diver)
    return link.way == "walk"


def ways(dive: Dive, diver: Diver) -> tuple[Rules, Rules]:
    """Over the known map: the ways that look open, and those with something to be dealt with."""
    links, known = dive.site.links, set(dive.crew(diver).links)
    unusable = links.keys() - known
    unusable.update(id for id in dive.ground.not_walked if not _can_take(dive, diver, links[id]))
    held = credentials.tier_held(diver)
    sealed = {
        id
        for id, tier in dive.ground.seals.items()
        if tier > held and id in known
        if not gateways.has_backdoor(dive, diver, links[id], "gateway")
    }
    barriers = (ice for ice in dive.blockers if ice.id != diver.session.phasing)
    seen = frozenset(ice.at for ice in barriers if sees(dive, diver.team, ice))
    clear = Rules(frozenset(unusable | sealed), seen, obeys_one_way=True)
    bold = Rules(frozenset(unusable), obeys_one_way=True)
    return clear, bold


def route_to(dive: Dive, diver: Diver, spot: Spot) -> list[Spot] | None:
    surveys = (dive.ground.survey(diver.at, rules) for rules in ways(dive, diver))
    return next((survey.path_to(spot) for survey in surveys if spot in survey.feet), None)


async def walk(dive: Dive, diver: Diver, orders: Orders) -> None:
    """Follow a route for as long as this second's move lasts and nothing happens."""
    turn = diver.turn
    if not (orders.route and feet_left(diver)):
        return
    held, orders.waived = any(restraints(dive, diver)) and not orders.waived, False
    if held or not await _comes_unstuck(dive, diver):
        _halt(diver)
        return
    toll = max([0, *(floor.profile.exit_feet for floor in sheet.floors_under(dive, diver))])
    if toll > feet_left(diver):
        say(dive, diver, lambda: f"Leaving the tar takes {toll} ft of one move. Pick up the pace.")
        diver.interrupt()
        return
    turn.feet += toll
    goal = orders.route[-1]
    while orders.route and diver.session.orders is orders:
        wading = toll and any(floor.profile.exit_feet for floor in sheet.floors_under(dive, diver))
        webbed = turn.feet >= WALK_FEET and locks.webs_over(dive, diver)
        if not wading and (webbed or not feet_left(diver)):
            break
        turn.feet += 0 if wading else STEP
        if not await _step(dive, diver, orders.route.pop(0)):
            _halt(diver)
            return
    if diver.inside and diver.at == goal and orders.kind == "go":
        say(dive, diver, lambda: f"{diver.name} reaches {dive.site.where(diver.at)}.")


def _halt(diver: Diver) -> None:
    diver.turn.move_over = True
    diver.interrupt()


async def _comes_unstuck(dive: Dive, diver: Diver) -> bool:
    """One roll a turn, and one more for Double Jump (ruling floor-ice)."""
    floors = sheet.floors_under(dive, diver)
    needed = max([0, *(floor.profile.escape_on for floor in floors)])
    if not needed or not diver.turn.first("escape"):
        return True
    tries = {f"Pull free on {needed}+": needed}
    if sheet.can(dive, diver, lambda it: it.jumps, diver.at):
        tries[f"Double Jump free on {JUMPS_FREE_ON}+"] = JUMPS_FREE_ON
    for title, face in tries.items():
        if await throw(dive, diver, dice(title, "1d6", name="escape")) >= face:
            return True
    return False


def _barrier_at(dive: Dive, diver: Diver, spot: Spot) -> Ice | None:
    if spot not in dive.barriers:
        return None
    barriers = (ice for ice in dive.blockers if ice.at == spot)
    return next((ice for ice in barriers if ice.id != diver.session.phasing), None)


async def _step(dive: Dive, diver: Diver, to: Spot) -> bool:
    steps, session = dict(dive.ground.steps(diver.at)), diver.session
    link = steps.get(to)
    if to not in steps or (link and not _can_take(dive, diver, link)):
        return False
    if link and gateways.stays_shut(dive, diver, link):
        return False
    if barrier := _barrier_at(dive, diver, to):
        reveal(dive, barrier, diver.team)
        say(dive, diver, lambda: f"Something bars the way: {barrier.name}.")
        return False
    if link and limits.rejects_flight(dive, diver, link):
        return False
    if link and not await gateways.lets_out(dive, diver, link, to):
        return False
    stood_in = sheet.floors_under(dive, diver)
    if (phased := dive.ice.get(session.phasing)) and phased.at == diver.at:
        session.phasing = ""
    diver.at, session.aimed, session.meditated = to, False, 0
    session.shut_out_by = ""
    if link:
        await gateways.cross(dive, diver, dive.site.links[link.id])
    if diver.inside:
        limits.mind_flight(dive, diver)
        if speed(diver) > WALK_FEET:
            await limits.mind_speed(dive, diver)
        await arrive(dive, diver, stood_in=stood_in)
    return diver.inside
