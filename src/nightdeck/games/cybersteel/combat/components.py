"""What a Called Shot does to a component, and mending it."""

from nightdeck.engine.events import tell
from nightdeck.engine.requests import Option, ask
from nightdeck.engine.state import THE_GM
from nightdeck.games.cybersteel.catalog import COMPONENTS
from nightdeck.games.cybersteel.combat.conditions import inflict
from nightdeck.games.cybersteel.combat.use import Use
from nightdeck.games.cybersteel.combatants import Combatant
from nightdeck.games.cybersteel.state import Scene


async def hit_component(use: Use) -> None:
    target, name = use.target, COMPONENTS[use.called].name
    if use.called == "exposed-operator":
        if use.tier == 3:
            inflict(use.scene, target, "exposed")
    elif use.tier == 3 or use.called not in target.components:
        if use.tier == 3 and use.called == "weapon" and not target.beaten:
            name = await _name_the_mount(use.scene, target) or name
        state = target.components[use.called] = "disabled" if use.tier == 3 else "impaired"
        tell(target.witnesses, lambda: f"{target.name}: {name} {state}.")


async def _name_the_mount(scene: Scene, target: Combatant) -> str:
    """The GM is always asked, since the players may not know what it carries."""
    broken = target.mounts_hit if target.components.get("weapon") == "disabled" else []
    mounts = scene.mounts(target)
    options = [Option(id, mount.name) for id, mount in mounts.items() if id not in broken]
    question = f"Which weapon of {target.name}'s is disabled?"
    chosen = await ask(THE_GM, "mount", question, options or [Option("none", "It has none left")])
    target.mounts_hit = [*broken, chosen.id] if options else broken
    return mounts[chosen.id].name if options else ""


def mend_component(patient: Combatant, component: str) -> str:
    """Disabled weapons come back one at a time, in the order in which they were hit."""
    if component == "weapon" and patient.mounts_hit:
        patient.mounts_hit = patient.mounts_hit[1:]
        if patient.mounts_hit:
            return "one weapon"
    del patient.components[component]
    return COMPONENTS[component].name
