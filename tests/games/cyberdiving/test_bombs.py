"""Planting bombs, what sets them off, and what each kind does."""

import pytest

from nightdeck import Objection
from tests.games.cyberdiving.sites import seated, tower
from tests.games.cyberdiving.sparring import (
    adds,
    duel,
    end_turns,
    load,
    number,
    piece,
    rook,
    running,
    thrown,
)
from tests.games.cyberdiving.tables import asked, dive, diver, ice, on, program, rolls, row, told

FIREWALL = "a--b/firewall"


def planted(bomb, rank, *programs, how=None, **scenario):
    table = dive(diver(program(bomb, rank), *programs), **scenario)
    table.seat("kira").act("plant", **{"on": "floor"} | (how or {}))
    return table


def set_off(table):
    table.seat("kira").act("detonate")
    return table


def sleepers():
    return [ice("watchdog", "A", "dormant"), ice("net", "A", "dormant")]


def test_arming_spikes_power_and_sig_for_one_second_and_spends_the_program():
    table = planted("data-bomb", 3)
    assert (load(table), number(table, "stealth")) == (3, 14 - 3)

    end_turns(table, "kira")

    assert (load(table), number(table, "stealth")) == (0, 14)
    assert "plant" not in table.seat("kira").actions


def test_a_bomb_too_big_for_the_deck_can_be_armed_at_a_lower_rank():
    table = dive(diver(program("data-bomb", 3), deck="sony-avr"))

    with pytest.raises(Objection, match="needs 3 spare Power, and there is 2"):
        table.seat("kira").act("plant")
    with pytest.raises(Objection, match="owned at Rank 3"):
        table.seat("kira").act("plant", rank=4)
    table.seat("kira").act("plant", rank=2)

    assert thrown(set_off(table)) == "2d10"


@pytest.mark.parametrize(
    ("bomb", "host"), [("ice-buster", "its target"), ("firewall-cracker", "a firewall")]
)
def test_some_bombs_need_something_to_be_planted_on(bomb, host):
    table = dive(diver(bomb))

    with pytest.raises(Objection, match=f"must be planted on {host}"):
        table.seat("kira").act("plant")
    table.gm.allow("kira")

    assert not rolls(set_off(table), "", 1).state.bombs


def test_a_timer_goes_off_after_its_seconds():
    table = planted("data-bomb", 1, how={"trigger": "timer", "seconds": 2})

    assert not asked(end_turns(table, "kira", "kira"))
    assert asked(end_turns(table, "kira")) == "Data Bomb"


def test_a_trigger_goes_off_at_a_rivals_step_and_not_at_the_owners():
    table, kira, rival = duel(diver("data-bomb"), rook(start="B"))
    kira.act("plant", trigger="avatar-enters")
    kira.act("step", to="b")
    end_turns(table, "kira")

    rival.act("set_pace", pace="run")
    rival.act("step", to="a")
    rolls(table, "Data Bomb", 6)

    assert piece(table, "rook").subdual == 6


def test_a_trigger_goes_off_when_a_gateway_scans_a_credential():
    links = [{"from": "A", "to": "B", "gateway": "turnpike"}]
    table = dive(diver("data-bomb", credentials=["employee-badge"]), links=links)
    table.seat("kira").act("plant", trigger="credential-scans")

    table.seat("kira").act("step", to="b")

    assert asked(table) == "Data Bomb"


def test_a_trigger_goes_off_when_ice_wakes_beside_it():
    table = planted("data-bomb", 1, how={"trigger": "ice-activates"}, ice=sleepers())

    table.gm.edit("alarm.threat", 1)

    assert asked(end_turns(table, "kira")) == "Data Bomb"


@pytest.mark.parametrize("trigger", ["command", "timer"])
def test_a_bomb_on_dormant_ice_waits_for_that_one_to_wake(trigger):
    table = planted("ice-buster", 2, how={"on": "net", "trigger": trigger}, ice=sleepers())
    table.gm.act("put", target="kira", place="e")
    table.gm.edit("alarm.threat", 1)
    assert not asked(end_turns(table, "kira"))

    table.gm.edit("alarm.threat", 2)
    rolls(end_turns(table, "kira"), "ICE Buster", 10)

    assert [each.state for each in table.state.ice.values()] == ["search", "down"]
    assert "Net wakes" not in told(table)


def test_bombs_go_with_a_diver_who_jacks_out():
    table = planted("data-bomb", 1)

    table.seat("kira").act("jack_out")

    assert not rolls(table, "Neural feedback", 1, "dazed", 1).state.bombs


@pytest.mark.parametrize(("face", "hidden"), [(5, True), (4, False)])
def test_a_hidden_bomb_takes_a_scan_to_find(face, hidden):
    table, kira, rival = duel(diver("data-bomb"), rook("scan"))
    kira.act("plant", hide=True)
    end_turns(rolls(table, "Hide the bomb", face), "kira")
    assert ("disarm" not in rival.actions) == hidden

    rival.act("scan_for_bombs")

    assert "disarm" in rival.actions


def test_a_sensor_suite_shows_a_hidden_bomb_to_one_who_moves_near():
    table, kira, rival = duel(diver("data-bomb"), rook(on("sensor-suite")))
    kira.act("plant", hide=True)
    end_turns(rolls(table, "Hide the bomb", 20), "kira")

    rival.act("step", to="b")

    assert "disarm" in rival.actions


@pytest.mark.parametrize(("face", "left"), [(3, 0), (2, 1)])
def test_disarming_is_vr_hacking_against_3_a_rank(face, left):
    table = planted("data-bomb", 5)

    table.seat("kira").act("disarm")

    assert len(rolls(table, "Disarm", face).state.bombs) == left


def test_rolling_under_changes_hiding_a_bomb_and_not_the_printed_number_to_disarm_it():
    table = planted("data-bomb", 5, how={"hide": True}, rulings=["checks=roll-under"])
    [bomb] = rolls(table, "Hide the bomb", 1).state.bombs.values()
    assert bomb.secret

    table.seat("kira").act("disarm")

    assert not rolls(table, "Disarm", 20).state.bombs


def test_a_bomber_is_not_told_of_an_alarm_that_is_out_of_sight():
    table = planted("data-bomb", 1, ice=[ice("greater-barrier")])
    table.gm.act("put", target="kira", place="e")

    rolls(set_off(table), "Data Bomb", 1)

    assert table.state.alarm.threat == 1
    assert "alarm" not in told(table, "kira")


@pytest.mark.parametrize(("damage", "left"), [(7, 0), (6, 1)])
def test_a_bomb_has_5_hp_a_rank(damage, left):
    table, kira, _ = duel(diver(program("data-bomb", 2)), rook("short-blade"))
    kira.act("plant")

    [bomb] = table.state.bombs
    end_turns(table, "kira").seat("rook").act("attack", target=bomb)

    assert len(rolls(table, "Damage", damage).state.bombs) == left


def test_a_data_bomb_subdues_all_within_20_ft_with_no_dodge():
    foes = [ice("kraken", "B", "dormant"), ice("spider", "C", "dormant")]
    table = planted("data-bomb", 2, on("shield"), ice=foes, **row("A", "B", "C", feet=20))
    assert thrown(set_off(table)) == "2d10"

    rolls(table, "Data Bomb", 12)

    assert [piece(table, id).subdual for id in ("kira", "kraken", "spider")] == [12 - 2, 12, 0]


@pytest.mark.parametrize(("rulings", "damage"), [([], 7), (["bombs=gm-multiplier"], 21)])
def test_an_ice_buster_hits_one_target_with_any_location_multiplier(rulings, damage):
    scenario = {"rulings": rulings, "house": {"location_multiplier": 3}}
    table = planted(
        "ice-buster", 2, how={"on": "kraken"}, ice=[ice("kraken", "A", "dormant")], **scenario
    )

    rolls(set_off(table), "ICE Buster", 7)

    assert (piece(table, "kraken").damage, piece(table, "kira").damage) == (damage, 0)


@pytest.mark.parametrize(("purge", "entries"), [(60, 0), (61, 1)])
def test_a_firewall_cracker_drops_a_level_a_rank_and_may_purge_the_log(purge, entries):
    links = [{"from": "A", "to": "B", "firewall": 4}]
    table = dive(diver(program("firewall-cracker", 3)), links=links)
    table.seat("kira").act("step", to="b")
    table.seat("kira").act("plant", on=FIREWALL)

    rolls(set_off(table), "Firewall Cracker", 9, "Purge", purge)

    assert (piece(table, FIREWALL).scanning_level, piece(table, "kira").subdual) == (1, 9)
    assert len(table.state.site.links["a--b"].log) == entries


def test_a_firespam_bomb_burns_for_rank_seconds_and_a_dodge_halves_it():
    table = dive(diver(program("firespam-bomb", 2), overrides={"dodge": 0}))
    table.seat("kira").act("plant")

    rolls(set_off(table), "FireSpam", 9, "Dodge", 5)
    rolls(end_turns(table, "kira", "kira"), "FireSpam", 9, "Dodge", 6)

    assert (piece(table, "kira").damage, table.state.bombs) == (9 + 4, {})


@pytest.mark.parametrize(("kind", "damage"), [("zapper", 9), ("stun-baton", 4)])
def test_ice_halves_firespam_if_its_dodge_reaches_3_a_rank(kind, damage):
    table = planted("firespam-bomb", 3, ice=[ice(kind, "B")], **row(*"ABCDE", feet=20))
    table.gm.act("put", target="kira", place="e")

    rolls(set_off(table), "FireSpam", 9)

    assert piece(table, kind).damage == damage


def wiper_on(*programs):
    table = dive(diver(program("memory-wiper", 3), *programs, overrides={"dodge": 0}))
    table.seat("kira").act("plant")
    return set_off(table)


def test_a_memory_wiper_dissolves_a_share_of_the_programs():
    table = wiper_on("scan", on("shield"), "mask", "tag")

    rolls(table, "Dodge", 8, "Percent wiped", 50, "Wiped", 2, "Wiped", 3)

    kira = piece(table, "kira")
    assert [id for id, it in kira.programs.items() if it.wiped] == ["shield", "tag"]
    assert (running(table), kira.damage) == ({}, 0)


def test_a_wiped_lightcycle_drops_its_rider():
    table = dive(diver(program("memory-wiper", 5), "lightcycle", overrides={"dodge": 0}))
    table.seat("kira").act("summon_lightcycle")
    table.seat("kira").act("plant")

    rolls(set_off(table), "Dodge", 1, "Percent wiped", 100)

    assert not piece(table, "kira").session.on_lightcycle


def test_a_dodge_avoids_a_memory_wiper():
    assert not asked(rolls(wiper_on("scan"), "Dodge", 9))


def test_wiping_an_enlarged_form_is_not_fatal():
    table = dive(diver(program("memory-wiper", 5), on("enlarged-form", 2), overrides={"dodge": 0}))
    table.gm.edit("divers.kira.damage", 45)
    table.seat("kira").act("plant")

    rolls(set_off(table), "Dodge", 1, "Percent wiped", 100)

    assert (piece(table, "kira").inside, piece(table, "kira").damage) == (True, 39)


def test_a_laser_mine_shoots_ice_within_60_ft_once_a_second_for_rank_seconds():
    table = planted("laser-mine", 2, ice=[ice("kraken", "C")])
    assert adds(set_off(table)) == 2 + 4

    rolls(table, "Attack", 1)
    rolls(end_turns(table, "kira", "kira"), "Attack", 2, "Laser Mine", 7)

    assert (piece(table, "kraken").damage, table.state.bombs) == (7 + 2 * 2, {})


def test_a_laser_mine_set_for_avatars_spares_its_owner_and_ice():
    table, kira, _ = duel(diver("laser-mine"), rook(start="B"), ice=[ice("tar-pit", "C")])
    kira.act("plant", on="floor", shoots_at="avatars")

    rolls(set_off(table), "Attack", 20, "Dodge", 1, "Laser Mine", 4)

    assert [piece(table, id).damage for id in ("rook", "kira", "tar-pit")] == [6, 0, 0]


def test_a_black_nuke_hits_every_firewall_and_nothing_heals_in_its_ruin():
    links = [*row("A", "B", "C", "D")["links"], {"from": "D", "to": "E", "firewall": 1}]
    table = planted("black-nuke", 2, "repair", links=links)

    rolls(set_off(table), "Black Nuke", 10, "Null cascade", 13)
    table.seat("kira").act("repair")
    rolls(table, "Repair", 12)
    assert (piece(table, "kira").damage, piece(table, "d--e/firewall").damage) == (14, 13)

    table.gm.act("put", target="kira", place="c")
    end_turns(table, "kira").seat("kira").act("repair", target="kira")
    assert piece(rolls(table, "Repair", 12), "kira").damage == 2


def test_what_is_left_of_a_black_nuke_after_the_avatar_goes_to_the_body():
    table = planted("black-nuke", 4)

    rolls(set_off(table), "Black Nuke", 39, "Stun", 5, "Null cascade", 4)

    assert (piece(table, "kira").body.damage, piece(table, "kira").body.stun) == (47 - 40, 5)


def test_each_copy_of_a_bomb_takes_a_slot_and_is_used_once():
    table = dive(diver("data-bomb", "data-bomb"))
    kira = table.seat("kira")
    kira.act("plant", program="data-bomb", on="floor")

    assert kira.view.consoles["kira"].loadout.slots == 2
    assert [offer.targets["program"] for offer in kira.actions["plant"]] == ["data-bomb-2"]


@pytest.mark.parametrize(("name", "roll"), [("kira", "Data Bomb"), ("Rook", "")])
def test_a_bomb_that_names_an_avatar_goes_off_for_that_one_alone(name, roll):
    table = planted("data-bomb", 1, how={"trigger": "avatar-enters", "avatar": name})
    table.seat("kira").act("step", to="b")

    assert asked(table) == roll


def test_a_fire_that_is_burning_outlasts_its_owners_jacking_out():
    table = planted("firespam-bomb", 3)
    rolls(set_off(table), "FireSpam", 3, "Dodge", 20)
    table.gm.act("add_diver", name="Moss")
    table.seat("moss").act("jack_in")
    table.seat("kira").act("jack_out")
    rolls(table, "Neural feedback", 1, "dazed", 1)

    assert [bomb.name for bomb in table.state.bombs.values()] == ["FireSpam Bomb"]


def test_a_firewall_scans_credentials_and_so_sets_off_a_bomb_that_waits_for_that():
    table, kira = seated(diver("data-bomb"), **tower(firewall=1))
    kira.act("plant", on="floor", trigger="credential-scans")

    kira.act("go", to="b")

    assert asked(table) == "Data Bomb"
