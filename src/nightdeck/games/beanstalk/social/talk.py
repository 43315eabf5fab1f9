"""The ways to get something by talking: an offer, one check, or wearing somebody down.

An opposed check shows the listener's dice, which a player must not be able to look at and back
away from. So none is previewed, and each begins with a question whose answer commits the speaker.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Annotated, ClassVar, Self

from msgspec import Meta

from nightdeck.engine.events import EVERYONE, tell
from nightdeck.engine.requests import Option, ask, offer
from nightdeck.engine.state import Line
from nightdeck.games.beanstalk.catalog import AVERAGE, DAUNTING, FORMIDABLE, HARD
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.checks import opposition, skill_check
from nightdeck.games.beanstalk.combat.harm import strain
from nightdeck.games.beanstalk.effects import Named
from nightdeck.games.beanstalk.pools import difficulty
from nightdeck.games.beanstalk.social.composure import in_the_talk
from nightdeck.games.beanstalk.social.exchange import approach, heeds, needle, speak, spend_after
from nightdeck.games.beanstalk.social.menu import facet_options
from nightdeck.games.beanstalk.social.motivations import learn, unlearned
from nightdeck.games.beanstalk.spends import Symbols, roll_symbols
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.talents.use import TalentUse
from nightdeck.games.beanstalk.turns import Deed, TurnAction

FAILURE_STRAIN = 2
MOST_STUDIES = 2
_CROWDS = {5: AVERAGE, 15: HARD, 50: DAUNTING}
"""The most listeners at each difficulty."""


def crowd(listeners: int) -> Named:
    rank = next((rank for most, rank in _CROWDS.items() if listeners <= most), FORMIDABLE)
    return difficulty(rank, f"a crowd of {listeners}")


def _can_talk(scene: Scene, speaker: Character) -> bool:
    """Outside a social encounter, simple deals are for free play."""
    return not (speaker.secret or speaker.owner) and (scene.talking or not scene.round)


def _listeners(scene: Scene, who: str) -> list[Character]:
    speaker = scene.characters[who]
    return scene.foes(speaker) if _can_talk(scene, speaker) else []


async def _speak(scene: Scene, speaker: Character, listener: Character) -> Symbols:
    skill = await approach(scene, speaker)
    entry = scene.skills[skill]
    tell(EVERYONE, lambda: f"{speaker.name} tries {entry.name} on {listener.name}.")
    if listener.members > 1:
        resistance = crowd(listener.members)
    else:
        resistance = opposition(scene, listener, entry.opposed_by or skill)
    title = f"{entry.name} on {listener.name}"
    check = skill_check(
        scene, speaker, skill, resistance, name="social", title=title, target=listener
    )
    return await speak(scene, speaker, check)


def _cannot_speak(scene: Scene, speaker: Character) -> Iterator[str]:
    if scene.talking and speaker.stance == "capitulation":
        yield f"{speaker.name} is past their threshold, and out of the talk until strain is shed."
    if scene.talking and scene.goal.rounds and not scene.round:
        yield "Time is short, so this talk goes in rounds. The GM has yet to begin them."


class SocialTalent(TalentUse):
    """A talent that is spoken aloud, in a talk or in a fight."""

    needs_encounter: ClassVar[bool] = False
    for_bots: ClassVar[bool] = True

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        return () if state.characters[who].secret else super().options(state, who)

    def rule_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        return _cannot_speak(scene, actor)


class _Talk(TurnAction):
    needs_encounter: ClassVar[bool] = False

    def rule_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        return _cannot_speak(scene, actor)


class _TalkTo(_Talk):
    target: str

    def subject(self) -> str:
        return self.target


class WearDown(_TalkTo):
    """For a goal too large for one check."""

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        listeners = _listeners(state, who) if state.talking else []
        return [cls(who, listener.id) for listener in listeners if in_the_talk(listener)]

    def label(self, state: Scene) -> str:
        return f"Wear down {state.characters[self.target].name}"

    async def resolve(self, scene: Scene, actor: Character) -> None:
        listener = scene.characters[self.target]
        symbols = await _speak(scene, actor, listener)
        heeded, result = await heeds(symbols, listener), symbols.result
        if not result.passed:
            strain(scene, actor, FAILURE_STRAIN, "a failed appeal")
        elif heeded:
            await needle(symbols, listener, 1 + result.successes, f"{actor.name}'s words")
        await spend_after(symbols, listener if heeded else None, remarks=True)


class AskFor(_TalkTo):
    """A simple goal, which one check settles."""

    for_bots: ClassVar[bool] = False

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        return [cls(who, listener.id) for listener in _listeners(state, who)]

    def label(self, state: Scene) -> str:
        return f"Ask {state.characters[self.target].name} outright: one check"

    async def resolve(self, scene: Scene, actor: Character) -> None:
        listener = scene.characters[self.target]
        symbols = await _speak(scene, actor, listener)
        heeded = await heeds(symbols, listener)
        answer = "goes along with it" if heeded and symbols.result.passed else "will not have it"
        tell(EVERYONE, lambda: f"{listener.name} {answer}.")
        await spend_after(symbols, listener if heeded else None, remarks=scene.talking)


class OfferDeal(Deed):
    """Terms that the other side is happy with need no check."""

    target: str
    terms: Annotated[Line, Meta(title="Your offer")] = ""

    needs_encounter: ClassVar[bool] = False
    for_bots: ClassVar[bool] = False

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        return [cls(who, listener.id) for listener in _listeners(state, who)]

    def subject(self) -> str:
        return self.target

    def label(self, state: Scene) -> str:
        return f"Offer {state.characters[self.target].name} a deal: no check"

    async def resolve(self, scene: Scene, actor: Character) -> None:
        listener = scene.characters[self.target]
        terms = f": {self.terms}" if self.terms else "."
        offered = f"{actor.name} offers {listener.name} a deal{terms}"
        tell(EVERYONE, lambda: offered)
        agreed = await offer(listener, offered, Option("agree", "Agree"))
        tell(EVERYONE, lambda: f"{listener.name} {'agrees' if agreed else 'turns it down'}.")


class AddressCrowd(_Talk):
    listeners: Annotated[int, Meta(ge=2, le=1_000_000, title="How many listen?")] = 10

    for_bots: ClassVar[bool] = False

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        return [cls(who)] if _can_talk(state, state.characters[who]) else []

    def label(self, state: Scene) -> str:
        return "Address a crowd"

    async def resolve(self, scene: Scene, actor: Character) -> None:
        skill = await approach(scene, actor)
        tell(EVERYONE, lambda: f"{actor.name} addresses a crowd of {self.listeners}.")
        check = skill_check(scene, actor, skill, crowd(self.listeners), name="social")
        note = "An unwilling crowd adds Setback, and none should be easier than one of its members."
        symbols = await speak(scene, actor, replace(check, notes=(*check.notes, note)))
        mood = "won over" if symbols.result.passed else "unmoved"
        tell(EVERYONE, lambda: f"The crowd is {mood}.")
        await spend_after(symbols, None)


class Study(_TalkTo):
    """Watch somebody, openly, for what drives them."""

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        listeners = _listeners(state, who) if state.talking else []
        return [cls(who, listener.id) for listener in listeners if unlearned(listener)]

    def label(self, state: Scene) -> str:
        return f"Study {state.characters[self.target].name} for a Motivation"

    def rule_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        yield from super().rule_objections(scene, actor)
        if f"study:{self.target}" in actor.used:
            yield f"{actor.name} has studied them in this encounter."
        elif sum(id.startswith("study:") for id in actor.used) >= MOST_STUDIES:
            yield f"{actor.name} has studied {MOST_STUDIES} people, the most in an encounter."

    async def resolve(self, scene: Scene, actor: Character) -> None:
        target = scene.characters[self.target]
        facets = facet_options(target)
        chosen = await ask(actor, "facet", "What do you look for?", [each for each, _ in facets])
        tell(EVERYONE, lambda: f"{actor.name} looks {target.name} over, and it shows.")
        actor.used[f"study:{target.id}"] = "encounter"
        cool, title = opposition(scene, target, "cool"), f"Study {target.name}"
        check = skill_check(
            scene, actor, "perception", cool, name="study", title=title, target=target
        )
        symbols = await roll_symbols(scene, actor, check)
        if symbols.result.passed:
            await learn(scene, target, next(facet for _, facet in facets if facet == chosen.id))
        await spend_after(symbols, target)
