"""The social table of spends."""

from collections.abc import Iterator
from functools import partial

from nightdeck.engine.events import GM_ONLY
from nightdeck.engine.requests import Option, pick
from nightdeck.engine.state import THE_GM
from nightdeck.games.beanstalk.characters import Character, Facet
from nightdeck.games.beanstalk.combat.harm import strain
from nightdeck.games.beanstalk.combat.menu import spends_outside_a_fight
from nightdeck.games.beanstalk.effects import Effect
from nightdeck.games.beanstalk.social.composure import in_the_talk
from nightdeck.games.beanstalk.social.motivations import DICE, learn, misread, unlearned
from nightdeck.games.beanstalk.spends import (
    DESPAIR,
    TRIUMPH,
    Spend,
    Symbols,
    advantage,
    pick_character,
    threat,
)
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.timers import end_of_next_turn

REMARK_STRAIN = 5


def social_spends(
    symbols: Symbols, listener: Character | None, *, remarks: bool
) -> Iterator[Spend]:
    scene, speaker = symbols.scene, symbols.roller
    if listener and remarks and in_the_talk(listener):
        sting = partial(strain, scene, listener, REMARK_STRAIN, "a remark", by=speaker.name)
        yield Spend("remark", f"A critical remark: {REMARK_STRAIN} strain", advantage(4), sting)
    if listener:
        yield from _about_the_listener(scene, listener)
    yield from _about_the_speaker(scene, speaker)
    yield from spends_outside_a_fight(symbols, listener)
    yield Spend("hide-goal", "Keep your real goal hidden", advantage(3), once=True)
    yield Spend("vital", "Do something that turns the talk", TRIUMPH)
    yield Spend("sidetracked", f"{speaker.name} is sidetracked", threat(1))
    yield Spend("leak-goal", f"{speaker.name} lets their real goal slip", threat(3), once=True)
    if scene.round:
        lost = Effect("Tongue-tied", "staggered", timer=end_of_next_turn(speaker))
        label = f"{speaker.name} loses the next round's action"
        yield Spend("tongue-tied", label, DESPAIR, partial(speaker.effects.append, lost), once=True)


def _price_of(facet: Facet) -> int:
    """2 symbols for a Strength or Flaw, 3 for a Desire or Fear. A Triumph pays for either."""
    return DICE[facet] + 1


def _about_the_listener(scene: Scene, listener: Character) -> Iterator[Spend]:
    async def mislead() -> None:
        await misread(scene, listener, await _pick_facet(listener))

    for facet in unlearned(listener):
        label, price = f"Learn {listener.name}'s {facet.title()}", advantage(_price_of(facet))
        yield Spend(f"learn-{facet}", label, price, partial(learn, scene, listener, facet))
    yield Spend("learn-goal", f"Learn {listener.name}'s real goal", advantage(3), once=True)
    if listener.kind != "player" and unlearned(listener):
        label = f"They misread a facet of {listener.name}'s"
        yield Spend("misread", label, DESPAIR, mislead, audience=GM_ONLY)


def _about_the_speaker(scene: Scene, speaker: Character) -> Iterator[Spend]:
    async def betray() -> None:
        ally = await pick_character(THE_GM, "Whose facet slips out?", allies)
        await learn(scene, ally, await _pick_facet(ally))

    for facet in unlearned(speaker):
        label, price = f"{speaker.name} lets their {facet.title()} slip", threat(_price_of(facet))
        yield Spend(f"leak-{facet}", label, price, partial(learn, scene, speaker, facet))
    if allies := [c for c in scene.allies(speaker) if c is not speaker and unlearned(c)]:
        yield Spend("leak-ally", f"{speaker.name} gives away an ally's facet", DESPAIR, betray)


def facet_options(character: Character) -> list[tuple[Option, Facet]]:
    return [(Option(facet, facet.title()), facet) for facet in unlearned(character)]


async def _pick_facet(character: Character) -> Facet:
    return await pick(THE_GM, "facet", f"Which of {character.name}'s?", facet_options(character))
