"""Every die of a roll, and what became of it, in words."""

from nightdeck.dice.notation.modifiers import Handful
from nightdeck.dice.numbers import written


def dice_shown(dice: Handful, sort: str) -> str:
    texts = list(map(str, dice.faces))
    if not (dice.fates or dice.tally or sort) and dice.values == dice.faces:
        if len(dice.live) == len(texts):
            return ", ".join(texts)
        live = set(dice.live)
        return ", ".join([text if n in live else f"{text} dropped" for n, text in enumerate(texts)])
    for n, fate in dice.fates.items():
        texts[n] += "!" * (fate == "exploded")
    runs: dict[int, list[str]] = {}
    for n, first in dice.added_to.items():
        runs.setdefault(first, [texts[first]]).append(texts[n])
    for first, run in runs.items():
        texts[first] = "+".join(run)
    return entries_shown(texts, dice, sort)


def entries_shown(texts: list[str], dice: Handful, sort: str) -> str:
    order = [n for n in range(len(texts)) if n not in dice.added_to]
    if sort:
        order.sort(key=dice.values.__getitem__, reverse=sort == "sd")
    live, compounded, shown = set(dice.live), set(dice.added_to.values()), []
    for n in order:
        text, value = texts[n], dice.values[n]
        if n in compounded or value != dice.faces[n]:
            text += f" as {written(value)}"
        if n not in live:
            text += " rerolled" if dice.fates.get(n) == "rerolled" else " dropped"
        elif dice.tally and (word := counted_as(dice, n)):
            text += f" {word}"
        shown.append(text)
    return ", ".join(shown)


def counted_as(dice: Handful, n: int) -> str:
    tally, value = dice.tally, dice.values[n]
    if tally and tally.misses and tally.misses(value):
        return "miss"
    return "hit" if tally and tally.hits and tally.hits(value) else ""
