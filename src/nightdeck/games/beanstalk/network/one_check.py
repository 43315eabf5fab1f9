"""The one-check run: a single job on the Network, for when the scene is about something else.

Its pool counts the ice and the sysop, which a runner must not be able to look at and back away
from. So a player has no preview, and naming the task commits them.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain
from typing import ClassVar, Self

from nightdeck.engine.events import GM_ONLY, only, tell
from nightdeck.engine.requests import Option, ask, pick
from nightdeck.engine.state import GM, THE_GM
from nightdeck.games.beanstalk.catalog import DIFFICULTIES
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.effects import Modifier, Named
from nightdeck.games.beanstalk.network.intrusion import RESISTS, defended, intrude, security
from nightdeck.games.beanstalk.network.knowledge import open_to
from nightdeck.games.beanstalk.network.programs import (
    SYSTEM_EXAMPLES,
    alert,
    link_objections,
    network_check,
    rig_objections,
    sysops_of,
    trace,
)
from nightdeck.games.beanstalk.network.spends import runner_spends, user_spends
from nightdeck.games.beanstalk.network.state import MOST_TRACES, System
from nightdeck.games.beanstalk.pools import SkillCheck, difficulty
from nightdeck.games.beanstalk.spends import DESPAIR, Spend, roll_symbols
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.stats import ranks
from nightdeck.games.beanstalk.turns import TurnAction, maneuver_objections, use_maneuver

EXPERT_RANKS = 3
"""The Sysops ranks from which a sysop upgrades the check twice. The figure is Nightdeck's own."""
_MOST_ICE_OFFERED = 5
_SYSOPS = ("Nobody", "A sysop", "An expert sysop")


def one_check(
    scene: Scene, runner: Character, host: System | None, *way_in: Named, ice: int, upgrades: int
) -> SkillCheck:
    breakers = runner.rig.breakers.values() if runner.rig else ()
    modifiers = (
        *way_in,
        (RESISTS, Modifier(upgrade_difficulty=upgrades)),
        ("Ice", Modifier(setback=ice)),
        ("Icebreakers", Modifier(boost=sum(breaker.usable for breaker in breakers))),
    )
    return network_check(scene, runner, host, "hacking", "One-check run", *modifiers)


class _OneCheck(TurnAction):
    """In rounds it takes a maneuver to reach the system, and the action for the check."""

    online: ClassVar[bool] = True
    needs_encounter: ClassVar[bool] = False
    for_bots: ClassVar[bool] = False

    def cost(self, state: Scene) -> str:
        return "maneuver and action" if state.round else "a few minutes"

    def budget_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        yield from super().budget_objections(scene, actor)
        if actor.turn:
            yield from maneuver_objections(actor, online=True, keep_action=True)

    async def pay(self, scene: Scene, actor: Character) -> None:
        ways = [Option("task", "Name it", takes_note=True), Option("said", "I have said it aloud")]
        task = (await ask(actor, "task", "What is the one job?", ways)).note
        tell(actor.witnesses, lambda: f"{actor.name} makes a quick run{task and ': '}{task or '.'}")
        if scene.round:
            await use_maneuver(scene, actor, online=True, keep_action=True)
        await super().pay(scene, actor)


def _found_out(apply: Callable[[], None] = lambda: None) -> Spend:
    label = "The sysop learns who and where"
    return Spend("found-out", label, DESPAIR, apply, once=True, audience=GM_ONLY)


def _tell_outcome(runner: Character, passed: bool) -> None:
    outcome = "gets the job done" if passed else "does not pull it off"
    tell(runner.witnesses, lambda: f"{runner.name} {outcome}.")


class OneCheckRun(_OneCheck):
    """Against a system that the GM has drawn."""

    system: str

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        systems = open_to(state, state.characters[who])
        return [cls(who, system.id) for system in systems if not system.run(who).inside]

    def subject(self) -> str:
        return f"{self.system}/"

    def label(self, state: Scene) -> str:
        return f"One-check run on {state.systems[self.system].name}"

    def rule_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        system = scene.systems[self.system]
        yield from link_objections(actor, system, inside=False)
        if not system.one_check:
            yield f"{system.name} is played as a full run, unless the GM allows one check."

    def preview(self, state: Scene, seat: str) -> SkillCheck | None:
        return self._check(state) if seat == GM else None

    def _check(self, scene: Scene) -> SkillCheck:
        runner, system = self.actor(scene), scene.systems[self.system]
        skills = [ranks(scene, sysop, "sysops") for sysop in sysops_of(scene, system) if sysop.able]
        upgrades = 1 + (max(skills) >= EXPERT_RANKS) if skills else 0
        ice, way_in = sum(i.up for i in system.ice.values()), security(system, system.run(self.who))
        check = one_check(scene, runner, system, *way_in, ice=ice, upgrades=upgrades)
        return defended(scene, system, check)

    async def resolve(self, scene: Scene, actor: Character) -> None:
        system = scene.systems[self.system]
        symbols = await intrude(scene, actor, system, self._check(scene))
        _tell_outcome(actor, symbols.result.passed)
        if symbols.result.passed:
            await _command(actor, system)
        found_out = _found_out(partial(_locate, scene, system, actor))
        await symbols.spend(lambda: chain([found_out], runner_spends(symbols, system)))


async def _command(runner: Character, system: System) -> None:
    """The runner has not seen the sub-systems, so the GM says which of them the job was."""
    left = [Option(id, each.name) for id, each in system.subsystems.items() if not each.commanded]
    options = [*left, Option("/none", "None of them")]
    chosen = await ask(THE_GM, "subsystem", "Which sub-system did that command?", options)
    if subsystem := system.subsystems.get(chosen.id):
        subsystem.commands = subsystem.commands_needed
        if subsystem.result:
            tell(runner.witnesses, lambda: subsystem.result)


def _locate(scene: Scene, system: System, runner: Character) -> None:
    alert(scene, system, runner)
    trace(scene, system, runner, MOST_TRACES, "Despair")


class QuickRun(_OneCheck):
    """Against anything that has not been drawn. The GM describes it in three taps."""

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        return [cls(who)] if state.characters[who].rig else []

    def subject(self) -> str:
        return f"{self.who}/rig"

    def label(self, state: Scene) -> str:
        return "Hack a door, a camera or the like: one check"

    def rule_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        return rig_objections(actor)

    async def resolve(self, scene: Scene, actor: Character) -> None:
        ranked = zip(DIFFICULTIES, SYSTEM_EXAMPLES, strict=True)
        hosts = [Option(name.lower(), examples, name) for name, examples in ranked]
        amounts = [Option(str(n), str(n or "None")) for n in range(_MOST_ICE_OFFERED + 1)]
        watchers = [Option(str(n), who) for n, who in enumerate(_SYSOPS)]
        rank = await _describe("security", "Which is the system most like?", hosts)
        ice = await _describe("ice-count", "How many pieces of ice does it have?", amounts)
        upgrades = await _describe("watcher", "Who is watching it?", watchers)

        check = one_check(scene, actor, None, difficulty(rank), ice=ice, upgrades=upgrades)
        symbols = await roll_symbols(scene, actor, check, only(actor))
        _tell_outcome(actor, symbols.result.passed)
        await symbols.spend(lambda: chain([_found_out()], user_spends(scene, actor)))


async def _describe(name: str, question: str, scale: list[Option]) -> int:
    """Where on a scale the GM puts it."""
    return await pick(THE_GM, name, question, ((option, n) for n, option in enumerate(scale)))
