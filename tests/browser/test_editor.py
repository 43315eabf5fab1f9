"""A newcomer draws a server from the home page, and takes it away as a file."""

import tomllib

from playwright.sync_api import expect

from tests.browser.devices import LAPTOP, PHONE, Device, picture


def middle(element):
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(gm, handle, target):
    gm.page.mouse.move(*middle(handle))
    gm.page.mouse.down()
    gm.page.mouse.move(*middle(target), steps=4)
    gm.page.mouse.up()
    gm.settle()


def test_a_system_is_drawn_dragged_undone_and_downloaded(browser, server):
    gm = Device(browser, LAPTOP)
    gm.page.goto(server.gm_link)
    gm.tap("Draw your own for Shadow of the Beanstalk")
    gm.sees("Server has nothing to command", "#problems")

    def node(name):
        return gm.page.locator(".node", has_text=name)

    for name in ("Lights", "Doors", "Lifts", "Vault"):
        gm.page.get_by_label("Name of a new sub-system").fill(name)
        gm.press("Enter")
        expect(node(name)).to_be_visible()
    for subsystem, ice in [("Doors", "Great Wall"), ("Vault", "Enigma"), ("Vault", "Archer")]:
        gm.open(subsystem, "#canvas")
        gm.tap(ice, "#selection")
    gm.sees("ready to play", "#problems")

    # The wall is shared by its plug. So is Enigma, which cannot be, and that is taken back.
    for ice in ("Great Wall", "Enigma"):
        gm.open(ice, "#canvas")
        drag(gm, node(ice).locator(".plug"), node("Lifts"))
    gm.sees("Enigma in Server can protect only 1 sub-system", "#problems")
    gm.tap("Undo edit")
    gm.sees("ready to play", "#problems")

    # Archer is dragged in front of Enigma, and the lights go down a row by keyboard.
    drag(gm, node("Archer"), node("Enigma"))
    gm.open("Lights", "#canvas")
    for _ in range(3):
        gm.press("ArrowDown")
    gm.open("Vault", "#canvas")
    gm.page.get_by_label("Secret from the players").check()
    expect(gm.page.locator(".node.secret")).to_contain_text("Vault")
    picture(gm, "editor")

    with gm.page.expect_download() as download:
        gm.page.get_by_role("link", name="Save as TOML").click()
    assert download.value.suggested_filename == "a-new-run.toml"
    (system,) = tomllib.loads(download.value.path().read_text(encoding="utf-8"))["systems"]
    assert system["subsystems"] == [
        {"name": "Doors"},
        {"name": "Lifts"},
        {"name": "Vault", "purpose": "secret"},
        {"name": "Lights"},
    ]
    assert system["ice"] == [
        {"kind": "great-wall", "protects": ["Doors", "Lifts"]},
        {"kind": "archer", "protects": ["Vault"]},
        {"kind": "enigma", "protects": ["Vault"]},
    ]

    gm.open("Preview as Runner")
    expect(gm.page.frame_locator(".phone").locator("main")).to_contain_text("you are outside")
    assert gm.faults == []


def test_a_network_is_drawn_by_touch_with_each_selection_in_sight(browser, server):
    gm = Device(browser, PHONE)
    gm.page.goto(server.gm_link)
    gm.tap("Draw your own for Savage Worlds")
    gm.page.wait_for_url("**/gm?*")  # It waits for the page's scripts too.
    gm.page.locator('.slot[data-cell="[1, 2]"]').tap()
    gm.page.get_by_label("Name of a new node here").fill("Vault")
    gm.press("Enter")
    expect(gm.page.locator(".node.chosen")).to_contain_text("Vault")
    gm.sees("Vault cannot be reached", "#problems")
    for in_sight in "#selection h2", ".node.chosen":
        expect(gm.page.locator(in_sight)).to_be_in_viewport(ratio=1)
    vault, selection = (gm.page.locator(it).bounding_box() for it in (".node.chosen", "#selection"))
    assert vault["y"] + vault["height"] <= selection["y"]

    gm.page.get_by_label("Link to").select_option("Server")
    gm.tap("Link", "#selection")
    gm.sees("ready to play", "#problems")
    assert not gm.is_too_wide()
    assert gm.faults == []
