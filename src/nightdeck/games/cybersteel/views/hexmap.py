"""What one seat's map shows. It is drawn from that seat's view, and so holds no secret."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from nightdeck.errors import BadInput
from nightdeck.games.cybersteel.board import drawing, hexes, masks
from nightdeck.games.cybersteel.board.catalog import Terrain
from nightdeck.games.cybersteel.board.ground import ground_of
from nightdeck.games.cybersteel.board.hexes import Hex
from nightdeck.games.cybersteel.board.masks import Mask
from nightdeck.games.cybersteel.board.shadows import sights_from
from nightdeck.games.cybersteel.board.sight import Sight
from nightdeck.games.cybersteel.catalog import WEAPON_CLASSES, Weapon
from nightdeck.games.cybersteel.combat.strikes import LANE_RADIUS
from nightdeck.games.cybersteel.views.sheet import Power

if TYPE_CHECKING:
    from nightdeck.games.cybersteel.views.scene import View


class Steps(NamedTuple):
    """The hexes of one kind that the chosen token can get to."""

    area: Mask
    names: str
    """Of the near ones, which a first tap may take."""
    path: str
    costs: drawing.Lettering

    def has(self, hex: Hex) -> bool:
        return masks.has(self.area, hex)


class Region(NamedTuple):
    kind: str
    path: str
    name: str = ""


class Picked(NamedTuple):
    hex: Hex
    name: str
    terrain: Terrain
    path: str


class HexMap:
    """`ui` is the screen's address, which names a `power`, a `hex` and the card that is open."""

    def __init__(self, view: "View", actor: str, ui: Mapping[str, str]) -> None:
        self._view, self._ui, self._ground = view, ui, ground_of(view.board.rows)
        self.floor = drawing.floor_of(view.board.rows)
        card = view.cards.get(actor)
        self.actor = card if card and card.sheet and card.hexes else None
        self._body = _named(self.actor.hexes) if self.actor else []

    @property
    def overlays(self) -> list[Region]:
        return [
            Region(f"{each.kind} {each.side}", drawing.outline(_named(each.hexes)), each.name)
            for each in (*self._view.board.outlines, *self._view.board.overlays)
        ]

    @cached_property
    def picked(self) -> Picked | None:
        with suppress(BadInput):
            hex = self._ground.named(self._ui.get("hex", "").strip())
            terrain = self._ground.terrain[hex]
            return Picked(hex, hexes.name_of(hex), terrain, drawing.outline([hex]))
        return None

    @property
    def distance(self) -> int:
        """From the chosen token to the hex that is picked."""
        return hexes.gap([self.picked.hex], self._body) if self._body and self.picked else 0

    # Moving

    def steps(self, how: str) -> dict[str, Steps]:
        """For "move", "shift", or "look": one Movement, where that cannot be spent now.

        They are "near", "far" if they take the Main Action too, or "risky" if they invite harm.
        """
        actor, labels = self.actor, defaultdict[str, list[tuple[str, Mask]]](list)
        if not (actor and actor.sheet):
            return {}
        if how == "shift":
            for name, cost in actor.shifts.items():
                labels["near"].append((str(cost), masks.of([_hex(name)])))
        else:
            for to, area in (
                actor.reachable if how == "move" else actor.within(actor.sheet.speed)
            ).areas:
                kind = "risky" if to.provokes else "far" if to.takes_main else "near"
                labels[kind].append((f"{to.cost}!" if to.provokes else str(to.cost), area))
        topmost_last = [kind for kind in ("risky", "far", "near") if kind in labels]
        return {kind: _steps(tuple(labels[kind]), named=kind == "near") for kind in topmost_last}

    @cached_property
    def way(self) -> str:
        """The path that the chosen token would take to the hex that is picked, if there is one."""
        way = self.actor.way_to(self.picked.hex) if self.actor and self.picked else []
        return drawing.through(map(drawing.centre, way)) if way else ""

    # Aiming

    @cached_property
    def powers(self) -> dict[str, Power]:
        """The chosen token's weapons and Talents that reach past its neighbours."""
        sheet = self.actor.sheet if self.actor else None
        held = [*sheet.weapons, *sheet.talents] if sheet else []
        return {each.id: each for each in held if each.reach > 1 or each.entry.shape}

    @property
    def power(self) -> Power | None:
        return self.powers.get(self._ui.get("power", ""))

    @property
    def bands(self) -> list[Region]:
        """The ground within the power's reach: by range band, and then by what is in the way."""
        if not (power := self.power):
            return []
        gun = power.entry.weapon_class if isinstance(power.entry, Weapon) else None
        limits = WEAPON_CLASSES[gun].close if gun else 0, power.best_within, power.reach
        return _bands(self._view.board.rows, tuple(self._body), limits)

    @property
    def area(self) -> str:
        """What the power would cover, aimed at the hex that is picked."""
        actor, power, picked = self.actor, self.power, self.picked
        if not (actor and power and power.entry.shape):
            return ""
        point = actor.anchor if power.entry.shape == "aura" else picked and picked.hex
        return drawing.outline(actor.area_of(power.entry, point)) if point else ""

    @property
    def lane(self) -> str:
        around = hexes.within(self.picked.hex, LANE_RADIUS) if self.picked else ()
        return drawing.outline(hex for hex in around if hex in self._ground.terrain)

    @property
    def line(self) -> Region | None:
        """From the chosen token to the one whose card is open."""
        actor, target = self.actor, self._view.cards.get(self._ui.get("on", ""))
        if not (actor and target and target.hexes and target is not actor):
            return None
        ends = (drawing.middle(_named(card.hexes)) for card in (actor, target))
        return Region(_in_the_way(actor.sight_of(target)) or "clear", drawing.through(ends))


@lru_cache(maxsize=4096)
def _hex(name: str) -> Hex:
    return hexes.named(name)


def _named(names: Iterable[str]) -> list[Hex]:
    return list(map(_hex, names))


@lru_cache(maxsize=32)
def _steps(labels: tuple[tuple[str, Mask], ...], *, named: bool) -> Steps:
    """The GM's map and the player's show the same ones."""
    area = masks.union(part for _, part in labels)
    names = " ".join(map(hexes.name_of, masks.few(area))) if named else ""
    return Steps(area, names, drawing.outline_of(area), drawing.lettering(labels))


def _in_the_way(sight: Sight) -> str:
    if sight.blocked or sight.unseen:
        return "blocked"
    return "covered" if sight.cover or sight.concealed else ""


@lru_cache(maxsize=32)
def _bands(rows: tuple[str, ...], body: tuple[Hex, ...], limits: tuple[int, ...]) -> list[Region]:
    ground = ground_of(rows)
    under = masks.of(body)
    names = dict(zip(limits, ("close", "ideal", "maximum"), strict=True)) | {limits[1]: "ideal"}
    rings = {names[limit]: masks.within(under, limit) & ground.whole for limit in names if limit}
    reach, shaded = masks.within(under, limits[-1]), {"covered": 0, "blocked": 0}
    in_reach = {symbol: mask & reach for symbol, mask in ground.painted.items()}
    for sight, ends in sights_from(under, in_reach).items():
        if kind := _in_the_way(sight):
            shaded[kind] |= ends & ~ground.solid
    areas = (rings | shaded).items()
    return [Region(kind, drawing.outline_of(area)) for kind, area in areas if area]
