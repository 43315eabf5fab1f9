"""Push, Pull and Slide, and what the ground does to whoever comes onto it."""

from nightdeck.engine.events import tell
from nightdeck.engine.requests import Option, ask
from nightdeck.games.cybersteel import stats
from nightdeck.games.cybersteel.board import hexes, places
from nightdeck.games.cybersteel.board.hexes import DIRECTIONS, Hex
from nightdeck.games.cybersteel.board.paths import flying
from nightdeck.games.cybersteel.combat.conditions import inflict, reveal
from nightdeck.games.cybersteel.combat.harm import fall, hurt
from nightdeck.games.cybersteel.combatants import Combatant
from nightdeck.games.cybersteel.effects import Outcome
from nightdeck.games.cybersteel.state import Scene
from nightdeck.names import counted

IMMOVABLE_SIZES = 2
WALL_DAMAGE = 2


async def move_by_line(scene: Scene, source: Combatant, target: Combatant, line: Outcome) -> None:
    for way, distance in (("push", line.push), ("pull", line.pull), ("slide", line.slide)):
        if distance:
            await force(scene, source, target, way, distance)


def _holds_firm(scene: Scene, source: Combatant, target: Combatant) -> str:
    if stats.sizes_larger(target, source) >= IMMOVABLE_SIZES:
        return "too large to move"
    held = ["grabbed", "restrained", *["immobilized"] * scene.switched("immobilized-forced")]
    if target.aboard or any(target.has(condition) for condition in held):
        return "held in place"
    return ""


async def force(
    scene: Scene, source: Combatant, target: Combatant, way: str, distance: int
) -> None:
    distance -= stats.stability(target).value
    if reason := _holds_firm(scene, source, target) or ("too steady to move" * (distance <= 0)):
        tell(target.witnesses, lambda: f"{target.name} is {reason}.")
        return
    if way == "pull":
        distance = min(distance, max(0, places.distance(scene, source, target) - 1))
    if target.at and places.occupied(scene, source):
        await _across_the_map(scene, target, await _course(scene, source, target, way, distance))
    else:
        apart = places.distance(scene, source, target) + (-distance if way == "pull" else distance)
        scene.board.ranges[places.pair(source, target)] = apart
        _announce(target, distance)
    if target.has_injury("gyro-failure"):
        inflict(scene, target, "prone")


async def _course(
    scene: Scene, source: Combatant, target: Combatant, way: str, distance: int
) -> list[Hex]:
    """Where the target's top left hex would go, with nothing in the way."""
    assert target.at
    if way == "slide":
        options = [Option(name, name.capitalize()) for name in DIRECTIONS]
        question = f"Which way does {target.name} slide {distance}?"
        heading = DIRECTIONS[(await ask(source, "slide", question, options)).id]
    else:
        pairs = [
            (a, b) for a in places.occupied(scene, source) for b in places.occupied(scene, target)
        ]
        near, far = min(pairs, key=lambda pair: hexes.distance(*pair))
        sign = 1 if way == "push" else -1
        heading = sign * (far[0] - near[0]), sign * (far[1] - near[1])
    return hexes.ray(target.at, hexes.shifted(target.at, heading), distance)


async def _across_the_map(scene: Scene, target: Combatant, course: list[Hex]) -> None:
    ground, size, moved = places.ground(scene), places.across(target), 0
    others = places.obstacles(scene, target)
    blocker: Combatant | None = None
    stopped = through_hazard = dropped = False
    for hex in course:
        blocker = places.run_into(scene, target, others, hex)
        if stopped := bool(blocker) or not ground.fits(hex, size):
            break
        target.at, moved = hex, moved + 1
        through_hazard |= in_hazard(scene, target)
        under = [ground.terrain[each] for each in places.occupied(scene, target)]
        if dropped := all(terrain.drop for terrain in under) and not flying(target):
            break
    if blocker and not target.secret:
        reveal(scene, blocker)
    _announce(target, moved)
    if through_hazard:
        await suffer_hazard(scene, target)
    if dropped:
        await fall(scene, target, scene.house.drop)
    if stopped and scene.switched("collision"):
        unspent = len(course) - moved
        for body in (target, blocker) if blocker else (target,):
            damage = unspent if blocker else unspent + WALL_DAMAGE
            await hurt(scene, body, [("kinetic", damage)], "a collision")


def _announce(target: Combatant, moved: int) -> None:
    how = f"is moved {counted(moved, 'hex', 'hexes')}" if moved else "has nowhere to go"
    tell(target.witnesses, lambda: f"{target.name} {how}.")


def in_hazard(scene: Scene, combatant: Combatant) -> bool:
    if not combatant.at or flying(combatant):
        return False
    terrain = places.ground(scene).terrain
    return any(hex in terrain and terrain[hex].hazard for hex in places.occupied(scene, combatant))


async def suffer_hazard(scene: Scene, combatant: Combatant) -> None:
    await hurt(scene, combatant, [("incendiary", scene.house.hazard_damage)], "a hazard")
