"""What a runner does on a system. The rest of the table follows in plainer words."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import Annotated, ClassVar, Self

from msgspec import Meta

from nightdeck.engine.events import only, tell
from nightdeck.engine.state import GM, Line
from nightdeck.games.beanstalk.catalog import DAUNTING, EASY
from nightdeck.games.beanstalk.checks import SkillCheck, difficulty, roll_check
from nightdeck.games.beanstalk.counts import raised
from nightdeck.games.beanstalk.dice import Result
from nightdeck.games.beanstalk.effects import Modifier
from nightdeck.games.beanstalk.network.break_check import break_check, expected_check
from nightdeck.games.beanstalk.network.encounter import encounter, study_objections
from nightdeck.games.beanstalk.network.icebreakers import spends_while_active
from nightdeck.games.beanstalk.network.knowledge import (
    in_the_way,
    is_named,
    open_to,
    strength,
    subsystem_name,
    visible,
)
from nightdeck.games.beanstalk.network.programs import damage, host_objections, network_check
from nightdeck.games.beanstalk.network.spends import runner_spends
from nightdeck.games.beanstalk.network.state import DAMAGE_STEPS, Run, Subsystem, System
from nightdeck.games.beanstalk.spends import Symbols
from nightdeck.games.beanstalk.state import Character, Scene
from nightdeck.games.beanstalk.timers import end_of_next_round
from nightdeck.games.beanstalk.turns import (
    Deed,
    Maneuver,
    TurnAction,
    action_objections,
    janus_objections,
)


def link_objections(runner: Character, system: System, *, inside: bool) -> Iterator[str]:
    if runner.rig and not runner.rig.works:
        yield f"The {runner.rig.name} is unusable: {DAMAGE_STEPS[runner.rig.damage]}."
    yield from host_objections(system)
    if not system.in_reach(runner.zone):
        yield f"{system.name} has no wireless link. You must be at its terminal."
    if inside and not system.run(runner.id).inside:
        yield "Access the system first."


def tell_run(runner: Character, text: Callable[[], str], plainly: str) -> None:
    tell(only(runner), text, others=None if runner.secret else lambda: f"{runner.name} {plainly}")


async def spend_as_runner(scene: Scene, runner: Character, system: System, result: Result) -> None:
    await Symbols(scene, runner, result, only(runner)).spend(
        lambda: chain(spends_while_active(runner, system), runner_spends(scene, runner, system))
    )


class _OnSystem(TurnAction):
    system: str

    online: ClassVar[bool] = True
    from_inside: ClassVar[bool]

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        systems = open_to(state, state.characters[who])
        return [cls(who, s.id) for s in systems if s.run(who).inside == cls.from_inside]

    def subject(self) -> str:
        return f"{self.system}/"

    def rule_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        return link_objections(actor, scene.systems[self.system], inside=self.from_inside)


class AccessSystem(_OnSystem):
    from_inside: ClassVar[bool] = False

    def label(self, state: Scene) -> str:
        return f"Access {state.systems[self.system].name}"

    def preview(self, state: Scene, seat: str) -> SkillCheck:
        runner, system = self.actor(state), state.systems[self.system]
        run = system.run(self.who)
        back_door = run.back_door and system.difficulty > EASY
        modifiers = [difficulty(EASY, "back door") if back_door else difficulty(system.difficulty)]
        if run.locked_out and not run.disguised:
            modifiers.append(("Locked out before", Modifier(difficulty=2)))
        return network_check(state, runner, system, "hacking", "Access System", *modifiers)

    async def resolve(self, scene: Scene, actor: Character) -> None:
        system = scene.systems[self.system]
        tell_run(actor, lambda: f"{actor.name} tries {system.name}.", "goes at the Network.")
        check = self.preview(scene, actor.seat)
        _, result = await roll_check(scene, actor, check, audience=only(actor))
        run = system.runs.setdefault(actor.id, Run())
        if result.passed:
            run.inside = run.mapped = True
        verdict = "is in." if result.passed else "does not get in."
        tell(actor.witnesses, lambda: f"{actor.name} {verdict}")
        await spend_as_runner(scene, actor, system, result)


class _AtSubsystem(Deed):
    system: str
    subsystem: str
    """As the runner calls it."""
    online: ClassVar[bool] = True

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        systems = open_to(state, state.characters[who])
        return [cls(who, s.id, handle) for s in systems for handle in visible(s, s.run(who))]

    def subject(self) -> str:
        return f"{self.system}/{self.subsystem}"

    def _locate(self, scene: Scene) -> tuple[System, Run, Subsystem]:
        system = scene.systems[self.system]
        run = system.runs[self.who]
        return system, run, visible(system, run)[self.subsystem]


class AttemptAccess(_AtSubsystem):
    """An incidental, unless there is ice in the way: then it forces the Break Ice action."""

    can_retract: ClassVar[bool] = False

    def label(self, state: Scene) -> str:
        system, run, subsystem = self._locate(state)
        if ice := in_the_way(system, run, subsystem):
            return f"Break {ice.name if ice.id in run.known else 'the ice'}"
        return f"Go to {subsystem_name(run, subsystem)}"

    def cost(self, state: Scene) -> str:
        iced = in_the_way(*self._locate(state))
        return "action" if iced else "incidental"

    def budget_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        if in_the_way(*self._locate(scene)):
            return action_objections(actor)
        return super().budget_objections(scene, actor)

    def rule_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        system, run, subsystem = self._locate(scene)
        yield from link_objections(actor, system, inside=True)
        ice = in_the_way(system, run, subsystem)
        if not (ice and ice.id == run.held_by):
            yield from janus_objections(scene, actor)
        if ice and ice.kind == "enigma" and ice.id in run.known:
            yield from study_objections(actor)
        if not ice and run.at == subsystem.id and is_named(run, subsystem):
            yield f"{actor.name} is there already."

    def preview(self, state: Scene, seat: str) -> SkillCheck | None:
        system, run, subsystem = self._locate(state)
        ice = in_the_way(system, run, subsystem)
        check = break_check if seat == GM else expected_check
        return check(state, self.actor(state), system, ice) if ice else None

    async def resolve(self, scene: Scene, actor: Character) -> None:
        system, run, subsystem = self._locate(scene)
        if run.at != subsystem.id:
            run.move_to(subsystem.id)
        if ice := in_the_way(system, run, subsystem):
            name = subsystem_name(run, subsystem)
            tell_run(actor, lambda: f"{actor.name} meets ice at {name}.", "runs into ice.")
            await encounter(scene, actor, system, ice)
        if run.at == subsystem.id and not in_the_way(system, run, subsystem):
            if subsystem.id not in run.reached:
                run.reached.append(subsystem.id)
            tell_run(actor, lambda: f"{actor.name} reaches {subsystem.name}.", "moves on.")


class EnactCommand(_AtSubsystem, Maneuver):
    command: Annotated[Line, Meta(title="The command (optional)")] = ""

    def label(self, state: Scene) -> str:
        _, run, subsystem = self._locate(state)
        return f"Enact a command: {subsystem_name(run, subsystem)}"

    def cost(self, state: Scene) -> str:
        turn = self.actor(state).turn
        return "free, by Quick Commands" if turn and turn.free_commands else "maneuver"

    def budget_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        if not (actor.turn and actor.turn.free_commands):
            yield from super().budget_objections(scene, actor)

    def rule_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        system, run, subsystem = self._locate(scene)
        yield from link_objections(actor, system, inside=True)
        if in_the_way(system, run, subsystem):
            yield "There is ice in the way."
        elif not is_named(run, subsystem):
            yield "Go there first, to learn what it does."

    async def pay(self, scene: Scene, actor: Character) -> None:
        if actor.turn and actor.turn.free_commands:
            actor.turn.free_commands -= 1
        else:
            await super().pay(scene, actor)

    async def resolve(self, scene: Scene, actor: Character) -> None:
        _, run, subsystem = self._locate(scene)
        if subsystem.id not in run.reached:
            run.reached.append(subsystem.id)
        subsystem.commands = raised(subsystem.commands)
        command = f": {self.command}" if self.command else "."
        tell_run(
            actor, lambda: f"{actor.name} commands {subsystem.name}{command}", "gives a command."
        )
        if not subsystem.commanded:
            tell(only(actor), lambda: "The job needs another command.")
        elif subsystem.commands == subsystem.commands_needed and subsystem.result:
            tell(actor.witnesses, lambda: subsystem.result)


class TalkToHeimdall(_AtSubsystem, Maneuver):
    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        for talk in super().options(state, who):
            system, run, subsystem = talk._locate(state)
            ice = in_the_way(system, run, subsystem)
            if ice and ice.kind == "heimdall" and ice.id in run.known:
                yield talk

    def label(self, state: Scene) -> str:
        return "Talk to Heimdall"

    def rule_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        return link_objections(actor, scene.systems[self.system], inside=True)

    async def resolve(self, scene: Scene, actor: Character) -> None:
        system, run, subsystem = self._locate(scene)
        ice = in_the_way(system, run, subsystem)
        assert ice
        ice.talked_down.append(end_of_next_round())
        now = run.known[ice.id] = strength(ice).value
        tell_run(actor, lambda: f"Heimdall is talked down to strength {now}.", "works on some ice.")


class BurnSystem(_OnSystem):
    from_inside: ClassVar[bool] = True
    for_bots: ClassVar[bool] = False

    def label(self, state: Scene) -> str:
        return f"Burn {state.systems[self.system].name}"

    def preview(self, state: Scene, seat: str) -> SkillCheck:
        runner, system = self.actor(state), state.systems[self.system]
        return network_check(state, runner, system, "hacking", "Burn", difficulty(DAUNTING))

    async def resolve(self, scene: Scene, actor: Character) -> None:
        system = scene.systems[self.system]
        tell_run(actor, lambda: f"{actor.name} tries to burn {system.name}.", "attacks the system.")
        check = self.preview(scene, actor.seat)
        _, result = await roll_check(scene, actor, check, audience=only(actor))
        if result.passed:
            damage(actor, system, scene.house.burn_steps)
        await spend_as_runner(scene, actor, system, result)
