"""What the editor relies on, in every game that has a cartographer."""

import re
from contextlib import suppress
from random import Random

import pytest

from nightdeck.content.games import find_game, playable_ids
from nightdeck.content.scenarios import read, write
from nightdeck.engine import bots
from nightdeck.engine.catalog import own_entries
from nightdeck.engine.layout import NARROW, WIDE, arrange
from nightdeck.engine.state import GM
from nightdeck.engine.table import Table
from nightdeck.errors import BadInput
from nightdeck.pages.page import Lobby, Page
from tests.contract.play import SCENARIOS, SHIPPED, load, move, positions, without_past

GAMES = [game for game in map(find_game, playable_ids()) if game.cartographer]
MOST_REMOVED = 30
"""Parts tried from each position. A large site has hundreds, most of them alike."""

games = pytest.mark.parametrize("game", GAMES, ids=lambda game: game.id)
scenarios, shipped = (
    pytest.mark.parametrize("scenario", [id for id in ids if find_game(id.split("/")[0]) in GAMES])
    for ids in (SCENARIOS, SHIPPED)
)


def sheets(table):
    return table.game.cartographer.sheets(table.state)


def sketched(game, level, seed=1):
    table = Table.start(game, game.cartographer.blank(), seed)
    table.gm.act("sketch_network", level=level, seed=seed)
    return table


def reloaded(table):
    name, text = write(table.game, table.state)
    return Table.start(*read(name, text.encode()))


def picture(table):
    """All that the sheets show. Ids are left out, since a file knows things by name."""
    names = {node.id: node.name for sheet in sheets(table) for node in sheet.nodes}

    def look(part):
        return part.name, part.style, part.secret, [look(t) for t in getattr(part, "tokens", ())]

    return [
        (
            sheet.name,
            [(look(node), node.note, arrange(sheet.nodes)[node.id]) for node in sheet.nodes],
            sorted((names.get(e.start), names.get(e.end), e.one_way, look(e)) for e in sheet.edges),
        )
        for sheet in sheets(table)
    ]


def editor(table, **ui):
    lobby = Lobby("/t/x", "/join/x", {}, "http://127.0.0.1", list, list)
    return Page(table.game, table.gm, {"tab": "map", **ui}, lobby).board()


def check_play_goes_on(table, random, moves=4):
    for seat in (GM, *table.seats):
        assert table.seat(seat).view is not None
    assert editor(table)
    for _ in range(moves):
        move(table, random)


def random_edit(table, random):
    """One of the things that the editor offers, on any part."""
    cartographer, sheet = table.game.cartographer, random.choice(sheets(table))
    nodes = [node.id for each in sheets(table) for node in each.nodes] or [""]
    part = random.choice([part.id for part in sheet.parts()] or [sheet.id])
    palette = cartographer.palette(table.state, part) if part != sheet.id else {}
    entries = [id for group in palette.values() for id in group] or [""]
    cell = [random.randrange(4), random.randrange(4)]
    return random.choice(
        [
            ("add_node", {"sheet": sheet.id, "name": f"Room {random.randrange(99)}"}),
            ("link_nodes", {"start": random.choice(nodes), "end": random.choice(nodes)}),
            ("move_node", {"node": random.choice(nodes), "cell": cell}),
            *[("place_entry", {"on": part, "entry": random.choice(entries)})] * 2,
            ("mark_secret", {"part": part, "secret": random.random() < 0.5}),
            ("remove_part", {"part": part}),
            ("tidy_sheet", {"sheet": sheet.id}),
        ]
    )


@shipped
def test_a_shipped_scenario_has_no_problems_and_saves_as_it_was_loaded(scenario):
    table = load(scenario)
    assert list(table.game.cartographer.problems(table.state)) == []
    assert sheets(reloaded(table)) == sheets(table)


@scenarios
def test_a_scene_saved_in_the_middle_of_play_loads(scenario):
    for table in positions(scenario, 50, 5):
        assert [each.name for each in sheets(reloaded(table))] == [s.name for s in sheets(table)]


@scenarios
def test_ids_are_unique_and_every_part_opens_in_the_editor(scenario):
    table = load(scenario)
    ids = [part.id for sheet in sheets(table) for part in (sheet, *sheet.nodes)]
    assert len(ids) == len(set(ids))
    for sheet in sheets(table)[:2]:
        for part in sheet.parts():
            html = editor(table, sheet=sheet.id, on=part.id)
            assert 'aria-label="Deselect"' in html
            on_the_page = re.findall(r' id="([^"]+)"', html)
            assert len(on_the_page) == len(set(on_the_page))


@games
def test_a_blank_scene_opens_in_the_editor_with_somebody_to_try_it_as(game):
    table = Table.start(game, game.cartographer.blank())
    assert table.seats
    assert not table.outcome
    assert editor(table)


@pytest.mark.parametrize(
    ("game", "level"),
    [pytest.param(g, n, id=f"{g.id}-{n}") for g in GAMES for n in g.cartographer.levels],
)
def test_a_sketch_has_no_problems_and_bots_can_play_it(game, level):
    for seed in range(5):
        table = sketched(game, level, seed)
        assert list(game.cartographer.problems(table.state)) == []
        assert picture(reloaded(table)) == picture(table) == picture(sketched(game, level, seed))
    random = Random(level)
    assert all(table.outcome or bots.move(table, random) for _ in range(40))


@games
@pytest.mark.parametrize("seed", range(4))
def test_whatever_is_drawn_undoes_exactly_and_loads_back_the_same(game, seed):
    table, random, made = sketched(game, game.cartographer.levels[-1], seed), Random(seed), 0
    for _ in range(40):
        before = table.state
        name, arguments = random_edit(table, random)
        try:
            table.gm.force(name, None, arguments)
        except BadInput:
            assert table.state == before
            continue
        made += 1
        table.gm.undo_edit()
        assert table.state == before
        table.gm.redo()
        assert picture(reloaded(table)) == picture(table), (name, arguments)
    assert made > 10


@scenarios
@pytest.mark.parametrize("position", range(1, 4))
def test_any_part_can_be_removed_and_play_goes_on(scenario, position):
    start, random = positions(scenario, 50, 5)[position], Random(position)
    allows = start.game.cartographer.allows
    parts = [part for sheet in sheets(start) for part in sheet.parts() if allows("remove", part)]
    doomed = [*sheets(start)[:2], *random.sample(parts, min(len(parts), MOST_REMOVED))]
    removed = 0
    for part in doomed:
        table = without_past(start)
        try:
            table.gm.act("remove_part", part=part.id)
        except BadInput:
            assert table.state == start.state
            continue
        removed += 1
        assert table.state != start.state, part.id
        check_play_goes_on(table, random)
    assert removed > len(doomed) / 2


@scenarios
@pytest.mark.parametrize("position", range(1, 4))
def test_play_goes_on_while_the_map_is_redrawn(scenario, position):
    table, random = positions(scenario, 50, 5)[position].copy(), Random(position)
    for _ in range(25):
        name, arguments = random_edit(table, random)
        with suppress(BadInput):
            table.gm.force(name, None, arguments, drop_open=True)
        check_play_goes_on(table, random, moves=2)


@shipped
@pytest.mark.parametrize("columns", [NARROW, WIDE])
def test_laying_out_one_more_node_moves_none_before_it(scenario, columns):
    for sheet in sheets(load(scenario)):
        for node in sheet.nodes:
            node.cell = None
        whole = arrange(sheet.nodes, columns)
        for known in range(len(sheet.nodes)):
            assert arrange(sheet.nodes[:known], columns).items() <= whole.items()


@games
def test_an_entry_of_the_gms_own_can_be_like_any_of_the_books(game):
    state = game.cartographer.blank()
    own = own_entries(state)
    for kind in own.tables:
        for id in own.models(kind, game.catalog):
            own.add(kind, {"name": f"My {kind} {id}"[:60], "like": id}, game.catalog)
    table = Table.start(game, state)
    assert own_entries(reloaded(table).state) == own
    assert all("Make it" in editor(table, panel="own", kind=kind) for kind in own.tables)


def test_a_portrait_stays_with_a_piece_that_has_changed_its_id_when_a_network_is_sketched():
    game = find_game("cyberdiving")
    state = game.cartographer.blank()
    (diver,) = state.divers
    state.note_new_id("earlier", diver)
    gm = Table.start(game, state).gm
    gm.extras.set_portrait(diver, "face")

    gm.act("sketch_network", level=1)

    assert gm.extras.every_portrait == {diver: "face"}
