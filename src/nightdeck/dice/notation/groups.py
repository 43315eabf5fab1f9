"""A modifier on a group of one entry, which each dialect takes in its own way."""

from msgspec.structs import replace

from nightdeck.dice.notation.modifiers import Clamp, Explode, Modifiers, Reroll, Step, by_value
from nightdeck.dice.notation.tree import SUM, Chain, Constant, Dice, Group, Labelled, Node
from nightdeck.errors import BadInput

MOST_ENTRIES = 200


def modified_further(dice: Dice, more: Modifiers) -> Dice:
    own = dice.modifiers
    both = Modifiers(own.steps + more.steps, more.tally or own.tally, more.sort or own.sort)
    return replace(dice, modifiers=both)


def on_its_dice(entry: Node, modifiers: Modifiers) -> Node:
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
        pool = modified_further(dice[0], modifiers)
    else:
        pool = Group(one_by_one(dice), modifiers)
    return Chain(pool, (("+" if bonus > 0 else "-", Constant(abs(bonus))),)) if bonus else pool


def advice(entry: Node, modifiers: Modifiers) -> str:
    """What somebody who wrote "{4d6+3d8}kh1" might write instead."""
    try:
        dice = str(on_its_dice(entry, modifiers))
    except BadInput:
        dice = "{1d8,1d6}kh1"
    dice = dice if len(dice) < 80 else "{1d8,1d6}kh1"
    return f"keeping or dropping needs a list of entries, such as {dice}"


def _dice_and_bonus(entry: Node) -> tuple[list[Dice], int]:
    is_sum = isinstance(entry, Chain) and entry.precedence == SUM
    terms = (
        [("+", entry.first), *entry.rest] if isinstance(entry, Chain) and is_sum else [("+", entry)]
    )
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


def one_by_one(terms: list[Dice]) -> tuple[Node, ...]:
    entries: list[Node] = []
    for dice in terms:
        fixed = isinstance(dice.count, int) and not isinstance(dice.die, Node)
        if not (
            fixed
            and isinstance(dice.count, int)
            and all(map(_is_one_for_one, dice.modifiers.steps))
        ):
            raise BadInput(f"the dice of {dice} cannot be pooled with others; list the entries")
        if len(entries) + dice.count > MOST_ENTRIES:
            raise BadInput(f"the limit is {MOST_ENTRIES} dice in a pool of mixed kinds")
        entries += [replace(dice, count=1)] * dice.count
    return tuple(entries) or (Constant(0),)


def _is_one_for_one(step: Step) -> bool:
    match step:
        case Reroll(picks, _, limit):
            return by_value(picks) and limit is None
        case Explode(style):
            return style == "!!"
    return isinstance(step, Clamp)
