"""Where combatants are, how far apart, and what each can see of another, map or no map."""

from collections.abc import Iterable, Iterator

from nightdeck.games.cybersteel.board import hexes, masks
from nightdeck.games.cybersteel.board.ground import Ground, ground_of
from nightdeck.games.cybersteel.board.hexes import Hex
from nightdeck.games.cybersteel.board.masks import Mask
from nightdeck.games.cybersteel.board.sight import CLEAR, Sight
from nightdeck.games.cybersteel.catalog import SIZES
from nightdeck.games.cybersteel.combatants import Combatant, Cover
from nightdeck.games.cybersteel.state import Scene

COVER_BANES: dict[Cover, int] = {"none": 0, "cover": 1, "fortified": 2}
_ACROSS = {id: size.across for id, size in SIZES.items()}
_FEW = 6
"""So many lines are quicker to follow than shadows are to cast."""


def ground(scene: Scene) -> Ground:
    return ground_of(scene.board.rows)


def carrier(scene: Scene, combatant: Combatant) -> Combatant:
    """The vehicle that it is in, or else itself."""
    return scene.characters.get(combatant.aboard, combatant) if combatant.aboard else combatant


def across(combatant: Combatant) -> int:
    return _ACROSS[combatant.size]


def occupied(scene: Scene, combatant: Combatant) -> list[Hex]:
    body = carrier(scene, combatant) if combatant.aboard else combatant
    return hexes.footprint(body.at, _ACROSS[body.size]) if body.at else []


def pair(a: Combatant, b: Combatant) -> str:
    return f"{a.id} {b.id}" if a.id < b.id else f"{b.id} {a.id}"


def distance(scene: Scene, a: Combatant, b: Combatant) -> int:
    """Between their nearest hexes. With no map, allies are together until somebody says not."""
    if a.aboard or b.aboard:
        a, b = carrier(scene, a), carrier(scene, b)
    if a is b:
        return 0
    if not (a.at and b.at):
        usual = 1 if a.side == b.side else scene.house.usual_range
        return scene.board.ranges.get(pair(a, b), usual)
    if (these := _ACROSS[a.size]) == (those := _ACROSS[b.size]) == 1:
        return hexes.distance(a.at, b.at)
    return hexes.gap(hexes.corners(a.at, these), hexes.corners(b.at, those))


def enclosed(scene: Scene, combatant: Combatant) -> bool:
    return bool(combatant.aboard) and "enclosed" in carrier(scene, combatant).traits


def sight(scene: Scene, viewer: Combatant, target: Combatant) -> Sight:
    """The best line from any hex of one to any hex of the other (ruling hex-geometry)."""
    if viewer.aboard or target.aboard:
        if carrier(scene, viewer) is carrier(scene, target):
            return CLEAR
        if enclosed(scene, viewer) or enclosed(scene, target):
            return Sight(blocked=True)
    starts, ends = occupied(scene, viewer), occupied(scene, target)
    if starts and ends:
        line = ground(scene).sight
        best = min([line(start, end) for start in starts for end in ends])
    else:
        best = Sight(cover=COVER_BANES[target.cover] * (distance(scene, viewer, target) > 1))
    return best._replace(cover=best.cover or 1) if target.aboard else best


def with_a_view(scene: Scene, viewers: list[Combatant], target: Combatant) -> Iterator[Combatant]:
    """All who have the target in the open are among these. Of a crowd, shadows rule most out."""
    yield from viewers[:_FEW]
    body = filled(scene, target)
    for viewer in viewers[_FEW:]:
        under = filled(scene, viewer)
        if not (body and under) or under & ground(scene).in_view(body):
            yield viewer


def hidden_from(viewer: Combatant, target: Combatant) -> bool:
    if viewer.side == target.side:
        return target.secret and not viewer.secret and viewer.side == "crew"
    return target.secret or (target.has("hidden") and viewer.id not in target.found_by)


def known_foes(scene: Scene, viewer: Combatant) -> list[Combatant]:
    return [foe for foe in scene.foes(viewer) if not hidden_from(viewer, foe)]


def threats(scene: Scene, combatant: Combatant) -> list[Combatant]:
    """The enemies that it is Engaged with."""
    return [
        foe
        for foe in scene.foes(combatant)
        if distance(scene, combatant, foe) <= 1
        and not (hidden_from(combatant, foe) or foe.has("stunned") or enclosed(scene, foe))
    ]


def obstacles(scene: Scene, mover: Combatant) -> list[Combatant]:
    """Everyone else who fills a space. The fallen do not, though a wreck does."""
    return [
        c
        for c in scene.characters.values()
        if c.at and c is not mover and not c.left and (c.is_machine or not c.down)
    ]


def filled(scene: Scene, combatant: Combatant) -> Mask:
    body = carrier(scene, combatant) if combatant.aboard else combatant
    return masks.footprint(body.at, _ACROSS[body.size]) if body.at else 0


def anchors_on(scene: Scene, mover: Combatant, others: Iterable[Combatant]) -> Mask:
    """Every place for the mover's top left hex that would put some of it on one of the others."""
    return masks.anchors_on(masks.union([filled(scene, each) for each in others]), across(mover))


def run_into(
    scene: Scene, mover: Combatant, others: Iterable[Combatant], anchor: Hex
) -> Combatant | None:
    """The first of the others that the mover would be on, with its top left hex there."""
    body = masks.footprint(anchor, across(mover))
    return next((each for each in others if body & filled(scene, each)), None)


def footing(scene: Scene, combatant: Combatant, *, flies: bool) -> Mask:
    """Where the terrain lets it stay."""
    map = ground(scene)
    return map.room_for(across(combatant)) & ~(0 if flies else map.drops)


def room_near(scene: Scene, newcomer: Combatant, wanted: Hex) -> Hex | None:
    """The nearest place where it fits. Secret tokens are not allowed for, lest that show them."""
    others = (c for c in obstacles(scene, newcomer) if newcomer.secret or not c.secret)
    room = footing(scene, newcomer, flies="flies" in newcomer.traits)
    return masks.nearest(room & ~anchors_on(scene, newcomer, others), wanted)


def bring_onto_map(scene: Scene, newcomer: Combatant) -> None:
    """The crew comes in at its entry, and anybody else as far from that as the map goes."""
    if scene.board.rows and not newcomer.aboard:
        entry = scene.board.entry or [(0, 0)]
        taken = anchors_on(scene, newcomer, scene.allies(newcomer))
        near = next((hex for hex in entry if not masks.has(taken, hex)), entry[0])
        wanted = near if newcomer.side == "crew" else ground(scene).farthest_from(near)
        newcomer.at = room_near(scene, newcomer, wanted)
