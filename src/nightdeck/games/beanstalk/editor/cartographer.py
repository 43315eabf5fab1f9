"""What the editor's gestures mean on a system, where a node's place is what it does."""

from collections.abc import Iterable
from typing import ClassVar

from nightdeck.engine.maps import (
    Cartographer,
    Cell,
    Change,
    Edge,
    Node,
    Part,
    Problem,
    Sheet,
    Token,
)
from nightdeck.errors import Impossible
from nightdeck.games.beanstalk.catalog import DIFFICULTIES, ICE
from nightdeck.games.beanstalk.editor import rebuilding, sketches
from nightdeck.games.beanstalk.editor.problems import problems
from nightdeck.games.beanstalk.editor.spots import Spot, plan_of, spot_of
from nightdeck.games.beanstalk.state import Scene

GOAL, NEW_SYSOP = "goal/", "sysop/"
"""Ids on the palette, which no ice and no character can have."""


def _is(part: Part, style: str) -> bool:
    return style in part.style.split()


class SystemCartographer(Cartographer[Scene]):
    sheet_noun: ClassVar[str] = "system"
    node_noun: ClassVar[str] = "sub-system"
    levels: ClassVar[range] = range(len(DIFFICULTIES))
    hint: ClassVar[str] = (
        "Tap a sub-system to put ice in front of it, or the way in for sysops. Drag ice along its "
        "row to reorder the layers, or to another row. Drag its dot to a sub-system to share it."
    )
    player_tab: ClassVar[str] = "net"
    free_form: ClassVar[bool] = False

    def blank(self) -> Scene:
        return sketches.blank()

    def sketch(self, state: Scene, level: int, seed: int, purpose: str = "") -> None:
        sketches.sketch(state, level, seed)

    def problems(self, state: Scene) -> Iterable[Problem]:
        return problems(state)

    def sheets(self, state: Scene) -> list[Sheet]:
        return [plan_of(state, system).sheet for system in state.systems.values()]

    def allows(self, change: Change, part: Part) -> bool:
        if change == "set_secret":
            return isinstance(part, Node) and not _is(part, "ice")
        if isinstance(part, Edge):
            return change == "remove" and _is(part, "iced")
        return isinstance(part, Token) or _is(part, "ice") or _is(part, "subsystem")

    def can_link(self, start: Node, end: Node) -> bool:
        same_system = start.id.partition("/")[0] == end.id.partition("/")[0]
        return same_system and (_is(start, "ice") or _is(end, "ice"))

    def add_sheet(self, state: Scene, name: str) -> None:
        rebuilding.add_system(state, name)

    def add_node(self, state: Scene, sheet: str, name: str, cell: Cell | None) -> None:
        system = state.systems[sheet]
        subsystem = rebuilding.add_subsystem(system, name)
        if cell:
            rebuilding.put_subsystem(system, subsystem.id, cell[1])

    def link(self, state: Scene, start: str, end: str) -> None:
        """Ice goes in front of what it is linked to. Linked to the way in, it is outermost."""
        first, second = spot_of(state, start), spot_of(state, end)
        if not first.ice:
            first, second = second, first
        system, ice, inner = first.system, first.ice, second.ice
        if second.system is not system:
            raise Impossible("Systems are not linked to each other. A runner accesses each.")
        if not ice:
            raise Impossible("Every sub-system is reached from the way in. Only ice is linked.")
        if second.is_whole:
            inner = next(iter(system.ice.values()))
        rebuilding.post(system, ice, ice.protects + second.lanes)
        if inner and inner is not ice:
            rebuilding.put_ice_before(system, ice, inner)

    def move(self, state: Scene, node: str, cell: Cell | None) -> None:
        spot = spot_of(state, node)
        if spot.is_whole:
            raise Impossible("The way in stays where it is.")
        if cell and spot.subsystem:
            rebuilding.put_subsystem(spot.system, spot.subsystem.id, cell[1])
        elif cell:
            _drop_ice(spot, cell)

    def tidy(self, state: Scene, sheet: Sheet) -> None:
        rebuilding.gather_shared(state.systems[sheet.id])

    def remove(self, state: Scene, id: str) -> None:
        spot = spot_of(state, id)
        system, part, last = spot.system, spot.part, id.rpartition("/")[2]
        if isinstance(part, Sheet):
            rebuilding.remove_system(state, system)
        elif isinstance(part, Token) and _is(part, "goal"):
            state.goal.commands.remove((system.id, last))
        elif isinstance(part, Token):
            system.sysops.remove(last)
        elif subsystem := spot.subsystem:
            rebuilding.remove_subsystem(state, system, subsystem.id)
        elif ice := spot.ice:
            kept = [id for id in ice.protects if id not in spot.lanes]
            rebuilding.post(system, ice, kept if isinstance(part, Edge) else [])
        else:
            raise Impossible("The way in always leads to every sub-system.")

    def palette(self, state: Scene, on: str) -> dict[str, dict[str, str]]:
        spot = spot_of(state, on)
        if spot.is_whole:
            busy = [*spot.system.sysops, *spot.system.runs]
            cast = sorted(state.characters.values(), key=lambda c: c.side == "party")
            free = {c.id: c.name for c in cast if c.id not in busy}
            return {"Put a sysop on duty": {NEW_SYSOP: "A new sysop"} | free}
        if not spot.lanes:
            return {}
        entries = sorted((state.own.ice | ICE).items(), key=lambda pair: pair[1].strength)
        palette: dict[str, dict[str, str]] = {}
        for id, ice in entries:
            heading = "Your own ice" if ice.like else f"Add a {ice.type.replace('-', ' ')}"
            palette.setdefault(heading, {})[id] = f"{ice.name} ({ice.strength})"
        palette = dict(sorted(palette.items()))
        if spot.subsystem and (spot.system.id, spot.subsystem.id) not in state.goal.commands:
            palette["To win the scene"] = {GOAL: "It must be commanded"}
        return palette

    def place(self, state: Scene, on: str, entry: str) -> None:
        spot = spot_of(state, on)
        system = spot.system
        if spot.is_whole:
            if entry == NEW_SYSOP:
                sketches.hire_sysop(state, system)
            else:
                system.sysops.append(entry)
        elif entry == GOAL:
            state.goal.commands.append((system.id, spot.lanes[0]))
        else:
            # It goes in front of what was tapped, which for a link is the node at its inner end.
            behind = spot_of(state, spot.part.end) if isinstance(spot.part, Edge) else spot
            ice = rebuilding.add_ice(state, system, entry, spot.lanes)
            del ice.protects[ice.profile.most_protected :]
            if behind.ice:
                rebuilding.put_ice_before(system, ice, behind.ice)

    def set_secret(self, state: Scene, id: str, secret: bool) -> None:
        spot = spot_of(state, id)
        if spot.is_whole:
            spot.system.secret = secret
        elif not (subsystem := spot.subsystem):
            raise Impossible(
                "Only a system or a sub-system can be secret. Ice is, until it is met."
            )
        elif secret:
            subsystem.purpose = "secret"
            rebuilding.turn_away(spot.system, subsystem.id)
        elif subsystem.purpose == "secret":
            subsystem.purpose = "shown"


def _drop_ice(spot: Spot, cell: Cell) -> None:
    """The row says which sub-system it protects, and the column how deep it lies."""
    system, ice, (column, row) = spot.system, spot.ice, cell
    assert ice
    assert isinstance(spot.part, Node)
    assert spot.part.cell
    ids = list(system.subsystems)
    lane = ids[min(row, len(ids) - 1)]
    goes_inward = lane in ice.protects and column > spot.part.cell[0]
    if lane not in ice.protects:
        # Shared ice slides: it lets go of the lane that is farthest from its new one.
        farthest = spot.lanes[0 if row > spot.part.cell[1] else -1]
        rebuilding.post(system, ice, [lane if id == farthest else id for id in ice.protects])
    nodes = (node for node in spot.plan.sheet.nodes if node.id in spot.plan.ice)
    columns = {spot.plan.ice[node.id].id: node.cell[0] for node in nodes if node.cell}
    others = [other for other in system.layers(lane) if other is not ice]
    if behind := [other for other in others if columns[other.id] >= column + goes_inward]:
        rebuilding.put_ice_before(system, ice, behind[0])
    elif others:
        rebuilding.put_ice_after(system, ice, others[-1])
