"""Encounter Strength against Encounter Value."""

from collections.abc import Iterator
from math import ceil

from msgspec import Struct

from nightdeck.engine.sums import Sum, Term
from nightdeck.games.cybersteel.combatants import Combatant
from nightdeck.games.cybersteel.stat_blocks import Platform
from nightdeck.games.cybersteel.state import Scene

CHAFF_PER_EV = 4
VICTORIES_PER_OPERATOR = 2
PLATFORMS: dict[Platform, int] = {
    "drone": 0,
    "light-vehicle": 1,
    "armored-vehicle": 2,
    "light-mech": 2,
    "heavy-mech": 3,
}
"""How many operators each is worth."""
ATTRITION = {
    "Trivial": "about a third of the crew's reserve",
    "Easy": "about half of the crew's reserve",
    "Standard": "about two thirds of the crew's reserve",
    "Hard": "nearly all of the crew's reserve",
    "Extreme": "more than the crew has",
}
MOST_EACH, MANY_EACH, MANY_KINDS = 8, 3, 6
SEASONED = 6
"""Victories, with which a crew can face one Level more."""


class Budget(Struct):
    strength: Sum
    value: int
    band: str
    attrition: str
    warnings: list[str]
    bands: tuple[str, ...] = tuple(ATTRITION)


def worth(level: int) -> int:
    return 4 + 2 * level


def budget(scene: Scene) -> Budget | None:
    crew = [c for c in scene.operators() if not (c.left or c.dead)]
    foes = [c for c in scene.characters.values() if c.side == "opposition" and c.able]
    if not crew:
        return None
    level = sum(c.level for c in crew) // len(crew)
    victories = sum(c.victories for c in crew) // len(crew)
    terms: list[Term] = [(c.name, worth(c.level)) for c in crew]
    terms.append(("Victories", victories // VICTORIES_PER_OPERATOR * worth(level)))
    for machine in scene.allies(crew[0]):
        if machine.platform and machine.able:
            terms.append((machine.name, PLATFORMS[machine.platform] * worth(level)))
    strength = Sum.of(terms)
    chaff = sum(foe.ev for foe in foes if foe.grade == "chaff")
    value = sum(foe.ev for foe in foes if foe.grade != "chaff") + ceil(chaff / CHAFF_PER_EV)
    name = band(value, strength.value, worth(level))
    warnings = list(_warnings(foes, len(crew), level, victories))
    return Budget(strength, value, name, ATTRITION[name], warnings)


def band(value: int, strength: int, operator: int) -> str:
    if value < strength:
        return "Trivial" if value < strength - operator else "Easy"
    if value <= strength + operator:
        return "Standard"
    return "Hard" if value <= strength + 3 * operator else "Extreme"


def _warnings(foes: list[Combatant], operators: int, level: int, victories: int) -> Iterator[str]:
    gap = 3 if victories >= SEASONED else 2
    for foe in foes:
        if foe.grade == "apex" and foe.level > level + 1:
            yield f"{foe.name} is an Apex more than one Level above the crew."
        elif abs(foe.level - level) > gap:
            yield f"{foe.name} is more than {gap} Levels from the crew."
    if len(foes) > MOST_EACH * operators:
        yield f"There are more than {MOST_EACH} adversaries for each operator."
    chaff = sum(foe.grade == "chaff" for foe in foes)
    if len(foes) > MANY_EACH * operators and 2 * chaff < len(foes):
        yield f"With more than {MANY_EACH} for each operator, half should be Chaff."
    if len({foe.name.rstrip("0123456789 ") for foe in foes}) >= MANY_KINDS:
        yield f"{MANY_KINDS} different stat blocks are a lot to run."
