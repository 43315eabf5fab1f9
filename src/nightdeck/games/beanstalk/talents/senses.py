"""The talents of noticing, of going unnoticed, and of being first."""

from collections.abc import Iterator

from nightdeck.games.beanstalk.combat.ranges import ENGAGED, SHORT, distance
from nightdeck.games.beanstalk.effects import Modifier, Named
from nightdeck.games.beanstalk.rolling import Tweak
from nightdeck.games.beanstalk.talents.bearing import CouldReact, reaction_if
from nightdeck.games.beanstalk.talents.interjecting import interject
from nightdeck.games.beanstalk.talents.together import AllAboutToRoll
from nightdeck.games.beanstalk.talents.tweaks import symbols_for_strain, talent_tweak
from nightdeck.games.beanstalk.talents.windows import AboutToRoll, KeepingWatch, passive

_BOOSTS_BY_RANGE = {ENGAGED: 2, SHORT: 1}
_SEEKING = ("perception", "streetwise", "vigilance")


@passive("heightened-awareness", KeepingWatch)
def heightened_awareness(it: KeepingWatch, ranks: int) -> Named | None:
    boost = _BOOSTS_BY_RANGE.get(distance(it.scene, it.holder, it.roller))
    if it.holder is it.roller or not boost:
        return None
    return f"{it.holder.name}'s Heightened Awareness", Modifier(boost=boost)


def _is_sought(it: CouldReact) -> bool:
    """To study somebody, one must have found them."""
    check = it.check
    return check.target == it.holder.id and check.skill in _SEEKING and check.name != "study"


@reaction_if("unremarkable", AboutToRoll, _is_sought)
async def unremarkable(it: AboutToRoll, ranks: int) -> None:
    dice = Modifier(failure=1) if it.scene.published("unremarkable") else Modifier(setback=1)
    question = f"Is {it.holder.name} being picked out of a crowd?"
    ways = talent_tweak(it.scene, it.holder, it.holder.talent("unremarkable"), str(dice), dice)
    await interject(it, "unremarkable", question, ways)


@passive("rapid-reaction", AllAboutToRoll)
def rapid_reaction(it: AllAboutToRoll, ranks: int) -> Iterator[Tweak]:
    if it.check.name == "initiative" and it.roller.able:
        yield from symbols_for_strain(it.scene, it.roller, "rapid-reaction", "success")
