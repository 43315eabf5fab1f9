"""The check that a talent's entry calls for."""

from msgspec.structs import replace

from nightdeck.games.beanstalk.catalog import TALENTS, Talent
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.checks import skill_check
from nightdeck.games.beanstalk.pools import SkillCheck, difficulty
from nightdeck.games.beanstalk.state import Scene
from nightdeck.names import slug


def talent_check(
    scene: Scene, user: Character, talent: Talent, skill: str = "", target: Character | None = None
) -> SkillCheck | None:
    """The one that it names, if any, or that one with another skill."""
    if not talent.check:
        return None
    skill, rank = skill or talent.check.skill, difficulty(talent.check.difficulty)
    name = slug(talent.name)
    return skill_check(scene, user, skill, rank, name=name, title=talent.name, target=target)


def named_check(
    scene: Scene, user: Character, rule: str, skill: str = "", target: Character | None = None
) -> SkillCheck:
    """For a talent that cannot do without one. If the GM's own names none, the book's stands."""
    talent = user.talent(rule)
    entry = talent if talent.check else replace(talent, check=TALENTS[rule].check)
    check = talent_check(scene, user, entry, skill, target)
    assert check
    return check
