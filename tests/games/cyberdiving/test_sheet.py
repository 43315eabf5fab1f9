"""A diver's derived numbers, and what their hardware and add-ons do to them."""

import pytest

from nightdeck import Objection
from tests.games.cyberdiving.sparring import adds, face, number, piece, spar, take_hit
from tests.games.cyberdiving.tables import (
    asked,
    dive,
    diver,
    hunter,
    ice,
    on,
    ready,
    rolls,
)


def skills(table):
    return {id: score for id, (_, score) in table.seat("kira").view.consoles["kira"].skills.items()}


@pytest.mark.parametrize(("rulings", "hp"), [([], 40), (["avatar-hp=plus-five"], 13)])
def test_avatar_hp_comes_from_wil(rulings, hp):
    assert number(ready(rulings=rulings), "hp") == hp


@pytest.mark.parametrize(
    ("rulings", "dodge"), [([], 14 + 7), (["stat-bonus=half"], 14 + 5), (["dodge=no-wil"], 14)]
)
def test_dodge_is_cyberdiving_and_the_wil_bonus(rulings, dodge):
    assert number(ready(diver(stats={"wil": 12}), rulings=rulings), "dodge") == dodge


def test_an_interface_moves_wil_and_dex_and_all_that_rests_on_them():
    table = ready(diver(interface="hyperions-spine"))

    assert (number(table, "hp"), number(table, "dodge")) == (55, 20)
    assert skills(table) == {
        "cyberdiving": 14,
        "hacking": 12,
        "melee": 15,
        "ranged": 13,
        "stealth": 15,
    }


def test_an_interface_leaves_a_stat_at_1_or_more():
    assert number(ready(diver(interface="ar-visor", stats={"wil": 2})), "hp") == 5


def test_by_the_other_reading_an_interface_moves_ref_and_perception():
    table = ready(diver(interface="hyperions-spine"), rulings=["interface-mods=ref-and-perception"])

    assert [number(table, name) for name in ("hp", "initiative", "perception")] == [40, 3 + 6, 15]


@pytest.mark.parametrize(
    ("interface", "actions"),
    [
        ("ar-visor", 1),
        ("overdrive-helm", 1),
        ("cortex-mk2", 1),
        ("cortex-mk3", 2),
        ("ear-charms", 2),
        ("hyperions-spine", 2),
        ("nemclone-neural-core", 3),
        ("nemesis-neural-core", 3),
        ("relic-cognition-spine", 3),
    ],
)
def test_an_interfaces_tech_level_gives_the_actions(interface, actions):
    table, kira = spar("short-blade", kira={"interface": interface})

    for _ in range(actions):
        kira.act("attack")
        rolls(table, "Short Blade", 20, "Damage", 1)

    with pytest.raises(Objection, match="No action is left"):
        kira.act("attack")


def test_by_the_other_reading_only_one_action_is_an_attack():
    table, kira = spar("short-blade", "mask", rulings=["actions=one-attack"])
    kira.act("attack")
    rolls(table, "Short Blade", 20, "Damage", 1)

    with pytest.raises(Objection, match="one attack a second"):
        kira.act("attack")
    assert "mask" in kira.actions


@pytest.mark.parametrize(
    ("gear", "rulings", "bonus"),
    [
        ({"stats": {"ref": 8}}, [], 3 + 6),
        ({"interface": "cortex-mk2"}, [], 6 + 1),
        ({"interface": "cortex-mk3"}, [], 6 + 1),
        ({"mods": {"overclocking": 4}}, [], 6 + 4),
        ({"deck": "sony-avr"}, [], 2),
        ({"deck": "sony-avr"}, ["deck-tl=zero"], 0),
    ],
)
def test_initiative_adds_ref_the_deck_a_cortex_and_overclocking(gear, rulings, bonus):
    table = dive(diver(**gear), ice=[hunter("scorpion")], rulings=rulings)

    rolls(table, "Initiative", 6, "Initiative", 1)

    assert (piece(table, "kira").initiative, piece(table, "scorpion").initiative) == (6 + bonus, 3)


@pytest.mark.parametrize(("face", "first"), [(3, "kira"), (4, "scorpion")])
def test_a_diver_wins_a_tie_for_initiative(face, first):
    table = dive(diver(deck="sony-avr"), ice=[hunter("scorpion")])

    rolls(table, "Initiative", 3, "Initiative", face)

    assert table.state.acting == first


@pytest.mark.parametrize(
    ("rulings", "roll"), [([], ""), (["initiative=every-second"], "Initiative")]
)
def test_initiative_is_rolled_once_a_fight(rulings, roll):
    table, kira = spar(rulings=rulings)

    kira.act("end_turn")

    assert (table.state.second, asked(table)) == (2, roll)


@pytest.mark.parametrize(
    ("gear", "level"), [({"mods": {"hardware-firewall": 3}}, 3), ({"deck": "nemclone-wraith"}, 5)]
)
def test_a_hardware_firewall_helps_to_dodge_ice(gear, level):
    table, kira = face("scorpion", kira=gear)

    kira.act("end_turn")
    rolls(table, "Attack", 10)

    assert adds(table) == 17 + level


def test_by_the_other_reading_a_hardware_firewall_cuts_damage():
    gear = {"mods": {"hardware-firewall": 3}}
    table, _ = face("scorpion", kira=gear, rulings=["deck-features=damage"])

    take_hit(table, 9)

    assert (number(table, "dodge"), piece(table, "kira").damage) == (17, 6)


def test_an_ai_has_twice_its_co_processors_level_in_power():
    host, ai = diver(mods={"ai-co-processor": 5}), diver(name="Echo", ai_of="Kira")
    table = ready(host, ai)

    assert (number(table, "power", "echo"), number(table, "actions", "echo")) == (10, 3)


def test_an_ai_has_no_body_to_stun():
    host, ai = diver(mods={"ai-co-processor": 3}), diver(on("shield"), name="Echo", ai_of="Kira")
    table = dive(host, ai, ice=[ice("greater-tar-pit")])
    table.seat("echo").act("jack_in")
    table.gm.edit("divers.echo.damage", 39)

    table.seat("kira").act("end_turn")
    rolls(table, "Damage", 1, "Damage", 1)

    assert (piece(table, "echo").inside, piece(table, "echo").body.stun, asked(table)) == (
        False,
        0,
        "",
    )


def test_a_combat_frame_helps_melee_and_not_shooting():
    table, kira = spar("short-blade", on("pistol"), on("combat-frame", 3))

    kira.act("attack", weapon="short-blade")
    assert adds(table) == 12 + 3
    rolls(table, "Short Blade", 20, "Damage", 1)
    kira.act("attack", weapon="pistol-slash")
    assert adds(table) == 12


def test_a_sensor_suite_adds_twice_its_rank_to_perception():
    assert number(dive(diver(on("sensor-suite", 2))), "perception") == 14 + 4


@pytest.mark.parametrize(("rulings", "moving"), [([], 14 + 6), (["add-ons=once"], 14 + 3)])
def test_stealth_form_counts_twice_on_the_move(rulings, moving):
    table = dive(diver(on("stealth-form", 3)), rulings=rulings)
    assert number(table, "stealth") == 14 + 3

    table.seat("kira").act("step", to="b")

    assert number(table, "stealth") == moving


def test_stealth_form_cannot_run_with_a_combat_frame():
    kira = dive(diver(on("combat-frame"), "stealth-form")).seat("kira")

    with pytest.raises(Objection, match="Stealth Form cannot run with Combat Frame"):
        kira.act("set_power", program="stealth-form", rank=1)


@pytest.mark.parametrize(("rulings", "perception"), [([], 12 - 2), (["add-ons=once"], 12)])
def test_micro_form_is_hard_to_hit_and_to_see(rulings, perception):
    table = dive(diver(on("micro-form", 2)), ice=[ice("stun-baton")], rulings=rulings)

    assert (asked(table), adds(table)) == ("Perception", perception)
    assert (number(table, "dodge"), number(table, "stealth")) == (17 + 2, 14 + 2)


def test_shrinking_an_enlarged_form_leaves_1_hp_and_regrowing_it_is_no_cure():
    table = dive(diver(on("enlarged-form", 2)))
    assert number(table, "hp") == 50
    table.gm.edit("divers.kira.damage", 45)

    table.seat("kira").act("set_power", program="enlarged-form", rank=0)

    assert (number(table, "hp"), piece(table, "kira").damage) == (40, 39)

    table.seat("kira").act("set_power", program="enlarged-form", rank=2)

    assert (number(table, "hp"), piece(table, "kira").damage) == (50, 45)


def test_intimidation_form_adds_2_to_social_rolls():
    kira = dive(diver("intimidation-form")).seat("kira")

    [part] = kira.preview(skill="social").parts
    assert (part.source, part.effect) == ("Intimidation Form", "+2")


def test_a_cloak_field_gives_three_times_its_rank_in_stealth():
    assert number(dive(diver(on("cloak-field", 2))), "stealth") == 14 + 4 + 2


@pytest.mark.parametrize(("rulings", "idle"), [([], 14 - 1), (["sig=while-powered"], 14 - 5)])
def test_a_weapons_sig_and_its_enchantments_stack_when_used(rulings, idle):
    table, kira = spar("short-blade", on("fire-blade"), on("hardshell"), rulings=rulings)
    assert number(table, "stealth") == idle

    for _ in range(2):
        kira.act("attack")
        rolls(table, "Short Blade", 20, "Damage", 1)

    assert number(table, "stealth") == 14 - 1 - 2 - 2


@pytest.mark.parametrize(("rank", "roll"), [(4, "Perception"), (5, "")])
def test_a_ghost_veil_hides_from_perception_below_8_plus_its_rank(rank, roll):
    assert asked(dive(diver(on("ghost-veil", rank)), ice=[ice("stun-baton")])) == roll


def test_a_ghost_veil_drops_for_the_second_of_an_attack():
    table = dive(diver("iron-knuckles", on("ghost-veil", 5)), ice=[ice("stun-baton")])
    kira = table.seat("kira")

    kira.act("attack")
    rolls(table, "Iron Knuckles", 20, "Damage", 1)
    assert number(table, "stealth") == 14
    take_hit(table, 1, "Initiative", 6, "Initiative", 1)
    assert number(table, "stealth") == 14 + 5

    kira.act("end_turn")
    assert (table.state.second, asked(table)) == (3, "")
