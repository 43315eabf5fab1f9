"""The scenario file: its keys, and the scene that it sets. Things are known by their names."""

from collections.abc import Collection, Mapping, Sequence
from typing import Annotated, Any

from msgspec import Meta, field
from msgspec.structs import asdict

from nightdeck.engine.game import Scenario
from nightdeck.engine.schema import at
from nightdeck.engine.state import GM, Count, Line, Name, Record, Text
from nightdeck.errors import BadInput
from nightdeck.games.beanstalk import story_points
from nightdeck.games.beanstalk.adversaries.keys import with_adversaries_spelled_out
from nightdeck.games.beanstalk.adversaries.state import Budget
from nightdeck.games.beanstalk.book import CATALOG, Own
from nightdeck.games.beanstalk.cast import (
    REMOTE,
    AdversaryEntry,
    CharacterEntry,
    CompanionEntry,
    adopt,
    make_character,
)
from nightdeck.games.beanstalk.characters import (
    Terms,
)
from nightdeck.games.beanstalk.favors.state import Custom
from nightdeck.games.beanstalk.forge.state import Journal
from nightdeck.games.beanstalk.gear.state import Market
from nightdeck.games.beanstalk.listing import MOST_ZONES, Few, once_each, zone_named
from nightdeck.games.beanstalk.network.scenario import MOST_SYSTEMS, SystemEntry, make_system
from nightdeck.games.beanstalk.state import Goal, House, Scene
from nightdeck.games.beanstalk.vehicles.scenario import ChaseEntry, VehicleEntry, add_traffic
from nightdeck.games.beanstalk.vehicles.state import Traffic, TrafficNumbers
from nightdeck.names import find, new_id, slug


class GoalEntry(Record):
    summary: Line = ""
    commands: Annotated[list[Name], Few] = []
    defeat_opposition: bool = False
    persuade: Annotated[dict[Name, Terms], Few] = {}
    rounds: Count = 0
    won: Line = ""
    lost: Line = ""
    chase: bool = False


class BeanstalkScenario(Scenario[Scene], kw_only=True):
    briefing: Text = ""
    notes: Text = ""
    zones: Annotated[list[Name], Meta(max_length=MOST_ZONES)] = []
    difficult_terrain: Annotated[list[Name], Meta(max_length=MOST_ZONES)] = []
    goal: GoalEntry = field(default_factory=GoalEntry)
    house: House = field(default_factory=House)
    market: Market = field(default_factory=Market)
    budget: Budget = field(default_factory=Budget)
    customs: Annotated[list[Custom], Few] = []
    party: Annotated[list[CharacterEntry], Meta(max_length=20)]
    companions: Annotated[list[CompanionEntry], Few] = []
    opposition: Annotated[list[AdversaryEntry], Few] = []
    reserves: Annotated[list[AdversaryEntry], Few] = []
    kept: Annotated[list[AdversaryEntry], Few] = []
    journal: Journal = field(default_factory=Journal)
    systems: Annotated[list[SystemEntry], Meta(max_length=MOST_SYSTEMS)] = []
    vehicles: Annotated[list[VehicleEntry], Few] = []
    chase: ChaseEntry | None = None
    traffic: TrafficNumbers = field(default_factory=TrafficNumbers)

    @classmethod
    def spelled_out(cls, data: Mapping[str, Any]) -> Mapping[str, Any]:
        return with_adversaries_spelled_out(data)

    def build(self) -> Scene:
        scene = Scene(title=self.title, briefing=self.briefing, notes=self.notes)
        scene.house, scene.market = self.house, self.market
        scene.budget, scene.customs, scene.journal = self.budget, self.customs, self.journal
        with at("own"):
            scene.own = Own.read(self.own, CATALOG)
        for n, zone in enumerate(self.zones):
            with at("zones", n):
                new_id(zone, [REMOTE, *map(slug, scene.zones)])
            scene.zones.append(zone)
        with at("difficult_terrain"):
            scene.difficult_terrain = sorted({zone_named(z, scene) for z in self.difficult_terrain})
        groups: dict[str, Sequence[CharacterEntry]] = {
            "party": self.party,
            "companions": self.companions,
            "opposition": self.opposition,
            "reserves": self.reserves,
            "kept": self.kept,
        }
        offstage = {"reserves": scene.reserves, "kept": scene.kept}
        for key, entries in groups.items():
            home = offstage.get(key, scene.characters)
            for n, entry in enumerate(entries):
                with at(key, n):
                    with at("name"):
                        id = new_id(entry.name, [GM, *home])
                    home[id] = make_character(entry, id, scene)
                    if isinstance(entry, CompanionEntry):
                        adopt(scene, home[id], entry)
        cast = *self.party, *self.companions, *self.opposition
        placed = {slug(entry.name) for entry in cast if entry.zone}
        for key, entries in groups.items():
            for n, entry in enumerate(entries):
                if entry.engaged_with:
                    with at(key, n, "engaged_with"):
                        if key in offstage:
                            raise BadInput("a reserve is not in the scene yet; leave this out")
                        _engage(scene, slug(entry.name), entry.engaged_with, placed)
        for n, host in enumerate(self.systems):
            with at("systems", n):
                system = make_system(host, scene)
                scene.systems[system.id] = system
        scene.traffic = Traffic(**asdict(self.traffic))
        add_traffic(scene, self.vehicles, self.chase)
        with at("goal"):
            scene.goal = _goal(self.goal, scene)
        scene.talking = bool(scene.goal.persuade)
        scene.story_points = story_points.fresh(scene)
        return scene


def _engage(scene: Scene, id: str, name: str, placed: Collection[str]) -> None:
    """Join two characters' engagements into one, in the zone that any of them was given."""
    other = find("character", name, scene.characters)
    if other == id:
        raise BadInput("name somebody else")
    joined = [group for group in scene.engagements if id in group or other in group]
    ids = list(dict.fromkeys([other, id, *(member for group in joined for member in group)]))
    members = [scene.characters[member] for member in ids]
    for member in members:
        if member.zone is None or member.secret:
            raise BadInput(f"{member.name} is {'secret' if member.secret else REMOTE}, not engaged")
    anchor, *rest = [member for member in members if member.id in placed] or members[:1]
    for member in rest:
        if member.zone != anchor.zone:
            raise BadInput(f"{member.name} and {anchor.name} are in different zones; give them one")
    for member in members:
        member.zone = anchor.zone
    scene.engagements = [*(group for group in scene.engagements if group not in joined), ids]


def _adversary(name: str, scene: Scene) -> str:
    adversaries = [id for id, c in scene.characters.items() if c.side == "opposition"]
    return find("adversary", name, adversaries)


def _goal(entry: GoalEntry, scene: Scene) -> Goal:
    goal = Goal(entry.summary, [], entry.defeat_opposition, {}, entry.rounds, entry.chase)
    goal.won, goal.lost = entry.won, entry.lost
    if goal.chase and not (scene.traffic.chase or scene.traffic.vehicles):
        raise BadInput("'chase' needs [[vehicles]] and a [chase] table")
    for name, terms in entry.persuade.items():
        with at("persuade", name):
            goal.persuade[_adversary(name, scene)] = terms
    places = [(system.id, id) for system in scene.systems.values() for id in system.subsystems]
    for n, name in enumerate(entry.commands):
        with at("commands", n):
            id = find("sub-system", name, [id for _, id in places])
            found = [place for place in places if place[1] == id]
            if len(found) > 1:
                raise BadInput(f"two systems have a {name!r}; give each its own name")
            goal.commands += found
    with at("commands"):
        once_each([id for _, id in goal.commands])
    return goal
