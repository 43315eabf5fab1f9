"""Planting, detonating and disarming bombs."""

from collections.abc import Iterable, Iterator
from typing import Annotated, ClassVar, Self

from msgspec import Meta
from msgspec.structs import replace

from nightdeck.games.cyberdiving import deck
from nightdeck.games.cyberdiving.actions.base import (
    DiverAction,
    RolledAction,
    figure,
    out_of_reach,
    visible,
)
from nightdeck.games.cyberdiving.catalog import Level
from nightdeck.games.cyberdiving.checks import D20Check, skill_check
from nightdeck.games.cyberdiving.combat import bombs
from nightdeck.games.cyberdiving.combat.harm import remove
from nightdeck.games.cyberdiving.divers import Diver
from nightdeck.games.cyberdiving.figures import (
    Bomb,
    Figure,
    Fixture,
    Ice,
    Quarry,
    Trigger,
)
from nightdeck.games.cyberdiving.gear import Program
from nightdeck.games.cyberdiving.rolls import passes, say, skill_roll
from nightdeck.games.cyberdiving.security import signature
from nightdeck.games.cyberdiving.software import BombProfile
from nightdeck.games.cyberdiving.state import Dive
from nightdeck.names import call_signs

FLOOR = "floor"


def _keeps_still(target: Figure) -> bool:
    if isinstance(target, Ice):
        return target.state == "dormant" or not target.profile.speed
    return isinstance(target, Fixture)


class Plant(DiverAction):
    program: str
    on: str
    rank: Annotated[Level | None, Meta(title="Rank, if below the one owned")] = None
    trigger: Trigger = "command"
    seconds: Annotated[int, Meta(ge=1, le=600, title="Seconds, for a timer")] = 5
    avatar: Annotated[str, Meta(max_length=60, title="Name, if it waits for one avatar")] = ""
    shoots_at: Annotated[Quarry, Meta(title="A Laser Mine shoots at")] = "ice"
    hide: Annotated[bool, Meta(title="Try to hide it")] = False

    @classmethod
    def aims(cls, dive: Dive, diver: Diver) -> Iterable[Self]:
        stored = [
            p for p in diver.programs.values() if isinstance(p.profile, BombProfile) and p.usable
        ]
        hosts = [f.id for f in visible(dive, diver, Figure) if _keeps_still(f)] if stored else []
        return [cls(diver.id, program.id, on) for program in stored for on in (FLOOR, *hosts)]

    def subject(self) -> str:
        return f"{self.who}/{self.program}/deploy" if self.on == FLOOR else self.on

    def label(self, state: Dive) -> str:
        where = "here" if self.on == FLOOR else f"on {figure(state, self.on).name}"
        return f"Plant {state.divers[self.who].programs[self.program].name} {where}"

    def uses(self, dive: Dive, diver: Diver) -> list[Program]:
        return [replace(diver.programs[self.program], running=self._rank(diver))]

    def _rank(self, diver: Diver) -> int:
        return self.rank or diver.programs[self.program].rank

    def hindrances(self, dive: Dive, diver: Diver) -> Iterator[str]:
        program = diver.programs[self.program]
        profile = program.profile
        assert isinstance(profile, BombProfile)
        if profile.cracks and self.on not in dive.firewalls:
            yield f"{program.name} must be planted on a firewall."
        if self.on != FLOOR:
            yield from out_of_reach(dive, diver, figure(dive, self.on))
        elif not profile.radius:
            yield f"{program.name} must be planted on its target."
        if self._rank(diver) not in deck.ranks_of(program):
            yield f"{program.name} is owned at Rank {program.rank}."
        yield from deck.short_of_power(dive, diver, self._rank(diver))

    async def do(self, dive: Dive, diver: Diver) -> None:
        program, host = diver.programs[self.program], dive.figure(self.on)
        # It can be seen by a crew that has never seen its owner, so its id does not name them.
        ids = (f"bomb/{sign.lower()}" for sign in call_signs(diver.id, program.id))
        profile, id = program.profile, next(id for id in ids if id not in dive.bombs)
        assert isinstance(profile, BombProfile)
        program.spent = True
        diver.turn.spike += self._rank(diver)
        on_sleeper = isinstance(host, Ice) and host.state == "dormant"
        bomb = dive.bombs[id] = Bomb(
            id=id,
            name=program.name[:60],
            at=host.at if host else diver.at,
            profile=profile,
            rank=self._rank(diver),
            owner=diver.id,
            team=diver.team,
            planted=dive.second,
            on=host.id if host else "",
            trigger="ice-activates" if on_sleeper and self.trigger == "command" else self.trigger,
            fuse=self.seconds,
            avatar=self.avatar,
            quarry=self.shoots_at,
        )
        say(dive, diver, lambda: f"{diver.name} plants a Rank {bomb.rank} {bomb.name}.")
        if self.hide:
            terms = *signature.stealth_terms(dive, diver), ("Site level", -dive.site.level)
            check = skill_check(dive.rulings, *terms, name="hide", title="Hide the bomb")
            bomb.secret = await passes(dive, diver, check, chosen=True)


class Detonate(DiverAction):
    target: str

    costs_action: ClassVar[bool] = False
    can_retract: ClassVar[bool] = False

    @classmethod
    def aims(cls, dive: Dive, diver: Diver) -> Iterable[Self]:
        own = (bomb for bomb in dive.bombs.values() if bomb.owner == diver.id)
        return [cls(diver.id, bomb.id) for bomb in own if not bomb.bursts]

    def subject(self) -> str:
        return self.target

    def label(self, state: Dive) -> str:
        return f"Detonate {state.bombs[self.target].name}"

    async def do(self, dive: Dive, diver: Diver) -> None:
        await bombs.burst(dive, dive.bombs[self.target])


class Disarm(RolledAction):
    target: str

    @classmethod
    def aims(cls, dive: Dive, diver: Diver) -> Iterable[Self]:
        return [cls(diver.id, bomb.id) for bomb in visible(dive, diver, Bomb)]

    def subject(self) -> str:
        return self.target

    def label(self, state: Dive) -> str:
        return f"Disarm {state.bombs[self.target].name}"

    def hindrances(self, dive: Dive, diver: Diver) -> Iterator[str]:
        return out_of_reach(dive, diver, dive.bombs[self.target])

    def check(self, dive: Dive, diver: Diver) -> D20Check:
        target_number = bombs.difficulty(dive.bombs[self.target])
        return skill_roll(dive, diver, "hacking", self.label(dive), tn=target_number)

    async def succeed(self, dive: Dive, diver: Diver) -> None:
        say(dive, diver, lambda: f"{dive.bombs[self.target].name} is disarmed.")
        remove(dive, dive.bombs[self.target])
