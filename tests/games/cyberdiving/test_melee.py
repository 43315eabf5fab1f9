"""Melee weapons, and the enchantments that load on to them."""

import pytest

from nightdeck import Objection
from tests.games.cyberdiving.sparring import (
    adds,
    duel,
    end_turns,
    face,
    feet_from_a,
    hit_rook,
    number,
    piece,
    rook,
    spar,
    take_hit,
    thrown,
)
from tests.games.cyberdiving.tables import asked, dive, diver, ice, on, rolls, row, told

SERVER = {"kind": "root-server", "name": "Server", "at": "A"}


def hit(table, damage, *then, **attack):
    table.seat("kira").act("attack", **{"target": "dummy", "style": "plain"} | attack)
    return rolls(table, "at Dummy", 20, "Damage", damage, *then)


@pytest.mark.parametrize(
    ("weapon", "dice"), [("ghost-fist", "1d4"), ("iron-knuckles", "1d6"), ("short-blade", "1d8")]
)
def test_a_weapon_deals_its_dice_and_the_wil_bonus(weapon, dice):
    table, kira = spar(weapon)

    kira.act("attack")
    rolls(table, "at Dummy", 20)
    assert thrown(table) == dice
    rolls(table, "Damage", 4)

    assert piece(table, "dummy").damage == 4 + 3


@pytest.mark.parametrize(
    ("reading", "damage"), [("table", 7 + 3 + 2), ("full-wil", 7 + 8 + 2), ("example", 11 + 2)]
)
def test_the_readings_of_melee_damage(reading, damage):
    table, _ = spar("plasma-blade", on("fire-blade", 2), rulings=[f"melee-damage={reading}"])

    assert piece(hit(table, 7), "dummy").damage == damage


def test_a_weak_will_still_deals_1():
    table, _ = spar("ghost-fist", kira={"stats": {"wil": 1}})

    assert piece(hit(table, 2), "dummy").damage == 1


@pytest.mark.parametrize(
    ("weapon", "reach"),
    [("maul", 10), ("combat-staff", 15), ("chain-whip", 20), ("storm-glaive", 30)],
)
def test_reach(weapon, reach):
    def reaches(feet):
        table = dive(diver(weapon), ice=[ice("barrier", "B")], **row("A", "B", feet=feet))
        return "attack" in table.seat("kira").actions

    assert (reaches(reach), reaches(reach + 5)) == (True, False)


@pytest.mark.parametrize(("weapon", "feet"), [("maul", 5), ("voidhammer", 10)])
def test_heavy_weapons_bash(weapon, feet):
    table, _ = spar(weapon)

    assert feet_from_a(hit(table, 2), "dummy") == feet


@pytest.mark.parametrize("kind", ["kraken", "epic-kraken"])
def test_a_kraken_is_not_pushed(kind):
    table, kira = face(kind, "voidhammer")

    kira.act("attack")
    rolls(table, "Voidhammer", 20, "Damage", 2)

    assert (piece(table, "kraken").damage, feet_from_a(table, "kraken")) == (5, 0)


def test_force_claws_help_the_next_attack_alone():
    table, kira = spar("force-claws", kira={"overrides": {"actions": 3}, "skills": {"melee": 2}})
    hit(table, 1)

    kira.act("attack")
    assert adds(table) == 2 + 2
    rolls(table, "Force Claws", 1)
    kira.act("attack")
    assert adds(table) == 2


def test_a_data_knife_strikes_twice_at_minus_2_once_a_second():
    table, kira = spar("data-knife")

    def strike_twice():
        for _ in range(2):
            assert adds(table) == 12 - 2
            rolls(table, "Data Knife", 20, "Damage", 1)

    kira.act("attack", style="double")
    strike_twice()
    with pytest.raises(Objection, match="only once a second"):
        kira.act("attack", style="double")
    table.gm.allow("kira")
    strike_twice()

    assert piece(table, "dummy").damage == 4 * 4


@pytest.mark.parametrize(("style", "harm"), [("plain", (0, 8)), ("lethal", (8, 0))])
def test_a_shock_baton_subdues_unless_it_is_set_to_kill(style, harm):
    table, _ = spar("shock-baton")

    dummy = piece(hit(table, 5, style=style), "dummy")

    assert (dummy.damage, dummy.subdual) == harm


@pytest.mark.parametrize(("save", "ends_at"), [(12, ("b", 0)), (13, ("a--b", 10))])
def test_a_chain_whip_trips_away_the_next_move(save, ends_at):
    table, kira = spar("chain-whip", at="B", **row("A", "B", feet=20))
    hit(table, 1, "WIL save", save)

    kira.act("end_turn")

    assert piece(table, "dummy").at == ends_at
    assert not piece(table, "dummy").conditions


def test_a_war_fan_adds_to_dodge_while_it_is_wielded():
    table = dive(diver("war-fan"))
    assert number(table, "dodge") == 18

    table.seat("kira").act("set_power", program="war-fan", rank=0)
    assert number(table, "dodge") == 17


def test_a_combat_staff_deflects_one_melee_hit_a_second():
    table, kira = face("epic-stun-baton", "combat-staff")

    kira.act("end_turn")
    rolls(table, "Attack", 20, "Dodge", 1, "Attack", 20, "Dodge", 1, "Damage", 5)

    assert "Kira turns the blow aside" in told(table, "kira")
    assert piece(table, "kira").subdual == 5


def test_a_combat_staff_does_not_deflect_a_shot():
    table, _, _ = duel(diver(on("pistol")), rook("combat-staff"))

    assert piece(hit_rook(table, 4), "rook").damage == 4


def test_a_maul_is_swung_every_other_second():
    table, kira = spar("maul")
    hit(table, 1)

    can_swing = []
    for _ in range(3):
        can_swing.append("attack" in kira.actions)
        kira.act("end_turn")

    assert can_swing == [False, False, True]


def test_another_weapons_swing_does_not_slow_the_maul():
    table, kira = spar("short-blade", "maul")
    hit(table, 1, weapon="short-blade")
    kira.act("end_turn")

    kira.act("set_power", program="maul", rank=1)

    assert piece(hit(table, 1, weapon="maul"), "dummy").damage == 8


@pytest.mark.parametrize(("weapon", "through"), [("plasma-blade", 13 - 4), ("ruinblade", 13 - 3)])
def test_blades_that_cut_through_a_shield(weapon, through):
    table, _, _ = duel(diver(weapon), rook(on("shield", 3)))

    assert piece(hit_rook(table, 10), "rook").damage == through


def test_a_ruinblade_adds_a_die_against_no_shield():
    table, _ = spar("ruinblade")

    assert piece(hit(table, 10, "no Shield", 6), "dummy").damage == 10 + 3 + 6


def test_twin_fangs_resolve_two_strikes_one_by_one():
    table, _, _ = duel(diver("twin-fangs"), rook(on("shield")))

    hit_rook(table, 4, "at Rook", 20, "Dodge", 1, "Damage", 5)

    assert piece(table, "rook").damage == (7 - 2) + (8 - 2)


def test_a_second_fang_does_not_follow_a_target_that_the_first_threw_clear():
    table, _ = spar("twin-fangs", on("rocket-hammer", 4))

    hit(table, 2, "WIL save", 1)

    assert (feet_from_a(table, "dummy"), asked(table)) == (40, "")


@pytest.mark.parametrize(("weapon", "damage"), [("voidhammer", 16), ("devastator", 22)])
def test_weapons_that_wreck_system_objects(weapon, damage):
    table = dive(diver(weapon), objects=[SERVER])

    table.seat("kira").act("attack")
    rolls(table, "Damage", 8)

    assert piece(table, "server").damage == damage


def test_a_storm_glaive_sweeps_all_within_30_ft_at_minus_2():
    others = [ice("barrier", "B"), ice("tar-pit", "C"), ice("net", "A", "dormant")]
    table, kira = spar("storm-glaive", ice=others)

    kira.act("attack", target="dummy", style="sweep")
    assert adds(table) == 12 - 2
    rolls(table, "at Dummy", 20, "Damage", 2, "Damage", 3)

    assert [each.damage for each in table.state.ice.values()] == [5, 6, 0, 0]


def test_a_devastators_kill_heals_its_wielder():
    table, kira = face("stun-baton", "devastator")
    table.gm.edit("divers.kira.damage", 10)

    kira.act("attack")
    rolls(table, "Devastator", 20, "Damage", 9, "Healing", 4)

    assert (piece(table, "stun-baton").state, piece(table, "kira").damage) == ("down", 6)


def test_the_sovereign_edge_ignores_dodge_bashes_and_exposes_for_2_seconds():
    table, kira, _ = duel(diver("sovereign-edge"), rook())

    kira.act("attack")
    rolls(table, "Damage", 4)
    assert (piece(table, "rook").damage, feet_from_a(table, "rook")) == (7, 10)

    stealth = [number(end_turns(table, "kira", "rook"), "stealth", "rook") for _ in range(3)]
    assert stealth == [12, 12, 14]


# Enchantments


def enchanted(enchantment, *rooks_programs, rank=4):
    """Kira has hit Rook for 8 and the enchantment's Rank, and he has failed his save."""
    table, kira, rival = duel(diver("short-blade", on(enchantment, rank)), rook(*rooks_programs))
    hit_rook(table, 5, "WIL save", 1)
    return table, kira, rival


def test_below_rank_4_an_enchantment_only_adds_damage():
    table, _ = spar("short-blade", on("fire-blade", 3))

    hit(table, 5)

    assert (piece(table, "dummy").damage, asked(table)) == (5 + 3 + 3, "")


@pytest.mark.parametrize(
    ("kind", "saves_on"), [("kraken", 12), ("greater-kraken", 10), ("epic-kraken", 8)]
)
@pytest.mark.parametrize("short_by", [0, 1])
def test_ice_saves_against_14_by_its_tier(kind, saves_on, short_by):
    table, kira = face(kind, "short-blade", on("fire-blade", 4))

    kira.act("attack")
    rolls(table, "Short Blade", 20, "Damage", 1, "WIL save", saves_on - short_by)

    assert piece(table, "kraken").has("burning") == bool(short_by)


def test_lightning_fist_costs_two_actions_next_second():
    table, _, _ = enchanted("lightning-fist")

    actions = [piece(table, "rook").turn.actions]
    actions += (piece(end_turns(table, "kira", "rook"), "rook").turn.actions for _ in range(2))

    assert actions == [2, 0, 2]


def test_a_stunned_kraken_loses_attacks():
    table, kira = face("kraken", "short-blade", on("lightning-fist", 4))
    kira.act("attack")
    rolls(table, "Short Blade", 20, "Damage", 1, "WIL save", 1)

    for attacks in 3, 1:
        kira.act("end_turn")
        rolls(table, *["Attack", 1, "Dodge", 20] * attacks)

    assert (table.state.second, asked(table)) == (3, "")


@pytest.mark.parametrize(("enchantment", "seconds"), [("fire-blade", 4), ("venom-fang", 3)])
def test_fire_and_venom_deal_1d4_a_second_past_a_shield(enchantment, seconds):
    table, _, _ = enchanted(enchantment, on("shield", 6))
    end_turns(table, "kira", "rook")

    for _ in range(seconds):
        assert thrown(end_turns(table, "kira", "rook")) == "1d4"
        rolls(table, "Rook is", 2)

    assert (piece(table, "rook").damage, piece(table, "rook").conditions) == (2 * seconds, [])


@pytest.mark.parametrize(("enchantment", "dice"), [("fire-blade", 1), ("venom-fang", 2)])
def test_venom_stacks_and_fire_burns_on_when_it_is_lit_again(enchantment, dice):
    table, kira = spar("short-blade", on(enchantment, 4))
    hit(table, 1, "WIL save", 1)
    kira.act("end_turn")
    hit(table, 1, "WIL save", 1)

    kira.act("end_turn")
    rolls(table, "Dummy is", 1)
    kira.act("end_turn")
    rolls(table, *["Dummy is", 1] * dice)

    assert (piece(table, "dummy").damage, asked(table)) == (8 + 8 + 1 + dice, "")


def test_rocket_hammer_pushes_40_ft():
    table, _, _ = enchanted("rocket-hammer")

    assert feet_from_a(table, "rook") == 40


def test_frost_edge_holds_for_a_second_and_slows_for_two():
    table, _, _ = enchanted("frost-edge")

    def next_second():
        end_turns(table, "kira", "rook")
        return piece(table, "rook").has("immobilised"), number(table, "dodge", "rook")

    assert [next_second() for _ in range(3)] == [(True, 15), (False, 15), (False, 17)]


def test_frozen_ice_is_easier_to_hit():
    table, kira = spar("short-blade", on("frost-edge", 4), kira={"skills": {"melee": 0}})
    hit(table, 1, "WIL save", 1)

    kira.act("attack")

    assert asked(rolls(table, "Short Blade", 10 - 2)) == "Damage"


def test_null_strike_drops_the_shield_for_the_next_hit():
    table, _, _ = enchanted("null-strike", on("shield", 3))

    hit_rook(table, 5, "WIL save", 20)

    assert piece(table, "rook").damage == (12 - 6) + 12


def test_shadow_claw_dims_perception():
    table, _, _ = enchanted("shadow-claw")

    assert number(table, "perception", "rook") == 14 - 4


def test_dimmed_ice_is_easier_to_hide_from():
    table, kira = spar("storm-glaive", on("shadow-claw", 4), at="B")
    hit(table, 2, "WIL save", 1)

    kira.act("hide")

    assert (asked(table), adds(table)) == ("Perception", 12 - 4)


def test_phase_edge_passes_shield_and_hardshell():
    table, _, _ = enchanted("phase-edge", on("shield", 3), on("hardshell", 3))

    assert piece(table, "rook").damage == 12


def test_entropy_wrap_adds_4_to_later_damage():
    table, _, _ = enchanted("entropy-wrap")

    hit_rook(table, 5, "WIL save", 20)

    assert piece(table, "rook").damage == 12 + 16


def test_mirror_fist_turns_back_one_whole_hit():
    table, kira, rival = enchanted("mirror-fist", "voidhammer")
    kira.act("end_turn")

    rival.act("attack")
    rolls(table, "at Kira", 20, "Dodge", 1, "Damage", 6)
    assert (piece(table, "rook").damage, feet_from_a(table, "kira")) == (12 + 9, 0)

    rival.act("attack")
    rolls(table, "at Kira", 20, "Dodge", 1, "Damage", 6)
    assert (piece(table, "kira").damage, feet_from_a(table, "kira")) == (9, 10)


def test_a_spider_whose_bite_is_turned_back_locks_nobody():
    table, kira = face("spider", "short-blade", on("mirror-fist", 4))
    kira.act("attack")
    rolls(table, "Short Blade", 20, "Damage", 1, "WIL save", 1)

    take_hit(table, 6)

    assert (piece(table, "spider").damage, table.state.locks) == (8 + 6, {})


def test_killwire_hurts_the_body_and_stuns_the_deck_for_3_seconds():
    table, _, rival = enchanted("killwire", "short-blade", on("shield", 6))
    assert (piece(table, "rook").damage, piece(table, "rook").body.damage) == (12, 12)

    can_attack = []
    for _ in range(5):
        end_turns(table, "kira")
        can_attack.append("attack" in rival.actions)
        end_turns(table, "rook")

    assert can_attack == [False, False, False, False, True]


def test_neural_death_knocks_the_body_out_for_minutes():
    table, _, rival = enchanted("neural-death", rank=5)

    rolls(table, "Minutes unconscious", 3)

    target = piece(table, "rook")
    assert (target.inside, target.body.damage, target.dazed_until) == (False, 13, 2 + 180)
    assert "jack_in" not in rival.actions
