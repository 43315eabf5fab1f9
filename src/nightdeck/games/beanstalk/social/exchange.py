"""One social check from its skill to its spends, with the moments at which a listener answers."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain

from nightdeck.engine.abilities import Question
from nightdeck.engine.requests import Option, pick
from nightdeck.engine.sums import Term
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.checks import skill_check
from nightdeck.games.beanstalk.combat.harm import strain
from nightdeck.games.beanstalk.combat.menu import combat_spends
from nightdeck.games.beanstalk.combat.ranges import distance
from nightdeck.games.beanstalk.pools import SkillCheck
from nightdeck.games.beanstalk.social.menu import social_spends
from nightdeck.games.beanstalk.social.motivations import appeals
from nightdeck.games.beanstalk.spends import Spend, Symbols, roll_symbols
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.talents.windows import answers, react
from nightdeck.names import counted

APPROACHES = {
    "charm": "flatter",
    "coercion": "threaten",
    "deception": "lie",
    "leadership": "order",
    "negotiation": "bargain",
}


@dataclass
class Addressed:
    """A social check has been rolled at the `holder`, and has yet to do anything to them."""

    symbols: Symbols
    holder: Character
    ignored: bool = False


@dataclass
class Needling(Question[Term]):
    """How much more strain do the speaker's talents add to what a social check inflicts?"""

    speaker: Character
    listener: Character


@dataclass
class Needled:
    """The `holder` is about to suffer strain from a social check."""

    symbols: Symbols
    holder: Character
    strain: int


async def approach(scene: Scene, speaker: Character, among: Iterable[str] = ()) -> str:
    """One of these skills or, with none given, of all the social ones."""

    def option(id: str) -> tuple[Option, str]:
        own = skill_check(scene, speaker, id).pool
        upgraded = f", {own.proficiency} upgraded" if own.proficiency else ""
        dice = counted(own.proficiency + own.ability, "die", "dice") + upgraded
        label = ": ".join(filter(None, [scene.skills[id].name, APPROACHES.get(id)]))
        return Option(id, label, dice), id

    skills = among or [id for id, skill in scene.skills.items() if skill.group == "social"]
    question = "Say what you do. Which skill is that?"
    return await pick(speaker, "approach", question, map(option, skills))


def within_earshot(scene: Scene, speaker: Character, listener: Character, band: int) -> bool:
    """Only a fight keeps count of steps."""
    return not scene.fighting or distance(scene, speaker, listener) <= band


async def speak(scene: Scene, speaker: Character, check: SkillCheck) -> Symbols:
    """Roll it. The words may touch a lone target's Motivation."""
    listener = scene.characters.get(check.target)
    tweaks = list(appeals(speaker, listener)) if listener else []
    return await roll_symbols(scene, speaker, check, tweaks=tweaks)


async def heeds(symbols: Symbols, listener: Character) -> bool:
    """Whether the check can do anything to them."""
    addressed = Addressed(symbols, listener)
    await react(listener, addressed)
    return not addressed.ignored


async def needle(symbols: Symbols, listener: Character, amount: int, cause: str) -> int:
    """Inflict a check's strain, as the talents of both have it. Gives how much that was."""
    speaker = symbols.roller
    more = list(answers(speaker, Needling(speaker, listener)))
    needled = Needled(symbols, listener, amount + sum(n for _, n in more))
    await react(listener, needled)
    causes = " and ".join([cause, *(source for source, _ in more)])
    strain(symbols.scene, listener, needled.strain, causes, by=speaker.name)
    return needled.strain


async def spend_after(
    symbols: Symbols,
    listener: Character | None,
    *,
    remarks: bool = False,
    first: Callable[[], Iterable[Spend]] = tuple,
) -> None:
    """From the social table or, once it has come to blows, the combat one."""
    scene = symbols.scene

    def menu() -> Iterator[Spend]:
        if scene.fighting and not scene.talking:
            return chain(first(), combat_spends(symbols, listener))
        return chain(first(), social_spends(symbols, listener, remarks=remarks))

    await symbols.spend(menu)
