"""Networks made to order. The limits are the book's, worked out here apart from the lint."""

import pytest

import nightdeck
from nightdeck.content.scenarios import read, write
from nightdeck.engine.table import Table
from nightdeck.errors import BadInput
from nightdeck.games.cyberspace.game import GAME

CARTOGRAPHER = GAME.cartographer
X_NODES = {4: 2, 6: 3, 8: 4, 10: 5, 12: 5}  # The book gives no number for a d12.
SEEDS = range(25)

wealths = pytest.mark.parametrize("wealth", X_NODES)


def generated(wealth, purpose, seed):
    run = CARTOGRAPHER.blank()
    CARTOGRAPHER.sketch(run, wealth, seed, purpose)
    return run


@wealths
@pytest.mark.parametrize("purpose", CARTOGRAPHER.purposes)
def test_a_generated_network_is_legal(wealth, purpose):
    for seed in SEEDS:
        run = generated(wealth, purpose, seed)
        network, nodes = run.network, run.network.nodes.values()
        own = [node for node in nodes if not node.intruder_systems]
        assert list(CARTOGRAPHER.problems(run)) == [], seed
        assert network.wealth == wealth >= network.die
        assert max(node.die for node in own) <= wealth + 2
        assert sum(node.type in ("x", "xb") for node in own) == X_NODES[wealth]
        assert any(each.grade == "black" for each in run.designs.values()) == (wealth >= 8)
        assert len(own) == len(nodes) or wealth >= 10
        for node in nodes:
            if node.type in ("a", "b", "d") and not node.trap:
                assert network.nodes[node.controller].type == "s"
                assert network.between(node.id, node.controller)
        assert len(run.goal.copy + run.goal.edit + run.goal.delete) == 1
        assert len({node.cell for node in nodes} - {None}) == len(nodes)


@wealths
def test_a_generated_network_reads_back_equal_from_its_file(wealth):
    for seed, purpose in enumerate(CARTOGRAPHER.purposes):
        run = generated(wealth, purpose, seed)
        name, text = write(GAME, run)
        _, again = read(name, text.encode())
        again.number = run.number
        assert again == run


def test_between_them_the_networks_use_every_type_of_node_and_every_trap():
    runs = [generated(12, purpose, seed) for purpose in CARTOGRAPHER.purposes for seed in range(3)]
    nodes = [node for run in runs for node in run.network.nodes.values()]
    assert {node.type for node in nodes} == {"a", "d", "s", "x", "xb", "b", "l", "vr"}
    assert {node.trap for node in nodes} == {None, "power-filter", "power-choke", "worm-hole"}


def test_the_seed_decides_the_network():
    assert generated(8, "bank", 1) == generated(8, "bank", 1) != generated(8, "bank", 2)


def test_a_sketch_in_mid_run_keeps_the_party_and_starts_a_new_run():
    table = nightdeck.load("cyberspace/night-ferry", seed=1)
    table.gm.edit("personas.odile.hacking", 12)
    table.gm.force("jack_in", "odile", {"node": "freight-desk"})
    table.gm.force("sketch_network", None, {"level": 6, "purpose": "bank"}, drop_open=True)

    run = table.state
    assert list(table.seats) == ["odile", "tin-lizzy", "bram"]
    assert (run.personas["odile"].hacking, run.personas["odile"].at, run.round) == (12, "", 0)
    assert "Ledger Server" in [node.name for node in run.network.nodes.values()]
    assert all(node.in_reach for node in table.seat("odile").view.nodes.values())


def test_a_hacker_can_share_a_name_with_a_generated_node():
    table = Table.start(GAME, CARTOGRAPHER.blank())
    table.gm.act("add_hacker", name="Core")
    table.gm.act("sketch_network", level=8, purpose="office")
    assert table.state.network.nodes[table.state.network.master].name == "Core"


@pytest.mark.parametrize(
    ("level", "purpose", "complaint"),
    [(7, "bank", "from 4 to 12, in steps of 2"), (8, "bnak", "did you mean 'bank'")],
)
def test_a_wealth_or_a_purpose_that_does_not_exist_is_refused(level, purpose, complaint):
    table = Table.start(GAME, CARTOGRAPHER.blank())
    with pytest.raises(BadInput, match=complaint):
        table.gm.act("sketch_network", level=level, purpose=purpose)
