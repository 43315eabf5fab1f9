"""Which links still hold, and who has each machine once they do not."""

from nightdeck.engine.events import tell
from nightdeck.games.cybersteel.combatants import Combatant
from nightdeck.games.cybersteel.gm_tools import give_control
from nightdeck.games.cybersteel.state import Scene
from nightdeck.games.cybersteel.steeljacking import grips, links
from nightdeck.games.cybersteel.steeljacking.catalog import FALLBACKS
from nightdeck.games.cybersteel.steeljacking.links import link_of


def settle(scene: Scene) -> None:
    jacking, everyone = scene.steeljacking, scene.characters
    for id, link in list(jacking.links.items()):
        if id not in everyone or everyone[id].controller != link.operator:
            del jacking.links[id]
    grips.follow_condition(scene)
    for grip in [grip for grip in jacking.grips if grip.by]:
        if not (grip.by in everyone and everyone[grip.by].able):
            grips.loosen(scene, grip.key)
    for id in dict.fromkeys([c.controller for c in everyone.values() if c.controller]):
        if id in everyone and everyone[id].is_operator:
            _check_links(scene, everyone[id])
        elif id in everyone and not everyone[id].able:
            _lose_pilot(scene, everyone[id])
    for id in list(jacking.owners):
        _check_owner(scene, id)


def _check_owner(scene: Scene, id: str) -> None:
    """Of a machine that has been taken, or has fallen back."""
    jacking, machine = scene.steeljacking, scene.characters.get(id)
    if not machine or (machine.controller and id not in jacking.taken):
        del jacking.owners[id]
        jacking.taken = [each for each in jacking.taken if each != id]
    elif pilot := _returning_pilot(scene, machine):
        give_control(machine, pilot)
        del jacking.owners[id]
        tell(machine.witnesses, lambda: f"{machine.name} is linked again.")
    elif scene.round and not (machine.controller or FALLBACKS[machine.jack.fallback].allows):
        machine.this_round.acted = True


def _check_links(scene: Scene, operator: Combatant) -> None:
    taken, held = scene.steeljacking.taken, links.groups_of(scene, operator)
    for group in [g for g in held if g[0].id not in taken]:
        link = link_of(scene, group[0])
        silent = "" if operator.able else f"{operator.name} can give no orders."
        if why := silent or links.out_of_reach(scene, operator, group[0], link.mode):
            for machine in group:
                links.fall_back(scene, machine, why)
    if len(held) <= links.attention(operator) and not scene.switched("group-limit"):
        return
    groups = sorted(links.jacked_groups(scene, operator), key=lambda g: g[0].id not in taken)
    for group in groups[links.attention(operator) :]:
        for machine in [each for each in group if each.id not in taken]:
            links.fall_back(scene, machine, f"{operator.name} is past the attention limit.")
    if scene.switched("group-limit"):
        active = [
            g for g in groups if g[0].controller and link_of(scene, g[0]).control != "routine"
        ]
        for group in active[1:]:
            links.set_control(scene, group, "routine")


def _lose_pilot(scene: Scene, pilot: Combatant) -> None:
    """One of the GM's, who is held to no other limit, and who may be secret."""
    for machine in scene.sharing_turn(pilot)[1:]:
        if machine.able:
            links.fall_back(scene, machine, "Its link is lost.")


def _returning_pilot(scene: Scene, machine: Combatant) -> Combatant | None:
    """The GM's own take their machines up again as soon as they can."""
    pilot = scene.characters.get(scene.steeljacking.owners[machine.id].operator)
    return pilot if pilot and pilot.able and not (pilot.is_operator or machine.controller) else None
