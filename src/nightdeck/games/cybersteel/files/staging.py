"""From a file's entries to the crew, and to scenes that are ready to open."""

from collections.abc import Mapping, Sequence

from nightdeck.engine.schema import at
from nightdeck.engine.state import GM, part_of
from nightdeck.errors import BadInput
from nightdeck.games.cybersteel.board import hexes, places
from nightdeck.games.cybersteel.board.painting import hexes_named, make_room, read_rows
from nightdeck.games.cybersteel.board.state import Board
from nightdeck.games.cybersteel.combatants import Combatant, Side
from nightdeck.games.cybersteel.files.entries import (
    AdversaryEntry,
    CombatantEntry,
    SceneEntry,
    WrittenDown,
)
from nightdeck.games.cybersteel.gm_tools import give_control
from nightdeck.games.cybersteel.namesakes import name_combatant
from nightdeck.games.cybersteel.procedures import outlined
from nightdeck.games.cybersteel.state import MOST_COMBATANTS, Goal, Prepared, Scene
from nightdeck.games.cybersteel.tables import copy_of
from nightdeck.names import find, new_id, slug


def _combatant(entry: CombatantEntry, name: str, id: str, side: Side) -> Combatant:
    if not (entry.durability or entry.archetype):
        raise BadInput("give it 'like', an 'archetype' or a 'durability'")
    return Combatant(**part_of(copy_of(entry), WrittenDown), id=id, name=name, side=side)


def _link(machine: Combatant, name: str, people: Mapping[str, Combatant]) -> None:
    with at("controller"):
        if not machine.is_machine:
            raise BadInput('only a machine has one; give it body = "mech" or "vehicle"')
        living = [id for id, each in people.items() if not each.is_machine]
        give_control(machine, people[find("controller", name, living)])


def enlist(scene: Scene, entry: CombatantEntry, *, is_operator: bool) -> None:
    with at("name"):
        id = new_id(entry.name, [GM, *scene.characters])
    combatant = scene.characters[id] = _combatant(entry, entry.name, id, "crew")
    if is_operator:
        combatant.seat = id
        if entry.controller:
            raise BadInput("an operator has no 'controller'; list machines under [[machines]]")
    elif not combatant.is_machine:
        raise BadInput('a machine needs body = "mech" or "vehicle"')
    elif entry.controller:
        _link(combatant, entry.controller, scene.characters)


def prepare(entry: SceneEntry, id: str, scene: Scene) -> Prepared:
    """It is set up at a table of its own, where the usual rules find its tokens their places."""
    stage = Scene(title=entry.name)
    if entry.map:
        with at("map", "rows"):
            stage.board = Board(read_rows(entry.map.rows.splitlines()), stormy=entry.map.stormy)
        with at("map", "entry"):
            stage.board.entry = [places.ground(stage).named(name) for name in entry.map.entry]
    for n, adversary in enumerate(entry.opposition):
        with at("opposition", n):
            _field(stage, adversary, list(scene.characters))
    make_room(stage)
    given = entry.goal
    objectives = dict.fromkeys(given.objectives, False)
    return Prepared(
        id=id,
        name=entry.name,
        briefing=entry.briefing,
        notes=entry.notes,
        goal=Goal(
            given.summary,
            given.defeat_opposition,
            objectives,
            given.rounds,
            given.survive,
            won=given.won,
            lost=given.lost,
        ),
        board=stage.board,
        cast=stage.characters,
        surprised=entry.surprised,
    )


def draw_outlines(scene: Scene, board: Board, outlines: Mapping[str, str]) -> None:
    for name, drawn in outlines.items():
        with at(name):
            id = find("Nexus zone or sensor", name, outlined(scene))
            board.outline(id, hexes_named(Scene(title=scene.title, board=board), drawn))


def _field(stage: Scene, entry: AdversaryEntry, crew: Sequence[str]) -> None:
    side: Side = "crew" if entry.ally else "opposition"
    spots = entry.at.replace(",", " ").split()
    for n in range(entry.number or len(spots) or 1):
        if len(stage.characters) >= MOST_COMBATANTS:
            raise BadInput(f"a scene holds {MOST_COMBATANTS} combatants at most")
        with at("name"):
            name = name_combatant(stage, entry.name, side, secret=entry.secret, reserved=crew)
        each = _combatant(entry, name, slug(name), side)
        if entry.secret:
            each.secret, each.called = True, entry.called or entry.name
        if entry.controller:
            _link(each, entry.controller, stage.characters)
        if spots:
            with at("at"):
                across = places.across(each)
                wanted = places.ground(stage).named(spots[min(n, len(spots) - 1)])
                each.at = places.room_near(stage, each, wanted)
                if n < len(spots) and each.secret and places.ground(stage).fits(wanted, across):
                    each.at = wanted  # Others are put down, and walk, as if it were not there.
                if n < len(spots) and each.at != wanted:
                    raise BadInput(f"there is no room for {name} at {hexes.name_of(wanted)}")
        stage.characters[each.id] = each
