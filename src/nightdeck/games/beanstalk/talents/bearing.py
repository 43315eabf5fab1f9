"""What could bear on a check if it were rolled as an action, which a loose check is not."""

from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import TypeVar

from nightdeck.engine.abilities import Question
from nightdeck.engine.events import hears
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.dice import Result
from nightdeck.games.beanstalk.pools import SkillCheck
from nightdeck.games.beanstalk.spends import Symbols
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.talents.use import can_use
from nightdeck.games.beanstalk.talents.windows import (
    RULES,
    AboutToRoll,
    JustRolled,
    Preparing,
    Spending,
    passive,
    reaction,
)

W = TypeVar("W", AboutToRoll, JustRolled)
_Reaction = Callable[[W, int], Awaitable[None]]


@dataclass
class CouldReact(Question[bool]):
    """Could the `holder` react to this check, however its dice fall?"""

    scene: Scene
    roller: Character
    check: SkillCheck
    holder: Character


def rolls_dice(it: CouldReact) -> bool:
    return it.holder is it.roller and bool(it.check.dice())


def reaction_if(
    rule: str, to: type[W], applies: Callable[[CouldReact], object]
) -> Callable[[_Reaction[W]], _Reaction[W]]:
    """A talent's reaction to the checks that it `applies` to, while it can be paid for."""

    @passive(rule, CouldReact)
    def could_react(it: CouldReact, ranks: int) -> bool:
        return bool(applies(it)) and can_use(it.scene, it.holder, it.holder.talent(rule))

    def register(react: _Reaction[W]) -> _Reaction[W]:
        async def guarded(it: W, ranks: int) -> None:
            if could_react(CouldReact(it.scene, it.roller, it.check, it.holder), ranks):
                await react(it, ranks)

        return reaction(rule, to)(guarded)

    return register


def talents_bearing_on(
    scene: Scene, roller: Character, check: SkillCheck, seat: str
) -> Iterator[str]:
    """Their names, as far as the seat may know of them."""
    preparing = Preparing(scene, roller, check)
    spending = Spending(Symbols(scene, roller, Result(1), roller.witnesses, check))
    for holder in scene.present(roller):
        if not (holder.talents and holder.able and hears(seat, holder.insiders)):
            continue
        reacting = CouldReact(scene, roller, check, holder)
        for id, talent, ranks in holder.held_talents():
            held = {talent.like or id: ranks}
            own = chain(RULES.answers(held, preparing), RULES.answers(held, spending))
            if any(RULES.answers(held, reacting)) or (holder is roller and any(map(any, own))):
                yield talent.name
