"""A character is forged on a phone, and then played."""

from playwright.sync_api import expect

from tests.browser.devices import LAPTOP, PHONE, Device


def test_a_character_is_forged_on_a_phone_across_a_reload_and_then_played(browser, server):
    gm = Device(browser, LAPTOP)
    gm.page.goto(server.gm_link)
    gm.tap("An empty campaign of Shadow")
    gm.tap("Add a character")
    gm.open("Show the code")
    link = gm.page.locator("#join-link").input_value()
    gm.open("Close")

    phone = Device(browser, PHONE)
    page = phone.page
    page.goto(link)
    page.get_by_label("Your name").fill("Sam")
    page.get_by_label("New character 1").check()
    late = []
    page.route("**/table.js*", lambda route: late.append(route), times=1)
    with page.expect_request("**/table.js*"):
        phone.button("Sit down").click()
    page.get_by_label("Name").fill("Ada")  # Typed before the page's script has arrived.
    while not late:
        page.evaluate("0")  # Playwright hands over a request only while it is being called.
    late.pop().continue_()
    phone.tap("Cyborg")
    phone.open("Next")
    phone.tap("Soldier")
    for skill in ("Athletics", "Melee", "Ranged (Light)", "Survival"):
        phone.tap(skill, "#picks-career")
    phone.open("Next")
    phone.tap("Add Agility")
    phone.tap("Add Brawn")

    page.reload()
    phone.sees("30 XP left", "#xp-left")
    phone.open("Add Agility: why not?")
    phone.sees("10 more than is left", "#why-agility")
    phone.open("Next")
    phone.tap("Add Ranged (Light)")
    phone.open("Next")
    phone.tap("Take Knack for It")
    page.get_by_label("Choice 1 for Knack for It").select_option("Stealth")
    phone.tap("Take Grit")
    phone.open("Tier 2")
    phone.tap("Take Grit 2")
    phone.sees("0 XP left", "#xp-left")
    phone.open("Gear", "#stages")
    phone.tap("Add Pistol")
    assert not phone.is_too_wide()
    phone.open("Next")
    phone.tap("Finalize Ada")

    phone.sees("Strain 0/12", ".hand > header")
    phone.open("Ranged (Light)", "#checks")
    expect(page.locator(".panel > .dice .proficiency")).to_have_count(2)
    phone.real_dice("2 successes")
    gm.tap("Award XP")
    gm.sees("+20 XP", "#journal")
    gm.open("Back to play")
    gm.sees("Ada, Ranged (Light): 2 Success", "#log")
    assert gm.faults + phone.faults == []


def test_a_half_typed_sheet_outlives_a_reload_and_is_forgotten_once_it_is_sent(browser, server):
    gm = Device(browser, LAPTOP)
    page = gm.page
    page.goto(server.gm_link)
    gm.tap("An empty campaign of Shadow")
    gm.tap("Add a character")
    gm.open("Type the numbers")
    page.get_by_label("Brawn").fill("4")
    page.get_by_label("Career").select_option("Soldier")
    page.get_by_label("Gear").fill("Pistol")

    page.reload()
    gm.tap("Save, and bring")

    gm.sees("Soldier", "#tally")
    gm.sees("4Brawn", "#live")
    gm.sees("Pistol", "#live")
    gm.open("Retype the numbers")
    expect(page.get_by_label("Gear")).to_have_value("")
    assert gm.faults == []


def test_every_field_of_a_form_keeps_what_was_typed_before_the_script_arrived(browser, server):
    gm, late = Device(browser, LAPTOP), []
    gm.page.goto(server.gm_link)
    gm.page.route("**/table.js*", lambda route: late.append(route), times=1)
    with gm.page.expect_request("**/table.js*"):
        gm.button("An empty campaign of Cybersteel").click()
    for label, typed in {"Name": "Ada", "Level": "2", "Skills": "Intimidation 95"}.items():
        gm.page.get_by_label(label).fill(typed)
    while not late:
        gm.page.evaluate("0")
    late.pop().continue_()
    gm.tap("Add this operator")

    gm.sees("24/24", "#editing-ada")  # A Brawler has 17, and 7 more a Level.
