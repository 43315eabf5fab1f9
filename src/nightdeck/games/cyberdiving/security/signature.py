"""How visible a diver is: the Sig of what they run, and their Cyberstealth after it."""

from collections.abc import Iterable
from typing import NamedTuple

from nightdeck.engine.sums import Sum, Term
from nightdeck.games.cyberdiving import sheet
from nightdeck.games.cyberdiving.divers import Diver
from nightdeck.games.cyberdiving.gear import Program
from nightdeck.games.cyberdiving.session import Pace
from nightdeck.games.cyberdiving.software import AttackSoftware, Passive, Software
from nightdeck.games.cyberdiving.state import Dive


class Gait(NamedTuple):
    feet: int
    penalty: int
    """What it takes off Cyberstealth."""


PACES: dict[Pace, Gait] = {"walk": Gait(10, 0), "run": Gait(20, 2), "sprint": Gait(30, 4)}


def sig_of(program: Program) -> Term:
    return program.name, program.profile.sig_at(program.rank_used)


def note_use(diver: Diver, *programs: Program) -> None:
    diver.turn.used += map(sig_of, programs)


def sigs(dive: Dive, diver: Diver, also: Iterable[Program] = ()) -> list[Term]:
    """Each program that shows this second, once. `also` are about to be used (ruling sig)."""
    also = list(also)
    attacks = diver.turn.attacked or any(isinstance(p.profile, AttackSoftware) for p in also)

    def shows(profile: Software) -> bool:
        if isinstance(profile, AttackSoftware):
            return dive.reads("sig", "while-powered")
        # A Ghost Veil is down in a second of attacking, and its negative Sig with it.
        return not (attacks and isinstance(profile, Passive) and profile.veils)

    showing = [program for program, profile, _ in diver.running(Software) if shows(profile)]
    if diver.session.on_lightcycle and (cycle := diver.stored("lightcycle")):
        showing.append(cycle)
    return list(dict([*map(sig_of, showing), *diver.turn.used, *map(sig_of, also)]).items())


def runs_anything(diver: Diver) -> bool:
    running = any(diver.running(Software))
    return running or bool(diver.turn.used) or diver.session.on_lightcycle


def stealth(dive: Dive, diver: Diver, also: Iterable[Program] = (), *, moving: bool = False) -> Sum:
    terms = [sheet.skill(dive, diver, "stealth"), *sheet.benefits(diver, lambda it: it.stealth)]
    terms += ((f"{name} Sig", -sig) for name, sig in sigs(dive, diver, also))
    if moving or diver.moving:
        if not diver.session.on_lightcycle:
            terms.append((diver.pace.title(), -PACES[diver.pace].penalty))
        if not dive.reads("add-ons", "once"):
            terms += sheet.benefits(diver, lambda it: it.stealth_when_moving)
    terms += [("Exposed", -diver.amount("exposed")), *sheet.stickiness(dive, diver)]
    return Sum.of(terms, diver.overrides.get("stealth"))


def stealth_terms(
    dive: Dive, diver: Diver, also: Iterable[Program] = (), *, moving: bool = False
) -> list[Term]:
    """All that a Cyberstealth roll adds. There is always at least one term."""
    counted = stealth(dive, diver, also, moving=moving).counted or (("Cyberstealth", 0),)
    return [*counted, *sheet.on_every_roll(diver)]
