"""What a character's actions have in common, on the track and off it."""

from collections.abc import Iterable, Iterator
from typing import Any, ClassVar, Self

from msgspec.structs import asdict

from nightdeck.engine.actions import Action, name_of
from nightdeck.engine.checks import Check
from nightdeck.engine.events import EVERYONE, Audience, only, tell
from nightdeck.games.aetherfall import sheet
from nightdeck.games.aetherfall.characters import Character
from nightdeck.games.aetherfall.sight import tell_of
from nightdeck.games.aetherfall.state import Runner, Scene, Token, Track
from nightdeck.games.aetherfall.track import places
from nightdeck.names import counted


def others_here(scene: Scene, me: Character) -> list[Character]:
    """Whoever is in the zone and standing, of the other kind: NPCs, or the players' characters."""
    return [
        other
        for other in scene.characters.values()
        if other.player != me.player and other.zone == me.zone
        if not (other.secret or sheet.is_down(other))
    ]


def targets(scene: Scene, me: Character) -> list[str]:
    if scene.track and (runner := scene.runner(me.id)):
        return [foe.id for foe in places.foes(scene.track, runner)]
    return [other.id for other in others_here(scene, me)]


def bands_between(scene: Scene, one: str, another: str) -> int:
    """Off the track, range is the GM's to judge, and counts as Close."""
    first, second = scene.runner(one), scene.runner(another)
    return places.distance(first, second) if first and second else places.CLOSE


def announce(character: Character, token: Token, audience: Audience = EVERYONE) -> None:
    tell(audience, lambda: f"{character.name} declares: {token.label}, for count {token.due}.")


class Deed(Action[Scene]):
    """Subclasses give `aims`, `hindrances`, `check` and `do`."""

    on_track: ClassVar[bool] = False
    """It can be done in a chase or a fight."""

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        return cls.aims(state, state.characters[who])

    @classmethod
    def aims(cls, scene: Scene, me: Character) -> Iterable[Self]:
        return [cls(me.id)]

    def objections(self, state: Scene) -> Iterator[str]:
        me = state.characters[self.who]
        if sheet.is_down(me):
            yield f"{me.name} is down, until some wounds or exhaustion are taken off."
        if runner := state.runner(me.id):
            yield from self.untimely(state, runner)
        elif state.track:
            yield from self.from_the_sidelines(state, state.track, me)
        yield from self.hindrances(state, me)

    def untimely(self, scene: Scene, runner: Runner) -> Iterator[str]:
        if not self.on_track:
            yield "That has to wait until the chase or the fight is over."

    def from_the_sidelines(self, scene: Scene, track: Track, me: Character) -> Iterator[str]:
        """What is wrong with doing it off the track while others are on it."""
        return iter(())

    def hindrances(self, scene: Scene, me: Character) -> Iterator[str]:
        return iter(())

    def preview(self, state: Scene, seat: str) -> Check[Any] | None:
        return self.check(state, state.characters[self.who])

    def check(self, scene: Scene, me: Character) -> Check[Any] | None:
        return None

    async def perform(self, state: Scene) -> None:
        await self.do(state, state.characters[self.who])

    async def do(self, scene: Scene, me: Character) -> None:
        raise NotImplementedError


class Timed(Deed):
    """On the track it is declared, and done when its count comes. Off it, it is done at once."""

    on_track: ClassVar[bool] = True
    moves: ClassVar[bool] = False

    @property
    def retreats(self) -> bool:
        return False

    def speed(self, scene: Scene, me: Character) -> int:
        raise NotImplementedError

    def _counts(self, scene: Scene, runner: Runner) -> int:
        return self.speed(scene, scene.characters[self.who]) + runner.penalty

    def cost(self, state: Scene) -> str:
        runner = state.runner(self.who)
        return counted(self._counts(state, runner), "count") if runner else ""

    def untimely(self, scene: Scene, runner: Runner) -> Iterator[str]:
        if runner.token:
            yield f"An action is under way until count {runner.token.due}. Abandon it first."
        elif all(each.id != self.who for each in places.due_to_declare(scene)):
            yield f"{places.undeclared(scene)[0].name} declares first."

    def from_the_sidelines(self, scene: Scene, track: Track, me: Character) -> Iterator[str]:
        zones = (scene.characters[runner.id].zone for runner in places.running(track))
        if me.player and me.zone in zones:
            yield f"That takes counts here. The GM can have {me.name} join the track."

    async def perform(self, state: Scene) -> None:
        me, track, runner = state.characters[self.who], state.track, state.runner(self.who)
        if not (track and runner):
            await self.do(state, me)
            return
        due = track.count + self._counts(state, runner)
        waived = any(self.hindrances(state, me))
        token = Token(
            name_of(type(self)), asdict(self), self.label(state), track.count, due, waived
        )
        runner.token, runner.penalty = token, 0
        if not places.is_blind(track):
            announce(me, token)
        else:
            tell(only(me), lambda: f"{me.name} has declared, unseen: {token.label}.")

    async def come_due(self, scene: Scene, token: Token) -> None:
        """Things have moved on since it was declared, so it is tested again."""
        me = scene.characters[self.who]
        if self not in self.aims(scene, me):
            tell_of(scene, me, lambda: f"{me.name}: {token.label} comes to nothing.")
        elif not token.waived and (why := next(self.hindrances(scene, me), "")):
            tell_of(scene, me, lambda: f"{me.name}: {token.label} comes to nothing. {why}")
        else:
            await self.do(scene, me)


class ByTheGM(Action[Scene]):
    """The GM's own act, which unlike an edit may roll and ask."""

    by_gm: ClassVar[bool] = True
