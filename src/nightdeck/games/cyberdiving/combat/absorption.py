"""A blow, and how much of it a diver's defences take off (ruling damage-order)."""

from dataclasses import dataclass

from nightdeck.engine.sums import Term, added_up
from nightdeck.games.cyberdiving import sheet
from nightdeck.games.cyberdiving.divers import Diver
from nightdeck.games.cyberdiving.figures import Figure, Ice
from nightdeck.games.cyberdiving.state import Dive

FLAT_SHIELD = 2


@dataclass(frozen=True)
class Blow:
    amount: int
    source: Figure | None = None
    subdual: bool = False
    bash: bool = False
    biofeedback: int = 0
    """How many times the amount the body takes."""
    black_ice: bool = False
    cuts: int = 0
    """Points of Shield that it ignores."""
    pierces: bool = False
    skips_shields: bool = False
    skips_everything: bool = False
    overflows: bool = False
    """What is left once the avatar is destroyed goes to the body."""


def shield_of(dive: Dive, figure: Figure) -> int:
    if not isinstance(figure, Diver) or figure.has("nulled"):
        return 0
    absorbs = sheet.benefit(figure, lambda it: it.absorbs)
    return min(absorbs, FLAT_SHIELD) if dive.reads("shield", "flat") else absorbs


def absorb(dive: Dive, diver: Diver, total: int, blow: Blow) -> list[Term]:
    """Each defence with what it takes off, in order. Those that wear out are worn by it."""
    taken: list[Term] = []

    def take(defence: str, most: int) -> int:
        amount = max(0, min(most, total - added_up(taken)))
        if amount:
            taken.append((defence, amount))
        return amount

    if blow.skips_everything:
        return taken
    if "neural-buffer" in diver.deck.mods and (blow.bash or blow.subdual):
        take("Neural Buffer", total - total // 2)
    if isinstance(blow.source, Ice) and dive.reads("deck-features", "damage"):
        take("Hardware Firewall", sheet.hardware_firewall(diver))
    if not (blow.skips_shields or blow.biofeedback):
        hardshell = sheet.benefit(diver, lambda it: it.absorbs_once)
        shell_is_up = hardshell and "hardshell" not in diver.turn.once
        # Pierce skips whichever of the two it would meet first.
        if shell_is_up and not blow.pierces:
            diver.turn.first("hardshell")
            take("Hardshell", hardshell)
        if shell_is_up or not blow.pierces:
            take("Shield", shield_of(dive, diver) - blow.cuts)
    session, plating = diver.session, sheet.benefit(diver, lambda it: it.plating)
    session.ice_eater -= take("Ice Eater", session.ice_eater)
    session.plating_damage += take("Armor Plating", plating - session.plating_damage)
    return taken
