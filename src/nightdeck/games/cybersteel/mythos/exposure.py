"""Exposure and its Events, protective gear, and Burns."""

from msgspec.structs import replace

from nightdeck.dice.die import d
from nightdeck.engine.checks import OneDie
from nightdeck.engine.events import tell
from nightdeck.engine.requests import roll
from nightdeck.games.cybersteel import stats
from nightdeck.games.cybersteel.combat.conditions import add_effect, inflict
from nightdeck.games.cybersteel.combatants import Combatant
from nightdeck.games.cybersteel.effects import MOST_AMOUNT
from nightdeck.games.cybersteel.mythos.catalog import BURNS, EVENTS, GEAR, Gear, Symptom
from nightdeck.games.cybersteel.mythos.state import EXPOSURE_BOXES, Burn, Subject, Zone
from nightdeck.games.cybersteel.state import Scene

MOST_BURNS = 20


def subject(scene: Scene, combatant: Combatant) -> Subject:
    """To write on. To read, use `record`, which adds nothing to the state."""
    return scene.mythos.subjects.setdefault(combatant.id, Subject())


def record(scene: Scene, combatant: Combatant) -> Subject:
    return scene.mythos.subjects.get(combatant.id) or Subject()


def is_tracked(combatant: Combatant) -> bool:
    return "mythos" in combatant.traits if combatant.is_machine else combatant.is_operator


def zone_of(scene: Scene, combatant: Combatant) -> Zone | None:
    return next((z for z in scene.mythos.zones.values() if combatant.id in z.inside), None)


def intensity_at(scene: Scene, combatant: Combatant) -> int:
    zone = zone_of(scene, combatant)
    return zone.felt if zone else 0


def gear(scene: Scene, id: str) -> Gear:
    return GEAR.get(id) or scene.own.tables["mythos-gear"][id]


def gear_of(scene: Scene, combatant: Combatant) -> dict[str, Gear]:
    return {id: gear(scene, id) for id in combatant.attunement.gear}


def working_gear(scene: Scene, combatant: Combatant) -> dict[str, Gear]:
    zone, out = zone_of(scene, combatant), record(scene, combatant).jammed
    if zone and not scene.switched("intensity-limit"):
        out = out + zone.inside[combatant.id].overwhelmed
    felt, worn = zone.felt if zone else 0, gear_of(scene, combatant)
    return {id: each for id, each in worn.items() if each.limit >= felt and id not in out}


def shield_left(scene: Scene, combatant: Combatant) -> int:
    shield = sum(each.shield for each in working_gear(scene, combatant).values())
    return max(0, shield - record(scene, combatant).shielded)


def containment_left(scene: Scene, combatant: Combatant) -> int:
    uses = sum(each.containment for each in working_gear(scene, combatant).values())
    return max(0, uses - record(scene, combatant).contained)


async def expose(scene: Scene, target: Combatant, marks: int, why: str) -> None:
    """One at a time (ruling exposure-overflow). It never causes Divergence."""
    track = subject(scene, target)
    for _ in range(marks):
        if shield_left(scene, target):
            track.shielded = min(MOST_AMOUNT, track.shielded + 1)
            tell(target.insiders, lambda: f"{why}: {target.name}'s Exposure Shield takes it.")
            continue
        boxes = track.exposure + 1
        tell(target.insiders, lambda: f"{why}: {target.name}'s Exposure {boxes}/{EXPOSURE_BOXES}.")
        track.exposure = boxes % EXPOSURE_BOXES
        if boxes == EXPOSURE_BOXES:
            await _event(scene, target)
            if scene.switched("exposure-overflow"):
                return


def event_die() -> OneDie[int]:
    return OneDie("exposure-event", "Exposure Event", d(6))


async def _event(scene: Scene, target: Combatant) -> None:
    id = list(EVENTS)[await roll(target, event_die(), target.witnesses) - 1]
    event, track = EVENTS[id], subject(scene, target)
    tell(target.witnesses, lambda: f"{target.name}: {event.name}. {event.summary}")
    lift(target, event)
    _afflict(scene, target, event)
    if id == "biological-stress" and stats.recoveries_left(scene, target):
        target.recoveries_spent += 1
    elif id == "visible-manifestation":
        track.attention = min(MOST_AMOUNT, track.attention + 1)
    elif id == "material-instability":
        whole = [each for each in gear_of(scene, target) if each not in track.jammed]
        if target.is_machine:
            inflict(scene, target, "overheated")
        elif whole:
            track.jammed.append(whole[0])
            tell(target.witnesses, lambda: f"{gear_of(scene, target)[whole[0]].name} is Jammed.")


def _afflict(scene: Scene, target: Combatant, symptom: Symptom) -> None:
    for effect in symptom.effects:
        if effect.condition:
            inflict(scene, target, effect.condition, lasts=effect.lasts, source=symptom.name)
        else:
            add_effect(scene, target, replace(effect, source=symptom.name))
        if effect.rule.frailer:
            target.set_current(target.current)
    signs = subject(scene, target).signs
    if symptom.visible and symptom.name not in signs:
        signs.append(symptom.name)


def lift(target: Combatant, symptom: Symptom) -> None:
    target.effects = [effect for effect in target.effects if effect.source != symptom.name]


async def roll_burn(scene: Scene, target: Combatant) -> None:
    face = await roll(target, OneDie("burn", "Mythos Burn", d(10)), target.witnesses)
    suffer_burn(scene, target, list(BURNS)[face - 1])


def suffer_burn(scene: Scene, target: Combatant, id: str) -> None:
    """A repeat is what worsens a Burn, and so what Stabilizing prevents (ruling burn-repeats)."""
    burns, entry = subject(scene, target).burns, BURNS[id]
    cared_for = any(each.burn == id and each.treatment != "untreated" for each in burns)
    if cared_for or len(burns) >= MOST_BURNS:
        tell(target.witnesses, lambda: f"{target.name}'s {entry.name} gets no worse.")
        return
    burns.append(Burn(id))
    tell(target.witnesses, lambda: f"{target.name} suffers a Burn: {entry.name}. {entry.summary}")
    _afflict(scene, target, entry)


def remove_burn(scene: Scene, patient: Combatant, id: str) -> None:
    track = subject(scene, patient)
    track.burns = [each for each in track.burns if each.burn != id]
    lift(patient, BURNS[id])
    tell(patient.witnesses, lambda: f"{patient.name} is rid of {BURNS[id].name}.")


def recover(scene: Scene, combatant: Combatant) -> None:
    """Between operations. Field Treatment wears off, and leaves its Burn Stabilized."""
    old = record(scene, combatant)
    for event in EVENTS.values():
        lift(combatant, event)
    scene.mythos.subjects[combatant.id] = Subject(attention=old.attention, burns=old.burns)
    for burn in old.burns:
        if burn.treatment == "field-treated":
            burn.treatment = "stabilized"
            if not BURNS[burn.burn].visible:
                _afflict(scene, combatant, BURNS[burn.burn])
