"""What control states allow, as the shared round goes by."""

from collections.abc import Collection, Iterable, Iterator
from copy import deepcopy

from nightdeck.engine.events import EVERYONE, tell
from nightdeck.engine.sums import Term
from nightdeck.games.cybersteel import stats
from nightdeck.games.cybersteel.board import places
from nightdeck.games.cybersteel.catalog import Component
from nightdeck.games.cybersteel.combat.use import Use
from nightdeck.games.cybersteel.combatants import Combatant
from nightdeck.games.cybersteel.procedures import Procedure
from nightdeck.games.cybersteel.state import Scene
from nightdeck.games.cybersteel.steeljacking import grips, links, upkeep
from nightdeck.games.cybersteel.steeljacking.catalog import FALLBACKS
from nightdeck.games.cybersteel.steeljacking.contests import CONTESTED
from nightdeck.games.cybersteel.steeljacking.links import group_of, link_of
from nightdeck.games.cybersteel.turn_state import FreeMove


def _control_objections(
    scene: Scene, machine: Combatant, component: Component, tags: Collection[str]
) -> Iterator[str]:
    """The GM's own controllers are not held to installs and control states."""
    operator, link, jacking = scene.pool_of(machine), link_of(scene, machine), scene.steeljacking
    if link.lent_to and component != "free":
        yield f"{machine.name} has been lent for this turn, and can only make its free move."
    if links.drives(operator, machine):
        return
    if component != "free" and (source := operator.forbidden_by(["cyber"])):
        yield f"{machine.name} gets no orders: its operator is {source}."
    if not operator.is_operator:
        return
    if link.control == "routine" and component != "free" and "routine" not in tags:
        yield f"{machine.name} is under Routine Command. Take Guided Control, as a Maneuver."
    embodied = link.control == "full-jack" or machine.id in jacking.taken
    if "attack" in tags and component == "main" and links.is_mech(machine) and not embodied:
        yield f"To fight in a mech, {operator.name} needs Full Jack or its cockpit."
    if component != "free" and jacking.commanded and operator.jack.series != "series-iii":
        group = [each.id for each in group_of(scene, machine)]
        if any(id not in group and id != operator.aboard for id in jacking.commanded):
            yield "Without Series III, only one Machine Group can be commanded in a turn."


def _grant_reposition(scene: Scene, actor: Combatant, target: Combatant) -> None:
    steeljack = scene.pool_of(actor)
    if not (steeljack.is_operator and steeljack.archetype == "steeljack"):
        return
    others = [c for c in scene.operators() if c.able and c is not steeljack and not c.aboard]
    if nearest := min(others, key=lambda c: places.distance(scene, c, target), default=None):
        nearest.free_move = FreeMove(scene.house.reposition)
        tell(EVERYONE, lambda: f"Interlock: {nearest.name} may reposition before the turn ends.")


def _end_contests(scene: Scene) -> None:
    for key in [g.key for g in scene.steeljacking.grips if g.key.startswith(CONTESTED)]:
        grips.loosen(scene, key)
    scene.steeljacking.signal = {}


def _take_back_lent(scene: Scene) -> None:
    scene.steeljacking.commanded = []
    for id, link in scene.steeljacking.links.items():
        if link.lent_to and (drone := scene.characters.get(id)):
            link.lent_to, drone.seat = "", scene.pool_of(drone).seat


class SteeljackingProcedure(Procedure):
    def edges(
        self, scene: Scene, roller: Combatant, tags: Collection[str], target: Combatant | None
    ) -> Iterable[Term]:
        jacking, edges = scene.steeljacking, []
        if jacking.signal and "save" not in tags:
            remote = roller.controller and link_of(scene, roller).mode == "remote"
            operator = scene.pool_of(roller)
            run = scene.ghosting.runs.get(roller.id)
            wireless = "cyber" in tags and not (run and run.cabled and "ghosting" in tags)
            if (remote and not links.drives(operator, roller)) or wireless:
                edge = jacking.signal.get(operator.id, 0)
                edges += [("ECCM" if edge > 0 else "ECM", edge)] * abs(edge)
        if jacking.grips and "attack" in tags:
            edges += [(g.name, -1) for g in grips.denied(scene, roller) if g.part == "sensors"]
        return edges

    def objections(
        self, scene: Scene, actor: Combatant, component: Component, tags: Collection[str]
    ) -> Iterator[str]:
        if not actor.is_machine:
            return
        if scene.steeljacking.grips:
            yield from grips.objections(scene, actor, component, tags)
        if actor.controller:
            yield from _control_objections(scene, actor, component, tags)
        elif component != "free" and links.is_fallen_back(scene, actor):
            fallback = FALLBACKS[actor.jack.fallback]
            if component not in fallback.allows:
                yield f"{actor.name} is on its fallback, {fallback.name}, until it is linked again."

    def use_objections(self, use: Use) -> Iterator[str]:
        scene, machine, name = use.scene, use.actor, use.talent.name
        if not machine.is_machine:
            return
        if use.component == "free" and use.hostile:
            yield from grips.objections(scene, machine, "main", use.tags)
            idle = "main" not in FALLBACKS[machine.jack.fallback].allows
            if idle and links.is_fallen_back(scene, machine):
                yield f"{machine.name} makes no attack on its fallback."
        operator, control = scene.pool_of(machine), link_of(scene, machine).control
        if operator.is_operator and not links.drives(operator, machine):
            if use.talent.control == "full-jack" != control:
                yield f"{name} needs Full Jack."
            elif control == "routine" != use.talent.control:
                yield f"{name} needs Guided Control."

    async def turn_started(self, scene: Scene, actor: Combatant) -> None:
        if not actor.secret:
            scene.steeljacking.commanded = []
        for id, link in scene.steeljacking.links.items():
            if link.operator == actor.id and link.control == "routine" and link.order:
                machine = scene.characters[id]
                if machine.able and machine.has("corrupted"):
                    tell(
                        machine.witnesses,
                        lambda: f"{machine.name} is Corrupted, and ignores its order.",
                    )
                elif machine.able:
                    machine.free_move = FreeMove(stats.speed(machine))
                    tell(machine.witnesses, lambda: f"{machine.name}'s order: {link.order}")

    def spent(self, scene: Scene, actor: Combatant, component: Component) -> None:
        if not actor.controller:
            return
        if scene.pool_of(actor).is_operator and actor.id not in scene.steeljacking.commanded:
            scene.steeljacking.commanded.append(actor.id)
        for mate in group_of(scene, actor) if component == "movement" else ():
            if mate is not actor:
                so_far = mate.free_move.hexes if mate.free_move else 0
                mate.free_move = FreeMove(so_far + stats.speed(mate))

    async def harmed(self, scene: Scene, target: Combatant, amount: int) -> None:
        if target.controller and link_of(scene, target).control == "full-jack":
            tell(target.witnesses, lambda: f"{scene.pool_of(target).name} feels it.")
            group, mine = target.jack.group, scene.sharing_turn(scene.pool_of(target))
            lives_on = any(c.able and c.jack.group == group for c in mine if group)
            if not target.current and not (lives_on and links.formation(target) == "swarm"):
                await links.feedback(scene, target)
        if target.jack.fewest and not (target.current or target.secret):
            links.thin_out(scene, target)

    async def resolved(self, use: Use) -> None:
        if use.id == "ram" or use.talent.like == "ram":
            _grant_reposition(use.scene, use.actor, use.target)

    async def shoved(self, scene: Scene, actor: Combatant, target: Combatant) -> None:
        _grant_reposition(scene, actor, target)

    async def turn_ending(self, scene: Scene, actor: Combatant) -> None:
        if not actor.secret:
            _take_back_lent(scene)

    async def round_ended(self, scene: Scene) -> None:
        _end_contests(scene)

    def fight_ended(self, scene: Scene) -> None:
        _end_contests(scene)
        _take_back_lent(scene)
        grips.follow_condition(scene)

    def settle(self, scene: Scene) -> None:
        upkeep.settle(scene)

    def carry_over(self, old: Scene, new: Scene) -> None:
        new.steeljacking = deepcopy(old.steeljacking)
        grips.leave_behind(new)

    def left_out(self, scene: Scene) -> Iterable[str]:
        if any(each.is_machine for each in scene.characters.values()):
            yield "Routine Commands, ECM, contested control, and moving a swarm as one"


PROCEDURE = SteeljackingProcedure()
