"""What each step across the map can bring: a free strike, a lane, a hazard or being seen."""

from itertools import pairwise

from nightdeck.engine.events import tell
from nightdeck.games.cybersteel import stats
from nightdeck.games.cybersteel.board import hexes, masks, places
from nightdeck.games.cybersteel.board.hexes import Hex
from nightdeck.games.cybersteel.board.masks import Mask
from nightdeck.games.cybersteel.board.paths import Reach, flying
from nightdeck.games.cybersteel.combat.conditions import end_condition, reveal
from nightdeck.games.cybersteel.combat.forced import in_hazard, suffer_hazard
from nightdeck.games.cybersteel.combat.steering import is_stiff
from nightdeck.games.cybersteel.combat.strikes import cross_lanes, provoke
from nightdeck.games.cybersteel.combatants import Combatant
from nightdeck.games.cybersteel.procedures import procedures
from nightdeck.games.cybersteel.state import Scene

STEADY_AIM_METRES = 2


def _leaving(scene: Scene, mover: Combatant, foe: Combatant, steps: list[Hex]) -> list[Mask]:
    """For each step, the hexes from which it would take the mover away from an enemy's side."""
    beside = masks.around(places.anchors_on(scene, mover, [foe]))
    return [beside & ~masks.moved(beside, (-q, -r)) for q, r in steps]


def _left_behind(scene: Scene, mover: Combatant, start: Hex, end: Hex) -> list[Combatant]:
    """The enemies that one step would take it away from."""
    step = end[0] - start[0], end[1] - start[1]
    near = masks.around(masks.footprint(start, places.across(mover)))
    return [
        foe
        for foe in places.known_foes(scene, mover)
        if near & places.filled(scene, foe)
        and masks.has(_leaving(scene, mover, foe, [step])[0], start)
    ]


def provoking(scene: Scene, mover: Combatant, reach: Reach) -> Mask:
    """The hexes whose ways cross a hazard or, in a fight, leave an enemy's side."""
    steps, farthest = list(hexes.DIRECTIONS.values()), max(reach.areas, default=0)
    hazards = 0 if flying(mover) else places.ground(scene).hazards
    hazardous = masks.anchors_on(hazards, places.across(mover))
    risky = {(q, r): masks.moved(hazardous, (-q, -r)) for q, r in steps}
    for foe in places.known_foes(scene, mover) if scene.round else ():
        if places.distance(scene, mover, foe) <= farthest:
            for step, leaving in zip(steps, _leaving(scene, mover, foe, steps), strict=True):
                risky[step] |= leaving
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
        if watched and not safe and (foes := _left_behind(scene, mover, start, end)):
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
    likely = places.with_a_view(scene, foes, combatant)
    return next((foe for foe in likely if places.sight(scene, foe, combatant).in_the_open), None)
