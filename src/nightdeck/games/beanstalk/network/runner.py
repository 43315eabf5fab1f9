"""What a runner does to a whole system. The rest of the table follows in plainer words."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import ClassVar, Self

from nightdeck.engine.events import only, tell
from nightdeck.engine.state import GM
from nightdeck.games.beanstalk.catalog import DAUNTING
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.network.icebreakers import spends_while_active
from nightdeck.games.beanstalk.network.intrusion import defended, intrude, security
from nightdeck.games.beanstalk.network.knowledge import open_to
from nightdeck.games.beanstalk.network.programs import damage, link_objections, network_check
from nightdeck.games.beanstalk.network.spends import runner_spends
from nightdeck.games.beanstalk.network.state import System
from nightdeck.games.beanstalk.network.teams import brief_the_team, join_the_team
from nightdeck.games.beanstalk.pools import SkillCheck, difficulty
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.turns import TurnAction


def tell_run(runner: Character, text: Callable[[], str], plainly: str) -> None:
    tell(only(runner), text, others=None if runner.secret else lambda: f"{runner.name} {plainly}")


class _OnSystem(TurnAction):
    system: str

    online: ClassVar[bool] = True
    can_retract: ClassVar[bool] = False
    """The pool as rolled may show a sysop's work."""
    from_inside: ClassVar[bool]

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        systems = open_to(state, state.characters[who])
        return [cls(who, s.id) for s in systems if s.run(who).inside == cls.from_inside]

    def subject(self) -> str:
        return f"{self.system}/"

    def rule_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        return link_objections(actor, scene.systems[self.system], inside=self.from_inside)

    def preview(self, state: Scene, seat: str) -> SkillCheck:
        system = state.systems[self.system]
        check = self.check(state, self.actor(state), system)
        return defended(state, system, check) if seat == GM else check

    async def resolve(self, scene: Scene, actor: Character) -> None:
        system = scene.systems[self.system]
        self.announce(actor, system)
        symbols = await intrude(scene, actor, system, self.preview(scene, GM))
        self.conclude(scene, actor, system, passed=symbols.result.passed)
        await symbols.spend(
            lambda: chain(spends_while_active(actor, system), runner_spends(symbols, system))
        )
        brief_the_team(scene, system, actor)

    def check(self, scene: Scene, runner: Character, system: System) -> SkillCheck:
        """As the runner foresees it."""
        raise NotImplementedError

    def announce(self, runner: Character, system: System) -> None:
        raise NotImplementedError

    def conclude(self, scene: Scene, runner: Character, system: System, *, passed: bool) -> None:
        raise NotImplementedError


class AccessSystem(_OnSystem):
    from_inside: ClassVar[bool] = False

    def label(self, state: Scene) -> str:
        return f"Access {state.systems[self.system].name}"

    def check(self, scene: Scene, runner: Character, system: System) -> SkillCheck:
        modifiers = security(system, system.run(runner.id))
        return network_check(scene, runner, system, "hacking", "Access System", *modifiers)

    def announce(self, runner: Character, system: System) -> None:
        tell_run(runner, lambda: f"{runner.name} tries {system.name}.", "goes at the Network.")

    def conclude(self, scene: Scene, runner: Character, system: System, *, passed: bool) -> None:
        verdict = "is in." if passed else "does not get in."
        tell(runner.witnesses, lambda: f"{runner.name} {verdict}")
        if passed:
            run = system.runs[runner.id]
            run.inside = run.mapped = True
            join_the_team(scene, system, runner)


class BurnSystem(_OnSystem):
    from_inside: ClassVar[bool] = True
    for_bots: ClassVar[bool] = False

    def label(self, state: Scene) -> str:
        return f"Burn {state.systems[self.system].name}"

    def check(self, scene: Scene, runner: Character, system: System) -> SkillCheck:
        return network_check(scene, runner, system, "hacking", "Burn", difficulty(DAUNTING))

    def announce(self, runner: Character, system: System) -> None:
        text = f"{runner.name} tries to burn {system.name}."
        tell_run(runner, lambda: text, "attacks the system.")

    def conclude(self, scene: Scene, runner: Character, system: System, *, passed: bool) -> None:
        if passed:
            damage(runner, system, scene.house.burn_steps)
