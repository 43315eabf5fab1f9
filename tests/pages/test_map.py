import re
from itertools import pairwise, product

from hypothesis import given
from hypothesis import strategies as st

import nightdeck
from nightdeck.engine.layout import arrange
from nightdeck.engine.maps import Edge, Node, Sheet, Token
from nightdeck.pages.drawing import draw
from nightdeck.pages.editor import Editor
from nightdeck.pages.page import Page
from nightdeck.pages.render import _environment
from nightdeck.pages.wiring import Wiring

GRID = list(product(range(3), range(3)))


def sheet(nodes, edges=()):
    return Sheet(id="s", name="Layer", nodes=nodes, edges=list(edges))


def node(id, **keys):
    return Node(id=id, name=id.title(), **keys)


def edge(start, end, name="", **keys):
    return Edge(id=f"{start}/{end}", name=name, start=start, end=end, **keys)


def html(sheet):
    table = nightdeck.load("beanstalk/first-night")
    page = Page(table.game, table.seat("juno"), {"tab": "net"})
    return _environment(None).get_template("map.html").module.map(page, sheet)


def test_every_part_is_a_link_and_names_stay_text():
    diver = Token(id="diver", name="<b>Juno</b>", style="party")
    edges = [edge("a", "b", "30 ft", tokens=[Token(id="wall", name="Wall")]), edge("b", "far")]
    drawn = html(sheet([node("a", tokens=[diver]), node("b", secret=True)], edges))

    assert dict(re.findall(r'id="part-([^"]+)" href="\?tab=net&amp;on=([^"]+)"', drawn)) == {
        **{id: id for id in ("a", "b", "diver", "wall")},
        "a/b": "a%2Fb",
        "b/far": "b%2Ffar",
    }
    assert "<b>" not in drawn
    assert 'class="token party"' in drawn
    assert 'title="B (secret)"' in drawn


def test_an_edge_to_another_sheet_is_a_way_out_at_its_node():
    lift = edge("above", "b", "Lift")
    drawing = draw(sheet([node("a"), node("b")], [lift, edge("x", "y")]), wide=False)
    assert [[way.label for way in box.ways_out] for box in drawing.boxes] == [[], ["⇅ Lift"]]
    assert not drawing.wires


def test_each_end_of_a_very_long_edge_names_the_other():
    column = [node(f"n{row}", cell=(0, row)) for row in range(12)]
    far = edge("n0", "n11", "90 ft", one_way=True, tokens=[Token(id="wall", name="Wall")])
    drawn = html(sheet(column, [edge("n0", "n10"), far]))
    assert re.findall("[↦⇥][^<]*", drawn) == ["↦ N11 · 90 ft", "⇥ N0 · 90 ft"]
    assert re.findall('id="edge-([^"]*)', drawn) == ["n0/n10"]
    assert drawn.count('id="part-n0/n11"') == drawn.count('id="part-wall"') == 1


def test_only_the_chosen_part_is_marked():
    tokens = [Token(id=id, name=id) for id in "xyz"]
    (box,) = draw(sheet([node("a", tokens=tokens)]), wide=True, chosen="y").boxes
    assert [part.style.strip() for part in (box.node, *box.node.tokens)] == ["", "", "chosen", ""]
    assert tokens[1].style == ""


def test_an_arrow_and_a_traveller_follow_the_way_that_an_edge_runs():
    early = Token(id="t", name="Juno", share=0.1)
    up = edge("b", "a", one_way=True, tokens=[early])
    (wire,) = draw(sheet([node("a"), node("b", beside="a")], [up]), wide=False).wires
    assert (wire.path.arrow, wire.labels) == ("up", [up, early])


def test_empty_rows_and_columns_close_up():
    far_apart = sheet([node("a", cell=(0, 0)), node("b", cell=(200, 200))])
    assert draw(far_apart, wide=True).rows == ["none", "row", "seam", "row", "none"]
    assert len(draw(far_apart, wide=True, editing=True).slots) <= 5 * 5


def test_a_players_columns_are_the_same_before_and_after_the_second_is_used():
    nodes = [node("a"), node("b", beside="a"), node("c", beside="a")]
    grown = sheet(nodes, [edge("a", "c", "30 ft")])
    assert draw(sheet(nodes[:1]), wide=False).columns == draw(grown, wide=False).columns


def test_a_line_goes_round_a_node_in_its_way():
    column = [(1, 1), (1, 3), (1, 5)]
    route, _ = Wiring(3, 7, column).lay(column[:1], column[2:])
    assert route == ((1, 1), (0, 1), (0, 2), (0, 3), (0, 4), (0, 5), (1, 5))


def test_a_line_that_must_touch_another_steps_aside():
    """In one row of cells with no gap above or below, there is only one way between two."""
    wiring = Wiring(3, 1, [(0, 0), (2, 0)])
    assert [wiring.lay([(0, 0)], [(2, 0)])[1] for _ in range(3)] == [0, 1, 2]


@given(st.lists(st.sampled_from(GRID), min_size=2, unique=True), st.randoms())
def test_no_line_passes_through_a_node(cells, random):
    points = [(2 * x + 1, 2 * y + 1) for x, y in cells]
    wiring = Wiring(7, 7, points)
    for _ in range(12):
        start, end = random.sample(points, 2)
        route, _ = wiring.lay([start], [end])
        assert [point for point in route if point in points] == [start, end]


@given(st.sets(st.tuples(st.integers(0, 3), st.integers(0, 10)), min_size=2), st.randoms())
def test_a_line_is_unbroken_and_has_its_label_on_it(cells, random):
    points = [(2 * x + 1, 2 * y + 1) for x, y in sorted(cells)]
    wiring = Wiring(9, 23, points)
    for _ in range(4):
        start, end = random.sample(points, 2)
        route, _ = wiring.lay([start], [end])
        assert [point for point in route if point in points] == [start, end]
        assert all(abs(x - u) + abs(y - v) == 1 for (x, y), (u, v) in pairwise(route))
        assert len(set(route)) == len(route)
        assert wiring.label(route) in route[1:-1]


def test_a_tap_on_a_cell_selects_its_node_or_offers_to_fill_it():
    table = nightdeck.load("cyberspace/night-ferry")
    first = table.game.cartographer.sheets(table.state)[0].nodes[0]

    def selected(on):
        editor = Editor(table.game, table.state, {"on": on})
        return editor.part and editor.part.name, editor.cell

    column, row = arrange(table.game.cartographer.sheets(table.state)[0].nodes)[first.id]
    assert selected(f"{column},{row}") == (first.name, None)
    assert selected("9,40") == (None, (9, 40))
    assert selected("9,forty") == (None, None)
    table.gm.act("add_node", sheet="network", name="Annex", cell=[9, 40])
    assert selected("*") == selected("9,40") == ("Annex", None)


def test_a_line_crosses_an_unnamed_one_rather_than_frame_the_map():
    """A chain of ten runs down the middle, between the ends of the last line."""
    chain = [node(f"n{row}", cell=(1, row)) for row in range(10)]
    nodes = [*chain, node("west", cell=(0, 5)), node("east", cell=(2, 5))]

    def rows_touched(name):
        links = [edge(a.id, b.id, name) for a, b in pairwise(chain)]
        wire = draw(sheet(nodes, [*links, edge("west", "east")]), wide=True).wires[-1]
        lines = [int(line) for area, _ in wire.path.runs for line in area.split("/")[::2]]
        return (max(lines) - min(lines)) // 4

    assert rows_touched("") == 0
    assert rows_touched("30 ft") >= 4
