"""Flying, shooting and mending from aboard a vehicle."""

from collections.abc import Iterator

from nightdeck.engine.prompts import Offer
from nightdeck.engine.tactics import Outlook, Question
from nightdeck.games.beanstalk.bots.actor import Actor, Move
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.vehicles.deeds import SECOND_MANEUVER_SYSTEM_STRAIN
from nightdeck.games.beanstalk.vehicles.talents import BARREL_ROLL_STRAIN
from nightdeck.games.beanstalk.vehicles.views import Numbers, VehicleCard

QUESTIONS = ("astray", "unsteered", "course", "brace", "barrel-roll")
SYSTEM_STRAIN_KEPT = 3
DOGFIGHT_SPEED = 4
CHASE_SPEED = 3
"""Below it, a pursuer covers more ground by speeding up before its forced move."""


def is_aboard(me: Actor) -> bool:
    """In a vehicle of its own side."""
    vehicle = me.view.traffic.carrying(me.id)
    return bool(vehicle and vehicle.side == me.card.side)


def drive(me: Actor) -> Move:
    vehicle = me.view.traffic.carrying(me.id)
    assert vehicle
    pilots = [rider.id for rider in vehicle.crew if rider.post == "pilot" and rider.able]
    if not pilots and (controls := me.does("board", vehicle=vehicle.id, post="pilot")):
        return controls
    if me.id not in pilots[:1]:
        return _crew(me, vehicle)
    if _spare_strain(vehicle) < SYSTEM_STRAIN_KEPT and (mend := me.does("determined_driver")):
        return mend
    move = me.does("break_away") or _speed_up(me, vehicle)
    if pursuit := me.view.traffic.pursuit:
        at_pace = vehicle.id != pursuit.quarry and vehicle.speed >= CHASE_SPEED
        return (me.does("forced_move") if at_pace else None) or move or _chase(me, vehicle)
    return _close_in(me, vehicle, "forced_move") or move or _dogfight(me, vehicle)


def _numbers(vehicle: VehicleCard) -> Numbers:
    assert vehicle.numbers
    return vehicle.numbers


def _spare_strain(vehicle: VehicleCard) -> int:
    assert vehicle.strain_left is not None
    return vehicle.strain_left


def _foes(me: Actor, vehicle: VehicleCard) -> list[VehicleCard]:
    """Those still in the running, nearest first."""
    others = (v for v in me.view.traffic.vehicles.values() if v.side != vehicle.side)
    seen = (v for v in others if v.running and not v.secret)
    return sorted(seen, key=lambda foe: abs(foe.zone - vehicle.zone))


def _can_maneuver(me: Actor, vehicle: VehicleCard) -> bool:
    """It takes a second Pilot Only maneuver only while the vehicle can stand it."""
    if not _numbers(vehicle).spent.maneuvers:
        return bool(me.free_maneuvers)
    left = _spare_strain(vehicle) - SECOND_MANEUVER_SYSTEM_STRAIN
    return bool(me.maneuvers) and left > me.temper.strain_kept


def _speed_up(me: Actor, vehicle: VehicleCard) -> Move:
    wanted = min(_numbers(vehicle).top_speed, DOGFIGHT_SPEED)
    if vehicle.speed >= wanted:
        return None
    nudge = me.does("hand_on_the_throttle", speed=vehicle.speed + 1)
    if nudge or not me.free_maneuvers:
        return nudge
    step = 2 if _spare_strain(vehicle) > SYSTEM_STRAIN_KEPT else 1
    return me.does("accelerate", speed=min(wanted, vehicle.speed + step))


def _chase(me: Actor, vehicle: VehicleCard) -> Move:
    pursuit = me.view.traffic.pursuit
    assert pursuit
    fleeing = vehicle.id == pursuit.quarry
    if _can_maneuver(me, vehicle) and (gain := me.does("reposition", by=1)):
        return gain
    if fleeing:
        return me.does("dangerous_driving") or _shoot(me, vehicle)
    falling_behind = pursuit.final_gap != "short"
    return (
        _fire(me, vehicle)
        or (me.does("dangerous_driving") if falling_behind else None)
        or (me.does("ram", target=pursuit.quarry) if me.temper.bold else None)
        or _shoot(me, vehicle)
        or me.does_if_free("evade")
    )


def _close_in(me: Actor, vehicle: VehicleCard, action: str) -> Move:
    zones = [foe.zone for foe in _foes(me, vehicle)] or [foe.zone or 0 for foe in me.foes]
    gap = zones[0] - vehicle.zone if zones else 0
    ways = me.seat.allowed(me.id, action)
    best = min(ways, key=lambda way: abs(gap - way.targets["by"]), default=None)
    return best if best and abs(gap - best.targets["by"]) < abs(gap) else None


def _dogfight(me: Actor, vehicle: VehicleCard) -> Move:
    """With a gunner to do the shooting, or a foe on its tail, a pilot goes for the advantage."""
    foes = _foes(me, vehicle)
    if me.free_maneuvers:
        wary = not me.temper.bold or any("advantage" in foe.marks for foe in foes)
        evasion = me.does("evade") if wary else None
        if move := evasion or _close_in(me, vehicle, "reposition") or me.does("brace_for_impact"):
            return move
    has_gunner = any(rider.post == "gunner" and rider.able for rider in vehicle.crew)
    if foes and (has_gunner or "advantage" in foes[0].marks):
        return me.does("gain_the_advantage", target=foes[0].id) or _shoot(me, vehicle)
    return _shoot(me, vehicle)


def _crew(me: Actor, vehicle: VehicleCard) -> Move:
    if not me.has_action:
        return me.does_if_free("ready_weapon")
    if urgent := me.does("fight_the_fire") or me.does("emergency_repairs", vehicle=vehicle.id):
        return urgent
    handy = me.sheet.skill("mechanics").ranks
    strained = _spare_strain(vehicle) < SYSTEM_STRAIN_KEPT
    if (handy or strained) and (repair := _mend(me, vehicle)):
        return repair
    if shot := _shoot(me, vehicle):
        return me.does_if_free("aim") or shot
    return me.does_if_free("ready_weapon") or me.does("copilot") or _mend(me, vehicle)


def _mend(me: Actor, vehicle: VehicleCard) -> Move:
    """The one attempt at the hull is kept until there is something worth mending."""
    hull = me.does("damage_control", vehicle=vehicle.id, track="hull")
    return (
        (hull if _numbers(vehicle).hull > 2 else None)
        or me.does("damage_control", vehicle=vehicle.id, track="strain")
        or me.does("repair_critical_hit", vehicle=vehicle.id)
    )


def _fire(me: Actor, vehicle: VehicleCard) -> Move:
    for foe in _foes(me, vehicle):
        if shots := list(me.seat.allowed(me.id, "fire", target=foe.id, auto_fire=False)):
            damage = {mount.id: mount.damage for mount in vehicle.weapons or ()}
            return max(shots, key=lambda shot: damage[shot.targets["weapon"]])
    return None


def _shoot(me: Actor, vehicle: VehicleCard) -> Move:
    """The vehicle's weapons first, then a person who is in the open, then a vehicle."""
    if not me.has_action:
        return None
    return _fire(me, vehicle) or next(_small_arms(me, vehicle), None)


def _small_arms(me: Actor, vehicle: VehicleCard) -> Iterator[Offer[Scene]]:
    for action in ("fire_at_person", "attack"):
        for foe in sorted(me.foes, key=me.card.distance_to):
            yield from me.seat.allowed(me.id, action, target=foe.id)
    for other in _foes(me, vehicle):
        yield from me.seat.allowed(me.id, "attack_vehicle", target=other.id)


def answer(seat: Outlook[Scene], question: Question, offered: list[str]) -> str:
    """To one of `QUESTIONS`. The GM's bot makes a third of all mishaps a minor collision."""
    if question.name in ("astray", "unsteered"):
        harmless = "stop" if "stop" in offered else offered[-1]
        return "minor" if seat.random.randrange(3) == 0 else harmless
    vehicle = seat.view.traffic.carrying(question.who)
    if question.name == "course" or not vehicle or vehicle.strain_left is None:
        return offered[-1]
    costs = {id: int(id) if id.isdigit() else BARREL_ROLL_STRAIN for id in offered[:-1]}
    spare = _spare_strain(vehicle) - SYSTEM_STRAIN_KEPT
    return next((id for id, cost in costs.items() if cost <= spare), offered[-1])
