"""The values of a figure or a person that the GM turns from its card."""

from msgspec import Struct

from nightdeck.games.cyberdiving import sheet
from nightdeck.games.cyberdiving.catalog import ICE
from nightdeck.games.cyberdiving.divers import Diver, Person
from nightdeck.games.cyberdiving.figures import Bot, Figure, Fixture, Ice, IceNumber
from nightdeck.games.cyberdiving.state import Dive
from nightdeck.games.cyberdiving.views.console import Number

_ICE_NUMBERS: dict[IceNumber, str] = {"hp": "HP", "dodge": "Dodge", "perception": "Perception"}


class Dials(Struct):
    """Each is by its path from the card's own, with its label."""

    counts: dict[str, tuple[str, int]] = {}
    flags: dict[str, tuple[str, bool]] = {}
    numbers: dict[IceNumber, Number] = {}


def dials_of(dive: Dive, piece: Figure | Person) -> Dials:
    dials = Dials()
    if isinstance(piece, Figure) and sheet.most_hp(dive, piece):
        dials.counts["damage"] = "Damage", piece.damage
        if isinstance(piece, Diver | Ice | Bot):
            dials.counts["subdual"] = "Subdual", piece.subdual
    if isinstance(piece, Person) or (isinstance(piece, Diver) and not piece.ai_of):
        dials.counts["body.damage"] = "Damage to the body", piece.body.damage
    if isinstance(piece, Diver) and not piece.ai_of:
        dials.counts["body.stun"] = "Stun", piece.body.stun
        dials.counts["int_lost"] = "INT lost", piece.int_lost
    if isinstance(piece, Person):
        dials.flags["present"] = "In the room", piece.present
    elif isinstance(piece, Diver) and piece.inside:
        dials.flags["session.unconscious"] = "Unconscious", piece.session.unconscious
    elif isinstance(piece, Fixture):
        dials.flags["ruined"] = "Destroyed or offline", piece.ruined
    elif isinstance(piece, Ice):
        stat_block = piece.own or ICE[piece.kind]
        for id, name in _ICE_NUMBERS.items():
            printed, value = getattr(stat_block, id), getattr(piece.profile, id)
            dials.numbers[id] = Number(name, value, f"Stat block {printed}", id in piece.overrides)
    return dials
