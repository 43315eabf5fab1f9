"""Which zones and characters the players know of, and so who is told what."""

from collections.abc import Callable

from nightdeck.engine.events import EVERYONE, GM_ONLY, Audience, tell
from nightdeck.engine.state import GM
from nightdeck.games.aetherfall.characters import Character
from nightdeck.games.aetherfall.state import Scene, Zone


def known(scene: Scene) -> set[str]:
    """The zones that the party has been in or is beside, and those that the GM has shown."""
    ids = {id for id, zone in scene.zones.items() if zone.entered_on or zone.shown}
    for member in scene.party():
        ids.update((member.zone, *scene.zones[member.zone].next_to))
    return ids


def known_to(scene: Scene, seat: str) -> set[str]:
    return set(scene.zones) if seat == GM else known(scene)


def who_knows(scene: Scene, zone: Zone) -> Audience:
    return EVERYONE if zone.id in known(scene) else GM_ONLY


def in_sight(scene: Scene, character: Character) -> bool:
    """An NPC is, on the track or in a zone that the players know, unless it is secret."""
    if character.player or scene.runner(character.id):
        return True
    return not character.secret and character.zone in known(scene)


def witnesses(scene: Scene, *characters: Character) -> Audience:
    return EVERYONE if all(in_sight(scene, each) for each in characters) else GM_ONLY


def tell_of(scene: Scene, character: Character, text: Callable[[], str]) -> None:
    tell(witnesses(scene, character), text)


def sees_sheet(character: Character) -> Audience:
    """An NPC's gear and numbers are the GM's, so players are told only what comes of its rolls."""
    return EVERYONE if character.player else GM_ONLY
