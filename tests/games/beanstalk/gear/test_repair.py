"""Item damage, and repairs."""

import pytest

from tests.games.beanstalk.gear.kits import alone, average, purse, wear
from tests.games.beanstalk.tables import (
    derived,
    does,
    fight,
    offer,
    offers,
    pc,
    pool_for,
    refusal,
    rival,
    rolls,
    runner,
    scene,
    skill_pool,
)


def broken(steps, *others, **entry):
    """Kade's Pistol lists at 300."""
    usual = {"weapons": ["pistol"], "credits": 1000, "gear": {"toolkit": 1}}
    return alone(*others, damaged={"pistol": steps}, **usual | entry)


@pytest.mark.parametrize(
    ("steps", "pool"),
    [(1, average(boost=1, setback=1)), (2, average(boost=1, difficulty=3)), (3, average())],
)
def test_a_damaged_tool_hinders_and_at_major_is_unusable(steps, pool):
    table = alone(gear={"lockpicks": 1}, damaged={"lockpicks": steps})

    assert skill_pool(table, "skulduggery") == pool


def test_damaged_armor_hinders_and_at_major_gives_nothing():
    table = alone(armor="plasteel-carapace", damaged={"/armor": 1})
    assert (skill_pool(table, "athletics"), derived(table, "kade", "soak")) == (
        average(setback=1),
        4,
    )

    table.gm.act("damage_gear", character="kade", item="/armor", steps=2)
    assert (derived(table, "kade", "soak"), derived(table, "kade", "melee_defense")) == (2, 0)


def test_a_new_toolkit_does_not_join_a_broken_one():
    table = alone(gear={"toolkit": 1}, damaged={"toolkit": 2})
    table.gm.act("give", character="kade", item="toolkit")

    assert (wear(table, "toolkit"), wear(table, "toolkit-2")) == (2, 0)
    assert skill_pool(table, "mechanics") == average()


def test_a_despair_can_break_the_tool_that_was_used():
    table = broken(1)
    does(table, "kade", "repair_gear", item="pistol")
    rolls(table, "1 success, 1 despair", "break-toolkit")

    assert wear(table, "toolkit") == 1


@pytest.mark.parametrize(
    ("steps", "cost"),
    [(1, "₡75, 1 to 2 hours"), (2, "₡150, 2 to 4 hours"), (3, "₡300, 3 to 6 hours")],
)
def test_each_step_sets_difficulty_cost_and_time(steps, cost):
    table = broken(steps)

    assert pool_for(table, "kade", "repair_gear") == average(difficulty=steps)
    assert offer(table, "kade", "repair_gear").cost == cost


def test_rushing_and_lacking_tools_each_add_a_step():
    assert pool_for(broken(1), "kade", "rush_repair") == average(difficulty=2)
    assert pool_for(broken(1, gear={}), "kade", "repair_gear") == average(difficulty=2)
    assert pool_for(broken(1, gear={}), "kade", "rush_repair") == average(difficulty=3)


@pytest.mark.parametrize(("steps", "advantage", "paid"), [(2, 0, 150), (1, 3, 52), (3, 11, 0)])
def test_each_advantage_takes_a_tenth_off_ones_own_work(steps, advantage, paid):
    table = broken(steps)
    does(table, "kade", "repair_gear")
    table.gm.rolls(f"1 success, {advantage} advantage")

    assert (wear(table, "pistol"), purse(table), table.gm.busy) == (0, 1000 - paid, False)


@pytest.mark.parametrize(
    ("net", "choices", "steps", "left"),
    [("nothing", [], 2, 1000), ("1 threat", ["waste"], 2, 850), ("1 despair", ["worsen"], 3, 1000)],
)
def test_the_gm_says_what_a_failed_repair_costs(net, choices, steps, left):
    table = broken(2)
    does(table, "kade", "repair_gear")
    rolls(table, net, *choices)

    assert (wear(table, "pistol"), purse(table)) == (steps, left)


def test_a_shop_repairs_for_the_full_share_with_no_check():
    table = broken(2)
    does(table, "kade", "hire_repair")

    assert (wear(table, "pistol"), purse(table)) == (0, 850)


def test_an_ally_can_do_the_work_and_pays_for_the_parts():
    table = broken(1, pc("Juno", credits=100))
    does(table, "juno", "repair_gear", owner="kade")
    rolls(table, "1 success")

    assert (wear(table, "pistol"), purse(table), purse(table, "juno")) == (0, 1000, 25)


def test_what_is_destroyed_cannot_be_repaired():
    table = broken(4)

    assert offers(table, "kade", "repair_gear") == offers(table, "kade", "hire_repair") == []


def test_a_repair_needs_credits_and_peace():
    assert "₡50 short" in refusal(broken(2, credits=100), "kade", "repair_gear")
    table = fight(pc(credits=100, damaged={"pistol": 1}), rival())
    assert "until the encounter ends" in refusal(table, "kade", "repair_gear")


def test_mechanics_mends_a_computer_and_never_a_program():
    table = scene(runner("garrote", damaged={"/rig": 1, "garrote": 1}), rival())

    assert [each.targets["item"] for each in offers(table, "juno", "repair_gear")] == ["/rig"]
    assert [each.targets["item"] for each in offers(table, "juno", "hire_repair")] == [
        "/rig",
        "garrote",
    ]
