"""A simulation that the GM has asked for. Other processes make its plays, so no table waits."""

from dataclasses import dataclass, field
from threading import Event
from typing import Literal

from nightdeck.engine.state import Line, Record
from nightdeck.errors import BadInput, PlayFailed
from nightdeck.sim.questions import Findings, answer
from nightdeck.sim.simulation import USUAL_RUNS, Simulation
from nightdeck.sim.statistics import Share
from nightdeck.sim.trial import Position


class Asked(Record):
    """The page's form."""

    runs: int = USUAL_RUNS
    bots: Line = ""
    path: Line = ""
    values: Line = ""
    aim: Literal["run", "sweep", "fair"] = "run"
    chance: Line = "50"


@dataclass
class Job:
    source: str | Position
    asked: Asked
    stop: Event = field(default_factory=Event)
    share_done: float = 0.0
    wins_so_far: Share | None = None
    findings: Findings | None = None
    problem: str = ""

    @property
    def running(self) -> bool:
        return not (self.findings or self.problem)

    def run(self) -> None:
        asked = self.asked
        typed = f"{asked.path}={asked.values}"
        try:
            simulation = Simulation(
                runs=asked.runs,
                bots=asked.bots or None,
                in_background=True,
                progress=self._note_progress,
                wins_so_far=self._note_wins,
                stop=self.stop,
            )
            vary, fair = [typed] * (asked.aim == "sweep"), typed * (asked.aim == "fair")
            self.findings = answer(
                simulation, self.source, vary, fair, f"{asked.chance.rstrip('% ')}%"
            )
        except (BadInput, PlayFailed) as error:
            self.problem = str(error)
        except Exception as error:
            self.problem = f"The simulation broke: {error!r}"
            raise

    def _note_progress(self, done: int, total: int) -> None:
        self.share_done = done / total

    def _note_wins(self, wins: Share) -> None:
        self.wins_so_far = wins
