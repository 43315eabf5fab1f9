"""Checks that several people roll at once, such as initiative, and the talents that change them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain

from nightdeck.engine.abilities import Question
from nightdeck.engine.requests import Ask, Option, Roll, ask_together, roll_together
from nightdeck.games.beanstalk.checks import SkillCheck
from nightdeck.games.beanstalk.dice import Result
from nightdeck.games.beanstalk.rolling import Tweak
from nightdeck.games.beanstalk.state import Character, Scene
from nightdeck.games.beanstalk.talents.windows import answers

_AS_IT_IS = Option("decline", "No")


@dataclass
class AllAboutToRoll(Question[Iterable[Tweak]]):
    """What may the roller do first? One of the answers can be taken."""

    scene: Scene
    roller: Character
    check: SkillCheck


async def roll_all(
    scene: Scene, rolls: Sequence[tuple[Character, SkillCheck]]
) -> list[tuple[SkillCheck, Result]]:
    """Gives each check as its talents left it, and its result."""
    checks = {roller.id: check for roller, check in rolls}
    offered: dict[str, dict[str, Tweak]] = {}
    questions = []
    for roller, check in rolls:
        if tweaks := list(chain(*answers(roller, AllAboutToRoll(scene, roller, check)))):
            offered[roller.id] = {tweak.option.id: tweak for tweak in tweaks}
            options = [*(tweak.option for tweak in tweaks), _AS_IT_IS]
            questions.append(Ask(roller, check.name, f"{check.title}: use a talent?", options))
    for (id, tweaks_by_id), chosen in zip(
        offered.items(), await ask_together(questions), strict=True
    ):
        if tweak := tweaks_by_id.get(chosen.id):
            checks[id] = tweak.take(checks[id])
    results = await roll_together([Roll(c, checks[c.id], c.witnesses) for c, _ in rolls])
    return list(zip(checks.values(), results, strict=True))
