"""Ghosting's upkeep in the shared round."""

from collections.abc import Collection, Iterable

from nightdeck.engine.events import EVERYONE, tell
from nightdeck.engine.sums import Term
from nightdeck.engine.tactics import Dial
from nightdeck.games.cybersteel.board.hexes import Hex
from nightdeck.games.cybersteel.combatants import Combatant
from nightdeck.games.cybersteel.ghosting import agora, sensors, works
from nightdeck.games.cybersteel.ghosting.defenders import end_ghosts_turn
from nightdeck.games.cybersteel.ghosting.exits import leave
from nightdeck.games.cybersteel.ghosting.runs import (
    Ghost,
    enter_if_through,
    ghost_of,
    ghosts,
    in_scene,
    is_known,
    respond,
)
from nightdeck.games.cybersteel.procedures import Outlined, Procedure
from nightdeck.games.cybersteel.state import Scene
from nightdeck.games.cybersteel.steeljacking import grips, links


def _is_unplugged(ghost: Ghost) -> bool:
    machine = ghost.scene.characters.get(ghost.hin.machine) if ghost.run.cabled else None
    return bool(machine and links.out_of_reach(ghost.scene, ghost.body, machine, "hard"))


class GhostingProcedure(Procedure):
    def edges(
        self, scene: Scene, roller: Combatant, tags: Collection[str], target: Combatant | None
    ) -> Iterable[Term]:
        unequipped = scene.ghosting.agora and not agora.is_equipped(roller)
        return [("In the Agora without Cyberware", -1)] if unequipped else ()

    def outlines(self, scene: Scene) -> Iterable[Outlined]:
        return sensors.outlines(scene)

    async def moved(self, scene: Scene, mover: Combatant, trodden: set[Hex]) -> None:
        sensors.watch(scene, mover, trodden)

    def scene_opened(self, scene: Scene) -> None:
        ghosting = scene.ghosting
        grips.leave_behind(scene)
        ghosting.agora = scene.operation.current in ghosting.agora_scenes
        if ghosting.agora:
            tell(EVERYONE, lambda: f"This is the Agora. {agora.NOTICE}")
        for ghost in ghosts(scene):
            if not in_scene(scene, ghost.hin):
                leave(ghost, "clean")
        for hin in ghosting.hins.values():
            for work in [w for w in hin.works if w.verb in ("override", *works.CONTROLS)]:
                works.end(scene, hin, work)
        ghosting.hins = {id: hin for id, hin in ghosting.hins.items() if not hin.machine}

    async def turn_ending(self, scene: Scene, actor: Combatant) -> None:
        if ghost := ghost_of(scene, actor.id):
            await end_ghosts_turn(ghost)

    def operation_ended(self, scene: Scene) -> None:
        for ghost in ghosts(scene):
            leave(ghost, "clean")

    def settle(self, scene: Scene) -> None:
        runs = scene.ghosting.runs
        for id in list(runs):
            ghost = ghost_of(scene, id)
            if not ghost:
                del runs[id]
            elif not (ghost.body.able and is_known(scene, ghost.hin)) or _is_unplugged(ghost):
                leave(ghost, "emergency")
            else:
                enter_if_through(ghost)
        for hin in scene.ghosting.hins.values():
            if in_scene(scene, hin):
                respond(hin)
            for work in list(hin.works):
                if work.anchor not in hin.anchors:
                    works.end(scene, hin, work)
                elif work.by not in runs and works.needs_upkeep(work):
                    works.lapse(scene, hin, work)

    def up(self, scene: Scene) -> Iterable[str]:
        """Those who are connected, or else those who could begin a run that nobody has made."""
        ghosting = scene.ghosting
        if any(c.side == "opposition" and c.able for c in scene.present()):
            return ()
        if ghosting.runs:
            return [id for id in ghosting.runs if scene.characters[id].able]
        hins = (hin for hin in ghosting.hins.values() if is_known(scene, hin))
        untried = not scene.result and any(not (hin.machine or hin.aftermath) for hin in hins)
        return [c.id for c in scene.operators() if c.link.tier] if untried else ()

    def left_out(self, scene: Scene) -> Iterable[str]:
        if scene.ghosting.hins:
            yield "Ghosting for anything but an objective, and physical responses to Detection"

    def dials(self, scene: Scene) -> dict[str, Dial]:
        return {
            f"ghosting.hins.{id}.firewall": Dial(f"{hin.name}: Firewall Tier", 1, 4)
            for id, hin in scene.ghosting.hins.items()
        }

    def measures(self, start: Scene, end: Scene) -> dict[str, int]:
        hins = [end.ghosting.hins[id] for id in start.ghosting.hins if id in end.ghosting.hins]
        highest = max((hin.detection for hin in hins), default=0)
        return {"detection": highest} if start.ghosting.hins else {}


PROCEDURE = GhostingProcedure()
