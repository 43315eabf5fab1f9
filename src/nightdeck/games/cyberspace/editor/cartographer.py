"""What the shared editor's gestures mean on a network of nodes."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import ClassVar

from nightdeck.engine import maps
from nightdeck.engine.edits import change_scene
from nightdeck.engine.maps import Cartographer, Cell, Change, Part, Problem, Sheet, locate
from nightdeck.errors import Impossible
from nightdeck.games.cyberspace import cast
from nightdeck.games.cyberspace.catalog import WEALTH
from nightdeck.games.cyberspace.editor import generator, palette, rebuilding
from nightdeck.games.cyberspace.editor.layout import lay_out
from nightdeck.games.cyberspace.editor.problems import problems
from nightdeck.games.cyberspace.editor.sheets import ICE_SHEET, parted, sheets_of
from nightdeck.games.cyberspace.editor.words import PURPOSES, kind_named
from nightdeck.games.cyberspace.network.plan import Node
from nightdeck.games.cyberspace.state import Run

NODE_VALUES = "name", "die", "wild_card", "description"
LINK_VALUES = "bandwidth", "adjustable", "spares_ice", "traffic", "tunnel"
DATA_VALUES = "name", "contents", "needs", "encryption", "alert", "lock"
DESIGN_VALUES = "name", "class", "function", "alert", "copies"
POWER_VALUES = {
    "elemental": "element",
    "immunity": "element",
    "weakness": "weak_to",
    "feature": "flaw",
    "size": "size",
}


def _node(run: Run, part: str) -> Node:
    kind, id, _ = parted(part)
    if kind != "node":
        raise Impossible("ICE has no place here. To stand it in a node, tap that node.")
    return run.network.nodes[id]


class NetworkCartographer(Cartographer[Run]):
    sheet_noun: ClassVar[str] = "sheet"
    node_noun: ClassVar[str] = "node"
    levels: ClassVar[range] = range(4, 13, 2)
    purposes: ClassVar[Mapping[str, str]] = {id: each.name for id, each in PURPOSES.items()}
    sketch_heading: ClassVar[str] = "Or start afresh with"
    hint: ClassVar[str] = (
        "On the network, tap a node to add the next one, or a link to put a gate on it. Drag a "
        "node to move it, or its dot to another to link the two. Dashed parts are yet to be found."
    )
    fixed_sheets: ClassVar[bool] = True
    folds_from: ClassVar[int] = 0

    def blank(self) -> Run:
        return generator.blank()

    def level_name(self, level: int) -> str:
        grades = (f", {id}" for id, grade in WEALTH.items() if grade.die == level)
        return f"Wealth d{level}{next(grades, '')}"

    def sketch(self, state: Run, level: int, seed: int, purpose: str = "") -> None:
        purpose = purpose or Random(seed).choice(list(PURPOSES))
        change_scene(state, generator.generated(state, level, purpose, seed))

    def problems(self, state: Run) -> Iterable[Problem]:
        return problems(state)

    def sheets(self, state: Run) -> list[Sheet]:
        return sheets_of(state)

    def noun_on(self, sheet: Sheet) -> str:
        return "ICE" if sheet.id == ICE_SHEET else self.node_noun

    def main_values(self, state: Run, path: str) -> Sequence[str]:
        match path.split("."):
            case ["network", "nodes", id]:
                kind = rebuilding.kind_of(state, state.network.nodes[id])
                return *NODE_VALUES, *rebuilding.OWN_VALUES[kind]
            case ["network", "links", _]:
                return LINK_VALUES
            case ["network", "data", _]:
                return DATA_VALUES
            case ["designs", id]:
                has = state.designs[id].has
                return *DESIGN_VALUES, *(v for power, v in POWER_VALUES.items() if has(power))
        return ()

    def allows(self, change: Change, part: Part) -> bool:
        hideable = ("node", "link") if change == "set_secret" else ("node",)
        return change == "remove" or parted(part.id)[0] in hideable

    def can_link(self, start: maps.Node, end: maps.Node) -> bool:
        return parted(start.id)[0] == parted(end.id)[0] == "node"

    def add_sheet(self, state: Run, name: str) -> None:
        raise Impossible("A scene has one network. An l-Node joins a distant part to it.")

    def add_node(self, state: Run, sheet: str, name: str, cell: Cell | None) -> None:
        if sheet == ICE_SHEET:
            palette.add_design(state, name)
            return
        kind = kind_named(name)
        if kind == rebuilding.MASTER and state.network.master:
            kind = "s"
        with rebuilding.rewiring(state):
            rebuilding.add_node(state, name, kind).cell = cell

    def link(self, state: Run, start: str, end: str) -> None:
        with rebuilding.rewiring(state):
            rebuilding.link(state, _node(state, start), _node(state, end))

    def move(self, state: Run, node: str, cell: Cell | None) -> None:
        _node(state, node).cell = cell

    def tidy(self, state: Run, sheet: Sheet) -> None:
        if sheet.id != ICE_SHEET:
            lay_out(state.network)

    def remove(self, state: Run, id: str) -> None:
        if isinstance(locate(self.drawn(state), id)[1], Sheet):
            raise Impossible("A scene keeps its network and its ICE. A sketch replaces both.")
        network, (kind, thing, detail) = state.network, parted(id)
        with rebuilding.rewiring(state):
            match kind:
                case "node":
                    rebuilding.remove_node(state, network.nodes[thing])
                case "link":
                    rebuilding.remove_link(state, network.links[thing])
                case "data":
                    rebuilding.remove_data(state, network.data[thing])
                case "job":
                    getattr(state.goal, detail).remove(thing)
                case "rights":
                    del network.nodes[thing].protected[detail]
                case "alert":
                    network.nodes[thing].alerts.remove(detail)
                case "ice":
                    cast.remove(state, state.ice[thing])
                case "design":
                    rebuilding.remove_design(state, thing)
                case "power":
                    palette.take_power(state.designs[thing], detail)

    def palette(self, state: Run, on: str) -> dict[str, dict[str, str]]:
        groups = palette.palette_of(state, on).items()
        return {heading: {each.id: each.name for each in group} for heading, group in groups}

    def place(self, state: Run, on: str, entry: str) -> None:
        groups = palette.palette_of(state, on).values()
        next(each for group in groups for each in group if each.id == entry).make()

    def set_secret(self, state: Run, id: str, secret: bool) -> None:
        kind, thing, _ = parted(locate(self.drawn(state), id)[1].id)
        if kind == "link":
            link = state.network.links[thing]
            link.secret = secret
            if secret:
                state.known.links.pop(thing, None)
            rebuilding.show_if_mapped(state, link)
        elif kind != "node":
            raise Impossible("Only a node or a link can be secret. The rest is, until it is found.")
        elif (node := state.network.nodes[thing]).in_reach and secret:
            raise Impossible(f"The players can plug in at {node.name}, so they know of it.")
        else:
            node.mapped = not secret
            if secret:
                rebuilding.forget(state, node)
