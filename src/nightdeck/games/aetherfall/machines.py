"""Guns, devices and engines, and how each fails."""

from collections.abc import Sequence

from nightdeck.engine.checks import DiceCheck
from nightdeck.engine.state import THE_GM
from nightdeck.games.aetherfall import rolls, sheet, sight, zones
from nightdeck.games.aetherfall.catalog import (
    DEVICE_CLASSES,
    ENGINE_FAILURES,
    MALFUNCTIONS,
    Fault,
    Vehicle,
    Weapon,
    row_for,
)
from nightdeck.games.aetherfall.characters import Character, Design
from nightdeck.games.aetherfall.checks import PercentileCheck
from nightdeck.games.aetherfall.sight import tell_of
from nightdeck.games.aetherfall.state import Scene, Zone
from nightdeck.games.aetherfall.track import places

GALVANIC_MALFUNCTION, UNSTABLE_MALFUNCTION = 1, 2
Machine = Weapon | Vehicle | Design


def reliability_check(scene: Scene, zone: Zone, machine: Machine) -> PercentileCheck | None:
    """Nothing, for a blade or a horse."""
    if machine.reliability is None:
        return None
    base, title = ("Reliability", machine.reliability), f"Reliability of the {machine.name}"
    shown, veiled = zones.open_or_veiled(scene, zone, zones.on_machines(zone))
    return PercentileCheck("reliability", title, base, shown, by_character=False, veiled=veiled)


async def works(scene: Scene, user: Character, machine: Machine, *, chosen: bool = False) -> bool:
    """The roll waits for a player's dice where it is the one that they have `chosen` to make."""
    check = reliability_check(scene, scene.zones[user.zone], machine)
    throw = rolls.make if chosen else rolls.chance
    return check is None or (await throw(scene, user, check)).success


def out_of_order(name: str, fault: Fault) -> str:
    remedy = "Clear it first." if fault == "jammed" else "The GM can mark it as repaired."
    return f"The {name} is {fault}. {remedy}"


async def malfunction(
    scene: Scene, user: Character, name: str, *, galvanic: bool, unstable: bool = False
) -> Fault | None:
    """What is wrong with it from now on."""
    bonus = (
        ("Unstable", UNSTABLE_MALFUNCTION)
        if unstable
        else ("Galvanic", GALVANIC_MALFUNCTION * galvanic)
    )
    total = await rolls.chance(
        scene, user, DiceCheck("malfunction", "Malfunction", "1d10", (bonus,))
    )
    row = MALFUNCTIONS[row_for(total, MALFUNCTIONS)]
    tell_of(scene, user, lambda: f"{user.name}'s {name} malfunctions. {row.name}: {row.summary}")
    if row.damage:
        damage = await rolls.chance(scene, user, DiceCheck("damage", "Burst", row.damage))
        rolls.wound(scene, user, damage, "a malfunction")
    return row.fault


def class_of(design: Design) -> str:
    """A Reliability between two classes takes the lower (ruling device-gaps)."""
    reached = [each for each in DEVICE_CLASSES.values() if design.reliability >= each.reliability]
    return reached[-1].name if reached else ""


def warnings(design: Design) -> list[str]:
    """The balance test. The GM answers its three questions, and the numbers raise two doubts."""
    is_free = not design.galvanic and design.charges is None and design.reliability >= 100
    doubts = {
        "It replaces a character's ability.": design.replaces_ability,
        "It costs nothing: no rating, no charges and no chance of failing.": is_free,
        "It costs too little to matter.": design.too_cheap,
        "It solves the problem too cleanly.": design.too_clean,
        "It is less reliable than even a fragile prototype.": not class_of(design),
    }
    return [doubt for doubt, applies in doubts.items() if applies]


async def cross(scene: Scene, travellers: Sequence[Character], zone: Zone) -> None:
    """Enter a zone, which tests any engine (ruling vehicle-check)."""
    zones.enter(scene, travellers, zone)
    for character in travellers:
        if zone.net > 0 and not await works(scene, character, scene.vehicle(character.vehicle)):
            await _engine_fails(scene, character)


async def _engine_fails(scene: Scene, pilot: Character) -> None:
    vehicle, runner = scene.vehicle(pilot.vehicle), scene.runner(pilot.id)
    total = await rolls.chance(scene, pilot, DiceCheck("engine", "Engine failure", "1d6"))
    failure = row_for(total, ENGINE_FAILURES)
    row = ENGINE_FAILURES[failure]
    tell_of(
        scene, pilot, lambda: f"{pilot.name}'s {vehicle.name} falters. {row.name}: {row.summary}"
    )
    if failure == "sputter":
        if runner:
            runner.sputtering = True
    elif vehicle.flies:
        pilot.vehicle = "on-foot"
        await crash(scene, pilot)
    elif failure == "breakdown":
        pilot.vehicle = "on-foot"
    else:
        if runner:
            places.slow(scene, runner, row.counts)
        check = sheet.skill_check(scene, pilot, "piloting", about="Stall")
        if not (await rolls.make(scene, pilot, check)).success:
            await crash(scene, pilot)


async def crash(scene: Scene, pilot: Character) -> None:
    tell_of(scene, pilot, lambda: f"{pilot.name} crashes.")
    damage = await rolls.typed_damage(
        THE_GM, scene.house.crash_damage, pilot, sight.witnesses(scene, pilot)
    )
    rolls.wound(scene, pilot, damage, "a crash")
