"""The questions that talents answer on any check, and the moments at which they react.

A passing effect that names a `rule` is consulted in the same way.
"""

from collections.abc import Coroutine, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, TypeVar

from msgspec import Struct

from nightdeck.dice.hand import Faces
from nightdeck.engine.abilities import Abilities, Question
from nightdeck.engine.events import Audience
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.dice import Result
from nightdeck.games.beanstalk.effects import Named
from nightdeck.games.beanstalk.state import Scene

if TYPE_CHECKING:
    from nightdeck.games.beanstalk.pools import SkillCheck
    from nightdeck.games.beanstalk.rolling import Tweak
    from nightdeck.games.beanstalk.spends import Spend, Symbols

A = TypeVar("A")

RULES = Abilities()
passive, reaction = RULES.passive, RULES.reaction


def answers(holder: Character, question: Question[A]) -> Iterator[A]:
    return RULES.answers(_rules_of(holder), question)


def react(holder: Character, window: object) -> Coroutine[Any, Any, None]:
    return RULES.react(_rules_of(holder), window)


def _rules_of(holder: Character) -> Mapping[str, int]:
    rules = holder.talents
    if own := holder.own_talents:
        rules = rules | {talent.like: holder.rank(talent.like) for talent in own.values()}
    for effect in holder.effects:
        if effect.rule:
            rules = rules | {effect.rule: effect.amount}
    return rules


class _Building(Question[Named], Struct):
    scene: Scene
    roller: Character
    name: str
    """Of the check, such as "attack"."""
    tags: set[str]
    """The skill, its group and its characteristic."""
    target: Character | None


class Checking(_Building):
    """What do the roller's talents add to this check?"""


class Targeted(_Building):
    """What do the target's talents add to this check?"""


class KeepingWatch(Question[Named], Struct):
    """What do the `holder`'s talents add to an ally's Perception or Vigilance?"""

    scene: Scene
    roller: Character
    holder: Character


class Preparing(Question[Iterable["Tweak"]], Struct):
    """What may the roller do before the dice fall?"""

    scene: Scene
    roller: Character
    check: "SkillCheck"


class AboutToRoll(Struct):
    """The roll waits on this. Everyone who sees it coming reacts in turn, as the `holder`."""

    scene: Scene
    roller: Character
    check: "SkillCheck"
    holder: Character
    binding: bool = False
    """Somebody has reacted, so the roller cannot back out with what that has shown them."""


class JustRolled(Struct):
    """Nothing has come of the result yet. Everyone who saw it reacts in turn, as the `holder`."""

    scene: Scene
    roller: Character
    check: "SkillCheck"
    result: Result
    audience: Audience
    holder: Character
    faces: Faces | None = None
    """As they fell, unless only the result is known. Whoever rolls again must clear this."""

    @property
    def failed(self) -> bool:
        return self.check.passed(self.result) is False

    @property
    def clean(self) -> bool:
        """No reroll is offered then (the rulings "natural-timing" and "loonie-reroll")."""
        return self.result.passed and not (self.result.threats or self.result.despair)


class Spending(Question[Iterable["Spend"]], Struct):
    """What else can the symbols of the holder's own check buy?"""

    symbols: "Symbols"


class SpendingAgainst(Struct):
    """The `holder` was the check's target, and has first call on its Threat and Despair."""

    symbols: "Symbols"
    holder: Character


class Frightened(Struct):
    """The `holder` has failed a check against fear, and nothing has come of it yet."""

    scene: Scene
    holder: Character
    ignored: bool = False


class _Moment(Struct):
    scene: Scene
    holder: Character


class TurnBegins(_Moment):
    """Or would have, for somebody who is down."""


class TurnEnds(_Moment):
    """By the holder's choice, and before any timer runs out."""


class RoundEnds(_Moment):
    """Before any timer runs out."""


class EncounterEnds(_Moment):
    """Before effects are shaken off and strain is recovered."""
