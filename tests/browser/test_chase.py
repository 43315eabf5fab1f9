"""A chase, with a GM and the pilot's phone."""

from tests.browser.devices import LAPTOP, Device, enter_initiative, join


def test_a_pilot_opens_the_gap_and_a_pursuer_closes_it(browser, server):
    gm = Device(browser, LAPTOP)
    gm.page.goto(server.gm_link)
    gm.tap("Play Hot Cargo")
    gm.join_link = gm.page.locator("#join-link").input_value()
    gm.open("Close")
    ito = join(browser, gm, "Player", "Ito")
    gm.tap("Roll initiative")
    order = {"Ito": "3 successes", "Captain Reyes": "2 successes"}
    enter_initiative(gm, order | dict.fromkeys(("Wren", "Bodhi", "Outrider"), "1 failure"))

    ito.tap("Take the turn")
    ito.sees("Cruiser", "#gap-short")
    ito.tap("Reposition: Pull ahead")
    ito.tap("Dangerous Driving: a short cut")
    ito.real_dice("1 success")
    ito.sees("Cruiser", "#gap-long")
    assert not ito.is_too_wide()
    ito.tap("End the turn")

    gm.tap("Captain Reyes", "#claim")
    ito.sees("Cruiser", "#gap-strategic")
    gm.tap("Follow 3 bands")
    gm.tap("Reposition: Close the gap")
    gm.tap("Attack Van: Arc Caster")
    gm.real_dice("2 successes")
    ito.sees("Cruiser", "#gap-medium")
    ito.sees("Systems 3/9", "#vehicle-van")

    ito.open("Cruiser", "#traffic")
    assert "Handling" not in ito.page.locator("#panel-vehicle-cruiser").inner_text()
    assert gm.faults == ito.faults == []
