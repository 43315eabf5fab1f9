"""Fields, keys, history and layout: what the page's own script and styles are answerable for."""

from playwright.sync_api import expect

FIVE_LAYERS = """
game = "beanstalk"
title = "Deep"
party = [{ name = "Juno", wound_threshold = 11, strain_threshold = 12 }]

[[systems]]
name = "Bank"
difficulty = 1
subsystems = [{ name = "Vault" }]
ice = [
  { kind = "authenticator", protects = ["Vault"] },
  { kind = "sentinel", protects = ["Vault"] },
  { kind = "tollbooth", protects = ["Vault"] },
  { kind = "shinobi", protects = ["Vault"] },
  { kind = "enigma", protects = ["Vault"] },
]
"""
LINES_OF_TEXT = """(element) => {
  const text = new Range();
  text.selectNodeContents(element);
  return text.getClientRects().length;
}"""


def wounds_field(gm):
    gm.open("Kade", "main")
    gm.open("Edit any value")
    return gm.page.get_by_label("Wounds", exact=True)


def test_a_field_goes_back_to_the_tables_value(gm):
    wounds = wounds_field(gm)
    wounds.fill("-4")
    gm.press("Enter")
    gm.sees("from 0 to 999", "#toast")
    expect(wounds).to_have_value("0")

    wounds.fill("4")
    gm.press("Enter")
    gm.sees("Wounds 4/15", "#card-kade")
    gm.page.keyboard.type("1")
    gm.press("Backspace")
    gm.tap("Undo edit")
    expect(wounds).to_have_value("0")


def test_the_tap_that_leaves_a_field_saves_it_and_acts(gm):
    wounds_field(gm).fill("4")
    # The mouse itself, since a locator would wait for the button to be live.
    box = gm.button("Bring in Night Patrol").bounding_box()
    gm.page.mouse.click(box["x"] + 9, box["y"] + 9)
    gm.sees("Wounds 4/15", "#card-kade")
    gm.sees("Night Patrol", "#zones")


def test_a_form_keeps_its_typing_when_what_is_above_it_goes(gm):
    gm.open("Guard Squad", "main")
    gm.page.get_by_label("How many").fill("7")
    for _ in range(2):
        gm.tap("Prone")
    expect(gm.page.get_by_label("How many")).to_have_value("7")


def test_a_long_menu_is_shown_from_its_question(sit, fight):
    kade = sit("Kade")
    kade.tap("Take the turn")
    kade.open("Guard Squad")
    kade.tap("Attack Guard Squad: Bullpup Carbine")
    kade.page.get_by_text("Enter real dice").click()
    kade.page.get_by_text("Or face by face").click()
    kade.page.get_by_label("Result").fill("1s 4a")
    kade.page.mouse.wheel(0, 2000)
    kade.page.wait_for_function("() => scrollY > 500")
    kade.press("Enter")
    expect(kade.page.locator(".prompt h2", has_text="Spend")).to_be_in_viewport()


def test_back_closes_a_panel_and_never_reopens_one(sit):
    kade = sit("Kade")
    for finish in (lambda: kade.open("Hard"), lambda: kade.tap("Roll")):
        kade.open("Athletics", "#checks")
        finish()
        kade.page.go_back()
        expect(kade.look().locator(".panel")).to_have_count(0)


def test_the_gm_rolls_a_loose_check_from_the_keyboard(gm):
    gm.open("Kade", "main")
    gm.open("Athletics")
    gm.press("r")
    gm.sees("Kade, Athletics:", "#log")
    gm.open("Kade", "main")
    gm.open("Coercion")
    gm.page.keyboard.type("n2s 1t\n")
    gm.sees("Kade, Coercion: 2 Success, 1 Threat", "#log")


def test_a_condition_can_be_given_a_time(gm):
    gm.open("Kade", "main")
    gm.page.get_by_label("A new condition lasts").select_option(label="2 rounds")
    gm.settle()
    gm.tap("Staggered")
    gm.sees("2 more turns", ".panel p.small")


def test_a_panel_leaves_the_board_clear_and_no_word_is_split(gm):
    gm.open("Table")
    gm.open("Next scene")
    file = {"name": "deep.toml", "mimeType": "text/plain", "buffer": FIVE_LAYERS.encode()}
    gm.page.get_by_label("Scenario file").set_input_files(file)
    gm.tap("Open")
    gm.open("Vault")
    for width in (1440, 1024, 360):
        gm.page.set_viewport_size({"width": width, "height": 800})
        assert not gm.is_too_wide()
        names = gm.page.locator(".ice strong").all()
        assert [name.evaluate(LINES_OF_TEXT) for name in names] == [1] * 5
        board, panel = (gm.page.locator(part).bounding_box() for part in ("#main", ".panel"))
        assert width < 1000 or board["x"] + board["width"] <= panel["x"] + 1
