"""The `[social]` table of a scenario file."""

from typing import Annotated

import msgspec
from msgspec import Meta

from nightdeck.engine.schema import at
from nightdeck.engine.state import Record
from nightdeck.errors import BadInput
from nightdeck.games.cybersteel.social.petitions import MOST_PETITIONS
from nightdeck.games.cybersteel.social.state import MOST_CIRCUMSTANCES, Case, Petition
from nightdeck.games.cybersteel.state import Scene
from nightdeck.names import find


class Keys(Record):
    petitions: Annotated[list[Case], Meta(max_length=MOST_PETITIONS)] = []


def set_up(scene: Scene, keys: Keys) -> None:
    """The crew and the prepared scenes are there, and the first is about to open."""
    for n, case in enumerate(keys.petitions):
        with at("petitions", n):
            scene.social.prepared.append(_petition(scene, case))


def _petition(scene: Scene, case: Case) -> Petition:
    petition, scenes = Petition(**msgspec.structs.asdict(case), stated=True), scene.operation.scenes
    with at("scene"):
        petition.scene = find("scene", case.scene, scenes) if case.scene else next(iter(scenes))
    with at("objective"):
        objectives = scenes[petition.scene].goal.objectives
        petition.objective = case.objective and find("objective", case.objective, objectives)
    with at("surprises"):
        petition.surprises = case.surprises and find("scene", case.surprises, scenes)
    with at("circumstances"):
        if len(case.circumstances) > MOST_CIRCUMSTANCES:
            raise BadInput("an exchange takes two modifiers at most")
    return petition
