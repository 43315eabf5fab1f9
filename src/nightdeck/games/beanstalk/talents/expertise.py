"""The talents of being good at something: fewer Setback dice, an easier check, a second try."""

from collections.abc import Iterator

from nightdeck.engine.requests import roll
from nightdeck.games.beanstalk.catalog import EASY
from nightdeck.games.beanstalk.effects import Modifier, Named, combined
from nightdeck.games.beanstalk.rolling import Tweak
from nightdeck.games.beanstalk.talents.bearing import CouldReact, reaction_if, rolls_dice
from nightdeck.games.beanstalk.talents.choosing import picks
from nightdeck.games.beanstalk.talents.tweaks import talent_tweak
from nightdeck.games.beanstalk.talents.use import opts_for
from nightdeck.games.beanstalk.talents.windows import Checking, JustRolled, Preparing, passive

_FORAGING = ("perception", "streetwise", "survival")


@passive("knack-for-it", Checking)
def knack_for_it(check: Checking, ranks: int) -> Named | None:
    if check.tags.isdisjoint(picks(check.scene, check.roller, "knack-for-it")):
        return None
    return check.roller.talent("knack-for-it").name, Modifier(setback=-2)


@passive("forager", Preparing)
def forager(it: Preparing, ranks: int) -> Iterator[Tweak]:
    if it.check.skill in _FORAGING and it.check.pool.setback:
        gain = "-2 Setback, in search of food, water or shelter"
        talent = it.roller.talent("forager")
        yield from talent_tweak(it.scene, it.roller, talent, gain, Modifier(setback=-2))


@passive("master", Preparing)
def master(it: Preparing, ranks: int) -> Iterator[Tweak]:
    if it.check.skill not in picks(it.scene, it.roller, "master"):
        return
    rank = combined(modifier for _, modifier in it.check.modifiers).difficulty
    easier = min(2, rank - EASY) if it.scene.published("master") else min(1, rank)
    if easier > 0:
        dice = Modifier(difficulty=-easier)
        yield from talent_tweak(it.scene, it.roller, it.roller.talent("master"), str(dice), dice)


def _comes_naturally(it: CouldReact) -> bool:
    limited = it.scene.published("natural")
    in_reach = not limited or it.check.skill in picks(it.scene, it.holder, "natural")
    return in_reach and rolls_dice(it)


@reaction_if("natural", JustRolled, _comes_naturally)
async def natural(rolled: JustRolled, ranks: int) -> None:
    if rolled.clean:
        return
    question, helps = f"You have {rolled.result}.", rolled.failed
    if await opts_for(rolled.scene, rolled.roller, "natural", question, "roll again", helps=helps):
        rolled.result = await roll(rolled.roller, rolled.check, rolled.audience)
        rolled.faces = None
