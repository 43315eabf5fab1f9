"""Bringing adversaries, machines and operators into a scene."""

from typing import Annotated

from msgspec import Meta

from nightdeck.engine.edits import Edit
from nightdeck.engine.events import tell
from nightdeck.engine.state import GM, Line
from nightdeck.errors import BadInput
from nightdeck.games.cybersteel.board import places
from nightdeck.games.cybersteel.board.hexes import HexName
from nightdeck.games.cybersteel.combatants import Combatant, Side
from nightdeck.games.cybersteel.namesakes import name_combatant
from nightdeck.games.cybersteel.stat_blocks import (
    ADVERSARIES,
    MACHINES,
    OPERATORS,
    AdversaryId,
    MachineId,
    OperatorId,
    StatBlock,
)
from nightdeck.games.cybersteel.state import MOST_COMBATANTS, Scene
from nightdeck.names import find, slug

Called = Annotated[str, Meta(max_length=50, title="Name, if not the usual one")]


def give_control(machine: Combatant, controller: Combatant | None) -> None:
    """It changes sides with its controller. With none it is autonomous, and the GM's to play."""
    machine.controller, machine.turn = controller.id if controller else "", None
    machine.seat = controller.seat if controller else GM
    if controller:
        machine.side = controller.side
        machine.secret = machine.secret and controller.seat == GM


def join(
    scene: Scene, block: StatBlock, name: str, side: Side, at: str = "", *, secret: bool = False
) -> Combatant:
    if len(scene.characters) >= MOST_COMBATANTS:
        raise BadInput(f"a scene holds {MOST_COMBATANTS} combatants at most")
    wanted = " ".join((name.strip() or block.usual_name).split())
    name = name_combatant(scene, wanted, side, secret=secret)
    newcomer = Combatant.of(
        block.stats, id=slug(name), name=name, concept=block.summary, side=side, secret=secret
    )
    newcomer.model, newcomer.notes = block.model, block.notes
    newcomer.called = wanted if secret else ""
    scene.characters[newcomer.id] = newcomer
    if at:
        newcomer.at = places.room_near(scene, newcomer, places.ground(scene).named(at))
    else:
        places.bring_onto_map(scene, newcomer)
    tell(newcomer.witnesses, lambda: f"Joining the scene: {name}.")
    return newcomer


class BringIn(Edit[Scene]):
    """They have not acted this round, so the order stands."""

    adversary: AdversaryId = next(iter(ADVERSARIES))
    number: Annotated[int, Meta(ge=1, le=20, title="How many")] = 1
    at: HexName = ""
    secret: Annotated[bool, Meta(title="Unknown to the players")] = False

    def label(self, state: Scene) -> str:
        return "Bring in adversaries"

    async def perform(self, state: Scene) -> None:
        block = (ADVERSARIES | state.own.adversary)[self.adversary]
        for _ in range(self.number):
            join(state, block, "", "opposition", self.at, secret=self.secret)


class BringMachine(Edit[Scene]):
    machine: MachineId = next(iter(MACHINES))
    controller: Annotated[Line, Meta(title="Who controls it, if it is not an enemy's own")] = ""
    at: HexName = ""

    def label(self, state: Scene) -> str:
        return "Bring in a machine"

    async def perform(self, state: Scene) -> None:
        people = {id: c for id, c in state.characters.items() if not (c.is_machine or c.secret)}
        owner = people[find("controller", self.controller, people)] if self.controller else None
        block = (MACHINES | state.own.machine)[self.machine]
        give_control(join(state, block, "", owner.side if owner else "opposition", self.at), owner)


class AddOperator(Edit[Scene]):
    """A new seat, with a ready sheet whose every number can then be edited."""

    operator: OperatorId = next(iter(OPERATORS))
    name: Called = ""

    def label(self, state: Scene) -> str:
        return "Add an operator"

    async def perform(self, state: Scene) -> None:
        newcomer = join(state, (OPERATORS | state.own.operator)[self.operator], self.name, "crew")
        newcomer.seat = newcomer.id
