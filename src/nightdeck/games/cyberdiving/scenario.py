"""The scenario file: its keys, and the dive that it sets up."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Annotated, Any

from msgspec import Meta, field
from msgspec.structs import asdict

from nightdeck.engine.game import Scenario
from nightdeck.engine.rulings import switched
from nightdeck.engine.schema import at
from nightdeck.engine.state import Name, Text
from nightdeck.errors import BadInput
from nightdeck.games.cyberdiving import cast
from nightdeck.games.cyberdiving.book import CATALOG
from nightdeck.games.cyberdiving.catalog import RULINGS, Level
from nightdeck.games.cyberdiving.entries import (
    DiverEntry,
    GoalEntry,
    IceEntry,
    LayerEntry,
    LinkEntry,
    ObjectEntry,
    PersonEntry,
    PlaceEntry,
)
from nightdeck.games.cyberdiving.site import building
from nightdeck.games.cyberdiving.site.plan import Layer, Site
from nightdeck.games.cyberdiving.state import Dive, Goal, House, Own
from nightdeck.names import find

Many = Meta(max_length=building.MOST)
Few = Meta(max_length=cast.MOST_CAST)


class DiveScenario(Scenario[Dive], kw_only=True):
    briefing: Text = ""
    notes: Text = ""
    level: Level
    entry: Name | None = None
    goal: GoalEntry = field(default_factory=GoalEntry)
    house: House = field(default_factory=House)
    divers: Annotated[list[DiverEntry], Few]
    rivals: Annotated[list[DiverEntry], Few] = []
    friends: Annotated[list[PersonEntry], Few] = []
    guards: Annotated[list[PersonEntry], Few] = []
    layers: Annotated[list[LayerEntry], Many] = []
    places: Annotated[list[PlaceEntry], Meta(min_length=1, max_length=building.MOST)]
    links: Annotated[list[LinkEntry], Many] = []
    ice: Annotated[list[IceEntry], Many] = []
    objects: Annotated[list[ObjectEntry], Many] = []

    def build(self) -> Dive:
        site = Site(self.level, entry="", layers={}, places={})
        dive = Dive(
            title=self.title, briefing=self.briefing, notes=self.notes, site=site, house=self.house
        )
        with at("rulings"):
            dive.rulings = switched(RULINGS, self.rulings)
        with at("own"):
            dive.own = Own.read(self.own, CATALOG)

        def add_each(key: str, add: Callable[[Dive, Any], object], entries: Sequence[Any]) -> None:
            for n, entry in enumerate(entries):
                with at(key, n):
                    add(dive, entry)

        add_each("layers", _add_layer, self.layers)
        add_each("places", building.add_place, self.places)
        with at("entry"):
            site.entry = find("place", self.entry or site.entry, site.places)
        add_each("links", building.add_link, self.links)
        add_each("divers", partial(cast.add_diver, player=True), self.divers)
        add_each("rivals", partial(cast.add_diver, player=False), self.rivals)
        add_each("friends", partial(cast.add_person, friend=True), self.friends)
        add_each("guards", partial(cast.add_person, friend=False), self.guards)
        add_each("objects", building.add_object, self.objects)
        add_each("ice", building.add_ice, self.ice)
        with at("goal"):
            dive.goal = _goal(dive, self.goal)
        return dive


def _add_layer(dive: Dive, entry: LayerEntry) -> None:
    if str(entry.number) in dive.site.layers:
        raise BadInput(f"layer {entry.number} is listed twice; remove one")
    dive.site.layers[str(entry.number)] = Layer(**asdict(entry))


def _goal(dive: Dive, entry: GoalEntry) -> Goal:
    choices = {
        "copy": ("data room", [id for id, thing in dive.objects.items() if thing.data]),
        "destroy": ("target", destructible(dive)),
        "reach": ("place", list(dive.site.places)),
        "leads": ("place", list(dive.site.places)),
    }
    goal = asdict(entry)
    for key, (noun, ids) in choices.items():
        with at(key):
            goal[key] = list(dict.fromkeys(find(noun, name, ids) for name in goal[key]))
    return Goal(**goal)


def destructible(dive: Dive) -> list[str]:
    rivals = [id for id, diver in dive.divers.items() if not diver.player]
    return [*(id for id, ice in dive.ice.items() if ice.profile.hp), *dive.objects, *rivals]
