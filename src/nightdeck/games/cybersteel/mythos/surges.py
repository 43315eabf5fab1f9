"""The time that passes in a Nexus zone: its safe interval, its surges and its escalation."""

from nightdeck.engine.events import EVERYONE, tell
from nightdeck.engine.requests import Option, offer
from nightdeck.games.cybersteel.combat.conditions import inflict
from nightdeck.games.cybersteel.combat.harm import hurt
from nightdeck.games.cybersteel.combatants import Combatant
from nightdeck.games.cybersteel.effects import MOST_AMOUNT
from nightdeck.games.cybersteel.mythos import exposure
from nightdeck.games.cybersteel.mythos.exposure import expose
from nightdeck.games.cybersteel.mythos.state import SURGING, Consequence, Zone
from nightdeck.games.cybersteel.mythos.zones import note_overwhelmed, occupants
from nightdeck.games.cybersteel.state import Scene


async def pass_a_round(scene: Scene, zone: Zone) -> None:
    if not zone.felt:
        return
    for each in occupants(scene, zone):
        stay = zone.inside[each.id]
        stay.rounds += 1
        if 0 < zone.safe_interval < stay.rounds and exposure.is_tracked(each):
            stay.rounds = 1
            await expose(scene, each, 1, "Past the safe interval")
    if zone.surge_every:
        zone.since_surge = min(zone.surge_every, zone.since_surge + 1)
        if zone.since_surge == zone.surge_every:
            await surge(scene, zone)


async def surge(scene: Scene, zone: Zone) -> None:
    zone.since_surge = 0
    if zone.held_off or await _grounded(scene, zone):
        zone.held_off = False
        tell(EVERYONE, lambda: f"{zone.name} strains, and the surge is prevented.")
    else:
        await suffer(scene, zone, zone.surge, occupants(scene, zone), f"{zone.name} surges")


async def _grounded(scene: Scene, zone: Zone) -> bool:
    for each in occupants(scene, zone):
        if each.able and not each.secret and (left := exposure.containment_left(scene, each)):
            option = Option("containment", "Prevent it", f"1 of {left} Containment Uses")
            if await offer(each, f"{zone.name} is about to surge.", option):
                track = exposure.subject(scene, each)
                track.contained = min(MOST_AMOUNT, track.contained + 1)
                return True
    return False


async def suffer(
    scene: Scene, zone: Zone, result: Consequence, victims: list[Combatant], why: str
) -> None:
    tell(EVERYONE, lambda: f"{why}. {result.what}".strip())
    for each in victims:
        if result.damage:
            await hurt(scene, each, [("mythos", result.damage)], zone.name)
        if result.condition:
            inflict(scene, each, result.condition)
        if result.exposure and exposure.is_tracked(each):
            await expose(scene, each, result.exposure, why)
        if result.burn and not each.is_machine:
            await exposure.roll_burn(scene, each)
    if result.escalates:
        _escalate(scene, zone)


def _escalate(scene: Scene, zone: Zone) -> None:
    zone.escalation = min(zone.escalates_at, zone.escalation + 1)
    tell(EVERYONE, lambda: f"{zone.name}: escalation {zone.escalation}/{zone.escalates_at}.")
    if zone.escalation == zone.escalates_at and zone.intensity < SURGING:
        zone.escalation, zone.intensity = 0, zone.intensity + 1
        tell(EVERYONE, lambda: f"{zone.name} rises to Intensity {zone.intensity}.")
        note_overwhelmed(scene, zone)
