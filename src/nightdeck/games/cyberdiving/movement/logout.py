"""The three idle seconds of a safe logout (ruling jack-out)."""

from nightdeck.games.cyberdiving.combat import locks
from nightdeck.games.cyberdiving.combat.ejection import leave
from nightdeck.games.cyberdiving.divers import Diver
from nightdeck.games.cyberdiving.state import Dive

SECONDS = 3
LOGS_OUT = "logs out"


def sit(diver: Diver) -> None:
    """A second counts only if nothing else was done in it."""
    if not (diver.turn.feet or diver.turn.acted):
        diver.turn.first("idle")


async def tick(dive: Dive, diver: Diver) -> None:
    session, turn = diver.session, diver.turn
    if "idle" not in turn.once:
        return
    caught = turn.was_attacked and (dive.lock_on(diver) or diver.has("netted"))
    session.meditated = 0 if caught or "hit" in turn.once else session.meditated + 1
    if session.meditated < SECONDS:
        return
    if await locks.is_captured(dive, diver):
        session.meditated = 0
    else:
        leave(dive, diver, LOGS_OUT)
