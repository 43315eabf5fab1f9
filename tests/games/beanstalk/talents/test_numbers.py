"""The talents that raise a number, and where talents stand in the pyramid."""

import pytest

from nightdeck.games.beanstalk import pool
from nightdeck.games.beanstalk.talents.ladder import prerequisite_of, tier_of
from tests.games.beanstalk.tables import derived, does, offers, options, pc, scene, skill_pool


def number(name, **talents):
    return derived(scene(pc(talents=talents)), "kade", name)


def test_grit_adds_one_strain_threshold_a_rank():
    assert number("strain_threshold", grit=3) == 12 + 3


def test_toughened_adds_two_wound_threshold_a_rank():
    assert number("wound_threshold", toughened=2) == 12 + 4


def test_enduring_adds_one_soak_a_rank():
    assert number("soak", enduring=2) == 2 + 2


def test_defensive_adds_one_of_each_defense_a_rank():
    assert [number(f"{kind}_defense", defensive=2) for kind in ("melee", "ranged")] == [2, 2]


def test_dedication_raises_a_characteristic_a_rank_and_leaves_the_thresholds():
    table = scene(pc(talents={"dedication": 2}, chosen={"dedication": ["brawn", "willpower"]}))
    assert skill_pool(table, "athletics") == skill_pool(table, "discipline") == pool("3a2d")
    names = "soak", "wound_threshold", "strain_threshold"
    assert [derived(table, "kade", name) for name in names] == [3, 12, 12]


def test_dedication_raises_no_more_characteristics_than_it_has_ranks():
    table = scene(pc(talents={"dedication": 2}, chosen={"dedication": ["brawn", "willpower"]}))
    table.gm.edit("characters.kade.talents.dedication", 1)
    assert skill_pool(table, "athletics") == pool("3a2d")
    assert skill_pool(table, "discipline") == pool("2a2d")


def test_dedication_is_chosen_at_the_table_and_never_twice_or_past_five():
    table = scene(
        pc(brawn=5, talents={"dedication": 2}, chosen={"dedication": ["agility", "luck"]})
    )
    does(table, "kade", "choose_for_talent")
    assert list(options(table.gm)) == ["intellect", "cunning", "willpower", "presence"]

    table.gm.chooses("presence")
    assert skill_pool(table, "charm") == skill_pool(table, "stealth") == pool("3a2d")
    assert not offers(table, "kade", "choose_for_talent")


@pytest.mark.parametrize(("rulings", "tier"), [([], 4), (["rhetoric-tier"], 3)])
def test_the_improved_rhetoric_is_a_tier_lower_as_published(rulings, tier):
    state = scene(rulings=rulings).state
    assert tier_of(state, "inspiring-rhetoric-improved") == tier
    assert tier_of(state, "field-commander-improved") == 4


@pytest.mark.parametrize("base", ["inspiring-rhetoric", "scathing-tirade"])
def test_a_supreme_talent_needs_only_its_base_as_published(base):
    assert prerequisite_of(scene().state, f"{base}-supreme") == f"{base}-improved"
    assert prerequisite_of(scene(rulings=["supreme-chain"]).state, f"{base}-supreme") == base
