"""A rules engine and live table for tabletop role-playing games with hacking rules."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from nightdeck.content.scenarios import load as load
    from nightdeck.dice.distribution import estimate as estimate
    from nightdeck.dice.distribution import odds as odds
    from nightdeck.dice.notation.rolling import roll as roll
    from nightdeck.engine.tactics import Bot as Bot
    from nightdeck.errors import BadInput as BadInput
    from nightdeck.errors import Impossible as Impossible
    from nightdeck.errors import Objection as Objection
    from nightdeck.errors import PlayFailed as PlayFailed
    from nightdeck.errors import TooCostly as TooCostly
    from nightdeck.sim.simulation import make_fair as make_fair
    from nightdeck.sim.simulation import simulate as simulate
    from nightdeck.sim.simulation import sweep as sweep

# Imported on first use, so that a command pays only for what it needs.
_HOMES = {
    "load": "nightdeck.content.scenarios",
    "roll": "nightdeck.dice.notation.rolling",
    "odds": "nightdeck.dice.distribution",
    "estimate": "nightdeck.dice.distribution",
    "simulate": "nightdeck.sim.simulation",
    "sweep": "nightdeck.sim.simulation",
    "make_fair": "nightdeck.sim.simulation",
    "Bot": "nightdeck.engine.tactics",
    "PlayFailed": "nightdeck.errors",
    "TooCostly": "nightdeck.errors",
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
