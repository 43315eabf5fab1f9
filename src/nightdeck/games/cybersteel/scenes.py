"""An operation's scenes: opening them, ending it, and what outlives them."""

from collections.abc import Iterable, Iterator
from typing import ClassVar, Self

from nightdeck.engine.actions import Action
from nightdeck.engine.events import EVERYONE, SceneEnds, tell
from nightdeck.engine.requests import Option, ask
from nightdeck.engine.state import THE_GM
from nightdeck.errors import BadInput
from nightdeck.games.cybersteel.board.painting import make_room
from nightdeck.games.cybersteel.combatants import Combatant
from nightdeck.games.cybersteel.effects import MOST_AMOUNT
from nightdeck.games.cybersteel.ghosting.state import Hin
from nightdeck.games.cybersteel.goals import crew_is_down
from nightdeck.games.cybersteel.initiative import end_fight
from nightdeck.games.cybersteel.mythos.state import Zone
from nightdeck.games.cybersteel.namesakes import introduce_the_rest
from nightdeck.games.cybersteel.procedures import procedures
from nightdeck.games.cybersteel.state import Goal, Prepared, Scene
from nightdeck.games.cybersteel.tables import copy_of


def moment(scene: Scene) -> str:
    return f"{scene.operation.ended}/{scene.operation.current}/{scene.fight.rounds_played}"


def crew_of(scene: Scene) -> dict[str, Combatant]:
    """The operators, and the machines that are theirs. One that they have only taken is not."""
    taken = scene.steeljacking.taken
    everyone = (c for c in scene.characters.values() if not (c.secret or c.id in taken))
    return {c.id: c for c in everyone if c.side == "crew" and (c.is_operator or c.is_machine)}


def _set_the_stage(scene: Scene, prepared: Prepared) -> None:
    crew, fresh = crew_of(scene), copy_of(prepared)
    scene.briefing, scene.notes, scene.goal = fresh.briefing, fresh.notes, fresh.goal
    scene.board, scene.surprised, scene.result = fresh.board, fresh.surprised, ""
    scene.characters = crew | {id: c for id, c in fresh.cast.items() if id not in crew}
    _regroup(scene, crew.values())


def _regroup(scene: Scene, crew: Iterable[Combatant]) -> None:
    for each in crew:
        each.at, each.aboard, each.cover, each.found_by = None, "", "none", []
        each.controller = each.controller if each.controller in scene.characters else ""
    make_room(scene)


def leave_scene(scene: Scene) -> None:
    """Everybody who comes through a fight that was won has a Victory, until full recovery."""
    if scene.result == "won" and scene.goal.defeat_opposition and scene.operation.fought:
        for each in scene.operators():
            each.victories = min(MOST_AMOUNT, each.victories + (not each.dead))
    end_fight(scene)


def _unfinished(scene: Scene) -> Iterator[str]:
    if scene.goal.can_be_won and not scene.result:
        yield "This scene has been neither won nor lost."


class OpenScene(Action[Scene]):
    scene: str

    by_gm: ClassVar[bool] = True

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        return [cls(who, id) for id, each in state.operation.scenes.items() if not each.result]

    def label(self, state: Scene) -> str:
        return f"Open the scene: {state.operation.scenes[self.scene].name}"

    def objections(self, state: Scene) -> Iterator[str]:
        yield from _unfinished(state)
        if crew_is_down(state):
            yield "The whole crew is down."
        if state.outcome or (state.campaign.plan and state.campaign.plan.is_closing):
            yield "The operation has been played out."

    async def perform(self, state: Scene) -> None:
        leave_scene(state)
        open_scene(state, self.scene)


async def choose_the_stage(scene: Scene, name: str) -> None:
    """What is on the table after an operation may be its wreckage, or the GM's work on the next."""
    operation, plan = scene.operation, scene.campaign.plan
    if not operation.current:
        # A scene that stood alone becomes the operation's, and so can be left behind.
        operation.scenes = {"first": Prepared(id="first", name=name, result="played")}
        operation.current = "first"
        sites: list[Hin | Zone] = [*scene.ghosting.hins.values(), *scene.mythos.zones.values()]
        for site in sites:
            site.scene = operation.current
    used = operation.fought and all(each.result for each in operation.scenes.values())
    if not (scene.outcome or (used and plan and plan.stage == "planning")):
        return
    options = [
        Option("empty", "On an empty scene"),
        Option("here", "On this scene, with its map, cast and HINs"),
    ]
    chosen = await ask(THE_GM, "stage", "Where is it played?", options)
    leave_scene(scene)
    scene.outcome, operation.fought = "", False
    if chosen.id == "empty":
        # No earlier scene had this id, so none of their HINs or zones comes back.
        id = f"scene-{operation.ended}-{scene.fight.rounds_played}"
        operation.scenes = {id: Prepared(id=id, name=name)}
        open_scene(scene, id)
        return
    id = operation.current
    operation.scenes = {id: Prepared(id=id, name=name, result="played")}
    if scene.result:
        scene.goal, scene.result = Goal(), ""


def open_scene(scene: Scene, id: str) -> None:
    prepared, ended = (
        scene.operation.scenes[id],
        scene.operation.scenes.get(scene.operation.current),
    )
    mark = SceneEnds(f"{scene.title}: {ended.name}", scene.result, is_part=True) if ended else None
    _set_the_stage(scene, prepared)
    scene.operation.current, prepared.result, prepared.cast = id, "played", {}
    tell(EVERYONE, lambda: prepared.name, heading=True, mark=mark)
    introduce_the_rest(scene)
    for procedure in procedures():
        procedure.scene_opened(scene)


def _operation_result(scene: Scene) -> str:
    """It goes as its latest scene went."""
    return "lost" if scene.result == "lost" else "won"


class EndOperation(Action[Scene]):
    by_gm: ClassVar[bool] = True

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        taken_over = any(procedure.closes_operation(state) for procedure in procedures())
        return [] if taken_over or (state.outcome and state.operation.current) else [cls(who)]

    def label(self, state: Scene) -> str:
        return "End the operation, with full recovery"

    def objections(self, state: Scene) -> Iterator[str]:
        yield from _unfinished(state)
        unplayed = [each.name for each in state.operation.scenes.values() if not each.result]
        if unplayed and not crew_is_down(state):
            yield f"{unplayed[0]} has not been played."

    async def perform(self, state: Scene) -> None:
        end_operation(state)


def end_operation(scene: Scene, outcome: str = "") -> None:
    """Rūḥ and Recoveries come back. Injuries and Énergeia wait for treatment or repair."""
    if scene.operation.current:
        scene.outcome = outcome or _operation_result(scene)
    end_fight(scene)
    kept = {id for procedure in procedures() for id in procedure.lasting_trackers(scene)}
    scene.trackers = {id: each for id, each in scene.trackers.items() if id in kept}
    scene.operation.ended, scene.operation.fought = scene.operation.ended + 1, False
    scene.operation.recoveries_spent += sum(each.recoveries_spent for each in scene.operators())
    for each in crew_of(scene).values():
        each.recoveries_spent = each.victories = 0
        each.regain("operation")
        if not (each.is_machine or each.dead):
            each.harm = 0
            each.come_round()
    tell(EVERYONE, lambda: "The operation is over. The crew recovers its Rūḥ and Recoveries.")
    for procedure in procedures():
        procedure.operation_ended(scene)


def carry_over(old: Scene, new: Scene) -> None:
    """The crew takes the place of the new file's, with its harm and its open Trackers."""
    leave_scene(old)
    crew = crew_of(old)
    others = {id: c for id, c in new.characters.items() if id not in crew_of(new)}
    for id in crew.keys() & others.keys():
        raise BadInput(f"the new scene has another {crew[id].name!r}; rename that one")
    new.characters = crew | others
    new.trackers |= old.trackers
    new.operation.ended, new.fight.rounds_played = old.operation.ended, old.fight.rounds_played + 1
    new.operation.fought = old.operation.fought
    _regroup(new, crew.values())
    for procedure in procedures():
        procedure.carry_over(old, new)
