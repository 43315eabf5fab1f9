"""The three rolls, as a combatant makes them with all that it is under."""

from collections.abc import Collection, Iterable, Iterator
from typing import TypeVar

from nightdeck.engine.checks import Check
from nightdeck.engine.requests import roll
from nightdeck.engine.sums import Term
from nightdeck.games.cybersteel.catalog import Attribute
from nightdeck.games.cybersteel.combatants import Combatant
from nightdeck.games.cybersteel.effects import Rule
from nightdeck.games.cybersteel.procedures import procedures
from nightdeck.games.cybersteel.rolls.power_roll import PowerRoll, power_roll
from nightdeck.games.cybersteel.rolls.saves import Save, save
from nightdeck.games.cybersteel.rolls.skill_checks import SkillCheck, skill_check
from nightdeck.games.cybersteel.state import Scene

R = TypeVar("R")
_SKILL_TAGS = {
    "cyber-operations": ("cyber",),
    "electronic-surveillance": ("cyber",),
    "demolitions": ("fine",),
    "fabrication": ("fine",),
    "medicine": ("fine",),
}


def _applies(rule: Rule, tags: Collection[str]) -> bool:
    if "save" in tags:
        return any(tag in tags for tag in rule.on if tag.endswith("save"))
    return not rule.on or any(tag in tags for tag in rule.on)


def _edges_of(
    bearer: Combatant, other: Combatant | None, tags: Collection[str], *, incoming: bool
) -> Iterator[Term]:
    rules = bearer.rules()
    if bearer.effects:
        rules += [(e.source, e.rule) for e in bearer.effects if other and e.versus == other.id]
    for source, rule in rules:
        if rule.edge and rule.incoming == incoming and _applies(rule, tags):
            yield (f"Target: {source}" if incoming else source), rule.edge


def edges_on(
    scene: Scene, roller: Combatant, tags: Collection[str], target: Combatant | None = None
) -> list[Term]:
    tags = [*tags, *["machine"] * roller.is_machine]
    if roller.this_round.moved and scene.round:
        tags += ["after-moving", *["main-after-moving"] * ("main" in tags)]
    edges = list(_edges_of(roller, target, tags, incoming=False))
    if "piloting" in tags and (vehicle := scene.characters.get(roller.aboard)):
        edges += [(source, rule.edge) for source, rule in vehicle.rules() if "piloting" in rule.on]
    if "save" not in tags and (operator := scene.characters.get(roller.controller)):
        through = ((source, rule) for source, rule in operator.rules() if "machine" in rule.on)
        edges += [(f"Operator: {source}", rule.edge) for source, rule in through]
    if target and "attack" in tags:
        edges += _edges_of(target, roller, tags, incoming=True)
    for procedure in procedures():
        edges += procedure.edges(scene, roller, tags, target)
    return edges


def power_check(
    scene: Scene,
    roller: Combatant,
    attribute: Attribute,
    title: str,
    *modifiers: Term,
    tags: Collection[str] = (),
    target: Combatant | None = None,
    edges: Iterable[Term] = (),
) -> PowerRoll:
    all_edges = [*edges, *edges_on(scene, roller, ("power-roll", attribute, *tags), target)]
    score = attribute.title(), roller.score(attribute)
    name = "attack" if "attack" in tags else "power"
    return power_roll(scene.rulings, score, *modifiers, edges=all_edges, name=name, title=title)


def skill_test(
    scene: Scene,
    roller: Combatant,
    skill: str,
    *modifiers: Term,
    title: str = "",
    tags: Collection[str] = (),
    edges: Iterable[Term] = (),
    social: bool = False,
) -> SkillCheck:
    name = scene.skills[skill].name
    rating = roller.skills.get(skill)
    all_tags = ("skill-check", skill, *_SKILL_TAGS.get(skill, ()), *tags)
    return skill_check(
        scene.rulings,
        (f"{name}, untrained", scene.house.untrained) if rating is None else (name, rating),
        *modifiers,
        edges=[*edges, *edges_on(scene, roller, all_tags)],
        social=social,
        title=f"{title} ({name})" if title else name,
    )


def save_check(
    scene: Scene, roller: Combatant, title: str, *edges: Term, physical: bool = True
) -> Save:
    """Where the table adds an Attribute, it is the best of those that suit."""
    suited: tuple[Attribute, ...] = ("power", "reflex")
    best = max(suited if physical else ("logic", "awareness", "presence"), key=roller.score)
    tags = ("save", *["physical-save"] * physical)
    return save(
        scene.rulings,
        attribute=(best.title(), roller.score(best)),
        edges=[*edges, *edges_on(scene, roller, tags)],
        title=title,
    )


async def roll_for(roller: Combatant, check: Check[R]) -> R:
    result = await roll(roller, check, roller.witnesses)
    use_up(roller, getattr(check, "edges", ()))
    return result


def use_up(roller: Combatant, edges: Iterable[Term], target: Combatant | None = None) -> None:
    """Whatever was for one roll only, and counted in this one."""
    if roller.effects:
        counted, against = {source for source, _ in edges}, ("", target and target.id)
        roller.effects = [
            effect
            for effect in roller.effects
            if not (effect.once and effect.source in counted and effect.versus in against)
        ]
