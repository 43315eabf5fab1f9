"""The dice and derived numbers of personas, ICE and people."""

from collections.abc import Mapping

from nightdeck.engine.sums import Sum, Term
from nightdeck.games.cyberspace.cards import JOKER_BONUS, JOKERS
from nightdeck.games.cyberspace.catalog import (
    ACCESS,
    ATTRIBUTES,
    EDGES,
    HARD_POINTS,
    POWERS,
    WEAPONS,
    Access,
)
from nightdeck.games.cyberspace.checks import DIE_TYPES, stepped
from nightdeck.games.cyberspace.figures import (
    Character,
    Design,
    Figure,
    Ice,
    Overrides,
    Person,
    Reminder,
)
from nightdeck.games.cyberspace.network.plan import Node
from nightdeck.games.cyberspace.personas import Persona
from nightdeck.games.cyberspace.state import Run
from nightdeck.names import slug

LEAST = DIE_TYPES[0]
USUAL_ATTRIBUTE = 6
UNTRAINED = -2
MOST_PENALTY = 20
"""Where one that keeps growing stops."""
BASE_DEFENCE = 2
FLAT_ARMOUR = 2
OWN = "own:"
"""Before the name of a skill that is the character's, and not a program."""


def listed_for(by_name: Mapping[str, int], skill: str) -> int | None:
    """A sheet may give a skill such as Programming as "Knowledge (Programming)"."""
    by_id = {slug(name): value for name, value in by_name.items()}
    ids = skill, f"knowledge-{skill}", f"know-{skill}"
    return next((by_id[id] for id in ids if id in by_id), None)


def own_die(figure: Character, skill: str) -> int | None:
    if skill == "hacking" and isinstance(figure, Persona):
        named = (sides for name, sides in figure.skills.items() if slug(name) == skill)
        return next(named, figure.hacking)
    return listed_for(figure.skills, skill) or (USUAL_ATTRIBUTE if skill in ATTRIBUTES else None)


def own_skill(figure: Character, trait: str) -> str:
    """The skill on the character's sheet that a trait is, unless it is the deck's."""
    return trait.removeprefix(OWN) if isinstance(figure, Person) or trait.startswith(OWN) else ""


def modifier(figure: Figure, trait: str) -> int:
    """What the character's sheet adds to a die, as in d12+1."""
    if isinstance(figure, Character) and figure.modifiers:
        return listed_for(figure.modifiers, own_skill(figure, trait)) or 0
    return 0


def as_printed(sides: int, modifier: int) -> str:
    return f"d{sides}{modifier:+}" if modifier else f"d{sides}"


def rating(run: Run, figure: Figure, trait: str) -> str:
    return as_printed(die(run, figure, trait) or LEAST, modifier(figure, trait))


def reminders(figure: Figure, trait: str) -> list[tuple[Reminder, int]]:
    """Those that bear on a roll, each with what it adds if the table says that it applies."""
    if not (isinstance(figure, Character) and figure.reminders):
        return []
    skill = own_skill(figure, trait)
    found = ((each, listed_for(each.rolls, skill)) for each in figure.reminders if each.rolls)
    return [(each, amount) for each, amount in found if amount is not None]


def offered_at(figure: Figure, trait: str) -> dict[str, Term]:
    """The modifiers that a roll may take from the reminders on the sheet, by id."""
    found = reminders(figure, trait)
    return {slug(each.name): (each.name, amount) for each, amount in found if amount}


def design_die(run: Run, design: Design) -> int:
    return design.die or stepped(run.network.die, design.of_class.steps)


def die(run: Run, figure: Figure, trait: str) -> int | None:
    """The die that it rolls here and now, or None if it is untrained."""
    if isinstance(figure, Ice):
        design = run.design_of(figure)
        sides = stepped(design_die(run, design), design.enhanced.count(trait))
    else:
        assert isinstance(figure, Character)
        if not isinstance(figure, Persona) or trait.startswith(OWN):
            return own_die(figure, own_skill(figure, trait))
        if not (sides := deck_die(run, figure, trait)):
            return None
    steps = -run.house.infection * figure.infected
    for spell in run.spells:
        steps += spell.amount if spell.trait == trait and spell.on == figure.id else 0
    sides = stepped(sides, steps) if steps else sides
    return _filtered(run, figure, trait, sides) if figure.at else sides


def deck_die(run: Run, persona: Persona, trait: str) -> int:
    if trait in ATTRIBUTES:
        sides: int = getattr(persona.traits, trait)
        if persona.mech:
            sides = min(sides, HARD_POINTS[persona.hard_point].die if persona.hard_point else LEAST)
    elif persona.runs(trait):
        sides = persona.programs[trait].die
    else:
        return 0
    capped = persona.mech or not run.reads("skill-cap", "mechs")
    return min(sides, persona.hacking) if capped else sides


def filter_limit(node: Node) -> int | None:
    if node.trap == "power-filter" and node.active:
        return stepped(0, node.trap_rating // 2)
    return None


def _filtered(run: Run, figure: Figure, trait: str, sides: int) -> int | None:
    node = run.node_of(figure)
    limit = filter_limit(node)
    if not limit or sides <= limit or (isinstance(figure, Ice) and not run.house.filters_bind_ice):
        return sides
    return None if node.harsh and trait not in ATTRIBUTES else limit


def attribute(run: Run, figure: Figure, trait: str) -> int:
    return die(run, figure, trait) or LEAST


def parry(run: Run, figure: Figure) -> Sum:
    terms = [("base", BASE_DEFENCE), ("Fighting", (die(run, figure, "fighting") or 0) // 2)]
    deflection = run.boon("deflection", figure.id)
    if isinstance(figure, Ice):
        design = run.design_of(figure)
        deflection = max(deflection, POWERS["deflection"].amount * design.has("haze"))
        terms += [("Combat ICE", int(design.function == "combat")), ("Size", _size_parry(design))]
    terms += [("Deflection", deflection), ("Invisibility", run.boon("invisibility", figure.id))]
    return Sum.of(terms, _overrides(figure).get("parry"))


def _size_parry(design: Design) -> int:
    """What the core rules add to an attack on something small or large, as Parry."""
    return 2 if design.size <= -2 else -4 if design.size >= 8 else -2 if design.size >= 4 else 0


def toughness(run: Run, figure: Figure) -> Sum:
    if isinstance(figure, Person):
        return Sum.of([("Toughness", figure.toughness)])
    terms = [("base", BASE_DEFENCE), ("Vigor", attribute(run, figure, "vigor") // 2)]
    armour = run.boon("armour", figure.id)
    if isinstance(figure, Ice):
        design = run.design_of(figure)
        if design.has("armour"):
            flat = run.reads("ice-defence", "two")
            armour = max(armour, FLAT_ARMOUR if flat else design_die(run, design) // 2)
        terms.append(("Size", design.size))
    return Sum.of([*terms, ("Armour", armour)], _overrides(figure).get("toughness"))


def _overrides(figure: Figure) -> Overrides:
    return figure.overrides if isinstance(figure, Persona | Ice) else {}


def weapon(run: Run, persona: Persona) -> tuple[str, int] | None:
    """The best weapon program that is running, and the die that it can be run at."""
    loaded = (id for id in persona.programs if id in WEAPONS and persona.runs(id))
    if best := max(loaded, key=lambda id: WEAPONS[id].die, default=None):
        return best, min(WEAPONS[best].die, persona.hacking, attribute(run, persona, "strength"))
    return None


def joker(run: Run, figure: Figure) -> Term:
    """It lasts the round, or for that card alone (ruling extra-cards)."""
    slots = (
        run.order[run.played : run.played + 1] if run.reads("extra-cards", "card") else run.order
    )
    has_one = any(slot.card in JOKERS and slot.who == figure.id for slot in slots)
    return "Joker", JOKER_BONUS * has_one


def access(run: Run, node: Node) -> Access:
    """The grade of a way in. A device that has been tapped is makeshift."""
    if node.type != "a":
        return ACCESS["makeshift"]
    private_wireless = node.wireless and node.grade == "general"
    return ACCESS["secure" if private_wireless and run.reads("wireless", "secure") else node.grade]


def charm(persona: Persona) -> int:
    """What One with the Matrix adds (ruling edge-slots)."""
    return max(0, abs(persona.charisma) - persona.on_file) * persona.has("one-with-the-matrix")


def companions(persona: Persona) -> int:
    """How many others its Group can hold (ruling group-size)."""
    linkages = "improved-network-linkages", "advanced-network-linkages"
    more = max((EDGES[id].amount for id in linkages if persona.has(id)), default=0)
    return persona.hacking // 2 - 2 + more
