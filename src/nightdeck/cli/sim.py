import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event
from typing import TYPE_CHECKING, Any

import click

from nightdeck.cli.files import check_output, print_file, write_file
from nightdeck.cli.options import json_option, ruling_option, scenario_argument, seed_option
from nightdeck.cli.output import harmless, percent, show, show_columns, show_json
from nightdeck.errors import BadInput, PlayFailed
from nightdeck.names import counted

if TYPE_CHECKING:
    from nightdeck.sim.questions import Findings
    from nightdeck.sim.results import Results
    from nightdeck.sim.statistics import Share

INTERRUPTED = 130
_BAR_STEPS = 1000
_MOST_LISTED = 12


@click.command()
@scenario_argument
@click.option(
    "--runs", type=int, default=1000, metavar="N", help="How many plays. 1,000 if not said."
)
@seed_option
@click.option("--bots", metavar="NAME", help="The players': aggressive, cautious or random.")
@click.option("--opposition", metavar="NAME", help="The same for the GM's pieces.")
@ruling_option
@click.option("--vary", multiple=True, metavar="PATH=A,B", help="Sweep a value, or rulings.ID.")
@click.option("--fair", default="", metavar="PATH[=1..9]", help="Find the fairest number for PATH.")
@click.option("--chance", metavar="P", help="The chance of winning that is fair. 50% if not said.")
@click.option("--workers", type=int, metavar="N", help="Processes to use. One a core if not said.")
@click.option("--scheduler", metavar="ADDRESS", help="Use the Dask cluster there instead.")
@click.option("--transcript", metavar="PLAY", help="Also print a play: worst, typical or a number.")
@click.option("--report", metavar="FILE", help="Also write the results as one HTML file.")
@json_option
@click.option("--csv", "as_csv", is_flag=True, help="Print the result as CSV.")
def sim(
    scenario: str,
    vary: tuple[str, ...],
    fair: str,
    chance: str | None,
    transcript: str | None,
    report: str | None,
    as_json: bool,
    as_csv: bool,
    **options: Any,
) -> None:
    """Have bots play a scenario many times, under the rules of live play.

    SCENARIO is an id from `nightdeck scenarios`, or a TOML file. Ctrl-C stops early, and gives
    the results so far.
    """
    from nightdeck.sim import report as reports
    from nightdeck.sim.questions import answer
    from nightdeck.sim.results import which_play
    from nightdeck.sim.simulation import Simulation

    if as_json + as_csv + bool(transcript) > 1:
        raise BadInput("give only one of --json, --csv and --transcript")
    if report:
        check_output(report, [scenario])
    if chance and not fair:
        raise BadInput("--chance needs --fair PATH, the number that is to give that chance")
    with _stopped_by_ctrl_c() as stop, _progress_bar() as progress:
        simulation = Simulation(**options, progress=progress, stop=stop)
        if transcript:
            which_play(transcript, simulation.runs)
        try:
            findings = answer(simulation, scenario, vary, fair, chance or "50%")
        except PlayFailed as error:
            raise click.ClickException(harmless(str(error))) from None
    if as_json:
        show_json(_as_json(findings))
    elif as_csv:
        print_file(reports.spreadsheet(findings))
    else:
        _show(findings, transcript)
    if report:
        write_file(report, reports.html(findings))
    if stop.is_set():
        raise click.exceptions.Exit(INTERRUPTED)


@contextmanager
def _stopped_by_ctrl_c() -> Iterator[Event]:
    stop = Event()
    before = signal.signal(signal.SIGINT, lambda number, frame: stop.set())
    try:
        yield stop
    finally:
        signal.signal(signal.SIGINT, before)


@contextmanager
def _progress_bar() -> Iterator[Callable[[int, int], None]]:
    with click.progressbar(
        length=_BAR_STEPS, file=sys.stderr, hidden=not sys.stderr.isatty()
    ) as bar:
        yield lambda done, total: bar.update(_BAR_STEPS * done // total - bar.pos)


def _as_json(findings: "Findings") -> object:
    variants = [results.as_dict() for results in findings.variants]
    if fairest := findings.fairest:
        return {
            "path": fairest.path,
            "chance": fairest.chance,
            "value": fairest.value,
            "within_reach": fairest.within_reach,
            "partial": fairest.partial,
            "tried": variants,
        }
    return variants if findings.is_sweep else variants[0]


def _share(share: "Share") -> str:
    return f"{percent(share.share)} ({percent(share.low)} to {percent(share.high)})"


def _show(findings: "Findings", transcript: str | None) -> None:
    main = findings.main
    plays = counted(main.runs, "play")
    plays += " each" * (findings.is_sweep and all(r.runs == main.runs for r in findings.variants))
    stopped = ", stopped early" * findings.partial
    show(f"{main.title}: {plays}{stopped}, seed {main.seed}", bold=True)
    show(f"Players: {main.bots['players']}. GM: {main.bots['gm']}. Brackets are 95% intervals.")
    if main.caveat:
        show(main.caveat)
    if findings.is_sweep:
        _show_sweep(findings)
    else:
        _show_results(main)
    _section("Left out", [[text] for text in main.left_out])
    if transcript and main.runs:
        setting = "".join(f", {path} = {value}" for path, value in main.varied.items())
        show()
        show(f"Play {main.number_of(transcript)}{setting}", bold=True)
        for line in main.transcript(transcript):
            show(line.text, bold=line.heading)


def _section(title: str, rows: list[list[str]]) -> None:
    if rows:
        show()
        show(title, bold=True)
        show_columns([f"  {first}", *rest] for first, *rest in rows)


def _show_sweep(findings: "Findings") -> None:
    names = list(findings.main.measures)[:2]
    rows = [[*findings.main.varied, "won", *names, "unfinished"]]
    for each in findings.variants:
        means = (f"{each.measures[name].mean:.1f}" if each.runs else "" for name in names)
        rows.append([*each.varied.values(), _share(each.outcomes["won"]), *means, str(each.capped)])
    _section("Sweep", rows)
    if fairest := findings.fairest:
        show()
        show(f"Nearest to {percent(fairest.chance)}: {fairest.path} = {fairest.value}", bold=True)
        if fairest.partial:
            show("The search did not finish, so another value may be nearer.")
        elif not fairest.within_reach:
            show("No value in that range reaches it. Try a wider one, or another path.")


def _show_results(results: "Results") -> None:
    _section("Outcomes", [[name, _share(share)] for name, share in results.outcomes.items()])
    measures = [
        [
            name,
            f"{m.mean:.2f}" + f" ({m.low:.2f} to {m.high:.2f})" * (results.runs > 1),
            f"from {m.least} to {m.most}, half within {m.median}, 9 in 10 within {m.p90}",
        ]
        for name, m in results.measures.items()
    ]
    _section("Measures", measures)
    downs = results.downs.items()
    _section(
        "Who goes down", [[who, by, _share(s)] for who, causes in downs for by, s in causes.items()]
    )
    _section("Where it fails", [[text, _share(s)] for text, s in results.failures.items()])
    for title, means in {"actions": results.actions, "choices": results.choices}.items():
        usual = list(means.items())[:_MOST_LISTED]
        _section(f"The players' {title}, a play", [[name, f"{n:.1f}"] for name, n in usual])
    show()
    show(f"{counted(results.capped, 'play')} hit the turn cap or came to a standstill.")
