"""Every die of a roll, and what became of it, in words."""

from nightdeck.dice.notation.modifiers import Handful
from nightdeck.dice.numbers import written


def dice_shown(dice: Handful, sort: str) -> str:
    texts = []
    for face in dice.faces:
        texts.append(f"{face}")
    return entries_shown(texts, dice, sort)


def entries_shown(texts: list[str], dice: Handful, sort: str) -> str:
    """`texts` has one for each place. Most rolls need few of these steps, and skip the rest."""
    values, added_to = dice.values, dice.added_to
    for n in dice.fates:
        if dice.fates[n] == "exploded":
            texts[n] += "!"
    if added_to or values != dice.faces:
        _add_values(texts, dice)
    if len(dice.live) < len(texts):
        live = {*dice.live}
        for n in range(len(texts)):
            if n not in live:
                texts[n] += " rerolled" if dice.fates.get(n) == "rerolled" else " dropped"
    if dice.tally:
        for n in dice.live:
            if word := counted_as(dice, n):
                texts[n] += f" {word}"
    if added_to or sort:
        order = [n for n in range(len(texts)) if n not in added_to]
        if sort:
            order.sort(key=values.__getitem__, reverse=sort == "sd")
        texts = [texts[n] for n in order]
    return ", ".join(texts)


def _add_values(texts: list[str], dice: Handful) -> None:
    """What each die counts as, where that is not its face."""
    runs: dict[int, list[str]] = {}
    for n, first in dice.added_to.items():
        runs.setdefault(first, [texts[first]]).append(texts[n])
    for n, value in enumerate(dice.values):
        if n in runs:
            texts[n] = f"{'+'.join(runs[n])} as {written(value)}"
        elif value != dice.faces[n]:
            texts[n] += f" as {written(value)}"


def counted_as(dice: Handful, n: int) -> str:
    tally, value = dice.tally, dice.values[n]
    if tally and tally.misses and tally.misses(value):
        return "miss"
    return "hit" if tally and tally.hits and tally.hits(value) else ""
