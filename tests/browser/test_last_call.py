"""A social encounter, with a GM and one phone."""

from tests.browser.devices import LAPTOP, Device, join


def test_a_player_learns_a_fear_and_talks_the_broker_round(browser, server):
    gm = Device(browser, LAPTOP)
    gm.page.goto(server.gm_link)
    gm.tap("Play Last Call")
    gm.join_link = gm.page.locator("#join-link").input_value()
    gm.open("Close")
    lucia = join(browser, gm, "Player", "Lucia")

    lucia.open("Charm", "#checks")
    lucia.tap("Roll with Proper Upbringing")
    lucia.tap("Proper Upbringing: +1 Advantage")
    lucia.real_dice("1 success")
    lucia.tap("Recover 1 strain")
    gm.tap("Talk in rounds")

    lucia.tap("Take the turn")
    lucia.tap("Wear down Oyelaran")
    lucia.tap("Charm")
    assert "indentured" not in lucia.page.content()
    lucia.real_dice("6 successes, 3 advantage")
    lucia.tap("Learn Oyelaran's Fear")
    lucia.sees("born indentured", "#card-oyelaran")
    lucia.tap("End the turn")
    gm.tap("Begin the next round")

    lucia.tap("Take the turn")
    lucia.tap("Wear down Oyelaran")
    lucia.tap("Charm")
    lucia.tap("Speak to their Fear")
    lucia.real_dice("5 successes, 8 advantage")
    lucia.sees("Will compromise", "#card-oyelaran")
    lucia.tap("A critical remark")
    lucia.tap("A critical remark")

    gm.sees("The scene is won")
    assert "old families" not in lucia.page.content()
    assert not lucia.is_too_wide()
    assert gm.faults == lucia.faults == []
