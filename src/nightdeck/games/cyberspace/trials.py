"""What somebody is about to roll, and against whom."""

from collections.abc import Callable, Sequence
from typing import Literal

from msgspec import Struct

from nightdeck.engine.sums import Term
from nightdeck.games.cyberspace.catalog import Rights
from nightdeck.games.cyberspace.checks import USUAL_TARGET, Result, Trait
from nightdeck.games.cyberspace.figures import Figure
from nightdeck.games.cyberspace.knowledge import Facts
from nightdeck.games.cyberspace.network.plan import Data, Network, Node
from nightdeck.games.cyberspace.state import Run

NETWORK_CONTESTS_FROM = 4


class Foe(Struct, frozen=True):
    """The other side of a contest."""

    who: Node | Network | Figure | Data
    trait: Trait
    title: str = "System"


class Trial(Struct):
    skill: str
    title: str
    terms: Sequence[Term] = ()
    nature: Literal["action", "challenge", "reflex"] = "action"
    """A reflex, such as resisting or recovering, has no fallout and few modifiers."""
    node: Node | None = None
    """The node that it is made against."""
    foe: Foe | None = None
    target: int = USUAL_TARGET
    parry_of: Figure | None = None
    """Whose Parry the target is."""
    within: Node | None = None
    """For a preview, the roller's own node as it is believed to be."""
    program: str = ""
    """The one that is run, if it is not the skill's."""
    die: int | None = None
    """In place of the skill's."""
    in_the_flesh: bool = False
    """It is the body's roll, even if the persona is in the network."""
    command: bool = False
    routine: Rights | None = None
    """A valid account of this level has no need to roll."""
    retry: str = ""
    """Names the action and its target, if it gets harder with each failure."""
    alarm: str = ""
    """What its failure is logged as, if that always raises an alert."""
    quiet: bool = False
    """Its failure is not one of the Lockpicking failures that raise an alert."""
    trips: tuple[str, ...] = ()
    """What about it raises an alert, however it goes."""
    unrolled: bool = False
    would_alert: Callable[[Result], bool] = lambda result: False
    """As far as the roller can tell, who is told so before deciding on a Benny."""
    notes: tuple[str, ...] = ()

    @property
    def is_against_network(self) -> bool:
        return self.node is not None or bool(self.foe and isinstance(self.foe.who, Network))


def system(run: Run, of: Node | Network) -> Foe:
    wild_card = isinstance(of, Network) or of.wild_card
    return Foe(of, Trait(of.die, (("Upkeep", run.network.upkeep),), wild_card))


def opponent(facts: Facts, node: Node) -> Foe:
    """Who contests a roll in a node (ruling opponent)."""
    run = facts.run
    network = run.network
    if facts.level and run.reads("opponent", "network"):
        return system(run, network)
    if facts.level >= NETWORK_CONTESTS_FROM:
        # Until both dice are known, which of them is the bigger is a secret too.
        comparable = facts.knows_die(node) and facts.knows_die(network)
        if not comparable:
            return system(run, node if facts.knows_die(network) else network)
        if (network.die, True) > (node.die, node.wild_card):
            return system(run, network)
    return system(run, node)
