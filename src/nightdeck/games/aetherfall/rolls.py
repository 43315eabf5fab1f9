"""Whose dice wait, and the damage that somebody types in."""

from collections.abc import Sequence

from nightdeck.engine.checks import Check, DiceCheck, R
from nightdeck.engine.events import Audience
from nightdeck.engine.requests import Option, Roll, Rolled, roll, roll_or_choose, roll_together
from nightdeck.engine.schema import at, conform
from nightdeck.engine.state import MOST_COUNT, Count, Piece
from nightdeck.games.aetherfall import sheet
from nightdeck.games.aetherfall.characters import Character
from nightdeck.games.aetherfall.checks import PercentileCheck, Result
from nightdeck.games.aetherfall.opposed import OpposedResult, opposed_check
from nightdeck.games.aetherfall.sight import sees_sheet, tell_of
from nightdeck.games.aetherfall.state import Scene


def _request(scene: Scene, character: Character, check: Check[R]) -> Roll[R]:
    automatic = not (character.player or scene.all_dice_wait)
    return Roll(character, check, sees_sheet(character), automatic=automatic)


async def make(scene: Scene, character: Character, check: Check[R]) -> R:
    """A character's own check. A player's waits for its dice."""
    return (await make_all(scene, [(character, check)]))[0]


async def make_all(scene: Scene, checks: Sequence[tuple[Character, Check[R]]]) -> list[R]:
    return await roll_together([_request(scene, *each) for each in checks])


async def chance(scene: Scene, character: Character, check: Check[R]) -> R:
    """A roll that befalls a character, such as Reliability or backlash."""
    return await roll(character, check, sees_sheet(character), automatic=not scene.all_dice_wait)


async def oppose(
    scene: Scene,
    acting: tuple[Character, PercentileCheck],
    resisting: tuple[Character, PercentileCheck],
) -> OpposedResult:
    """One after the other, so that a player cannot tell beforehand whether anybody resists."""
    results: list[Result] = [await make(scene, *side) for side in (acting, resisting)]
    return opposed_check(scene.rulings, acting[1], resisting[1]).result(*results)


async def typed_damage(asked: Piece, stand_in: str, victim: Character, audience: Audience) -> int:
    """The book leaves damage and armour to another chapter, so a person gives the figure."""
    check = DiceCheck("damage", f"Damage to {victim.name} (our stand-in is {stand_in})", stand_in)
    typed = Option("typed", "Damage after armour", takes_note=True)
    answer = await roll_or_choose(Roll(asked, check, audience, [(asked, typed)]))
    if isinstance(answer, Rolled):
        return answer.result
    if not answer.note:
        return await roll(asked, check, audience)
    with at("damage"):
        damage: int = conform(answer.note, Count)
    return damage


async def strike(scene: Scene, attacker: Character, victim: Character, stand_in: str) -> None:
    damage = await typed_damage(attacker, stand_in, victim, sees_sheet(attacker))
    wound(scene, victim, damage, attacker.name)


def wound(scene: Scene, character: Character, damage: int, cause: str) -> None:
    was_down, damage = sheet.is_down(character), max(0, damage)
    character.last_hurt_by = cause
    character.wounds = min(MOST_COUNT, character.wounds + damage)
    falls = ", and is down" if sheet.is_down(character) and not was_down else ""
    tell_of(scene, character, lambda: f"{character.name} takes {damage} damage{falls}.")
