"""The whole catalogue, by kind."""

from nightdeck.engine.catalog import Catalog
from nightdeck.games.cyberspace import catalog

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
