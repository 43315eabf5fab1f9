"""A character's derived numbers, each with the sum behind it."""

from nightdeck.engine.sums import Sum, Term, added_up
from nightdeck.games.beanstalk.catalog import INTERFACES, TALENTS, Characteristic, Derived
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.gear.augments import added_to, raise_of, strain_costs, working
from nightdeck.games.beanstalk.gear.catalog import ITEMS
from nightdeck.games.beanstalk.gear.state import Armor, Deck, Item, Weapon
from nightdeck.games.beanstalk.state import Scene

PUBLISHED_DEFENSE_CAP = 4
MOST_BY_XP = 5
_TAXING = {
    id for id, item in ITEMS.items() if item.strain_cost or min(item.adds.values(), default=0) < 0
}
"""The book's items that take from one of their owner's numbers."""


def characteristic(character: Character, name: Characteristic) -> int:
    score: int = getattr(character.characteristics, name)
    if character.chosen and score < MOST_BY_XP:
        score += name in character.chosen.get("dedication", [])[: character.rank("dedication")]
    if character.items:
        score += raise_of(character, name)
    if character.injuries:
        score -= sum(suffered.lowers == name for suffered in character.felt_injuries())
    return max(1, score)


def ranks(scene: Scene, character: Character, skill: str) -> int:
    if character.kind == "minions":
        return min(5, max(0, character.members - 1)) if character.skills.get(skill) else 0
    rig = character.rig
    linked = rig and rig.on_bmi and not (scene.switched("bmi-knowledge") and rig.interface == "bmi")
    informed = bool(linked and scene.skills[skill].group == "knowledge")
    return character.skills.get(skill, 0) + max(informed, raise_of(character, skill))


def training(scene: Scene, character: Character, skill: str) -> tuple[int, int]:
    """The characteristic and the ranks that a skill's pool is built from."""
    score = characteristic(character, scene.skills[skill].characteristic)
    return score, ranks(scene, character, skill)


def in_use(character: Character) -> list[Weapon | Armor | Deck | Item]:
    """The working gear whose qualities count: worn, held, or simply carried if it is neither."""
    held = (weapon for weapon in character.weapons.values() if weapon.in_hand)
    things: list[Weapon | Armor | Deck] = [character.armor, *held, *character.decks.values()]
    return [*(each for each in things if each.usable), *(item for _, item in working(character))]


def soak(character: Character, scene: Scene | None = None) -> Sum:
    """Away from any scene, the book's readings hold."""
    terms = [("Brawn", characteristic(character, "brawn"))]
    if (armor := character.armor).usable:
        terms.append((armor.name, armor.soak))
        if armor.qualities and not (scene and scene.switched("superior-inferior")):
            terms.append(("Superior", int(bool(armor.rating("superior")))))
            terms.append(("Inferior", -int(bool(armor.rating("inferior") and armor.soak))))
    return _derived(character, "soak", terms)


def wound_threshold(character: Character) -> Sum:
    """For minions, that of one member."""
    return _derived(character, "wound_threshold", [("base", character.wound_threshold)])


def strain_threshold(character: Character) -> Sum:
    terms = [("base", character.strain_threshold), *strain_costs(character)]
    return _derived(character, "strain_threshold", terms)


def may_lower_thresholds(character: Character) -> bool:
    """If not, neither is below its base. None of the book's talents lowers one."""
    if character.overrides or character.innate or character.own_talents:
        return True
    for item in character.items.values():
        if item.own or item.kind in _TAXING:
            return True
    interface = character.rig.interface if character.rig else None
    return bool(interface and INTERFACES[interface].strain_threshold)


def defense(scene: Scene, character: Character, *, melee: bool) -> Sum:
    stance = ("guarded stance", int(character.has("guarded")))
    cover = ("cover", int(character.has("in-cover")))
    sources: list[Term] = [
        (character.armor.name, character.armor.defense if character.armor.usable else 0),
        stance if melee else cover,
    ]
    if scene.switched("defense-stacking"):
        sources = [max(sources, key=lambda term: term[1])]
    for thing in in_use(character):
        points = thing.rating("defensive") if melee else thing.rating("deflection")
        sources.append((thing.name, points))
    sources += [(effect.source, effect.defense) for effect in character.effects]
    total = _derived(character, "melee_defense" if melee else "ranged_defense", sources)
    excess = added_up(total.terms) - PUBLISHED_DEFENSE_CAP
    if scene.switched("defense-stacking") and excess > 0:
        return Sum((*total.terms, ("over the cap", -excess)), total.override)
    return total


def derived(scene: Scene, character: Character) -> dict[Derived, Sum]:
    return {
        "soak": soak(character, scene),
        "wound_threshold": wound_threshold(character),
        "strain_threshold": strain_threshold(character),
        "melee_defense": defense(scene, character, melee=True),
        "ranged_defense": defense(scene, character, melee=False),
    }


def _derived(character: Character, name: Derived, terms: list[Term]) -> Sum:
    """It takes `terms` over, and adds what gear and talents give."""
    if character.innate:
        terms.append(("innate", character.innate.get(name, 0)))
    if character.items:
        terms += added_to(character, name)
    for id, held in character.talents.items():
        if held and name in (talent := character.own_talents.get(id) or TALENTS[id]).adds:
            terms.append((talent.name, talent.adds[name] * held))
    return Sum.of(terms, character.overrides.get(name))
