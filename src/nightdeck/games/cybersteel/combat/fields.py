"""Walls, Zones and Auras, while they remain."""

from nightdeck.games.cybersteel.board import areas, places
from nightdeck.games.cybersteel.board.hexes import Hex
from nightdeck.games.cybersteel.board.state import Field
from nightdeck.games.cybersteel.combat.resolution import affects
from nightdeck.games.cybersteel.combat.tier_lines import apply_line
from nightdeck.games.cybersteel.combat.use import Use
from nightdeck.games.cybersteel.combatants import Combatant
from nightdeck.games.cybersteel.state import Scene


def hexes_of(scene: Scene, field: Field) -> list[Hex]:
    source = scene.characters[field.by]
    body = places.occupied(scene, source)
    if field.hexes or not body:
        return field.hexes
    return areas.area(scene, source, scene.talent(field.talent), body[0])


async def end_turn_in_fields(scene: Scene, combatant: Combatant) -> None:
    for field in list(scene.board.fields):
        source, talent = scene.characters[field.by], scene.talent(field.talent)
        use = Use(scene, source, field.talent, talent, combatant, tier=field.tier)
        inside = areas.standing_in(scene, hexes_of(scene, field))
        if affects(use, combatant) and any(each is combatant for each in inside):
            await apply_line(use)
