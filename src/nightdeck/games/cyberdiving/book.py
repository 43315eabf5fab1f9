"""The whole catalogue, by kind."""

from nightdeck.engine.catalog import Catalog
from nightdeck.games.cyberdiving import catalog
from nightdeck.games.cyberdiving.software import EFFECTS, SHELVES

CATALOG: Catalog = {
    "interface": catalog.INTERFACES,
    "deck": catalog.DECKS,
    "deck-mod": catalog.DECK_MODS,
    **SHELVES,
    "ranged-effect": EFFECTS,
    "ice": catalog.ICE,
    "credential": catalog.CREDENTIALS,
    "gateway": catalog.GATEWAYS,
    "room": catalog.ROOMS,
    "system-object": catalog.OBJECTS,
    "condition": catalog.CONDITIONS,
}
