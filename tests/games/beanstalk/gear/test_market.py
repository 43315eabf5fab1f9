"""Rarity, buying, haggling and selling."""

import pytest

from nightdeck.errors import BadInput, Impossible, Objection
from nightdeck.games.beanstalk import Pool
from tests.games.beanstalk.gear.kits import (
    alone,
    average,
    buys,
    gear,
    has,
    purchase,
    purse,
    search_pool,
)
from tests.games.beanstalk.tables import (
    derived,
    does,
    fight,
    offers,
    options,
    pc,
    refusal,
    rival,
    rolls,
    the,
)


def of_rarity(rarity, **numbers):
    return {"item": [{"name": "Widget", "like": "flashlight", "rarity": rarity} | numbers]}


def test_what_the_shop_stocks_goes_for_list_price_with_no_check():
    table = alone(credits=100)
    buys(table, "slap-patch", 3)

    assert (has(table), purse(table), table.gm.busy) == ({"slap-patch": 3}, 25, False)


@pytest.mark.parametrize(("rarity", "dice"), list(enumerate([0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5])))
def test_rarity_sets_the_difficulty(rarity, dice):
    table = alone(credits=100, own=of_rarity(rarity, restricted=True))

    assert search_pool(table, "widget") == average(difficulty=dice)


@pytest.mark.parametrize(
    ("place", "rarity"),
    {
        "metropolis": 3,
        "mid-size": 4,
        "rural": 5,
        "frontier": 6,
        "war-zone": 7,
        "wasteland": 8,
    }.items(),
)
def test_the_place_changes_rarity_and_not_price(place, rarity):
    (rifle,) = gear(alone(market={"place": place})).shop(query="rifle accurate long").wares

    assert (rifle.rarity, rifle.price) == (rarity, "₡875")


@pytest.mark.parametrize(
    ("rulings", "pool"),
    [([], average(difficulty=3, challenge=2)), (["rarity-past-ten"], average(difficulty=5))],
)
def test_rarity_past_ten_upgrades(rulings, pool):
    table = alone(own=of_rarity(10), market={"place": "frontier"}, rulings=rulings)

    assert search_pool(table, "widget") == pool


def test_legal_goods_take_negotiation_and_restricted_ones_streetwise():
    table = alone(skills={"streetwise": 1}, presence=4)

    assert search_pool(table, "rifle") == Pool(ability=4, difficulty=2)
    assert search_pool(table, "submachine-gun") == Pool(proficiency=1, ability=1, difficulty=2)


def test_restricted_goods_are_never_on_the_shelf():
    table = alone(market={"stocked": 10})

    assert search_pool(table, "rifle") is None
    assert search_pool(table, "printed-pistol") == average(difficulty=1)


def test_a_found_seller_charges_list_price():
    table = alone(credits=1000)
    buys(table, "rifle")
    rolls(table, "3 successes")

    assert (has(table), purse(table)) == ({"rifle": 1}, 125)


def test_a_failed_search_stands_until_another_place_or_session():
    table = alone(pc("Juno", credits=1000), credits=1000)
    buys(table, "rifle")
    rolls(table, "nothing")
    assert (has(table), purse(table)) == ({}, 1000)
    assert "another place" in purchase(table, "rifle").refusal
    assert not purchase(table, "rifle", who="juno").refusal

    table.gm.edit("market.place", "rural")
    assert not purchase(table, "rifle").refusal
    table.gm.edit("market.place", "mid-size")
    table.gm.act("new_session")
    assert not purchase(table, "rifle").refusal


def test_advantage_buys_a_discount_of_at_most_a_quarter_rounded_down():
    table = alone(credits=1000)
    buys(table, "rifle")
    table.gm.rolls("1 success, 6 advantage")
    for _ in range(5):
        table.seat("kade").chooses("bargain")
    assert "bargain" not in options(table.seat("kade"))
    table.seat("kade").chooses("done")

    assert purse(table) == 1000 - 656


@pytest.mark.parametrize(("answer", "left"), [("pay", 670), ("decline", 1000)])
def test_a_markup_can_be_refused(answer, left):
    table = alone(credits=1000)
    buys(table, "pistol")
    rolls(table, "1 success, 2 threat", "markup", "markup", answer)

    assert (purse(table), "pistol" in has(table)) == (left, answer == "pay")


def test_a_markup_past_ones_means_ends_the_deal():
    table = alone(credits=300)
    buys(table, "pistol")
    rolls(table, "1 success, 1 threat", "markup")

    assert (purse(table), has(table), table.gm.busy) == (300, {}, False)


def test_haggling_for_goods_on_the_shelf_gets_them_either_way_and_only_once():
    table = alone(credits=500)
    does(table, "kade", "haggle", item="light-pistol")
    rolls(table, "1 failure, 2 advantage", "bargain", "bargain")

    assert (has(table), purse(table)) == ({"light-pistol": 1}, 410)
    assert purchase(table, "light-pistol", action="haggle").refusal
    assert not purchase(table, "light-pistol").refusal


def test_the_gm_can_allow_what_a_buyer_cannot_afford():
    table = alone(credits=60)
    with pytest.raises(Objection, match="₡40 short"):
        buys(table, "light-pistol")
    table.gm.allow("kade")

    assert (has(table), purse(table)) == ({"light-pistol": 1}, 0)


def test_nobody_shops_in_a_fight():
    table = fight(pc(credits=100), rival())

    assert "until the encounter ends" in purchase(table, "slap-patch").refusal


def test_an_unknown_ware_is_named_and_costs_nothing():
    table = alone(credits=100)
    with pytest.raises(BadInput, match="did you mean 'pistol'"):
        buys(table, "pistl")

    assert purse(table) == 100


def test_a_vehicle_is_bought_like_anything_else():
    table = alone(credits=10_000, market={"stocked": 10})
    buys(table, "hopperbike")

    assert purse(table) == 2000
    assert table.state.traffic.vehicles["hopperbike"].owner == "kade"


def test_a_vehicle_sells_for_less_by_the_cost_of_its_hull_trauma():
    table = alone()
    table.gm.act("give", character="kade", item="hopperbike")
    table.gm.edit("traffic.vehicles.hopperbike.hull", 2)
    does(table, "kade", "sell_vehicle")
    rolls(table, "2 successes", "sell")

    assert (purse(table), table.state.traffic.vehicles) == (3900, {})


def test_new_armor_is_worn_and_the_old_is_kept():
    table = alone(credits=500, armor="durable-clothing", market={"stocked": 10})
    buys(table, "light-body-armor")

    assert derived(table, "kade", "soak") == 4
    assert "durable-clothing" in has(table)


@pytest.mark.parametrize(("item", "computer"), [("garrote", "pad"), ("athena", "portable-rig")])
def test_a_program_that_the_gm_gives_to_somebody_with_no_computer_comes_on_one(item, computer):
    table = alone()

    table.gm.act("give", character="kade", item=item)

    rig = the(table, "kade").rig
    assert (rig.computer, list(rig.breakers)) == (computer, [item])


def test_programs_and_interfaces_need_a_computer():
    table = alone(credits=5000, market={"stocked": 10})
    assert "needs a PAD or a rig" in purchase(table, "garrote").refusal

    for item in ("pad", "bmi", "garrote"):
        buys(table, item)
    rig = the(table, "kade").rig
    assert (rig.computer, rig.interface, list(rig.breakers)) == ("pad", "bmi", ["garrote"])
    assert purse(table) == 5000 - 200 - 480 - 225


def test_a_computer_holds_only_so_many_icebreakers():
    pad = {"computer": "pad", "icebreakers": ["garrote"]}
    table = alone(credits=9000, rig=pad)

    assert "larger computer" in purchase(table, "faerie").refusal
    assert "too large for a PAD" in purchase(table, "athena").refusal
    assert not purchase(alone(credits=900, rig=pad, talents={"custom-rig": 1}), "faerie").refusal


def test_another_computer_takes_over_the_interface_and_what_programs_fit():
    rig = {"computer": "big-rig", "interface": "bmi", "icebreakers": ["athena", "garrote", "torch"]}
    table = alone(credits=200, rig=rig)
    buys(table, "pad")
    pad = the(table, "kade").rig
    assert (pad.computer, pad.interface, list(pad.breakers)) == ("pad", "bmi", ["garrote"])
    assert "still holds Athena and Torch" in refusal(table, "kade", "sell", item="big-rig")

    does(table, "kade", "set_up")
    assert sorted(the(table, "kade").rig.breakers) == ["athena", "garrote", "torch"]


@pytest.mark.parametrize(("successes", "paid"), [(1, 218), (2, 437), (3, 656), (5, 656)])
def test_a_sale_fetches_a_quarter_a_half_or_three_quarters(successes, paid):
    table = alone(weapons=["rifle"])
    does(table, "kade", "sell")
    rolls(table, f"{successes} successes", "sell")

    assert (purse(table), has(table)) == (paid, {})


@pytest.mark.parametrize(("net", "choices"), [("nothing", []), ("1 success", ["decline"])])
def test_with_no_sale_the_thing_is_kept_and_the_try_is_spent(net, choices):
    table = alone(weapons=["rifle"])
    does(table, "kade", "sell")
    rolls(table, net, *choices)

    assert (purse(table), has(table)) == (0, {"rifle": 1})
    assert "one try" in refusal(table, "kade", "sell")


def test_part_of_a_stack_is_sold_and_advantage_raises_the_price():
    table = alone(painkillers=5)
    does(table, "kade", "sell", count=4)
    rolls(table, "2 successes, 2 advantage", "bargain", "bargain", "sell")

    assert (purse(table), has(table)) == (55, {"slap-patch": 1})


def test_damage_comes_off_the_price_and_a_wreck_does_not_sell():
    table = alone(weapons=["pistol", "rifle"], damaged={"pistol": 2, "rifle": 3})
    assert "Repair it first" in refusal(table, "kade", "sell", item="rifle")

    does(table, "kade", "sell", item="pistol")
    rolls(table, "2 successes", "sell")
    assert purse(table) == 75


def test_restricted_gear_is_sold_with_streetwise_and_implants_not_at_all():
    table = alone(weapons=["submachine-gun"], gear={"cybereyes": 1})

    assert [sale.check.title for sale in offers(table, "kade", "sell")] == [
        "Sell Submachine Gun (Streetwise)"
    ]


def test_the_search_finds_by_name_first_and_then_by_what_a_thing_does():
    shop = gear(alone()).shop

    assert [ware.id for ware in shop(query="LASER").wares] == ["laser-pistol", "laser-carbine"]
    assert {ware.id for ware in shop(query="brawn +1 implants").wares} == {"cyberarm"}
    assert shop(query="zzz").wares == []
    assert shop(shelf="nonsense").shelf == "guns"


def test_what_is_in_stock_is_bought_while_another_seat_is_rolling():
    table = alone(pc("Juno", credits=500), credits=500)
    buys(table, "frag-grenade", who="juno")

    does(table, "kade", "buy_from_stock", item="backpack")
    table.seat("juno").rolls("1 success")

    assert (has(table)["backpack"], has(table, "juno")["frag-grenade"]) == (1, 1)


def test_what_needs_a_search_is_not_bought_from_stock():
    with pytest.raises(Impossible, match="No shop here stocks Frag Grenade"):
        does(alone(credits=500), "kade", "buy_from_stock", item="frag-grenade")


def test_credits_that_are_being_haggled_with_cannot_be_spent_twice():
    table = alone(credits=50)
    does(table, "kade", "haggle", item="backpack")

    with pytest.raises(Impossible, match="under way"):
        does(table, "kade", "buy_from_stock", item="backpack")
