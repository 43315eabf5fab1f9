"""The questions that talents answer in a fight, and the moments at which they react."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, TypeVar

from msgspec import Struct

from nightdeck.engine.abilities import Question
from nightdeck.engine.sums import Term
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.dice import Result
from nightdeck.games.beanstalk.effects import Named
from nightdeck.games.beanstalk.gear.state import Weapon
from nightdeck.games.beanstalk.state import Scene

if TYPE_CHECKING:
    from nightdeck.games.beanstalk.combat.salvo import Salvo
    from nightdeck.games.beanstalk.combat.strike import Strike
    from nightdeck.games.beanstalk.spends import Spend

A = TypeVar("A")


class _Wielding(Question[A], Struct):
    scene: Scene
    attacker: Character
    weapon: Weapon


class Forbidding(_Wielding[str]):
    """Why can they not attack with this weapon?"""


class Reaching(_Wielding[int]):
    """How many range bands farther does it reach in their hands?"""


class Damaging(_Wielding[Term]):
    """What adds to its base damage?"""


class Empowering(_Wielding[tuple[str, int]]):
    """Which quality does it gain, and at what rating?"""


class Attacking(_Wielding[Named]):
    """What do the attacker's talents add to this check?"""

    target: Character | None
    """None for a vehicle."""
    band: int


class Defending(_Wielding[Named]):
    """What do the target's talents add to this check?"""

    target: Character


class Drawn(Struct):
    scene: Scene
    holder: Character
    weapon: Weapon


class _Attack(Struct):
    salvo: "Salvo[Any]"


class Aimed(_Attack):
    """The holder's attack has been rolled, and has yet to land."""


class ShotsFired(_Attack):
    """A foe of the holder has rolled a ranged attack, and has spent nothing yet."""

    holder: Character


class Landed(_Attack):
    """The holder's attack has hit or missed, and its symbols are about to be spent."""


class Spraying(_Attack):
    """The holder has bought another hit with Auto-fire."""


class Offering(Question[Iterable["Spend"]], Struct):
    """What else can the symbols of the holder's attack buy?"""

    salvo: "Salvo[Any]"


class Struck(Struct):
    """The holder's attack on a character has spent its symbols. Critical Injuries are to come."""

    strike: "Strike"


class Weathered(Struct):
    """An attack that hit the holder is over."""

    strike: "Strike"
    hit: "Hit"


class Hit(Struct):
    """A hit whose damage has not been soaked yet. The target's talents may lessen it."""

    scene: Scene
    target: Character
    melee: bool
    damage: int
    soak: int
    result: Result
    parried: bool = False

    @property
    def harm(self) -> int:
        return max(0, self.damage - self.soak)


class Felling(Struct):
    """This much harm is about to put the holder past a threshold."""

    scene: Scene
    holder: Character
    harm: int
    as_strain: bool


class Reeling(Question[bool], Struct):
    """Strain is putting the holder past a threshold. Have they any answer to `Felling`?"""

    scene: Scene
    holder: Character


class Injuring(Struct):
    """The holder's Critical Injury is about to be rolled."""

    scene: Scene
    holder: Character
    rolls: int = 1
    """The holder picks from among them."""


class Injured(Struct):
    """The holder's attack has rolled a Critical Injury, which has yet to be suffered."""

    strike: "Strike"
    victim: Character
    injury: str
    possible: list[str]
    """All that the roll could have given, the mildest first."""
