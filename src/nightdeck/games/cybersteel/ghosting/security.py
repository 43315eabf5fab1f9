"""A HIN's physical response: somebody comes for the crew, or the target gains ground."""

from nightdeck.engine.events import EVERYONE, tell
from nightdeck.engine.requests import Chosen, Option
from nightdeck.games.cybersteel.campaign.common import running_tracker
from nightdeck.games.cybersteel.combat.conditions import bring_out
from nightdeck.games.cybersteel.combatants import Combatant
from nightdeck.games.cybersteel.state import Scene
from nightdeck.games.cybersteel.trackers import mark

SOMETHING_ELSE = Option("else", "Something else", takes_note=True)


def foes(scene: Scene) -> dict[str, Combatant]:
    """Secret or not, each by the id of an option that names it."""
    everyone = scene.characters.values()
    return {f"foe-{c.id}": c for c in everyone if c.side == "opposition" and c.able}


def options(scene: Scene) -> list[Option]:
    waiting = [(id, foe) for id, foe in foes(scene).items() if foe.secret]
    found = [Option(id, f"{foe.name} comes for the crew") for id, foe in waiting]
    if tracker := running_tracker(scene):
        found.append(Option("mark", f"Mark {tracker.name}: Position"))
    return found


def carry_out(scene: Scene, chosen: Chosen, why: str) -> None:
    """One of `options`, or else whatever the GM has noted."""
    if foe := foes(scene).get(chosen.id):
        bring_out(scene, foe)
    elif chosen.id == "mark" and (tracker := running_tracker(scene)):
        mark(scene, tracker, "position", why)
    elif chosen.note:
        tell(EVERYONE, lambda: chosen.note)
