"""Aetherfall from the home page: the book's chase, with Kael played from a phone."""

from playwright.sync_api import expect

from tests.browser.devices import LAPTOP, Device, join


def test_the_market_chase_is_played_from_a_phone(browser, server):
    gm = Device(browser, LAPTOP)
    gm.page.goto(server.gm_link)
    gm.tap("Play The Market Chase")
    gm.join_link = gm.page.locator("#join-link").input_value()
    gm.open("Close")
    gm.open("Gasworks")
    gm.page.get_by_label("Old Quarter", exact=True).check()
    gm.open("Close")
    gm.sees("Open the way between Gasworks and Old Quarter", "#log")
    gm.open("Table")
    gm.page.get_by_label("Every roll waits").check()
    gm.open("Close")
    kael = join(browser, gm, "Ada", "Kael")

    gm.tap("Sprint", "#turn-finch")
    kael.sees("has declared", "#lane-finch")
    kael.tap("Sprint")
    gm.tap("Obstacle", ".prompt")
    kael.sees("66%", ".prompt")
    kael.real_dice("28")
    gm.sees("Finch rolls", ".prompt")
    gm.real_dice("63")
    kael.sees("+2 on the next", "#lane-finch")

    kael.tap("Sprint")
    gm.tap("Sprint", "#turn-finch")
    gm.tap("Not now")
    kael.sees("Close", "#gap")
    expect(kael.page.locator("#lane-finch .run")).to_have_text("8")
    assert not kael.is_too_wide()
    kael.sees("Finch: Sprint farther, at count 8.", "#turn-kael")
    kael.tap("Tackle Finch")
    gm.tap("Sprint", "#turn-finch")
    kael.sees("comes to nothing", "#latest")

    gm.tap("Zone boundary")
    gm.tap("Old Quarter")
    kael.sees("Finch", "#zone-old-quarter")
    kael.sees("Revolver 95", "#card-kael")
    gm.open("Complicate or end")
    gm.tap("Call the final check")
    kael.sees("Final check", ".prompt")
    kael.real_dice("44")
    gm.sees("Finch rolls", ".prompt")
    gm.real_dice("61")

    kael.sees("The scene is won", "#outcome")
    kael.sees("Revolver 89", "#card-kael")
    assert gm.faults == kael.faults == []
