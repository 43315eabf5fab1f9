"""Drawing a site, what the lint says of it, and what a scenario file may not say."""

import pytest

import nightdeck
from nightdeck import BadInput
from nightdeck.content.scenarios import read, write
from nightdeck.engine.table import Table
from nightdeck.games.cyberdiving.game import GAME
from nightdeck.games.cyberdiving.site.plan import Spot
from tests.games.cyberdiving.tables import build, dive, diver, ice, on, program, ready, row

PRIZE = {"kind": "vault", "name": "Prize", "at": "B"}


def problems(*divers, **scenario):
    return [problem.text for problem in GAME.cartographer.problems(build(*divers, **scenario))]


def two_places(**link):
    return row("A", "B") | {"links": [{"from": "A", "to": "B"} | link]}


def test_a_goal_beyond_a_one_way_link_is_unreachable():
    site = two_places(**{"from": "B", "to": "A", "one_way": True})

    (text,) = problems(objects=[PRIZE], goal={"copy": ["Prize"]}, **site)
    assert text.startswith("B, where the goal lies, cannot be reached")


def test_each_part_that_is_cut_off_is_one_problem():
    links = [{"from": start, "to": "A", "one_way": True} for start in "BE"]
    links += [{"from": "B", "to": "C"}, {"from": "C", "to": "D"}]

    found = problems(goal={"reach": ["D"]}, **row(*"ABCDE") | {"links": links})
    assert [text.partition(";")[0] for text in found] == [
        "D, where the goal lies, cannot be reached, nor 2 places beyond it",
        "E cannot be reached",
    ]


def test_a_goal_behind_a_root_seal_needs_the_token_or_the_authentication_server():
    site = two_places(gateway="root-seal") | {"goal": {"copy": ["Prize"]}}
    server = {"kind": "authentication-room", "at": "A"}

    assert "B, where the goal lies, is behind a Root Seal" in problems(objects=[PRIZE], **site)[0]
    assert problems(diver(credentials=["root-token"]), objects=[PRIZE], **site) == []
    assert problems(objects=[PRIZE, server], **site) == []


@pytest.mark.parametrize(("level", "most"), [(1, 2), (2, 4), (3, 8), (4, 16), (5, 32)])
def test_one_ice_more_than_the_level_holds_is_too_much(level, most):
    pack = [{"kind": "watchdog", "at": "C"}] * most

    assert problems(level=level, ice=pack) == []
    (text,) = problems(level=level, ice=[*pack, {"kind": "probe", "at": "D"}])
    assert f"holds {most} ICE, and this has {most + 1}, with {most} at C; remove 1" in text


def test_level_6_holds_any_amount_of_ice_but_one_reaper():
    pack = [{"kind": "watchdog", "at": "C"}] * 100 + [
        ice("reaper"),
        {"kind": "epic-reaper", "at": "D"},
    ]

    assert problems(level=6, ice=pack) == [
        "A site has one Reaper, and there is a second at D; remove it."
    ]


def test_a_flight_path_runs_between_waypoints_and_through_no_firewall():
    site = two_places(firewall=1)
    site["links"].append({"from": "A", "to": "B", "way": "flight-path"})
    site["places"][0]["waypoint"] = "public"

    assert problems(**site) == [
        "The flight path from A to B runs through a firewall; move an end.",
        "A flight path ends at B; give it a waypoint.",
    ]


def test_a_patrol_keeps_to_its_layer():
    site = two_places()
    site["places"][1]["layer"] = 1

    (text,) = problems(ice=[ice("probe", "A", "patrol", route=["B"])], **site)
    assert text.startswith("Probe cannot walk to B")


@pytest.mark.parametrize(
    ("scenario", "message"),
    [
        (two_places(to="Vault"), "links > #1 > to: unknown place 'Vault'"),
        (two_places(to="A"), "cannot lead from A to itself"),
        (two_places(feet=12), "a multiple of 5"),
        ({"ice": [ice("scorpoin")]}, "did you mean 'scorpion'"),
        ({"ice": [ice("probe", name="Kira")]}, "'Kira' is taken"),
        ({"objects": [{"kind": "security-room", "at": "A", "watcher": True}]}, "only a data room"),
        ({"goal": {"copy": ["Prize"]}}, "goal > copy: unknown data room"),
        ({"divers": [diver("scan", "mask", "tag", deck="sony-avr")]}, "Storage is 2"),
        ({"divers": [diver(on("shield", 3), deck="sony-avr")]}, "3 Power, and the deck has 2"),
        ({"divers": [diver(program("fire-blade", 5))]}, "Ranks 1 to 4"),
        ({"divers": [diver(program("shield", 2, running=3))]}, "owned at 2"),
        ({"divers": [diver(on("scan"))]}, "leave out 'running'"),
        ({"own": {"ice": [{"name": "X", "like": "probe", "damage": "lots"}]}}, "such as 2d6"),
    ],
)
def test_a_file_that_cannot_be_played_is_refused_with_the_place(scenario, message):
    with pytest.raises(BadInput, match=message):
        build(**scenario)


def test_a_layer_takes_the_number_in_its_name_or_goes_on_top():
    table = ready()
    for name in ("-2 Pipes", "Attic", "Layer 5: Suites"):
        table.gm.act("add_sheet", name=name)

    layers = table.state.site.layers.values()
    assert [(each.number, each.name) for each in layers][1:] == [
        (-2, "Pipes"),
        (1, "Attic"),
        (5, "Suites"),
    ]
    with pytest.raises(BadInput, match="layer 5 already"):
        table.gm.act("add_sheet", name="5")


def test_the_job_a_patrol_and_a_firewall_are_set_from_the_palette_and_saved():
    table = ready(ice=[ice("probe", "B")])
    for on_, entry in [
        ("place/e", "room/vault"),
        ("probe", "route/d"),
        ("probe", "destroy/"),
        ("link/b--c", "firewall/4"),
        ("place/b", "entry/"),
    ]:
        table.gm.act("place_entry", on=on_, entry=entry)

    name, text = write(GAME, table.state)
    state = Table.start(*read(name, text.encode())).state
    assert (state.goal.copy, state.goal.destroy) == (["e-vault"], ["probe"])
    assert (state.ice["probe"].state, state.ice["probe"].route) == ("patrol", ["d"])
    assert [firewall.level for firewall in state.firewalls.values()] == [4]
    assert state.divers["kira"].start == "b"


def test_deleting_the_place_under_a_diver_puts_them_at_the_entry():
    table = dive(objects=[PRIZE], goal={"copy": ["Prize"], "reach": ["B", "E"]})
    table.seat("kira").act("go", to="b")
    table.gm.act("remove_part", part="place/b")

    assert table.state.divers["kira"].at == Spot("a")
    assert (table.state.objects, table.state.goal.reach) == ({}, ["e"])
    assert "b" not in table.seat("kira").view.places


def test_shortening_a_link_carries_whoever_is_beyond_its_end_to_it():
    table = dive()
    table.seat("kira").act("step", to="b")
    table.gm.edit("site.links.a--b.feet", 5)

    assert table.state.divers["kira"].at == Spot("b")


def test_a_sketch_takes_the_place_of_the_site_and_keeps_the_players():
    table = nightdeck.load("cyberdiving/overdraw")
    table.gm.edit("divers.vesper.body.damage", 4)
    table.gm.act("sketch_network", level=5, seed=1)

    assert list(table.seats) == ["vesper", "tam"]
    assert (table.state.site.level, table.state.divers["vesper"].body.damage) == (5, 4)
    table.gm.undo_edit()
    assert table.state.title == "Overdraw"


def test_a_diver_is_typed_in_as_plain_numbers():
    table = ready()
    table.gm.act("add_diver", name="Rook", wil=9, cyberdiving=11)

    # The usual interface adds 1 to WIL.
    numbers = table.seat("rook").view.consoles["rook"].numbers
    assert (numbers["hp"].value, numbers["dodge"].value) == (50, 16)


def test_posts_that_are_drawn_in_mid_dive_are_saved():
    table = dive(ice=[ice("probe", "D", "dormant"), ice("net", "E")])
    table.gm.act("place_entry", on="probe", entry="route/e")
    table.gm.edit("ice.net.state", "dormant")

    name, text = write(GAME, table.state)
    saved = Table.start(*read(name, text.encode())).state.ice.values()
    assert [(each.state, each.route) for each in saved] == [("patrol", ["e"]), ("dormant", [])]


def test_ice_goes_home_when_the_place_that_it_has_come_to_is_deleted():
    table = dive(ice=[ice("net", "E")])
    table.gm.act("put", target="net", place="d")
    table.gm.act("remove_part", part="place/d")

    assert table.state.ice["net"].at == Spot("e")


def test_ice_that_is_renamed_after_a_diver_is_a_problem():
    table = ready(ice=[ice("net", "E")])
    table.gm.edit("ice.net.name", "Kira")

    assert [problem.part for problem in GAME.cartographer.problems(table.state)] == ["net"]


def test_a_firewall_follows_the_name_of_its_place():
    table = dive(**two_places(firewall=2))
    table.gm.edit("site.places.b.name", "Broom Cupboard")
    assert table.state.firewalls["a--b/firewall"].name == "Firewall to Broom Cupboard"
