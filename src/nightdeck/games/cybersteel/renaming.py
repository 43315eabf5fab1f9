"""Giving something a new name, and with it a new id wherever the old one is held."""

from collections.abc import Collection
from typing import TypeVar

from nightdeck.games.cybersteel.combatants import Combatant
from nightdeck.games.cybersteel.ghosting.state import Hin
from nightdeck.games.cybersteel.mythos.state import Zone
from nightdeck.games.cybersteel.state import Prepared, Scene
from nightdeck.names import slug

T = TypeVar("T")
Site = TypeVar("Site", Zone, Hin)


def rename_combatant(scene: Scene, old: str, name: str, later: Collection[Prepared] = ()) -> None:
    """Whoever has that id here, and in the `later` scenes."""
    if old in scene.characters:
        scene.characters = _renamed(scene.characters, old, name)
        _redirect(scene, old, slug(name))
        scene.note_new_id(old, slug(name))
    for stage in later:
        stage.cast = _renamed(stage.cast, old, name)


def rename_site(scene: Scene, sites: dict[str, Site], old: str, name: str) -> None:
    site, new = sites.pop(old), slug(name)
    site.id, site.name, sites[new] = new, name, site
    parts = [f"-{id}" for id in site.anchors] if isinstance(site, Hin) else [""]
    moved = {old + part: new + part for part in parts}
    for board in scene.board, *(stage.board for stage in scene.operation.scenes.values()):
        board.outlines = {moved.get(id, id): hexes for id, hexes in board.outlines.items()}
        board.tripped = [moved.get(id, id) for id in board.tripped]


def _renamed(cast: dict[str, Combatant], old: str, name: str) -> dict[str, Combatant]:
    def one(id: str) -> str:
        return slug(name) if id == old else id

    if old in cast:
        cast[old].id, cast[old].name = slug(name), name
    for each in cast.values():
        each.controller, each.aboard = one(each.controller), one(each.aboard)
        each.found_by = [*map(one, each.found_by)]
        for effect in each.effects:
            effect.by, effect.versus = one(effect.by), one(effect.versus)
            effect.timed_by = one(effect.timed_by)
        if each.turn:
            each.turn.mover = one(each.turn.mover)
        if each.aim:
            each.aim.target = one(each.aim.target)
    return {each.id: each for each in cast.values()}


def _redirect(scene: Scene, old: str, new: str) -> None:
    """Every place outside the cast that names a combatant by its id."""

    def one(id: str) -> str:
        return new if id == old else id

    def keyed(table: dict[str, T]) -> dict[str, T]:
        return {one(id): value for id, value in table.items()}

    board, jacking, mythos = scene.board, scene.steeljacking, scene.mythos
    scene.fight.next = one(scene.fight.next)
    board.ranges = {" ".join(sorted(map(one, ids.split()))): n for ids, n in board.ranges.items()}
    for area in board.fields:
        area.by = one(area.by)
    if board.proposed:
        board.proposed.by = one(board.proposed.by)
    for lane in board.lanes:
        lane.by, lane.target = one(lane.by), one(lane.target)

    scene.ghosting.runs = keyed(scene.ghosting.runs)
    for hin in scene.ghosting.hins.values():
        if hin.machine == old:
            hin.id, hin.machine = f"machine-{new}", new
        for anchor in hin.anchors.values():
            anchor.machine = new if slug(anchor.machine) == old else anchor.machine
        for work in hin.works:
            work.by = one(work.by)
    scene.ghosting.hins = {hin.id: hin for hin in scene.ghosting.hins.values()}

    jacking.links, jacking.owners = keyed(jacking.links), keyed(jacking.owners)
    jacking.taken, jacking.commanded = [*map(one, jacking.taken)], [*map(one, jacking.commanded)]
    jacking.signal = keyed(jacking.signal)
    for link in jacking.links.values():
        link.operator, link.lent_to = one(link.operator), one(link.lent_to)
    for owner in jacking.owners.values():
        owner.operator = one(owner.operator)
    for grip in jacking.grips:
        grip.machine, grip.by = one(grip.machine), one(grip.by)

    mythos.subjects = keyed(mythos.subjects)
    for zone in mythos.zones.values():
        zone.inside, zone.entered = keyed(zone.inside), [*map(one, zone.entered)]
