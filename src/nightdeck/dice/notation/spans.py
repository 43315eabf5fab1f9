"""What can be said of an expression's results without working out its odds."""

import math
from math import inf
from typing import Any

from nightdeck.dice.die import Die
from nightdeck.dice.intervals import Interval, applied, combined
from nightdeck.dice.notation.modifiers import Clamp, Explode, Keep, Modifiers, Rank, Reroll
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
from nightdeck.dice.numbers import COMPARISONS, size_in_bits

_USUAL_EXPLOSIONS = 10


def span_of(node: Node) -> Interval:
    return _range(node, inf)


def usual_magnitude(node: Node) -> float:
    """The farthest that it gets from zero, if no die explodes more than a few times."""
    return float(min(1e18, _range(node, _USUAL_EXPLOSIONS).magnitude))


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
    most = _range(node, _USUAL_EXPLOSIONS).magnitude
    if is_whole(node) and most != inf:
        return math.log2(max(1, most))
    match node:
        case Constant(value):
            return size_in_bits(value)
        case Chain(base, (("**", exponent),)):
            return size_of(base) * usual_magnitude(exponent)
    sizes = [size_of(child) for child in children(node)]
    return sum(sizes) + len(sizes) - 1 if sizes else 64


def _range(node: Node, explosions: Any) -> Interval:
    match node:
        case Constant(value):
            return Interval.around(value)
        case Dice(count, die, modifiers):
            if isinstance(die, Die):
                face = Interval(die.faces[0], die.faces[-1])
            else:
                face = Interval(1, max(1, _range(die, explosions).high))
            number = Interval(count, count) if isinstance(count, int) else _range(count, explosions)
            return _pool(Interval(max(0, number.low), number.high), face, modifiers, explosions)
        case Group(entries, modifiers):
            either = Interval.around(
                *(end for entry in entries for end in _range(entry, explosions))
            )
            return _pool(Interval(len(entries), len(entries)), either, modifiers, explosions)
        case Chain(first, rest):
            total = _range(first, explosions)
            for sign, operand in rest:
                total = combined(total, sign, _range(operand, explosions))
            return total
        case Call(function, argument):
            return applied(function, _range(argument, explosions))
    assert isinstance(node, Labelled)
    return _range(node.inner, explosions)


def _pool(count: Interval, face: Interval, modifiers: Modifiers, explosions: Any) -> Interval:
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
                value = combined(value, "+", combined(face, "*", Interval(0, explosions)))
            case Explode(style):
                count = combined(count, "*", Interval(1, 2 if style == "xo" else explosions))
                value = Interval.around(*value, face.low - (style == "!p"), face.high)
    if tally := modifiers.tally:
        value = Interval(0, 1) if tally.hits else value
        value = Interval.around(*value, -1) if tally.misses else value
    return combined(count, "*", value)
