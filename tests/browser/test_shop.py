"""A player shops on a phone."""


def test_a_player_buys_off_the_shelf_and_on_the_black_market_and_stashes(gm, sit):
    kade = sit("Kade")
    gm.page.goto(gm.page.url.partition("?")[0] + "?tab=shop&as=kade&thing=/purse")
    gm.page.get_by_label("Kade's credits").fill("200")
    gm.press("Tab")

    kade.open("Sheet")
    kade.open("Shop")
    kade.sees("₡200", "#till")
    kade.sees("₡100 short", "#ware-pistol")
    kade.open("Packs")
    kade.tap("Buy", "#ware-backpack")
    kade.sees("₡150", "#till")

    kade.page.get_by_label("Search the shop").fill("frag")
    kade.tap("Try the black market", "#ware-frag-grenade")
    kade.real_dice("1 success, 1 advantage")
    kade.tap("Pay 5% less")
    kade.sees("buys Frag Grenade for ₡85", "#till")

    kade.open("Sell, stash, repair")
    kade.open("Frag Grenade", "#gear")
    kade.tap("Stash Frag Grenade")
    kade.sees("Carry Frag Grenade", "#gear")
    assert not kade.is_too_wide()
