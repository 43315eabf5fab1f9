"""A check outside any turn, by somebody at a table."""

from typing import Annotated, Any

from msgspec import Meta

from nightdeck.engine.actions import Action, LooseCheck
from nightdeck.engine.events import EVERYONE, GM_ONLY, Audience
from nightdeck.engine.requests import Roll
from nightdeck.engine.schema import one_of
from nightdeck.engine.state import GM, THE_GM
from nightdeck.errors import Impossible
from nightdeck.games.aetherfall import sheet, sight
from nightdeck.games.aetherfall.actions.judging import FailForward
from nightdeck.games.aetherfall.bare_checks import Level
from nightdeck.games.aetherfall.catalog import DIFFICULTIES, STATS, Points, SkillId, StatId
from nightdeck.games.aetherfall.characters import Character
from nightdeck.games.aetherfall.checks import (
    PercentileCheck,
    Result,
    character_check,
    consequence_check,
    skill_target,
    stat_target,
)
from nightdeck.games.aetherfall.opposed import OpposedResult, opposed_check
from nightdeck.games.aetherfall.state import Scene


class TableCheck(LooseCheck[Scene]):
    """A `skill`; a `stat` alone; a `stat` at a `level`, for any other skill; or a flat `chance`."""

    skill: SkillId | None = None
    stat: StatId | None = None
    level: Level | None = None
    chance: Annotated[int, Meta(ge=0, le=100)] | None = None
    difficulty: Annotated[str, one_of("difficulty", DIFFICULTIES)] = "normal"
    modifier: Points = 0
    against: Points | None = None
    secret: bool = False

    def request(self, state: Scene, seat: str) -> Roll[Any]:
        if self.secret and seat != GM:
            raise Impossible("The GM sets up secret checks.")
        if self.difficulty == "trivial":
            raise Impossible("Something trivial needs no roll.")
        roller = state.characters.get(self.who)
        audience = GM_ONLY if self.secret else sight.sees_sheet(roller) if roller else EVERYONE
        if self.chance is not None:
            return Roll(roller or THE_GM, consequence_check(("Chance", self.chance)), audience)
        if roller is None:
            raise Impossible("Say who is rolling, or give a flat chance.")
        check = self._check(state, roller)
        if self.against is None:
            return Roll(roller, check, audience)
        resisting = character_check(state.rulings, ("Resisting", self.against))
        return Roll(roller, opposed_check(state.rulings, check, resisting), audience)

    def _check(self, scene: Scene, roller: Character) -> PercentileCheck:
        difficulty = DIFFICULTIES[self.difficulty]
        modifiers = (difficulty.name, difficulty.value()), ("Situation", self.modifier)
        if self.skill == "casting":
            raise Impossible("Cast a spell instead, so that the zone and backlash count.")
        if self.skill:
            return sheet.skill_check(scene, roller, self.skill, *modifiers)
        if not self.stat:
            raise Impossible("Name a skill or a stat, or give a flat chance.")
        score, name = roller.stats.get(self.stat, 0), STATS[self.stat].name
        if self.level is None:
            base, title = stat_target(score), f"{name} check"
        else:
            base = skill_target(score, self.level)
            title = f"{name} skill, level {self.level}" if self.level else f"Unskilled, on {name}"
        return sheet.check(scene, roller, base, *modifiers, name="check", title=title)

    def follow_up(
        self, state: Scene, result: Result | OpposedResult
    ) -> tuple[Action[Scene], Audience] | None:
        passed = result.success if isinstance(result, Result) else result.winner == "acting"
        roller = state.characters.get(self.who)
        if passed or self.chance is not None or not (roller and roller.player):
            return None
        return FailForward(self.who), GM_ONLY
