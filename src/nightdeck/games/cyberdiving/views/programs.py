"""A diver's stored programs, as their crew and their bot see them."""

from msgspec import Struct

from nightdeck.games.cyberdiving import deck, sheet
from nightdeck.games.cyberdiving.divers import Diver
from nightdeck.games.cyberdiving.gear import Program
from nightdeck.games.cyberdiving.security import signature
from nightdeck.games.cyberdiving.software import EFFECTS, AnySoftware
from nightdeck.games.cyberdiving.views.shop import damage_of


class Gear(Struct, frozen=True):
    """A usable program, by what its numbers follow from."""

    id: str
    kind: str
    rank: int
    effect: str | None
    own: AnySoftware | None


class ProgramView(Struct):
    id: str
    name: str
    rank: int
    ranked: bool
    summary: str
    sig: int
    price: int
    settings: list[int]
    """The Ranks that it can be set to, if it is one that keeps running."""
    running: int
    planned: int
    status: str
    reminder: bool


def gear_of(diver: Diver) -> list[Gear]:
    programs = diver.programs.values()
    return [Gear(p.id, p.kind, p.rank, p.effect, p.own) for p in programs if p.usable]


def program_view(diver: Diver, program: Program) -> ProgramView:
    profile = program.profile
    stopped = program.running and not diver.rank_running(program)
    effect = EFFECTS[program.effect].summary if program.effect else ""
    return ProgramView(
        program.id,
        program.name,
        program.rank,
        len(profile.ranks) > 1,
        " ".join(filter(None, [damage_of(profile), profile.summary, effect])),
        signature.sig_of(program)[1],
        deck.program_price(program),
        [0, *deck.ranks_of(program)] if program.usable and sheet.is_sustained(program) else [],
        program.running,
        program.planned,
        "spent" if program.spent else "wiped" if program.wiped else "stopped" if stopped else "",
        profile.automation == "reminder",
    )
