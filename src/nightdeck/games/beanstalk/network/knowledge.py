"""What a runner knows of a system, and the names by which they may point at its parts."""

from collections.abc import Iterator
from itertools import count

from nightdeck.engine.events import only, tell
from nightdeck.engine.requests import Option, ask
from nightdeck.engine.state import GM
from nightdeck.engine.sums import Sum
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.network.state import Ice, Run, Subsystem, System
from nightdeck.games.beanstalk.state import Scene

UNKNOWN = "Unknown purpose"
REINFORCED_STRENGTH = 10


def open_to(scene: Scene, character: Character) -> list[System]:
    """The systems that a character knows of and could make a run on."""
    if not character.rig:
        return []
    systems = (system for system in scene.systems.values() if character.id not in system.sysops)
    return [system for system in systems if not system.secret or character.seat == GM]


def known_runners(scene: Scene, sysop: Character, system: System) -> list[Character]:
    """Whom a sysop's seat may name. The GM's knows of them all, noticed or not."""
    runners = [scene.characters[id] for id in system.runs]
    if sysop.seat == GM:
        return runners
    return [runner for runner in runners if system.runs[runner.id].noticed and not runner.secret]


async def commit(roller: Character, opponent: Character) -> None:
    """An opposed pool shows the opponent's dice, so a player must not see it and then back away."""
    if roller.seat != GM:
        question = f"You see {opponent.name}'s dice only once you go ahead."
        await ask(roller, "commit", question, [Option("commit", "Go ahead")])


def visible(system: System, run: Run) -> dict[str, Subsystem]:
    """The sub-systems that a runner has seen, each under a name that gives nothing away."""
    unknown = count(1)
    return {
        subsystem.id if is_named(run, subsystem) else f"unknown-{next(unknown)}": subsystem
        for subsystem in system.subsystems.values()
        if run.mapped and subsystem.purpose != "secret"
    }


def is_named(run: Run, subsystem: Subsystem) -> bool:
    return subsystem.purpose == "shown" or subsystem.id in run.reached


def subsystem_name(run: Run, subsystem: Subsystem) -> str:
    return subsystem.name if is_named(run, subsystem) else UNKNOWN


def in_the_way(system: System, run: Run, subsystem: Subsystem) -> Ice | None:
    """The outermost ice that stands between a runner and a sub-system."""
    if run.held_by and run.at == subsystem.id:
        # Outer layers that have come back since are behind the runner whom Janus holds.
        return system.ice[run.held_by]
    passed = run.slipped_past if run.at == subsystem.id else []
    for ice in system.ice.values():
        if subsystem.id in ice.protects and ice.up and ice.id not in passed:
            return ice
    return None


def strength(ice: Ice) -> Sum:
    reinforced = ice.reinforced and ice.strength < REINFORCED_STRENGTH
    base = ("reinforced", REINFORCED_STRENGTH) if reinforced else ("program", ice.strength)
    room = max(0, base[1] - 1)
    corroded = min(room, ice.corroded)
    talked_down = min(room - corroded, len(ice.talked_down))
    return Sum.of([base, ("weakened", -corroded), ("talked down", -talked_down)])


def identify(runner: Character, run: Run, ice: Ice) -> None:
    run.known[ice.id] = strength(ice).value
    kind = ice.profile.type.replace("-", " ")
    tell(only(runner), lambda: f"It is {ice.name}: a {kind} of strength {run.known[ice.id]}.")


def layer_options(system: System, run: Run) -> Iterator[tuple[Option, Ice]]:
    """Each layer that a runner can see. Shared ice is listed twice, or it would be given away."""
    for handle, subsystem in visible(system, run).items():
        for depth, ice in enumerate(system.layers(subsystem.id), 1):
            what = ice.name if ice.id in run.known else f"layer {depth}"
            yield Option(f"{handle}-{depth}", f"{subsystem_name(run, subsystem)}: {what}"), ice
