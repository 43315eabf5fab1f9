"""The GM's map of a system, and what each part of it stands for."""

from dataclasses import dataclass

from nightdeck.engine.maps import (
    Node,
    Part,
    Sheet,
    Token,
    locate,
)
from nightdeck.games.beanstalk.network.lanes import Plan
from nightdeck.games.beanstalk.network.state import Ice, Subsystem, System
from nightdeck.games.beanstalk.network.views import SystemView
from nightdeck.games.beanstalk.state import Scene
from nightdeck.names import find


@dataclass(frozen=True)
class Spot:
    """A part of the map, with what it stands for."""

    system: System
    plan: Plan
    part: Part | Sheet

    @property
    def lanes(self) -> list[str]:
        return [lane.id for lane in self.plan.lanes.get(self.part.id, ())]

    @property
    def ice(self) -> Ice | None:
        view = self.plan.ice.get(self.part.id)
        return self.system.ice[view.id] if view else None

    @property
    def subsystem(self) -> Subsystem | None:
        is_one = isinstance(self.part, Node) and self.lanes and not self.ice
        return self.system.subsystems[self.lanes[0]] if is_one else None

    @property
    def is_whole(self) -> bool:
        return self.part in (self.plan.sheet, self.plan.way_in)


def plan_of(scene: Scene, system: System) -> Plan:
    """The GM's map, with what only the editor shows: sysops, the goal and where values are."""
    view, id = SystemView(scene, system, None), system.id
    plan, path = view.plan, f"systems.{id}"
    way_in = plan.way_in
    way_in.size, way_in.secret = "full", system.secret
    way_in.path = plan.sheet.path = path
    way_in.note = plan.sheet.note = f"{view.difficulty} to access"
    way_in.tokens = [_sysop(scene, id, sysop) for sysop in system.sysops]
    for node in plan.sheet.nodes[1:]:
        lane, ice = plan.lanes[node.id][0].id, plan.ice.get(node.id)
        node.path = f"{path}.ice.{ice.id}" if ice else f"{path}.subsystems.{lane}"
        if not ice and (id, lane) in scene.goal.commands:
            node.tokens = [Token(id=f"{id}/goal/{lane}", name="Goal", style="goal", path="goal")]
    return plan


def _sysop(scene: Scene, system: str, id: str) -> Token:
    sysop, path = scene.characters[id], f"characters.{id}"
    id = f"{system}/sysop/{id}"
    return Token(id=id, name=sysop.name, style="sysop", secret=sysop.secret, path=path)


def spot_of(scene: Scene, id: str) -> Spot:
    """A part's id begins with its system's."""
    system = scene.systems[find("system", id.partition("/")[0], scene.systems)]
    plan = plan_of(scene, system)
    return Spot(system, plan, locate([plan.sheet], id)[1])
