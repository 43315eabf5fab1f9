"""Cybersteel's operators, adversaries and machines as records, and its spreadsheets' columns."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import asdict

from nightdeck.engine.events import GM_ONLY, tell
from nightdeck.engine.importing import Importer, Kind, Totals, namesake
from nightdeck.engine.schema import written
from nightdeck.engine.state import GM, Record, part_of
from nightdeck.errors import BadInput
from nightdeck.games.cybersteel.book import CATALOG, Own
from nightdeck.games.cybersteel.combatants import Combatant
from nightdeck.games.cybersteel.export import entry_of
from nightdeck.games.cybersteel.files.entries import CombatantEntry, WrittenDown
from nightdeck.games.cybersteel.gm_tools import join
from nightdeck.games.cybersteel.importers.columns import SHEETS
from nightdeck.games.cybersteel.stat_blocks import Attributes, StatBlock, Stats
from nightdeck.games.cybersteel.state import Scene
from nightdeck.games.cybersteel.tables import copy_of
from nightdeck.names import new_id, slug

_REPORTED = ("level", "durability", "armor_tier", "speed", "stability", "attributes")
"""The import's report shows these, so they stand even where they have their usual values."""


def _totals(entry: CombatantEntry, own: Own) -> Totals:
    if not (entry.durability or entry.archetype):
        raise BadInput("give it an 'archetype' or a 'durability'")
    made = Combatant.of(entry, id=new_id(entry.name, [GM]), name=entry.name, side="crew")
    numbers = {"level": entry.level, "durability": made.full, "speed": entry.speed}
    return {**numbers, **asdict(entry.attributes)}


def _lay_over(old: Record, new: Record, usual: Record) -> None:
    """What a record leaves out stays: a spreadsheet has only some of the columns."""
    for field in usual.__struct_fields__:
        value, unsaid = getattr(new, field), getattr(usual, field)
        if isinstance(value, Record) and field not in _REPORTED:
            _lay_over(getattr(old, field), value, unsaid)
        elif value != unsaid or field in _REPORTED:
            setattr(old, field, value)


def _update(combatant: Combatant, entry: CombatantEntry) -> None:
    _lay_over(combatant, copy_of(entry), Stats())
    combatant.concept = entry.concept or combatant.concept
    combatant.notes = combatant.notes or entry.notes
    tell(GM_ONLY, lambda: f"{combatant.name} is updated.")


def _admit_operator(scene: Scene, entry: CombatantEntry) -> None:
    if old := namesake(scene.characters, entry.name):
        if not old.is_operator:
            raise BadInput("an adversary or a machine has that name already")
        _update(old, entry)
        return
    block = StatBlock(name=entry.name, summary=entry.concept, stats=entry)
    newcomer = join(scene, block, entry.name, "crew")
    for field, value in part_of(entry, WrittenDown, seat=newcomer.id).items():
        setattr(newcomer, field, value)


def _admit_block(kind: str, scene: Scene, entry: CombatantEntry) -> None:
    """It joins the GM's own stat blocks, from which any number can be brought in."""
    in_book = any(slug(entry.name) in table for table in CATALOG.values())
    name = f"{entry.name} (imported)" if in_book else entry.name
    earlier = scene.own.tables[kind].pop(slug(name), None)
    block = earlier or StatBlock(name=name, summary="", stats=Stats())
    _lay_over(block.stats, entry, Stats())
    keys = {
        "name": name,
        "like": next(iter(CATALOG[kind])),
        "summary": entry.concept or block.summary,
        "notes": block.notes or entry.notes,
        "stats": written(block.stats),
        "sale": block.sale and asdict(block.sale),
    }
    scene.own.add(kind, keys, CATALOG)
    tell(GM_ONLY, lambda: f"{name} can be brought in.")
    old = namesake(scene.characters, entry.name)
    if old and not old.is_operator and old.is_machine == (block.stats.body != "living"):
        _update(old, entry)


def _blocks(kind: str, scene: Scene) -> Iterator[CombatantEntry]:
    """Those of this scene and of the scenes to come, and then the GM's own stat blocks."""
    casts = [scene.characters, *(prepared.cast for prepared in scene.operation.scenes.values())]
    cast = {id: each for held in reversed(casts) for id, each in held.items()}
    for each in cast.values():
        if not each.is_operator and each.is_machine == (kind == "machine"):
            yield entry_of(each)
    for id, block in scene.own.tables[kind].items():
        if id not in cast:
            about = {"name": block.name, "concept": block.summary, "notes": block.notes}
            yield CombatantEntry(**asdict(block.stats), **about)


_kind = partial(
    Kind,
    entry=CombatantEntry,
    totals=_totals,
    correctable=(
        *("concept", "level", "durability", "armor_tier", "speed", "stability"),
        *(f"attributes.{attribute}" for attribute in Attributes.__struct_fields__),
        "skills",
    ),
)

IMPORTER = Importer[Scene](
    kinds={
        "character": _kind(
            admit=_admit_operator,
            held=lambda scene: [entry_of(c) for c in scene.characters.values() if c.is_operator],
        ),
        **{
            kind: _kind(admit=partial(_admit_block, kind), held=partial(_blocks, kind))
            for kind in ("adversary", "machine")
        },
    },
    sheets=SHEETS,
)
