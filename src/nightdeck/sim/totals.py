"""Plays, counted. The counts are whole numbers, so batches add up the same in any order."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from nightdeck.engine.playout import Taken
from nightdeck.engine.tactics import Tally

WON, LOST, UNFINISHED = "won", "lost", "unfinished"
Ending = tuple[str, int]
"""An outcome, and the harm that came with it."""


@dataclass
class Totals:
    """Its size follows how many different things can happen, and not how many plays there are."""

    endings: Counter[Ending] = field(default_factory=Counter)
    examples: dict[Ending, int] = field(default_factory=dict)
    """The first play with each ending."""
    measures: dict[str, Counter[int]] = field(default_factory=lambda: defaultdict(Counter))
    downs: Counter[tuple[str, str]] = field(default_factory=Counter)
    failures: Counter[str] = field(default_factory=Counter)
    taken: Taken = field(default_factory=Taken)

    @property
    def outcomes(self) -> Counter[str]:
        outcomes = Counter({WON: 0, LOST: 0})
        for (outcome, _), plays in sorted(self.endings.items()):
            outcomes[outcome] += plays
        return outcomes

    def count(self, play: int, outcome: str, tally: Tally) -> None:
        _, harm, *_ = tally.measures.values()
        ending = outcome or UNFINISHED, harm
        self.endings[ending] += 1
        self.examples.setdefault(ending, play)
        for name, value in tally.measures.items():
            self.measures[name][value] += 1
        self.downs.update(set(tally.downs))
        if tally.failure and outcome != WON:
            self.failures[tally.failure] += 1

    def add(self, other: "Totals") -> None:
        self.endings.update(other.endings)
        for ending, play in other.examples.items():
            self.examples[ending] = min(play, self.examples.get(ending, play))
        for name, values in other.measures.items():
            self.measures[name].update(values)
        self.downs.update(other.downs)
        self.failures.update(other.failures)
        self.taken.actions.update(other.taken.actions)
        self.taken.choices.update(other.taken.choices)
