"""The book's movement costs, and the kinds of hex that a map is painted with."""

from typing import Annotated

from nightdeck.engine.catalog import Entry
from nightdeck.engine.schema import one_of
from nightdeck.games.cybersteel.tables import table


class Movement(Entry):
    cost: int | None = None
    """Hexes spent for each hex moved. With none, it cannot be done."""
    less_reflex: bool = False

    def cost_for(self, reflex: int) -> int | None:
        if self.cost is None or not self.less_reflex:
            return self.cost
        return max(1, self.cost - reflex // 2)


MOVEMENT = table("movement", Movement)


class Terrain(Entry, kw_only=True):
    symbol: str
    """How a scenario file draws it."""
    movement: str = "walk"
    solid: bool = False
    """Nothing enters it, and no effect passes through it."""
    opaque: bool = False
    cover: int = 0
    """Banes on an attack across it, against somebody in it or just behind it."""
    conceals: bool = False
    hazard: bool = False
    drop: bool = False


TERRAIN = table("terrain", Terrain)
TerrainId = Annotated[str, one_of("terrain", TERRAIN)]
BY_SYMBOL = {terrain.symbol: terrain for terrain in TERRAIN.values()}
