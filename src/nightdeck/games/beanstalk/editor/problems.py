"""What is wrong with a network that loads all the same."""

from collections.abc import Iterator

from nightdeck.engine.maps import Problem, namesakes
from nightdeck.games.beanstalk.network.state import System
from nightdeck.games.beanstalk.state import Scene
from nightdeck.names import counted, listed


def problems(scene: Scene) -> Iterator[Problem]:
    party = (character for character in scene.characters.values() if character.kind == "player")
    if scene.goal.commands and not any(character.rig for character in party):
        yield Problem(
            "The goal needs a command, and nobody in the party has a rig; give one a rig."
        )
    yield from namesakes({id: system.name for id, system in scene.systems.items()})
    for system in scene.systems.values():
        yield from _of_system(system)
    for host, id in scene.goal.commands:
        system = scene.systems[host]
        subsystem = system.subsystems[id]
        if system.secret or subsystem.purpose == "secret":
            hidden, part = (system, host) if system.secret else (subsystem, f"{host}/{id}")
            text = f"The goal needs {subsystem.name}, and no runner can find {hidden.name}"
            yield Problem(f"{text} while it is secret; reveal it, or change the goal.", part)


def _of_system(system: System) -> Iterator[Problem]:
    if not system.subsystems:
        yield Problem(f"{system.name} has nothing to command; add a sub-system.", system.id)
    yield from namesakes({f"{system.id}/{id}": s.name for id, s in system.subsystems.items()})
    for ice in system.ice.values():
        if len(ice.protects) > (most := ice.profile.most_protected):
            names = listed(system.subsystems[id].name for id in ice.protects)
            text = f"{ice.name} in {system.name} can protect only {counted(most, 'sub-system')}"
            yield Problem(f"{text}, and is on {names}; unlink it.", f"{system.id}/ice/{ice.id}")
