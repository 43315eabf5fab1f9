"""The laptop and the phones at a test's table, driven as people drive them."""

import os
import re
from pathlib import Path

from playwright.sync_api import expect

LAPTOP = {"viewport": {"width": 1440, "height": 900}}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


class Device:
    def __init__(self, browser, kind):
        self.page = browser.new_context(**kind).new_page()
        self.page.set_default_timeout(15_000)
        if kind == PHONE:  # As on the oldest iPhones that we support.
            self.page.add_init_script("delete Element.prototype.checkVisibility")
        self.faults = []
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", self._note_policy_fault)

    def _note_policy_fault(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    def button(self, name, within="body"):
        return self.page.locator(within).get_by_role("button", name=_starting(name)).first

    def tap(self, name, within="body"):
        self.look()
        self.button(name, within).click()
        self.settle()

    def open(self, name, within="body"):
        self.page.locator(within).get_by_role("link", name=_starting(name)).first.click()
        self.settle()

    def press(self, key):
        self.look()
        self.page.keyboard.press(key)
        self.settle()

    def settle(self):
        expect(self.page.locator("#board[aria-busy=true]")).to_have_count(0, timeout=15_000)

    def look(self):
        """The page, once it shows what somebody else has just done."""
        if self.page.locator("#board").count():
            self.page.evaluate("import('/static/connection.js').then((table) => table.caughtUp())")
        return self.page

    def sees(self, text, within="body"):
        expect(self.page.locator(within)).to_contain_text(text, timeout=15_000)

    def real_dice(self, net):
        """Type a net result into the prompt that is open."""
        form = self.page.locator(".real").first
        if form.get_attribute("open") is None:
            form.get_by_text("Enter real dice").click()
        form.get_by_label("Result").fill(net)
        self.tap("Enter", ".real")

    def is_too_wide(self):
        width = self.page.viewport_size["width"]
        return self.page.evaluate("document.documentElement.scrollWidth") > width


def _starting(name):
    return re.compile("^" + re.escape(name).replace("/", r"\/"))


def picture(device, name):
    """Set SCREENSHOTS to a folder to keep the pictures that the README shows."""
    assert not device.is_too_wide()
    if folder := os.environ.get("SCREENSHOTS"):
        device.page.screenshot(path=Path(folder) / f"{name}.png")


def start_first_night(browser, server):
    gm = Device(browser, LAPTOP)
    gm.page.goto(server.gm_link)
    gm.tap("Play First Night")
    gm.join_link = gm.page.locator("#join-link").input_value()
    return gm


def join(browser, gm, player, character):
    phone = Device(browser, PHONE)
    phone.page.goto(gm.join_link)
    phone.page.get_by_label("Your name").fill(player)
    phone.page.get_by_label(character).check()
    phone.tap("Sit down")
    phone.sees(character, "h1")
    return phone


def call_for_initiative(gm):
    """The secret sysop rolls before the table is told, and comes last."""
    gm.tap("Roll initiative")
    gm.sees("Moth", ".prompt")
    gm.real_dice("1 failure")


def enter_initiative(gm, results):
    """The GM types in real dice for each of these, the last of whom is then alone in the prompt."""
    *most, (_, last) = results.items()
    for name, net in most:
        gm.open(name, "#many-prompts")
        gm.real_dice(net)
    expect(gm.page.locator("#many-prompts")).to_have_count(0)
    gm.real_dice(last)
