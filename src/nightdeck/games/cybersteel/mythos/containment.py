"""Containing a Nexus zone."""

from collections.abc import Iterable, Iterator
from typing import ClassVar, Self

from nightdeck.engine.events import EVERYONE, tell
from nightdeck.engine.requests import Option, pick
from nightdeck.games.cybersteel.catalog import Component
from nightdeck.games.cybersteel.checks import roll_for, skill_test
from nightdeck.games.cybersteel.combatants import Combatant
from nightdeck.games.cybersteel.mythos.state import Zone
from nightdeck.games.cybersteel.mythos.surges import pass_a_round, suffer
from nightdeck.games.cybersteel.mythos.zones import InZone, known_zones
from nightdeck.games.cybersteel.rolls.skill_checks import SkillCheck
from nightdeck.games.cybersteel.state import Scene
from nightdeck.names import slug


async def contain(scene: Scene, zone: Zone, actor: Combatant, *, success: bool) -> None:
    if success:
        await _gain(scene, zone, actor)
    else:
        await suffer(scene, zone, zone.failure, [actor], "Containment fails")
    if not scene.round:
        await pass_a_round(scene, zone)


async def _gain(scene: Scene, zone: Zone, actor: Combatant) -> None:
    gains = [Option("segment", "Complete a segment")]
    gains += [Option("calm", "Remove an escalation mark")] * bool(zone.escalation)
    gains += [Option("hold", "Prevent the next surge")] * bool(
        zone.surge_every and not zone.held_off
    )
    gain = await pick(actor, "containment-gain", "What does that buy?", ((g, g) for g in gains))
    zone.escalation -= gain.id == "calm"
    zone.held_off |= gain.id == "hold"
    zone.done = min(zone.segments, zone.done + (gain.id == "segment"))
    tell(EVERYONE, lambda: f"{gain.label}. {zone.name} is {zone.done}/{zone.segments} contained.")


def containment_skill(scene: Scene, zone: Zone) -> str:
    """The GM may have typed a Skill that there is not."""
    return slug(zone.skill) if slug(zone.skill) in scene.skills else scene.house.repair_skill


class StabilizeNexus(InZone):
    spends: ClassVar[Component] = "main"

    @classmethod
    def choices(cls, scene: Scene, actor: Combatant) -> Iterable[Self]:
        zones = known_zones(scene) if actor.is_operator else []
        return [cls(actor.id, zone.id) for zone in zones if not zone.contained]

    def label(self, state: Scene) -> str:
        return f"Stabilize {state.mythos.zones[self.zone].name}"

    def rule_objections(self, scene: Scene, actor: Combatant) -> Iterator[str]:
        if actor.id not in (zone := scene.mythos.zones[self.zone]).inside:
            yield f"{actor.name} has to go into {zone.name} first."

    def preview(self, state: Scene, seat: str) -> SkillCheck:
        zone = state.mythos.zones[self.zone]
        skill, difficulty = containment_skill(state, zone), (zone.name, zone.difficulty)
        actor = self.actor(state)
        return skill_test(state, actor, skill, difficulty, title="Stabilize Nexus", tags=["main"])

    async def resolve(self, scene: Scene, actor: Combatant) -> None:
        result = await roll_for(actor, self.preview(scene, actor.seat))
        await contain(scene, scene.mythos.zones[self.zone], actor, success=result.success)
