"""Crossing between zones, and letting time pass."""

from collections.abc import Iterable, Iterator
from typing import ClassVar, Self

from nightdeck.engine.edits import Edit
from nightdeck.engine.events import EVERYONE, tell
from nightdeck.games.aetherfall import clock, machines, magic, sight
from nightdeck.games.aetherfall.actions.base import ByTheGM, Deed
from nightdeck.games.aetherfall.characters import Character, Minutes
from nightdeck.games.aetherfall.state import Runner, Scene
from nightdeck.names import counted, listed


class Go(Deed):
    zone: str

    for_bots: ClassVar[bool] = False

    @classmethod
    def aims(cls, scene: Scene, me: Character) -> Iterable[Self]:
        known = sight.known(scene) if me.player else scene.zones
        return [cls(me.id, zone) for zone in scene.zones if zone in known and zone != me.zone]

    def subject(self) -> str:
        return f"zone/{self.zone}"

    def label(self, state: Scene) -> str:
        return f"Go to {state.zones[self.zone].name}"

    def untimely(self, scene: Scene, runner: Runner) -> Iterator[str]:
        yield "On the track, the GM says when a boundary is crossed."

    def hindrances(self, scene: Scene, me: Character) -> Iterator[str]:
        here = scene.zones[me.zone]
        if self.zone not in here.next_to:
            ways = listed(scene.zones[id].name for id in here.next_to)
            yield f"{here.name} borders only {ways}." if ways else f"{here.name} has no way out."

    def travellers(self, scene: Scene, me: Character) -> list[Character]:
        return [me]

    async def do(self, scene: Scene, me: Character) -> None:
        await machines.cross(scene, self.travellers(scene, me), scene.zones[self.zone])


class Lead(Go):
    """With the rest of the party who are in the same zone."""

    for_bots: ClassVar[bool] = True

    @classmethod
    def aims(cls, scene: Scene, me: Character) -> Iterable[Self]:
        return super().aims(scene, me) if me.player else []

    def label(self, state: Scene) -> str:
        return f"Lead the party to {state.zones[self.zone].name}"

    def travellers(self, scene: Scene, me: Character) -> list[Character]:
        here = (each for each in scene.party() if each.zone == me.zone)
        return [each for each in here if each is me or not scene.runner(each.id)]


class PassTime(ByTheGM):
    minutes: Minutes = 1

    def subject(self) -> str:
        return "clock"

    def label(self, state: Scene) -> str:
        return "Let time pass"

    def objections(self, state: Scene) -> Iterator[str]:
        if state.track:
            yield "Time goes by counts until the chase or the fight is over."

    async def perform(self, state: Scene) -> None:
        tell(EVERYONE, lambda: f"Time passes: {counted(self.minutes, 'minute')}.")
        clock.wait(state, self.minutes)


class LongRest(Edit[Scene]):
    def subject(self) -> str:
        return "clock"

    def label(self, state: Scene) -> str:
        return "Long rest: clear wild effects"

    async def perform(self, state: Scene) -> None:
        for member in state.party():
            magic.rest(member)
        tell(EVERYONE, lambda: "After a long rest, only permanent wild effects remain.")
