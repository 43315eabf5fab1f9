"""What a diver's own crew sees of them: the sheet, the deck, the turn and the ways from here."""

from fractions import Fraction
from functools import cache

from msgspec import Struct

from nightdeck.engine.lazy import Lazy, part
from nightdeck.engine.sums import Sum, added_up
from nightdeck.games.cyberdiving import sheet
from nightdeck.games.cyberdiving.checks import LIKELY_PERCEPTIONS, opposed_check
from nightdeck.games.cyberdiving.divers import Derived, Diver
from nightdeck.games.cyberdiving.movement import walking
from nightdeck.games.cyberdiving.security import scans, signature
from nightdeck.games.cyberdiving.security.credentials import tier_held
from nightdeck.games.cyberdiving.sight import feet_to, seen_by
from nightdeck.games.cyberdiving.site.ground import Route
from nightdeck.games.cyberdiving.site.plan import place_subject
from nightdeck.games.cyberdiving.state import Dive
from nightdeck.games.cyberdiving.views.bearings import Bearings, Contact, contacts
from nightdeck.games.cyberdiving.views.programs import Gear, ProgramView, gear_of, program_view
from nightdeck.games.cyberdiving.views.shop import Loadout, loadout_view


class Number(Struct):
    name: str
    value: int
    working: str
    overridden: bool


class Health(Struct):
    hp: int
    most: int
    subdual: int
    body: int


class Console(Lazy):
    paces = tuple(signature.PACES)
    player: bool
    inside: bool
    has_dived: bool
    unconscious: bool
    flagged: bool
    shut_out_by: str
    place: str
    pace: str
    actions: int
    waits_for: str
    notes: str

    def __init__(self, dive: Dive, diver: Diver) -> None:
        self._dive, self._diver, session = dive, diver, diver.session
        self.player = diver.player
        self.inside = diver.inside
        self.has_dived = diver.left_at is not None
        self.unconscious = session.unconscious
        self.flagged = session.known_flagged
        self.shut_out_by = session.shut_out_by
        self.place = "" if diver.at.feet else diver.at.on
        self.pace = session.pace
        self.actions = session.turn.actions
        self.waits_for = diver.waits_for
        self.notes = diver.notes

    # The sheet

    @part
    def stats(self) -> dict[str, int]:
        names = self._diver.stats.__struct_fields__
        return {name.upper(): sheet.stat(self._dive, self._diver, name) for name in names}

    @part
    def skills(self) -> dict[str, tuple[str, int]]:
        return {id: sheet.skill(self._dive, self._diver, id) for id in sheet.SKILLS}

    @part
    def numbers(self) -> dict[Derived, Number]:
        return _numbers(self._dive, self._diver)

    @part
    def health(self) -> Health:
        diver, most = self._diver, sheet.most_hp(self._dive, self._diver)
        return Health(most - diver.damage, most, diver.subdual, diver.body.hp - diver.body.damage)

    @part
    def credentials(self) -> list[str]:
        return [f"{c.profile.name}{' (spoofed)' * c.spoofed}" for c in self._diver.credentials]

    @part
    def tier(self) -> int:
        return tier_held(self._diver)

    # The deck

    @part
    def programs(self) -> list[ProgramView]:
        return [program_view(self._diver, p) for p in self._diver.programs.values()]

    @part
    def gear(self) -> list[Gear]:
        return gear_of(self._diver)

    @part
    def plan(self) -> dict[str, int]:
        """The Rank of each program that is to run next second."""
        return {id: p.planned for id, p in self._diver.programs.items() if p.planned}

    @part
    def power(self) -> int:
        return sheet.power(self._dive, self._diver).value

    @part
    def load(self) -> int:
        return self.power - sheet.spare_power(self._dive, self._diver)

    @part
    def weapons_draw_power(self) -> bool:
        return sheet.weapons_draw_power(self._dive)

    @part
    def loadout(self) -> Loadout:
        return loadout_view(self._dive, self._diver)

    # The turn

    @part
    def feet(self) -> int:
        return walking.feet_left(self._diver)

    @part
    def in_tar(self) -> bool:
        return any(floor.profile.exit_feet for floor in sheet.floors_under(self._dive, self._diver))

    @part
    def held(self) -> bool:
        """Something keeps them from moving."""
        return any(walking.restraints(self._dive, self._diver))

    @part
    def orders(self) -> str:
        if not (orders := self._diver.session.orders):
            return ""
        if orders.route:
            return f"Going to {self._dive.site.place_of(orders.route[-1]).name}"
        return "Logging out" if orders.kind == "logout" else "Waiting"

    @part
    def bound_for(self) -> str:
        """The place of a journey that something has interrupted, as the map names it."""
        place = self._diver.session.bound_for
        return place and place_subject(place)

    @part
    def at_hand(self) -> tuple[str, ...]:
        """The actions that have a button of their own. The rest are a tap further."""
        leaving = ("log_out", "jack_out") if self.bearings.done or self.unconscious else ()
        return "stop", "buy_day_pass", "search", "aim", "wait", *leaving

    @part
    def flag(self) -> str:
        return scans.flag_chance(self._dive, self._diver, [])

    @part
    def slipping_past(self) -> list[tuple[str, Fraction]]:
        """The chance that ICE misses them as they are, for some Perceptions that it might have."""
        if not (self._dive.show_odds and self.inside):
            return []
        stealth = added_up(signature.stealth_terms(self._dive, self._diver))
        return [(f"Perception {n}", _beats(stealth, n)) for n in LIKELY_PERCEPTIONS]

    # What is around them

    @part
    def contacts(self) -> list[Contact]:
        return contacts(self._dive, self._diver)

    @part
    def foes(self) -> list[str]:
        """What they would most likely attack: Locks, rivals, and whatever hunts or bars them."""
        at_hand = self.contacts if self._diver.id == self._dive.acting else []
        return [it.id for it in at_hand if it.hostile or it.bars or it.job == "destroy"]

    @part
    def distances(self) -> dict[str, int]:
        """To each figure in their own sight."""
        dive, diver = self._dive, self._diver
        seen = seen_by(dive, diver.team, dive.figures())
        return {it.id: feet for it in seen if (feet := feet_to(dive, diver, it)) is not None}

    @part
    def routes(self) -> dict[str, Route]:
        if not self._diver.exposed:
            return {}
        ways = walking.ways(self._dive, self._diver)
        return dict(self._dive.ground.routes(self._diver.at, ways))

    @part
    def bearings(self) -> Bearings:
        return Bearings(self._dive, self._diver.team)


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


@cache
def _beats(stealth: int, perception: int) -> Fraction:
    return opposed_check(("Cyberstealth", stealth), against=perception).chance
