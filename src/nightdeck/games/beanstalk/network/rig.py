"""What a runner does on their own computer: icebreakers, the BMI, and repairs."""

from collections.abc import Iterable, Iterator
from typing import ClassVar, Self

from nightdeck.engine.events import only, tell
from nightdeck.engine.requests import Option, pick
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.checks import skill_check
from nightdeck.games.beanstalk.effects import Modifier
from nightdeck.games.beanstalk.network.programs import guarded_by
from nightdeck.games.beanstalk.network.runner import tell_run
from nightdeck.games.beanstalk.network.state import Breaker, Ice, Rig, System
from nightdeck.games.beanstalk.pools import SkillCheck, difficulty
from nightdeck.games.beanstalk.spends import general_spends, roll_symbols
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.turns import Maneuver, TurnAction
from nightdeck.games.beanstalk.wear import DAMAGE_STEPS, DESTROYED, MAJOR

Mendable = Breaker | Ice | Rig | System


def rig_of(character: Character) -> Rig:
    assert character.rig
    return character.rig


class _OnTheRig(Maneuver):
    online: ClassVar[bool] = True

    def subject(self) -> str:
        return f"{self.who}/rig"


class ActivateBreaker(_OnTheRig):
    breaker: str

    needs_encounter: ClassVar[bool] = False

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        rig = state.characters[who].rig
        return [cls(who, id) for id, b in rig.breakers.items() if not b.active] if rig else []

    def label(self, state: Scene) -> str:
        return f"Activate {rig_of(self.actor(state)).breakers[self.breaker].name}"

    def rule_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        rig = rig_of(actor)
        breaker = rig.breakers[self.breaker]
        for thing in (rig, breaker):
            if thing.damage >= MAJOR:
                yield f"{thing.name} is unusable: {DAMAGE_STEPS[thing.damage]}."
        if breaker.spent:
            yield f"{breaker.name} is spent for this encounter."

    async def resolve(self, scene: Scene, actor: Character) -> None:
        kept = await _kept_active(actor)
        for id, breaker in rig_of(actor).breakers.items():
            breaker.active = id == self.breaker or breaker is kept
        name = rig_of(actor).breakers[self.breaker].name
        tell_run(actor, lambda: f"{actor.name} activates {name}.", "readies a program.")


async def _kept_active(runner: Character) -> Breaker | None:
    running = rig_of(runner).running if runner.rank("codeslinger") else []
    options: list[tuple[Option, Breaker | None]] = [(Option(b.id, b.name), b) for b in running]
    options.append((Option("none", "No other"), None))
    return await pick(runner, "codeslinger", "Codeslinger: which one stays active too?", options)


class MaintainCrypsis(_OnTheRig):
    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        turn = state.characters[who].turn
        return [cls(who)] if turn and turn.upkeep_due else []

    def label(self, state: Scene) -> str:
        return "Maintain Crypsis"

    async def resolve(self, scene: Scene, actor: Character) -> None:
        if actor.turn:
            actor.turn.upkeep_due = False
        tell_run(actor, lambda: f"{actor.name} maintains Crypsis.", "tends a program.")


class GoDeep(_OnTheRig):
    deep: ClassVar[bool] = True

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        rig = state.characters[who].rig
        return [cls(who)] if rig and rig.on_bmi and rig.deep != cls.deep else []

    def label(self, state: Scene) -> str:
        return "Go deep" if self.deep else "Go shallow"

    async def resolve(self, scene: Scene, actor: Character) -> None:
        rig_of(actor).deep = self.deep
        tell(actor.witnesses, lambda: f"{actor.name} goes {'deep' if self.deep else 'shallow'}.")


class GoShallow(GoDeep):
    deep: ClassVar[bool] = False


class Repair(TurnAction):
    """Mend one's own icebreaker or rig, or a host that one is sysop of, or its ice."""

    thing: str

    online: ClassVar[bool] = True
    needs_encounter: ClassVar[bool] = False

    @staticmethod
    def _damaged(scene: Scene, who: str) -> dict[str, Mendable]:
        rig = scene.characters[who].rig
        things: dict[str, Mendable] = {"rig": rig, **rig.breakers} if rig else {}
        for system in guarded_by(scene, who):
            things[system.id] = system
            things |= {f"{system.id}/{id}": ice for id, ice in system.ice.items()}
        return {id: thing for id, thing in things.items() if 0 < thing.damage < DESTROYED}

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        return [cls(who, id) for id in cls._damaged(state, who)]

    def subject(self) -> str:
        return f"{self.who}/rig"

    def label(self, state: Scene) -> str:
        return f"Repair {self._damaged(state, self.who)[self.thing].name}"

    def preview(self, state: Scene, seat: str) -> SkillCheck:
        thing = self._damaged(state, self.who)[self.thing]
        rushed = "Rushed", Modifier(difficulty=int(state.round > 0))
        rank = difficulty(thing.damage, DAMAGE_STEPS[thing.damage])
        actor, title = self.actor(state), self.label(state)
        return skill_check(state, actor, "sysops", rank, rushed, name="repair", title=title)

    async def resolve(self, scene: Scene, actor: Character) -> None:
        thing = self._damaged(scene, self.who)[self.thing]
        tell_run(actor, lambda: f"{actor.name} works on {thing.name}.", "starts a repair.")
        check = self.preview(scene, actor.seat)
        symbols = await roll_symbols(scene, actor, check, only(actor))
        if symbols.result.passed:
            thing.damage = 0
            tell(only(actor), lambda: f"{thing.name} is repaired.")
        await symbols.spend(lambda: general_spends(scene, actor))
