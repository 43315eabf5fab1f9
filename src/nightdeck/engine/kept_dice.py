"""Dice that were taken back, waiting for the same roll to be made again."""

from collections.abc import Iterable

from msgspec.structs import replace

from nightdeck.engine.tape import Answer, Step

MOST_KEPT = 500


class KeptDice:
    """Rolls are filed by moment and key, the earliest first, in a list that a save holds."""

    def __init__(self, rolls: list[Answer]) -> None:
        self._rolls = rolls

    def keep(self, step: Step, answers: Iterable[Answer]) -> None:
        self._rolls[:0] = [replace(a, key=_filed(step, a.key)) for a in answers if a.is_roll]
        del self._rolls[MOST_KEPT:]

    def get(self, step: Step, key: str) -> Answer | None:
        filed = _filed(step, key)
        return next((roll for roll in self._rolls if roll.key == filed), None)

    def use_up(self, step: Step, answers: Iterable[Answer]) -> None:
        for answer in answers:
            if answer.is_roll and (kept := self.get(step, answer.key)):
                self._rolls.remove(kept)

    def forget(self, step: Step, pieces: Iterable[str]) -> None:
        theirs = tuple(_filed(step, f"{piece}/") for piece in pieces)
        self._rolls[:] = [roll for roll in self._rolls if not roll.key.startswith(theirs)]


def _filed(step: Step, key: str) -> str:
    return f"{step.moment}/{key}"
