"""The talents of runners and sysops that make a check of their own."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from typing import ClassVar, Self

from msgspec.structs import replace

from nightdeck.engine.events import only, tell
from nightdeck.engine.state import GM
from nightdeck.games.beanstalk.catalog import DAUNTING, Talent
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.checks import opposition, skill_check
from nightdeck.games.beanstalk.combat.criticals import suffer_wounds
from nightdeck.games.beanstalk.combat.harm import strain
from nightdeck.games.beanstalk.combat.menu import spend_as_usual
from nightdeck.games.beanstalk.combat.ranges import reveal
from nightdeck.games.beanstalk.counts import raised
from nightdeck.games.beanstalk.effects import Effect
from nightdeck.games.beanstalk.network.knowledge import commit, identify, known_runners, open_to
from nightdeck.games.beanstalk.network.programs import (
    alert,
    guarded_by,
    host_objections,
    link_objections,
    network_check,
    sysops_of,
)
from nightdeck.games.beanstalk.network.spends import runner_spends, sysop_spends, user_spends
from nightdeck.games.beanstalk.network.state import Run, System
from nightdeck.games.beanstalk.network.teams import brief_the_team
from nightdeck.games.beanstalk.pools import SkillCheck, difficulty
from nightdeck.games.beanstalk.spends import Spend, Symbols, advantage, roll_symbols, threat
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.talents.checks import named_check
from nightdeck.games.beanstalk.talents.use import TalentUse
from nightdeck.games.beanstalk.timers import end_of_next_turn
from nightdeck.names import listed


def _others_on(scene: Scene, system: System, user: Character) -> list[Character]:
    inside = (scene.characters[id] for id, run in system.runs.items() if run.inside)
    return [c for c in (*sysops_of(scene, system), *inside) if c is not user and c.able]


class CheckedTalent(TalentUse):
    """It makes the check that its entry names, or else the one that the book's does."""

    online: ClassVar[bool] = True

    def preview(self, state: Scene, seat: str) -> SkillCheck:
        return named_check(state, self.actor(state), self.rule)


class _OnSystem(TalentUse):
    """For a runner inside a system, or for one of its sysops."""

    system: str

    online: ClassVar[bool] = True

    def subject(self) -> str:
        return f"{self.system}/"

    def rule_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        system = scene.systems[self.system]
        if actor.id in system.sysops:
            return host_objections(system)
        return link_objections(actor, system, inside=True)

    def _spends(self, symbols: Symbols) -> Iterator[Spend]:
        system = symbols.scene.systems[self.system]
        return (sysop_spends if self.who in system.sysops else runner_spends)(symbols, system)


class NetWarrior(_OnSystem):
    target: str

    rule: ClassVar[str] = "net-warrior"

    @classmethod
    def uses(cls, scene: Scene, holder: Character) -> Iterable[Self]:
        for system in scene.systems.values():
            others = _others_on(scene, system, holder)
            if holder.id in system.sysops:
                known = known_runners(scene, holder, system)
                others = [c for c in others if c in known and system.runs[c.id].noticed]
            elif not system.run(holder.id).inside:
                continue
            foes = (c for c in others if c.side != holder.side and not c.secret)
            yield from (cls(holder.id, system.id, foe.id) for foe in foes)

    def label(self, state: Scene) -> str:
        return f"{self.entry(state).name}: attack {state.characters[self.target].name}"

    def rule_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        yield from super().rule_objections(scene, actor)
        if not (actor.rig and actor.rig.on_bmi):
            yield f"{self.entry(scene).name} needs a working rig with a brain-machine interface."

    def preview(self, state: Scene, seat: str) -> SkillCheck | None:
        return self._check(state) if seat == GM else None

    def _check(self, scene: Scene) -> SkillCheck:
        user, system = self.actor(scene), scene.systems[self.system]
        target = scene.characters[self.target]
        sysops = opposition(scene, target, "sysops")
        return network_check(scene, user, system, "hacking", "Net Warrior", sysops, target=target)

    async def resolve(self, scene: Scene, actor: Character) -> None:
        system, target = scene.systems[self.system], scene.characters[self.target]
        await commit(actor, target)
        symbols = await roll_symbols(scene, actor, self._check(scene), only(actor))
        result = symbols.result
        # The whole table reads the cause, and may not know of the attacker.
        strain(scene, target, result.successes, "the Network")
        if target.rig and target.rig.on_bmi:
            await suffer_wounds(scene, target, result.successes, "the Network")
        if actor.id in system.runs and target.id in system.sysops:
            alert(scene, system, actor)
        await symbols.spend(partial(self._spends, symbols))


class WebOfKnowledge(_OnSystem, CheckedTalent):
    rule: ClassVar[str] = "web-of-knowledge"

    @classmethod
    def uses(cls, scene: Scene, holder: Character) -> Iterable[Self]:
        systems = chain(guarded_by(scene, holder.id), open_to(scene, holder))
        return [cls(holder.id, system.id) for system in systems]

    def label(self, state: Scene) -> str:
        return f"{self.entry(state).name}: study {state.systems[self.system].name}"

    async def resolve(self, scene: Scene, actor: Character) -> None:
        system, check = scene.systems[self.system], self.preview(scene, actor.seat)
        if actor.id not in system.sysops:
            system.runs.setdefault(actor.id, Run())
        symbols = await roll_symbols(scene, actor, check, only(actor))
        if symbols.result.passed:
            _lay_bare(scene, system, actor)
        label = "A Success on every Computers check here, for this encounter"
        study = partial(system.studied_by.append, actor.id)
        insight = [Spend("insight", label, advantage(3), study, once=True)]
        await symbols.spend(lambda: chain(insight, self._spends(symbols)))
        brief_the_team(scene, system, actor)


def _lay_bare(scene: Scene, system: System, user: Character) -> None:
    others = _others_on(scene, system, user)
    for other in others:
        if user.seat != GM:
            reveal(other)
        if user.id in system.sysops and other.id in system.runs and other.side != user.side:
            alert(scene, system, other)
    for ice in () if user.id in system.sysops else system.ice.values():
        identify(user, system.runs[user.id], ice)
    names = listed(other.name for other in others) if others else "nobody"
    tell(only(user), lambda: f"Also on {system.name}: {names}.")


class Snare(CheckedTalent):
    """Setting it. Its Story Point is paid only when it is sprung."""

    rule: ClassVar[str] = "snare"

    def entry(self, scene: Scene) -> Talent:
        return replace(super().entry(scene), story_points=0)

    def label(self, state: Scene) -> str:
        return f"Set a {self.entry(state).name}"

    async def resolve(self, scene: Scene, actor: Character) -> None:
        check = self.preview(scene, actor.seat)
        symbols = await roll_symbols(scene, actor, check, only(actor))
        if symbols.result.passed:
            actor.effects.append(Effect("Snare set", rule="snare-set"))
            tell(only(actor), lambda: "The snare is set. Tap somebody to spring it on them.")
        await symbols.spend(lambda: user_spends(scene, actor))


class SpringSnare(TalentUse):
    target: str

    rule: ClassVar[str] = "snare"
    online: ClassVar[bool] = True

    @classmethod
    def uses(cls, scene: Scene, holder: Character) -> Iterable[Self]:
        foes = scene.foes(holder) if holder.under("snare-set") else []
        return [cls(holder.id, foe.id) for foe in foes]

    def entry(self, scene: Scene) -> Talent:
        return replace(super().entry(scene), activation="out-of-turn", once_per=None, strain=0)

    def subject(self) -> str:
        return self.target

    def label(self, state: Scene) -> str:
        return f"Spring the {self.entry(state).name} on {state.characters[self.target].name}"

    async def resolve(self, scene: Scene, actor: Character) -> None:
        victim = scene.characters[self.target]
        actor.shed("snare-set")
        if victim.seat == GM:
            await commit(actor, victim)
        check = skill_check(scene, victim, "vigilance", difficulty(DAUNTING), title="Snare")
        symbols = await roll_symbols(scene, victim, check)
        if not symbols.result.passed:
            timer = end_of_next_turn(victim)
            victim.effects.append(Effect("Snare", "staggered", timer=timer))
            tell(victim.witnesses, lambda: f"{victim.name} is snared, and staggered.")
            while symbols.has_exactly(threat(2)):
                await symbols.buy(Spend("snare", "Staggered for one more turn", threat(2)))
                timer.turns = raised(timer.turns)
        await spend_as_usual(symbols)
