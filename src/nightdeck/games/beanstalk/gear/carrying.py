"""Encumbrance, and what else gear does to a check."""

from collections.abc import Collection, Iterator

from nightdeck.engine.sums import Sum, Term
from nightdeck.games.beanstalk.catalog import COMPUTERS, INTERFACES, Characteristic
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.effects import NO_CHANGE, Modifier, Named, combined
from nightdeck.games.beanstalk.gear.augments import extra, working
from nightdeck.games.beanstalk.gear.belongings import Belonging
from nightdeck.games.beanstalk.gear.state import Carried, Item, Weapon
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.stats import characteristic, in_use
from nightdeck.games.beanstalk.wear import DAMAGE_PENALTY, DAMAGE_STEPS

BASE_THRESHOLD = 5
BIG_GUNS_THRESHOLD = 5
BIG_GUNS_LEAST_CUMBERSOME = 3
LIGHTER_WHEN_WORN = 3
MOST_SETBACK = 20
"""However absurd the load, the pool stays one that can be rolled."""


def threshold(character: Character) -> Sum:
    return Sum.of(
        [
            ("base", BASE_THRESHOLD),
            ("Brawn", characteristic(character, "brawn")),
            ("Big Guns", BIG_GUNS_THRESHOLD if character.rank("big-guns") else 0),
            *((item.name, item.profile.holds) for _, item in working(character)),
        ]
    )


def load(character: Character) -> Sum:
    terms: list[Term] = []
    if not (worn := character.armor).stashed:
        terms.append((worn.name, max(0, worn.encumbrance - LIGHTER_WHEN_WORN)))
    for weapon in character.weapons.values():
        terms.append((weapon.name, 0 if weapon.stashed else weapon.encumbrance * weapon.count))
    for spare in character.kit.spare_armor.values():
        terms.append((spare.name, 0 if spare.stashed else spare.encumbrance))
    for deck in character.decks.values():
        terms.append((deck.name, 0 if deck.stashed else deck.profile.encumbrance))
    for item in character.items.values():
        terms.append((item.name, 0 if item.stashed else item.profile.encumbrance * item.count))
    if rig := character.rig:
        terms.append((rig.name, COMPUTERS[rig.computer].encumbrance))
        if rig.interface:
            terms.append((INTERFACES[rig.interface].name, INTERFACES[rig.interface].encumbrance))
    return Sum.of(terms)


def excess(character: Character) -> int:
    carried = load(character).value
    return max(0, carried - threshold(character).value) if carried > BASE_THRESHOLD else 0


def overloaded(scene: Scene, character: Character) -> bool:
    """They carry so much that they lose their free maneuver."""
    if not (over := excess(character)):
        return False
    brawn = characteristic(character, "brawn")
    return over >= brawn if scene.switched("encumbered") else over > brawn


def rating(character: Character, quality: str) -> int:
    """The best among the gear that they are using, cyberdecks included."""
    return max((thing.rating(quality) for thing in in_use(character)), default=0)


def shortfall(scene: Scene, character: Character, weapon: Weapon | Item) -> Iterator[Named]:
    """What Cumbersome and Unwieldy add to a check with it."""
    cumbersome = weapon.rating("cumbersome")
    eased = isinstance(weapon, Weapon) and character.rank("big-guns")
    if eased and cumbersome > BIG_GUNS_LEAST_CUMBERSOME:
        cumbersome -= 1
    needs: list[tuple[str, int, Characteristic]] = [
        ("Cumbersome", cumbersome, "brawn"),
        ("Unwieldy", weapon.rating("unwieldy"), "agility"),
    ]
    for quality, needed, score in needs:
        if needed and (short := needed - characteristic(character, score)) > 0:
            harder = scene.switched("cumbersome")
            yield quality, Modifier(difficulty=short) if harder else Modifier(setback=short)


def wear_penalty(name: str, thing: Carried) -> Iterator[Named]:
    if thing.wear in DAMAGE_PENALTY:
        yield f"{name}: {DAMAGE_STEPS[thing.wear]}", DAMAGE_PENALTY[thing.wear]


def gear_modifiers(scene: Scene, character: Character, tags: set[str]) -> Iterator[Named]:
    if "brawn" in tags or "agility" in tags:
        if over := excess(character):
            yield "Encumbered", Modifier(setback=min(over, MOST_SETBACK))
        yield from wear_penalty(character.armor.name, character.armor)
    used = [(id, item) for id, item in working(character) if item.serves(tags)]
    tool = next((item for _, item in used if item.profile.right_tool), None)
    if tool and not scene.switched("right-tool"):
        yield f"Right tool: {tool.name}", Modifier(boost=1)
    for id, item in used:
        yield from _item_modifiers(scene, character, id, item)


def tools_used(character: Character, tags: Collection[str]) -> list[Belonging]:
    """What a Despair on a check with these tags could break."""
    used = (Belonging(id, item) for id, item in working(character) if item.serves(set(tags)))
    return [each for each in used if each.implanted or not each.in_the_body]


def _item_modifiers(scene: Scene, character: Character, id: str, item: Item) -> Iterator[Named]:
    if item.profile.dice != NO_CHANGE:
        yield item.name, combined([item.profile.dice] * (1 + extra(character, id)))
    if item.rating("superior"):
        yield f"{item.name}: Superior", Modifier(advantage=1)
    if item.rating("inferior"):
        yield f"{item.name}: Inferior", Modifier(threat=1)
    yield from shortfall(scene, character, item)
    yield from wear_penalty(item.name, item)
