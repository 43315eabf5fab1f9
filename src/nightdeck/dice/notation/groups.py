"""A modifier on a group of one entry, which each dialect takes in its own way."""

from contextlib import suppress

from msgspec.structs import replace

from nightdeck.dice.die import Die
from nightdeck.dice.notation.limits import MOST_ENTRIES, MOST_MODIFIERS
from nightdeck.dice.notation.modifiers import Keep, Modifiers, is_one_for_one
from nightdeck.dice.notation.tree import SUM, Chain, Constant, Dice, Group, Labelled, Node
from nightdeck.errors import BadInput

_LONGEST_ADVICE = 80


def of_one(entry: Node, modifiers: Modifiers, reading: str) -> Node:
    if reading == "its dice":
        return _on_its_dice(entry, modifiers)
    if reading == "its parts" and (inner := _on_its_parts(entry, modifiers)):
        return inner
    if reading == "refused" and any(isinstance(step, Keep) for step in modifiers.steps):
        raise BadInput(f"there is one entry to keep or drop; write {_instead(entry, modifiers)}")
    return Group((entry,), modifiers)


def _modified_further(term: Dice | Group, more: Modifiers) -> Node:
    own = term.modifiers
    if len(own.steps) + len(more.steps) > MOST_MODIFIERS:
        raise BadInput(f"the limit is {MOST_MODIFIERS} modifiers a term")
    both = Modifiers(own.steps + more.steps, more.tally or own.tally, more.sort or own.sort)
    return replace(term, modifiers=both)


def _on_its_parts(entry: Node, modifiers: Modifiers) -> Node | None:
    """As Avrae has it: brackets around one term change nothing, so "(4d6)kh1" is "4d6kh1"."""
    if isinstance(entry, Labelled):
        inner = _on_its_parts(entry.inner, modifiers)
        return inner and Labelled(inner, entry.label)
    return _modified_further(entry, modifiers) if isinstance(entry, Dice | Group) else None


def _on_its_dice(entry: Node, modifiers: Modifiers) -> Node:
    """As Roll20 has it: the modifiers act on each die of a sum, not on its total."""
    dice, bonus = _dice_and_bonus(entry)
    if tally := modifiers.tally:
        # The bonus counts toward each die, so the number to reach moves the other way.
        hits, misses = (
            m and replace(m, number=m.number - bonus) for m in (tally.hits, tally.misses)
        )
        modifiers, bonus = replace(modifiers, tally=replace(tally, hits=hits, misses=misses)), 0
    pool: Node
    if len(dice) == 1:
        pool = _modified_further(dice[0], modifiers)
    else:
        pool = Group(_one_by_one(dice), modifiers)
    return Chain(pool, (("+" if bonus > 0 else "-", Constant(abs(bonus))),)) if bonus else pool


def _instead(entry: Node, modifiers: Modifiers) -> str:
    with suppress(BadInput):
        if len(meant := str(_on_its_dice(entry, modifiers))) <= _LONGEST_ADVICE:
            return meant
    return "a list of entries, such as {1d8,1d6}kh1"


def _dice_and_bonus(entry: Node) -> tuple[list[Dice], int]:
    terms = [("+", entry)]
    if isinstance(entry, Chain) and entry.precedence == SUM:
        terms = [("+", entry.first), *entry.rest]
    dice, bonus = [], 0
    for sign, term in terms:
        while isinstance(term, Labelled):
            term = term.inner
        if isinstance(term, Dice) and sign == "+" and not term.modifiers.tally:
            dice.append(term)
        elif isinstance(term, Constant) and isinstance(term.value, int):
            bonus += term.value if sign == "+" else -term.value
        else:
            raise BadInput("this needs dice and whole numbers added together, as in {4d6+3d8}kh1")
    if not dice:
        raise BadInput("this needs dice, as in {4d6+3d8}kh1")
    return dice, bonus


def _one_by_one(terms: list[Dice]) -> tuple[Node, ...]:
    entries: list[Node] = []
    for dice in terms:
        separable = isinstance(dice.die, Die) and all(map(is_one_for_one, dice.modifiers.steps))
        if not (separable and isinstance(dice.count, int)):
            raise BadInput(f"the dice of {dice} cannot be pooled with others; list the entries")
        if len(entries) + dice.count > MOST_ENTRIES:
            raise BadInput(f"the limit is {MOST_ENTRIES} dice in a pool of mixed kinds")
        entries += [replace(dice, count=1)] * dice.count
    return tuple(entries) or (Constant(0),)
