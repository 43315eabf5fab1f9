"""A character's checks outside any turn."""

from typing import Any, ClassVar

from nightdeck.engine.actions import Action, LooseCheck
from nightdeck.engine.events import EVERYONE, GM_ONLY, Audience, tell
from nightdeck.engine.requests import Roll
from nightdeck.engine.state import GM
from nightdeck.errors import Impossible
from nightdeck.games.beanstalk import story_points
from nightdeck.games.beanstalk.catalog import AVERAGE, Difficulty, Rating, SkillId
from nightdeck.games.beanstalk.checks import opposition, skill_check
from nightdeck.games.beanstalk.combat.menu import spend_as_usual
from nightdeck.games.beanstalk.dice import Result
from nightdeck.games.beanstalk.effects import Modifier
from nightdeck.games.beanstalk.pools import SkillCheck, difficulty
from nightdeck.games.beanstalk.spends import Symbols, roll_symbols
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.talents.bearing import talents_bearing_on
from nightdeck.names import find, listed


class TableCheck(LooseCheck[Scene]):
    skill: SkillId
    difficulty: Difficulty = AVERAGE
    boost: Rating = 0
    setback: Rating = 0
    upgrade_ability: Rating = 0
    upgrade_difficulty: Rating = 0
    against: str = ""
    """An opponent, whose pool stands in place of the difficulty."""
    resisted_with: SkillId | None = None
    secret: bool = False

    def request(self, state: Scene, seat: str) -> Roll[Any]:
        if self.who == GM:
            raise Impossible("Say whose check it is.")
        if seat != GM and (self.against or self.secret):
            # Otherwise a player could read any adversary's skills off the previewed dice.
            raise Impossible("The GM sets up opposed and secret checks.")
        character = state.characters[self.who]
        audience = GM_ONLY if self.secret else character.witnesses
        return Roll(character, self.build(state, loose=True), audience)

    def build(self, state: Scene, *, loose: bool) -> SkillCheck:
        character = state.characters[self.who]
        resistance = difficulty(self.difficulty)
        opponent = None
        if self.against:
            opponent = state.characters[find("character", self.against, state.characters)]
            skill = self.resisted_with or state.skills[self.skill].opposed_by or self.skill
            source, pool = opposition(state, opponent, skill)
            resistance = "Opposed" if opponent.secret else source, pool
        situation = Modifier(
            boost=self.boost,
            setback=self.setback,
            upgrade_ability=self.upgrade_ability,
            upgrade_difficulty=self.upgrade_difficulty,
        )
        modifiers = resistance, ("Situation", situation)
        target = None if opponent and opponent.secret else opponent
        return skill_check(state, character, self.skill, *modifiers, target=target, loose=loose)

    def as_action(self, state: Scene, seat: str) -> tuple[Action[Scene], str] | None:
        loose = self.request(state, seat).check
        assert isinstance(loose, SkillCheck)
        roller, check = state.characters[self.who], self.build(state, loose=False)
        if self.secret and roller.seat != GM:
            return None  # Its prompts would go to the player who must not know of it.
        waiting = (named[0] for named in check.modifiers if named not in loose.modifiers)
        names = list(dict.fromkeys([*talents_bearing_on(state, roller, check, seat), *waiting]))
        upgrades = story_points.upgrades(state, roller, state.characters.get(check.target))
        if any(seat in (GM, upgrade.piece.seat) for upgrade in upgrades.values()):
            names.append(f"a {story_points.COST}")
        return (CheckInFull(self.who, self), listed(names)) if names else None

    def follow_up(self, state: Scene, result: Result) -> tuple[Action[Scene], Audience] | None:
        if not (result.advantage or result.triumph or result.despair):
            return None
        spend = SpendLeftovers(self.who, result.advantage, result.triumph, result.despair)
        return spend, EVERYONE if result.advantages or result.triumph else GM_ONLY


class CheckInFull(Action[Scene]):
    """A loose check with all that talents, Story Points and earlier spends can do for it."""

    check: TableCheck | None = None

    must_be_earned: ClassVar[bool] = True

    def label(self, state: Scene) -> str:
        assert self.check
        return f"{state.skills[self.check.skill].name} check"

    async def perform(self, state: Scene) -> None:
        assert self.check
        roller = state.characters[self.who]
        audience = GM_ONLY if self.check.secret else roller.witnesses
        check = self.check.build(state, loose=False)
        await spend_as_usual(await roll_symbols(state, roller, check, audience))


class SpendLeftovers(Action[Scene]):
    """Spend what a loose check left, if the table cares to."""

    advantage: int = 0
    triumph: int = 0
    despair: int = 0

    must_be_earned: ClassVar[bool] = True
    can_retract: ClassVar[bool] = False

    @property
    def _result(self) -> Result:
        return Result(0, self.advantage, self.triumph, self.despair)

    def label(self, state: Scene) -> str:
        return f"Spend {self._result}"

    async def perform(self, state: Scene) -> None:
        roller = state.characters[self.who]
        tell(roller.witnesses, lambda: f"{roller.name}'s check leaves {self._result}.")
        await spend_as_usual(Symbols(state, roller, self._result, roller.witnesses))
