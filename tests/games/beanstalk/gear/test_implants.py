"""Implants and g-mods."""

import pytest

from nightdeck.games.beanstalk import Pool
from nightdeck.games.beanstalk.gear.belongings import damageable, implants
from tests.games.beanstalk.gear.kits import alone, average, gear, purchase
from tests.games.beanstalk.tables import derived, does, offers, skill_pool, the


def fitted(*items, **entry):
    return alone(gear=dict.fromkeys(items, 1), **{"credits": 9000} | entry)


def test_a_brawn_implant_moves_soak_and_encumbrance_and_leaves_the_wound_threshold():
    table = fitted("cyberarm")

    assert skill_pool(table, "athletics") == average(ability=3)
    assert (derived(table, "kade", "soak"), gear(table).threshold.value) == (3, 8)
    assert derived(table, "kade", "wound_threshold") == 12


def test_a_skill_implant_adds_a_rank():
    assert skill_pool(fitted("cybereyes"), "perception") == average(ability=1, proficiency=1)


def test_two_raises_of_one_score_are_refused_and_do_not_add_up():
    assert "by 1 at most" in purchase(fitted("cyberarm"), "dense-muscle").refusal
    assert derived(fitted("cyberarm", "dense-muscle"), "kade", "soak") == 3


def test_the_cap_covers_the_rank_that_a_bmi_gives():
    own = {"item": [{"name": "Chip", "like": "cybereyes", "skills": ["science"]}]}
    table = fitted("chip", own=own, rig={"computer": "pad", "interface": "bmi"})

    assert skill_pool(table, "science") == Pool(proficiency=1, ability=1, difficulty=2)


SPINE = {"computer": "pad", "interface": "spinal-modem"}


@pytest.mark.parametrize(
    ("entry", "threshold"),
    [
        ({}, 9),
        ({"talents": {"artificial-body": 1}}, 12),
        ({"talents": {"integrated-systems": 1}}, 10),
        ({"talents": {"integrated-systems": 1}, "chosen": {"integrated-systems": ["gone"]}}, 10),
    ],
)
def test_each_implant_costs_a_point_of_strain_threshold(entry, threshold):
    table = fitted("cyberarm", "cybereyes", "feline-balance", "neuroport", rig=SPINE, **entry)

    assert derived(table, "kade", "strain_threshold") == threshold


def test_a_cyborgs_waiver_does_not_stretch_to_a_costlier_implant():
    table = fitted("cyberarm", talents={"integrated-systems": 1})

    assert derived(table, "kade", "strain_threshold") == 11


def test_a_broken_implant_gives_nothing_and_still_costs():
    table = fitted("subdermal-plating")
    assert derived(table, "kade", "soak") == 3

    table.gm.act("damage_gear", character="kade", item="subdermal-plating", steps=3)
    assert (derived(table, "kade", "soak"), derived(table, "kade", "strain_threshold")) == (2, 11)


def test_an_implant_is_removed_and_never_stashed():
    table = fitted("cybereyes")
    assert offers(table, "kade", "stash") == []

    does(table, "kade", "discard")
    assert derived(table, "kade", "strain_threshold") == 12


def test_a_cyberdeck_port_goes_on_a_neuroport():
    assert "needs a Neuroport" in purchase(fitted(), "cyberdeck-port").refusal
    assert not purchase(fitted("neuroport"), "cyberdeck-port").refusal


def test_an_implanted_deck_needs_the_port():
    own = {"deck": [{"name": "Chip", "like": "street-deck", "implanted": True}]}

    assert "needs a Cyberdeck Port" in purchase(fitted("neuroport", own=own), "chip").refusal
    assert not purchase(fitted("neuroport", "cyberdeck-port", own=own), "chip").refusal


def test_a_bioroid_takes_no_g_mod():
    assert "no genes" in purchase(fitted(bioroid=True), "feline-balance").refusal


def test_a_g_mod_is_no_implant_and_cannot_be_broken():
    kade = the(fitted("cybereyes", "hound-senses", "toolkit", rig=SPINE), "kade")

    assert [each.name for each in implants(kade)] == ["Cybereyes", "Spinal Modem"]
    assert [each.name for each in damageable(kade)] == ["Cybereyes", "Toolkit", "PAD"]
