"""The GM's zones: adding and removing them, and setting their baselines and borders."""

from collections.abc import Iterable, Iterator
from itertools import permutations
from typing import Annotated, Self

from msgspec import Meta

from nightdeck.engine.edits import Edit
from nightdeck.engine.events import GM_ONLY, tell
from nightdeck.engine.state import Name
from nightdeck.games.aetherfall import cast, ranges, sight, zones
from nightdeck.games.aetherfall.catalog import LocationId
from nightdeck.games.aetherfall.characters import Character
from nightdeck.games.aetherfall.entries import ZoneEntry
from nightdeck.games.aetherfall.state import Baseline, Scene, Zone
from nightdeck.names import listed


class AddZone(Edit[Scene]):
    name: Name = "New zone"
    location: Annotated[LocationId | None, Meta(title="The kind of place")] = None
    baseline: Annotated[Baseline | None, Meta(title="Baseline, if not the mildest")] = None
    borders_all: Annotated[bool, Meta(title="It borders all that the players know")] = True

    def label(self, state: Scene) -> str:
        return "Add a zone"

    def objections(self, state: Scene) -> Iterator[str]:
        return ranges.of_baseline(self.location, self.baseline)

    async def perform(self, state: Scene) -> None:
        entry = ZoneEntry(name=self.name, location=self.location, baseline=self.baseline)
        first = next(iter(state.zones.values()))
        known = sight.known(state) if state.party() else {first.id, *first.next_to}
        zone = cast.add_zone(state, entry)
        if self.borders_all:
            cast.open_borders(state, zone, [id for id in state.zones if id in known])
        tell(sight.who_knows(state, zone), lambda: f"{zone.name} is on the table.")


class SetBaseline(Edit[Scene]):
    zone: str
    baseline: Baseline | None = None

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        return [cls(who, id, zone.baseline) for id, zone in state.zones.items()]

    def subject(self) -> str:
        return f"zone/{self.zone}"

    def label(self, state: Scene) -> str:
        return "Change the baseline"

    def objections(self, state: Scene) -> Iterator[str]:
        zone = state.zones[self.zone]
        yield from ranges.of_baseline(zone.location, self.baseline)
        if zone.entered_on == state.night:
            yield "A baseline takes weeks to move. End the game night first."

    async def perform(self, state: Scene) -> None:
        zone = state.zones[self.zone]
        zone.baseline = cast.baseline_of(zone.location, self.baseline)
        zones.announce(state, zone)


class SetBorder(Edit[Scene]):
    zone: str
    other: str
    is_open: bool = True

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        return [cls(who, *pair) for pair in permutations(state.zones, 2)]

    def subject(self) -> str:
        return f"zone/{self.zone}"

    def label(self, state: Scene) -> str:
        zone, other = state.zones[self.zone], state.zones[self.other]
        verb = "Open" if self.is_open else "Close"
        return f"{verb} the way between {zone.name} and {other.name}"

    async def perform(self, state: Scene) -> None:
        zones.set_border(state.zones[self.zone], state.zones[self.other], is_open=self.is_open)
        tell(GM_ONLY, lambda: f"{self.label(state)}.")


class RemoveZone(Edit[Scene]):
    zone: str

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        return [cls(who, id) for id in state.zones if len(state.zones) > 1]

    def subject(self) -> str:
        return f"zone/{self.zone}"

    def label(self, state: Scene) -> str:
        return f"Remove {state.zones[self.zone].name}"

    def _inside(self, scene: Scene) -> list[Character]:
        return [each for each in scene.characters.values() if each.zone == self.zone]

    def _refuge(self, scene: Scene) -> Zone:
        nearest_first = *scene.zones[self.zone].next_to, *scene.zones
        return scene.zones[next(id for id in nearest_first if id != self.zone)]

    def objections(self, state: Scene) -> Iterator[str]:
        if inside := self._inside(state):
            names = listed(each.name for each in inside)
            yield f"That would move {names} to {self._refuge(state).name}."
        if state.goal.reach == self.zone:
            yield "Reaching it would no longer be a goal."

    async def perform(self, state: Scene) -> None:
        audience = sight.who_knows(state, state.zones[self.zone])
        for secret in False, True:
            if group := [each for each in self._inside(state) if each.secret == secret]:
                zones.enter(state, group, self._refuge(state))
        zone = state.zones.pop(self.zone)
        for other in state.zones.values():
            zones.set_border(zone, other, is_open=False)
        for owner in state.characters.values():
            for device in owner.devices.values():
                if device.set_up_in == zone.id:
                    device.put_away()
        for runner in state.track.runners.values() if state.track else ():
            runner.ahead = [each for each in runner.ahead if each.zone != zone.id]
        if state.goal.reach == zone.id:
            state.goal.reach = ""
        tell(audience, lambda: f"{zone.name} is off the table.")
