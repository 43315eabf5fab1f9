"""Drawing a system. Its rows are sub-systems, and its columns are layers of ice."""

import pytest
from msgspec import to_builtins

from nightdeck.content.scenarios import read, write
from nightdeck.errors import BadInput, Clash
from tests.games.beanstalk.forge.drafts import empty
from tests.games.beanstalk.tables import (
    breaks,
    can_command,
    does,
    heard,
    ice,
    next_turn,
    offers,
    pc,
    rival,
    run,
    runner,
    scene,
    secret_ones,
    server,
    the_run,
)

WALL, GATE, SENTRY = "server/ice/great-wall-1", "server/ice/enigma-1", "server/ice/sentinel-1"


def drawn(*layers, subsystems="ABC", **scenario):
    return scene(runner(), systems=[server(*layers, subsystems=subsystems)], **scenario)


def lanes(table):
    system = table.gm.view.systems["server"]
    return {lane.name: [layer.name for layer in lane.layers] for lane in system.lanes}


def boxes(table, seat="gm"):
    nodes = table.seat(seat).view.systems["server"].plan.sheet.nodes
    return [(node.name, *node.cell, node.rows) for node in nodes if node.size == "small"]


def problems(table):
    return [
        (problem.text, problem.part) for problem in table.game.cartographer.problems(table.state)
    ]


def test_ice_goes_in_front_of_what_it_is_placed_on():
    table = drawn(ice("enigma", "A"))
    table.gm.act("place_entry", on="server/a", entry="sentinel")
    table.gm.act("place_entry", on=GATE, entry="Fire Wall")
    table.gm.act("place_entry", on="server/wire/a/2", entry="pop-up")
    assert lanes(table)["A"] == ["Fire Wall", "Enigma", "Pop-up", "Sentinel"]


@pytest.mark.parametrize(
    ("node", "cell", "a", "b"),
    [
        (GATE, (2, 0), ["Sentinel", "Enigma"], ["Great Wall"]),
        (SENTRY, (1, 0), ["Sentinel", "Enigma"], ["Great Wall"]),
        (GATE, (1, 1), ["Sentinel"], ["Enigma", "Great Wall"]),
        (GATE, (2, 1), ["Sentinel"], ["Great Wall", "Enigma"]),
        (WALL, (2, 0), ["Enigma", "Great Wall", "Sentinel"], []),
    ],
)
def test_where_ice_is_dropped_says_what_it_protects_and_how_deep(node, cell, a, b):
    table = drawn(ice("enigma", "A"), ice("sentinel", "A"), ice("great-wall", "B"))
    table.gm.act("move_node", node=node, cell=cell)
    assert lanes(table) == {"A": a, "B": b, "C": []}


def test_shared_ice_slides_and_a_sub_system_takes_its_ice_along():
    table = drawn(ice("great-wall", "A", "B"))
    table.gm.act("move_node", node=WALL, cell=(1, 2))
    table.gm.act("move_node", node="server/c", cell=(2, 0))
    assert list(lanes(table).items()) == [("C", ["Great Wall"]), ("A", []), ("B", ["Great Wall"])]


def test_linking_shares_ice_and_deleting_the_link_stops_it():
    table = drawn(ice("enigma", "B"), ice("great-wall", "A"))
    table.gm.act("link_nodes", start=WALL, end=GATE)
    table.gm.act("link_nodes", start="server/c", end=WALL)
    assert lanes(table) == {"A": ["Great Wall"], "B": ["Great Wall", "Enigma"], "C": ["Great Wall"]}
    assert boxes(table) == [("Great Wall", 1, 0, 3), ("Enigma", 2, 1, 1)]
    table.gm.act("remove_part", part="server/wire/b/1")
    assert lanes(table)["B"] == ["Enigma"]


def test_tidying_brings_together_what_shares_ice():
    table = drawn(ice("great-wall", "A", "C"))
    assert boxes(table) == [("Great Wall", 1, 0, 1), ("Great Wall", 1, 2, 1)]
    table.gm.act("tidy_sheet", sheet="server")
    assert (list(lanes(table)), boxes(table)) == (["A", "C", "B"], [("Great Wall", 1, 0, 2)])


def test_a_runner_sees_that_ice_is_shared_only_once_it_is_met():
    table = run(server(ice("great-wall", "Vault", "Lights")))
    assert boxes(table, "juno") == [("Ice", 1, 0, 1), ("Ice", 1, 1, 1)]
    breaks(table, "1 failure")
    assert boxes(table, "juno") == [("Great Wall", 1, 0, 2)]


def test_new_ice_never_takes_the_id_of_ice_that_is_there():
    table = drawn(ice("enigma", "A"), ice("enigma", "B"))
    table.gm.act("remove_part", part=GATE)
    table.gm.act("place_entry", on="server/c", entry="enigma")
    assert lanes(table) == {"A": [], "B": ["Enigma"], "C": ["Enigma"]}


@pytest.mark.parametrize(
    ("edit", "arguments"),
    [
        ("remove_part", {"part": "server/ice/janus-1"}),
        ("move_node", {"node": "server/ice/janus-1", "cell": (1, 1)}),
        ("remove_part", {"part": "server/vault"}),
        ("mark_secret", {"part": "server/vault"}),
    ],
)
def test_janus_lets_go_of_a_runner_when_the_way_to_it_is_gone(edit, arguments):
    table = run(server("janus"), runner(interface="bmi"))
    breaks(table, "1 failure")
    assert the_run(table).held_by
    table.gm.force(edit, None, arguments)
    assert (the_run(table).held_by, the_run(table).inside) == ("", True)
    next_turn(table, "juno")
    table.gm.force("end_encounter")


def test_deleting_ice_opens_the_way_and_deleting_the_system_ends_the_run():
    table = run(server("fire-wall"), goal={"commands": ["Vault"]})
    table.gm.act("remove_part", part="server/ice/fire-wall-1")
    assert can_command(table)
    table.gm.act("remove_part", part="server")
    assert "Juno is thrown out" in heard(table.seat("juno"))
    assert (table.state.goal.commands, table.outcome) == ([], None)


def test_deleting_the_ice_that_a_roll_is_against_asks_the_gm_first():
    table = run(server("fire-wall"))
    does(table, "juno", "attempt_access", subsystem="vault")
    with pytest.raises(Clash):
        table.gm.act("remove_part", part="server/vault")


def test_players_are_told_nothing_of_the_drawing():
    table = run(server())
    before = heard(table.seat("juno"))
    table.gm.act("place_entry", on="server/vault", entry="archer")
    table.gm.act("place_entry", on="server/", entry="sysop/")
    assert heard(table.seat("juno")) == before


def test_a_sysop_is_new_or_one_of_the_opposition():
    table = scene(runner(), rival(), systems=[server()])
    for entry in ("sysop/", "sysop/", "guard"):
        table.gm.act("place_entry", on="server/", entry=entry)
    first, second = secret_ones(table)
    table.gm.act("remove_part", part=f"server/sysop/{first.id}")
    assert (table.state.systems["server"].sysops, second.zone) == ([second.id, "guard"], None)


def test_a_goal_that_is_secret_is_a_problem_at_its_sub_system():
    table = drawn()
    table.gm.act("place_entry", on="server/b", entry="goal/")
    table.gm.act("mark_secret", part="server/b")
    ((text, part),) = problems(table)
    assert (text.startswith("The goal needs B"), part) == (True, "server/b")
    table.gm.act("remove_part", part="server/goal/b")
    assert not problems(table)


def test_a_goal_on_the_network_needs_a_runner():
    table = scene(pc(), systems=[server()], goal={"commands": ["Vault"]})
    assert "nobody in the party has a rig" in problems(table)[0][0]


def test_what_a_file_could_not_hold_is_a_problem_and_is_not_saved():
    table = drawn()
    table.gm.edit("systems.server.subsystems.b.name", "a")
    assert "Two are called a" in problems(table)[0][0]
    with pytest.raises(BadInput, match="cannot be saved"):
        write(table.game, table.state)


def test_a_system_holds_no_more_than_a_file_can():
    table = drawn(subsystems=[f"Door {n}" for n in range(100)])
    with pytest.raises(BadInput, match="limit is 100"):
        table.gm.act("add_node", sheet="server", name="One more")


def test_a_file_keeps_how_the_scene_was_set_and_not_what_play_did():
    table = scene(pc(wounds=2, engaged_with="Guard"), rival(), rulings=["vicious"])
    table.gm.edit("characters.kade.weapons.pistol.damage", 9)
    assert read("saved", write(table.game, table.state)[1].encode())[1] == table.state

    table = run(server("pop-up"))
    breaks(table, "1 failure")
    fresh = scene(runner(), systems=[server("pop-up")])
    assert write(table.game, table.state) == write(fresh.game, fresh.state)


def reopened(table):
    return read("saved", write(table.game, table.state)[1].encode())[1]


def test_an_empty_campaign_can_be_saved():
    table = empty()
    assert (problems(table), reopened(table).characters) == ([], {})


def test_a_file_keeps_companions_the_journal_kept_adversaries_and_fixed_totals():
    table = scene(pc(talents={"animal-companion": 1}), rival())
    companion = next(o for o in offers(table, "kade", "call_companion") if not o.refusal)
    does(table, "kade", "call_companion", **companion.targets)
    table.gm.act("award_xp", amount=20, note="The heist")
    table.gm.act("keep_adversary", adversary="guard")
    table.gm.edit("characters.kade.overrides.soak", 7)

    saved = reopened(table)

    assert saved.characters == table.state.characters
    assert (saved.journal, saved.kept) == (table.state.journal, table.state.kept)

    table.gm.act("next_scene", scene=to_builtins(saved))
    assert [c.owner for c in table.state.characters.values()] == ["", "kade", ""]


def test_a_factions_call_is_not_saved_and_so_is_not_held_against_anybody():
    table = scene(pc(favors={"faction": "NAPD"}), rival())
    table.gm.act("faction_calls")

    ledger = reopened(table).characters["kade"].favors

    assert (ledger.faction, ledger.favors, ledger.refusals) == ("NAPD", {}, 0)
