"""The scenario file: its keys, and the scene that it sets up."""

from collections.abc import Iterator
from itertools import chain
from typing import Annotated

from msgspec import field
from msgspec.structs import replace

from nightdeck.engine.game import Scenario
from nightdeck.engine.schema import at
from nightdeck.engine.state import Line, Text
from nightdeck.errors import BadInput
from nightdeck.games.aetherfall import cast, ranges
from nightdeck.games.aetherfall.book import CATALOG
from nightdeck.games.aetherfall.entries import CharacterEntry, Few, Some, TrackEntry, ZoneEntry
from nightdeck.games.aetherfall.state import Goal, House, Own, Scene, Society, Tracking
from nightdeck.names import find


class AetherScenario(Scenario[Scene], kw_only=True):
    briefing: Text = ""
    notes: Text = ""
    zones: Annotated[list[ZoneEntry], Some]
    party: Annotated[list[CharacterEntry], Some]
    npcs: Annotated[list[CharacterEntry], Few] = []
    track: TrackEntry | None = None
    goal: Goal = field(default_factory=Goal)
    society: Society = field(default_factory=Society)
    house: House = field(default_factory=House)
    consequences: Annotated[list[Line], Few] = []
    tracking: Tracking = "exploration"
    balance_shown: bool = True
    all_dice_wait: bool = False
    beyond_the_book: bool = False

    def build(self) -> Scene:
        scene = Scene(
            title=self.title,
            briefing=self.briefing,
            notes=self.notes,
            society=self.society,
            house=self.house,
            consequences=self.consequences,
            tracking=self.tracking,
            balance_shown=self.balance_shown,
            all_dice_wait=self.all_dice_wait,
        )
        with at("own"):
            scene.own = Own.read(self.own, CATALOG)
        with at("society"):
            self._refuse(ranges.outside(ranges.BACKING_LEVEL, self.society.backing))
        self._add_zones(scene)
        for key, entries in {"party": self.party, "npcs": self.npcs}.items():
            for n, entry in enumerate(entries):
                with at(key, n):
                    self._refuse(ranges.of_sheet(entry))
                    self._refuse(ranges.outside(ranges.STATION, entry.station))
                    self._refuse(chain(*map(ranges.of_design, entry.devices)))
                    cast.add_character(scene, entry, player=key == "party")
        with at("goal"):
            reach = self.goal.reach and find("zone", self.goal.reach, scene.zones)
            scene.goal = replace(self.goal, beat=_npcs(scene, self.goal.beat), reach=reach)
        if self.track:
            with at("track"):
                _start(scene, self.track)
        return scene

    def _add_zones(self, scene: Scene) -> None:
        for n, entry in enumerate(self.zones):
            with at("zones", n):
                self._refuse(ranges.of_baseline(entry.location, entry.baseline))
                cast.add_zone(scene, entry)
        pairs = list(zip(self.zones, scene.zones.values(), strict=True))
        for n, (entry, zone) in enumerate(pairs):
            with at("zones", n, "next_to"):
                ids = [find("zone", name, scene.zones) for name in entry.next_to or ()]
            cast.open_borders(scene, zone, ids)
        for zone in [zone for entry, zone in pairs if entry.next_to is None and not zone.next_to]:
            cast.open_borders(
                scene, zone, [each.id for entry, each in pairs if entry.next_to != []]
            )

    def _refuse(self, objections: Iterator[str]) -> None:
        if not self.beyond_the_book and (objection := next(objections, "")):
            raise BadInput(f"{objection} To allow it, set beyond_the_book = true.")


def _start(scene: Scene, track: TrackEntry) -> None:
    against = [scene.characters[id] for id in _npcs(scene, track.against)]
    ids = dict.fromkeys(find("character", name, scene.characters) for name in track.party or ())
    party = [scene.characters[id] for id in ids] or scene.party()
    if both := next((each for each in party if each in against), None):
        raise BadInput(f"{both.name} is on both sides")
    cast.start_track(scene, track.quarry, {"party": party, "opposition": against}, track.gap)


def _npcs(scene: Scene, names: list[str]) -> list[str]:
    ids = [id for id, character in scene.characters.items() if not character.player]
    return list(dict.fromkeys(find("NPC", name, ids) for name in names))
