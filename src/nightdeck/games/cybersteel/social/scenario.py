"""The `[social]` table of a scenario file."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from nightdeck.engine.schema import at
from nightdeck.engine.state import Line, Record, part_of
from nightdeck.errors import BadInput
from nightdeck.games.cybersteel.campaign.common import free_id
from nightdeck.games.cybersteel.files.stages import Stages
from nightdeck.games.cybersteel.social.petitions import MOST_PETITIONS
from nightdeck.games.cybersteel.social.state import (
    MOST_CIRCUMSTANCES,
    Agreement,
    Case,
    NoRoll,
    Petition,
    Position,
    Strength,
)
from nightdeck.games.cybersteel.state import Scene
from nightdeck.names import find


class PetitionEntry(Case, kw_only=True):
    position: Position = "listening"
    rank: Strength = 1
    stated: bool = True
    no_roll: NoRoll | None = None
    demand: Line = ""
    pledges: Annotated[list[str], Meta(max_length=100)] = []


class Keys(Record):
    petitions: Annotated[list[PetitionEntry], Meta(max_length=MOST_PETITIONS)] = []
    agreements: Annotated[list[Agreement], Meta(max_length=100)] = []


def set_up(scene: Scene, keys: Keys) -> None:
    """The crew and the prepared scenes are there, and the first is about to open."""
    for n, case in enumerate(keys.petitions):
        with at("petitions", n):
            scene.social.prepared.append(_petition(scene, case))
    agreements, scenes = scene.social.agreements, scene.operation.scenes
    for n, each in enumerate(keys.agreements):
        with at("agreements", n, "surprises"):
            later = each.surprises and find("scene", each.surprises, scenes)
        agreements[free_id(each.npc, agreements)] = replace(each, surprises=later)


def keys_of(scene: Scene, stages: Stages) -> Keys:
    social = scene.social
    due = [replace(each, scene=scene.operation.current) for each in social.petitions.values()]
    due += [each for each in social.prepared if each.scene in stages]
    return Keys(
        [_entry(each, stages) for each in due],
        [replace(a, surprises=stages.name(a.surprises)) for a in social.agreements.values()],
    )


def _entry(petition: Petition, stages: Stages) -> PetitionEntry:
    return replace(
        PetitionEntry(**part_of(petition, PetitionEntry)),
        scene=stages.name(petition.scene),
        surprises=stages.name(petition.surprises),
        objective=stages.objective(petition.scene, petition.objective),
        circumstances=petition.circumstances[:MOST_CIRCUMSTANCES],
    )


def _petition(scene: Scene, case: PetitionEntry) -> Petition:
    petition, scenes = Petition(**part_of(case, PetitionEntry)), scene.operation.scenes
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
