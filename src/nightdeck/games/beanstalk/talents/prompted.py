"""Talents whose effect is narrated. The table offers each, charges for it and counts its uses."""

from collections.abc import Iterable
from typing import ClassVar, Self

from nightdeck.engine.events import tell
from nightdeck.games.beanstalk.catalog import Talent
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.combat.menu import spend_as_usual
from nightdeck.games.beanstalk.pools import SkillCheck
from nightdeck.games.beanstalk.spends import narrate, roll_symbols
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.talents.checks import talent_check
from nightdeck.games.beanstalk.talents.use import TalentUse


class UseTalent(TalentUse):
    talent: str

    needs_encounter: ClassVar[bool] = False

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        return [
            cls(who, id)
            for id, talent, _ in state.characters[who].held_talents()
            if talent.automation == "prompted" and talent.activation != "passive"
        ]

    def entry(self, scene: Scene) -> Talent:
        return scene.talents[self.talent]

    def preview(self, state: Scene, seat: str) -> SkillCheck | None:
        return talent_check(state, self.actor(state), self.entry(state))

    async def resolve(self, scene: Scene, actor: Character) -> None:
        talent = self.entry(scene)
        if talent.asks and (written := await narrate(actor, talent.asks)):
            tell(actor.witnesses, lambda: f"{talent.name}: {written}")
        if check := self.preview(scene, actor.seat):
            symbols = await roll_symbols(scene, actor, check)
            outcome = talent.summary if symbols.result.passed else "It comes to nothing."
            tell(actor.witnesses, lambda: f"{talent.name}. {outcome}")
            await spend_as_usual(symbols)
