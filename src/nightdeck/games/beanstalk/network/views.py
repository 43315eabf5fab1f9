"""A system as one seat may see it."""

from msgspec import Struct

from nightdeck.engine.lazy import Lazy, part
from nightdeck.games.beanstalk.catalog import DIFFICULTIES
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.network.knowledge import (
    UNKNOWN,
    in_the_way,
    is_named,
    known_runners,
    open_to,
    strength,
    visible,
)
from nightdeck.games.beanstalk.network.lanes import IceView, Lane, Plan
from nightdeck.games.beanstalk.network.programs import TRACE_REVEALS, guarded_by
from nightdeck.games.beanstalk.network.state import MOST_TRACES, Ice, Run, Subsystem, System
from nightdeck.games.beanstalk.network.teams import teammates
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.timers import time_left
from nightdeck.games.beanstalk.wear import DESTROYED, damage_in_words


class RunView(Struct):
    runner: str
    name: str
    inside: bool
    noticed: bool
    traces: int
    located: str
    notes: list[str]
    most_traces: int = MOST_TRACES


class SystemView(Lazy):
    """As a player's runner or sysop knows it or, with no user, as the GM does."""

    id: str
    name: str
    difficulty: str
    damage: str
    terminal: int | None
    inside: bool
    secret: bool
    sysops: list[str]
    one_check: bool
    televised: bool
    guarding: bool
    """The user is one of its sysops."""

    def __init__(self, scene: Scene, system: System, user: Character | None) -> None:
        self._scene, self._system, self._user = scene, system, user
        self.id, self.name, self.terminal = system.id, system.name, system.terminal
        self.difficulty, self.damage = (
            DIFFICULTIES[system.difficulty],
            damage_in_words(system.damage),
        )
        self.one_check, self.televised = system.one_check, system.televised
        self.guarding = user is not None and user.id in system.sysops
        if not user:
            self.inside = any(run.inside for run in system.runs.values())
            self.secret, self.sysops = system.secret, list(system.sysops)
        elif self.guarding:
            self.inside, self.secret, self.sysops = True, False, [user.id]
        else:
            self.inside = system.run(user.id).inside
            self.secret, self.sysops = False, []

    @part
    def runs(self) -> list[RunView]:
        scene, runs = self._scene, self._system.runs
        if not self._user:
            return [_run(scene.characters[id], run, _notes(run)) for id, run in runs.items()]
        known = known_runners(scene, self._user, self._system) if self.guarding else ()
        return [_run(runner, runs[runner.id], []) for runner in known]

    @part
    def lanes(self) -> list[Lane]:
        scene, system, subsystems = self._scene, self._system, self._system.subsystems.values()
        if not self._user:
            return _lanes_for_gm(scene, system)
        if self.guarding:
            noticed = [run.runner for run in self.runs]
            return [_lane_for_sysop(scene, system, each, noticed) for each in subsystems]
        return _lanes_for_runner(scene, system, self._user)

    @part
    def wanted(self) -> bool:
        """The goal still needs a command here."""
        subsystems = self._system.subsystems.values()
        return any(_is_wanted(self._scene, self._system, s) for s in subsystems)

    @property
    def plan(self) -> Plan:
        return Plan(self.id, self.name, self.lanes, inside=self.inside)

    @property
    def subject(self) -> str:
        """What actions on the system as a whole are filed under."""
        return f"{self.id}/"


def runner_systems(scene: Scene, user: Character) -> dict[str, SystemView]:
    systems = [*guarded_by(scene, user.id), *open_to(scene, user)]
    return {system.id: SystemView(scene, system, user) for system in systems}


def _is_wanted(scene: Scene, system: System, subsystem: Subsystem) -> bool:
    """Players know their own goal, but for a part of it that is still a secret."""
    in_goal = (system.id, subsystem.id) in scene.goal.commands
    return in_goal and not subsystem.commanded and subsystem.purpose != "secret"


def _lanes_for_runner(scene: Scene, system: System, runner: Character) -> list[Lane]:
    run = system.run(runner.id)
    lanes = known_lanes(scene, system, run)
    if run.inside and run.at in lanes:
        lanes[run.at].runners.append(runner.name)
    for teammate in teammates(scene, system, runner) if run.inside else ():
        if lane := lanes.get(system.runs[teammate.id].at):
            lane.teammates.append(teammate.name)
    return list(lanes.values())


def known_lanes(scene: Scene, system: System, run: Run) -> dict[str, Lane]:
    """By the ids of their sub-systems, which the seat is not shown, and with nobody at them."""
    lanes = {}
    for handle, subsystem in visible(system, run).items():
        named = is_named(run, subsystem)
        lanes[subsystem.id] = Lane(
            handle,
            subsystem.name if named else UNKNOWN,
            [_ice_for_runner(scene, run, ice) for ice in system.layers(subsystem.id)],
            open=run.inside and not in_the_way(system, run, subsystem),
            commanded=named and subsystem.commanded,
            runners=[],
            wanted=named and _is_wanted(scene, system, subsystem),
        )
    return lanes


def _ice_for_runner(scene: Scene, run: Run, ice: Ice) -> IceView:
    if ice.id not in run.known:
        return IceView(ice.up, "" if ice.up else "down")
    view = _known_ice(scene, ice)
    # The real id would count hidden ice of the same kind.
    view.id, view.strength = f"met-{list(run.known).index(ice.id) + 1}", run.known[ice.id]
    return view


def _known_ice(scene: Scene, ice: Ice) -> IceView:
    profile, up = ice.profile, ice.up
    status = "" if up else _why_down(scene, ice)
    return IceView(
        up, status, name=profile.name, type=profile.type, summary=profile.summary, met=True
    )


def _why_down(scene: Scene, ice: Ice) -> str:
    if ice.damage == DESTROYED:
        return "destroyed"
    if ice.down:
        return f"down {time_left(scene, ice.down)}"
    return "stays down" if ice.sealed else "down"


def gm_systems(scene: Scene) -> dict[str, SystemView]:
    return {id: SystemView(scene, system, None) for id, system in scene.systems.items()}


def _lane_for_sysop(scene: Scene, system: System, subsystem: Subsystem, seen: list[str]) -> Lane:
    """A sysop knows their own system, and where the runners are whom they have `seen`."""
    layers = []
    for ice in system.layers(subsystem.id):
        view, total = _known_ice(scene, ice), strength(ice)
        view.id, view.strength = ice.id, total.value
        view.working = str(total) if total.value != ice.strength else ""
        layers.append(view)
    return Lane(
        subsystem.id,
        subsystem.name,
        layers,
        open=not any(layer.active for layer in layers),
        commanded=subsystem.commanded,
        runners=[scene.characters[id].name for id in seen if system.runs[id].at == subsystem.id],
    )


def _lanes_for_gm(scene: Scene, system: System) -> list[Lane]:
    met = {id for run in system.runs.values() for id in run.known}
    lanes = {}
    for id, subsystem in system.subsystems.items():
        lane = lanes[id] = _lane_for_sysop(scene, system, subsystem, list(system.runs))
        for ice in lane.layers:
            ice.met = ice.id in met
        lane.wanted = _is_wanted(scene, system, subsystem)
        lane.note = {"unknown": "purpose hidden", "secret": "secret"}.get(subsystem.purpose, "")
        lane.secret = subsystem.purpose == "secret"
    for runner, run in system.runs.items():
        for handle, subsystem in visible(system, run).items():
            lanes[subsystem.id].handles[runner] = handle
    return list(lanes.values())


def _run(runner: Character, run: Run, notes: list[str]) -> RunView:
    located = TRACE_REVEALS[run.traces]
    return RunView(runner.id, runner.name, run.inside, run.noticed, run.traces, located, notes)


def _notes(run: Run) -> list[str]:
    notes = {
        "back door": run.back_door,
        "locked out before": run.locked_out and not run.disguised,
        "tracks covered": run.tracks_covered,
        "next trace counts more": run.recognized,
        "one detail is false": run.wrong_person,
        "held by Janus": run.held_by,
    }
    return [note for note, holds in notes.items() if holds]
