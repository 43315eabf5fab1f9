from playwright.sync_api import expect

from tests.browser.devices import call_for_initiative


def test_a_rule_is_looked_up_in_the_middle_of_a_roll_and_nothing_is_lost(gm, sit):
    kade = sit("Kade")
    call_for_initiative(gm)
    kade.page.get_by_text("Enter real dice").click()
    kade.page.get_by_label("Result").fill("1s")
    kade.open("How it works")
    kade.sees("row of slots", "#found")
    kade.page.get_by_label("Search the rules").press_sequentially("hadrians")
    kade.sees("Strength 8", "#found")
    assert not kade.is_too_wide()
    kade.page.go_back()
    expect(kade.page.locator("#rules")).to_be_hidden()
    expect(kade.page.get_by_label("Result")).to_have_value("1s")

    gm.press("/")
    expect(gm.page.get_by_label("Search the rules")).to_be_focused()
    gm.open("Topic Checks", "#found")
    gm.sees("Formidable", "#found table")
    gm.press("r")
    gm.press("Escape")
    expect(gm.page.locator("#rules")).to_be_hidden()
    expect(gm.look().get_by_role("button", name="Roll mine")).to_be_visible()

    kade.tap("Enter", ".real")
    gm.sees("Waiting for 5 answers")
