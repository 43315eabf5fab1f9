"""A rules engine and live table for tabletop role-playing games with hacking rules."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from nightdeck.content.scenarios import load as load
    from nightdeck.errors import BadInput as BadInput
    from nightdeck.errors import Impossible as Impossible
    from nightdeck.errors import Objection as Objection

# Imported on first use, so that a command pays only for what it needs.
_HOMES = {
    "load": "nightdeck.content.scenarios",
    "BadInput": "nightdeck.errors",
    "Impossible": "nightdeck.errors",
    "Objection": "nightdeck.errors",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'nightdeck' has no attribute {name!r}")
    globals()[name] = value = getattr(import_module(_HOMES[name]), name)
    return value
