"""Putting conditions on and taking them off."""

from collections.abc import Callable

from nightdeck.engine.events import tell
from nightdeck.engine.requests import Option, ask
from nightdeck.engine.state import THE_GM
from nightdeck.games.cybersteel.catalog import AMMUNITION
from nightdeck.games.cybersteel.combatants import Combatant
from nightdeck.games.cybersteel.effects import COMMANDS, CONDITIONS, Duration, Effect, Rule
from nightdeck.games.cybersteel.namesakes import introduce
from nightdeck.games.cybersteel.rolls.edges import NAMES
from nightdeck.games.cybersteel.state import Scene

MOST_EFFECTS = 40
_TOWARD_SOURCE = {
    "frightened": Rule(edge=-1, on=("attack",)),
    "marked": Rule(edge=1, on=("attack",), incoming=True),
}
"""These bear on their source alone, so each source's is kept."""


def add_effect(scene: Scene, bearer: Combatant, effect: Effect) -> None:
    """One that ends with a turn lasts through the next one, and not the one under way."""
    timer = scene.pool_of(scene.characters.get(effect.timed_by, bearer))
    if effect.lasts == "turn-end" and timer.turn:
        effect.turns += 1
    bearer.effects = [*bearer.effects, effect][-MOST_EFFECTS:]


def inflict(
    scene: Scene,
    target: Combatant,
    condition: str,
    amount: int = 0,
    *,
    lasts: Duration | None = None,
    by: Combatant | None = None,
    source: str = "",
    command: str | None = None,
) -> None:
    """A repeat takes the place of the first, at the higher X (ruling condition-stacking)."""
    entry = CONDITIONS[condition]
    if condition in target.immune_to or (condition == "bleeding" and target.is_machine):
        tell(target.witnesses, lambda: f"{target.name} cannot be {entry.name}.")
        return
    effect = Effect(source=source or entry.name, condition=condition, lasts=lasts or entry.lasts)
    effect.command = command if condition == "compelled" else None
    if by:
        effect.by = by.id
        effect.timed_by = by.id if effect.lasts == "turn-start" else ""
        if condition in _TOWARD_SOURCE:
            effect.rule, effect.versus = _TOWARD_SOURCE[condition], by.id
    same = [e for e in target.effects if (e.condition, e.versus) == (condition, effect.versus)]
    effect.amount = max([amount, *(e.amount for e in same)])
    target.effects = [e for e in target.effects if e not in same]
    if condition == "hidden":
        target.found_by = []
    add_effect(scene, target, effect)
    tell(target.witnesses, lambda: f"{target.name} is {effect.name}.")


async def dictate(source: Combatant, target: Combatant) -> None:
    """Whoever has just Compelled it gives the command."""
    for effect in target.effects:
        if effect.condition == "compelled" and effect.by == source.id and not effect.command:
            options = [Option(id, each.name) for id, each in COMMANDS.items()]
            options.append(Option("else", "Something else", takes_note=True))
            chooser = THE_GM if target.secret else source
            chosen = await ask(chooser, "command", f"What must {target.name} do?", options)
            effect.command = chosen.id if chosen.id in COMMANDS else None
            tell(target.witnesses, lambda: f"{target.name} is {effect.name}. {chosen.note}".strip())


async def run_payload(scene: Scene, by: Combatant, target: Combatant, source: str) -> None:
    options = [Option(id, CONDITIONS[id].name) for id in AMMUNITION["nanite"].payloads]
    question = f"{source}: what does the payload do to {target.name}?"
    chosen = await ask(THE_GM, "payload", question, [*options, Option("none", "None of these")])
    if chosen.id != "none":
        inflict(scene, target, chosen.id, by=by, source=source)
        await dictate(by, target)


def grant_edge(scene: Scene, bearer: Combatant, source: str, edge: int = 1) -> None:
    """On the next roll. The same again does not add to it."""
    effect = Effect(source=source, rule=Rule(edge=edge), once=True, lasts="fight")
    bearer.effects = [each for each in bearer.effects if each != effect]
    add_effect(scene, bearer, effect)
    tell(bearer.witnesses, lambda: f"{bearer.name}'s next roll has {NAMES[edge]}.")


def end_effects(bearer: Combatant, ends: Callable[[Effect], bool]) -> None:
    for effect in [effect for effect in bearer.effects if ends(effect)]:
        bearer.effects = [each for each in bearer.effects if each is not effect]
        if effect.condition:
            tell(bearer.witnesses, lambda: f"{bearer.name} is no longer {effect.name}.")


def end_condition(bearer: Combatant, condition: str) -> None:
    end_effects(bearer, lambda effect: effect.condition == condition)


def reveal(scene: Scene, combatant: Combatant) -> None:
    """It is neither secret nor Hidden any more. One that was secret may now have another id."""
    if combatant.secret:
        combatant.secret = False
        introduce(scene, combatant)
        tell(combatant.witnesses, lambda: f"{combatant.name} appears.")
    if combatant.effects:
        end_condition(combatant, "hidden")


def bring_out(scene: Scene, combatant: Combatant) -> None:
    """A secret turn that it had begun cannot go on beside another's open one."""
    combatant.turn = None
    reveal(scene, combatant)


def gain_heat(scene: Scene, combatant: Combatant, heat: int) -> None:
    limit = scene.house.heat_limit
    combatant.heat = min(limit, combatant.heat + heat)
    if combatant.heat >= limit:
        inflict(scene, combatant, "overheated")
