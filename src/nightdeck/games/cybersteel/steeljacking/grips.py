"""What Hijack, Seize, Crash and contests do to a machine that is not one's own."""

from collections.abc import Collection, Iterator

from nightdeck.engine.events import tell
from nightdeck.games.cybersteel.catalog import Component
from nightdeck.games.cybersteel.combatants import Combatant
from nightdeck.games.cybersteel.gm_tools import give_control
from nightdeck.games.cybersteel.state import Scene
from nightdeck.games.cybersteel.steeljacking.links import group_of, is_mech
from nightdeck.games.cybersteel.steeljacking.state import Grip, Owner

CONTROLLED = "controlled/"


def tighten(scene: Scene, grip: Grip) -> None:
    """One grip holds a whole swarm or convoy (ruling swarm-seize)."""
    loosen(scene, grip.key)
    for member in group_of(scene, scene.characters[grip.machine]):
        held = Grip(key=grip.key, name=grip.name, machine=member.id, part=grip.part, by=grip.by)
        scene.steeljacking.grips.append(held)
        _hand_over(scene, member)


def loosen(scene: Scene, key: str) -> None:
    jacking = scene.steeljacking
    freed = [grip.machine for grip in jacking.grips if grip.key == key]
    jacking.grips = [grip for grip in jacking.grips if grip.key != key]
    for id in freed:
        if machine := scene.characters.get(id):
            _hand_over(scene, machine)


def follow_condition(scene: Scene) -> None:
    """A machine that is Controlled answers to whoever caused that, for as long as it lasts."""
    everyone = scene.characters
    wanted = {
        f"{CONTROLLED}{machine.id}": (machine, taker)
        for machine in everyone.values()
        for effect in machine.effects
        if effect.condition == "controlled" and effect.by in everyone and machine.is_machine
        if (taker := scene.pool_of(everyone[effect.by])).able and not taker.is_machine
        if not (machine.secret and taker.is_operator)
    }
    held = {g.key: g.by for g in scene.steeljacking.grips if g.key.startswith(CONTROLLED)}
    for key in [key for key in held if key not in wanted]:
        loosen(scene, key)
    for key, (machine, taker) in wanted.items():
        if held.get(key) != taker.id:
            grip = Grip(key=key, name="Controlled", machine=machine.id, part="command", by=taker.id)
            tighten(scene, grip)


def on(scene: Scene, machine: Combatant) -> list[Grip]:
    return [grip for grip in scene.steeljacking.grips if grip.machine == machine.id]


def _hand_over(scene: Scene, machine: Combatant) -> None:
    """To whoever has the latest grip on its command, or else back to its owner."""
    jacking, everyone = scene.steeljacking, scene.characters
    holders = [g.by for g in on(scene, machine) if g.part == "command" and g.by in everyone]
    if holders and holders[-1] != machine.controller:
        taker = everyone[holders[-1]]
        if machine.id not in jacking.taken:
            jacking.owners.setdefault(machine.id, Owner(machine.side, machine.controller))
            jacking.taken.append(machine.id)
        give_control(machine, taker)
        tell(machine.witnesses, lambda: f"{machine.name} now answers to {taker.name}.")
    elif not holders and machine.id in jacking.taken:
        jacking.taken.remove(machine.id)
        owner = jacking.owners.pop(machine.id)
        give_control(machine, everyone.get(owner.operator))
        machine.side, machine.this_round.acted = owner.side, scene.round > 0
        tell(machine.witnesses, lambda: f"{machine.name} answers to its owner again.")


def denied(scene: Scene, machine: Combatant) -> list[Grip]:
    """The parts that whoever runs it cannot use."""
    grips = on(scene, machine)
    lost = [grip for grip in grips if not grip.by or grip.by != machine.controller]
    return [grip for grip in lost if not (grip.by and grip.part == "command")]


def objections(
    scene: Scene, machine: Combatant, component: Component, tags: Collection[str]
) -> Iterator[str]:
    needed = {
        "locomotion": component == "movement" or "shift" in tags,
        "weapons": "attack" in tags,
        "main": component == "main",
        "command": component != "free",
    }
    for grip in denied(scene, machine):
        if needed.get(grip.part):
            yield f"{machine.name} cannot: {grip.name}."
    if is_mech(machine) and machine.id in scene.steeljacking.taken:
        held = [grip.part for grip in on(scene, machine) if grip.by == machine.controller]
        for part in ("locomotion", "weapons"):
            if needed[part] and part not in held:
                yield f"A mech is taken one subsystem at a time. Take its {part} too."


def leave_behind(scene: Scene) -> None:
    """No grip goes on to the next scene, and only the crew's own machines do."""
    jacking = scene.steeljacking
    jacking.taken, jacking.grips = [], []
    jacking.owners = {id: owner for id, owner in jacking.owners.items() if owner.side == "crew"}
