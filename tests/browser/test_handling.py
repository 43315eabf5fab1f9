"""The turn cue, the command palette, the dialog and the keyboard's place."""

import pytest
from playwright.sync_api import expect

import nightdeck
from tests.browser import staging
from tests.browser.devices import LAPTOP, PHONE, Device

COUNT_BUZZES = "window.buzzes = 0; navigator.vibrate = () => ++window.buzzes"


def seated(browser, server, url, kind=LAPTOP):
    device = Device(browser, kind)
    device.page.request.get(server.gm_link, max_redirects=0)
    device.page.goto(url)
    return device


@pytest.fixture
def firefight(server):
    """First Night with a player's slot up, and nobody in it."""
    table = nightdeck.load("beanstalk/first-night")
    table.gm.act("roll_initiative")
    while prompts := table.gm.prompts:
        table.gm.rolls("1f" if prompts[0].seat == "gm" else "1s", prompt=prompts[0].id)
    return staging.restore(server, table)


def find(gm, words):
    gm.look().keyboard.press("Control+k")
    gm.page.keyboard.type(words)
    return gm.page.locator("#finder").get_by_role("option", selected=True)


def run(gm, words, name):
    expect(find(gm, words)).to_contain_text(name, timeout=15_000)
    gm.press("Enter")


def test_a_phone_says_whose_turn_it_is_and_buzzes_once(browser, server, firefight):
    gm = seated(browser, server, f"{firefight}/gm")
    kade = seated(browser, server, f"{firefight}/kade?tab=sheet", PHONE)
    kade.page.evaluate(f"() => {{ {COUNT_BUZZES} }}")
    region = kade.page.locator("#spoken").element_handle()

    gm.tap("Juno", "#claim")
    kade.sees("Juno is acting", "#spoken")
    assert kade.page.title() == "First Night · Nightdeck"
    gm.press("e")
    gm.tap("Kade", "#claim")
    kade.sees("Your turn", "#whose-turn")
    gm.sees("Kade is acting", "#spoken")
    assert kade.page.title() == "● Your turn · First Night · Nightdeck"
    assert (region.text_content(), kade.page.evaluate("buzzes")) == ("Your turn", 1)

    kade.open("Your turn")
    kade.tap("End the turn")
    kade.sees("Waiting for a player to take the slot", "#whose-turn")
    assert gm.faults == kade.faults == []


def test_the_palette_finds_actions_cards_panels_and_rules(browser, server, firefight):
    gm = seated(browser, server, f"{firefight}/gm")
    run(gm, "guard sq", "Guard Squad")
    gm.sees("Guard Squad", ".panel h2")
    run(gm, "rulings", "Rulings")
    gm.sees("Where the book is silent", ".panel")
    gm.press("Escape")

    gm.tap("Kade", "#claim")
    run(gm, "attack squad carbine", "Attack Guard Squad: Bullpup Carbine")
    gm.sees("Bullpup Carbine at Guard Squad", ".prompt")
    gm.tap("Cancel")
    run(gm, "attack okafor carbine", "Not allowed now")
    gm.sees("Sergeant Okafor is at long range", ".panel")

    run(gm, "add the vehicle", "Add the vehicle")
    expect(gm.page.get_by_label("Vehicle").first).to_be_focused()
    run(gm, "at the brink", "At the Brink")
    gm.sees("At the Brink", "#rules article")
    gm.page.keyboard.press("Escape")

    gm.tap("Find")
    gm.page.keyboard.type("qqq zzz")
    gm.sees("Nothing has all those words.", "#finder")
    assert gm.faults == []


def test_focus_goes_into_a_panel_stays_there_and_comes_back(browser, server, firefight):
    kade = seated(browser, server, f"{firefight}/kade", PHONE)
    card = kade.page.locator("#card-juno")
    card.focus()
    kade.press("Enter")
    expect(kade.page.locator(".panel")).to_be_focused()
    for key in ("Shift+Tab", "Tab"):
        kade.page.keyboard.press(key)
        expect(kade.page.locator(".panel :focus")).to_have_count(1)
    kade.press("Escape")
    expect(card).to_be_focused()

    kade.button("Take the turn").focus()
    kade.press("Enter")
    expect(kade.page.locator("#main")).to_be_focused()


def test_a_warning_is_given_in_a_dialog_that_can_be_declined(browser, server, firefight):
    gm = seated(browser, server, f"{firefight}/gm?panel=invite")
    link = gm.page.locator("#join-link")
    old = link.input_value()
    gm.tap("New join link")
    gm.sees("will stop working", "#question")
    gm.page.keyboard.press("Escape")
    expect(gm.look().locator("#join-link")).to_have_value(old)
    gm.tap("New join link")
    gm.tap("New join link", "#question")
    expect(link).not_to_have_value(old)


def test_the_gm_is_asked_before_an_edit_takes_back_the_open_action(browser, server, firefight):
    gm = seated(browser, server, f"{firefight}/gm")
    gm.tap("Kade", "#claim")
    run(gm, "attack squad carbine", "Attack Guard Squad")
    expect(find(gm, "guard squad leaves")).to_contain_text("leaves the scene", timeout=15_000)
    gm.page.keyboard.press("Enter")
    gm.sees("does not fit what is under way", "#question")
    gm.tap("Make the change", "#question")
    expect(gm.page.locator(".prompt")).to_have_count(0)


def test_a_token_is_moved_on_the_hex_map_with_the_keyboard(browser, server):
    table = nightdeck.load("cybersteel/skirmish")
    table.gm.act("place", character="tarek", to="B5")
    gm = seated(browser, server, f"{staging.restore(server, table)}/gm?as=tarek&tool=place")
    gm.page.locator("#hex-frame").focus()
    for key in ("ArrowRight", "ArrowRight", "ArrowDown"):
        gm.page.keyboard.press(key)
    gm.sees("D6", "#spoken")
    expect(gm.page.locator("#hex-cursor")).to_be_visible()
    gm.press("Enter")
    expect(gm.page.locator("#token-tarek")).to_have_attribute("data-at", "D6")
    assert gm.faults == []


def test_a_roll_that_closes_its_panel_draws_the_screen_once(browser, server, firefight):
    juno = seated(browser, server, f"{firefight}/juno?tab=sheet&who=juno&skill=cool", PHONE)
    juno.look().evaluate(
        "window.draws = 0; new MutationObserver(() => draws++)"
        ".observe(board, { childList: true, subtree: true })"
    )
    juno.tap("Roll", ".panel")
    juno.sees("Juno, Cool", "#latest")
    assert (juno.page.locator(".panel").count(), juno.page.evaluate("draws")) == (0, 1)


def test_new_html_resets_every_field_but_those_in_use(browser, server):
    page = seated(browser, server, f"{server.url}/rules/aetherfall").page
    form = """<form><input name=a value={0}><input name=b value={0}>
      <input type=radio name=c value=x checked><input type=radio name=c value=y></form>"""
    edit_and_morph = """async ([before, after]) => {
      const { morph, parse } = await import("/static/morph.js");
      morph(found, parse(before));
      const [a, b, , y] = found.firstChild.elements;
      Object.assign(a, { value: "typing", beingEdited: true });
      Object.assign(b, { value: "saved" });
      Object.assign(y, { checked: true, beingEdited: true });
      morph(found, parse(after));
      return Object.fromEntries(new FormData(found.firstChild));
    }"""
    fields = page.evaluate(edit_and_morph, [form.format("old"), form.format("new")])
    assert fields == {"a": "typing", "b": "new", "c": "y"}
