"""Keeping gear in step after every action and edit."""

from nightdeck.engine.catalog import follow_own
from nightdeck.games.beanstalk.gear.belongings import end_patch, patch_rule
from nightdeck.games.beanstalk.gear.state import ARMOR_NUMBERS, WEAPON_NUMBERS
from nightdeck.games.beanstalk.state import Character, Scene


def settle(scene: Scene) -> None:
    _follow_own_entries(scene)
    for character in scene.characters.values():
        _use_up_grenades(character)
        for id in [id for id in character.kit.patched if not character.under(patch_rule(id))]:
            end_patch(character, id)


def _use_up_grenades(character: Character) -> None:
    for weapon in list(character.weapons.values()):
        if weapon.single_use and (weapon.shots_fired or weapon.fired or weapon.empty):
            weapon.count = max(0, weapon.count - 1)
            weapon.shots_fired, weapon.prepared, weapon.fired = 0, 0, None
            weapon.in_hand = weapon.empty = False
        if not weapon.count:
            del character.weapons[weapon.id]


def _follow_own_entries(scene: Scene) -> None:
    own = scene.own
    if not (own.weapon or own.armor or own.deck or own.item or own.icebreaker or own.ice):
        return
    for c in scene.everyone():
        follow_own(c.weapons.values(), own.weapon, *WEAPON_NUMBERS)
        follow_own([c.armor, *c.kit.spare_armor.values()], own.armor, *ARMOR_NUMBERS)
        follow_own(c.decks.values(), own.deck)
        follow_own(c.items.values(), own.item)
        for rig in filter(None, [c.rig, *c.kit.spare_rigs.values()]):
            follow_own(rig.breakers.values(), own.icebreaker)
    for system in scene.systems.values() if own.ice else ():
        for ice in system.ice.values():
            if ice.own and ice.own.like != ice.kind:
                ice.own = None  # The GM has edited it into another kind.
        follow_own(system.ice.values(), own.ice, "strength")
