"""The talents that concern gear."""

import pytest

from tests.games.beanstalk.gear.kits import (
    alone,
    average,
    buys,
    gear,
    has,
    purse,
    search_pool,
    wear,
)
from tests.games.beanstalk.tables import (
    allowed,
    attack_pool,
    chooses,
    derived,
    does,
    fight,
    gun,
    heard,
    next_turn,
    offer,
    options,
    pc,
    pool_for,
    refusal,
    rival,
    rolls,
    the,
    waiting_pool,
)


def test_deep_pockets_turns_up_one_small_cheap_thing_a_session():
    table = alone(talents={"deep-pockets": 1})
    does(table, "kade", "deep_pockets")
    listed = options(table.seat("kade"))
    assert {"slap-patch", "flashlight", "knife"} <= listed.keys()
    assert not {"medkit", "survival-kit", "frag-grenade"} & listed.keys()

    chooses(table, "slap-patch")
    assert has(table) == {"slap-patch": 1}
    assert "this session" in refusal(table, "kade", "deep_pockets")


def test_deep_pockets_can_hold_what_no_shop_lists():
    table = alone(talents={"deep-pockets": 1})
    does(table, "kade", "deep_pockets")
    table.seat("kade").chooses("other-thing", "a hairpin")

    assert "finds in a pocket: a hairpin" in heard(table.gm)


def test_know_somebody_lowers_a_legal_rarity_once_a_session():
    table = alone(credits=2000, talents={"know-somebody": 1})
    buys(table, "rifle")
    table.seat("kade").chooses("know-somebody")
    assert waiting_pool(table) == average(difficulty=1)

    rolls(table, "1 success")
    buys(table, "rifle")
    assert waiting_pool(table) == average(difficulty=2)


def test_know_somebody_can_put_a_thing_on_the_shelf():
    table = alone(credits=875, talents={"know-somebody": 2})
    buys(table, "rifle")
    table.seat("kade").chooses("know-somebody")

    assert (has(table), purse(table)) == ({"rifle": 1}, 0)


@pytest.mark.parametrize("item", ["submachine-gun", "laser-pistol"])
def test_know_somebody_is_not_offered_on_the_black_market_or_to_no_effect(item):
    table = alone(credits=2000, talents={"know-somebody": 1})
    buys(table, item)

    assert waiting_pool(table) == average()


@pytest.mark.parametrize(("cumbersome", "setback"), [(5, 2), (4, 1), (3, 1)])
def test_big_guns_eases_cumbersome_down_to_3_and_carries_5_more(cumbersome, setback):
    kade = pc(talents={"big-guns": 1}, weapons=[gun(qualities={"cumbersome": cumbersome})])
    table = fight(kade, rival())

    assert attack_pool(table) == average(setback=setback)
    assert gear(table).threshold.value == 12


def test_inventor_adds_a_boost_a_rank_to_building():
    table = alone(talents={"inventor": 2})
    table.seat("kade").check_as_action(skill="mechanics")
    table.seat("kade").chooses("inventor")

    assert waiting_pool(table) == average(boost=2)


def test_inventor_is_no_help_in_a_repair():
    table = alone(talents={"inventor": 2}, weapons=["pistol"], damaged={"pistol": 1}, credits=75)
    does(table, "kade", "repair_gear")

    assert "inventor" not in options(table.seat("kade"))


def test_special_use_permit_makes_only_heavy_weapons_legal():
    table = alone(talents={"special-use-permit": 1}, presence=4)

    assert search_pool(table, "gauss-rifle") == average(ability=4, difficulty=3)
    assert search_pool(table, "submachine-gun") == average()


def tinkerer(steps, **entry):
    usual = {"talents": {"quick-fix": 1}, "skills": {"mechanics": 2}, "damaged": {"pistol": steps}}
    return pc(**usual | entry)


@pytest.mark.parametrize(("before", "after"), [(1, 2), (3, 4)])
def test_quick_fix_lasts_a_round_a_rank_and_leaves_it_a_step_worse(before, after):
    table = fight(tinkerer(before), rival())
    does(table, "kade", "quick_fix")
    assert table.state.story_points.party == 0
    for _ in range(2):
        next_turn(table, "kade")
        assert allowed(table, "kade", "attack", weapon="pistol")
        assert attack_pool(table) == average()

    does(table, "kade", "end_turn")
    assert wear(table, "pistol") == after


def test_quick_fix_needs_reach_and_a_rank():
    table = fight(tinkerer(0), pc("Juno", damaged={"pistol": 1}), rival())
    assert "engaged with Juno" in refusal(table, "kade", "quick_fix")
    assert "has none" in refusal(fight(tinkerer(1, skills={}), rival()), "kade", "quick_fix")


def test_a_patch_does_not_survive_changing_hands():
    table = fight(tinkerer(1, engaged_with="Juno"), pc("Juno", weapons=[]), rival())
    does(table, "kade", "quick_fix")
    does(table, "kade", "hand_over")
    chooses(table, "action")

    assert wear(table, "pistol", "juno") == 2


@pytest.mark.parametrize(("net", "meanwhile"), [("1 success", 0), ("nothing", 3)])
def test_how_convenient_restores_an_item_for_the_encounter(net, meanwhile):
    table = fight(pc(talents={"how-convenient": 1}, damaged={"pistol": 3}), rival())
    assert pool_for(table, "kade", "how_convenient") == average(difficulty=3)
    does(table, "kade", "how_convenient")
    rolls(table, net)
    assert wear(table, "pistol") == meanwhile

    table.gm.act("end_encounter")
    assert wear(table, "pistol") == 3


def test_how_convenient_as_published_makes_a_device_fail():
    table = alone(talents={"how-convenient": 1}, rulings=["talent-how-convenient"])
    does(table, "kade", "how_convenient")
    rolls(table, "1 success")
    table.seat("kade").chooses("write", "the door")

    assert "It fails just then: the door" in heard(table.gm)


def wired(*talents, rulings=()):
    held = dict.fromkeys(("overcharge", *talents), 1)
    kade = pc(talents=held, gear={"cyberarm": 1, "cybereyes": 1, "neuroport": 1})
    return fight(kade, rival(), rulings=rulings)


def test_overcharge_makes_one_implant_give_2_for_the_encounter():
    table = wired()
    assert pool_for(table, "kade", "overcharge") == average(ability=3, difficulty=3)
    does(table, "kade", "overcharge", implant="cyberarm")
    rolls(table, "1 success")
    assert derived(table, "kade", "soak") == 4

    next_turn(table, "kade")
    assert "One implant at a time" in refusal(table, "kade", "overcharge", implant="cybereyes")
    table.gm.act("end_encounter")
    assert derived(table, "kade", "soak") == 3


def test_overcharge_shorts_the_implant_on_3_threat():
    table = wired()
    does(table, "kade", "overcharge", implant="cyberarm")
    rolls(table, "1 success, 3 threat", "short")

    assert (wear(table, "cyberarm"), derived(table, "kade", "soak")) == (3, 2)


def test_overcharge_as_published_rolls_mechanics():
    table = wired(rulings=["talent-overcharge"])

    assert pool_for(table, "kade", "overcharge") == average(difficulty=3)


@pytest.mark.parametrize(
    ("rulings", "cost"), [([], "maneuver"), (["talent-overcharge-improved"], "action")]
)
def test_overcharge_improved_is_a_maneuver_and_can_buy_an_action(rulings, cost):
    table = wired("overcharge-improved", rulings=rulings)
    assert offer(table, "kade", "overcharge").cost == cost
    does(table, "kade", "overcharge", implant="cybereyes")
    rolls(table, "1 success, 2 advantage", "surge")

    assert the(table, "kade").has("extra-action")
    assert allowed(table, "kade", "attack", weapon="pistol")
