"""Where the campaign and the specialist procedures join the one round that everybody shares."""

from collections.abc import Collection, Iterable
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

from nightdeck.engine.sums import Term
from nightdeck.engine.tactics import Dial
from nightdeck.games.cybersteel.board.hexes import Hex
from nightdeck.games.cybersteel.catalog import Component
from nightdeck.games.cybersteel.combatants import Combatant
from nightdeck.games.cybersteel.state import Scene, Tracker

if TYPE_CHECKING:
    from nightdeck.games.cybersteel.combat.use import Use

PACKAGES = ("campaign", "social", "ghosting", "steeljacking", "mythos")


class Outlined(NamedTuple):
    """Something whose extent the GM can draw on a map."""

    id: str
    name: str
    full_name: str
    kind: str
    known: bool
    scene: str
    """That of the zone or the HIN, if it belongs to one."""
    here: bool = True


class Procedure:
    """Each package overrides the moments that concern it."""

    # Questions

    def edges(
        self, scene: Scene, roller: Combatant, tags: Collection[str], target: Combatant | None
    ) -> Iterable[Term]:
        """For any Power Roll, Skill Check or save."""
        return ()

    def objections(
        self, scene: Scene, actor: Combatant, component: Component, tags: Collection[str]
    ) -> Iterable[str]:
        """To anything that a body or a machine does."""
        return ()

    def use_objections(self, use: "Use") -> Iterable[str]:
        """To a Talent or an attack."""
        return ()

    def outlines(self, scene: Scene) -> Iterable[Outlined]:
        return ()

    def closes_operation(self, scene: Scene) -> bool:
        """Whether it has a close-out of its own, which calls `end_operation`."""
        return False

    def lasting_trackers(self, scene: Scene) -> Iterable[str]:
        """Those that stay open when the operation ends."""
        return ()

    # Moments, in the order in which they come

    def scene_opened(self, scene: Scene) -> None:
        pass

    def tracker_opened(self, scene: Scene, tracker: Tracker) -> None:
        pass

    def tracker_filled(self, scene: Scene, tracker: Tracker) -> None:
        pass

    async def turn_started(self, scene: Scene, actor: Combatant) -> None:
        pass

    def spent(self, scene: Scene, actor: Combatant, component: Component) -> None:
        """A body or a machine has been given a part of the turn."""

    async def moved(self, scene: Scene, mover: Combatant, trodden: set[Hex]) -> None:
        """Of its own accord, on a map that has outlines."""

    async def declared(self, use: "Use") -> None:
        """Before the roll. It may put another `talent` in the use, or add to its `edges`."""

    async def harmed(self, scene: Scene, target: Combatant, amount: int) -> None:
        """Before the consequence roll."""

    async def resolved(self, use: "Use") -> None:
        pass

    async def shoved(self, scene: Scene, actor: Combatant, target: Combatant) -> None:
        pass

    async def acted(self, scene: Scene) -> None:
        """After every action, for what `settle` cannot do because it may take a roll."""

    async def turn_ending(self, scene: Scene, actor: Combatant) -> None:
        """After ongoing damage and saves, and while `actor.turn` still says what was sustained."""

    async def round_ended(self, scene: Scene) -> None:
        pass

    def fight_ended(self, scene: Scene) -> None:
        pass

    def operation_ended(self, scene: Scene) -> None:
        """Full recovery."""

    def edited(self, scene: Scene) -> None:
        """After every edit, in place of `acted`."""

    def settle(self, scene: Scene) -> None:
        """After every action and edit. Combatants may have been taken out of the scene."""

    def carry_over(self, old: Scene, new: Scene) -> None:
        """Into another scenario file. The crew and its machines are there already."""

    # For the simulator

    def up(self, scene: Scene) -> Iterable[str]:
        """Outside a fight, the pieces whose bots may have a move, before the GM's."""
        return ()

    def left_out(self, scene: Scene) -> Iterable[str]:
        return ()

    def dials(self, scene: Scene) -> dict[str, Dial]:
        return {}

    def measures(self, start: Scene, end: Scene) -> dict[str, int]:
        return {}


@cache
def procedures() -> tuple[Procedure, ...]:
    """They are built from the rules that call them, and so are imported on first use."""
    modules = (import_module(f"{__package__}.{name}.procedure") for name in PACKAGES)
    return tuple(module.PROCEDURE for module in modules)


def outlined(scene: Scene) -> dict[str, Outlined]:
    return {each.id: each for procedure in procedures() for each in procedure.outlines(scene)}
