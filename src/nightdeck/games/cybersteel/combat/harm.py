"""Damage, from Resistance to the consequence roll, and healing."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from nightdeck.engine.events import tell
from nightdeck.engine.sums import Term
from nightdeck.games.cybersteel.checks import roll_for, save_check
from nightdeck.games.cybersteel.combat.injuries import CAPPED, UNCAPPED, roll_consequence
from nightdeck.games.cybersteel.combatants import DEATH_MARKS, Combatant
from nightdeck.games.cybersteel.ghosting import agora
from nightdeck.games.cybersteel.procedures import procedures
from nightdeck.games.cybersteel.state import Scene

FALL_DAMAGE, WORST_FALL = 2, 50


def _damage_after_defenses(scene: Scene, target: Combatant, amount: int, type: str) -> int:
    """In the order of the ruling damage-order."""
    if not amount or type in target.immunities:
        return 0
    if type in target.weaknesses:
        extra = target.weaknesses[type]
        amount += extra if extra and not scene.switched("weakness") else amount
    return max(0, amount - target.resistances.get(type, 0))


class Wound(NamedTuple):
    """What got through, and what it leaves for the last step of the damage sequence."""

    amount: int = 0
    cap: int = 0
    """Of its consequence roll, if it brings one."""
    felled: bool = False


async def hurt(
    scene: Scene,
    target: Combatant,
    amounts: Iterable[Term],
    source: str,
    *,
    ongoing: bool = False,
    in_agora: bool = False,
) -> None:
    """Damage that comes with no forced movement and no conditions."""
    dealt = await wound(scene, target, amounts, source, ongoing=ongoing, in_agora=in_agora)
    await follow_through(scene, target, dealt)


async def wound(
    scene: Scene,
    target: Combatant,
    amounts: Iterable[Term],
    source: str,
    *,
    critical: bool = False,
    ongoing: bool = False,
    injures: bool = False,
    in_agora: bool = False,
) -> Wound:
    """Deal an amount of each damage type as one hit. `in_agora` holds even if the scene is not."""
    amount = sum([_damage_after_defenses(scene, target, n, type) for type, n in amounts])
    if in_agora := in_agora or scene.ghosting.agora:
        amount //= 2
    if not amount or target.dead:
        tell(target.witnesses, lambda: f"{target.name} takes no damage from {source}.")
        return Wound()
    absorbed = min(amount, target.temporary)
    target.temporary -= absorbed
    before, was_vulnerable, was_critical = target.current, target.vulnerable, target.critical
    if amount > absorbed:
        target.set_current(before - amount + absorbed)
        target.lost_in_all += before - target.current
    if felled := bool(before) and not target.current:
        target.falls.append(source)
    _announce(target, amount, source)
    for procedure in procedures():
        await procedure.harmed(scene, target, amount)
    counts = amount > absorbed and not (ongoing and scene.switched("ongoing-damage"))
    if in_agora and agora.is_knocked_out(scene, target):
        agora.knock_out(scene, target)
        return Wound(amount)
    if felled:
        _fall(scene, target)
        return Wound(amount, UNCAPPED, felled=True)
    if counts and not before:
        _hurt_while_down(target, 2 if critical else 1)
    elif counts and (was_vulnerable or injures):
        uncapped = target.critical if scene.switched("zone-timing") else was_critical
        return Wound(amount, UNCAPPED if uncapped or injures else CAPPED)
    return Wound(amount)


async def follow_through(scene: Scene, target: Combatant, dealt: Wound) -> None:
    """The consequence roll, and the crash of whatever the hit or that roll has Disabled."""
    was_running = not target.down
    if dealt.cap and not target.beaten:
        await roll_consequence(scene, target, dealt.cap, at_zero=dealt.felled)
    if dealt.felled or (was_running and target.down):
        await crash(scene, target)


def _announce(target: Combatant, amount: int, source: str) -> None:
    def plainly() -> str:
        zone = "Critical" if target.critical else "Vulnerable" if target.vulnerable else ""
        now = f", and is {zone}" if zone and target.current else ""
        return f"{target.name} takes {amount} from {source}{now}."

    def in_full() -> str:
        buffer = f", and {target.temporary} temporary" * bool(target.temporary)
        return f"{plainly()} {target.vital} {target.current}/{target.maximum}{buffer}."

    tell(target.insiders, in_full, others=None if target.secret else plainly)


def _fall(scene: Scene, target: Combatant) -> None:
    target.stability_marks = target.death_marks = 0
    if target.is_machine:
        target.death_marks = DEATH_MARKS * target.fragile
    elif not target.is_operator and scene.house.adversaries_drop:
        target.out = True
    tell(target.witnesses, lambda: f"{target.name} is {state_of(target)}.")


def _hurt_while_down(target: Combatant, marks: int) -> None:
    if not (target.is_machine or target.out):
        if target.stability_marks >= DEATH_MARKS:
            target.stability_marks = 0
        _mark_death(target, marks)


def _mark_death(target: Combatant, marks: int) -> None:
    target.death_marks = min(DEATH_MARKS, target.death_marks + marks)
    count = f"{target.name} has {target.death_marks} of {DEATH_MARKS} Death marks."
    tell(target.witnesses, lambda: f"{target.name} dies." if target.dead else count)


async def death_save(scene: Scene, target: Combatant, *edges: Term) -> None:
    check = save_check(scene, target, "Death save", *edges)
    check = replace(check, results=("a Death mark", "a Stability mark"))
    if not (await roll_for(target, check)).success:
        _mark_death(target, 1)
        return
    target.stability_marks += 1
    if target.dying:
        marks = f"{target.stability_marks} of {DEATH_MARKS} Stability marks"
        tell(target.witnesses, lambda: f"{target.name} has {marks}.")
    else:
        stabilize(target)


def stabilize(target: Combatant) -> None:
    target.stability_marks, target.death_marks = DEATH_MARKS, 0
    tell(target.witnesses, lambda: f"{target.name} is stable.")


async def crash(scene: Scene, vehicle: Combatant) -> None:
    """Its occupants save, or take the damage that its stat block lists."""
    for occupant in scene.riders(vehicle):
        check = save_check(scene, occupant, f"Save against the crash of {vehicle.name}")
        check = replace(check, results=("thrown about", "unhurt"))
        if vehicle.crash_damage and not (await roll_for(occupant, check)).success:
            await hurt(scene, occupant, [("kinetic", vehicle.crash_damage)], "the crash")


async def fall(scene: Scene, target: Combatant, hexes: int) -> None:
    damage = min(WORST_FALL, FALL_DAMAGE * hexes) - target.attributes.reflex
    await hurt(scene, target, [("kinetic", max(0, damage))], "a fall")


def restore(target: Combatant, points: int) -> None:
    """Rūḥ or Énergeia. The caller has checked that it is the right one of the two."""
    if target.dead or not points:
        return
    before = target.current
    target.set_current(before + points)
    target.come_round()
    text = f"{target.name} regains {target.current - before} {target.vital}"
    tell(
        target.insiders,
        lambda: f"{text}, to {target.current}/{target.maximum}.",
        others=None if target.secret else lambda: f"{target.name} recovers.",
    )


def state_of(combatant: Combatant) -> str:
    """As anybody can see it."""
    if combatant.dead:
        return "destroyed" if combatant.is_machine else "dead"
    if not (combatant.harm or combatant.injuries):
        return "unhurt"
    if combatant.down:
        resting = "out" if combatant.out else "stable"
        return "Disabled" if combatant.is_machine else "Dying" if combatant.dying else resting
    if combatant.vulnerable:
        return "Critical" if combatant.critical else "Vulnerable"
    return "hurt" if combatant.current < combatant.maximum else "unhurt"
