from playwright.sync_api import expect


def test_dice_are_tapped_into_the_roll_box_and_can_be_rolled_again(gm, sit):
    kade = sit("Kade")
    kade.open("Dice")
    expect(kade.button("Boost", ".panel")).to_be_visible()
    kade.page.get_by_label("Kind of dice").select_option("default")
    for key in ("d6", "d6", "d8", "+1"):
        kade.tap(key, ".panel")
    expect(kade.page.get_by_label("Dice to roll")).to_have_value("2d6+1d8+1")
    for _ in range(2):
        kade.tap("Roll", ".panel")
    expect(gm.page.locator("#log").get_by_text("Kade rolls 2d6")).to_have_count(2)

    kade.page.get_by_label("Kind of dice").select_option("genesys")
    kade.page.get_by_label("Who sees it").select_option("blind")
    for key in ("Clear", "Ability", "Ability", "Difficulty", "Roll"):
        kade.tap(key, ".panel")
    gm.sees("Kade rolls 2 Ability and 1 Difficulty:", "#log")
    kade.sees("2 Ability and 1 Difficulty blind", "#rolled")
    expect(kade.button("Boost", ".panel")).to_be_visible()


def test_two_rolls_are_compared_on_a_phone(server, sit):
    kade = sit("Kade")
    kade.page.goto(f"{server.url}/odds")
    kade.page.get_by_label("Roll A").fill("d6")
    kade.tap("Show the odds")
    kade.sees("3.5 (7/2)", "#result-0")
    kade.tap("d4")
    kade.tap("At least")
    kade.sees("wins 58.3%", "#result-0")
    assert not kade.is_too_wide()


def test_a_check_of_another_game_is_filled_in_and_rolled_twice_on_a_phone(server, sit):
    kade = sit("Kade")
    kade.page.goto(f"{server.url}/odds")
    kade.open("Cyberspace")
    kade.page.get_by_label("Trait").fill("d8")
    kade.page.get_by_label("Extra").check()
    kade.tap("Show the odds")
    kade.sees("62.50%", "#chances")
    for number in (1, 2):
        kade.tap("Roll")
        kade.page.wait_for_url(f"**roll={number}#answer")
        expect(kade.page.locator("#rolled")).to_be_in_viewport()
        expect(kade.button("Roll")).to_be_in_viewport()
    assert not kade.is_too_wide()


def test_a_loose_check_typed_as_a_result_is_corrected_by_typing_it_again(gm, sit):
    kade = sit("Kade")
    kade.open("Athletics", "#checks")
    kade.real_dice("1 failure")
    gm.open("Fix a mistake")
    gm.page.get_by_label("Corrected result").fill("2s")
    gm.tap("Correct")
    kade.sees("Athletics: 2 Success", "#latest li:not(.struck)")
