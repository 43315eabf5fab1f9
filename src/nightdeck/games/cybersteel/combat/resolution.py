"""A use from its declaration to its Tier: its price, its targets and its roll."""

from dataclasses import replace

from nightdeck.engine.events import tell
from nightdeck.engine.requests import Chosen, Option, Roll, Rolled, ask, roll_or_choose
from nightdeck.engine.state import THE_GM, Piece
from nightdeck.games.cybersteel.board import areas, places
from nightdeck.games.cybersteel.board.hexes import Hex
from nightdeck.games.cybersteel.board.state import Field
from nightdeck.games.cybersteel.checks import use_up
from nightdeck.games.cybersteel.combat.conditions import gain_heat, reveal
from nightdeck.games.cybersteel.combat.reactions import react
from nightdeck.games.cybersteel.combat.targeting import attack_check, proposed_sight
from nightdeck.games.cybersteel.combat.tier_lines import apply_line
from nightdeck.games.cybersteel.combat.use import Use
from nightdeck.games.cybersteel.combatants import Combatant
from nightdeck.games.cybersteel.effects import MOST_AMOUNT
from nightdeck.games.cybersteel.procedures import procedures
from nightdeck.games.cybersteel.rolls.power_roll import PowerResult, PowerRoll
from nightdeck.games.cybersteel.state import Scene
from nightdeck.games.cybersteel.turn_state import FreeMove
from nightdeck.names import listed

_COVERS = [Option(id, f"Rule it: {id.replace('none', 'no cover')}") for id in places.COVER_BANES]


async def resolve(use: Use) -> None:
    scene, actor = use.scene, use.actor
    for procedure in procedures():
        await procedure.declared(use)
    if use.hostile or use.target is not actor:
        reveal(scene, actor)
    _pay(use)
    area = _area(use)
    scene.board.proposed = Field(use.id, use.tier, actor.id, area) if area else None
    targets = await _confirm_area(use, area) if use.talent.shape else [use.target]
    scene.board.proposed = None
    rolled = await _roll(use)
    if not rolled:
        tell(actor.witnesses, lambda: f"{actor.name} uses {use.title}.")
    for target in targets:
        await _land(replace(use, target=target), rolled)
    line = use.talent.line(use.tier)
    if line.shift or line.teleport:
        actor.free_move = FreeMove(line.teleport or line.shift, teleport=bool(line.teleport))
        tell(actor.witnesses, lambda: f"{actor.name} may move freely before the turn ends.")
    if use.talent.shape in areas.LASTING and area and scene.round:
        fields = [f for f in scene.board.fields if (f.by, f.talent) != (actor.id, use.id)]
        fixed = [] if use.talent.shape == "aura" else area
        scene.board.fields = [*fields, Field(use.id, use.tier, actor.id, fixed)]
    if rolled:
        earn_critical(scene, actor, rolled.result, main=use.component == "main")
    for procedure in procedures():
        await procedure.resolved(use)


def earn_critical(scene: Scene, actor: Combatant, result: PowerResult, *, main: bool) -> None:
    if result.critical and scene.round and (main or not scene.switched("critical")):
        owner = scene.pool_of(actor)
        owner.bonus_actions = min(MOST_AMOUNT, owner.bonus_actions + 1)


def _pay(use: Use) -> None:
    actor, talent = use.actor, use.talent
    if talent.once_per and (use.scene.round or talent.once_per != "round"):
        actor.used[use.id] = talent.once_per
    if use.ammo:
        spent = actor.ammo_spent.get(use.weapon_id, 0)
        actor.ammo_spent[use.weapon_id] = min(MOST_AMOUNT, spent + use.ammo)
    if use.rounds != "standard" and use.rounds not in actor.rounds_fired:
        actor.rounds_fired.append(use.rounds)
    if use.heat:
        gain_heat(use.scene, actor, use.heat)
    actor.this_round.attacked |= use.hostile
    if turn := use.scene.pool_of(actor).turn:
        turn.sustained.append(talent.name)


def _area(use: Use) -> list[Hex]:
    point = use.point or next(iter(places.occupied(use.scene, use.target)), None)
    if use.talent.shape and point and places.occupied(use.scene, use.actor):
        return areas.area(use.scene, use.actor, use.talent, point)
    return []


def affects(use: Use, combatant: Combatant) -> bool:
    """A harmful area spares nobody, but a harmful Aura and a helpful area pick their side."""
    if use.hostile and use.talent.shape != "aura":
        return True
    return (combatant.side == use.actor.side) != use.hostile


async def _confirm_area(use: Use, area: list[Hex]) -> list[Combatant]:
    """The GM is always asked, so that being asked tells the players nothing."""
    scene = use.scene
    proposed = areas.standing_in(scene, area) if area else [use.target]
    caught = {c.id: c for c in proposed if affects(use, c)}
    everyone = [c for c in scene.characters.values() if not (c.left or c.beaten)]
    while True:
        changes = [
            Option(c.id, f"{'Leave out' if c.id in caught else 'Add'} {c.name}") for c in everyone
        ]
        names = listed(c.name for c in caught.values()) or "nobody"
        question = f"{use.talent.name} catches {names}. Is that right?"
        chosen = await ask(THE_GM, "area", question, [*changes, Option(THE_GM.id, "That is right")])
        if chosen.id == THE_GM.id:
            return list(caught.values())
        if not caught.pop(chosen.id, None):
            caught[chosen.id] = scene.characters[chosen.id]


async def _roll(use: Use) -> Rolled[PowerResult] | None:
    """Until the dice fall, the GM can overrule the Cover that the engine proposes."""
    actor, aimed = use.actor, use.hostile and not use.talent.shape
    while check := attack_check(use):
        others: list[tuple[Piece, Option]] = []
        if aimed and use.ranged:
            proposed = _COVERS[proposed_sight(use).cover]
            others = [(THE_GM, option) for option in _COVERS if option is not proposed]
        answer = await roll_or_choose(Roll(actor, check, actor.witnesses, others))
        if isinstance(answer, Chosen):
            use.cover = [option.id for option in _COVERS].index(answer.id)
            continue
        use_up(actor, check.edges, use.target)
        if aimed:
            use.target.lose("exposed")
            actor.aim = None
        use.tier, use.critical = answer.result.tier, answer.result.critical
        return answer
    return None


def _own_tier(use: Use, rolled: Rolled[PowerResult]) -> int:
    """One target's, from an area's roll as it was made (ruling area-tier)."""
    shared, aimed = attack_check(use), attack_check(use, per_target=True)
    assert shared
    assert aimed
    assert isinstance(rolled.check, PowerRoll)
    own = [edge for edge in aimed.edges if edge not in shared.edges]
    use_up(use.actor, own, use.target)
    use.target.lose("exposed")
    check = replace(rolled.check, edges=(*rolled.check.edges, *own))
    return check.result(rolled.result.natural).tier


async def _land(use: Use, rolled: Rolled[PowerResult] | None) -> None:
    if rolled and use.hostile and use.talent.shape and use.scene.switched("area-tier"):
        use.tier = _own_tier(use, rolled)
    vehicle = use.target
    if use.tier > 1:
        use.target = use.rider or vehicle
    blocked = await react(use) if use.hostile else 0
    if use.tier == 1:
        use.target = vehicle
    await apply_line(use, blocked)
