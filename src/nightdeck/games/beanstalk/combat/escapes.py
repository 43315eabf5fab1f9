"""The actions that end a Burn or an Ensnare early."""

from collections.abc import Iterable, Iterator
from typing import ClassVar, Self

from nightdeck.engine.events import tell
from nightdeck.games.beanstalk.catalog import AVERAGE, FORMIDABLE
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.checks import skill_check
from nightdeck.games.beanstalk.combat.menu import spend_as_usual
from nightdeck.games.beanstalk.combat.ranges import ENGAGED, distance
from nightdeck.games.beanstalk.effects import Effect
from nightdeck.games.beanstalk.pools import SkillCheck, difficulty
from nightdeck.games.beanstalk.spends import roll_symbols
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.turns import TurnAction


class _Escape(TurnAction):
    needs_encounter: ClassVar[bool] = False

    def preview(self, state: Scene, seat: str) -> SkillCheck | None:
        raise NotImplementedError

    def succeed(self, scene: Scene, actor: Character) -> None:
        raise NotImplementedError

    async def resolve(self, scene: Scene, actor: Character) -> None:
        if not (check := self.preview(scene, actor.seat)):
            self.succeed(scene, actor)
            return
        symbols = await roll_symbols(scene, actor, check)
        if symbols.result.passed:
            self.succeed(scene, actor)
        await spend_as_usual(symbols)


class PutOutFire(_Escape):
    target: str

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        everyone = state.present(state.characters[who])
        return [cls(who, each.id) for each in everyone if each.effects and each.under("burning")]

    def subject(self) -> str:
        return self.target

    def label(self, state: Scene) -> str:
        whose = "" if self.target == self.who else f" on {state.characters[self.target].name}"
        return f"Put out the fire{whose}"

    def rule_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        victim = scene.characters[self.target]
        if distance(scene, actor, victim) != ENGAGED:
            yield f"Putting out the fire needs you to be engaged with {victim.name}."

    def preview(self, state: Scene, seat: str) -> SkillCheck | None:
        if not state.switched("burn-soak"):
            return None
        actor, rank = self.actor(state), difficulty(AVERAGE)
        return skill_check(state, actor, "coordination", rank, name="put-out-fire")

    def succeed(self, scene: Scene, actor: Character) -> None:
        victim = scene.characters[self.target]
        victim.shed("burning")
        tell(victim.witnesses, lambda: f"{victim.name} is no longer on fire.")


class BreakFree(_Escape):
    """From one snare at a time, the oldest first."""

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        return [cls(who)] if state.characters[who].under("ensnared") else []

    def label(self, state: Scene) -> str:
        return "Break free"

    def _snare(self, scene: Scene) -> Effect:
        snare = self.actor(scene).under("ensnared")
        assert snare
        return snare

    def preview(self, state: Scene, seat: str) -> SkillCheck:
        snare = self._snare(state)
        skill = next((id for id in snare.on if id in state.skills), "athletics")
        rank = difficulty(min(snare.amount, FORMIDABLE))
        title = f"Break free ({state.skills[skill].name})"
        return skill_check(state, self.actor(state), skill, rank, name="break-free", title=title)

    def succeed(self, scene: Scene, actor: Character) -> None:
        actor.effects.remove(self._snare(scene))
        tell(actor.witnesses, lambda: f"{actor.name} breaks free.")
