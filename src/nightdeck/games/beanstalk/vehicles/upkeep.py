"""What happens to vehicles as turns, rounds, encounters and days go by."""

from nightdeck.engine.edits import fill_in
from nightdeck.engine.requests import Option, ask, pick
from nightdeck.engine.state import THE_GM
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.combat.criticals import suffer_wounds
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.vehicles import chase
from nightdeck.games.beanstalk.vehicles.boarding import fill_the_posts, keep_together
from nightdeck.games.beanstalk.vehicles.critical_hits import collide
from nightdeck.games.beanstalk.vehicles.damage import destroy, mend_strain
from nightdeck.games.beanstalk.vehicles.deeds import take_the_controls
from nightdeck.games.beanstalk.vehicles.garage import follow_own_entries, free_name
from nightdeck.games.beanstalk.vehicles.maneuvers import forced_courses, make_forced_move, set_speed
from nightdeck.games.beanstalk.vehicles.state import Spent, Vehicle
from nightdeck.games.beanstalk.vehicles.stats import (
    aboard,
    in_sight,
    pilot_of,
    steered_by,
    top_speed,
)
from nightdeck.games.beanstalk.vehicles.stunts import COLLISIONS
from nightdeck.games.beanstalk.vehicles.tractor import drop_lost_holds
from nightdeck.names import slug


def begin_turn(scene: Scene, character: Character) -> None:
    for vehicle in scene.traffic.vehicles.values():
        vehicle.marks = [
            mark
            for mark in vehicle.marks
            if not (mark.ends_early and mark.timer)
            or (mark.timer.of, mark.timer.turns) != (character.id, 1)
        ]


async def end_turn(scene: Scene, character: Character) -> None:
    if (vehicle := steered_by(scene, character)) and forced_courses(scene, vehicle):
        take_the_controls(scene, character, vehicle)
        await _ask_the_way(scene, vehicle, character)


async def _ask_the_way(scene: Scene, vehicle: Vehicle, pilot: Character | None) -> None:
    if ways := forced_courses(scene, vehicle):
        question = f"{vehicle.name} is at speed {vehicle.speed}, and must move. Where to?"
        options = [(Option(str(by), way), by) for by, way in ways.items()]
        make_forced_move(scene, vehicle, await pick(pilot or THE_GM, "course", question, options))


def tick(scene: Scene, of: str) -> None:
    """A turn of the character `of` has ended or, with nobody named, a round."""
    for vehicle in scene.traffic.vehicles.values():
        for mark in list(vehicle.marks):
            if mark.timer and mark.timer.of == of:
                mark.timer.turns = max(0, mark.timer.turns - 1)
                if not mark.timer.turns:
                    vehicle.marks.remove(mark)
                    _ease_off(scene, vehicle, mark.kind)


def _ease_off(scene: Scene, vehicle: Vehicle, ended: str) -> None:
    if ended == "full-throttle" and vehicle.speed > top_speed(vehicle):
        set_speed(scene, vehicle, top_speed(vehicle))


async def end_round(scene: Scene) -> None:
    if not scene.traffic.vehicles:
        return
    for vehicle in in_sight(scene):
        if vehicle.speed and not (pilot_of(scene, vehicle) or vehicle.spent.move):
            await _run_unsteered(scene, vehicle)
    if quarry := scene.traffic.quarry:
        chase.end_round(scene, quarry)
    for vehicle in scene.traffic.vehicles.values():
        await _worsen(scene, vehicle)
        vehicle.spent = Spent()


async def _run_unsteered(scene: Scene, vehicle: Vehicle) -> None:
    await _ask_the_way(scene, vehicle, None)
    options = [
        *COLLISIONS,
        Option("stop", "Nothing: it stops"),
        Option("on", "Nothing: it runs on"),
    ]
    question = f"Nobody is steering {vehicle.name}. What does it hit?"
    chosen = (await ask(THE_GM, "unsteered", question, options)).id
    if chosen in ("major", "minor"):
        await collide(scene, vehicle, major=chosen == "major")
    if vehicle.speed and chosen in ("major", "stop"):
        set_speed(scene, vehicle, 0)


async def _worsen(scene: Scene, vehicle: Vehicle) -> None:
    for character in aboard(scene, vehicle) if vehicle.burning else ():
        if character.alive:
            await suffer_wounds(scene, character, scene.traffic.fire_wounds, "fire")
    for timer in (harm.fatal_in for harm in vehicle.harms if harm.fatal_in):
        timer.turns = max(0, timer.turns - 1)
        if not (timer.turns or vehicle.destroyed):
            destroy(scene, vehicle)
    if vehicle.speed and vehicle.compromised("propulsion"):
        set_speed(scene, vehicle, 0 if vehicle.overstrained else vehicle.speed - 1)


def end_encounter(scene: Scene) -> None:
    """A chase that is the scene's goal is kept, to show who won or to be taken up again."""
    if scene.traffic.chase and not scene.goal.chase:
        scene.traffic.chase = None
    for vehicle in scene.traffic.vehicles.values():
        _shake_off(vehicle)


def _shake_off(vehicle: Vehicle) -> None:
    vehicle.marks, vehicle.spent = [], Spent()
    most = 0 if vehicle.compromised("propulsion") else vehicle.max_speed
    vehicle.speed = min(vehicle.speed, most)


def pass_days(scene: Scene, days: int) -> None:
    for vehicle in (v for v in scene.traffic.vehicles.values() if not v.destroyed):
        vehicle.patched_in, vehicle.burning = None, False
        if any(harm.fatal_in for harm in vehicle.harms):
            destroy(scene, vehicle)
        elif vehicle.strain:
            mend_strain(vehicle, days, "rest")


def settle(scene: Scene) -> None:
    if not scene.traffic.vehicles:
        return
    if scene.own.vehicle or scene.own.vehicle_weapon:
        follow_own_entries(scene)
    for vehicle in scene.traffic.vehicles.values():
        if vehicle.destroyed or vehicle.parked:
            vehicle.crew, vehicle.speed = {}, 0
        vehicle.crew = {c.id: vehicle.crew[c.id] for c in aboard(scene, vehicle) if not c.left}
        keep_together(scene, vehicle)
        drop_lost_holds(scene, vehicle)
    chase.settle_chase(scene)


def carry_over(old: Scene, new: Scene) -> None:
    """The party's vehicles are parked, unless the new scene has a place for one of that name."""
    traffic, kept = new.traffic, old.traffic
    fill_in(traffic, kept, "hull_price", "fire_wounds", "component_repair")
    for vehicle in (v for v in kept.vehicles.values() if v.side == "party" and not v.destroyed):
        _shake_off(vehicle)
        vehicle.crew, vehicle.parked, vehicle.speed = {}, True, 0
        twin = traffic.vehicles.get(vehicle.id)
        if twin and (twin.side, twin.kind) == ("party", vehicle.kind):
            vehicle.crew, vehicle.parked = twin.crew, twin.parked
            vehicle.zone, vehicle.speed = twin.zone, twin.speed
        elif twin:
            vehicle.name = free_name(new, vehicle.name)
            vehicle.id = slug(vehicle.name)
        traffic.vehicles[vehicle.id] = vehicle
    fill_the_posts(new)
