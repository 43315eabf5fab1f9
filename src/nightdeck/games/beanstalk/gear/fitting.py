"""Why a program will not go on a computer, or an implant into a body."""

from collections.abc import Iterator

from nightdeck.games.beanstalk.catalog import BreakerProfile, Goods
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.gear.catalog import ITEMS, ItemProfile
from nightdeck.games.beanstalk.network.programs import capacity
from nightdeck.names import counted


def no_computer(character: Character, name: str) -> str:
    return f"{character.name} has no computer to run it on. {name} needs a PAD or a rig."


def hosting(owner: Character, id: str, program: BreakerProfile) -> Iterator[str]:
    rig = owner.rig
    assert rig
    room = capacity(owner, rig).value
    if id in rig.breakers:
        yield f"The {rig.name} already has {program.name}."
    elif rig.computer == "pad" and not program.fits_pad:
        yield f"{program.name} is too large for a PAD. It needs a rig."
    elif len(rig.breakers) >= room:
        yield (
            f"The {rig.name} hosts {counted(room, 'icebreaker')}, and is full."
            " Part with one, or get a larger computer."
        )


def lacking(character: Character, kind: str, goods: Goods) -> Iterator[str]:
    if not any(item.kind == kind and item.count for item in character.items.values()):
        yield f"{goods.name} needs a {ITEMS[kind].name}. Have one fitted first."


def surgery(character: Character, item: ItemProfile) -> Iterator[str]:
    if item.requires:
        yield from lacking(character, item.requires, item)
    if item.g_mod and character.machine:
        yield "A bioroid has no genes to modify. An implant can do the same work."
    if not (item.implant or item.g_mod):
        return
    for held in (each for each in character.items.values() if each.count):
        if held.name == item.name:
            yield f"{character.name} already has {item.name}. Have that one removed first."
        elif _raised(item) and _raised(item) <= _raised(held.profile):
            yield (
                f"Implants and g-mods raise a score by 1 at most, and {held.name} already does."
                " Have that removed first."
            )


def _raised(item: ItemProfile) -> set[str]:
    return {*item.characteristics, *item.skills, *item.adds}
