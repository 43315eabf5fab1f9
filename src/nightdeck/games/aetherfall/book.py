"""What can be used with no table: the whole catalogue by kind, the rulings and a plain check."""

from nightdeck.engine.catalog import Catalog
from nightdeck.engine.game import Book
from nightdeck.games.aetherfall import catalog
from nightdeck.games.aetherfall.bare_checks import PlainPercentile

CATALOG: Catalog = {
    "skill": catalog.SKILLS,
    "difficulty": catalog.DIFFICULTIES,
    "consequence": catalog.CONSEQUENCES,
    "disposition": catalog.ATTITUDES,
    "roleplay": catalog.ROLEPLAY,
    "range-band": catalog.BANDS,
    "chase-action": catalog.CHASE_ACTIONS,
    "complication": catalog.COMPLICATIONS,
    "vehicle": catalog.VEHICLES,
    "engine-failure": catalog.ENGINE_FAILURES,
    "weapon": catalog.WEAPONS,
    "malfunction": catalog.MALFUNCTIONS,
    "baseline": catalog.BASELINES,
    "tracking": catalog.TRACKING,
    "spell": catalog.SPELLS,
    "spell-tier": catalog.SPELL_TIERS,
    "wild-effect": catalog.WILD_EFFECTS,
    "analog": catalog.ANALOGS,
    "device-class": catalog.DEVICE_CLASSES,
    "rarity": catalog.RARITIES,
    "station": catalog.STATIONS,
    "cost-tier": catalog.COST_TIERS,
    "ledger": catalog.LEDGER,
    "payout": catalog.PAYOUTS,
    "backing": catalog.BACKING,
}

BOOK = Book(
    id="aetherfall",
    title="Aetherfall",
    plain_check=PlainPercentile,
    catalog=CATALOG,
    rulings=catalog.RULINGS,
)
"""It imports none of the rules of play, so that a command that needs only this starts at once."""
