"""Triggered defenses, which come after the dice and before the effects."""

from collections.abc import Iterator

from nightdeck.engine.events import tell
from nightdeck.engine.requests import Option, offer
from nightdeck.games.cybersteel.board import places
from nightdeck.games.cybersteel.catalog import Talent
from nightdeck.games.cybersteel.combat.conditions import reveal
from nightdeck.games.cybersteel.combat.targeting import against_armor
from nightdeck.games.cybersteel.combat.use import Use
from nightdeck.games.cybersteel.combatants import Combatant
from nightdeck.games.cybersteel.state import Scene


def can_react(scene: Scene, combatant: Combatant) -> bool:
    return combatant.able and not (scene.is_surprised(combatant) or combatant.has("stunned"))


async def react(use: Use) -> int:
    """Offer each defense that could change the result. Returns the damage that they prevent."""
    blocked = 0
    for defender, id, talent in list(_defenses(use)):
        damaging = use.talent.line(use.tier).damage and against_armor(use, use.target) is not None
        if not ((talent.blocks and damaging) or (talent.lowers_tier and use.tier > 1)):
            continue
        question = f"{use.actor.name} has Tier {use.tier} with {use.title}. Use {talent.name}?"
        price = f"once a {talent.once_per}" if talent.once_per else ""
        if await offer(defender, question, Option(id, talent.name, price)):
            reveal(use.scene, defender)
            if talent.once_per:
                defender.used[id] = talent.once_per
            use.tier = max(1, use.tier - talent.lowers_tier)
            blocked += talent.blocks
            tell(defender.witnesses, lambda: f"{defender.name} uses {talent.name}.")
    return blocked


def _defenses(use: Use) -> Iterator[tuple[Combatant, str, Talent]]:
    scene, target = use.scene, use.target
    for defender in scene.allies(target):
        for id in dict.fromkeys(defender.talents):
            talent = scene.talent(id)
            if talent.cost != "reaction" or id in defender.used or not can_react(scene, defender):
                continue
            guards = talent.target == "ally" and not target.secret
            if defender is target or (
                guards and places.distance(scene, defender, target) <= talent.reach
            ):
                yield defender, id, talent
