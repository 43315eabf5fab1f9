"""What a seat could type next. Each entry carries the command that it stands for."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from msgspec.structs import fields

from nightdeck.cli.output import percent
from nightdeck.engine.prompts import Offer, Preview, Prompt
from nightdeck.engine.seat import Seat
from nightdeck.engine.state import GM, THE_GM

_MOST_UNFOLDED = 3
"""More actors than this, or more targets with no odds to compare, go behind an entry each."""


@dataclass(frozen=True)
class Entry:
    text: str
    command: str
    refused: bool = False


@dataclass(frozen=True)
class Section:
    heading: str
    entries: list[Entry]
    notes: list[str] = field(default_factory=list)


def next_moves(seat: Seat[Any]) -> list[Section]:
    """The prompts to answer or, with none, the allowed actions of whoever has any."""
    if seat.busy:
        prompts = seat.prompts
        sections = [_prompt(prompt, detailed=len(prompts) == 1) for prompt in prompts]
        if sum(prompt.can_roll for prompt in prompts) > 1:
            sections.append(Section("All at once", [Entry("Roll them all", "rolls")]))
        return sections
    able = {}
    for who in actors(seat):
        allowed = [offer for offer in seat.offers(who) if not offer.refusal]
        # What can be done at any time would bury the turn. `actions WHO` lists it.
        if any(offer.kind.for_bots for offer in allowed):
            able[who] = list(_folded(offer for offer in allowed if not offer.kind.is_edit))
    names, crowded = actors(seat), len(able) > _MOST_UNFOLDED
    sections = [Section(names[who], able[who]) for who in able if who == GM or not crowded]
    if earned := [Entry(label, f"{who} follow_up") for who, label in seat.follow_ups.items()]:
        sections.append(Section("From loose checks", earned))
    if crowded:
        cast = [_in_brief(who, names[who], able[who]) for who in able if who != GM]
        sections.append(Section("Characters", cast))
    return sections


def _in_brief(who: str, name: str, entries: list[Entry]) -> Entry:
    if len(entries) == 1:
        return Entry(f"{name}: {entries[0].text}", entries[0].command)
    return Entry(f"{name}...", f"actions {who}")


def all_actions(seat: Seat[Any], who: str, action: str | None) -> Section:
    """Everything that a piece could try, with the reason for each refusal."""
    offers = [offer for offer in seat.offers(who) if action in (None, offer.name)]
    entries = map(_entry, offers) if action else _folded(offers)
    return Section(actors(seat)[who], sorted(entries, key=lambda entry: entry.refused))


def actors(seat: Seat[Any]) -> dict[str, str]:
    """The name of everyone for whom a seat acts, by id."""
    names = {id: piece.name for id, piece in seat.pieces.items()}
    return {GM: THE_GM.name} | names if seat.id == GM else names


def _folded(offers: Iterable[Offer[Any]]) -> Iterator[Entry]:
    for name, group in groupby(offers, lambda offer: offer.name):
        same = list(group)
        if len(same) <= _MOST_UNFOLDED or any(not offer.refusal and offer.check for offer in same):
            yield from map(_entry, same)
        else:
            text = f"{name.replace('_', ' ').capitalize()}... ({len(same)} choices)"
            yield Entry(text, f"actions {same[0].who} {name}", all(o.refusal for o in same))


def _entry(offer: Offer[Any]) -> Entry:
    targets = (f"{key}={value}" for key, value in offer.targets.items())
    command = " ".join([offer.who, offer.name, *targets])
    text = offer.label.strip() + (f" ({offer.cost})" if offer.cost else "")
    if offer.refusal:
        return Entry(f"{text}. Refused: {offer.refusal}", command, refused=True)
    if offer.check and offer.check.chances:
        text += f": {_odds(offer.check)}"
    inputs = " ".join(f"{f.name}=" for f in fields(offer.kind) if not f.required)
    return Entry(f"{text}  [{inputs}]" if inputs else text, command)


def _prompt(prompt: Prompt, *, detailed: bool) -> Section:
    entries, notes = [], []
    if check := prompt.check:
        dice = Counter(die.name for die in check.dice)
        pool = ", ".join(f"{n} {name}" for name, n in dice.items()) or "no dice"
        if prompt.can_roll:
            odds = f": {_odds(check)}" if check.chances else ""
            entries.append(Entry(f"Roll {pool}{odds}", f"{prompt.who} rolls"))
        else:
            notes.append(f"About to roll {pool}.")
        if detailed:
            notes += [*(f"{part.source}: {part.effect}" for part in check.parts), *check.reminders]
        if detailed and prompt.can_roll:
            faces = " ".join(f"{name}={','.join(['FACE'] * n)}" for name, n in dice.items())
            notes.append(f"With real dice, type: rolls RESULT, or: rolls {faces}")
    if prompt.earlier and (earlier := prompt.earlier.net or prompt.earlier.choice):
        notes.append(f"Answered before: {earlier}")
    # An option on somebody else's roll is not theirs to choose.
    chooser = "" if prompt.check else f"{prompt.who} "
    for option in prompt.options:
        text = option.label + (f" ({option.cost})" if option.cost else "")
        note = "  [note=]" if option.takes_note else ""
        entries.append(Entry(text + note, f"{chooser}chooses {option.id}"))
    return Section(f"{prompt.name}: {prompt.question}", entries, notes)


def _odds(check: Preview) -> str:
    return ", ".join(f"{name} {percent(chance)}" for name, chance in check.chances)
