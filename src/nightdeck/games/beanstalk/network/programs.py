"""Checks on a computer, damage to it and its programs, and what a system learns of a runner."""

from collections.abc import Iterator

from nightdeck.engine.events import GM_ONLY, Audience, only, tell
from nightdeck.engine.sums import Sum
from nightdeck.games.beanstalk.catalog import COMPUTERS
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.checks import skill_check
from nightdeck.games.beanstalk.effects import Modifier, Named
from nightdeck.games.beanstalk.network.state import MOST_TRACES, Breaker, Rig, Run, System
from nightdeck.games.beanstalk.network.windows import Hosting
from nightdeck.games.beanstalk.pools import SkillCheck
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.talents.windows import answers
from nightdeck.games.beanstalk.wear import DAMAGE_PENALTY, DAMAGE_STEPS, DESTROYED, MAJOR

SYSTEM_EXAMPLES = (
    "A toy, or a traffic camera",
    "A PAD as sold, a public terminal, a street seccam",
    "A secured PAD, a home's lock, a small business, a delivery drone",
    "A hopper, an NAPD server, a MegaBuy store",
    "A government or megacorp server",
    "A black site, or the controls of the Beanstalk",
)
"""For each difficulty of Access System."""
TRACE_REVEALS = ("nothing yet", "the country", "the region", "the city", "the address")


def capacity(character: Character, rig: Rig) -> Sum:
    talents = answers(character, Hosting())
    return Sum.of([(rig.name, COMPUTERS[rig.computer].icebreakers), *talents])


def sysops_of(scene: Scene, system: System) -> list[Character]:
    return [scene.characters[id] for id in system.sysops]


def guarded_by(scene: Scene, who: str) -> list[System]:
    return [system for system in scene.systems.values() if who in system.sysops]


def network_check(
    scene: Scene,
    user: Character,
    system: System | None,
    skill: str,
    title: str,
    *modifiers: Named,
    target: Character | None = None,
) -> SkillCheck:
    """A Computers check on a host, with the penalties of the host and the user's own rig."""
    modifiers += tuple(dice for thing in (system, user.rig) if thing for dice in penalty(thing))
    if system and user.id in system.studied_by:
        modifiers += (("Web of Knowledge", Modifier(success=1)),)
    name = title.partition(":")[0].lower().replace(" ", "-")
    return skill_check(scene, user, skill, *modifiers, name=name, title=title, target=target)


def host_objections(system: System) -> Iterator[str]:
    if system.damage >= MAJOR:
        yield f"{system.name} is down."


def rig_objections(runner: Character) -> Iterator[str]:
    if runner.rig and not runner.rig.works:
        yield f"The {runner.rig.name} is unusable: {DAMAGE_STEPS[runner.rig.damage]}."


def link_objections(runner: Character, system: System, *, inside: bool) -> Iterator[str]:
    yield from rig_objections(runner)
    yield from host_objections(system)
    if not system.in_reach(runner.zone):
        yield f"{system.name} has no wireless link. You must be at its terminal."
    if inside and not system.run(runner.id).inside:
        yield "Access the system first."


def penalty(thing: Breaker | Rig | System) -> Iterator[Named]:
    if thing.damage in DAMAGE_PENALTY:
        yield f"{thing.name}: {DAMAGE_STEPS[thing.damage]}", DAMAGE_PENALTY[thing.damage]


def damage(owner: Character, thing: Breaker | Rig | System, steps: int) -> None:
    """Move something down the damage track, telling the character whom it concerns."""
    thing.damage = min(DESTROYED, thing.damage + steps)
    if isinstance(thing, Breaker) and thing.damage >= MAJOR:
        thing.active = False
    tell(only(owner), lambda: f"{thing.name}: {DAMAGE_STEPS[thing.damage]}.")


def miss_upkeep(runner: Character) -> None:
    breakers = runner.rig.breakers.values() if runner.rig else ()
    if needy := [breaker for breaker in breakers if breaker.kind == "crypsis"]:
        damage(runner, max(needy, key=lambda breaker: breaker.active), 1)


def boot(runner: Character, system: System) -> None:
    run = system.run(runner.id)
    run.inside = False
    run.move_to("")
    tell(runner.witnesses, lambda: f"{runner.name} is thrown out of the system.")


def _watchers(scene: Scene, system: System, runner: Character) -> Audience:
    """The players who are its sysops, once they know of the runner."""
    known = system.runs[runner.id].noticed and not runner.secret
    return only(*sysops_of(scene, system)) if known else GM_ONLY


def alert(scene: Scene, system: System, runner: Character) -> None:
    run = system.runs[runner.id]
    if not run.noticed:
        run.noticed = True
        if only(*sysops_of(scene, system)):
            runner.secret = False
        told = _watchers(scene, system, runner)
        tell(told, lambda: f"The sysops now know that {runner.name} is in the system.")


def trace(scene: Scene, system: System, runner: Character, traces: int, cause: str) -> None:
    run = system.runs[runner.id]
    run.traces = max(0, min(MOST_TRACES, run.traces + traces))
    known, told = TRACE_REVEALS[run.traces], _watchers(scene, system, runner)
    tell(told, lambda: f"Traces on {runner.name}: {run.traces} ({cause}). Known: {known}.")


def drop_lost_links(scene: Scene) -> None:
    """A run ends with the computer or the host that it ran on."""
    for system in scene.systems.values():
        for id, run in system.runs.items():
            runner = scene.characters[id]
            if run.inside and not (runner.rig and runner.rig.works and system.damage < MAJOR):
                boot(runner, system)
            if run.held_by and not (system.ice[run.held_by].up and system.in_reach(runner.zone)):
                run.held_by = ""


def reset_network(scene: Scene) -> None:
    """Clear what lasts only for an encounter. What runners have learned stays."""
    for system in scene.systems.values():
        system.studied_by, system.backed_up = [], False
        for ice in system.ice.values():
            if (ice.sealed or ice.down) and not scene.switched("ice-return"):
                ice.active = True
            ice.down = ice.reinforced = None
            ice.sealed = ice.has_learned = False
            ice.corroded, ice.dynamic_code, ice.talked_down = 0, 0, []
        for id, run in system.runs.items():
            system.runs[id] = Run(
                mapped=run.mapped,
                reached=run.reached,
                known={met: system.ice[met].strength for met in run.known},
                back_door=run.back_door,
                locked_out=run.locked_out,
                disguised=run.disguised,
            )
