"""Sharing out Power, the utilities, and deploying bots."""

from collections.abc import Iterable, Iterator
from typing import ClassVar, Self

from msgspec.structs import replace

from nightdeck.engine.actions import Action
from nightdeck.games.cyberdiving import deck, sheet
from nightdeck.games.cyberdiving.actions.base import DiverAction, figure, out_of_reach, visible
from nightdeck.games.cyberdiving.catalog import FamilyId
from nightdeck.games.cyberdiving.divers import Diver, Program
from nightdeck.games.cyberdiving.figures import Bomb, Bot, Condition, Figure, Ice, Lock
from nightdeck.games.cyberdiving.harm import heal, remove
from nightdeck.games.cyberdiving.rolls import dice, say, throw
from nightdeck.games.cyberdiving.sight import is_hidden, reveal, sight_of, team_of
from nightdeck.games.cyberdiving.software import BotProfile
from nightdeck.games.cyberdiving.state import Dive
from nightdeck.names import listed


def short_of_power(dive: Dive, diver: Diver, needed: int) -> Iterator[str]:
    if needed > (spare := max(0, sheet.spare_power(dive, diver))):
        yield f"That needs {needed} spare Power, and there is {spare}."


class SetPower(Action[Dive]):
    program: str
    rank: int

    @classmethod
    def options(cls, state: Dive, who: str) -> Iterable[Self]:
        programs = state.divers[who].programs.values() if who in state.divers else ()
        return [
            cls(who, program.id, rank)
            for program in programs
            if program.usable and sheet.is_sustained(program)
            for rank in (0, *deck.ranks_of(program))
            if (rank, rank) != (program.planned, program.running)
        ]

    def subject(self) -> str:
        return f"{self.who}/power"

    def label(self, state: Dive) -> str:
        program = state.divers[self.who].programs[self.program]
        ranked = self.rank and len(program.profile.ranks) > 1
        return (
            f"{program.name} {f'at Rank {self.rank}' if ranked else 'on' if self.rank else 'off'}"
        )

    def cost(self, state: Dive) -> str:
        diver = state.divers[self.who]
        at_once = deck.changes_at_once(state, diver, diver.programs[self.program], self.rank)
        return "" if at_once else "from next second"

    def objections(self, state: Dive) -> Iterator[str]:
        diver = state.divers[self.who]
        program = diver.programs[self.program]
        if diver.session.unconscious:
            yield f"{diver.name} is unconscious."
        if self.rank > program.planned:
            yield from deck.plan_faults(state, diver, deck.plan_with(diver, program, self.rank))

    async def perform(self, state: Dive) -> None:
        diver = state.divers[self.who]
        if diver.inside:
            say(state, diver, f"{diver.name}: {self.label(state)} {self.cost(state)}".strip() + ".")
        deck.set_power(state, diver, diver.programs[self.program], self.rank)


class _OnFigure(DiverAction):
    target: str

    def subject(self) -> str:
        return self.target


class Scan(_OnFigure):
    needs: ClassVar[str] = "scan"

    @classmethod
    def aims(cls, dive: Dive, diver: Diver) -> Iterable[Self]:
        scanned = dive.crew(diver).scanned
        others = (f for f in visible(dive, diver, Figure) if team_of(dive, f) != diver.team)
        return [
            cls(diver.id, f.id) for f in others if f.id not in scanned and not isinstance(f, Lock)
        ]

    def label(self, state: Dive) -> str:
        return f"Scan {figure(state, self.target).name}"

    async def do(self, dive: Dive, diver: Diver) -> None:
        target = figure(dive, self.target)
        dive.crew(diver).scanned.append(target.id)
        what = f"a {target.profile.name}, " if isinstance(target, Ice) else ""
        hp = (
            f"{sheet.hp_left(dive, target)} HP" if sheet.most_hp(dive, target) else "indestructible"
        )
        say(dive, diver, f"{diver.name} scans {target.name}: {what}{hp}.")


class ScanForBombs(DiverAction):
    needs: ClassVar[str] = "scan"

    def label(self, state: Dive) -> str:
        return "Scan for hidden bombs"

    async def do(self, dive: Dive, diver: Diver) -> None:
        planted = (bomb for bomb in dive.bombs.values() if bomb.at in sight_of(dive, diver))
        found: list[Bomb] = [
            b for b in planted if b.team != diver.team and is_hidden(dive, diver.team, b)
        ]
        for bomb in found:
            reveal(dive, bomb, diver.team)
        say(dive, diver, f"{diver.name}'s scan finds {listed(b.name for b in found) or 'no bomb'}.")


class Tag(_OnFigure):
    needs: ClassVar[str] = "tag"

    @classmethod
    def aims(cls, dive: Dive, diver: Diver) -> Iterable[Self]:
        movers = (f for f in visible(dive, diver, Figure) if isinstance(f, Diver | Ice | Bot))
        others = (f for f in movers if team_of(dive, f) != diver.team)
        return [cls(diver.id, f.id) for f in others if f.id not in dive.crew(diver).tagged]

    def label(self, state: Dive) -> str:
        return f"Tag {figure(state, self.target).name}"

    async def do(self, dive: Dive, diver: Diver) -> None:
        dive.crew(diver).tagged.append(self.target)
        reveal(dive, figure(dive, self.target), diver.team)
        say(dive, diver, f"{diver.name} tags {figure(dive, self.target).name}.")


class Mask(DiverAction):
    needs: ClassVar[str] = "mask"

    @classmethod
    def aims(cls, dive: Dive, diver: Diver) -> Iterable[Self]:
        return [] if diver.has("masked") else [cls(diver.id)]

    def label(self, state: Dive) -> str:
        return "Mask"

    async def do(self, dive: Dive, diver: Diver) -> None:
        diver.suffer(Condition("masked", dive.second))
        say(dive, diver, f"{diver.name} takes on another look.")


class Repair(_OnFigure):
    rank: int

    needs: ClassVar[str] = "repair"

    @classmethod
    def aims(cls, dive: Dive, diver: Diver) -> Iterable[Self]:
        program = diver.stored(cls.needs)
        assert program
        hurt = (
            f for f in visible(dive, diver, Figure) if f.damage and not isinstance(f, Ice | Lock)
        )
        return [cls(diver.id, f.id, rank) for f in hurt for rank in deck.ranks_of(program)]

    def label(self, state: Dive) -> str:
        return f"Repair {figure(state, self.target).name}: {2 * self.rank}d6"

    def hindrances(self, dive: Dive, diver: Diver) -> Iterator[str]:
        yield from out_of_reach(dive, diver, figure(dive, self.target))
        yield from short_of_power(dive, diver, self.rank)

    async def do(self, dive: Dive, diver: Diver) -> None:
        diver.turn.spike += self.rank
        amount = await throw(dive, diver, dice("Repair", "2d6", times=self.rank), chosen=True)
        heal(dive, figure(dive, self.target), amount)


class Deploy(DiverAction):
    program: str
    rank: int

    fights: ClassVar[bool] = False

    @classmethod
    def aims(cls, dive: Dive, diver: Diver) -> Iterable[Self]:
        return [
            cls(diver.id, program.id, rank)
            for program in diver.programs.values()
            if isinstance(program.profile, BotProfile) and program.profile.fights == cls.fights
            if program.usable and f"{diver.id}/{program.id}" not in dive.bots
            for rank in deck.ranks_of(program)
        ]

    def subject(self) -> str:
        return f"{self.who}/{self.program}/deploy"

    def label(self, state: Dive) -> str:
        return f"Deploy {state.divers[self.who].programs[self.program].name} at Rank {self.rank}"

    def uses(self, dive: Dive, diver: Diver) -> list[Program]:
        return [replace(diver.programs[self.program], running=self.rank)]

    def hindrances(self, dive: Dive, diver: Diver) -> Iterator[str]:
        program = diver.programs[self.program]
        if sheet.bot_rank(dive, diver, program.kind):
            yield "Only one bot of each type can be active."
        yield from short_of_power(dive, diver, sheet.draw(dive, program, self.rank))
        yield from deck.plan_faults(dive, diver, deck.plan_with(diver, program, self.rank))

    async def do(self, dive: Dive, diver: Diver) -> None:
        program, id = diver.programs[self.program], f"{diver.id}/{self.program}"
        assert isinstance(program.profile, BotProfile)
        program.running = program.planned = self.rank
        dive.bots[id] = Bot(
            id=id,
            name=f"{diver.name}'s {program.name}"[-60:],
            at=diver.at,
            kind=program.kind,
            profile=program.profile,
            rank=self.rank,
            owner=diver.id,
            program=program.id,
        )
        say(dive, diver, f"{diver.name} deploys a Rank {self.rank} {program.name}.")


class Unleash(Deploy):
    """Deploy a bot that fights, against one type of ICE."""

    hunts: FamilyId = "watchdog"

    fights: ClassVar[bool] = True

    async def do(self, dive: Dive, diver: Diver) -> None:
        await super().do(dive, diver)
        dive.bots[f"{diver.id}/{self.program}"].quarry = self.hunts


class Dismiss(_OnFigure):
    costs_action: ClassVar[bool] = False
    on_turn_only: ClassVar[bool] = False

    @classmethod
    def aims(cls, dive: Dive, diver: Diver) -> Iterable[Self]:
        return [cls(diver.id, bot.id) for bot in dive.bots.values() if bot.owner == diver.id]

    def label(self, state: Dive) -> str:
        return f"Dismiss {state.bots[self.target].name}"

    async def do(self, dive: Dive, diver: Diver) -> None:
        say(dive, diver, f"{dive.bots[self.target].name} is dismissed.")
        remove(dive, dive.bots[self.target])
