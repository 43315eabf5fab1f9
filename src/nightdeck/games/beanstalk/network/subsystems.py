"""What a runner does at a sub-system: reach it, through any ice, and command it."""

from collections.abc import Iterable, Iterator
from typing import Annotated, ClassVar, Self

from msgspec import Meta

from nightdeck.engine.events import only, tell
from nightdeck.engine.state import GM, Line
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.counts import raised
from nightdeck.games.beanstalk.network.break_check import best_against, break_check, expected_check
from nightdeck.games.beanstalk.network.encounter import encounter, study_objections
from nightdeck.games.beanstalk.network.knowledge import (
    in_the_way,
    is_named,
    open_to,
    strength,
    subsystem_name,
    visible,
)
from nightdeck.games.beanstalk.network.programs import link_objections
from nightdeck.games.beanstalk.network.runner import tell_run
from nightdeck.games.beanstalk.network.state import Run, Subsystem, System
from nightdeck.games.beanstalk.network.teams import brief_the_team
from nightdeck.games.beanstalk.pools import SkillCheck
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.talents.use import can_use, pay_for, price
from nightdeck.games.beanstalk.timers import end_of_next_round
from nightdeck.games.beanstalk.turns import Deed, Maneuver, action_objections, janus_objections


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
        if not in_the_way(*self._locate(state)):
            return "incidental"
        if self._burns_through(state):
            talent = self.actor(state).talent("burn-through")
            return f"{talent.name}, {price(talent) or 'free'}"
        return "action"

    def _burns_through(self, scene: Scene) -> bool:
        """This turn's action broke ice here, and a talent allows a second Break Ice."""
        runner, run = self.actor(scene), scene.systems[self.system].runs[self.who]
        if not (runner.rank("burn-through") and runner.turn and runner.turn.action_used):
            return False
        talent = runner.talent("burn-through")
        return run.broke_in_round == scene.round and can_use(scene, runner, talent)

    def budget_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        if in_the_way(*self._locate(scene)) and not self._burns_through(scene):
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
        runner, ice = self.actor(state), in_the_way(system, run, subsystem)
        if not ice:
            return None
        if seat == GM:
            return break_check(state, runner, system, ice, best_against(runner, ice))
        return expected_check(state, runner, system, ice)

    async def resolve(self, scene: Scene, actor: Character) -> None:
        system, run, subsystem = self._locate(scene)
        if run.at != subsystem.id:
            run.move_to(subsystem.id)
        if ice := in_the_way(system, run, subsystem):
            name = subsystem_name(run, subsystem)
            tell_run(actor, lambda: f"{actor.name} meets ice at {name}.", "runs into ice.")
            if again := self._burns_through(scene):
                run.broke_in_round = 0
                pay_for(scene, actor, actor.talent("burn-through"))
            if actor.able or not again:
                await encounter(scene, actor, system, ice, as_action=not again)
        if run.at == subsystem.id and not in_the_way(system, run, subsystem):
            if subsystem.id not in run.reached:
                run.reached.append(subsystem.id)
            tell_run(actor, lambda: f"{actor.name} reaches {subsystem.name}.", "moves on.")
        brief_the_team(scene, system, actor)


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
        brief_the_team(scene, system, actor)
