"""What a diver's own crew sees of them: the sheet, the deck, the turn and the ways from here."""

from fractions import Fraction
from functools import cache

from msgspec import Struct

from nightdeck.engine.sums import Sum, added_up
from nightdeck.games.cyberdiving import deck, sheet
from nightdeck.games.cyberdiving.checks import LIKELY_PERCEPTIONS, opposed_check
from nightdeck.games.cyberdiving.divers import Derived, Diver, Program
from nightdeck.games.cyberdiving.figures import Figure, Ice, Lock
from nightdeck.games.cyberdiving.movement import walking
from nightdeck.games.cyberdiving.security import scans, signature
from nightdeck.games.cyberdiving.sight import seen_by, sight_of
from nightdeck.games.cyberdiving.site.plan import Spot, place_subject
from nightdeck.games.cyberdiving.software import EFFECTS
from nightdeck.games.cyberdiving.state import Dive
from nightdeck.games.cyberdiving.views.shop import Loadout, damage_of, loadout_view


class Number(Struct):
    name: str
    value: int
    working: str
    overridden: bool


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
    draw: int
    status: str
    reminder: bool


class Route(Struct):
    feet: int
    tier: int
    """The highest credential that is needed on the way."""


class Console(Struct, kw_only=True):
    player: bool
    inside: bool
    has_dived: bool
    unconscious: bool
    stats: dict[str, int]
    skills: dict[str, tuple[str, int]]
    numbers: dict[Derived, Number]
    programs: list[ProgramView]
    load: int
    planned_load: int
    loadout: Loadout
    credentials: list[str]
    tier: int
    shut_out_by: str
    place: str
    pace: str
    in_tar: bool
    actions: int
    feet: int
    orders: str
    flag: str
    waits_for: str
    bound_for: str
    """The place of a journey that something has interrupted, as the map names it."""
    foes: list[str]
    """What they would most likely attack: Locks, rivals, and whatever hunts or bars them."""
    distances: dict[str, int]
    """To each figure in their own sight."""
    slipping_past: list[tuple[str, Fraction]]
    """The chance that ICE misses them as they are, for some Perceptions that it might have."""
    routes: dict[str, Route]
    notes: str


def console(dive: Dive, diver: Diver, *, with_routes: bool) -> Console:
    session, programs = diver.session, diver.programs.values()
    sight = sight_of(dive, diver)
    return Console(
        player=diver.player,
        inside=diver.inside,
        has_dived=diver.left_at is not None,
        unconscious=session.unconscious,
        stats={
            name.upper(): sheet.stat(dive, diver, name) for name in diver.stats.__struct_fields__
        },
        skills={id: sheet.skill(dive, diver, id) for id in sheet.SKILLS},
        numbers=_numbers(dive, diver),
        programs=[_program(dive, diver, program) for program in programs],
        load=sheet.power(dive, diver).value - sheet.spare_power(dive, diver),
        planned_load=sum(sheet.draw(dive, program, program.planned) for program in programs),
        loadout=loadout_view(dive, diver),
        credentials=[f"{c.profile.name}{' (spoofed)' * c.spoofed}" for c in diver.credentials],
        tier=max((held.profile.tier for held in diver.credentials), default=0),
        shut_out_by=session.shut_out_by,
        place="" if diver.at.feet else diver.at.on,
        pace=session.pace,
        in_tar=any(floor.profile.exit_feet for floor in sheet.floors_under(dive, diver)),
        actions=diver.turn.actions,
        feet=walking.feet_left(diver),
        orders=_orders(dive, diver),
        flag=scans.flag_chance(dive, diver, []),
        waits_for=diver.waits_for,
        bound_for=place_subject(session.bound_for),
        foes=_foes(dive, diver) if diver.id == dive.acting else [],
        distances={f.id: sight[f.at] for f in seen_by(dive, diver.team) if f.at in sight},
        slipping_past=_slipping_past(dive, diver) if dive.show_odds and diver.inside else [],
        routes=_routes(dive, diver) if with_routes and diver.exposed else {},
        notes=diver.notes,
    )


def _numbers(dive: Dive, diver: Diver) -> dict[Derived, Number]:
    sums: dict[Derived, tuple[str, Sum]] = {
        "hp": ("Avatar HP", sheet.avatar_hp(dive, diver)),
        "dodge": ("Dodge", sheet.dodge(dive, diver)),
        "stealth": ("Cyberstealth now", signature.stealth(dive, diver)),
        "perception": ("Perception", sheet.perception(dive, diver)),
        "initiative": ("Initiative", sheet.initiative(dive, diver)),
        "actions": ("Actions", sheet.actions(dive, diver)),
        "power": ("Power", sheet.power(dive, diver)),
        "storage": ("Storage", sheet.storage(diver)),
    }
    return {
        id: Number(name, added_up(total.counted), str(total), total.override is not None)
        for id, (name, total) in sums.items()
    }


def _program(dive: Dive, diver: Diver, program: Program) -> ProgramView:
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
        sheet.draw(dive, program, program.running),
        "spent" if program.spent else "wiped" if program.wiped else "stopped" if stopped else "",
        profile.automation == "reminder",
    )


def _orders(dive: Dive, diver: Diver) -> str:
    if not (orders := diver.session.orders):
        return ""
    if orders.route:
        return f"Going to {dive.site.place_of(orders.route[-1]).name}"
    return "Logging out" if orders.kind == "logout" else "Waiting"


def _slipping_past(dive: Dive, diver: Diver) -> list[tuple[str, Fraction]]:
    stealth = added_up(signature.stealth_terms(dive, diver))
    return [(f"Perception {n}", _beats(stealth, n)) for n in LIKELY_PERCEPTIONS]


@cache
def _beats(stealth: int, perception: int) -> Fraction:
    return opposed_check(("Cyberstealth", stealth), against=perception).chance


def _foes(dive: Dive, diver: Diver) -> list[str]:
    def matters(figure: Figure) -> bool:
        if isinstance(figure, Ice):
            return diver.id in figure.detected or figure.profile.blocks
        return isinstance(figure, Lock | Diver) or figure.id in dive.goal.destroy

    return [figure.id for figure in seen_by(dive, diver.team) if matters(figure)]


def _routes(dive: Dive, diver: Diver) -> dict[str, Route]:
    routes: dict[str, Route] = {}
    for survey in reversed(walking.surveys(dive, diver)):
        tiers: dict[Spot, int] = {}
        for spot, feet in survey.feet.items():
            back = survey.back.get(spot)
            link = dive.ground.crossed(back, spot) if back else None
            here = max(link.seal, dive.site.layer_of(spot).tier) if link else 0
            tiers[spot] = max(here, tiers[back]) if back else dive.site.layer_of(spot).tier
            if not spot.feet:
                routes[spot.on] = Route(feet, tiers[spot])
    return routes
