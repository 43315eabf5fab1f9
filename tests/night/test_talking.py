"""Most of a night is loose rolls."""

import pytest
from playwright.sync_api import expect

from tests.games.cybersteel.campaign.cities import city, run_the_test
from tests.night.games import AETHERFALL, BEANSTALK, CYBERSPACE, each_of, every_game, told


@every_game
def test_11_a_plain_check_takes_three_taps_at_most(night, game):
    runner = night.begin(game).runner
    runner.touch(*game.taps, "Roll")
    runner.sees(f"{night.names[game.runner]}, {game.taps[-1]}:", "#latest")
    assert runner.taps <= 3


@every_game
def test_12_real_dice_go_in_as_a_net_result(night, game):
    runner = night.begin(game).runner
    runner.touch(*game.taps, "Enter real dice")
    if game is BEANSTALK:  # Its symbols can be tapped, so no keyboard covers them unasked.
        runner.touch("#board [name=net] >> nth=0")
    expect(runner.page.get_by_label("Result")).to_be_focused()
    runner.page.keyboard.type(game.net)
    runner.press("Enter")
    runner.sees(game.reads, "#latest")


@pytest.mark.parametrize("typed", ["38 vs 52", "38 52", "38,52"])
def test_12_an_opposed_roll_is_two_numbers_however_they_are_parted(typed):
    sera = AETHERFALL.ready().seat("sera")
    sera.check(typed, skill="persuasion", against=40)
    assert "resisted with 52 against 40" in told(sera)


def test_12_symbols_can_be_tapped_in_and_faces_are_optional(night):
    kade = night.begin(BEANSTALK).gunner
    kade.touch("Athletics", "Enter real dice")
    for symbol in ("Success", "Triumph", "Threat"):
        kade.tap(symbol, ".real")
    kade.tap("Enter", ".real")
    kade.sees("Kade, Athletics: 2 Success, 1 Threat, 1 Triumph")

    kade.touch("Athletics", "Or face by face")
    faces = ["advantage advantage", "success success", "advantage", "failure", "blank"]
    for die, face in zip(kade.page.locator(".real select").all(), faces, strict=True):
        die.select_option(face)
    kade.tap("Enter faces")
    kade.sees("Kade, Athletics: 1 Success, 3 Advantage")


def test_13_symbols_buy_something_else_with_a_line_of_text(night):
    doc, gm = night.begin(BEANSTALK).remote, night.gm
    doc.touch("Charm")
    doc.real_dice("1s 1a")
    doc.tap("Doc Ferro: Spend 1 Advantage")
    doc.page.get_by_label("Something else").fill("The sergeant laughs")
    doc.tap("Go")
    gm.sees("1 Advantage: The sergeant laughs", "#log")


def test_13_a_story_point_upgrades_a_loose_check(night):
    doc, gm = night.begin(BEANSTALK).remote, night.gm
    doc.touch("Charm")
    doc.tap("Roll with a Story Point", ".panel")
    doc.tap("Upgrade ability")
    expect(doc.page.locator(".prompt > .dice .proficiency")).to_have_count(3)
    gm.sees("players 3, GM 2")


def test_13_a_benny_buys_something_else_with_a_line_of_text(night):
    odile = night.begin(CYBERSPACE).runner
    odile.touch("Sheet")
    odile.page.get_by_label("What it is for").fill("A cousin on the docks")
    odile.tap("Spend a Benny on something else")
    assert "spends a Benny: A cousin on the docks" in night.desk.page()


@each_of("", aetherfall=())
def test_13_a_failure_leads_to_something_else_with_a_line_of_text(game):
    table = game.ready()
    table.seat(game.runner).check(game.net, **game.check)
    table.gm.follow_up(game.runner)
    table.gm.chooses("other", "The door is bolted")
    assert "The door is bolted" in told(table.seat(game.runner))


def test_13_a_cybersteel_retaliation_is_aimed_at_something_else_with_a_line_of_text():
    table = city()
    run_the_test(table)
    table.gm.act("write_sentence")
    table.gm.act("retaliate")
    table.gm.rolls(d10=5)
    table.gm.chooses("else", "the baker's son")
    assert "through the baker's son" in told(table.seat("mara"))


@every_game
def test_14_the_table_can_turn_players_odds_off(game):
    table = game.under_way()
    runner = table.seat(game.runner)
    check = {} if game is CYBERSPACE else game.check  # Inside, a hacker rolls their programs.

    def chances():
        previews = [runner.preview(**check), *(offer.check for offer in runner.offers())]
        return [chance for preview in previews if preview for chance in preview.chances]

    assert chances()
    table.gm.edit("show_odds", False)
    assert not chances()
    assert table.gm.preview(who=game.runner, **check).chances


def test_14_odds_leave_a_phone_at_one_tick(night):
    gunner, gm = night.begin(BEANSTALK).gunner, night.gm
    gunner.touch("Athletics")
    gunner.sees("%", ".panel")
    gm.touch("Table")
    gm.page.get_by_label("Players see their odds").uncheck()
    expect(gunner.page.locator(".panel")).not_to_contain_text("%")
