"""What a phone downloads, and how soon a tap is painted with its processor four times slower."""

import statistics
import tempfile

from playwright.sync_api import sync_playwright

from tests.browser import staging
from tests.browser.chromium import launch
from tests.browser.devices import PHONE, Device
from tests.web.process import Server

SLOWDOWN, ROUNDS = 4, 5
PAUSES_MS = (400, 0)
"""Before each tap. With none, it also waits for what is left of the last one, or of loading."""
DOWNLOADED = """() => ["navigation", "resource"]
  .flatMap((type) => performance.getEntriesByType(type))
  .reduce((sum, entry) => sum + entry.transferSize, 0)"""
# A task posted from an animation frame runs once that frame has been painted.
TAP = """async (selector) => {
  const board = document.getElementById("board");
  const start = performance.now();
  document.querySelector(selector).click();
  await new Promise((changed) => new MutationObserver((_, self) => changed(self.disconnect()))
    .observe(board, { childList: true, subtree: true }));
  await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
  return performance.now() - start;
}"""
TAPS = (
    "a[id^=card-]",
    "[data-key=Escape]",
    "#tabs [href='?tab=sheet']",
    "#sheet a[href*='who=']",
    ".panel .primary.big",
    "#tabs a",
)
"""Open a card and close it; turn to the sheet, set up a check, roll it, and turn back."""


def measure(browser, server, game, pause):
    table = staging.crowded(game)
    url = f"{staging.restore(server, table)}/{next(iter(table.seats))}"
    phone = Device(browser, PHONE)
    phone.page.request.get(server.gm_link, max_redirects=0)
    loads = []
    for _ in range(2):
        phone.page.goto(url)
        loads.append(phone.look().evaluate(DOWNLOADED) / 1000)

    session = phone.page.context.new_cdp_session(phone.page)
    session.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    waits = []
    for selector in TAPS * ROUNDS:
        phone.page.wait_for_timeout(pause)
        waits.append(phone.page.evaluate(TAP, selector))
        phone.settle()
    phone.page.context.close()
    print(
        f"{game:12} first load {loads[0]:3.0f} KB, again {loads[1]:3.0f} KB; tap to paint: "
        f"median {statistics.median(waits):3.0f} ms, "
        f"90th percentile {statistics.quantiles(waits, n=10)[-1]:3.0f} ms"
    )


def main():
    print(f"A phone at a crowded table, {SLOWDOWN} times slower than this machine")
    with tempfile.TemporaryDirectory() as data, Server(data) as server, sync_playwright() as tool:
        browser = launch(tool)
        for pause in PAUSES_MS:
            print(f"With {pause} ms before each tap")
            for game in staging.CROWDS:
                measure(browser, server, game, pause)
