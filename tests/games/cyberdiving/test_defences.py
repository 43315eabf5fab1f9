"""Dodge, absorption, and what becomes of an avatar that runs out of both."""

import pytest

from nightdeck import Objection
from tests.games.cyberdiving.sparring import (
    adds,
    duel,
    face,
    hit_rook,
    piece,
    rook,
    take_hit,
    thrown,
)
from tests.games.cyberdiving.tables import asked, dive, diver, hunter, ice, on, rolls, told

HIT = "Attack", 20, "Dodge", 1


@pytest.mark.parametrize(("dodge", "then"), [(7, ""), (6, "Damage")])
def test_a_diver_dodges_on_a_tie(dodge, then):
    table, kira = face("scorpion")

    kira.act("end_turn")
    rolls(table, "Attack", 10, "Dodge", dodge)

    assert asked(table) == then


@pytest.mark.parametrize(("attack", "then"), [(2, ""), (3, "Damage")])
def test_by_the_fixed_reading_a_diver_is_hit_on_equalling_their_dodge(attack, then):
    table, kira = face("scorpion", rulings=["dodge=fixed"])

    kira.act("end_turn")
    rolls(table, "Attack", attack)

    assert asked(table) == then


@pytest.mark.parametrize(
    ("reading", "dice", "then"),
    [
        ("diver-rolls", 3, "Damage"),
        ("diver-rolls", 2, ""),
        ("rolled", "14 vs 10", "Damage"),
        ("rolled", "13 vs 10", ""),
    ],
)
def test_hitting_ice_with_dodge_15(reading, dice, then):
    table, kira = face("greater-scorpion", "maul", rulings=[f"dodge={reading}"])

    kira.act("attack")
    rolls(table, "Maul", dice)

    assert asked(table) == then


@pytest.mark.parametrize(("rulings", "attack"), [([], 18), (["ice-attack=dodge-plus-two"], 15)])
def test_an_ices_attack_bonus(rulings, attack):
    table, kira = face("hellhound", rulings=rulings)

    kira.act("end_turn")

    assert adds(table) == attack


def test_dormant_ice_is_not_hurt_by_attacks():
    kira = dive(diver("maul"), ice=[ice("net", "A", "dormant")]).seat("kira")

    with pytest.raises(Objection, match="Dormant ICE takes no damage"):
        kira.act("attack")


@pytest.mark.parametrize(
    ("rank", "rulings", "through"), [(3, [], 3), (6, [], 0), (3, ["shield=flat"], 7)]
)
def test_a_shield_absorbs_2_a_rank(rank, rulings, through):
    table, _ = face("scorpion", on("shield", rank), rulings=rulings)

    assert piece(take_hit(table, 9), "kira").damage == through


def test_hardshell_takes_the_first_hit_of_each_second():
    table, _ = face("epic-stun-baton", on("hardshell", 2))

    for _ in range(2):
        take_hit(table, 9, *HIT, "Damage", 5)

    assert piece(table, "kira").subdual == 2 * (9 - 8 + 5)


def test_a_mirror_reflects_a_tenth_a_rank_and_absorbs_nothing():
    table, _ = face("scorpion", on("mirror", 5))

    take_hit(table, 9)

    assert (piece(table, "kira").damage, piece(table, "scorpion").damage) == (9, 4)


def test_armor_plating_goes_first_and_is_not_mended_by_a_restart():
    table, kira = face("scorpion", on("armor-plating", 2))
    assert piece(take_hit(table, 4), "kira").damage == 0

    for rank in 0, 2:
        kira.act("set_power", program="armor-plating", rank=rank)

    assert piece(take_hit(table, 4), "kira").damage == 2


@pytest.mark.parametrize(
    ("attack", "dice", "harm"),
    [
        (on("pistol", 2, effect="bash"), 9, (4, 0)),
        (on("pistol", 2, effect="stun"), 9, (0, 4)),
        ("maul", 6, (4, 0)),
        ("short-blade", 6, (9, 0)),
    ],
)
def test_a_neural_buffer_halves_bash_and_subdual_damage(attack, dice, harm):
    table, _, _ = duel(diver(attack), rook(mods={"neural-buffer": 4}))

    target = piece(hit_rook(table, dice), "rook")

    assert (target.damage, target.subdual) == harm


def test_defences_apply_in_order_and_a_stopped_hit_still_stuns():
    programs = on("armor-plating", 3), on("shield"), on("hardshell")
    kira = diver(*programs, mods={"neural-buffer": 4, "ice-eater": 5})
    table = dive(kira, ice=[hunter("greater-stun-baton")])
    assert thrown(table) == "4d6"
    rolls(table, "Ice Eater", 4, "Initiative", 6, "Initiative", 1)

    take_hit(table, 12)

    assert "takes 0 subdual (12 - 6 Neural Buffer - 4 Hardshell - 2 Shield)" in told(table, "kira")
    assert piece(table, "kira").turn.actions == 1


def test_an_ice_eater_wears_out_before_the_plating():
    kira = diver(on("armor-plating"), mods={"ice-eater": 5})
    table = dive(kira, ice=[hunter("scorpion")])
    rolls(table, "Ice Eater", 10, "Initiative", 6, "Initiative", 1)

    take_hit(table, 8)
    take_hit(table, 8)

    assert "takes 3 (8 - 2 Ice Eater - 3 Armor Plating)" in told(table, "kira")


# At 0 HP


@pytest.mark.parametrize(
    ("gear", "rulings", "dice", "stun"),
    [
        ({}, [], ["Stun", 11], 11),
        ({"mods": {"neural-buffer": 4}}, [], ["Stun", 11], 5),
        ({}, ["zero-hp=overflow"], [], 7),
    ],
)
def test_a_destroyed_avatar_is_thrown_out_and_the_body_is_stunned(gear, rulings, dice, stun):
    table, _ = face("scorpion", kira=gear, rulings=rulings)
    table.gm.edit("divers.kira.damage", 38)

    kira = piece(take_hit(table, 9, *dice), "kira")

    assert (kira.inside, kira.body.stun, kira.body.damage) == (False, stun, 0)


def test_an_ejected_diver_needs_a_reboot_and_comes_back_whole():
    table, _, rival = duel(diver("maul"), rook())
    table.gm.edit("divers.rook.damage", 39)
    hit_rook(table, 1, "Stun", 2)

    with pytest.raises(Objection, match="reboot"):
        rival.act("jack_in")
    table.gm.allow("rook")

    assert (piece(table, "rook").inside, piece(table, "rook").damage) == (True, 0)


# Black ICE


@pytest.mark.parametrize(("burn", "cyberdiving"), [(2, 13), (3, 14)])
def test_neural_burn_is_rolled_for_each_10_damage_that_gets_through(burn, cyberdiving):
    table, kira = face("scorpion", on("shield", 2))
    assert not asked(take_hit(table, 12))

    take_hit(table, 6, "Neural Burn", burn)

    assert kira.view.consoles["kira"].skills["cyberdiving"] == ("Cyberdiving", cyberdiving)


def test_other_ice_does_not_burn():
    table, _ = face("greater-tracer")

    take_hit(table, 12)

    assert (piece(table, "kira").damage, asked(table)) == (12, "")


@pytest.mark.parametrize(("save", "then"), [(8, ""), (7, "Neural Burn")])
def test_by_the_other_reading_a_save_averts_the_burn(save, then):
    table, _ = face("scorpion", rulings=["black-ice=save-first"])

    assert asked(take_hit(table, 10, "Resist Neural Burn", save)) == then


@pytest.mark.parametrize(
    ("dice", "deck", "inside"),
    [
        ([1, "Neural feedback", 1, "dazed", 1], "destroyed", False),
        ([2], "needs-repair", True),
        ([3], "working", True),
    ],
)
def test_a_hit_of_20_risks_a_cortex_crash(dice, deck, inside):
    table, _ = face("reaper")

    take_hit(table, 20, "Neural Burn", 6, "Neural Burn", 6, "Cortex Crash", *dice)

    assert (piece(table, "kira").deck.state, piece(table, "kira").inside) == (deck, inside)


def test_a_hit_of_19_does_not():
    table, _ = face("reaper")

    assert not asked(take_hit(table, 19, "Neural Burn", 6))


def test_biofeedback_can_kill():
    table, _ = face("wraith", kira={"body_hp": 8})

    take_hit(table, 8)

    assert (piece(table, "kira").how_left, table.outcome) == ("is dead", "lost")
