"""What one printed Tier line does to one target."""

from collections.abc import Iterator

from nightdeck.engine.events import GM_ONLY, tell
from nightdeck.engine.sums import Term, added_up
from nightdeck.games.cybersteel import stats
from nightdeck.games.cybersteel.combat import forced
from nightdeck.games.cybersteel.combat.components import hit_component
from nightdeck.games.cybersteel.combat.conditions import (
    dictate,
    end_condition,
    grant_edge,
    inflict,
    run_payload,
)
from nightdeck.games.cybersteel.combat.harm import Wound, follow_through, restore, wound
from nightdeck.games.cybersteel.combat.targeting import against_armor
from nightdeck.games.cybersteel.combat.use import Use
from nightdeck.games.cybersteel.effects import Outcome


def _damage_terms(use: Use, line: Outcome) -> Iterator[Term]:
    yield "printed", line.damage
    if attribute := use.talent.attribute:
        yield attribute.title(), use.actor.score(attribute)
    yield "Level", stats.level_added(use.scene, use.actor)


def _weakened(use: Use, damage: int) -> int:
    return damage // 2 if use.actor.has("weakened") else damage


async def apply_line(use: Use, blocked: int = 0) -> None:
    """Damage, forced movement, conditions and the consequence. No Effect stops only damage."""
    scene, actor, target, name = use.scene, use.actor, use.target, use.talent.name
    line, ammunition, dealt = use.talent.line(use.tier), use.ammunition, Wound()
    if line.damage and against_armor(use, target) is None:
        tell(target.witnesses, lambda: f"No Effect: {name} cannot get through {target.name}.")
    elif line.damage:
        tell(actor.insiders if not target.secret else GM_ONLY, lambda: _working(use, line, blocked))
        damage = _weakened(use, added_up(_damage_terms(use, line)))
        amounts = [(use.damage_type, max(0, damage - blocked))]
        amounts += [(type, _weakened(use, extra)) for type, extra in ammunition.extra.items()]
        source = f"{actor.name}'s {name}"
        dealt = await wound(
            scene, target, amounts, source, critical=use.critical, injures=line.injures
        )
    if not target.beaten:
        await forced.move_by_line(scene, actor, target, line)
    restore(target, line.repair if target.is_machine else line.heal)
    if line.heal and target.is_machine and not line.repair:
        tell(target.witnesses, lambda: f"What restores Rūḥ does nothing for {target.name}.")
    if not target.beaten:
        riders = ammunition.conditions | (ammunition.on_damage if dealt.amount else {})
        for condition, x in riders.items():
            inflict(scene, target, condition, x, by=actor, source=f"{ammunition.name} rounds")
        _affect(use, line)
        if "compelled" in line.conditions:
            await dictate(actor, target)
        if ammunition.payloads and (target.is_machine or target.id in scene.ghosting.runs):
            await run_payload(scene, actor, target, f"{ammunition.name} rounds")
    if use.called and use.tier > 1:
        await hit_component(use)
    await follow_through(scene, target, dealt)


def _working(use: Use, line: Outcome, blocked: int) -> str:
    terms = " + ".join(f"{n} {source}" for source, n in _damage_terms(use, line) if n)
    halved = ", halved by Weakened" * use.actor.has("weakened")
    prevented = f", less {blocked} prevented" * bool(blocked)
    return f"Damage: {terms.replace('+ -', '- ')}{halved}{prevented}."


def _affect(use: Use, line: Outcome) -> None:
    scene, actor, target, name = use.scene, use.actor, use.target, use.talent.name
    for condition, x in line.conditions.items():
        inflict(scene, target, condition, x, lasts=line.lasts, by=actor, source=name)
    for condition in line.ends:
        end_condition(target, condition)
    if line.edge:
        grant_edge(scene, target, name, line.edge)
    if line.temporary > target.temporary:
        target.temporary = line.temporary
        tell(target.insiders, lambda: f"{target.name} has {line.temporary} temporary points.")
    if line.note:
        tell(target.witnesses, lambda: line.note)
