"""What can be used with no table."""

from nightdeck.engine.catalog import Catalog
from nightdeck.engine.game import Book
from nightdeck.games.cyberdiving import catalog
from nightdeck.games.cyberdiving.bare_checks import PlainSkill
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

BOOK = Book(
    id="cyberdiving",
    title="Cyberdiving in 2069",
    plain_check=PlainSkill,
    catalog=CATALOG,
    rulings=catalog.RULINGS,
)
