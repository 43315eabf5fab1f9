"""The rules reference with 5,000 entries: the time from a key to its results, at a table."""

import statistics
import tempfile
import time

from playwright.sync_api import sync_playwright

from benchmarks.large_catalogue import ENTRIES
from tests.browser.chromium import launch
from tests.browser.devices import start_first_night
from tests.web.process import Server

PHRASES = ["hadrians wall", "critical injury", "strain threshold", "a setback on the", "zebra"]
TYPED = [phrase[: n + 1] for phrase in PHRASES for n in range(len(phrase))] * 3
PAUSES_MS = (100, 0)
"""Before each key: a quick typist's, and none."""
TYPE_AND_WAIT = """(text) => new Promise((done) => {
  const field = document.querySelector("#reference [type=search]");
  const started = performance.now();
  field.value = text;
  field.dispatchEvent(new Event("input", { bubbles: true }));
  new MutationObserver((_, observer) => {
    observer.disconnect();
    const placed = performance.now() - started;
    requestAnimationFrame(() => setTimeout(() => done([placed, performance.now() - started])));
  }).observe(document.getElementById("found"), { attributeFilter: ["aria-busy"] });
})"""


def report(label, milliseconds):
    percentiles = statistics.quantiles(milliseconds, n=100)
    print(f"  {label}: median {percentiles[49]:.1f} ms, 95th percentile {percentiles[94]:.1f} ms")


def answer_time(client, url, text):
    started = time.perf_counter()
    client.get(url, params={"rules": "", "q": text, "found": ""}).raise_for_status()
    return 1000 * (time.perf_counter() - started)


def typing_times(page, pause):
    for text in TYPED:
        page.wait_for_timeout(pause)
        yield page.evaluate(TYPE_AND_WAIT, text)


def main():
    with (
        tempfile.TemporaryDirectory() as data,
        Server(data, "benchmarks.large_catalogue") as server,
        sync_playwright() as playwright,
    ):
        gm, client = start_first_night(launch(playwright), server), server.client()
        client.get(server.gm_link)
        first = answer_time(client, gm.page.url, "wall")
        answers = [answer_time(client, gm.page.url, text) for text in TYPED]
        gm.press("/")
        gm.sees("found", "#found")
        paces = {pause: list(typing_times(gm.page, pause)) for pause in PAUSES_MS}
    print(f"Searching {ENTRIES:,} entries, {len(TYPED)} keys; the first search {first:.0f} ms")
    report("The server's answer", answers)
    for pause, waits in paces.items():
        print(f"In Chromium, with {pause} ms before each key")
        report("Key to results in the page", [placed for placed, _ in waits])
        report("Key to the end of the next frame", [painted for _, painted in waits])
