"""Installs, links, control states and fallbacks, and what each specialist hands the table."""

from nightdeck.engine.catalog import Catalog, Entry
from nightdeck.games.cybersteel.tables import table


class FallbackOrder(Entry):
    allows: list[str] = []
    """The parts of a turn that the machine then has for itself."""


def _list(name: str) -> dict[str, Entry]:
    return table(f"steeljacking/{name}", Entry)


INSTALLS = _list("installs")
LINKS = _list("links")
CONTROL_STATES = _list("control")
FALLBACKS = table("steeljacking/fallbacks", FallbackOrder)
MACHINE_RESPONSES = _list("responses")

KINDS: Catalog = {
    "install": INSTALLS,
    "link": LINKS,
    "control-state": CONTROL_STATES,
    "fallback": FALLBACKS,
    "machine-response": MACHINE_RESPONSES,
    "interlock": _list("interlocks"),
}
