from playwright.sync_api import expect

from tests.browser.devices import PHONE, Device

WHILE_IT_PLAYS = 120_000


def test_a_scenario_is_simulated_swept_and_read_on_a_phone(browser, server):
    gm = Device(browser, PHONE)
    gm.page.goto(server.gm_link)
    gm.button("Simulate The Duel").click()
    expect(gm.page.locator(".outcomes")).to_contain_text("100%", timeout=WHILE_IT_PLAYS)

    gm.page.get_by_label("Plays", exact=True).fill("10")
    gm.page.get_by_label("A value to vary").select_option("rulings.shield")
    gm.button("Sweep").click()
    gm.page.locator("#sweep").get_by_role("link", name="flat").click(timeout=WHILE_IT_PLAYS)
    gm.sees("With “rulings.shield” at flat")
    assert not gm.is_too_wide()

    gm.page.get_by_role("link", name="Read the worst play").click(timeout=WHILE_IT_PLAYS)
    gm.sees("Scorpion is destroyed.")
    assert gm.faults == []
