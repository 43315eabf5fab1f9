"""Rolling an expression, with the system's dice, a seed, or faces that a person states."""

from collections.abc import Iterable, Iterator, Mapping
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from nightdeck.dice.die import Face
from nightdeck.dice.draws import Draw, drawing_from, drawing_singly, system_draw
from nightdeck.dice.hand import InOrder
from nightdeck.dice.notation.modifiers import Handful
from nightdeck.dice.notation.parser import parse, parse_plain
from nightdeck.dice.notation.shown import counted_as
from nightdeck.dice.notation.tree import Dice, Expression, Group, Node, children
from nightdeck.dice.numbers import Number, whole_if_possible, written


class RolledDie(Struct, frozen=True, gc=False):
    die: str
    face: int
    value: int
    """After clamping, compounding or penetrating."""
    kept: bool
    fates: tuple[str, ...]
    """Any of exploded, rerolled, dropped, added (to the die that compounded), hit and miss."""


class Roll(Struct, frozen=True, gc=False):
    parsed: Expression
    total: Number
    thrown: list[Handful]

    @property
    def expression(self) -> str:
        """In a spelling that has one meaning, whatever dialect it was typed in."""
        return str(self.parsed)

    @property
    def dice(self) -> list[RolledDie]:
        """Every die, in the order rolled."""
        dice: list[RolledDie] = []
        for handful in self.thrown:
            if not handful.die:
                # Only the tree can tell which dice lie in an entry that a group drops.
                return _dice_of(self.parsed.root, iter(self.thrown))
            dice += _each(handful)
        return dice

    def __str__(self) -> str:
        text = f"{self.parsed.root.spell(iter(self.thrown))} = {written(self.total)}"
        return f"{text} # {self.parsed.comment}" if self.parsed.comment else text

    def __repr__(self) -> str:
        return f"<Roll {self}>"


def _dice_of(node: Node, thrown: Iterator[Handful]) -> list[RolledDie]:
    parts = [_dice_of(child, thrown) for child in children(node)]
    if isinstance(node, Dice):
        parts.append(_each(next(thrown)))
    elif isinstance(node, Group):
        for n in set(range(len(parts))).difference(next(thrown).live):
            parts[n] = list(map(_dropped, parts[n]))
    return [die for part in parts for die in part]


def _dropped(die: RolledDie) -> RolledDie:
    return replace(die, kept=False, fates=(*die.fates, "dropped")) if die.kept else die


def _each(dice: Handful) -> list[RolledDie]:
    assert dice.die
    each, live = [], {*dice.live}
    for n, face in enumerate(dice.faces):
        kept = n in live
        fates: tuple[str, ...] = (dice.fates[n],) if n in dice.fates else ()
        if n in dice.added_to:
            kept, fates = dice.added_to[n] in live, (*fates, "added")
        elif not kept and "rerolled" not in fates:
            fates += ("dropped",)
        elif kept and dice.tally and (word := counted_as(dice, n)):
            fates += (word,)
        each.append(RolledDie(dice.die.name, face, dice.values[n], kept, fates))
    return each


def roll(
    expression: str,
    *,
    dice: str | Iterable[Face] | None = None,
    seed: int | None = None,
    dialect: str = "default",
    variables: Mapping[str, object] | None = None,
) -> Roll:
    """Roll an expression such as "4d6kh3". `dice` states the faces, in the order rolled."""
    parsed = (
        parse(expression, dialect, variables) if variables else parse_plain(expression, dialect)
    )
    if dice is not None:
        return _roll_stated(parsed, InOrder(dice))
    return roll_with(parsed, system_draw if seed is None else drawing_from(Random(seed)))


def roll_with(parsed: Expression, draw: Draw) -> Roll:
    thrown: list[Handful] = []
    total = parsed.root.roll(draw, thrown)
    return Roll(parsed, total if type(total) is int else whole_if_possible(total), thrown)


def _roll_stated(parsed: Expression, stated: InOrder) -> Roll:
    result = roll_with(parsed, drawing_singly(stated))
    stated.check_all_thrown()
    return result
