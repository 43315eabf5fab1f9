"""Every kind of screen at three widths: nothing scrolls sideways, is too small to tap, shows a raw
id or splits a word, and axe finds no serious fault.

axe is slow, so it sees each seat's first screen and the pages outside a table. With SWEEP=all it
sees every screen, and the panels that games share are opened in every game. With SWEEP=webkit the
browser is WebKit.
"""

import os
import re
from pathlib import Path
from urllib.parse import parse_qsl

import pytest

from nightdeck.engine.state import SCREEN
from tests import programs
from tests.browser import staging
from tests.browser.devices import LAPTOP, Device

ALL = os.environ.get("SWEEP") == "all"
FAULTS = Path(__file__).with_name("faults.js")
WIDTHS = [1440, 768, 360]
SHOWCASE = "aetherfall"
"""The game in which the shared panels are opened."""


@pytest.fixture
def sweeper(browser, server):
    if os.environ.get("SWEEP") == "webkit":
        from tests.browser import webkit

        with webkit.browser() as driver:
            yield Sweeper(webkit.Frame(driver, server, FAULTS.read_text(encoding="utf-8")), [])
    else:
        device = Device(browser, LAPTOP | {"has_touch": True})
        device.page.add_init_script(path=FAULTS)
        device.page.request.get(server.gm_link, max_redirects=0)
        device.page.goto(f"{server.url}/join/none")
        device.page.evaluate("sweep.addFrame()")
        yield Sweeper(device.page.frames[1], device.faults)


class Sweeper:
    """Looks at pages in a frame that is never painted, which can be resized at little cost."""

    def __init__(self, frame, faults):
        self.frame, self.faults = frame, faults

    def check(self, where, ids=(), *, with_axe):
        found = self.frame.evaluate("(given) => sweep.layout(...given)", [WIDTHS, list(ids)])
        if with_axe:
            if not self.frame.evaluate("'axe' in window"):
                self.frame.evaluate(f"() => {{ {programs.AXE.read_text(encoding='utf-8')} }}")
            found += self.frame.evaluate("sweep.barriers()")
        self.faults += [f"{where} {fault}" for fault in found]

    def crawl(self, url, table, wanted, *, with_axe=True):
        """Follows links from a seat's first screen, to one screen of each kind."""
        self.frame.goto(url)
        ids = [id for id in table.gm.pieces if "-" in id]
        seen, waiting = set(), ["?"]
        while waiting:
            address = waiting.pop(0)
            kind = kind_of(dict(parse_qsl(address[1:])), table)
            if kind not in seen and (ALL or wanted(kind)):
                seen.add(kind)
                waiting += self.frame.evaluate("(address) => sweep.visit(address)", address)
                self.check(url + address, ids, with_axe=ALL or (with_axe and address == "?"))
        return seen


def kind_of(ui, table):
    """What two screens have in common if they are laid out alike."""
    if shared := ui.get("panel") or next((key for key in ("edit", "preview") if key in ui), None):
        return "panel", shared
    if ui.keys() & {"skill", "stat", "roll", "chance"}:
        return ("check",)
    on = ui.get("on", "")
    thing = "piece" if on in table.gm.pieces else re.split("[/:]", on)[0]
    tab = ui.get("tab") if not on or ui.get("tab") == "map" else ""
    return tab, thing, *(ui.get(key) for key in ("part", "step", "what", "tool"))


@pytest.mark.parametrize("game", staging.CROWDS)
def test_every_screen_of_a_crowded_table_and_an_empty_one(sweeper, server, game):
    table, empty = staging.crowded(game), staging.empty(game)
    url = staging.restore(server, table)

    def wanted(kind):
        return kind[0] != "panel" or kind[1] == "table" or game == SHOWCASE

    for seat in ("gm", next(iter(table.seats))):
        assert len(sweeper.crawl(f"{url}/{seat}", table, wanted)) > 5
    if empty:
        url = f"{staging.restore(server, empty)}/gm"
        sweeper.crawl(url, empty, lambda kind: not any(kind[1:]), with_axe=False)
    assert not sweeper.faults, "\n".join(sweeper.faults)


def test_the_pages_around_a_table(sweeper, server):
    url = staging.restore(server, staging.crowded(SHOWCASE))
    sweeper.frame.goto(f"{url}/gm?panel=invite")
    pages = [
        sweeper.frame.evaluate("document.getElementById('join-link').value"),
        f"{url}/gm/recap",
        f"{url}/{SCREEN}",
    ]
    own = ("", "import", "remote", "saved/backups", "odds", "rules/cyberspace", "join/lapsed")
    for page in pages + [f"{server.url}/{path}" for path in own]:
        sweeper.frame.goto(page)
        sweeper.check(page, with_axe=True)
    assert not sweeper.faults, "\n".join(sweeper.faults)
