"""What happens by itself as a turn starts and ends, in the book's order."""

from nightdeck.engine.events import tell
from nightdeck.games.cybersteel.checks import roll_for, save_check
from nightdeck.games.cybersteel.combat.conditions import end_effects, inflict
from nightdeck.games.cybersteel.combat.fields import end_turn_in_fields
from nightdeck.games.cybersteel.combat.forced import in_hazard, suffer_hazard
from nightdeck.games.cybersteel.combat.harm import death_save, hurt
from nightdeck.games.cybersteel.combatants import Combatant
from nightdeck.games.cybersteel.effects import CONDITIONS, Duration, Effect
from nightdeck.games.cybersteel.procedures import procedures
from nightdeck.games.cybersteel.state import Scene
from nightdeck.games.cybersteel.turn_state import ThisRound, Turn

ONGOING = {"bleeding": "", "burning": "incendiary", "shocked": "shock"}
"""Each one's damage type. Bleeding has none."""


async def start_turn(scene: Scene, actor: Combatant) -> None:
    bodies = scene.sharing_turn(actor)
    ids = [body.id for body in bodies]
    _count_down(scene, ids, "turn-start")
    scene.board.lanes = [lane for lane in scene.board.lanes if lane.by not in ids]
    actor.turn, actor.this_round.acted = Turn(), True
    if not scene.switched("shocked-timing"):
        for body in bodies:
            await _ongoing(scene, body, "shocked")
    for procedure in procedures():
        await procedure.turn_started(scene, actor)


async def end_turn(scene: Scene, actor: Combatant) -> None:
    bodies = [c for c in scene.sharing_turn(actor) if not (c.left or c.beaten)]
    was_dying = actor.dying
    for body in bodies:
        await _ongoing(scene, body, "bleeding", "burning")
        if scene.switched("shocked-timing"):
            await _ongoing(scene, body, "shocked")
        if in_hazard(scene, body):
            await suffer_hazard(scene, body)
        await end_turn_in_fields(scene, body)
        await _saves(scene, body)
    ids = [body.id for body in scene.sharing_turn(actor)]
    _count_down(scene, ids, "turn-end")
    lapse(scene, ids, kept=actor.turn.sustained if actor.turn else [])
    for procedure in procedures():
        await procedure.turn_ending(scene, actor)
    if was_dying and actor.dying:
        await death_save(scene, actor)
    actor.turn = None
    for each in [actor] if actor.secret else scene.present():
        each.aim, each.free_move, each.bonus_actions = None, None, 0


async def end_round(scene: Scene) -> None:
    for each in scene.characters.values():
        if each.this_round.attacked and each.has_injury("cooling-rupture"):
            inflict(scene, each, "overheated")
        each.this_round = ThisRound(earlier_main_actions=each.this_round.main_actions)
        each.regain("round")
    for procedure in procedures():
        await procedure.round_ended(scene)


async def _ongoing(scene: Scene, body: Combatant, *conditions: str) -> None:
    for effect in [e for e in body.effects if e.condition in conditions and e.amount]:
        assert effect.condition
        amounts = [(ONGOING[effect.condition], effect.amount)]
        await hurt(scene, body, amounts, CONDITIONS[effect.condition].name, ongoing=True)


async def _saves(scene: Scene, body: Combatant) -> None:
    for effect in [effect for effect in body.effects if effect.lasts == "save"]:
        physical = not effect.condition or CONDITIONS[effect.condition].physical
        check = save_check(scene, body, f"Save against {effect.name}", physical=physical)
        if not body.beaten and (await roll_for(body, check)).success:
            end_effects(body, lambda each: each is effect)


def _count_down(scene: Scene, whose: list[str], lasts: Duration) -> None:
    for bearer in [c for c in scene.characters.values() if c.effects]:
        due = [e for e in bearer.effects if e.lasts == lasts and (e.timed_by or bearer.id) in whose]
        for effect in due:
            effect.turns = max(0, effect.turns - 1)
        end_effects(bearer, lambda effect: effect.lasts == lasts and not effect.turns)


def lapse(scene: Scene, whose: list[str], kept: list[str]) -> None:
    """End what these combatants were sustaining, but for the sources that are `kept`."""

    def lapsed(effect: Effect) -> bool:
        return effect.lasts == "sustained" and effect.by in whose and effect.source not in kept

    for bearer in [c for c in scene.characters.values() if c.effects]:
        end_effects(bearer, lapsed)
    for field in [field for field in scene.board.fields if field.by in whose]:
        if (name := scene.talent(field.talent).name) not in kept:
            scene.board.fields.remove(field)
            tell(scene.characters[field.by].witnesses, lambda: f"{name} ends.")
