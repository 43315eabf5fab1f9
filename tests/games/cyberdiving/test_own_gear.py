"""The GM's own entries, in play."""

import pytest

from nightdeck import Objection
from tests.games.cyberdiving.sparring import (
    adds,
    end_turns,
    face,
    feet_from_a,
    load,
    number,
    piece,
    spar,
    take_hit,
    thrown,
)
from tests.games.cyberdiving.tables import asked, dive, diver, ice, on, program, ready, rolls


def own(kind, name, like, **numbers):
    return {kind: [{"name": name, "like": like, **numbers}]}


def test_ice_mixes_the_books_special_rules():
    leech = own(
        "ice", "Leech", "stun-baton", damage="1d4+1", subdual=False, locks=True, biofeedback=1
    )
    table, _ = face("leech", on("shield", 6), own=leech)

    kira = piece(take_hit(table, 3), "kira")

    assert (kira.damage, kira.body.damage, kira.turn.actions) == (4, 4, 1)
    assert list(table.state.locks) == ["kira/lock"]


def test_ranged_ice_strikes_from_where_it_stands():
    table, _ = face(
        "turret", "combat-staff", at="B", own=own("ice", "Turret", "scorpion", reach=30)
    )

    take_hit(table, 5)

    assert (piece(table, "kira").damage, feet_from_a(table, "turret")) == (5, 30)


def test_any_ice_can_raise_an_alarm_when_it_is_struck():
    table, kira = face("siren", "maul", own=own("ice", "Siren", "net", alarm_when_struck=True))

    kira.act("attack")

    assert rolls(table, "Maul", 20, "Damage", 1).state.alarm.threat == 1


def test_a_change_to_an_entry_reaches_ice_in_mid_fight():
    table, _ = face("leech", own=own("ice", "Leech", "scorpion"))

    table.gm.edit("own.ice.leech.damage", "5d4")

    assert thrown(rolls(end_turns(table, "kira"), "Attack", 20, "Dodge", 1)) == "5d4"


def test_a_weapon_keeps_its_models_special_rules():
    table, kira = spar(
        "sledge", own=own("melee-weapon", "Sledge", "maul", damage="2d12+1", push=15)
    )

    kira.act("attack")
    rolls(table, "Sledge", 20, "Damage", 20)

    assert (piece(table, "dummy").damage, feet_from_a(table, "dummy")) == (20 + 1 + 3, 15)
    with pytest.raises(Objection, match="every other second"):
        kira.act("attack")


def test_a_weapon_with_no_dice_deals_the_wil_bonus():
    table, kira = spar("glare", own=own("melee-weapon", "Glare", "ghost-fist", damage=""))

    kira.act("attack")

    assert piece(rolls(table, "Glare", 20), "dummy").damage == 3


@pytest.mark.parametrize("power", [2, 0])
def test_a_defence_has_its_own_strength_and_power(power):
    aegis = own("defence", "Aegis", "shield", absorbs=3, power_per_rank=power)
    table, kira = face("scorpion", program("aegis", 2), own=aegis)

    kira.act("set_power", program="aegis", rank=2)

    assert (piece(take_hit(table, 9), "kira").damage, load(table)) == (9 - 6, 2 * power)


def test_a_deck_holds_one_defence_of_each_form():
    kira = ready(diver("shield"), own=own("defence", "Aegis", "shield")).seat("kira")

    with pytest.raises(Objection, match="one of each form"):
        kira.act("load", program="aegis")


def test_a_bomb_can_both_hurt_and_wipe():
    worm = own("bomb", "Worm", "memory-wiper", damage="1d4", dodge="no")
    table = dive(diver(program("worm", 5), "scan"), own=worm)
    table.seat("kira").act("plant")

    table.seat("kira").act("detonate")
    rolls(table, "Worm", 12, "Percent wiped", 100)

    assert (piece(table, "kira").damage, piece(table, "kira").programs["scan"].wiped) == (12, True)


def test_a_mine_with_no_dice_does_nothing():
    table = dive(
        diver("dud"), ice=[ice("barrier")], own=own("bomb", "Dud", "laser-mine", damage="")
    )
    table.seat("kira").act("plant", on="floor")

    table.seat("kira").act("detonate")

    assert (table.state.bombs, piece(table, "barrier").damage, asked(table)) == ({}, 0, "")


def test_a_bot_has_its_own_speed_and_attack():
    hawk = own("bot", "Hawk", "counter-ice-bot", speed=50, attack=9)
    table = dive(diver(program("hawk", 2)), ice=[ice("kraken", "C")], own=hawk)

    table.seat("kira").act("unleash", rank=2, hunts="kraken")

    assert adds(end_turns(table, "kira", "kira")) == 9 + 2


def test_a_deck_is_chosen_like_the_books():
    table = ready(
        own=own("deck", "Brick", "sony-avr", power=7, storage=1, tech_level=1, firewall=2)
    )

    table.seat("kira").act("choose_deck", deck="brick")

    assert [number(table, n) for n in ("power", "storage", "initiative", "dodge")] == [7, 1, 1, 19]
