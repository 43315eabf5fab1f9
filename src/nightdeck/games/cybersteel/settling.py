"""What follows by itself from any action or edit."""

from nightdeck.games.cybersteel.board import places
from nightdeck.games.cybersteel.combat.conditions import end_effects
from nightdeck.games.cybersteel.combat.upkeep import lapse
from nightdeck.games.cybersteel.combatants import Combatant
from nightdeck.games.cybersteel.effects import Effect
from nightdeck.games.cybersteel.goals import judge
from nightdeck.games.cybersteel.namesakes import introduce_the_rest
from nightdeck.games.cybersteel.procedures import procedures
from nightdeck.games.cybersteel.state import Scene


def settle(scene: Scene) -> None:
    """After an edit, which may have changed anything."""
    introduce_the_rest(scene)
    for each in scene.characters.values():
        if each.current and not each.dead:
            each.come_round()
    for procedure in procedures():
        procedure.edited(scene)
    settle_move(scene)


def settle_move(scene: Scene) -> None:
    board = scene.board
    for each in scene.characters.values():
        if each.effects and any(effect.by for effect in each.effects):
            end_effects(each, lambda effect: _has_slipped(scene, each, effect))
        if (each.turn or board.lanes or board.fields) and not each.able:
            _let_go(scene, each)
    for procedure in procedures():
        procedure.settle(scene)
    judge(scene)


def _has_slipped(scene: Scene, bearer: Combatant, effect: Effect) -> bool:
    """A Grab ends on separation, and what is sustained ends when its source falls."""
    if not effect.by or not (effect.condition == "grabbed" or effect.lasts == "sustained"):
        return False
    source = scene.characters.get(effect.by)
    if not source or not source.able:
        return True
    return effect.condition == "grabbed" and places.distance(scene, source, bearer) > 1


def _let_go(scene: Scene, fallen: Combatant) -> None:
    board = scene.board
    if board.lanes:
        board.lanes = [lane for lane in board.lanes if lane.by != fallen.id]
    if board.fields:
        lapse(scene, [fallen.id], kept=[])
    if fallen.left:
        fallen.turn = None
