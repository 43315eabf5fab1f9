"""The questions that talents answer in a fight, and the moments at which they react."""

from dataclasses import dataclass

from nightdeck.engine.abilities import Question
from nightdeck.games.beanstalk.effects import Named
from nightdeck.games.beanstalk.gear.state import Weapon
from nightdeck.games.beanstalk.state import Character, Scene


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
