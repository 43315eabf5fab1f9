"""What a simulation found."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Self, TypeVar

import msgspec

from nightdeck.engine.bots import Company
from nightdeck.engine.log import Line
from nightdeck.engine.table import Table
from nightdeck.engine.tactics import Bot
from nightdeck.errors import BadInput
from nightdeck.names import find
from nightdeck.sim.statistics import Measure, Share, quantile
from nightdeck.sim.totals import UNFINISHED, WON, Totals
from nightdeck.sim.trial import Trial
from nightdeck.sim.variants import dial_at

K = TypeVar("K")
FEW_RUNS = 30


@dataclass(frozen=True)
class Results:
    title: str
    varied: dict[str, str]
    """In a sweep, the value of each path."""
    seed: int
    runs: int
    partial: bool
    """It was stopped early, and `runs` is how many plays were made."""
    bots: dict[str, str]
    outcomes: dict[str, Share]
    capped: int
    """How many plays ran into the limit on actions, or came to a standstill."""
    measures: dict[str, Measure]
    downs: dict[str, dict[str, Share]]
    """For each of the party who went down, by what put them there."""
    failures: dict[str, Share]
    actions: dict[str, float]
    """How often the players took each, a play."""
    choices: dict[str, float]
    """The same for what prompts offered them, such as ways to spend Advantage."""
    left_out: list[str]
    plays: dict[str, int]
    """The numbers of the `worst` play and of a `typical` one."""
    trial: Trial = field(repr=False, compare=False)

    @classmethod
    def of(cls, trial: Trial, totals: Totals, wanted: int, varied: Mapping[str, str]) -> Self:
        company, outcomes = trial.company(), totals.outcomes
        start, runs = company.game.decode(trial.position.snapshot), outcomes.total()
        downs: dict[str, dict[str, Share]] = {}
        for (who, by), plays in _commonest_first(totals.downs):
            downs.setdefault(who, {})[by] = Share.of(plays, runs)
        return cls(
            title=start.title,
            varied=dict(varied),
            seed=trial.seed,
            runs=runs,
            partial=runs < wanted,
            bots={"players": _name(trial.players, company), "gm": _name(trial.gm, company)},
            outcomes={name: Share.of(plays, runs) for name, plays in outcomes.items()},
            capped=outcomes[UNFINISHED],
            measures={name: Measure.of(counts) for name, counts in totals.measures.items()},
            downs=downs,
            failures={text: Share.of(n, runs) for text, n in _commonest_first(totals.failures)},
            actions={name: n / runs for name, n in _commonest_first(totals.taken.actions)},
            choices={name: n / runs for name, n in _commonest_first(totals.taken.choices)},
            left_out=list(dict.fromkeys(company.game.playtest.left_out(start))),
            plays=_examples(totals, outcomes) if runs else {},
            trial=trial,
        )

    @property
    def caveat(self) -> str:
        """Student's interval cannot allow for what a handful of plays never showed."""
        few = 0 < self.runs < FEW_RUNS
        return f"With under {FEW_RUNS} plays, the means are less sure than they look." * few

    def label(self, path: str) -> str:
        """What the game calls the value at a path, if it has a name for it."""
        dial = dial_at(self.trial.position.table(), path)
        return dial.label if dial else path

    def as_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        plain = {name: value for name, value in vars(self).items() if name != "trial"}
        converted: dict[str, Any] = msgspec.to_builtins(plain, str_keys=True)
        return converted

    def number_of(self, play: int | str) -> int:
        """A play's own number, from that or from "worst" or "typical"."""
        named = which_play(play, self.runs)
        return self.plays[named] if isinstance(named, str) else named

    def replay(self, play: int | str = "typical") -> Table[Any]:
        """A live table on which one of the plays has been made."""
        return self.trial.replay(self.number_of(play))

    def transcript(self, play: int | str = "typical") -> list[Line]:
        return self.trial.transcript(self.number_of(play))


def which_play(play: int | str, runs: int) -> int | str:
    """As far as can be told before the plays are made: a number, "worst" or "typical"."""
    text = str(play)
    if not runs:
        raise BadInput("no play was made")
    if not re.fullmatch(r"-?[0-9]+", text):
        return find("play", text, ["worst", "typical"])
    if len(text) > 9 or not 0 <= int(text) < runs:
        raise BadInput(f"the plays are numbered from 0 to {runs - 1}")
    return int(text)


def _name(bot: Bot | str | None, company: Company[Any]) -> str:
    if isinstance(bot, Bot):
        return type(bot).__name__
    return company.game.playtest.tactic_named(bot)


def _commonest_first(counts: Counter[K]) -> list[tuple[K, int]]:
    """Ties go by name, since the order in which things were first counted depends on batching."""
    return sorted(counts.items(), key=lambda pair: (-pair[1], str(pair[0])))


def _examples(totals: Totals, outcomes: Counter[str]) -> dict[str, int]:
    """The worst is the costliest that was not won. A typical one has the commonest outcome, and
    the median harm for that outcome."""
    worst = max(totals.endings, key=lambda ending: (ending[0] != WON, ending[1], ending[0]))
    usual = _commonest_first(outcomes)[0][0]
    alike = {ending: n for ending, n in sorted(totals.endings.items()) if ending[0] == usual}
    return {"worst": totals.examples[worst], "typical": totals.examples[quantile(alike, 0.5)]}
