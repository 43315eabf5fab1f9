"""What each step across the map can bring: a free strike, a lane, a hazard or being seen."""

from collections.abc import Iterable
from itertools import pairwise

from nightdeck.engine.events import tell
from nightdeck.games.cybersteel import stats
from nightdeck.games.cybersteel.board import hexes, masks, places
from nightdeck.games.cybersteel.board.hexes import Hex
from nightdeck.games.cybersteel.board.paths import Reach, flying
from nightdeck.games.cybersteel.combat.conditions import end_condition, reveal
from nightdeck.games.cybersteel.combat.forced import in_hazard, suffer_hazard
from nightdeck.games.cybersteel.combat.steering import is_stiff
from nightdeck.games.cybersteel.combat.strikes import cross_lanes, provoke
from nightdeck.games.cybersteel.combatants import Combatant
from nightdeck.games.cybersteel.procedures import procedures
from nightdeck.games.cybersteel.state import Scene

STEADY_AIM_METRES = 2


def _left_behind(
    scene: Scene, mover: Combatant, foes: Iterable[Combatant], start: Hex, end: Hex
) -> list[Combatant]:
    """Those of the enemies that one step would take it away from."""
    size = places.across(mover)
    here, there = hexes.footprint(start, size), hexes.footprint(end, size)
    return [
        foe
        for foe in foes
        if (body := places.occupied(scene, foe))
        and hexes.gap(here, body) <= 1 < hexes.gap(there, body)
    ]


def provoking(scene: Scene, mover: Combatant, reach: Reach) -> set[Hex]:
    """The hexes whose ways cross a hazard or, in a fight, leave an enemy's side."""
    farthest = max(step.cost for step in reach.ways.values())
    known = places.known_foes(scene, mover) if scene.round else []
    foes = [foe for foe in known if places.distance(scene, mover, foe) <= farthest]
    sides = [masks.around(places.anchors_on(scene, mover, [foe])) for foe in foes]
    hazards = 0 if flying(mover) else places.ground(scene).hazards
    hazardous, engaged = masks.anchors_on(hazards, places.across(mover)), masks.union(sides)

    def risky(before: Hex, hex: Hex) -> bool:
        if hazardous and masks.has(hazardous, hex):
            return True
        if not masks.has(engaged, before):
            return False
        near = (foe for foe, side in zip(foes, sides, strict=True) if masks.has(side, before))
        return bool(_left_behind(scene, mover, near, before, hex))

    return reach.beyond(risky)


async def travel(scene: Scene, mover: Combatant, way: list[Hex], *, safe: bool) -> None:
    """A hex at a time, since a free strike, a lane or a Hidden enemy can stop it."""
    assert mover.at
    others = places.obstacles(scene, mover)
    unseen = [c for c in others if places.hidden_from(mover, c) and c.side != mover.side]
    taken, footing, burned = places.anchors_on(scene, mover, others), mover.at, False
    watched = bool(scene.round) and not mover.secret
    trodden: set[Hex] = set()
    for start, end in pairwise([mover.at, *way]):
        if masks.has(taken, end) and (met := places.run_into(scene, mover, unseen, end)):
            reveal(scene, met)
            break
        known = places.known_foes(scene, mover) if watched and not safe else []
        if foes := _left_behind(scene, mover, known, start, end):
            await provoke(scene, mover, foes)
            if mover.at != start or not (mover.able and stats.speed(mover)):
                footing = footing if mover.at == start else mover.at
                break
        mover.at = end
        trodden.update(places.occupied(scene, mover))
        if scene.round and not safe and is_stiff(mover):
            mover.this_round.course = mover.this_round.course.after(start, end)
        footing = footing if masks.has(taken, end) and end != way[-1] else end
        count_hexes(scene, mover, hexes.distance(start, end))
        if not burned and (burned := in_hazard(scene, mover)):
            await suffer_hazard(scene, mover)
        if not mover.able or (watched and not await cross_lanes(scene, mover)):
            break
    mover.at = footing
    arrive(scene, mover)
    for procedure in procedures() if scene.board.outlines else ():
        await procedure.moved(scene, mover, trodden)


def count_hexes(scene: Scene, mover: Combatant, moved: int) -> None:
    mover.this_round.moved += moved
    if mover.aim:
        mover.aim.moved += moved
        if mover.aim.moved > stats.in_hexes(scene, STEADY_AIM_METRES):
            mover.aim = None


def arrive(scene: Scene, mover: Combatant) -> None:
    if mover.has("hidden") and watcher(scene, mover):
        end_condition(mover, "hidden")
    shown = mover.at and not mover.has("hidden")
    where = f" to {hexes.name_of(mover.at)}" if mover.at and shown else ""
    tell(mover.witnesses, lambda: f"{mover.name} moves{where}.")


def watcher(scene: Scene, combatant: Combatant) -> Combatant | None:
    """The nearest enemy who has it in open view."""
    if combatant.has("concealed"):
        return None
    foes = [foe for foe in places.known_foes(scene, combatant) if not foe.has("blinded")]
    foes.sort(key=lambda foe: places.distance(scene, foe, combatant))
    return next((foe for foe in foes if places.sight(scene, foe, combatant).in_the_open), None)
