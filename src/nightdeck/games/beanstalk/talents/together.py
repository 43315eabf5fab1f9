"""Checks that several people roll at once, such as initiative, and the talents that change them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain

from nightdeck.engine.abilities import Question
from nightdeck.engine.requests import Ask, Roll, ask_together, throw_together
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.dice import Result
from nightdeck.games.beanstalk.pools import SkillCheck
from nightdeck.games.beanstalk.rolling import Tweak
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.talents.interjecting import best_way
from nightdeck.games.beanstalk.talents.orders import DECLINE, is_asked, is_held_back, note_use
from nightdeck.games.beanstalk.talents.windows import JustRolled, answers, react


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
    tweaks = await _choose_tweaks(scene, rolls)
    rolls = [(c, tweaks[c.id].take(check) if c.id in tweaks else check) for c, check in rolls]
    thrown = await throw_together([Roll(c, check, c.witnesses) for c, check in rolls])
    results = []
    for (roller, check), fell in zip(rolls, thrown, strict=True):
        rolled = JustRolled(scene, roller, check, fell.result, roller.witnesses, roller, fell.faces)
        await react(roller, rolled)
        results.append((check, rolled.result))
    return results


async def _choose_tweaks(
    scene: Scene, rolls: Sequence[tuple[Character, SkillCheck]]
) -> dict[str, Tweak]:
    """By the id of the roller. Those who must be asked are asked at once."""
    taken: dict[str, Tweak] = {}
    asked: list[tuple[Ask, list[Tweak]]] = []
    for roller, check in rolls:
        if not (ways := list(chain(*answers(roller, AllAboutToRoll(scene, roller, check))))):
            continue
        if is_asked(scene, roller, rule := ways[0].rule):
            options = [*(way.option for way in ways), DECLINE]
            asked.append((Ask(roller, check.name, f"{check.title}: use a talent?", options), ways))
        elif not is_held_back(scene, roller, rule) and (best := best_way(roller, ways)):
            taken[roller.id] = best
    answered = await ask_together([question for question, _ in asked])
    for (question, ways), chosen in zip(asked, answered, strict=True):
        if way := next((way for way in ways if way.option.id == chosen.id), None):
            taken[question.piece.id] = way
    for id, way in taken.items():
        note_use(scene.characters[id], way.rule)
    return taken
