"""A runner's rig and icebreakers, as their own seat and the GM see them."""

from msgspec import Struct

from nightdeck.engine.lazy import Lazy, part
from nightdeck.games.beanstalk.network.state import Breaker, Rig
from nightdeck.games.beanstalk.wear import damage_in_words


class BreakerView(Struct):
    id: str
    kind: str
    name: str
    affects: list[str]
    strength: int
    active: bool
    status: str
    summary: str


class RigView(Lazy):
    name: str
    damage: str
    deep: bool

    def __init__(self, rig: Rig) -> None:
        self._rig = rig
        self.name, self.damage, self.deep = rig.name, damage_in_words(rig.damage), rig.deep

    @part
    def breakers(self) -> list[BreakerView]:
        running = self._rig.running
        return [_breaker(id, each, each in running) for id, each in self._rig.breakers.items()]


def _breaker(id: str, breaker: Breaker, active: bool) -> BreakerView:
    profile, status = breaker.profile, "spent" if breaker.spent else damage_in_words(breaker.damage)
    affects: list[str] = list(profile.affects)
    return BreakerView(
        id, breaker.kind, profile.name, affects, breaker.strength, active, status, profile.summary
    )
