from itertools import product

from hypothesis import given
from hypothesis import strategies as st

from nightdeck.engine.layout import NARROW, WIDE, arrange
from nightdeck.engine.maps import Node

CELLS = st.tuples(st.integers(0, WIDE - 1), st.integers(0, 8))


def node(id, beside="", **keys):
    return Node(id=id, name=id, beside=beside, **keys)


def test_a_chain_grows_down_a_phone_and_across_the_gms_screen():
    chain = [node("a"), node("b", "a"), node("c", "b")]
    assert list(arrange(chain, NARROW).values()) == [(0, 0), (0, 1), (0, 2)]
    assert list(arrange(chain, WIDE).values()) == [(0, 0), (1, 0), (2, 0)]


def test_branches_take_the_nearest_cells():
    star = [node("a"), node("b", "a"), node("c", "a"), node("d", "a")]
    assert list(arrange(star, NARROW).values()) == [(0, 0), (0, 1), (1, 0), (0, 2)]


def test_a_node_with_a_cell_has_it_and_the_rest_make_way():
    nodes = [node("a"), node("wall", cell=(0, 0), rows=2), node("twin", cell=(0, 1))]
    assert arrange(nodes) == {"a": (1, 0), "wall": (0, 0), "twin": (1, 1)}


@given(st.lists(st.integers(0, 30), max_size=25), st.sampled_from([NARROW, WIDE]))
def test_a_growing_map_moves_no_node_and_stays_within_its_columns(parents, columns):
    nodes = [node(str(n), str(parent)) for n, parent in enumerate(parents)]
    whole = arrange(nodes, columns)
    assert len(set(whole.values())) == len(nodes)
    assert all(0 <= column < columns and row >= 0 for column, row in whole.values())
    for known in range(len(nodes)):
        assert arrange(nodes[:known], columns).items() <= whole.items()


def test_a_node_goes_above_its_neighbour_when_that_is_nearest():
    fixed = [node("a", cell=(0, 5)), node("b", cell=(0, 6)), node("c", cell=(1, 5))]
    assert arrange([*fixed, node("d", "a")], NARROW)["d"] == (0, 4)


def test_a_node_stays_beside_one_that_was_dragged_past_the_last_column():
    assert arrange([node("a", cell=(9, 0)), node("b", "a")], NARROW)["b"] in [(8, 0), (9, 1)]


@given(st.lists(st.tuples(st.integers(1, 4), st.integers(0, 30), st.none() | CELLS), max_size=12))
def test_a_node_takes_the_nearest_cell_in_which_all_of_its_rows_fit(wanted):
    nodes = [
        Node(id=str(n), name="", rows=rows, beside=str(beside % n) if n else "", cell=cell)
        for n, (rows, beside, cell) in enumerate(wanted)
    ]
    cells, taken = arrange(nodes), set()

    def covered(node, cell):
        return {(cell[0], cell[1] + row) for row in range(node.rows)}

    def steps(one, other):
        return abs(one[0] - other[0]) + abs(one[1] - other[1])

    placed = {}
    for node in nodes:
        if node.cell and not covered(node, node.cell) & taken:
            placed[node.id], taken = node.cell, taken | covered(node, node.cell)
            assert cells[node.id] == node.cell
    for node in (node for node in nodes if node.id not in placed):
        anchor = node.cell or placed.get(node.beside, (0, 0))
        free = [at for at in product(range(WIDE), range(60)) if not covered(node, at) & taken]
        assert cells[node.id] in free
        assert steps(cells[node.id], anchor) == min(steps(at, anchor) for at in free)
        placed[node.id], taken = cells[node.id], taken | covered(node, cells[node.id])
