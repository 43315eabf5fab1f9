"""The consequence roll, and its three charts."""

from typing import get_args

from msgspec.structs import replace

from nightdeck.dice.die import d
from nightdeck.engine.checks import OneDie
from nightdeck.engine.events import tell
from nightdeck.engine.requests import Option, ask, roll
from nightdeck.engine.state import THE_GM
from nightdeck.games.cybersteel.catalog import INJURIES, Body, Cure
from nightdeck.games.cybersteel.combat.conditions import add_effect, inflict
from nightdeck.games.cybersteel.combatants import Combatant, Suffered
from nightdeck.games.cybersteel.effects import Effect, Rule
from nightdeck.games.cybersteel.state import Scene

CAPPED, UNCAPPED = 6, 10
CHARTS = {body: [id for id, i in INJURIES.items() if i.chart == body] for body in get_args(Body)}
CURES: tuple[Cure, ...] = get_args(Cure)
_LIMBS = {
    "arm": Rule(forbids=("two-handed", "grab", "climb")),
    "leg": Rule(speed="half"),
}


def cure_name(combatant: Combatant, cure: Cure) -> str:
    names = ("a kit", "a shop") if combatant.is_machine else ("First Aid", "surgery")
    return (*names, "a facility", "nothing: it is permanent")[CURES.index(cure)]


async def roll_consequence(
    scene: Scene, target: Combatant, cap: int, *, at_zero: bool = False
) -> None:
    again = at_zero and scene.switched("consequence-limit")
    if target.this_round.rolled_consequence and not again:
        return
    target.this_round.rolled_consequence = scene.round > 0
    title = "Consequence" if cap == UNCAPPED else f"Consequence, capped at {cap}"
    face = await roll(target, OneDie("consequence", title, d(10)), target.witnesses)
    await suffer(scene, target, CHARTS[target.body][min(face, cap) - 1])


async def suffer(scene: Scene, target: Combatant, id: str) -> None:
    injury = INJURIES[id]
    if earlier := next((each for each in target.injuries if each.injury == id), None):
        earlier.cure = CURES[min(CURES.index(earlier.cure) + 1, len(CURES) - 1)]
        cure = cure_name(target, earlier.cure)
        tell(target.witnesses, lambda: f"{target.name}: {injury.name} worsens, and needs {cure}.")
        return
    suffered = Suffered(id, injury.cure)
    target.injuries.append(suffered)
    tell(target.witnesses, lambda: f"{target.name}: {injury.name}. {injury.summary}")
    for effect in injury.at_once:
        if effect.condition:
            inflict(scene, target, effect.condition, effect.amount, lasts=effect.lasts)
        else:
            add_effect(scene, target, replace(effect, source=injury.name))
    if id in ("limb-severance", "limb-severed"):
        limbs = [Option(limb, limb.title()) for limb in _LIMBS]
        limb = (await ask(THE_GM, "limb", f"Which limb does {target.name} lose?", limbs)).id
        add_effect(scene, target, Effect(source=injury.name, rule=_LIMBS[limb], lasts="treated"))
        tell(target.witnesses, lambda: f"{target.name} has lost one {limb}.")
    if id == "limb-severed":
        await _sever_mounts(scene, target, suffered)


async def _sever_mounts(scene: Scene, machine: Combatant, limb: Suffered) -> None:
    """The GM is always asked, since the players may not know what it carries."""
    mounts = scene.mounts(machine)
    while True:
        options = [Option(THE_GM.id, "Nothing else" if limb.mounts else "Nothing")]
        options += [Option(id, each.name) for id, each in mounts.items() if id not in limb.mounts]
        chosen = await ask(THE_GM, "severed-mount", "What was mounted on that limb?", options)
        if chosen.id == THE_GM.id:
            return
        limb.mounts.append(chosen.id)
        tell(machine.witnesses, lambda: f"{machine.name} has lost its {mounts[chosen.id].name}.")


def cure(target: Combatant, id: str) -> None:
    name = INJURIES[id].name
    target.injuries = [each for each in target.injuries if each.injury != id]
    target.effects = [effect for effect in target.effects if effect.source != name]
    tell(target.witnesses, lambda: f"{target.name} is rid of {name}.")
