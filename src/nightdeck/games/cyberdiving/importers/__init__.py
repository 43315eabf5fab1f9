"""Cyberdiving's divers and people as records, and the columns of its spreadsheets."""

from functools import partial

from msgspec.structs import asdict, replace

from nightdeck.engine.events import GM_ONLY, tell
from nightdeck.engine.importing import Importer, Kind, Totals, namesake
from nightdeck.engine.sums import Sum
from nightdeck.errors import BadInput
from nightdeck.games.cyberdiving import cast, sheet
from nightdeck.games.cyberdiving.divers import Diver, Skills, Stats
from nightdeck.games.cyberdiving.entries import DiverEntry, PersonEntry, PlaceEntry
from nightdeck.games.cyberdiving.export import scenario_of
from nightdeck.games.cyberdiving.importers.columns import SHEETS
from nightdeck.games.cyberdiving.site import building
from nightdeck.games.cyberdiving.site.plan import Site
from nightdeck.games.cyberdiving.state import Dive, Own
from nightdeck.names import new_id

_ON_THE_SHEET = "name", "concept", "stats", "skills", "overrides", "interface"


def _anywhere(entry: DiverEntry) -> DiverEntry:
    """Without what ties it to one site."""
    return replace(entry, start=None, ai_of=None)


def _staged(entry: DiverEntry, own: Own, rulings: dict[str, str]) -> tuple[Dive, Diver]:
    stage = Dive(title="Stage", site=Site(1, "", {}, {}), own=own, rulings=rulings)
    building.add_place(stage, PlaceEntry("Stage"))
    return stage, cast.add_diver(stage, _anywhere(entry), player=True)


def _diver_totals(entry: DiverEntry, own: Own) -> Totals:
    dive, diver = _staged(entry, own, {})
    sums: dict[str, Sum] = {
        "avatar_hp": sheet.avatar_hp(dive, diver),
        "dodge": sheet.dodge(dive, diver),
        "perception": sheet.perception(dive, diver),
        "power": sheet.power(dive, diver),
    }
    derived = {name: each.value for name, each in sums.items()}
    return {**asdict(entry.stats), "body_hp": entry.body_hp, **derived}


def _admit_diver(dive: Dive, entry: DiverEntry, *, player: bool) -> None:
    if (old := namesake(dive.divers, entry.name)) is None:
        cast.add_diver(dive, _anywhere(entry), player=player)
    elif old.player != player:
        raise BadInput("a diver on the other side has that name already")
    else:
        _update(old, _staged(entry, dive.own, dive.rulings)[1])
    tell(GM_ONLY, lambda: f"{entry.name} is {'updated' if old else 'added'}.")


def _update(old: Diver, new: Diver) -> None:
    """Damage to the body, the deck and the programs stays, and so does what is running."""
    for field in _ON_THE_SHEET:
        setattr(old, field, getattr(new, field))
    old.body.hp, old.notes = new.body.hp, old.notes or new.notes
    old.deck = replace(new.deck, state=old.deck.state, needs_reboot=old.deck.needs_reboot)
    old.programs = {
        id: kept if (kept := old.programs.get(id)) and kept.rank == program.rank else program
        for id, program in new.programs.items()
    }
    kinds = {credential.kind for credential in old.credentials}
    old.credentials += [each for each in new.credentials if each.kind not in kinds]


def _person_totals(entry: PersonEntry, own: Own) -> Totals:
    new_id(entry.name, ())
    return {"body_hp": entry.body_hp}


def _admit_person(dive: Dive, entry: PersonEntry, *, friend: bool) -> None:
    if (old := namesake(dive.people, entry.name)) is None:
        cast.add_person(dive, entry, friend=friend)
    elif old.player != friend:
        raise BadInput("somebody on the other side has that name already")
    else:
        old.concept, old.skills, old.body.hp = entry.concept, entry.skills, entry.body_hp
        old.notes = old.notes or entry.notes
    tell(GM_ONLY, lambda: f"{entry.name} is {'updated' if old else 'added'}.")


def _divers(key: str, *, player: bool) -> Kind[Dive]:
    return Kind(
        entry=DiverEntry,
        totals=_diver_totals,
        admit=partial(_admit_diver, player=player),
        held=lambda dive: map(_anywhere, getattr(scenario_of(dive), key)),
        correctable=(
            *("concept", "body_hp"),
            *(f"stats.{stat}" for stat in Stats.__struct_fields__),
            *(f"skills.{skill}" for skill in Skills.__struct_fields__),
        ),
    )


def _people(key: str, *, friend: bool) -> Kind[Dive]:
    return Kind(
        entry=PersonEntry,
        totals=_person_totals,
        admit=partial(_admit_person, friend=friend),
        held=lambda dive: getattr(scenario_of(dive), key),
        correctable=("concept", "body_hp", "skills"),
    )


IMPORTER = Importer(
    kinds={
        "character": _divers("divers", player=True),
        "rival": _divers("rivals", player=False),
        "friend": _people("friends", friend=True),
        "guard": _people("guards", friend=False),
    },
    sheets=SHEETS,
)
