"""Casting: the tier that a margin gives, and the backlash that may follow."""

from nightdeck.dice.die import d
from nightdeck.engine.checks import DiceCheck, OneDie
from nightdeck.engine.requests import Option, pick
from nightdeck.games.aetherfall import rolls, sheet, zones
from nightdeck.games.aetherfall.catalog import SPELL_TIERS, WILD_EFFECTS, Spell, SpellTier
from nightdeck.games.aetherfall.characters import Character
from nightdeck.games.aetherfall.checks import (
    Hazard,
    PercentileCheck,
    WildCheck,
    has_wider_criticals,
)
from nightdeck.games.aetherfall.sight import tell_of
from nightdeck.games.aetherfall.state import Scene

BACKLASH_DAMAGE = "1d4"
WILD_BACKLASH, WILD_EFFECT_CHANCE = 5, 25
WILD_CONTROL = (26, 51)
"""From each of these targets, a wild caster can step down one more tier."""
STAGES = ("", "worsened", "permanent")
"""Of a wild effect, by the times that it has come up since a long rest."""


def casting_check(scene: Scene, caster: Character, title: str = "Casting") -> PercentileCheck:
    zone = scene.zones[caster.zone]
    shown, veiled = zones.open_or_veiled(scene, zone, zones.on_magic(zone))
    return (WildCheck if caster.path == "wild" else PercentileCheck)(
        "casting",
        title,
        sheet.base(scene, caster, "casting"),
        (*sheet.injuries(caster), *shown),
        wider_criticals=has_wider_criticals(scene.rulings),
        veiled=veiled,
        reminder="Mark any exhaustion from the spell on the sheet.",
    )


def tiers_within(margin: int) -> list[SpellTier]:
    """From Weak up to the one that the margin gives."""
    return [tier for tier in SPELL_TIERS.values() if margin >= tier.margin]


async def cast(
    scene: Scene, caster: Character, spell: Spell, check: PercentileCheck
) -> SpellTier | None:
    """The tier that it is cast at, unless it misfires."""
    result = await rolls.make(scene, caster, check)
    if not result.success:
        tell_of(scene, caster, lambda: f"{caster.name}'s {spell.name} misfires.")
        return None
    tier = await _choose_tier(caster, tiers_within(result.margin), check.target)
    tell_of(
        scene, caster, lambda: f"{caster.name} casts {spell.name} at {tier.name}. {tier.summary}"
    )
    zones.shift(scene, scene.zones[caster.zone], tier.accumulation)
    return tier


async def _choose_tier(caster: Character, tiers: list[SpellTier], target: int) -> SpellTier:
    if caster.path == "wild":
        tiers = tiers[-1 - sum(target >= least for least in WILD_CONTROL) :]
    options = [(Option(tier.name.lower(), tier.name, _price(caster, tier)), tier) for tier in tiers]
    return await pick(caster, "tier", "Cast it at which tier?", options)


def _price(caster: Character, tier: SpellTier) -> str:
    return f"zone {tier.accumulation:+} · backlash {backlash_check(caster, tier).target}%"


def backlash_check(caster: Character, tier: SpellTier | None) -> PercentileCheck:
    tier = tier or SPELL_TIERS["weak"]  # Ruling misfire-backlash.
    wild = "Wild caster", WILD_BACKLASH * (caster.path == "wild")
    return Hazard("backlash", "Backlash", (tier.name, tier.backlash), (wild,))


async def risk_backlash(
    scene: Scene, caster: Character, spell: Spell, tier: SpellTier | None
) -> None:
    if not (await rolls.chance(scene, caster, backlash_check(caster, tier))).success:
        return
    tell_of(scene, caster, lambda: f"Backlash! {spell.backlash}")
    damage = DiceCheck("backlash", "Backlash damage", BACKLASH_DAMAGE)
    rolls.wound(scene, caster, await rolls.chance(scene, caster, damage), "backlash")
    wild = Hazard("wild-effect", "Wild effect", ("After a backlash", WILD_EFFECT_CHANCE))
    if (await rolls.chance(scene, caster, wild)).success:
        await _wild_effect(scene, caster)


async def _wild_effect(scene: Scene, caster: Character) -> None:
    which = OneDie("wild-effect", "Which wild effect", d(len(WILD_EFFECTS)))
    effect = list(WILD_EFFECTS)[await rolls.chance(scene, caster, which) - 1]
    caster.wild_effects[effect] = min(len(STAGES), caster.wild_effects.get(effect, 0) + 1)
    tell_of(
        scene, caster, lambda: f"Wild effect on {caster.name}: {wild_effect_name(caster, effect)}."
    )


def wild_effect_name(caster: Character, effect: str) -> str:
    stage = STAGES[max(1, min(len(STAGES), caster.wild_effects[effect])) - 1]
    return ", ".join(filter(None, [WILD_EFFECTS[effect].name, stage]))


def rest(caster: Character) -> None:
    caster.wild_effects = {id: n for id, n in caster.wild_effects.items() if n >= len(STAGES)}
