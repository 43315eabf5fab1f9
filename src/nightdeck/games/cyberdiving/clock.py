"""One second after another, until somebody has to decide something (ruling second-order)."""

from nightdeck.engine.events import TICK, is_heard, tell
from nightdeck.games.cyberdiving import deck, ending, flesh, rivals, sheet
from nightdeck.games.cyberdiving.catalog import OBJECTS
from nightdeck.games.cyberdiving.combat import bombs, bots, locks
from nightdeck.games.cyberdiving.combat.absorption import Blow
from nightdeck.games.cyberdiving.combat.harm import hurt, is_corrupted, remove
from nightdeck.games.cyberdiving.divers import PARTY, Diver, Person
from nightdeck.games.cyberdiving.figures import Bot, Figure, Ice
from nightdeck.games.cyberdiving.ice import ip_scan, moving, responses
from nightdeck.games.cyberdiving.ice import turns as ice_turns
from nightdeck.games.cyberdiving.movement import logout
from nightdeck.games.cyberdiving.movement.arrival import appear
from nightdeck.games.cyberdiving.movement.orders import follow_orders
from nightdeck.games.cyberdiving.rolls import SITE, audience, dice, throw
from nightdeck.games.cyberdiving.security import alarms, credentials, gateways, limits, scans
from nightdeck.games.cyberdiving.session import Turn
from nightdeck.games.cyberdiving.state import Dive
from nightdeck.games.cyberdiving.turn_order import is_awaited, roll_order


async def play_on(dive: Dive) -> None:
    while True:
        while dive.acting:
            if not await _take_turn(dive, dive.acting):
                return
            dive.turns_taken += 1
        if dive.order:
            await end_second(dive)
            ending.decide(dive)
        if not _will_stop_again(dive):
            return
        await begin_second(dive)


def _will_stop_again(dive: Dive) -> bool:
    """The clock runs only toward somebody's turn, since all orders run out, or an outcome."""
    if any(diver.player or diver.by_hand for diver in dive.inside()):
        return True
    if not dive.second:
        return False
    taking_turns = any(p.player and p.able and not p.standing_by for p in dive.people.values())
    undecided = not dive.outcome and any(diver.team == PARTY for diver in dive.inside())
    return taking_turns or undecided


# Step 1


async def begin_second(dive: Dive) -> None:
    dive.second += 1
    await rivals.jack_in_all(dive)
    for diver in dive.inside():
        diver.session.turn = Turn()
        deck.take_up_plan(dive, diver)
        diver.turn.actions = _actions(dive, diver)
    # Seconds that pass in one step get no heading of their own.
    deciding = (diver.team for diver in dive.inside() if diver.exposed and not diver.session.orders)
    if is_heard() and (told := audience(dive, *deciding)):
        tell(told, lambda: f"Second {dive.second}", heading=True, mark=TICK)
    await roll_order(dive)


def _actions(dive: Dive, diver: Diver) -> int:
    if diver.session.unconscious or diver.has("disoriented"):
        return 0
    drained = sum(floor.profile.drains for floor in sheet.floors_under(dive, diver))
    return max(0, sheet.actions(dive, diver).value - drained - diver.actions_lost(dive.second))


# Step 2


async def _take_turn(dive: Dive, id: str) -> bool:
    """Play as much of a turn as plays itself. Returns whether it is over."""
    actor = dive.actor(id)
    if isinstance(actor, Diver):
        await follow_orders(dive, actor)
    if is_awaited(dive, id):
        return False
    match actor:
        case Diver() if not (actor.player or actor.by_hand):
            await rivals.take_turn(dive, actor)
        case Ice() if actor.awake and not actor.by_hand:
            await ice_turns.take_turn(dive, actor)
        case Ice() if actor.awake:
            await moving.look_about(dive, actor)  # The GM has moved it, but it still scans.
        case Bot() if not actor.by_hand:
            await bots.take_turn(dive, actor)
        case Person() if actor.able and not (actor.player or actor.by_hand):
            await flesh.take_turn(dive, actor)
    if isinstance(actor, Figure) and actor.conditions:
        actor.shed("tripped")
    return True


# Steps 3 to 6


async def end_second(dive: Dive) -> None:
    await _lasting_damage(dive)
    await locks.spring_webs(dive)
    await bombs.tick(dive)
    _mend_firewalls(dive)

    await responses.howl(dive)
    for diver in dive.inside():
        limits.mind_flight(dive, diver)
        await scans.scan(dive, diver)

    await responses.respond(dive)

    alarms.tick_trace(dive)
    for diver in dive.inside():
        await _tick_diver(dive, diver)
    flesh.send_guards(dive)
    for figure in _afflicted(dive):
        figure.conditions = [
            c for c in figure.conditions if c.seconds is None or c.begun + c.seconds > dive.second
        ]
    for bot in list(dive.bots.values()):
        program = dive.divers[bot.owner].programs.get(bot.program)
        if not (program and dive.divers[bot.owner].rank_running(program)):
            remove(dive, bot)
    dive.order, dive.turns_taken = [], 0


def _afflicted(dive: Dive) -> list[Figure]:
    figures: list[Figure] = [*dive.inside(), *dive.bots.values(), *dive.awake]
    return [figure for figure in figures if figure.conditions]


async def _lasting_damage(dive: Dive) -> None:
    """It skips absorption (ruling conditions)."""
    for figure in _afflicted(dive):
        for condition in figure.conditions:
            if condition.kind in ("burning", "poisoned") and condition.begun < dive.second:
                amount = await throw(dive, SITE, dice(f"{figure.name} is {condition.kind}", "1d4"))
                await hurt(dive, figure, Blow(amount, skips_shields=True))
    for diver in dive.inside():
        for floor in sheet.floors_under(dive, diver):
            if floor.profile.damage:
                amount = await throw(dive, floor, dice("Damage", floor.profile.damage))
                await hurt(dive, diver, Blow(max(0, amount), floor, skips_shields=True))


def _mend_firewalls(dive: Dive) -> None:
    """A corporate one gives up once the site is breached (ruling objects)."""
    for firewall in dive.firewalls.values():
        if not firewall.damage or firewall.ruined or is_corrupted(dive, firewall):
            continue
        elite = firewall.kind == "elite-firewall"
        if elite or dive.alarm.threat < alarms.BREACH:
            firewall.damage = max(0, firewall.damage - OBJECTS[firewall.kind].regenerates)
        culprit = dive.divers.get(firewall.struck_by)
        if elite and culprit and culprit.inside:
            alarms.flag(dive, culprit, "the firewall as it mends itself")


async def _tick_diver(dive: Dive, diver: Diver) -> None:
    session = diver.session
    if not diver.inside:
        return  # An AI whose host has just left.
    if session.lands_at is not None:
        if session.lands_at <= dive.second:
            session.lands_at = None
            await appear(dive, diver, diver.at)
        return
    await credentials.tick(dive, diver)
    gateways.tick_kiosk(dive, diver)
    if session.unconscious:
        await ip_scan.tick(dive, diver)
    if diver.inside:
        await logout.tick(dive, diver)
