"""Weapons, armor and programs, made from the book's entries or from the GM's own."""

from typing import ClassVar

from nightdeck.engine.catalog import follow_own, kind_and_own
from nightdeck.engine.edits import Edit
from nightdeck.engine.events import tell
from nightdeck.engine.schema import at, conform
from nightdeck.engine.state import Line, Name
from nightdeck.errors import Impossible
from nightdeck.games.beanstalk.catalog import ICEBREAKERS, Goods
from nightdeck.games.beanstalk.counts import raised
from nightdeck.games.beanstalk.entries import Own
from nightdeck.games.beanstalk.gear.catalog import (
    ARMOR,
    DECKS,
    ITEMS,
    WEAPONS,
    ArmorProfile,
    DeckProfile,
    ItemProfile,
    WeaponProfile,
)
from nightdeck.games.beanstalk.gear.state import Armor, Deck, Item, Weapon, make_weapon
from nightdeck.games.beanstalk.network.state import Breaker
from nightdeck.games.beanstalk.state import Character, Scene
from nightdeck.names import find, new_id

WORN = "/armor"
"""Stands for whatever armor is worn. No weapon or icebreaker can have this id."""


def arm(character: Character, weapon: str | WeaponProfile, own: Own) -> Weapon:
    """Add a weapon, named or spelled out, to those that a character carries."""
    entry = None
    if isinstance(weapon, str):
        kind, entry = kind_and_own("weapon", weapon, WEAPONS, own.weapon)
        weapon = entry or WEAPONS[kind]
    with at("name"):
        id = new_id(conform(weapon.name, Name), character.weapons)
    carried = character.weapons[id] = make_weapon(id, weapon, in_hand=False)
    carried.own = entry
    return carried


def armor_for(name: str, own: Own) -> Armor:
    kind, entry = kind_and_own("armor", name, ARMOR, own.armor)
    profile = entry or ARMOR[kind]
    return Armor(profile.name, profile.soak, profile.defense, own=entry)


def breaker_for(name: str, own: Own) -> Breaker:
    kind, entry = kind_and_own("icebreaker", name, ICEBREAKERS, own.icebreaker)
    return Breaker(kind, own=entry)


def wares(own: Own) -> dict[str, Goods]:
    """All that a character can be given, by id."""
    made = {**own.weapon, **own.armor, **own.deck, **own.item, **own.icebreaker}
    return {**made, **WEAPONS, **ARMOR, **DECKS, **ITEMS, **ICEBREAKERS}


def give(owner: Character, name: str, own: Own, count: int = 1) -> str:
    """Add one of the `wares` to what a character has. Gives its id among their `belongings`."""
    id = find("item", name, wares(own))
    profile = wares(own)[id]
    if isinstance(profile, WeaponProfile):
        return arm(owner, id, own).id
    if isinstance(profile, ArmorProfile):
        owner.armor = armor_for(id, own)
        return WORN
    if isinstance(profile, DeckProfile):
        owner.decks[id] = Deck(profile.like or id, own=own.deck.get(id))
    elif isinstance(profile, ItemProfile):
        item = owner.items.setdefault(id, Item(profile.like or id, 0, own=own.item.get(id)))
        item.count = raised(item.count, count)
    elif owner.rig:
        owner.rig.breakers[id] = breaker_for(id, own)
    else:
        raise Impossible(f"{owner.name} has no computer to run it on.")
    return id


def belongings(character: Character) -> dict[str, str]:
    """The name of all that can be taken away from a character, by id."""
    breakers = character.rig.breakers if character.rig else {}
    things: dict[str, Weapon | Breaker | Armor | Deck | Item] = {
        **character.weapons,
        **character.decks,
        **character.items,
        **breakers,
    }
    if character.armor != Armor():
        things[WORN] = character.armor
    return {id: thing.name for id, thing in things.items()}


def take_away(owner: Character, id: str) -> None:
    """One of their `belongings`."""
    if id == WORN:
        owner.armor = Armor()
    for things in (
        owner.weapons,
        owner.decks,
        owner.items,
        owner.rig.breakers if owner.rig else {},
    ):
        things.pop(id, None)


def follow_own_entries(scene: Scene) -> None:
    own = scene.own
    if not (own.weapon or own.armor or own.icebreaker or own.ice):
        return
    cast = scene.everyone()
    weapons = (weapon for character in cast for weapon in character.weapons.values())
    follow_own(weapons, own.weapon, "skill", "damage", "crit", "range", "qualities")
    follow_own((character.armor for character in cast), own.armor, "soak", "defense")
    follow_own((b for c in cast if c.rig for b in c.rig.breakers.values()), own.icebreaker)
    for system in scene.systems.values() if own.ice else ():
        for ice in system.ice.values():
            if ice.own and ice.own.like != ice.kind:
                ice.own = None  # The GM has edited it into another kind.
        follow_own(system.ice.values(), own.ice, "strength")


class _GearEdit(Edit[Scene]):
    character: Line = ""
    item: Line = ""

    needs_input: ClassVar[bool] = True

    def _owner(self, scene: Scene) -> Character:
        return scene.characters[find("character", self.character, scene.characters)]


class Give(_GearEdit):
    def label(self, state: Scene) -> str:
        return f"Give gear to {self._owner(state).name}"

    async def perform(self, state: Scene) -> None:
        owner = self._owner(state)
        id = give(owner, self.item, state.own)
        tell(owner.insiders, lambda: f"{owner.name} now has: {belongings(owner)[id]}.")


class TakeAway(_GearEdit):
    def label(self, state: Scene) -> str:
        return f"Take gear from {self._owner(state).name}"

    async def perform(self, state: Scene) -> None:
        owner = self._owner(state)
        names = belongings(owner)
        id = find("item", self.item, names)
        take_away(owner, id)
        tell(owner.insiders, lambda: f"{owner.name} no longer has: {names[id]}.")
