"""Dice that somebody types and rolls for their own reasons. No rule hears of them."""

from collections.abc import Mapping
from random import Random
from typing import Literal

from nightdeck.dice.draws import drawing_from
from nightdeck.dice.hand import Faces, Hand
from nightdeck.dice.notation.dialects import DIALECTS
from nightdeck.dice.notation.parser import parse
from nightdeck.dice.notation.rolling import roll, roll_with
from nightdeck.engine.checks import PoolKind
from nightdeck.engine.events import EVERYONE, GM_ONLY, Event, Thrown, only
from nightdeck.engine.state import GM, Piece
from nightdeck.errors import BadInput
from nightdeck.names import find

Visibility = Literal["public", "gm", "blind"]
"""Who sees the result: everyone, the roller and the GM, or the GM alone."""

MOST_DICE = 1000
"""Every screen at the table is sent every die."""
_MOST_PICTURED = 30


def rolled(
    text: str, kind: str, real_dice: str, pools: Mapping[str, PoolKind], random: Random
) -> tuple[str, str, Thrown]:
    """What was rolled, how it fell, and its dice. `kind` is a dialect or one of `pools`."""
    kind = find("kind of dice", kind, [*DIALECTS, *pools])
    if kind in pools:
        check, hand = pools[kind].check(text), Hand({}, random)
        result = check.read(real_dice) if real_dice else check.roll(hand)
        thrown = Thrown(hand.thrown, (), check.passed(result), bool(real_dice))
        return check.title, f"{check.title}: {check.describe(result)}", thrown

    parsed = parse(text, kind)
    if parsed.dice > MOST_DICE:
        raise BadInput(f"the limit at a table is {MOST_DICE:,} dice; `nightdeck roll` takes more")
    if real_dice:
        outcome = roll(text, dice=real_dice, dialect=kind)
    else:
        outcome = roll_with(parsed, drawing_from(random))
    faces: Faces = {}
    for die in outcome.dice if parsed.dice <= _MOST_PICTURED else ():
        faces.setdefault(die.die, []).append(die.face)
    return outcome.expression, str(outcome), Thrown(faces, (), None, bool(real_dice))


def events(
    roller: Piece, visibility: Visibility, what: str, how: str, thrown: Thrown
) -> list[Event]:
    told = f"{roller.name} rolls {how}"
    if visibility == "blind" and roller.seat != GM:
        notice = Event(f"{roller.name} rolls {what} blind, for the GM alone.", only(roller))
        return [notice, Event(told, GM_ONLY, roll=thrown)]
    return [Event(told, EVERYONE if visibility == "public" else only(roller), roll=thrown)]
