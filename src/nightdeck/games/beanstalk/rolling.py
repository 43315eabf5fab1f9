"""Rolling a skill check, with what can be done just before and just after."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain

from msgspec import Struct

from nightdeck.engine.events import Audience, hears
from nightdeck.engine.requests import Chosen, Option, Roll, roll_or_choose
from nightdeck.engine.state import Piece
from nightdeck.games.beanstalk import story_points
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.checks import applies, boosting
from nightdeck.games.beanstalk.dice import Result
from nightdeck.games.beanstalk.effects import Effect
from nightdeck.games.beanstalk.pools import SkillCheck
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.talents.windows import (
    AboutToRoll,
    JustRolled,
    Preparing,
    answers,
    react,
)


class Tweak(Struct, frozen=True):
    """A change that somebody may make to a check before it is rolled."""

    group: str
    """Only one of a group can be taken."""
    piece: Piece
    option: Option
    take: Callable[[SkillCheck], SkillCheck]
    """Pays for it, and gives the changed check."""
    affordable: Callable[[], bool] = lambda: True
    """Another may have taken what it costs since it was offered."""
    rule: str = ""
    """Of the talent behind it, if there is one."""
    strain: int = 0


def _story_points(scene: Scene, roller: Character, target: Character | None) -> Iterator[Tweak]:
    def take(upgrade: story_points.Upgrade, check: SkillCheck) -> SkillCheck:
        story_points.spend(scene, upgrade.side)
        return check.plus(("Story Point", upgrade.modifier))

    def has_a_point(upgrade: story_points.Upgrade) -> bool:
        return story_points.held(scene, upgrade.side) > 0

    for id, upgrade in story_points.upgrades(scene, roller, target).items():
        can_pay = partial(has_a_point, upgrade)
        yield Tweak(id, upgrade.piece, upgrade.option, partial(take, upgrade), can_pay)


async def roll_check(
    scene: Scene,
    character: Character,
    check: SkillCheck,
    *,
    audience: Audience | None = None,
    tweaks: Sequence[Tweak] = (),
) -> tuple[SkillCheck, Result]:
    """Roll, with talents before and after, and Story Points. Gives the check as rolled."""
    audience = character.witnesses if audience is None else audience
    target = scene.characters.get(check.target)
    onlookers = _onlookers(scene, character, target, audience)
    coming = AboutToRoll(scene, character, check, character)
    if not check.repeated:
        for coming.holder in onlookers:
            await react(coming.holder, coming)
        check = coming.check
        tweaks = [*tweaks, *talent_tweaks(scene, character, check)]

    tweaks = [*tweaks, *_story_points(scene, character, target)]
    while True:
        first = [(tweak.piece, tweak.option) for tweak in tweaks if tweak.affordable()]
        request = Roll(character, check, audience, first, not check.dice(), coming.binding)
        answer = await roll_or_choose(request)
        if not isinstance(answer, Chosen):
            break
        taken = next(tweak for tweak in tweaks if tweak.option.id == answer.id)
        tweaks = [tweak for tweak in tweaks if tweak.group != taken.group]
        check = taken.take(check)
    if not check.repeated:
        _use_up(scene, character, target, check)

    assert isinstance(answer.check, SkillCheck)
    check = replace(answer.check, repeated=True)
    rolled = JustRolled(scene, character, check, answer.result, audience, character, answer.faces)
    for rolled.holder in onlookers:
        await react(rolled.holder, rolled)
    return check, rolled.result


def talent_tweaks(scene: Scene, roller: Character, check: SkillCheck) -> list[Tweak]:
    return [*chain.from_iterable(answers(roller, Preparing(scene, roller, check)))]


def _onlookers(
    scene: Scene, roller: Character, target: Character | None, audience: Audience
) -> list[Character]:
    """The roller first. A secret character stays out of it, since any wait would be seen."""
    others = (c for c in scene.characters.values() if (c.talents or c.effects) and c is not roller)
    watching = (c for c in others if not c.secret and (c is target or hears(c.seat, audience)))
    return [roller, *(c for c in watching if c.able)]


def _use_up(scene: Scene, roller: Character, target: Character | None, check: SkillCheck) -> None:
    def left(bearer: Character, other: Character | None, incoming: bool) -> list[Effect]:
        return [
            e for e in bearer.effects if not (e.once and applies(e, check.tags, other, incoming))
        ]

    roller.effects = left(roller, target, False)
    if target:
        target.effects = left(target, roller, True)
    for ally in boosting(scene, roller):
        scene.passed_boosts.remove(ally)
