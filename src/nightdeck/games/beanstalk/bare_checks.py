"""Rolling a pool of symbol dice that is typed in, with no character and no table."""

from collections.abc import Mapping
from fractions import Fraction
from functools import partial
from typing import Annotated

from msgspec import Meta

from nightdeck.dice.odds import Odds
from nightdeck.engine.actions import PlainCheck
from nightdeck.engine.checks import PoolKind
from nightdeck.games.beanstalk import dice
from nightdeck.games.beanstalk.dice import Result
from nightdeck.games.beanstalk.effects import Modifier
from nightdeck.games.beanstalk.pools import SkillCheck


def pool_check(text: str, *, colours: bool = False) -> SkillCheck:
    pool = dice.pool(text, colours=colours)
    whole = Modifier(
        ability=pool.ability + pool.proficiency,
        upgrade_ability=pool.proficiency,
        difficulty=pool.difficulty + pool.challenge,
        upgrade_difficulty=pool.challenge,
        boost=pool.boost,
        setback=pool.setback,
    )
    return SkillCheck("pool", str(pool), (("Pool", whole),))


def pool_kind(label: str, letters: str, *, colours: bool) -> PoolKind:
    def net_successes(text: str) -> Odds[int]:
        odds = dice.pool(text, colours=colours).odds_of("success")
        return Odds({result.success: ways for result, ways in odds.weights.items()}, odds.total)

    names = map(str.title, dice.Pool._fields)
    check = partial(pool_check, colours=colours)
    return PoolKind(
        label, dict(zip(names, letters, strict=True)), check, "net Success", net_successes
    )


POOLS = {
    "genesys": pool_kind("Genesys", "pabcds", colours=False),
    "genesys-colours": pool_kind("Genesys colours", "ygbrpk", colours=True),
}


class PoolCheck(PlainCheck):
    """Roll a pool of symbol dice."""

    pool: Annotated[str, Meta(description="Dice by their initials, such as 2a1p2d, or in words.")]
    colours: Annotated[bool, Meta(description="The letters are colours, as in ggypp.")] = False

    def check(self, rulings: Mapping[str, str]) -> SkillCheck:
        return pool_check(self.pool, colours=self.colours)

    def chances(self, rulings: Mapping[str, str]) -> Mapping[str, Fraction]:
        check = self.check(rulings)
        return {
            "success": check.chance("success", lambda result: result.passed),
            "advantage": check.chance("advantage", lambda result: result.advantages),
            "threat": check.chance("advantage", lambda result: result.threats),
            "triumph": check.chance("triumph", lambda result: result.triumph),
            "despair": check.chance("despair", lambda result: result.despair),
        }

    def outcomes(self, rulings: Mapping[str, str]) -> Odds[Result]:
        return self.check(rulings).pool.odds()
