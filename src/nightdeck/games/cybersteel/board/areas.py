"""The hexes that the engine proposes for each of the six shapes."""

from nightdeck.games.cybersteel.board import hexes, places
from nightdeck.games.cybersteel.board.hexes import Hex
from nightdeck.games.cybersteel.catalog import Talent
from nightdeck.games.cybersteel.combatants import Combatant
from nightdeck.games.cybersteel.state import Scene

FROM_USER = ("line", "cone", "aura")
LASTING = ("wall", "zone", "aura")


def area(scene: Scene, user: Combatant, talent: Talent, point: Hex) -> list[Hex]:
    """Those with a line of effect from the origin. One that starts at its user leaves them out."""
    body = places.occupied(scene, user)
    start = min(body, key=lambda hex: hexes.distance(hex, point))
    match talent.shape:
        case "line":
            shape = hexes.ray(start, point, talent.size)
        case "cone":
            shape = hexes.cone(start, point, talent.size)
        case "aura":
            shape = list(dict.fromkeys(h for own in body for h in hexes.within(own, talent.size)))
        case "wall":
            shape = hexes.across(start, point, talent.size)
        case _:
            shape = list(hexes.within(point, talent.size))
    origin, spared = (start, body) if talent.shape in FROM_USER else (point, [])
    ground = places.ground(scene)
    on_the_map = (hex for hex in shape if hex in ground.terrain and hex not in spared)
    return [hex for hex in on_the_map if not ground.sight(origin, hex).blocked]


def standing_in(scene: Scene, area: list[Hex]) -> list[Combatant]:
    """Hidden and secret combatants too, but nobody behind a hull."""
    inside = set(area)
    return [
        c
        for c in scene.characters.values()
        if not (c.left or c.beaten or places.enclosed(scene, c))
        and not inside.isdisjoint(places.occupied(scene, c))
    ]
