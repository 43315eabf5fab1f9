"""Getting out of a HIN, and what that leaves behind."""

from collections.abc import Iterable, Iterator
from typing import Any, ClassVar, Self

from nightdeck.engine.checks import Check
from nightdeck.engine.events import EVERYONE, tell
from nightdeck.games.cybersteel.catalog import Component
from nightdeck.games.cybersteel.checks import roll_for
from nightdeck.games.cybersteel.combatants import Combatant
from nightdeck.games.cybersteel.ghosting import works
from nightdeck.games.cybersteel.ghosting.access import Connected
from nightdeck.games.cybersteel.ghosting.catalog import EXITS
from nightdeck.games.cybersteel.ghosting.defenders import defender_check
from nightdeck.games.cybersteel.ghosting.runs import Ghost, strengthen_tether
from nightdeck.games.cybersteel.ghosting.state import INTERVENTION, INVESTIGATION, LOCKDOWN
from nightdeck.games.cybersteel.rolls.skill_checks import opposed_check
from nightdeck.games.cybersteel.state import Scene

AFTERMATH_KEPT = 6
NOTICE = (
    f"Whatever is being sustained ends. From Detection {INVESTIGATION} the trace has to be dealt "
    f"with, and from {INTERVENTION} the way out is contested."
)


class Disconnect(Connected):
    exit: str

    tags: ClassVar[tuple[str, ...]] = ()

    @classmethod
    def open_to(cls, ghost: Ghost) -> Iterable[Self]:
        traced = ghost.hin.detection >= INVESTIGATION or ghost.run.tether
        return [cls(ghost.body.id, id) for id in EXITS if traced or id in ("clean", "emergency")]

    def subject(self) -> str:
        return "hin:exit"

    def label(self, state: Scene) -> str:
        watched = self.exit == "clean" and self.ghost(state).hin.detection >= INVESTIGATION
        return "Exit, leaving evidence" if watched else EXITS[self.exit].name

    def component(self, scene: Scene) -> Component:
        return "free" if self.exit == "emergency" else "maneuver"

    def rule_objections(self, scene: Scene, actor: Combatant) -> Iterator[str]:
        if self.exit == "transfer" and not actor.link.relays:
            yield "That takes a prepared relay, Contact or device. The GM can add one to the sheet."
        if self.exit != "emergency" and (source := actor.forbidden_by(["hin-travel"])):
            yield f"{source}: only an Emergency Disconnect will do."

    def preview(self, state: Scene, seat: str) -> Check[Any] | None:
        ghost = self.ghost(state)
        mine, hin = ghost.check(EXITS[self.exit].name), ghost.hin
        if self.exit == "emergency":
            return None
        if hin.detection < INTERVENTION:
            return mine if self.exit == "false-route" else None
        best = max(hin.deployed, key=lambda each: each.percent, default=None)
        return opposed_check(state.rulings, mine, defender_check(state, best)) if best else mine

    async def carry_out(self, ghost: Ghost) -> None:
        check = self.preview(ghost.scene, ghost.body.seat)
        if check and not (await roll_for(ghost.body, check)).success:
            ghost.run.challenged = False
            tell(EVERYONE, lambda: f"{ghost.name} is still connected.")
            strengthen_tether(ghost)
            return
        if self.exit == "transfer":
            ghost.body.link.relays = max(0, ghost.body.link.relays - 1)
        leave(ghost, self.exit)


def _left_behind(ghost: Ghost, exit: str) -> str:
    hin, found = ghost.hin, ghost.run.tether >= ghost.scene.house.tether_limit
    if hin.detection == LOCKDOWN or found:
        return f"The access point is being hunted. {hin.tether}".strip()
    if exit in ("false-route", "transfer"):
        return "The trace ends somewhere else."
    if exit == "emergency" and (hin.detection or ghost.run.tether):
        return f"The Data Tether is left for them to read. {hin.tether}".strip()
    return "Evidence stays behind." if hin.detection >= INVESTIGATION else "Nothing is left behind."


def leave(ghost: Ghost, exit: str) -> None:
    hin, left = ghost.hin, _left_behind(ghost, exit)
    works.let_go(ghost.scene, hin, ghost.body.id)
    del ghost.scene.ghosting.runs[ghost.body.id]
    hin.aftermath = [*hin.aftermath, f"{ghost.name} is out. {left}"][-AFTERMATH_KEPT:]
    tell(EVERYONE, lambda: f"{ghost.name} is out of {hin.name}. {left}")
