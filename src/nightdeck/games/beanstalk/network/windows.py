"""The questions that talents answer on the Network, and the moments at which they react."""

from typing import TYPE_CHECKING

from msgspec import Struct

from nightdeck.engine.abilities import Question
from nightdeck.engine.sums import Term
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.effects import Named
from nightdeck.games.beanstalk.network.state import Breaker, Ice, System
from nightdeck.games.beanstalk.state import Scene

if TYPE_CHECKING:
    from nightdeck.games.beanstalk.spends import Symbols


class Tracing(Question[Term]):
    """How many more traces does a successful one give?"""


class Hosting(Question[Term]):
    """How many more icebreakers does the character's rig hold?"""


class Overriding(Question[Named], Struct):
    """What do the runner's talents add to a Break Ice check made with this icebreaker?"""

    scene: Scene
    runner: Character
    breaker: Breaker


class Guarding(Question[Named], Struct):
    """What do a sysop's talents add to a check against their system, or against its ice?"""

    scene: Scene
    sysop: Character
    ice: Ice | None


class Intruded(Struct):
    """A runner has rolled against a system of which the `holder` is a sysop."""

    symbols: "Symbols"
    holder: Character
    system: System
