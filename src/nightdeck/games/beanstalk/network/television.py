"""The Network on the shared screen, which has only what every player knows of it."""

from collections.abc import Iterable

from msgspec import Struct

from nightdeck.engine.maps import Sheet
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.network.knowledge import (
    open_to,
    visible,
)
from nightdeck.games.beanstalk.network.lanes import Plan
from nightdeck.games.beanstalk.network.state import Run, System
from nightdeck.games.beanstalk.network.views import known_lanes
from nightdeck.games.beanstalk.state import Scene


class NetworkView(Struct):
    online: list[str]
    """The names of the party's runners who have been seen to get into a system."""
    maps: list[Sheet]


def shared_network(scene: Scene) -> NetworkView:
    players = [c for c in scene.characters.values() if c.kind == "player" and not c.draft]
    systems = scene.systems.values()
    online = [c.name for c in players if any(system.run(c.id).inside for system in systems)]
    return NetworkView(
        online, [sheet for s in systems if (sheet := _shared_map(scene, s, players))]
    )


def _shared_map(scene: Scene, system: System, players: list[Character]) -> Sheet | None:
    """What all the players know or, if the GM has it televised, all those who have been in."""
    runners = [c for c in players if system.run(c.id).mapped and system in open_to(scene, c)]
    if not runners or (len(runners) < len(players) and not system.televised):
        return None
    common = _in_common(system, runners)
    lanes = known_lanes(scene, system, common)
    for runner in runners if common.inside else ():
        if lane := lanes.get(system.runs[runner.id].at):
            lane.runners.append(runner.name)
    return Plan(system.id, system.name, list(lanes.values()), inside=common.inside).sheet


def _in_common(system: System, runners: Iterable[Character]) -> Run:
    """What every one of these runners knows of a system."""
    runs = [system.run(runner.id) for runner in runners]
    common = Run(inside=all(run.inside for run in runs), mapped=all(run.mapped for run in runs))
    common.reached = [id for id in system.subsystems if all(id in run.reached for run in runs)]
    # In the order of the map, since the order in which they met the ice is each one's own.
    for subsystem in visible(system, common).values():
        for ice in system.layers(subsystem.id):
            remembered, *others = (run.known.get(ice.id) for run in runs)
            if remembered is not None and all(other == remembered for other in others):
                common.known[ice.id] = remembered
    return common
