"""What a table needs of the screens, one need at a time."""

from playwright.sync_api import expect


def test_a_loose_check_takes_three_taps_and_can_be_amended(gm, sit):
    doc = sit("Doc Ferro")
    doc.open("Charm", "#checks")
    doc.open("Hard")
    expect(doc.page.locator(".panel > .dice .die")).to_have_count(6)
    doc.tap("Roll")
    gm.sees("Doc Ferro, Charm:", "#log")
    faces = doc.page.locator(".thrown .die title").all_text_contents()

    gm.open("Fix a mistake")
    gm.tap("Add Boost")
    standing = doc.page.locator("li:not(.struck) > .thrown .die title")
    expect(standing).to_have_count(7)
    assert [face for face in standing.all_text_contents() if "Boost" not in face] == faces


def test_real_dice_are_tapped_in_as_symbols_or_picked_as_faces(gm, sit):
    kade = sit("Kade")
    kade.open("Athletics", "#checks")
    kade.page.get_by_text("Enter real dice").click()
    for symbol in ("Success", "Triumph", "Threat"):
        kade.tap(symbol, ".real")
    kade.tap("Enter", ".real")
    gm.sees("Kade, Athletics: 2 Success, 1 Threat, 1 Triumph", "#log")

    kade.open("Athletics", "#checks")
    kade.page.get_by_text("Or face by face").click()
    faces = ["advantage advantage", "success success", "advantage", "failure", "blank"]
    for die, face in zip(kade.page.locator(".real select").all(), faces, strict=True):
        die.select_option(face)
    kade.tap("Enter faces")
    gm.sees("Kade, Athletics: 1 Success, 3 Advantage", "#log")


def test_a_reminder_talent_shows_at_the_roll_it_concerns(gm, sit):
    gm.page.goto(gm.page.url.partition("?")[0] + "?edit=characters.kade.talents")
    gm.page.get_by_label("Add", exact=True).select_option(label="At Home in Zero-G")
    kade = sit("Kade")
    kade.open("Athletics", "#checks")
    kade.sees("Reminder At Home in Zero-G", ".panel")


def test_the_table_can_turn_odds_off(gm, sit):
    kade = sit("Kade")
    kade.open("Athletics", "#checks")
    kade.sees("%", ".panel")
    gm.open("Table")
    gm.page.get_by_label("Players see their odds").uncheck()
    expect(kade.page.locator(".panel")).not_to_contain_text("%")


def test_the_gm_sees_a_seat_as_its_player_does(gm, sit):
    juno = sit("Juno")
    gm.open("Players")
    gm.open("See Juno's screen")
    board = gm.page.frame_locator("iframe").locator("#board")
    expect(board).to_contain_text("Juno")
    assert board.inner_html().strip() == juno.page.locator("#board").inner_html().strip()


def test_both_see_a_refusal_and_the_gm_can_allow_it(gm, sit, fight):
    kade = sit("Kade")
    kade.tap("Take the turn")
    kade.open("Sergeant Okafor")
    kade.page.get_by_text("Not allowed now").click()
    kade.tap("Attack Sergeant Okafor: Bullpup Carbine")
    for device in (gm, kade):
        device.sees("Sergeant Okafor is at long range", "#appeal-kade")
    gm.tap("Allow it")
    kade.sees("Bullpup Carbine at Sergeant Okafor", ".prompt")


def test_a_derived_number_shows_its_sum_and_takes_an_override(gm, sit):
    kade = sit("Kade")
    kade.open("Sheet")
    kade.sees("3 Brawn + 2 Light Body Armor", "#derived-soak")
    gm.open("Kade", "main")
    gm.open("Sheet", ".panel")
    gm.page.get_by_label("Soak").fill("9")
    gm.press("Enter")
    kade.sees("set by the GM", "#derived-soak")
    kade.sees("9", "#derived-soak b")


def test_any_value_can_be_edited_and_the_edit_undone(gm, sit):
    kade = sit("Kade")
    gm.open("Kade", "main")
    gm.open("Edit any value")
    gm.page.get_by_label("Wounds", exact=True).fill("4")
    gm.press("Enter")
    kade.sees("Wounds 4/15")
    gm.tap("Undo edit")
    kade.sees("Wounds 0/15")


def test_guards_join_with_one_tap_while_a_roll_is_open(gm, sit, fight):
    kade = sit("Kade")
    kade.tap("Take the turn")
    kade.open("Guard Squad")
    kade.tap("Attack Guard Squad: Bullpup Carbine")
    gm.tap("Bring in Night Patrol")
    kade.sees("Night Patrol \u00d72")
    expect(kade.page.locator("#order li")).to_have_count(7)
    kade.real_dice("3 successes")
    kade.sees("Guard Squad \u00d73")


def test_a_double_tap_acts_once(gm, sit, fight):
    kade = sit("Kade")
    kade.tap("Take the turn")
    kade.button("Aim").dblclick(delay=60)
    kade.settle()
    expect(gm.page.locator("#log").get_by_text("Kade aims.")).to_have_count(1)
    expect(kade.page.locator(".prompt")).to_have_count(0)


def test_a_draft_survives_other_peoples_moves_and_stays_text(gm, sit):
    kade = sit("Kade", "<i>Player</i>")
    kade.open("Feed")
    kade.page.get_by_label("Tell the table").fill("<b>cover me")
    gm.tap("Bring in Night Patrol")
    kade.sees("Joining the scene")
    kade.page.keyboard.type("</b>")
    kade.tap("Send")
    gm.sees("Kade: <b>cover me</b>", "#log")
    expect(kade.page.get_by_label("Tell the table")).to_have_value("")
    gm.open("Players")
    gm.sees("<i>Player</i>", "#door-kade")


def test_a_freed_seat_is_shut_at_once(gm, sit):
    kade = sit("Kade")
    gm.open("Players")
    gm.tap("Free Kade's seat")
    kade.sees("A private table")


def test_a_loose_checks_advantage_buys_something_else(gm, sit):
    doc = sit("Doc Ferro")
    doc.open("Charm", "#checks")
    doc.tap("Upgrade ability", ".panel")
    expect(doc.page.locator(".panel > .dice .proficiency")).to_have_count(3)
    gm.sees("players 3, GM 2")
    doc.real_dice("1s 1a")
    doc.tap("Doc Ferro: Spend 1 Advantage")
    doc.page.get_by_label("Something else").fill("The sergeant laughs")
    doc.tap("Go")
    gm.sees("1 Advantage: The sergeant laughs", "#log")
