"""The questions that talents answer, and the moments at which they react."""

from dataclasses import dataclass

from nightdeck.engine.abilities import Abilities, Question
from nightdeck.engine.sums import Term
from nightdeck.games.beanstalk.effects import Named
from nightdeck.games.beanstalk.state import Character, Scene, Weapon

TALENT_RULES = Abilities()


@dataclass
class _Attack(Question[Named]):
    scene: Scene
    attacker: Character
    weapon: Weapon
    target: Character


class Attacking(_Attack):
    """What do the attacker's talents add to this check?"""


class Defending(_Attack):
    """What do the target's talents add to this check?"""


@dataclass
class Recovering(Question[Term]):
    """How much more strain does the character shed as an encounter ends?"""

    character: Character


class Tracing(Question[Term]):
    """How many more traces does a successful one give?"""


class Hosting(Question[Term]):
    """How many more icebreakers does the character's rig hold?"""


@dataclass
class Hit:
    """A hit whose damage has not been soaked yet. The target's talents may lessen it."""

    scene: Scene
    target: Character
    melee: bool
    damage: int
    soak: int

    @property
    def harm(self) -> int:
        return max(0, self.damage - self.soak)
