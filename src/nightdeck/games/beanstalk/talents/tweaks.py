"""The check that a talent calls for, and what a roller may take up before any dice fall."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from nightdeck.engine.events import tell
from nightdeck.engine.requests import Option
from nightdeck.games.beanstalk.catalog import TALENTS, Talent
from nightdeck.games.beanstalk.checks import SkillCheck, Tweak, difficulty, skill_check
from nightdeck.games.beanstalk.effects import Modifier
from nightdeck.games.beanstalk.state import Character, Scene
from nightdeck.games.beanstalk.talents.use import can_use, pay_for, price
from nightdeck.names import slug


def named_check(
    scene: Scene, user: Character, rule: str, skill: str = "", target: Character | None = None
) -> SkillCheck:
    """The one that the talent's entry names, or that one with another skill."""
    talent = user.talent(rule)
    named = talent.check or TALENTS[rule].check
    assert named
    skill, rank = skill or named.skill, difficulty(named.difficulty)
    return skill_check(scene, user, skill, rank, name=rule, title=talent.name, target=target)


def talent_tweak(
    scene: Scene,
    user: Character,
    talent: Talent,
    gain: str,
    change: Modifier | Callable[[SkillCheck], SkillCheck],
    *,
    way: str = "",
    cost: str = "",
) -> Iterator[Tweak]:
    """One, if the talent can be used. `way` tells it from other ways to use the same talent."""

    def take(check: SkillCheck) -> SkillCheck:
        tell(user.witnesses, lambda: f"{user.name} uses {talent.name}.")
        pay_for(scene, user, talent)
        return check.plus((talent.name, change)) if isinstance(change, Modifier) else change(check)

    if can_use(scene, user, talent):
        id = slug(talent.name)
        label = f"{talent.name}: {gain}"
        yield Tweak(id, user, Option(slug(f"{id} {way}"), label, cost or price(talent)), take)


def symbols_for_strain(
    scene: Scene, user: Character, rule: str, symbol: str, when: str = ""
) -> Iterator[Tweak]:
    """Up to one symbol a rank, each at the talent's price in strain."""
    talent = user.talent(rule)
    for n in range(1, user.rank(rule) + 1):
        dice, priced = Modifier(**{symbol: n}), replace(talent, strain=talent.strain * n)
        yield from talent_tweak(scene, user, priced, f"{dice}{when}", dice, way=str(n))


def was_used_on(check: SkillCheck, talent: Talent) -> bool:
    return any(source == talent.name for source, _ in check.modifiers)
