"""Scan, Tag, Mask and Repair."""

from collections.abc import Iterable, Iterator
from typing import ClassVar, Self

from nightdeck.engine.checks import DiceCheck
from nightdeck.engine.sums import added_up
from nightdeck.games.cyberdiving import sheet
from nightdeck.games.cyberdiving.actions.base import DiverAction, figure, out_of_reach, visible
from nightdeck.games.cyberdiving.combat.harm import heal
from nightdeck.games.cyberdiving.combat.hitting import fixed_dodge
from nightdeck.games.cyberdiving.divers import Diver
from nightdeck.games.cyberdiving.figures import Bot, Condition, Figure, Ice, Lock
from nightdeck.games.cyberdiving.rolls import dice, say, throw
from nightdeck.games.cyberdiving.sight import is_hidden, reveal, sight_of, team_of
from nightdeck.games.cyberdiving.software import Software
from nightdeck.games.cyberdiving.state import Dive
from nightdeck.names import listed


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
        say(
            dive,
            diver,
            lambda: f"{diver.name} scans {target.name}: {', '.join(_readings(dive, target))}.",
        )


def _readings(dive: Dive, target: Figure) -> Iterator[str]:
    if isinstance(target, Ice):
        yield target.profile.name
    yield f"{sheet.hp_left(dive, target)} HP" if sheet.most_hp(dive, target) else "indestructible"
    if isinstance(target, Diver):
        yield f"Dodge {added_up(sheet.dodge(dive, target, against_ice=False).counted):+}"
        running = listed(program.name for program, _, _ in target.running(Software))
        yield f"running {running or 'nothing'}"
    elif dodge := fixed_dodge(target):
        yield f"Dodge {dodge}"


class ScanForBombs(DiverAction):
    needs: ClassVar[str] = "scan"

    def label(self, state: Dive) -> str:
        return "Scan for hidden bombs"

    async def do(self, dive: Dive, diver: Diver) -> None:
        planted = (bomb for bomb in dive.bombs.values() if bomb.at in sight_of(dive, diver))
        found = [b for b in planted if b.team != diver.team and is_hidden(dive, diver.team, b)]
        for bomb in found:
            reveal(dive, bomb, diver.team)
        say(
            dive,
            diver,
            lambda: f"{diver.name}'s scan finds {listed(b.name for b in found) or 'no bomb'}.",
        )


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
        say(dive, diver, lambda: f"{diver.name} tags {figure(dive, self.target).name}.")


class Mask(DiverAction):
    needs: ClassVar[str] = "mask"

    @classmethod
    def aims(cls, dive: Dive, diver: Diver) -> Iterable[Self]:
        return [] if diver.has("masked") else [cls(diver.id)]

    def label(self, state: Dive) -> str:
        return "Mask"

    async def do(self, dive: Dive, diver: Diver) -> None:
        diver.suffer(Condition("masked", dive.second))
        say(dive, diver, lambda: f"{diver.name} takes on another look.")


class Repair(_OnFigure):
    needs: ClassVar[str] = "repair"

    @classmethod
    def aims(cls, dive: Dive, diver: Diver) -> Iterable[Self]:
        mendable = (f for f in visible(dive, diver, Figure) if not isinstance(f, Ice | Lock))
        return [cls(diver.id, f.id) for f in mendable if f.damage]

    def _healing(self, dive: Dive) -> DiceCheck:
        [program] = self.uses(dive, dive.divers[self.who])
        return dice("Repair", "2d6", times=program.rank)

    def label(self, state: Dive) -> str:
        return f"Repair {figure(state, self.target).name}: {self._healing(state).notation}"

    def hindrances(self, dive: Dive, diver: Diver) -> Iterator[str]:
        return out_of_reach(dive, diver, figure(dive, self.target))

    async def do(self, dive: Dive, diver: Diver) -> None:
        amount = await throw(dive, diver, self._healing(dive), chosen=True)
        heal(dive, figure(dive, self.target), amount)
