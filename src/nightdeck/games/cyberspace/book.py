"""What can be used with no table: the whole catalogue by kind, the rulings and a trait roll."""

from nightdeck.engine.catalog import Catalog
from nightdeck.engine.game import Book
from nightdeck.games.cyberspace import catalog
from nightdeck.games.cyberspace.bare_checks import PlainTrait

CATALOG: Catalog = {
    "skill": catalog.SKILLS,
    "deck": catalog.DECKS,
    "hard-point": catalog.HARD_POINTS,
    "weapon": catalog.WEAPONS,
    "power": catalog.POWERS,
    "edge": catalog.EDGES,
    "core-edge": catalog.CORE_EDGES,
    "mode": catalog.MODES,
    "node": catalog.NODE_TYPES,
    "access": catalog.ACCESS,
    "trap": catalog.TRAPS,
    "bandwidth": catalog.BANDWIDTHS,
    "distance": catalog.DISTANCES,
    "command": catalog.COMMANDS,
    "alert": catalog.ALERTS,
    "load": catalog.LOADS,
    "wealth": catalog.WEALTH,
    "ice-class": catalog.ICE_CLASSES,
    "ice-function": catalog.ICE_FUNCTIONS,
    "ice-power": catalog.ICE_POWERS,
}

BOOK = Book(
    id="cyberspace",
    title="Savage Worlds cyberspace",
    plain_check=PlainTrait,
    catalog=CATALOG,
    rulings=catalog.RULINGS,
)
