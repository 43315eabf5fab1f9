"""The four facets of a Motivation: learning them, and the dice that they are worth.

Whatever one character learns, their whole side knows (the ruling "shared-motivations").
"""

from collections.abc import Iterator
from functools import partial
from typing import get_args

from nightdeck.engine.events import only, tell
from nightdeck.engine.requests import Option, ask
from nightdeck.engine.state import THE_GM
from nightdeck.games.beanstalk.characters import Character, Facet
from nightdeck.games.beanstalk.effects import Modifier
from nightdeck.games.beanstalk.pools import SkillCheck
from nightdeck.games.beanstalk.rolling import Tweak
from nightdeck.games.beanstalk.state import Scene

FACETS: tuple[Facet, ...] = get_args(Facet)
DICE: dict[Facet, int] = {"strength": 1, "flaw": 1, "desire": 2, "fear": 2}
_WORTH = {1: "Strength or Flaw", 2: "Desire or Fear"}
_UNWRITTEN = "as it was told at the table"


def truth(character: Character, facet: Facet) -> str:
    text: str = getattr(character.motivations, facet)
    return text


def believed(character: Character) -> dict[Facet, str]:
    """What the other side takes each facet to be, rightly or not."""
    known = {facet: truth(character, facet) for facet in character.learned} | character.misread
    return {facet: known[facet] or _UNWRITTEN for facet in FACETS if facet in known}


def unlearned(character: Character) -> list[Facet]:
    """Written or not, since that is a secret too. Minions have no Motivation."""
    known = believed(character)
    return [] if character.kind == "minions" else [f for f in FACETS if f not in known]


async def learn(scene: Scene, character: Character, facet: Facet) -> None:
    """The other side learns it. One that nobody has written is made up now."""
    if not truth(character, facet):
        question = f"What is {character.name}'s {facet.title()}?"
        written = await ask(character, "improvise", question, [_line("It is…")])
        setattr(character.motivations, facet, written.note)
    character.learned.append(facet)
    _announce(scene, character, facet)


async def misread(scene: Scene, character: Character, facet: Facet) -> None:
    """The other side is told a falsehood, in the very words that the truth would come in."""
    question = f"What do they mistake for {character.name}'s {facet.title()}?"
    character.misread[facet] = (await ask(THE_GM, "misread", question, [_line("It seems…")])).note
    _announce(scene, character, facet)


def _line(label: str) -> Option:
    return Option("write", label, takes_note=True)


def _announce(scene: Scene, character: Character, facet: Facet) -> None:
    told = only(character, *(c for c in scene.characters.values() if c.side != character.side))
    name = f"{character.name}'s {facet.title()}"
    tell(
        told,
        lambda: f"{name} comes out: {believed(character)[facet]}",
        others=lambda: f"{name} comes out.",
    )


def appeals(speaker: Character, listener: Character) -> Iterator[Tweak]:
    """Before a social check, one facet can be worked with, and one against.

    The speaker picks from those that are known. The GM judges when the words touch any other, and
    the table is told the dice and not the facet.
    """
    if listener.kind == "minions":
        return
    for facet, text in believed(listener).items():
        label = f"Speak to their {facet.title()}: {text}"
        option = Option(f"with-{facet}", label, f"{DICE[facet]} Boost")
        yield Tweak("with", speaker, option, partial(_work_with, listener, facet))
    for dice, facets in _WORTH.items():
        if speaker.kind == "player":
            option = Option(f"chord-{dice}", f"Suits their {facets}", f"{dice} Boost")
            yield Tweak("with", THE_GM, option, partial(_judged, Modifier(boost=dice)))
        option = Option(f"nerve-{dice}", f"Jars with their {facets}", f"{dice} Setback")
        yield Tweak("against", THE_GM, option, partial(_judged, Modifier(setback=dice)))


def _judged(dice: Modifier, check: SkillCheck) -> SkillCheck:
    return check.plus(("It strikes a chord" if dice.boost else "It touches a nerve", dice))


def _work_with(listener: Character, facet: Facet, check: SkillCheck) -> SkillCheck:
    name = f"{listener.name}'s {facet.title()}"
    if facet not in listener.misread:
        return check.plus((name, Modifier(boost=DICE[facet])))
    del listener.misread[facet]
    tell(listener.witnesses, lambda: f"It falls flat: that is not {name} at all.")
    return check
