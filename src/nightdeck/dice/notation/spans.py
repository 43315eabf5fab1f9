"""What can be said of an expression's results without working out its odds."""

import math
from math import inf
from typing import Any

from nightdeck.dice.die import Die, d
from nightdeck.dice.intervals import Interval, applied, combined
from nightdeck.dice.notation.modifiers import NO_MODIFIERS, Clamp, Explode, Keep, Modifiers, Reroll
from nightdeck.dice.notation.picks import Rank, faces_picked
from nightdeck.dice.notation.tree import (
    Call,
    Chain,
    Constant,
    Dice,
    Group,
    Labelled,
    Node,
    children,
)
from nightdeck.dice.numbers import COMPARISONS, MOST_BITS, size_in_bits

_USUAL_RUNS = 10
"""A die seldom explodes more than this many times as often as it does on average."""


def span_of(node: Node) -> Interval:
    return _range(node, usual=False)


def usual_magnitude(node: Node) -> float:
    """The farthest that it gets from zero, unless a die explodes far more often than usual."""
    return float(min(1e18, _range(node, usual=True).magnitude))


def is_whole(node: Node) -> bool:
    match node:
        case Constant(value):
            return value.denominator == 1
        case Dice() | Call("floor" | "ceil" | "round" | "trunc"):
            return True
        case Group(_, Modifiers(_, tally)) if tally and tally.hits:
            return True
        case Chain(first, rest):
            whole = is_whole(first)
            for sign, operand in rest:
                if sign == "//" or sign in COMPARISONS:
                    whole = True
                elif sign == "**":
                    whole = whole and span_of(operand).low >= 0
                else:
                    whole = whole and sign != "/" and is_whole(operand)
            return whole
    return all(map(is_whole, children(node)))


def size_of(node: Node) -> float:
    """How many bits its numerator or denominator usually takes, at most."""
    most = _range(node, usual=True).magnitude
    return math.log2(max(1, most)) if most != inf and is_whole(node) else _size_of_parts(node)


def _size_of_parts(node: Node) -> float:
    match node:
        case Constant(value):
            return size_in_bits(value)
        case Dice():
            most = _range(node, usual=True).magnitude
            return MOST_BITS if most == inf else math.log2(max(1, most))
        case Chain(base, (("**", exponent),)):
            return min(1e18, _size_of_parts(base) * usual_magnitude(exponent))
    sizes = [_size_of_parts(child) for child in children(node)]
    return sum(sizes) + len(sizes) - 1


def _range(node: Node, usual: bool) -> Interval:
    match node:
        case Constant(value):
            return Interval.around(value)
        case Dice(count, die, modifiers):
            if isinstance(die, Die):
                face = Interval(die.faces[0], die.faces[-1])
            else:
                face = Interval(1, max(1, _range(die, usual).high))
            number = Interval(count, count) if isinstance(count, int) else _range(count, usual)
            if usual and not isinstance(die, Die):
                die = d(int(min(face.high, 10**18)))
            if modifiers is NO_MODIFIERS and isinstance(count, int):
                return Interval.around(count * face.low, count and count * face.high)
            known = die if usual and isinstance(die, Die) else None
            return _pool(Interval(max(0, number.low), number.high), face, modifiers, known)
        case Group(entries, modifiers):
            either = Interval.around(*[end for entry in entries for end in _range(entry, usual)])
            return _pool(Interval(len(entries), len(entries)), either, modifiers, None)
        case Chain(first, rest):
            total = _range(first, usual)
            for sign, operand in rest:
                total = combined(total, sign, _range(operand, usual))
            return total
        case Call(function, argument):
            return applied(function, _range(argument, usual))
    assert isinstance(node, Labelled)
    return _range(node.inner, usual)


def _pool(count: Interval, face: Interval, modifiers: Modifiers, die: Die[int] | None) -> Interval:
    """With a die, its explosions run as far as they usually do. Without, they run for ever."""
    value = face
    for step in modifiers.steps:
        match step:
            case Keep((Rank(_, n),), drop):
                count = Interval(*(max(0, end - n) if drop else min(end, n) for end in count))
            case Keep():
                count = Interval(0, count.high)
            case Clamp():
                value = Interval.around(*map(step, value))
            case Reroll():
                value = Interval.around(*value, *face)
            case Explode("!!"):
                value = combined(value, "+", combined(face, "*", Interval(0, _run(step, die))))
            case Explode(style):
                count = combined(count, "*", Interval(1, 1 + _run(step, die)))
                value = Interval.around(*value, face.low - (style == "!p"), face.high)
    if tally := modifiers.tally:
        value = Interval(0, 1) if tally.hits else value
        value = Interval.around(*value, -1) if tally.misses else value
    return combined(count, "*", value)


def _run(step: Explode, die: Die[int] | None) -> Any:
    """How many dice can follow from one."""
    if step.style == "xo":
        return 1
    if step.limit is not None:
        return step.limit
    if die is None:
        return inf
    sides = len(die.faces)
    return _USUAL_RUNS * (sides // max(1, sides - faces_picked(die, step.on(die))))
