"""A table as a scenario file: the scene in hand, as it stands between fights, and those to come."""

from msgspec.structs import replace

from nightdeck.engine.state import part_of
from nightdeck.games.cybersteel.board import hexes
from nightdeck.games.cybersteel.board.hexes import Hex
from nightdeck.games.cybersteel.board.painting import make_room
from nightdeck.games.cybersteel.campaign import export as campaign
from nightdeck.games.cybersteel.combatants import Combatant
from nightdeck.games.cybersteel.files.entries import (
    AdversaryEntry,
    CombatantEntry,
    GoalEntry,
    MapEntry,
    SceneEntry,
    TrackerEntry,
    WrittenDown,
)
from nightdeck.games.cybersteel.files.stages import Stages
from nightdeck.games.cybersteel.ghosting import scenario as ghosting
from nightdeck.games.cybersteel.gm_tools import give_control
from nightdeck.games.cybersteel.mythos import scenario as mythos
from nightdeck.games.cybersteel.namesakes import true_name
from nightdeck.games.cybersteel.procedures import outlined
from nightdeck.games.cybersteel.scenario import CybersteelScenario
from nightdeck.games.cybersteel.scenes import crew_of
from nightdeck.games.cybersteel.social import scenario as social
from nightdeck.games.cybersteel.state import Prepared, Scene
from nightdeck.games.cybersteel.tables import copy_of


def scenario_of(scene: Scene) -> CybersteelScenario:
    scene = copy_of(scene)
    _return_machines(scene)
    _raise_a_fallen_crew(scene)
    stages, crew = Stages(scene), crew_of(scene)
    machines = [each for each in crew.values() if not (each.is_operator or each.dead)]
    return CybersteelScenario(
        game="cybersteel",
        title=scene.title,
        house=scene.house,
        crew=[entry_of(each) for each in scene.operators()],
        machines=[entry_of(each, crew.get(each.controller)) for each in machines],
        trackers=[TrackerEntry(**part_of(each, TrackerEntry)) for each in scene.trackers.values()],
        scenes=[_scene(scene, stage) for stage in stages.values()],
        campaign_keys=campaign.keys_of(scene),
        social_keys=social.keys_of(scene, stages),
        ghosting_keys=ghosting.keys_of(scene, stages),
        mythos_keys=mythos.keys_of(scene, stages),
    )


def entry_of(combatant: Combatant, controller: Combatant | None = None) -> CombatantEntry:
    entry = CombatantEntry(**part_of(combatant, WrittenDown), name=combatant.name)
    entry.controller = controller.name if controller and not controller.is_machine else None
    entry.effects = [each for each in entry.effects if each.lasts == "treated"]
    entry.used = {id: until for id, until in entry.used.items() if until == "operation"}
    entry.durability = entry.durability or int(not entry.archetype)
    return entry


def _return_machines(scene: Scene) -> None:
    """What has been Hijacked or Seized, or has fallen back, is written as its owner's."""
    for id, owner in scene.steeljacking.owners.items():
        machine = scene.characters[id]
        give_control(machine, scene.characters.get(owner.operator))
        machine.side = owner.side
    scene.steeljacking.taken = []


def _raise_a_fallen_crew(scene: Scene) -> None:
    """With nobody standing, the scene would be lost before it began."""
    operators = scene.operators()
    if all(each.down for each in operators):
        for each in operators:
            each.harm = 0
            each.come_round()


def _scene(scene: Scene, stage: Prepared) -> SceneEntry:
    """Objectives are to be met afresh, and whoever has fallen or left is not written."""
    crew = crew_of(scene) if stage.cast is scene.characters else {}
    cast = {id: c for id, c in stage.cast.items() if c.able and id not in crew}
    goal = GoalEntry(**part_of(stage.goal, GoalEntry, objectives=[*stage.goal.objectives]))
    goal.defeat_opposition &= any(c.side == "opposition" and not c.secret for c in cast.values())
    return SceneEntry(
        name=stage.name,
        briefing=stage.briefing,
        notes=stage.notes,
        goal=goal,
        map=_map(scene, stage, list(crew.values())) if stage.board.rows else None,
        surprised=stage.surprised,
        opposition=[
            _adversary(each, cast.get(each.controller))
            for each in sorted(cast.values(), key=lambda each: each.controller in cast)
        ],
    )


def _adversary(combatant: Combatant, controller: Combatant | None) -> AdversaryEntry:
    renumbered = true_name(combatant) != combatant.name
    return AdversaryEntry(
        **part_of(entry_of(combatant, controller), CombatantEntry),
        at=hexes.name_of(combatant.at) if combatant.at else "",
        secret=combatant.secret,
        called=true_name(combatant) if combatant.secret and renumbered else None,
        ally=combatant.side == "crew",
    )


def _map(scene: Scene, stage: Prepared, crew: list[Combatant]) -> MapEntry:
    board, things = stage.board, outlined(scene)
    written = Stages(scene)
    return MapEntry(
        "".join(f"{' ' * (n % 2)}{' '.join(row)}\n" for n, row in enumerate(board.rows)),
        [hexes.name_of(hex) for hex in _entry(stage, crew)],
        board.stormy,
        {
            things[id].full_name: " ".join(map(hexes.name_of, area))
            for id, area in board.outlines.items()
            if id in things and written.has(things[id].scene)
        },
    )


def _entry(stage: Prepared, crew: list[Combatant]) -> list[Hex]:
    """The crew comes in where it stands, unless it has not moved from where it came in."""
    crew = sorted(crew, key=lambda each: not each.is_operator)
    arriving = {each.id: replace(each, at=None) for each in crew}
    make_room(Scene(title=stage.name, board=stage.board, characters=stage.cast | arriving))
    moved = any(each.at != arriving[each.id].at for each in crew)
    return [each.at for each in crew if each.at] if moved else stage.board.entry
