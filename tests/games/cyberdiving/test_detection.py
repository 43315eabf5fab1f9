"""Whether ICE notices a diver, whether a diver spots ICE, and hiding."""

import pytest

from nightdeck import Objection
from tests.games.cyberdiving.sites import seated, threat, tower, where
from tests.games.cyberdiving.tables import (
    asked,
    diver,
    fight,
    hunter,
    ice,
    on,
    program,
    rolls,
    row,
    told,
)


def feet_off(feet, foe, *divers, **scenario):
    """Kira, who runs a Shield, jacks in some way from ICE at B."""
    site = row("A", "B", feet=feet)
    return seated(*(divers or [diver(on("shield"))]), ice=[foe], **site | scenario)


@pytest.mark.parametrize(("post", "radius"), [("guard", 20), ("patrol", 30), ("search", 50)])
def test_ice_scans_as_far_as_its_state_allows(post, radius):
    at_the_edge, _ = feet_off(radius, ice("net", "B", post))
    beyond, _ = feet_off(radius + 5, ice("net", "B", post))

    assert (asked(at_the_edge), asked(beyond)) == ("Perception", "")


def test_dormant_ice_notices_nobody():
    table, kira = feet_off(5, ice("net", "B", "dormant"))

    kira.act("wait")

    assert (asked(table), table.state.second) == ("", 11)


def test_dormant_ice_is_seen_but_cannot_be_attacked():
    _, kira = feet_off(5, ice("net", "B", "dormant"), diver("short-blade"))

    assert kira.view.cards["net"].status == "dormant"
    assert "attack" not in kira.actions


@pytest.mark.parametrize(("feet", "rolled"), [(10, True), (15, False)])
def test_the_other_reading_rolls_only_within_10_ft(feet, rolled):
    table, _ = feet_off(feet, ice("net", "B", "search"), rulings=["ice-stealth=ten-feet"])

    assert bool(asked(table)) == rolled


@pytest.mark.parametrize(("face", "flags"), [(7, 0), (6, 1)])
def test_ice_wins_a_tie_and_its_win_is_a_flag(face, flags):
    table, _ = feet_off(20, ice("net", "B"))

    rolls(table, "Perception", 10, "Cyberstealth", face)

    assert threat(table) == flags
    assert table.state.ice["net"].detected == ["kira"] * flags


def test_they_roll_once_each_time_that_the_diver_comes_inside_the_radius():
    table, kira = seated(diver(on("shield")), ice=[ice("net", "B")])
    kira.act("go", to="d")
    rolls(table, "Perception", 1, "Cyberstealth", 20)
    assert (where(table), asked(table)) == ("D", "")

    kira.act("go", to="b")

    assert (where(table), asked(table)) == ("10 ft from C", "Perception")


def test_ice_ignores_a_diver_who_belongs_until_they_run_something():
    table, kira = feet_off(10, ice("net", "B"), diver(program("shield", 1)))
    kira.act("end_turn")
    assert not asked(table)

    kira.act("set_power", program="shield", rank=1)
    kira.act("end_turn")

    assert asked(table) == "Perception"


@pytest.mark.parametrize(("credentials", "rolled"), [([], True), (["day-pass"], False)])
def test_belonging_takes_the_layers_credential(credentials, rolled):
    visitor = diver(start="B", credentials=credentials)

    table, _ = seated(visitor, ice=[ice("net", "B")], **tower("day-pass"))

    assert bool(asked(table)) == rolled


def test_ice_that_a_diver_cannot_see_leaves_no_mark_on_their_screen():
    table, kira = feet_off(20, ice("wraith", "B"))
    alone, kira_alone = feet_off(20, ice("barrier", "B", "dormant", secret=True))

    assert not kira.prompts
    rolls(table, "eye for", "1 vs 20", "Cyberstealth", "20 vs 1")
    kira.act("wait")
    kira_alone.act("wait")

    assert (told(table, "kira"), kira.view) == (told(alone, "kira"), kira_alone.view)


def test_a_flag_by_unseen_ice_is_not_told():
    table, _ = feet_off(20, ice("wraith", "B"))

    rolls(table, "eye for", "1 vs 20", "Cyberstealth", "1 vs 20")

    assert threat(table) == 1
    assert "flagged" not in told(table, "kira")


@pytest.mark.parametrize(
    ("programs", "faces", "spotted"),
    [([], "10 vs 10", False), ([], "11 vs 10", True), ([on("sensor-suite", 2)], "7 vs 10", True)],
)
def test_spotting_a_waiting_scorpion_takes_beating_its_perception(programs, faces, spotted):
    table, kira = feet_off(60, ice("scorpion", "B"), diver(*programs))

    rolls(table, "eye for", faces)
    kira.act("wait")

    assert ("scorpion" in kira.view.cards) == spotted
    assert not asked(table)


def test_what_one_diver_sees_their_crew_sees():
    table, kira = seated(diver(), diver(name="Moss", start="E"), ice=[ice("net", "E")])
    assert "net" not in kira.view.cards

    table.seat("moss").act("jack_in")

    assert "net" in kira.view.cards


def test_there_is_no_hiding_within_10_ft():
    table = fight(hunter("net"))

    with pytest.raises(Objection, match="no hiding"):
        table.seat("kira").act("hide")


@pytest.mark.parametrize(("face", "lost"), [(14, False), (15, True)])
def test_hiding_is_an_action_and_a_fresh_roll_and_works_even_on_a_hellhound(face, lost):
    table = fight(hunter("hellhound", "B"))
    kira = table.seat("kira")

    kira.act("hide")
    rolls(table, "Perception", 10, "Cyberstealth", face)
    assert kira.view.consoles["kira"].actions == 1
    kira.act("end_turn")

    assert (asked(table) != "Attack") == lost
