import csv
import sys
from functools import cache, partial
from typing import TYPE_CHECKING, Any

import click

import nightdeck
from nightdeck.cli.options import json_option, notation_command, seed_option
from nightdeck.cli.output import exact, percent, show, show_columns, show_json
from nightdeck.errors import BadInput, TooCostly

if TYPE_CHECKING:
    from nightdeck.dice.distribution import Chance, Distribution

_MOST_BARS = 60
_BAR_WIDTH = 40


@notation_command
@click.option("--at-least", type=int, metavar="N", help="Add the chance of N or more.")
@click.option("--against", metavar="EXPR", help="Add the chances of beating another roll.")
@click.option("--estimate", is_flag=True, help="Sample rolls, where exact odds cost too much.")
@seed_option
@click.option("--csv", "as_csv", is_flag=True, help="Print a row for each outcome.")
@json_option
def odds(
    expression: str,
    dialect: str,
    variables: dict[str, str],
    at_least: int | None,
    against: str | None,
    estimate: bool,
    seed: int | None,
    as_csv: bool,
    as_json: bool,
) -> None:
    """Give the exact odds of a roll, such as 4d6kh3, as a bar chart."""
    if as_csv and (as_json or against or at_least is not None):
        raise BadInput("--csv lists outcomes, and cannot go with --json, --against or --at-least")
    work_out = partial(nightdeck.estimate, seed=seed) if estimate else nightdeck.odds
    try:
        own = work_out(expression, dialect=dialect, variables=variables)
        answers = {} if at_least is None else {"at_least": own.at_least(at_least)}
        other = None if against is None else work_out(against, dialect=dialect, variables=variables)
        answers |= own.against(other)._asdict() if other else {}
    except TooCostly as error:
        raise BadInput(str(error) if estimate else f"{error}: add --estimate") from None

    if as_csv:
        _show_csv(own)
    elif as_json:
        compared = {"against": other.expression} if other else {}
        show_json(_as_json(own) | compared | {name: _exact(c) for name, c in answers.items()})
    else:
        _show_chart(own)
        questions = {"at_least": f"At least {at_least}"}
        if other:
            verbs = {"higher": "Beats", "equal": "Ties with", "lower": "Loses to"}
            questions |= {name: f"{verb} {other.expression}" for name, verb in verbs.items()}
        for name, chance in answers.items():
            show(f"{questions[name]}: {percent(chance, decimals=2)}{_in_full(chance, own)}")


def _exact(chance: "Chance") -> Any:
    if isinstance(chance, tuple):
        return {"low": exact(chance.low), "high": exact(chance.high)}
    return exact(chance)


def _in_full(chance: "Chance", odds: "Distribution") -> str:
    if isinstance(chance, tuple):
        return f" (between {float(chance.low):.12f} and {float(chance.high):.12f})"
    short = odds.precision == "exact" and 1 < chance.denominator < 10**30
    return f" ({chance})" if short else ""


def _as_json(odds: "Distribution") -> dict[str, Any]:
    from nightdeck.dice.summary import percentiles

    mean, variance = odds.mean, odds.variance
    result = {
        "expression": odds.expression,
        "precision": odds.precision,
        "outcomes": _exact_chances(odds),
        "beyond": exact(odds.beyond),
        "mean": None if mean is None else exact(mean),
        "variance": None if variance is None else exact(variance),
        "approximate_mean": odds.approximate_mean,
        "approximate_deviation": odds.deviation,
        "percentiles": {str(share): exact(n) for share, n in percentiles(odds).items()},
    }
    return result | {"samples": odds.total} if odds.precision == "sampled" else result


def _exact_chances(odds: "Distribution") -> dict[str, int | str]:
    """Long numbers are slow to reduce and to write, and a large sum repeats most of its own."""
    from fractions import Fraction

    from nightdeck.dice.numbers import written

    denominator = cache(written)

    @cache
    def chance(ways: int) -> int | str:
        top, bottom = Fraction(ways, odds.total).as_integer_ratio()
        return top if bottom == 1 else f"{written(top)}/{denominator(bottom)}"

    return {written(n): chance(ways) for n, ways in odds.weights.items()}


def _show_csv(odds: "Distribution") -> None:
    """Decimals, and weights in columns of their own, since a spreadsheet reads 1/6 as a date."""
    from nightdeck.dice.summary import decimal, rows

    out = csv.writer(sys.stdout, lineterminator="\n")
    out.writerow(["outcome", "chance", "at_least", "at_most", "ways", "out_of", "precision"])
    total = exact(odds.total)
    for row, ways in zip(rows(odds), odds.weights.values(), strict=True):
        chances = row.chance, row.at_least, row.at_most
        out.writerow([decimal(row.low), *chances, exact(ways), total, odds.precision])
    if ways := odds.total - sum(odds.weights.values()):
        out.writerow(["beyond", float(odds.beyond), "", "", exact(ways), total, odds.precision])


def _show_chart(odds: "Distribution") -> None:
    from nightdeck.dice.summary import bars, caveat, facts

    show(odds.expression, bold=True)
    shown = bars(odds, _MOST_BARS)
    tallest, widest = max(bar.chance for bar in shown), max(len(bar.label) for bar in shown)
    block = "\u2588" if "utf" in (sys.stdout.encoding or "").lower() else "#"
    show_columns(
        [
            ("", "  chance", "at least", ""),
            *(
                (
                    bar.label.rjust(widest),
                    percent(bar.chance, decimals=2).rjust(8),
                    percent(bar.at_least, decimals=2).rjust(8),
                    block * round(_BAR_WIDTH * bar.chance / tallest),
                )
                for bar in shown
            ),
        ]
    )
    for name, text in facts(odds).items():
        show(f"{name}: {text}")
    if note := caveat(odds, shown):
        show(note)
