"""Shoves and Grabs."""

from collections.abc import Iterable, Iterator
from typing import ClassVar, Self

from nightdeck.engine.events import tell
from nightdeck.engine.requests import Option, ask
from nightdeck.games.cybersteel import stats
from nightdeck.games.cybersteel.board import places
from nightdeck.games.cybersteel.checks import power_check, roll_for
from nightdeck.games.cybersteel.combat.conditions import end_effects, inflict
from nightdeck.games.cybersteel.combat.forced import force
from nightdeck.games.cybersteel.combat.maneuvers import OnFoe
from nightdeck.games.cybersteel.combat.resolution import earn_critical
from nightdeck.games.cybersteel.combatants import Combatant
from nightdeck.games.cybersteel.effects import Effect
from nightdeck.games.cybersteel.procedures import procedures
from nightdeck.games.cybersteel.rolls.power_roll import PowerRoll
from nightdeck.games.cybersteel.state import Scene
from nightdeck.games.cybersteel.turns import MainAction, Maneuver

SHOVE_METRES = {1: 1, 2: 2, 3: 4}
GRAB_STABILITY = {1: 0, 2: 1}
"""The most Stability that each Tier can grab. Tier 3 grabs any."""


class _Grapple(OnFoe):
    conspicuous: ClassVar[bool] = True

    @classmethod
    def choices(cls, scene: Scene, actor: Combatant) -> Iterable[Self]:
        foes = [] if actor.aboard else places.known_foes(scene, actor)
        near = (foe for foe in foes if places.distance(scene, actor, foe) <= 1 and not foe.aboard)
        return [cls(actor.id, foe.id) for foe in near]

    def rule_objections(self, scene: Scene, actor: Combatant) -> Iterator[str]:
        target = scene.characters[self.target]
        if stats.sizes_larger(target, actor) > 1:
            yield f"{target.name} is more than one size larger than {actor.name}."

    def preview(self, state: Scene, seat: str) -> PowerRoll:
        tags = (self.spends, *self.tags)
        return power_check(state, self.actor(state), "power", self.label(state), tags=tags)

    async def resolve(self, scene: Scene, actor: Combatant) -> None:
        result = await roll_for(actor, self.preview(scene, actor.seat))
        await self.land(scene, actor, scene.characters[self.target], result.tier)
        earn_critical(scene, actor, result, main=self.spends == "main")

    async def land(self, scene: Scene, actor: Combatant, target: Combatant, tier: int) -> None:
        raise NotImplementedError


class Shove(_Grapple, Maneuver):
    verb: ClassVar[str] = "Shove"
    tags: ClassVar[tuple[str, ...]] = ("physical", "limb")

    async def land(self, scene: Scene, actor: Combatant, target: Combatant, tier: int) -> None:
        distance = stats.in_hexes(scene, SHOVE_METRES[tier])
        ways = [Option("prone", "Knock them Prone"), Option("push", f"Push {distance}")]
        if tier == 3 and (await ask(actor, "shove", "Push, or Prone?", ways)).id == "prone":
            inflict(scene, target, "prone")
        else:
            await force(scene, actor, target, "push", distance)
        for procedure in procedures():
            await procedure.shoved(scene, actor, target)


class Grab(_Grapple, MainAction):
    verb: ClassVar[str] = "Grab"
    tags: ClassVar[tuple[str, ...]] = ("physical", "limb", "grab")

    async def land(self, scene: Scene, actor: Combatant, target: Combatant, tier: int) -> None:
        if tier == 3 or stats.stability(target).value <= GRAB_STABILITY[tier]:
            inflict(scene, target, "grabbed", by=actor)
        else:
            tell(target.witnesses, lambda: f"{target.name} is too steady to grab.")


class Release(OnFoe):
    verb: ClassVar[str] = "Release"
    for_bots: ClassVar[bool] = False

    @classmethod
    def choices(cls, scene: Scene, actor: Combatant) -> Iterable[Self]:
        held = (c for c in scene.present() for e in c.effects if _holds(actor, e))
        return [cls(actor.id, c.id) for c in held]

    def rule_objections(self, scene: Scene, actor: Combatant) -> Iterator[str]:
        return iter(())

    async def resolve(self, scene: Scene, actor: Combatant) -> None:
        end_effects(scene.characters[self.target], lambda effect: _holds(actor, effect))


def _holds(grabber: Combatant, effect: Effect) -> bool:
    return effect.condition == "grabbed" and effect.by == grabber.id
