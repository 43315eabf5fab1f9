"""A Redirect changes the threat layout. The GM says how, and the table carries it out."""

from nightdeck.engine.events import EVERYONE, tell
from nightdeck.engine.requests import Option, ask
from nightdeck.engine.state import THE_GM
from nightdeck.games.cybersteel.combatants import Combatant
from nightdeck.games.cybersteel.ghosting import security
from nightdeck.games.cybersteel.ghosting.defenders import isolate, sealable
from nightdeck.games.cybersteel.ghosting.runs import Ghost
from nightdeck.games.cybersteel.state import Prepared, Scene


def _could_be_surprised(scene: Scene) -> dict[str, tuple[str, Scene | Prepared]]:
    """This scene before its fight, and those to come."""
    stages: dict[str, tuple[str, Scene | Prepared]] = {}
    if security.foes(scene) and not scene.round:
        stages["surprise"] = "here", scene
    for id, later in scene.operation.scenes.items():
        if later.cast and not later.result:
            stages[f"surprise-{id}"] = f"in {later.name}", later
    return {id: stage for id, stage in stages.items() if not stage[1].surprised}


async def draw_off(scene: Scene) -> None:
    """The GM is always asked, so that being asked tells the players nothing."""
    while True:
        foes = security.foes(scene)
        options = [Option(id, f"{foe.name} is drawn off") for id, foe in foes.items()]
        unready = _could_be_surprised(scene)
        options += [Option(id, f"They are Surprised {where}") for id, (where, _) in unready.items()]
        options.append(Option("done", "That is all", takes_note=True))
        chosen = await ask(THE_GM, "redirect", "How does the threat layout change?", options)
        if chosen.id == "done":
            break
        if chosen.id in unready:
            unready[chosen.id][1].surprised = "opposition"
            tell(
                EVERYONE, lambda: "The opposition is looking the wrong way, and will be Surprised."
            )
        else:
            _send_away(scene, foes[chosen.id])
    if chosen.note:
        tell(EVERYONE, lambda: chosen.note)


def _send_away(scene: Scene, foe: Combatant) -> None:
    for each in (foe, *scene.riders(foe)):
        each.left = True
    tell(foe.witnesses, lambda: f"{foe.name} is drawn off.")


async def backfire(ghost: Ghost) -> None:
    options = security.options(ghost.scene)
    options += [Option("seal", "A route closes")] * bool(sealable(ghost))
    options.append(security.SOMETHING_ELSE)
    chosen = await ask(THE_GM, "redirect", "Where does their attention go?", options)
    if chosen.id == "seal":
        await isolate(ghost)
    else:
        security.carry_out(ghost.scene, chosen, "a Redirect sent them toward the crew.")
