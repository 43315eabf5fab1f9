"""What a sysop does: spot, trace, boot, punish and harden. Only their own seat sees it."""

from collections.abc import Iterable, Iterator
from typing import ClassVar, Self

from nightdeck.engine.events import only, tell
from nightdeck.engine.state import GM
from nightdeck.engine.sums import Sum
from nightdeck.games.beanstalk.catalog import DAUNTING, EASY, FORMIDABLE, INTERFACES
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.checks import opposition
from nightdeck.games.beanstalk.combat.criticals import suffer_wounds
from nightdeck.games.beanstalk.effects import Modifier, Named
from nightdeck.games.beanstalk.network.knowledge import REINFORCED_STRENGTH, commit, known_runners
from nightdeck.games.beanstalk.network.programs import (
    alert,
    boot,
    damage,
    guarded_by,
    host_objections,
    network_check,
    trace,
)
from nightdeck.games.beanstalk.network.spends import describe, sysop_spends
from nightdeck.games.beanstalk.network.state import Ice, Run, System
from nightdeck.games.beanstalk.network.windows import Tracing
from nightdeck.games.beanstalk.pools import SkillCheck, difficulty
from nightdeck.games.beanstalk.spends import roll_symbols
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.talents.windows import answers
from nightdeck.games.beanstalk.timers import end_of_next_turn, raise_ice
from nightdeck.games.beanstalk.turns import Maneuver, TurnAction
from nightdeck.games.beanstalk.wear import DAMAGE_STEPS, MAJOR
from nightdeck.names import counted


class _SysopAction(TurnAction):
    system: str

    online: ClassVar[bool] = True

    def subject(self) -> str:
        return f"{self.system}/"

    def preview(self, state: Scene, seat: str) -> SkillCheck | None:
        return self.check(state)

    def check(self, state: Scene) -> SkillCheck:
        raise NotImplementedError

    async def succeed(self, scene: Scene, sysop: Character, system: System) -> None:
        raise NotImplementedError

    def attempted(self, system: System) -> None:
        """Use up whatever the check itself uses up."""

    async def resolve(self, scene: Scene, actor: Character) -> None:
        system = scene.systems[self.system]
        tell(only(actor), lambda: f"{actor.name}: {self.label(scene)}.")
        symbols = await roll_symbols(scene, actor, self.check(scene), only(actor))
        self.attempted(system)
        if symbols.result.passed:
            await self.succeed(scene, actor, system)
        await symbols.spend(lambda: sysop_spends(symbols, system))


class Sweep(_SysopAction):
    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        return [cls(who, system.id) for system in guarded_by(state, who)]

    def label(self, state: Scene) -> str:
        return f"Sweep {state.systems[self.system].name}"

    def rule_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        return host_objections(scene.systems[self.system])

    def check(self, state: Scene) -> SkillCheck:
        rank = difficulty(state.house.sweep_difficulty, "Nightdeck's own figure")
        system = state.systems[self.system]
        return network_check(state, self.actor(state), system, "sysops", "Sweep", rank)

    async def succeed(self, scene: Scene, sysop: Character, system: System) -> None:
        found = [id for id, run in system.runs.items() if run.inside and not run.noticed]
        for id in found:
            alert(scene, system, scene.characters[id])
        if not found:
            tell(only(sysop), lambda: "The sweep finds nobody new.")


class _AgainstRunner(_SysopAction):
    runner: str

    verb: ClassVar[str]

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        for system in guarded_by(state, who):
            for runner in known_runners(state, state.characters[who], system):
                yield cls(who, system.id, runner.id)

    def label(self, state: Scene) -> str:
        return f"{self.verb} {state.characters[self.runner].name}"

    def rule_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        system, runner, run = self._cast(scene)
        yield from host_objections(system)
        if not run.noticed:
            yield f"The sysop does not know of {runner.name}. Sweep first."
        interface = runner.rig and runner.rig.interface
        if not (run.inside or (interface and INTERFACES[interface].always_linked)):
            yield f"{runner.name} is not in the system."

    def preview(self, state: Scene, seat: str) -> SkillCheck | None:
        return self.check(state) if seat == GM else None

    async def pay(self, scene: Scene, actor: Character) -> None:
        await commit(actor, scene.characters[self.runner])
        await super().pay(scene, actor)

    def _check(self, scene: Scene, skill: str, title: str, *modifiers: Named) -> SkillCheck:
        sysop, (system, runner, _) = self.actor(scene), self._cast(scene)
        return network_check(scene, sysop, system, skill, title, *modifiers, target=runner)

    def _cast(self, scene: Scene) -> tuple[System, Character, Run]:
        system = scene.systems[self.system]
        return system, scene.characters[self.runner], system.runs[self.runner]


class TraceUser(_AgainstRunner):
    verb: ClassVar[str] = "Trace"

    def check(self, state: Scene) -> SkillCheck:
        _, runner, run = self._cast(state)
        covered = "Cover Tracks", Modifier(setback=run.tracks_covered)
        return self._check(
            state, "sysops", "Trace User", opposition(state, runner, "hacking"), covered
        )

    def attempted(self, system: System) -> None:
        system.runs[self.runner].tracks_covered = 0

    async def succeed(self, scene: Scene, sysop: Character, system: System) -> None:
        _, runner, run = self._cast(scene)
        talents = answers(sysop, Tracing())
        traces = Sum.of([("Trace User", 1), ("I Know You!", run.recognized), *talents])
        run.recognized = 0
        trace(scene, system, runner, traces.value, str(traces))


class Lockout(_AgainstRunner):
    verb: ClassVar[str] = "Lock out"

    def check(self, state: Scene) -> SkillCheck:
        _, _, run = self._cast(state)
        rank = difficulty(max(EASY, FORMIDABLE - run.traces), counted(run.traces, "trace"))
        return self._check(state, "sysops", "Lockout", rank)

    async def succeed(self, scene: Scene, sysop: Character, system: System) -> None:
        _, runner, run = self._cast(scene)
        run.locked_out, run.disguised = True, False
        tell(only(runner, sysop), lambda: f"{system.name} locks {runner.name} out.")
        boot(runner, system)


class BurnRunner(_AgainstRunner):
    """The book prints no effect for Burn, so the table's house values give it one."""

    verb: ClassVar[str] = "Burn the rig of"

    def rule_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        yield from super().rule_objections(scene, actor)
        if not self._cast(scene)[2].traces:
            yield "Burning a runner's rig needs a trace first."

    def check(self, state: Scene) -> SkillCheck:
        return self._check(state, "hacking", "Burn", difficulty(DAUNTING))

    async def succeed(self, scene: Scene, sysop: Character, system: System) -> None:
        _, runner, _ = self._cast(scene)
        if rig := runner.rig:
            wounds = scene.house.burn_wounds if rig.on_bmi else 0
            damage(runner, rig, scene.house.burn_steps)
            await suffer_wounds(scene, runner, wounds, "feedback")


class _TendIce(Maneuver):
    system: str
    ice: str

    online: ClassVar[bool] = True

    @staticmethod
    def suits(ice: Ice) -> bool:
        raise NotImplementedError

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        for system in guarded_by(state, who):
            yield from (cls(who, system.id, id) for id, ice in system.ice.items() if cls.suits(ice))

    def subject(self) -> str:
        return f"{self.system}/"

    def _cast(self, scene: Scene) -> tuple[System, Ice]:
        return scene.systems[self.system], scene.systems[self.system].ice[self.ice]


class ActivateIce(_TendIce):
    @staticmethod
    def suits(ice: Ice) -> bool:
        return not ice.active

    def label(self, state: Scene) -> str:
        return f"Activate {describe(*self._cast(state))}"

    def rule_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        system, ice = self._cast(scene)
        yield from host_objections(system)
        if ice.down:
            yield "Overridden ice cannot be brought back before its time is up."
        if ice.sealed:
            yield f"{ice.name} is down for the rest of the encounter."
        if ice.damage >= MAJOR:
            yield f"{ice.name} is unusable: {DAMAGE_STEPS[ice.damage]}."

    async def resolve(self, scene: Scene, actor: Character) -> None:
        tell(only(actor), lambda: f"{actor.name}: {self.label(scene)}.")
        raise_ice(scene, *self._cast(scene))


class Reinforce(_TendIce):
    @staticmethod
    def suits(ice: Ice) -> bool:
        return ice.kind == "hadrians-wall" and ice.up

    def label(self, state: Scene) -> str:
        return f"Reinforce {describe(*self._cast(state))}"

    def rule_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        return host_objections(scene.systems[self.system])

    async def resolve(self, scene: Scene, actor: Character) -> None:
        _, ice = self._cast(scene)
        ice.reinforced = end_of_next_turn(actor)
        tell(
            only(actor),
            lambda: f"{ice.name} is at strength {REINFORCED_STRENGTH} through next turn.",
        )
