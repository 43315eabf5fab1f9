"""Rolling some of a check's dice again, while the rest lie as they fell."""

from collections import Counter
from collections.abc import Iterator

from nightdeck.engine.events import tell
from nightdeck.engine.requests import Option, ask, roll
from nightdeck.games.beanstalk.dice import Result
from nightdeck.games.beanstalk.effects import Modifier
from nightdeck.games.beanstalk.pools import SkillCheck
from nightdeck.games.beanstalk.talents.windows import JustRolled
from nightdeck.names import slug

Showing = tuple[str, str]
"""A kind of die, and its face."""

_FOR_ONE = {
    "ability": Modifier(ability=1),
    "proficiency": Modifier(ability=1, upgrade_ability=1),
    "boost": Modifier(boost=1),
    "difficulty": Modifier(difficulty=1),
    "challenge": Modifier(difficulty=1, upgrade_difficulty=1),
    "setback": Modifier(setback=1),
}


async def reroll_dice(rolled: JustRolled, most: int) -> None:
    lifted: list[Showing] = []
    while len(lifted) < most and (dice := _on_the_table(rolled, lifted)):
        options = [Option(id, f"{die.title()}: {_said(face)}") for id, (die, face) in dice.items()]
        enough = [Option("done", "Only that one")] if lifted else []
        question = "Reroll another die?" if lifted else "Reroll which die?"
        chosen = await ask(rolled.roller, "which-die", question, [*options, *enough])
        if chosen.id not in dice:
            break
        lifted.append(dice[chosen.id])

    modifiers = tuple((f"In place of {_said(face)}", _FOR_ONE[die]) for die, face in lifted)
    again = SkillCheck("reroll", "The rerolled dice", modifiers, pass_or_fail=False)
    result = rolled.result.plus(await roll(rolled.roller, again, rolled.audience))
    gone = Result.of(Counter(symbol for _, face in lifted for symbol in face.split()))
    success, advantage, triumph, despair = (
        has - lost for has, lost in zip(result, gone, strict=True)
    )
    rolled.result, rolled.faces = Result(success, advantage, max(0, triumph), max(0, despair)), None
    tell(rolled.audience, lambda: f"{rolled.check.title} now stands at {rolled.result}.")


def _on_the_table(rolled: JustRolled, lifted: list[Showing]) -> dict[str, Showing]:
    return {slug(" ".join(each)): each for each in _showing(rolled, lifted)}


def _showing(rolled: JustRolled, lifted: list[Showing]) -> Iterator[Showing]:
    """Where only a net result was typed in, its roller says what a die shows."""
    if rolled.faces:
        fell = Counter((die, str(face)) for die, faces in rolled.faces.items() for face in faces)
        yield from fell - Counter(lifted)
        return
    dice = rolled.check.dice()
    left = Counter(die.name for die in dice) - Counter(die for die, _ in lifted)
    yield from ((die.name, face) for die in dice if left[die.name] for face in die.faces)


def _said(face: str) -> str:
    return " + ".join(face.title().split())
