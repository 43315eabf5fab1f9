"""What a HIN does as its Detection rises. The GM picks, and the table carries it out."""

from collections.abc import Iterable, Iterator
from typing import ClassVar, Self

from nightdeck.engine.actions import Action
from nightdeck.engine.events import EVERYONE, tell
from nightdeck.engine.requests import Chosen, Option, ask
from nightdeck.engine.state import THE_GM
from nightdeck.games.cybersteel.ghosting import security, works
from nightdeck.games.cybersteel.ghosting.catalog import DETECTION
from nightdeck.games.cybersteel.ghosting.defenders import challenge, isolate, sealable
from nightdeck.games.cybersteel.ghosting.runs import (
    STAGES,
    Ghost,
    ghosts,
    response,
    strengthen_tether,
    the_ghost,
)
from nightdeck.games.cybersteel.ghosting.state import (
    INTERVENTION,
    INVESTIGATION,
    LOCKDOWN,
    Anchor,
    Hin,
)
from nightdeck.games.cybersteel.state import Scene


def _objectives(hin: Hin) -> list[Anchor]:
    return [
        each for each in hin.anchors.values() if each.objective and not (each.met or each.sealed)
    ]


def _autopilot(hin: Hin) -> Anchor | None:
    """Of a machine that is still running."""
    anchor = hin.anchors.get("autopilot") if hin.machine else None
    crash = anchor and hin.work("crash", anchor.id)
    return None if crash and crash.done else anchor


def _open_to(ghost: Ghost) -> Iterator[Option]:
    """The gravest first. Each stage can do whatever a lower one could."""
    hin = ghost.hin
    if hin.detection == LOCKDOWN and _autopilot(hin):
        yield Option("shutdown", "The machine shuts itself down")
    if hin.detection == LOCKDOWN and _objectives(hin):
        yield Option("objective", "The objective is sealed")
    if hin.detection >= INTERVENTION:
        yield from security.options(ghost.scene)
    if hin.detection >= INVESTIGATION and ghost.traceable:
        yield Option("trace", f"{ghost.name}'s Data Tether grows clearer")
    if hin.detection >= INVESTIGATION and sealable(ghost):
        yield Option("seal", "A route or an Anchor is sealed")
    yield Option("challenge", f"{ghost.name} is Challenged")


async def _carry_out(ghost: Ghost, chosen: Chosen) -> None:
    hin = ghost.hin
    match chosen.id:
        case "shutdown" if anchor := _autopilot(hin):
            crash = works.begin(ghost, "crash", anchor)
            works.complete(ghost, crash, anchor)
            crash.by = ""  # The Ghost cannot release what is not theirs.
            tell(EVERYONE, lambda: f"{hin.name} shuts itself down, until it is rebooted.")
        case "objective":
            for each in _objectives(hin):
                each.sealed = True
            tell(EVERYONE, lambda: f"{hin.name} seals what it guards, until that is Overridden.")
        case "trace":
            strengthen_tether(ghost)
        case "seal":
            await isolate(ghost)
        case "challenge":
            challenge(ghost)
        case _:
            security.carry_out(ghost.scene, chosen, f"security is looking for {ghost.name}.")


class AnswerDetection(Action[Scene]):
    """It is offered from a mark until it is taken, and holds nobody up meanwhile."""

    ghost: str

    by_gm: ClassVar[bool] = True
    for_bots: ClassVar[bool] = False

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        due = (each for each in ghosts(state) if each.hin.answered < each.hin.detection)
        return [cls(who, each.body.id) for each in due]

    def subject(self) -> str:
        return f"hin:ghost:{self.ghost}"

    def label(self, state: Scene) -> str:
        return f"Carry out the {DETECTION[STAGES[the_ghost(state, self.ghost).hin.detection]].name}"

    async def perform(self, state: Scene) -> None:
        ghost, taken = the_ghost(state, self.ghost), list[str]()
        hin = ghost.hin
        hin.answered = hin.detection
        question = f"{response(hin, hin.detection)} What does that mean for {ghost.name}?"
        while "done" not in taken:
            options = [each for each in _open_to(ghost) if each.id not in taken]
            options.append(Option("done", "That is all", takes_note=True))
            chosen = await ask(THE_GM, "detection", question, options)
            taken.append(chosen.id)
            await _carry_out(ghost, chosen)
