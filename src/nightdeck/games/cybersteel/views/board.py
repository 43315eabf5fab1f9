"""The map as a seat sees it. Its tokens are the seat's cards."""

from collections.abc import Iterator, Mapping

from msgspec import Struct

from nightdeck.engine.lazy import Lazy, part
from nightdeck.engine.state import GM
from nightdeck.games.cybersteel.board import hexes, masks, places
from nightdeck.games.cybersteel.board.catalog import TERRAIN, Terrain
from nightdeck.games.cybersteel.board.masks import Mask
from nightdeck.games.cybersteel.combat.fields import hexes_of
from nightdeck.games.cybersteel.procedures import outlined
from nightdeck.games.cybersteel.state import Scene

_IDS = {terrain.symbol: id for id, terrain in TERRAIN.items()}


class Overlay(Struct):
    """A Wall, a Zone, an Aura, a Suppressed lane, a Nexus zone or a sensor's coverage."""

    name: str
    kind: str
    side: str
    hexes: list[str]


class Destination(Struct):
    cost: int
    takes_main: bool
    """It is beyond one Movement."""
    provokes: bool
    """A free strike, or a hazard on the way."""


class Destinations(Mapping[str, Destination]):
    """By the hex's name. A map draws the whole `areas`, and need not ask of each hex."""

    def __init__(self, by_cost: Mapping[int, Mask], plain: int, risky: Mask) -> None:
        self.areas = [
            (Destination(cost, cost > plain, provokes), part)
            for cost, area in by_cost.items()
            for provokes, part in ((False, area & ~risky), (True, area & risky))
            if part
        ]

    def __getitem__(self, name: str) -> Destination:
        for destination, area in self.areas:
            if name in map(hexes.name_of, masks.few(area)):
                return destination
        raise KeyError(name)

    def __iter__(self) -> Iterator[str]:
        return (hexes.name_of(hex) for _, area in self.areas for hex in sorted(masks.few(area)))

    def __len__(self) -> int:
        return sum(area.bit_count() for _, area in self.areas)


def _names(area: list[hexes.Hex]) -> list[str]:
    return [hexes.name_of(hex) for hex in area]


class BoardView(Lazy):
    rows: tuple[str, ...]
    """A symbol for each hex, which `terrain` and `legend` spell out."""
    stormy: bool

    def __init__(self, scene: Scene, seat: str) -> None:
        self._scene, self._gm = scene, seat == GM
        self.rows, self.stormy = scene.board.rows, scene.board.stormy

    @property
    def terrain(self) -> dict[str, str]:
        """The id of each hex's terrain, by the hex's name."""
        ground = places.ground(self._scene).terrain
        return {hexes.name_of(hex): _IDS[terrain.symbol] for hex, terrain in ground.items()}

    @property
    def palette(self) -> dict[str, Terrain]:
        return dict(TERRAIN)

    @property
    def outlinable(self) -> dict[str, str]:
        """What the GM can draw the extent of."""
        things = outlined(self._scene).values() if self._gm else ()
        return {each.id: each.name for each in things if each.here}

    @part
    def outlines(self) -> list[Overlay]:
        drawn = self._scene.board.outlines
        things = outlined(self._scene).values() if drawn else ()
        return [
            Overlay(each.name, each.kind, "" if each.known else "unknown", _names(drawn[each.id]))
            for each in things
            if each.id in drawn and each.here and (each.known or self._gm)
        ]

    @part
    def legend(self) -> dict[str, str]:
        """The terrain's id for each symbol that this map uses."""
        drawn = "".join(self.rows)
        return {symbol: id for symbol, id in _IDS.items() if symbol in drawn}

    @part
    def overlays(self) -> list[Overlay]:
        scene = self._scene
        everyone, board = scene.characters, scene.board
        areas: list[tuple[str, str, str, list[hexes.Hex]]] = [
            (talent.name, talent.shape or "zone", field.by, hexes_of(scene, field))
            for field in board.fields
            for talent in [scene.talent(field.talent)]
        ]
        if asked := board.proposed:
            areas.append(("Proposed", "proposed", asked.by, asked.hexes))
        lanes = [("Suppressed", "lane", lane.by, lane.hexes) for lane in board.lanes]
        return [
            Overlay(name, kind, everyone[by].side, _names(area))
            for name, kind, by, area in [*areas, *lanes]
            if not (everyone[by].secret or (kind == "aura" and everyone[by].has("hidden")))
        ]
