"""Findings as a page, as one HTML file, and as CSV."""

import csv
import io
from collections.abc import Iterator

from nightdeck.pages.chart import Chart
from nightdeck.pages.render import render, static_text
from nightdeck.sim.questions import Findings
from nightdeck.sim.results import Results
from nightdeck.sim.statistics import Share

_FORMULA = ("=", "+", "-", "@", "\t", "\r")


def charts(results: Results) -> dict[str, Chart]:
    """The spread of the first two measures, which are length and harm."""
    drawn = {}
    for name, measure in list(results.measures.items())[:2]:
        values = range(measure.least, measure.most + 1)
        drawn[name] = Chart.of({0: [(v, measure.counts.get(v, 0) / results.runs) for v in values]})
    return drawn


def html(findings: Findings) -> str:
    """One file that needs nothing else, with the main variant's worst and typical plays."""
    main = findings.main
    return render(
        "report.html",
        findings=findings,
        charts=charts,
        styles="".join(map(static_text, ("base.css", "chart.css", "simulation.css"))),
        transcripts={name: main.transcript(name) for name in main.plays},
    )


def spreadsheet(findings: Findings) -> str:
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    paths = list(findings.main.varied)
    writer.writerow(map(_as_text, [*paths, "runs", "section", "name", "value", "low", "high"]))
    for results in findings.variants:
        for section, name, *figures in _rows(results):
            varied = map(_as_text, results.varied.values())
            writer.writerow([*varied, results.runs, section, _as_text(name), *figures])
    return out.getvalue()


def _rows(results: Results) -> Iterator[tuple[str, str, float, float | str, float | str]]:
    downs = {f"{who}: {by}": s for who, causes in results.downs.items() for by, s in causes.items()}
    shares: dict[str, dict[str, Share]] = {
        "outcome": results.outcomes,
        "down": downs,
        "failure": results.failures,
    }
    for section, table in shares.items():
        yield from ((section, name, s.share, s.low, s.high) for name, s in table.items())
    yield from (("measure", name, m.mean, m.low, m.high) for name, m in results.measures.items())
    for section, means in {"action": results.actions, "choice": results.choices}.items():
        yield from ((section, name, mean, "", "") for name, mean in means.items())


def _as_text(text: str) -> str:
    """A spreadsheet would run a name that begins like a formula."""
    return f"'{text}" if text.startswith(_FORMULA) and not text[1:].isdecimal() else text
