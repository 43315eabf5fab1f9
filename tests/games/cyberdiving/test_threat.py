"""What raises Threat, the site's answer to each level, and the Trace."""

import pytest

from tests.games.cyberdiving.sites import (
    already_at,
    avatar,
    pass_seconds,
    seated,
    threat,
    tower,
    where,
)
from tests.games.cyberdiving.tables import asked, diver, ice, on, program, rolls, told


def watched(*programs, **scenario):
    """Kira is past a level 5 firewall, which pings her every second."""
    return seated(diver(on("shield"), *programs, start="B"), **tower(firewall=5) | scenario)


def is_flagged(table, seat):
    seat.act("end_turn")
    rolls(table, "ping", 1)


def answer(table, level):
    """The GM raises Threat, and a second ends."""
    table.gm.edit("alarm.threat", level)
    table.seat("kira").act("end_turn")


def traced(seconds, *others, **scenario):
    """Kira has botched a spoof in second 1, and it is now second 2."""
    table, kira = seated(diver("spoof"), *others, **scenario)
    kira.act("spoof", credential="day-pass")
    rolls(table, "Spoof", 1)
    kira.act("end_turn")
    rolls(table, "Trace", seconds)
    return table, kira


def test_flags_add_one_a_second_as_far_as_threat_3():
    table, kira = watched()
    levels = []
    for _ in range(4):
        is_flagged(table, kira)
        if "Trace" in asked(table):
            rolls(table, "Trace", 18)
        levels.append(threat(table))

    assert levels == [1, 2, 3, 3]


@pytest.mark.parametrize(("rulings", "level"), [([], 1), (["threat=one-each"], 2)])
def test_two_flags_in_one_second(rulings, level):
    site = tower("day-pass", firewall=5)
    table, kira = seated(diver(on("shield")), rulings=rulings, **site)

    kira.act("step", to="b")
    rolls(table, "ping", 1)
    is_flagged(table, kira)

    assert threat(table) == level


def test_under_the_other_reading_flags_go_on_to_threat_6():
    table, kira = watched(rulings=["threat=one-each"])
    already_at(table, 5)

    is_flagged(table, kira)

    assert threat(table) == 6


@pytest.mark.parametrize("rulings", [[], ["threat=one-each"]])
@pytest.mark.parametrize(
    ("carried", "level"),
    [
        ("snipe", 3),
        ("data-bomb", 3),
        ("killwire", 4),
        (program("pistol", 1, effect="black-attack"), 4),
    ],
)
def test_a_flag_is_worse_for_what_the_diver_carries(carried, level, rulings):
    table, kira = watched(carried, rulings=rulings)

    is_flagged(table, kira)

    assert threat(table) == level


def test_a_flag_on_a_root_layer_is_threat_6_and_every_level_is_answered_in_order():
    table, kira = watched(layers=[{"number": 1, "name": "Core", "root": True}])

    is_flagged(table, kira)
    rolls(table, "Trace", 18, "spawns", 4)

    assert (threat(table), table.state.alarm.trace, avatar(table).located_at) == (6, None, 1)
    assert "The Trace is halved, to 9." in told(table)


def test_threat_never_falls():
    table, kira = seated(diver("spoof"))
    already_at(table, 4)

    kira.act("spoof", credential="day-pass")
    rolls(table, "Spoof", 1)

    assert threat(table) == 4


@pytest.mark.parametrize("shown", [False, True])
def test_threat_and_the_trace_are_secret_unless_the_house_shows_them(shown):
    table, kira = traced(5, house={"alarms_shown": shown})

    assert (kira.view.alarm is not None) == shown
    assert ("Threat 2" in told(table, "kira")) == shown
    assert ("Trace" in told(table, "kira")) == shown


def test_a_trace_runs_out_unnoticed_and_play_goes_on():
    table, kira = traced(5)
    assert table.state.alarm.trace == 5

    kira.act("wait")

    assert (avatar(table).located_at, table.state.second, table.outcome) == (6, 12, None)
    assert "located" not in told(table, "kira")


def test_threat_3_halves_the_trace_once_rounding_up():
    table, kira = traced(11)

    answer(table, 3)
    assert table.state.alarm.trace == 6 - 1
    kira.act("end_turn")

    assert table.state.alarm.trace == 4


@pytest.mark.parametrize(("rolled", "left"), [(4, 4), (18, 10 - 1)])
def test_of_two_traces_the_faster_stands(rolled, left):
    table, kira = traced(10, ice=[ice("watchdog", "E")])
    already_at(table, 3)
    table.gm.edit("divers.kira.session.flagged", True)

    table.gm.act("put", target="watchdog", place="a")
    kira.act("end_turn")
    rolls(table, "Perception", 20, "Cyberstealth", 1, "Trace", rolled)

    assert table.state.alarm.trace == left


def test_leaving_first_cancels_the_trace():
    table, kira = traced(4)

    kira.act("log_out")

    assert (table.state.alarm.trace, avatar(table).located_at) == (None, None)


def test_a_trace_finds_only_those_whom_the_site_has_noticed():
    table, kira = traced(3, diver(name="Moss"))
    moss = table.seat("moss")
    moss.act("jack_in")

    moss.act("wait")
    kira.act("wait")

    assert (avatar(table).located_at, avatar(table, "moss").located_at) == (4, None)


def test_an_intruder_who_is_noticed_after_the_first_trace_gets_one_too():
    table, kira = watched()
    already_at(table, 3)

    is_flagged(table, kira)
    rolls(table, "Trace", 7)

    assert table.state.alarm.trace == 7


def test_at_threat_6_a_newly_noticed_intruder_is_located_at_once():
    table, kira = watched()
    already_at(table, 6)

    is_flagged(table, kira)

    assert (avatar(table).located_at, asked(table)) == (1, "")


def test_dormant_ice_wakes_at_its_own_threat_and_acts_from_the_next_second():
    sleepers = [ice("watchdog", "C", "dormant"), ice("net", "C", "dormant")]
    table, kira = seated(ice=sleepers)
    assert kira.view.cards["watchdog"].status == "dormant"

    answer(table, 1)

    assert [each.state for each in table.state.ice.values()] == ["search", "dormant"]
    assert where(table, "watchdog") == "C"
    assert "Watchdog wakes." in told(table, "kira")


def test_ice_that_wakes_out_of_sight_is_not_news():
    table, kira = seated(ice=[ice("barrier", "E", "dormant")])
    table.gm.edit("alarm.threat", 2)

    kira.act("wait")

    assert (table.state.ice["barrier"].awake, table.state.second) == (True, 11)
    assert "Barrier" not in told(table, "kira")


def test_dormant_ice_that_the_gm_adds_later_wakes_too():
    table, kira = seated(ice=[ice("barrier", "E")])
    already_at(table, 2)

    table.gm.edit("ice.barrier.state", "dormant")
    kira.act("end_turn")

    assert table.state.ice["barrier"].awake


@pytest.mark.parametrize(
    ("rulings", "kind"), [([], "watchdog"), (["ice-waking=rising-tiers"], "greater-watchdog")]
)
def test_tiers_rise_with_threat_only_under_the_other_reading(rulings, kind):
    table, _ = seated(ice=[ice("watchdog", "E"), ice("stun-baton", "E")], rulings=rulings)

    answer(table, 2)

    assert [each.kind for each in table.state.ice.values()] == [kind, "stun-baton"]


def takes_the_bait(level, *others):
    """Watched data has been copied in second 1, and the 1d4+1 came to 2."""
    bait = {"kind": "archive", "at": "A", "secret": False, "encryption": 0, "watcher": True}
    table, kira = seated(objects=[bait], level=level, ice=list(others))
    kira.act("copy")
    kira.act("end_turn")
    rolls(table, "Trace", 18, "spawns", 1)
    return table, kira


def spawned(table):
    return [(each.kind, each.at.on) for each in table.state.ice.values() if each.spawned]


def test_threat_4_spawns_a_scorpion_on_the_spot_in_1d4_plus_1_seconds():
    table, kira = takes_the_bait(3)

    kira.act("end_turn")
    assert spawned(table) == []
    kira.act("end_turn")

    assert spawned(table) == [("scorpion", "a")]


@pytest.mark.parametrize(("level", "most"), [(1, 2), (2, 4), (3, 8), (4, 16), (5, 32)])
@pytest.mark.parametrize("room", [0, 1])
def test_nothing_spawns_in_a_site_that_holds_all_the_ice_that_it_can(level, most, room):
    walls = (ice("barrier", "E", name=f"Wall {n}") for n in range(most - room))
    table, kira = takes_the_bait(level, *walls)

    pass_seconds(kira, 2)

    assert len(spawned(table)) == room


def test_a_level_6_site_spawns_another_every_10_seconds():
    table, kira = takes_the_bait(6)
    pass_seconds(kira, 2)
    (first,) = table.state.ice
    table.gm.edit(f"ice.{first}.state", "down")

    kira.act("wait")

    assert (len(spawned(table)), table.state.second) == (2, 14)


@pytest.mark.parametrize(("level", "ends_at"), [(4, "C"), (5, "20 ft from C")])
def test_threat_5_calls_out_the_guards(level, ends_at):
    table, kira = seated(diver("spoof"), ice=[ice("stun-baton", "C")], **tower(feet=100))
    already_at(table, level)

    kira.act("spoof", credential="day-pass")
    rolls(table, "Spoof", 1)
    kira.act("end_turn")

    assert where(table, "stun-baton") == ends_at
