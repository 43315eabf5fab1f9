"""Casting a spell, at somebody or at large."""

from collections.abc import Iterable
from typing import Self

from nightdeck.games.aetherfall import magic, rolls
from nightdeck.games.aetherfall.actions.base import Timed, targets
from nightdeck.games.aetherfall.catalog import SpellTier
from nightdeck.games.aetherfall.characters import Character
from nightdeck.games.aetherfall.checks import PercentileCheck
from nightdeck.games.aetherfall.state import Scene


class Cast(Timed):
    spell: str

    @classmethod
    def aims(cls, scene: Scene, me: Character) -> Iterable[Self]:
        return [cls(me.id, spell) for spell in dict.fromkeys(me.spells)]

    def label(self, state: Scene) -> str:
        return f"Cast {state.spell(self.spell).name}"

    def speed(self, scene: Scene, me: Character) -> int:
        return scene.house.casting_speed

    def check(self, scene: Scene, me: Character) -> PercentileCheck:
        return magic.casting_check(scene, me, self.label(scene))

    async def do(self, scene: Scene, me: Character) -> None:
        spell = scene.spell(self.spell)
        tier = await magic.cast(scene, me, spell, self.check(scene, me))
        if tier:
            await self.take_effect(scene, me, tier)
        await magic.risk_backlash(scene, me, spell, tier)

    async def take_effect(self, scene: Scene, me: Character, tier: SpellTier) -> None:
        """What a spell does is narrated, unless it is damage."""


class CastAt(Cast):
    target: str

    @classmethod
    def aims(cls, scene: Scene, me: Character) -> Iterable[Self]:
        harmful = [spell for spell in dict.fromkeys(me.spells) if scene.spell(spell).harms]
        return [cls(me.id, spell, target) for spell in harmful for target in targets(scene, me)]

    def subject(self) -> str:
        return self.target

    def label(self, state: Scene) -> str:
        return f"{super().label(state)} at {state.characters[self.target].name}"

    async def take_effect(self, scene: Scene, me: Character, tier: SpellTier) -> None:
        stand_in = f"{len(magic.tiers_within(tier.margin))}d{scene.house.spell_die}"
        await rolls.strike(scene, me, scene.characters[self.target], stand_in)
