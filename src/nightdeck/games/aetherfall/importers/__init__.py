"""Aetherfall's characters and NPCs as records, and the columns of its spreadsheets."""

from functools import partial

from nightdeck.engine.importing import Column, Importer, Kind, Sheet
from nightdeck.games.aetherfall.catalog import STATS
from nightdeck.games.aetherfall.entries import CharacterEntry
from nightdeck.games.aetherfall.export import entry_of
from nightdeck.games.aetherfall.importers import admitting, report
from nightdeck.games.aetherfall.state import Scene


def _kind(*, player: bool) -> Kind[Scene]:
    return Kind(
        entry=CharacterEntry,
        totals=report.totals,
        outline=report.outline,
        admit=partial(admitting.admit, player=player),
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
                Column("Path"),
                Column("Vehicle"),
                Column("Tier size"),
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
