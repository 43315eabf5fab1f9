"""The numbers and tables that `data/reference.toml` quotes, taken from the rules themselves."""

from functools import cache

from nightdeck.engine.topics import Rows, Topic, Topics
from nightdeck.games.cyberspace import catalog, checks, modifiers, sheet
from nightdeck.games.cyberspace.actions import jacking, rights
from nightdeck.games.cyberspace.actions.data import STREAMING
from nightdeck.games.cyberspace.cards import JOKER_BONUS
from nightdeck.games.cyberspace.figures import MOST_WOUNDS, SESSION_BENNIES
from nightdeck.games.cyberspace.personas import MOST_SUPPORT
from nightdeck.games.cyberspace.powers import CASTING
from nightdeck.games.cyberspace.security import alerts, authority, fallout
from nightdeck.games.cyberspace.state import House


@cache
def _written() -> dict[str, Topic]:
    return catalog.table("reference", Topic)


def _values(house: House | None) -> dict[str, object]:
    return {
        # The other house values, such as how soon guards come, are for the GM alone.
        "dump_shock": (house or House()).dump_shock,
        "alerts": alerts,
        "authority": authority,
        "checks": checks,
        "rights": rights,
        "sheet": sheet,
        "modifiers": modifiers,
        "bennies": SESSION_BENNIES,
        "joining": jacking.JOINING,
        "joker": JOKER_BONUS,
        "most_support": MOST_SUPPORT,
        "most_wounds": MOST_WOUNDS,
        "risky": fallout.RISKY_PENALTY,
        "streaming": STREAMING,
    }


@cache
def _tables() -> dict[str, Rows]:
    ways_in = ((a.name, f"{a.login:+}", f"{a.lockpicking:+}") for a in catalog.ACCESS.values())
    penalties = *catalog.BANDWIDTHS.values(), *catalog.DISTANCES.values()
    commands = ((c.name, catalog.RIGHTS[c.needs]) for c in catalog.COMMANDS.values())
    classes = ((c.name, f"{c.steps:+}", str(c.cost)) for c in catalog.ICE_CLASSES.values())
    arts = ((art.replace("-", " ").title(), str(n)) for art, n in CASTING.items())
    return {
        "logging-in": [("Way in", "Login", "Lockpicking after"), *ways_in],
        "connection": [
            ("On the path", "Modifier"),
            *((p.name, str(p.modifier)) for p in penalties),
        ],
        "commands": [("Command", "Least rights"), *commands],
        "alerts": [("Level", "Effect"), *((a.name, a.summary) for a in catalog.ALERTS.values())],
        "ice": [("Class", "Die types from the network's", "Capacity"), *classes],
        "powers": [("Background", "Casting"), *arts],
    }


TOPICS = Topics(_written, _values, _tables)
