"""Aetherfall's characters and NPCs as records, and the columns of its spreadsheets."""

from functools import partial

from msgspec.structs import asdict, replace

from nightdeck.engine.events import GM_ONLY, tell
from nightdeck.engine.importing import Column, Importer, Kind, Sheet, Totals
from nightdeck.errors import BadInput
from nightdeck.games.aetherfall import cast, characters, sheet
from nightdeck.games.aetherfall.catalog import STATS
from nightdeck.games.aetherfall.entries import CharacterEntry
from nightdeck.games.aetherfall.export import entry_of
from nightdeck.games.aetherfall.state import Own, Scene
from nightdeck.names import slug

_KEPT = "wounds", "exhaustion", "notes", "secret", "disposition"
"""What has come of play, and so outlasts an update."""


def _made(entry: CharacterEntry) -> characters.Character:
    stage = cast.empty_campaign("Stage")
    return cast.add_character(stage, replace(entry, zone=None), player=False)


def _totals(entry: CharacterEntry, own: Own) -> Totals:
    character = _made(entry)
    capacities = {f"most_{harm}": sheet.capacity(character, harm) for harm in sheet.HARMS}
    return {**{id: entry.stats.get(id, 0) for id in STATS}, **capacities}


def _admit(scene: Scene, entry: CharacterEntry, *, player: bool) -> None:
    """A new NPC is secret, so that nobody meets it before the GM means them to."""
    old = scene.characters.get(slug(entry.name))
    if old is None:
        cast.add_character(scene, replace(entry, zone=None, secret=not player), player=player)
        tell(GM_ONLY, lambda: f"{entry.name} is added{'' if player else ', unknown to the party'}.")
        return
    if old.player != player:
        raise BadInput(f"{'one of the party' if old.player else 'an NPC'} has that name already")
    for field in characters.Sheet.__struct_fields__:
        if field not in _KEPT:
            setattr(old, field, getattr(entry, field))
    old.notes = old.notes or entry.notes
    old.station = old.station if entry.station is None else entry.station
    devices, old.devices = old.devices, _made(entry).devices
    for id, design in zip(old.devices, entry.devices, strict=True):
        if id in devices:
            old.devices[id] = replace(devices[id], **asdict(design))
    tell(GM_ONLY, lambda: f"{entry.name} is updated.")


def _kind(*, player: bool) -> Kind[Scene]:
    return Kind(
        entry=CharacterEntry,
        totals=_totals,
        admit=partial(_admit, player=player),
        held=lambda scene: [
            entry_of(scene, each) for each in scene.characters.values() if each.player == player
        ],
        correctable=("concept", *(f"stats.{id}" for id in STATS), "skills", "targets"),
    )


_STATS = [
    Column(id.upper(), example, f"stats.{id}")
    for id, example in zip(STATS, ("2", "1", "-1", "0", "1", "0"), strict=True)
]

IMPORTER = Importer(
    kinds={"character": _kind(player=True), "adversary": _kind(player=False)},
    sheets=[
        Sheet(
            "adversary",
            [
                Column("Name", "Wharf Tough"),
                Column("Concept", "Collects for the harbor gang", also=["Description"]),
                *_STATS,
                Column("Skills", "Brawl 2, Intimidation 1"),
                Column("Targets", "Resolve 45"),
                Column("Weapons", "Knife, Revolver"),
                Column("Spells"),
                Column("Disposition", "Hostile"),
                Column("Notes"),
            ],
        ),
        Sheet(
            "weapon",
            [
                Column("Name", "Harpoon Gun"),
                Column("Like", "Rifle"),
                Column("Skill", "Firearms"),
                Column("Speed", "7"),
                Column("Damage", "2d8"),
                Column("Reach", "Near", also=["Range"]),
                Column("Reliability", "80"),
                Column("Galvanic", "0"),
                Column("Unstable", "no"),
                Column("Summary", "Trails a line", also=["Description", "Notes"]),
            ],
            usual={"like": "knife"},
        ),
    ],
)
