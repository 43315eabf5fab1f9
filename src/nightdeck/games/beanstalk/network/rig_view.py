"""A runner's rig and icebreakers, as their own seat and the GM see them."""

from msgspec import Struct

from nightdeck.games.beanstalk.network.state import Rig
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


class RigView(Struct):
    name: str
    damage: str
    deep: bool
    breakers: list[BreakerView]


def rig_view(rig: Rig) -> RigView:
    running = rig.running
    breakers = [
        BreakerView(
            id,
            breaker.kind,
            breaker.name,
            list(breaker.profile.affects),
            breaker.strength,
            breaker in running,
            "spent" if breaker.spent else damage_in_words(breaker.damage),
            breaker.profile.summary,
        )
        for id, breaker in rig.breakers.items()
    ]
    return RigView(rig.name, damage_in_words(rig.damage), rig.deep, breakers)
