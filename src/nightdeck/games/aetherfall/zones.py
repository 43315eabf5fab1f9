"""The Aetheric balance: what shifts it, and what it does to machines and to magic."""

from collections.abc import Sequence

from nightdeck.engine.events import EVERYONE, GM_ONLY, Audience, tell
from nightdeck.engine.sums import Term
from nightdeck.games.aetherfall.characters import Character
from nightdeck.games.aetherfall.sight import known, witnesses
from nightdeck.games.aetherfall.state import MOST_ACCUMULATION, Scene, Zone
from nightdeck.names import listed

POINTS_PER_NET = 2


def is_shown(scene: Scene, zone: Zone) -> bool:
    """Whether the players know its numbers."""
    return scene.balance_shown and zone.entered_on > 0


def told_of(scene: Scene, zone: Zone) -> Audience:
    return EVERYONE if is_shown(scene, zone) else GM_ONLY


def leaning(net: int) -> str:
    return f"{net:+} {'Aetheric' if net > 0 else 'Galvanic'}" if net else "0, in balance"


def announce(scene: Scene, zone: Zone) -> None:
    tell(told_of(scene, zone), lambda: f"{zone.name} stands at {leaning(zone.net)}.")


def set_border(one: Zone, another: Zone, *, is_open: bool) -> None:
    for zone, other in ((one, another), (another, one)):
        zone.next_to = [id for id in zone.next_to if id != other.id] + [other.id] * is_open


def place(scene: Scene, character: Character, zone: Zone) -> None:
    character.zone = zone.id
    if character.player:
        zone.entered_on = scene.night


def enter(scene: Scene, travellers: Sequence[Character], zone: Zone) -> None:
    were_in_sight = all(it.zone in known(scene) and not it.secret for it in travellers)
    for character in travellers:
        place(scene, character, zone)
    verb = "enters" if len(travellers) == 1 else "enter"
    entering = f"{listed(character.name for character in travellers)} {verb}"
    if zone.id in known(scene):
        tell(witnesses(scene, *travellers), lambda: f"{entering} {zone.name}.")
    else:
        if were_in_sight:
            tell(EVERYONE, lambda: f"{entering} a zone out of the party's sight.")
        tell(GM_ONLY, lambda: f"{entering} {zone.name}.")
    if any(character.player for character in travellers):
        if zone.description:
            tell(EVERYONE, lambda: zone.description)
        announce(scene, zone)


def accumulate(zone: Zone, points: int) -> None:
    zone.accumulation = max(-MOST_ACCUMULATION, min(MOST_ACCUMULATION, zone.accumulation + points))
    if not zone.accumulation:
        zone.decaying = 0


def shift(scene: Scene, zone: Zone, points: int) -> None:
    if points:
        accumulate(zone, points)
        tell(
            told_of(scene, zone), lambda: f"{zone.name} shifts {points:+}, to {leaning(zone.net)}."
        )


def on_magic(zone: Zone) -> Term:
    return "The zone", POINTS_PER_NET * zone.net


def on_machines(zone: Zone) -> Term:
    """A Galvanic zone helps as much as an Aetheric one hinders (ruling galvanic-bonus)."""
    return "The zone", -POINTS_PER_NET * zone.net


def open_or_veiled(scene: Scene, zone: Zone, sway: Term) -> tuple[tuple[Term, ...], Term | None]:
    """A zone's sway on a check: among its open modifiers, or as its veiled one."""
    return ((sway,), None) if is_shown(scene, zone) else ((), sway)
