"""Machine Groups, the links to them, and what a machine does when its link is lost."""

from nightdeck.engine.events import tell
from nightdeck.games.cybersteel.board import places
from nightdeck.games.cybersteel.combat.harm import hurt
from nightdeck.games.cybersteel.combatants import Combatant
from nightdeck.games.cybersteel.gm_tools import give_control
from nightdeck.games.cybersteel.state import Scene
from nightdeck.games.cybersteel.steeljacking.catalog import FALLBACKS
from nightdeck.games.cybersteel.steeljacking.state import Control, Link, Owner

LARGEST = {"swarm": 6, "convoy": 4}


def is_jacked(operator: Combatant) -> bool:
    return operator.jack.series != "none"


def is_mech(machine: Combatant) -> bool:
    return machine.platform in ("light-mech", "heavy-mech")


def formation(machine: Combatant) -> str:
    """What it can be a part of. A mech or a big drone is always alone."""
    if machine.platform == "drone":
        return "swarm" if machine.size in ("tiny", "small") else ""
    return "convoy" if machine.body == "vehicle" and not is_mech(machine) else ""


def group_of(scene: Scene, machine: Combatant) -> list[Combatant]:
    """Its first member leads it. Those that are down have dropped out."""
    name = machine.jack.group
    if not (name and (kind := formation(machine)) and machine.able):
        return [machine]
    mine = kind, machine.side, machine.controller, machine.secret
    members = [
        c
        for c in scene.characters.values()
        if c.jack.group == name
        and c.able
        and (formation(c), c.side, c.controller, c.secret) == mine
    ][: LARGEST[kind]]
    return members if any(each is machine for each in members) else [machine]


def group_name(group: list[Combatant]) -> str:
    return group[0].jack.group if len(group) > 1 else group[0].name


def groups_of(scene: Scene, operator: Combatant) -> list[list[Combatant]]:
    groups: list[list[Combatant]] = []
    grouped: set[str] = set()
    for each in scene.characters.values():
        if each.controller == operator.id and each.able and each.id not in grouped:
            groups.append(group_of(scene, each))
            grouped.update([member.id for member in groups[-1]])
    return groups


def link_of(scene: Scene, machine: Combatant) -> Link:
    """A machine that a file or the GM has just handed over starts under Guided Control."""
    link = scene.steeljacking.links.get(machine.id)
    same = link and link.operator == machine.controller
    return link if link and same else Link(operator=machine.controller)


def drives(operator: Combatant, machine: Combatant) -> bool:
    return operator.aboard == machine.id and machine.jack.cockpit


def attention(operator: Combatant) -> int:
    return max(1, operator.ranks.get("cyber-operations", 0))


def jacked_groups(scene: Scene, operator: Combatant) -> list[list[Combatant]]:
    """Those that count toward the attention limit."""
    return [g for g in groups_of(scene, operator) if len(g) > 1 or not drives(operator, g[0])]


def out_of_reach(scene: Scene, operator: Combatant, machine: Combatant, mode: str) -> str:
    distance = places.distance(scene, operator, machine)
    if mode == "hard":
        return "A Hard Link needs the two to be adjacent." if distance > 1 else ""
    reach = scene.house.link_range
    return f"A Remote Link reaches {reach} hexes." if distance > reach else ""


def set_control(scene: Scene, group: list[Combatant], control: Control, order: str = "") -> None:
    """In a convoy only the lead is Full Jacked, and the rest follow it."""
    for n, machine in enumerate(group):
        link = scene.steeljacking.links[machine.id] = link_of(scene, machine)
        follows = n and control == "full-jack" and formation(machine) == "convoy"
        link.control, link.order = "guided" if follows else control, order or link.order


def fall_back(scene: Scene, machine: Combatant, why: str) -> None:
    jacking = scene.steeljacking
    jacking.owners.setdefault(machine.id, Owner(machine.side, machine.controller))
    jacking.links.pop(machine.id, None)
    give_control(machine, None)
    machine.this_round.acted = scene.round > 0
    fallback = FALLBACKS[machine.jack.fallback].name
    tell(machine.witnesses, lambda: f"{why} {machine.name} falls back: {fallback}.")


def thin_out(scene: Scene, lost: Combatant) -> None:
    """A swarm ends when too few are left for its job. Each is then a machine of its own."""
    its = lost.jack.group, lost.controller
    mates = (c for c in scene.allies(lost) if c.able and (c.jack.group, c.controller) == its)
    if lost.jack.group and (left := list(mates)) and len(left) < lost.jack.fewest:
        tell(lost.witnesses, lambda: f"Too few are left of {lost.jack.group}, and it breaks up.")
        break_up(scene, left)


def break_up(scene: Scene, group: list[Combatant]) -> None:
    for n, machine in enumerate(group):
        machine.jack.group = ""
        if n and link_of(scene, machine).control == "full-jack":
            set_control(scene, [machine], "guided")


def is_fallen_back(scene: Scene, machine: Combatant) -> bool:
    return not machine.controller and machine.id in scene.steeljacking.owners


async def feedback(scene: Scene, machine: Combatant) -> None:
    """For whoever was in it when it was destroyed or torn away."""
    if link_of(scene, machine).control == "full-jack" and machine.controller in scene.characters:
        set_control(scene, [machine], "guided")
        operator = scene.characters[machine.controller]
        await hurt(scene, operator, [("psychic", machine.jack.feedback)], "HIN Feedback")
