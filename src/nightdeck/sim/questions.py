"""A question as it is typed, at the command line or on the page, and its answer."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from nightdeck.errors import BadInput
from nightdeck.sim import variants
from nightdeck.sim.results import Results
from nightdeck.sim.simulation import Fairest, Scene, Simulation


@dataclass(frozen=True)
class Findings:
    variants: list[Results]
    fairest: Fairest | None = None

    @property
    def is_sweep(self) -> bool:
        return bool(self.variants[0].varied)

    @property
    def partial(self) -> bool:
        return self.fairest.partial if self.fairest else self.main.partial

    @property
    def main(self) -> Results:
        """The variant that is told in full unless another is asked for."""
        return self.fairest.best if self.fairest else self.variants[0]


def answer(
    simulation: Simulation, scene: Scene, vary: Sequence[str], fair: str, chance: str
) -> Findings:
    """`vary` holds "PATH=A,B", and `fair` is "PATH" or "PATH=1..10"."""
    if not fair:
        paths = [variants.typed(text) for text in vary]
        variants.check_distinct([path for path, _ in paths])
        return Findings(simulation.sweep(scene, dict(paths)))
    if vary:
        raise BadInput("either vary some values or make one fair, not both at once")
    path, values = variants.typed(fair)
    fairest = simulation.fairest(scene, path, _chance(chance), values)
    return Findings(fairest.tried, fairest)


def _chance(text: str) -> float:
    """Such as 0.6, 60% or 60."""
    typed = re.fullmatch(r"\s*([0-9]{0,3}[.,]?[0-9]{1,9})\s*(%?)\s*", text)
    if typed is None:
        raise BadInput(f"the chance is a percentage such as 60%, not {text[:40]!r}")
    number = float(typed[1].replace(",", "."))
    return number / 100 if typed[2] or number > 1 else number
