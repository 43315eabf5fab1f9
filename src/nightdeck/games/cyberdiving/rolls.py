"""Who throws each roll, who sees it, and whether the table waits for it."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TypeVar

from nightdeck.dice.die import Die
from nightdeck.engine.checks import Check, DiceCheck, OneDie, R
from nightdeck.engine.events import EVERYONE, GM_ONLY, Audience, is_heard, tell
from nightdeck.engine.requests import roll
from nightdeck.engine.state import GM, Piece, Value
from nightdeck.engine.sums import Term
from nightdeck.games.cyberdiving import sheet
from nightdeck.games.cyberdiving.checks import (
    LIKELY_PERCEPTIONS,
    Contest,
    D20Check,
    Veiled,
    skill_check,
    veiled,
)
from nightdeck.games.cyberdiving.divers import Diver, Person
from nightdeck.games.cyberdiving.state import Dive

T = TypeVar("T")


class _TheSite(Value, frozen=True):
    id: str = GM
    name: str = "The site"
    seat: str = GM


SITE: Piece = _TheSite()


def teams_of_players(dive: Dive) -> dict[str, list[str]]:
    teams: dict[str, list[str]] = {}
    for member in dive.members():
        if member.player:
            teams.setdefault(member.team, []).append(member.id)
    return teams


def audience(dive: Dive, *teams: str) -> Audience:
    seats = teams_of_players(dive)
    # Between rival players it is never EVERYONE, which would tell each that the other is watching.
    if len(seats) == 1 and seats.keys() <= set(teams):
        return EVERYONE
    return tuple(seat for team, its_seats in seats.items() if team in teams for seat in its_seats)


def say(dive: Dive, member: Diver | Person, text: Callable[[], str]) -> None:
    """Tell a diver's own crew."""
    if is_heard():
        tell(audience(dive, member.team), text)


def dice(title: str, notation: str, *bonuses: Term, times: int = 1, name: str = "") -> DiceCheck:
    """Such as "2d6+4", with the whole expression rolled some number of times."""
    count, sides, flat = _numbers_in(notation)
    flat_bonus = ("Flat bonus", times * flat)
    name = name or title.lower().replace(" ", "-")
    return DiceCheck(name, title, f"{times * count}d{sides}", (flat_bonus, *bonuses))


@lru_cache(maxsize=256)
def _numbers_in(notation: str) -> tuple[int, ...]:
    return tuple(map(int, re.split(r"d|(?=[-+])", f"{notation}+0")[:3]))


async def throw(dive: Dive, piece: Piece, check: Check[R], *, chosen: bool = False) -> R:
    """A diver's crew sees their roll. `chosen` is for the one that their action is about."""
    if isinstance(piece, Diver) and piece.player:
        waits = piece.waits_for == "every-roll" or (chosen and piece.waits_for == "own-actions")
    else:
        waits = dive.site_dice_wait
    seen_by = audience(dive, piece.team) if isinstance(piece, Diver) and is_heard() else GM_ONLY
    return await roll(piece, check, seen_by, automatic=not waits)


async def pick_at_random(dive: Dive, title: str, names: Sequence[str]) -> int:
    """The position of one of the names, each as likely as the next."""
    if len(names) == 1:
        return 0
    die = Die(f"d{len(names)}", range(1, len(names) + 1))
    return await throw(dive, SITE, OneDie("pick", f"{title} ({', '.join(names[:12])})", die)) - 1


async def passes(dive: Dive, piece: Piece, check: D20Check, *, chosen: bool = False) -> bool:
    result = await throw(dive, piece, check, chosen=chosen)
    if isinstance(check, Veiled):
        tell(GM_ONLY, lambda: f"In full: {check.truth.describe(result)}.")
    return result.success


def skill_roll(
    dive: Dive,
    diver: Diver,
    skill: sheet.Skill,
    title: str,
    *modifiers: Term,
    tn: int | None = None,
) -> D20Check:
    terms = sheet.skill(dive, diver, skill), *sheet.on_every_roll(diver), *modifiers
    return skill_check(dive.rulings, *terms, target=tn, name=skill, title=title)


def less_unknown(check: D20Check, source: str, amount: int, guesses: Sequence[int]) -> D20Check:
    """A check less a number that the diver has not learned, with odds for some that it might be."""
    return veiled(
        check.plus((source, -amount)),
        lambda: {f"At {source} {guess}": check.plus((source, -guess)) for guess in guesses},
        hiding=1,
    )


async def wins(
    dive: Dive, diver: Diver, foe: Piece, contest: Contest, title: str, terms: Sequence[Term]
) -> bool:
    """The foe rolls first and in secret, so the diver learns only who came out ahead."""
    foes_total = await throw(dive, foe, dice(title, "1d20", *terms))
    check = veiled(
        contest.facing(foes_total),
        lambda: {f"Against {title} {n}": contest.against(n) for n in LIKELY_PERCEPTIONS},
    )
    return await passes(dive, diver, check)
