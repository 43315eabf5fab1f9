"""A sheet's talents and abilities: the book's as rules, and the rest as reminders."""

import re

from msgspec.structs import replace

from nightdeck.content.importing.values import clipped
from nightdeck.engine.importing import Imported, Keys
from nightdeck.games.beanstalk.catalog import CHARACTERISTICS, TALENTS
from nightdeck.games.beanstalk.importers import goods, phrases, words
from nightdeck.games.beanstalk.importers.found import Profile, Talent
from nightdeck.games.beanstalk.importers.words import LONGEST_NAME, LONGEST_TEXT
from nightdeck.names import listed, slug


def remind(record: Imported, name: str, text: str) -> None:
    if len(name) > LONGEST_NAME:
        text = f"{name} {text}".strip()
    reminder: Keys = {"name": clipped(name, LONGEST_NAME)}
    if text := clipped(text, LONGEST_TEXT):
        reminder["text"] = text
    if on := goods.skills_named(text):
        reminder["on"] = on
    record.entry.setdefault("reminders", []).append(reminder)


def write_talents(profile: Profile, record: Imported) -> None:
    held: dict[str, int] = {}
    unknown = []
    for talent in map(_without_its_choice, profile.talents):
        name, written = words.rated(talent.name)
        ranks, key = talent.ranks or written or 1, words.key(name)
        if key == "silhouette" and written is not None:
            record.entry["silhouette"] = written
        elif key == "bioroid":
            record.entry["bioroid"] = True
        elif id := _in_the_book(key, talent):
            held[id] = held.get(id, 0) + ranks
            _choose(record, id, talent.text)
            # A book may leave the ranks out of the name, and work them into the text.
            if (
                TALENTS[id].ranked
                and not (talent.ranks or written)
                and re.search(r"\d", talent.text)
            ):
                record.guessed.append(f"{name} has no ranks written, so it has 1.")
        elif key and profile.kind == "player" and talent.tier:
            # In the catalogue, it can hold its place in the pyramid and be taken again.
            own = slug(name := words.own_name(name, "talent"))
            if own not in held:
                keys = goods.new_talent(talent) | {"name": name}
                record.own.setdefault("talent", []).append(keys)
                unknown.append(name)
            held[own] = held.get(own, 0) + ranks
        elif key:
            remind(record, f"{name} {ranks}" if ranks > 1 or written else name, talent.text)
            unknown.append(clipped(name, LONGEST_NAME))
    for keys in record.own.get("talent", ()):
        keys["ranked"] = keys["ranked"] or held[slug(keys["name"])] > 1
    for id, ranks in held.items():
        if ranks > 1 and id in TALENTS and not TALENTS[id].ranked:
            held[id] = 1
            record.guessed.append(f"{TALENTS[id].name} {ranks} is the book's, which has no ranks.")
    if held:
        record.entry["talents"] = held
    if unknown:
        record.skipped.append(f"Kept as reminders, with no rule behind them: {listed(unknown)}.")


def _without_its_choice(talent: Talent) -> Talent:
    """People write that into the name, as in "Knack for It (Stealth)"."""
    name, choice = phrases.named(talent.name)
    id = choice and words.TALENTS.get(words.key(words.rated(name)[0]))
    return replace(talent, name=name, text=choice) if id and TALENTS[id].choice else talent


def _in_the_book(key: str, talent: Talent) -> str | None:
    """A beast's Snare or Trip is not the runner's talent that happens to share its one word."""
    id = words.TALENTS.get(key)
    by_chance = id and talent.ability and TALENTS[id].tier and " " not in TALENTS[id].name
    return None if by_chance else id


def _choose(record: Imported, id: str, text: str) -> None:
    """What a talent was taken for, if its text says."""
    choice = TALENTS[id].choice
    of_skills = choice is not None and choice.of in ("skill", "noncombat-skill")
    picks = goods.skills_named(text) if of_skills else []
    if id == "dedication" and text.lower() in CHARACTERISTICS:
        picks = [text.lower()]
    if picks:
        record.entry.setdefault("chosen", {}).setdefault(id, []).extend(picks)
