"""Drawing a network with the editor's own edits."""

import re
from random import Random

import pytest
from click.testing import CliRunner

import nightdeck
from nightdeck.cli.lint import lint
from nightdeck.content.scenarios import read, write
from nightdeck.engine import bots
from nightdeck.engine.table import Table
from nightdeck.errors import BadInput
from nightdeck.games.cyberspace.game import GAME
from tests.games.cyberspace.tables import inside, stored

CARTOGRAPHER = GAME.cartographer


class Drawing:
    """The blank scene has Port, the way in, linked to Server."""

    def __init__(self, scenario=None):
        self.table = (
            nightdeck.load(f"cyberspace/{scenario}", seed=1)
            if scenario
            else Table.start(GAME, CARTOGRAPHER.blank(), 1)
        )
        self.act, self.edit = self.table.gm.act, self.table.gm.edit

    @property
    def run(self):
        return self.table.state

    @property
    def nodes(self):
        return self.run.network.nodes

    @property
    def problems(self):
        return {problem.text: problem.part for problem in CARTOGRAPHER.problems(self.run)}

    def add(self, name, sheet="network"):
        self.act("add_node", sheet=sheet, name=name)

    def place(self, part, *entries):
        for entry in entries:
            self.act("place_entry", on=part if "/" in part else f"node/{part}", entry=entry)

    def link(self, start, end):
        self.act("link_nodes", start=f"node/{start}", end=f"node/{end}")

    def remove(self, part):
        self.act("remove_part", part=part)

    def saved(self):
        name, text = write(GAME, self.run)
        return Table.start(*read(name, text.encode())).state

    def players_map(self):
        sheet = self.table.seat(next(iter(self.table.seats))).view.sheet
        return [node.name for node in sheet.nodes], len(sheet.edges)


@pytest.mark.parametrize("scenario", [None, "example-network", "night-ferry"])
def test_a_scene_reads_back_equal(scenario):
    drawing = Drawing(scenario)
    assert drawing.problems == {}
    assert drawing.saved() == drawing.run


def test_a_network_with_everything_in_it_is_drawn_with_taps_and_reads_back_equal():
    drawing = Drawing()
    drawing.edit("network.die", 8)
    drawing.place("server", "new/d", "new/x", "new/vr", "new/worm-hole")
    drawing.place("gate", "new/master", "new-ice/discovery")
    drawing.place("master", "new/l", "data/accounts")
    drawing.add("Server 2")
    drawing.link("relay", "server-2")
    drawing.place("link/relay--server-2", "new/xb")
    drawing.place("server-2", "new/b")
    drawing.place("store", "data/encrypted", "super-admin/delete", "alert/copy")
    drawing.place("data/store-secrets", "job/delete")
    drawing.place("design/discovery-ice", "haze")
    drawing.link("server", "server-2")
    drawing.edit("network.links.server--server-2.tunnel", "admin")
    drawing.act("mark_secret", part="link/server--server-2")
    drawing.edit("network.links.master--relay.bandwidth", "choked")
    drawing.edit("network.nodes.relay.restricted", True)
    drawing.act("tidy_sheet", sheet="network")

    nodes = drawing.nodes
    assert {node.type for node in nodes.values()} == {"a", "d", "s", "x", "xb", "b", "l", "vr"}
    assert (nodes["old-records"].type, nodes["old-records"].trap) == ("b", "worm-hole")
    assert (nodes["store"].controller, nodes["gate"].controller) == ("server-2", "master")
    assert (nodes["store"].protected, nodes["store"].alerts) == (
        {"delete": "super-admin"},
        ["copy"],
    )
    assert drawing.run.goal.delete == ["store-secrets"]
    assert [(ice.design, ice.at) for ice in drawing.run.ice.values()] == [("discovery-ice", "gate")]
    assert drawing.problems == {}
    assert drawing.saved() == drawing.run


@pytest.mark.parametrize(
    ("name", "type"),
    [
        *[("Lobby cameras", "d"), ("Camera server", "s"), ("Retina", "xb"), ("Jupiter", "s")],
        *[("Security node", "x"), ("Link node", "l"), ("Binary node", "b"), ("Vault x-Node", "x")],
        *[("Biometric gate", "xb"), ("Server A", "s"), ("Gate B", "x")],
    ],
)
def test_a_typed_name_suggests_the_type(name, type):
    drawing = Drawing()
    drawing.add(name)
    assert list(drawing.nodes.values())[-1].type == type


def test_control_follows_the_links_until_the_gm_chooses_it():
    drawing = Drawing()
    drawing.add("Camera")
    assert set(drawing.problems.values()) == {"node/camera"}
    drawing.add("Server 2")
    drawing.link("server", "server-2")
    drawing.link("camera", "server-2")
    assert drawing.nodes["camera"].controller == "server-2"

    drawing.place("camera", "control/server")
    drawing.place("camera", "new/s")
    assert drawing.nodes["camera"].controller == "server"
    assert drawing.saved() == drawing.run

    drawing.place("server", "type/power-filter")
    assert drawing.nodes["camera"].controller == "server-2"


def test_a_new_type_drops_what_it_cannot_have_and_never_loses_data():
    drawing = Drawing("night-ferry")
    drawing.place("customs-server", "type/x")
    assert not drawing.nodes["customs-server"].restricted
    with pytest.raises(BadInput, match="Bookings holds The manifest"):
        drawing.place("bookings", "type/l")


def test_of_two_servers_as_near_the_one_down_the_earlier_link_has_control():
    drawing = Drawing()
    for name in "Camera", "Gate", "Relay", "Host":
        drawing.add(name)
    for pair in "server-gate", "host-relay", "camera-relay", "camera-gate":
        drawing.link(*pair.split("-"))
    assert drawing.nodes["camera"].controller == "host"


def test_two_things_renamed_alike_are_a_problem_and_are_not_saved():
    drawing = Drawing()
    drawing.edit("network.nodes.server.name", "PORT")
    assert list(drawing.problems.values()) == ["node/server"]
    with pytest.raises(BadInput, match=r"cannot be saved.*'PORT' is taken"):
        drawing.saved()


def test_there_is_one_master():
    drawing = Drawing("example-network")
    drawing.place("s-data", "type/master")
    assert drawing.run.network.master == drawing.nodes["master"].controller == "s-data"
    drawing.remove("node/s-data")
    text = "The job at Store takes a SuperAdmin, and no node grants that"
    assert drawing.problems[f"{text}; make an s-Node the Master."] == "node/store"


def test_the_only_way_in_stays():
    drawing = Drawing()
    with pytest.raises(BadInput, match="Port is the players' only way in"):
        drawing.remove("node/port")
    with pytest.raises(BadInput, match="Port is the players' only way in"):
        drawing.place("port", "type/x")


def test_deleting_a_node_takes_its_data_and_that_part_of_the_job():
    drawing = Drawing("night-ferry")
    drawing.remove("node/bookings")
    assert (drawing.run.goal.edit, drawing.run.goal.copy) == ([], ["the-watch-list"])
    assert drawing.saved() == drawing.run


def test_a_node_that_somebody_is_plugged_into_stays():
    drawing = Drawing("night-ferry")
    while not drawing.run.personas["odile"].at or drawing.table.gm.busy:
        bots.move(drawing.table, Random(1))
    with pytest.raises(BadInput, match=r"Odile is in .*, or plugged in there"):
        drawing.remove(f"node/{drawing.run.personas['odile'].session.entry}")


def test_a_node_can_be_shown_to_the_players_and_hidden_again():
    drawing = Drawing()
    assert drawing.players_map() == (["Port"], 0)
    drawing.act("mark_secret", part="node/server", secret=False)
    assert drawing.players_map() == (["Port", "Server"], 1)
    drawing.act("mark_secret", part="node/server", secret=True)
    assert drawing.players_map() == (["Port"], 0)


def test_ice_beyond_capacity_is_a_problem_until_there_is_room():
    drawing = Drawing()
    drawing.place("server", "new/x")
    drawing.add("Black tracker", sheet="ice")
    drawing.place("server", "ice/black-tracker", "ice/black-tracker")

    design = drawing.run.designs["black-tracker"]
    assert (design.grade, design.function) == ("black", "tracker")
    # A d6 supports 3 points, and each BlackICE takes 2.
    assert list(drawing.problems.values()) == ["node/server"]
    assert len(drawing.saved().ice) == 2
    drawing.place("server", "new/x")
    assert drawing.problems == {}


def test_powers_are_given_and_taken_against_the_allowance():
    drawing = Drawing("example-network")
    drawing.place("design/combat-ice", "advanced/poison", "vigor", "size")
    text = "Combat ICE has 4 extra powers, and its class and die allow 1; remove some."
    assert drawing.problems == {text: "design/combat-ice"}
    assert drawing.saved() == drawing.run
    for power in "poison", "vigor", "size":
        drawing.remove(f"power/combat-ice/{power}")
    assert drawing.run == Drawing("example-network").run


def test_a_sentry_that_is_made_blackice_has_its_wild_die():
    drawing = Drawing("example-network")
    drawing.place("x-cams", "ice/combat-ice")
    drawing.edit("designs.combat-ice.class", "black")
    assert (drawing.run.ice["combat-ice-1"].wild_card, drawing.saved()) == (True, drawing.run)


def test_ice_that_no_alert_could_release_is_a_problem():
    drawing = Drawing()
    drawing.place("server", "new/x")
    drawing.add("BlackICE", sheet="ice")
    text = "BlackICE waits for alert level 5, and the network stops at 3; release it sooner."
    assert drawing.problems == {text: "design/blackice"}


def test_everything_on_every_palette_works_and_leaves_a_scene_that_saves():
    start = Drawing("night-ferry").table
    for part in "node/lost-property", "link/dock-server--port-gate", "design/purser":
        for group in CARTOGRAPHER.palette(start.state, part).values():
            for entry in group:
                run = start.copy().state
                CARTOGRAPHER.place(run, part, entry)
                assert run != start.state, entry
                assert GAME.as_scenario(run).build().network == run.network, entry


def test_a_file_saved_in_mid_run_has_the_sentries_but_not_what_play_has_added():
    drawing = Drawing("example-network")
    drawing.place("x-cams", "ice/combat-ice")
    at_the_start = drawing.saved()
    drawing.act("release_ice", design="ghost-ice")
    drawing.act("shut_down", node="cam-1", how="power-cut")
    random = Random(1)
    while drawing.run.round < 2:
        bots.move(drawing.table, random)
    assert drawing.saved() == at_the_start


def test_a_file_saved_after_a_theft_has_its_locks_and_no_stolen_account():
    play = inside(at="store", data=stored(encryption=4, lock="alert", accounts=True))
    play.do("ada", "decrypt", "Decrypt: 13", "Encryption: 1")
    play.do("ada", "copy", "Copy: 4")
    saved = GAME.as_scenario(play.run)
    assert (saved.data[0].encryption, saved.data[0].lock) == (4, "alert")
    assert (play.ada.valid_account, saved.hackers[0].valid_account) == ("super-admin", None)


def test_a_guard_who_was_put_in_the_room_is_there_when_the_file_is_played():
    drawing = Drawing()
    drawing.act("add_person")
    table = Table.start(GAME, drawing.saved(), 1)
    assert "guard" in table.seat("hacker").view.cards


def test_renamed_things_are_saved_under_their_new_names():
    drawing = Drawing("example-network")
    drawing.edit("network.nodes.store.name", "Cellar")
    drawing.edit("network.data.the-archive.name", "Tapes")
    saved = drawing.saved()
    assert (saved.goal.delete, saved.network.data["tapes"].node) == (["tapes"], "cellar")


def test_a_part_that_is_cut_off_is_one_problem():
    drawing = Drawing()
    drawing.add("Attic")
    drawing.add("Loft")
    drawing.link("attic", "loft")

    assert [text for text in drawing.problems if "reached" in text] == [
        "Attic cannot be reached, nor 1 node beyond it; link it to the rest."
    ]


def test_lint_names_the_node(tmp_path):
    drawing = Drawing("example-network")
    drawing.remove("link/s-cams--cam-2")
    drawing.edit("network.nodes.x-data.die", 12)
    file = tmp_path / "net.toml"
    file.write_text(write(GAME, drawing.run)[1])

    result = CliRunner().invoke(lint, [str(file)])
    assert result.exit_code == 2
    assert re.findall(r"toml: (.*?);", result.stderr) == [
        "Cam 2 cannot be reached",
        "Cam 2 has no s-Node to control it",
        "X Data, at d12, is beyond Wealth d8",
    ]
