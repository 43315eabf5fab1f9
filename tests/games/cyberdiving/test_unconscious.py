"""The subdual track, an avatar that has collapsed, and the IP Scan that follows."""

import pytest

from tests.games.cyberdiving.sparring import (
    duel,
    end_turns,
    face,
    hit_rook,
    piece,
    rook,
    take_hit,
    thrown,
)
from tests.games.cyberdiving.tables import asked, diver, on, rolls, told


def knocked_out(table):
    """The Stun Baton, whose Perception is 12, has felled Kira and begins its scan."""
    table.gm.edit("divers.kira.subdual", 39)
    return take_hit(table, 8)


def scanned(table, *seconds):
    """Each stage's length in turn, with the ICE passing every roll. The last stage has begun."""
    for stage, length in enumerate(seconds):
        if stage >= 2:
            rolls(table, ("Network Trace", "Deep Packet")[stage - 2], 20)
        rolls(table, "Seconds for", length)
        end_turns(table, *["kira"] * length)
    return table


def test_a_full_track_knocks_out_and_what_is_left_over_is_lost():
    table, kira = face("stun-baton", "maul")

    rolls(knocked_out(table), "Surface Ping", 4)

    assert (piece(table, "kira").subdual, piece(table, "kira").damage) == (40, 0)
    assert not {"step", "attack", "set_power", "log_out"} & set(kira.actions)
    assert "stun-baton" not in kira.view.cards


def test_ice_leaves_a_collapsed_avatar_alone():
    table, _ = face("stun-baton")
    rolls(knocked_out(table), "Surface Ping", 4)

    assert (end_turns(table, "kira").state.second, asked(table)) == (3, "")


def test_more_subdual_damage_is_lethal_and_is_not_dodged():
    table, kira, _ = duel(diver("shock-baton"), rook(on("shield")))
    table.gm.edit("divers.rook.subdual", 39)
    hit_rook(table, 1)

    assert [offer.check for offer in kira.actions["attack"]] == [None, None]
    kira.act("attack", style="plain")

    assert piece(rolls(table, "Damage", 5), "rook").damage == 8 - 2


def test_ice_that_is_subdued_stays_down():
    table, kira = face("net", "shock-baton")

    kira.act("attack", style="plain")
    rolls(table, "Shock Baton", 20, "Damage", 7)

    assert (piece(table, "net").state, piece(table, "net").damage) == ("down", 0)


def test_the_cable_takes_a_wil_roll_of_10_once_a_second():
    table, kira = face("stun-baton")
    rolls(knocked_out(table), "Surface Ping", 4)

    kira.act("jack_out")
    rolls(table, "cable", 6)
    assert (piece(table, "kira").inside, table.state.second) == (True, 3)
    kira.act("jack_out")
    rolls(table, "cable", 7, "Neural feedback", 3, "dazed", 1)

    assert (piece(table, "kira").inside, piece(table, "kira").body.damage) == (False, 3)
    assert piece(table, "kira").located_at is None


@pytest.mark.parametrize(("seconds", "subdual"), [(599, 10), (600, 0)])
def test_subdual_damage_clears_after_10_minutes_out(seconds, subdual):
    table, _, rival = duel(diver("shock-baton"), rook(), goal={"seconds": 3600})
    end_turns(hit_rook(table, 7), "kira")
    rival.act("jack_out")
    rolls(table, "Neural feedback", 1, "dazed", 1)
    while table.state.second + 10 <= 2 + seconds:
        table.seat("kira").act("wait")
    while table.state.second < 2 + seconds:
        end_turns(table, "kira")

    rival.act("jack_in")

    assert piece(table, "rook").subdual == subdual


def test_an_ip_scan_finds_the_body_in_four_stages():
    table, _ = face("stun-baton")
    knocked_out(table)

    for stage, dice, seconds, target in [
        ("Surface Ping", "1d4", 1, None),
        ("Network Trace", "1d6", 1, 8),
        ("Deep Packet Analysis", "2d6", 2, 12),
        ("Neural Lock", "3d6", 3, 16),
    ]:
        assert (piece(table, "kira").located_at, thrown(table)) == (None, dice)
        end_turns(rolls(table, stage, seconds), *["kira"] * seconds)
        if target:
            assert f"16 against TN {target}" in told(rolls(table, stage, 4))

    assert (piece(table, "kira").located_at, table.outcome) == (8, "lost")
    assert "Ping" not in told(table, "kira")


def test_a_failed_stage_is_repeated():
    table, _ = face("stun-baton")

    rolls(scanned(knocked_out(table), 1, 1, 2, 3), "Neural Lock", 3)

    assert asked(table) == "Seconds for Neural Lock"


def test_destroying_the_scanning_ice_stops_the_scan():
    table, _ = face("stun-baton")
    rolls(knocked_out(table), "Surface Ping", 1)

    table.gm.edit("ice.stun-baton.damage", 12)

    assert (piece(end_turns(table, "kira"), "kira").session.ip_scan, asked(table)) == (None, "")


def test_a_mask_drags_out_the_second_stage():
    table, kira = face("stun-baton", "mask")
    kira.act("mask")

    rolls(scanned(knocked_out(table), 1), "Network Trace", 1, "lost to Mask", 2)

    assert not asked(end_turns(table, "kira", "kira"))
    assert asked(end_turns(table, "kira")) == "Network Trace"


def test_a_backdoor_drags_out_the_third_stage():
    links = [{"from": "A", "to": "B", "firewall": 1}]
    table, kira = face("stun-baton", "backdoor", links=links)
    kira.act("backdoor")
    rolls(table, "Backdoor", 20)

    rolls(scanned(knocked_out(table), 1, 1), "Network Trace", 20, "Deep Packet", 2)

    assert (asked(table), thrown(table)) == ("Seconds lost to Backdoor", "2d6")


@pytest.mark.parametrize(
    ("rulings", "dice", "then"),
    [([], [20, 1], "Network Trace"), (["ip-scan=as-printed"], [1, 20], "Deep Packet Analysis")],
)
def test_a_ghost_bot_forces_one_re_roll(rulings, dice, then):
    own = {"ice": [{"name": "Dim", "like": "stun-baton", "perception": 1}]}
    table, kira = face("dim", "ghost-bot", rulings=rulings, own=own)
    kira.act("deploy")
    rolls(knocked_out(table), "Surface Ping", 1)
    end_turns(rolls(end_turns(table, "kira"), "Network Trace", 1), "kira")

    rolls(table, "Network Trace", dice[0], "Network Trace", dice[1])

    assert asked(table) == f"Seconds for {then}"
