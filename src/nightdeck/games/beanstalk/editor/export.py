"""A scene as the scenario that sets it up: `scenario.py` in reverse, leaving out what play did."""

from typing import Any

from nightdeck.games.beanstalk.catalog import ARMOR, WEAPONS, WeaponProfile
from nightdeck.games.beanstalk.network.state import Ice, Rig, System
from nightdeck.games.beanstalk.scenario import (
    REMOTE,
    AdversaryEntry,
    ArmorEntry,
    BeanstalkScenario,
    CharacterEntry,
    GoalEntry,
    IceEntry,
    RigEntry,
    SubsystemEntry,
    SystemEntry,
)
from nightdeck.games.beanstalk.state import Armor, Character, Scene, Weapon
from nightdeck.names import slug


def scenario_of(scene: Scene) -> BeanstalkScenario:
    cast, goal = scene.characters.values(), scene.goal
    commands = [scene.systems[system].subsystems[id].name for system, id in goal.commands]
    persuade = {scene.characters[id].name: terms for id, terms in goal.persuade.items()}
    return BeanstalkScenario(
        game="beanstalk",
        title=scene.title,
        briefing=scene.briefing,
        notes=scene.notes,
        zones=scene.zones,
        goal=GoalEntry(
            goal.summary,
            commands,
            goal.defeat_opposition,
            persuade,
            goal.rounds,
            goal.won,
            goal.lost,
        ),
        house=scene.house,
        party=[CharacterEntry(**_character(scene, c)) for c in cast if c.kind == "player"],
        opposition=[_adversary(scene, c) for c in cast if c.kind != "player"],
        reserves=[_adversary(scene, c) for c in scene.reserves.values()],
        systems=[_system(scene, system) for system in scene.systems.values()],
    )


def _character(scene: Scene, character: Character) -> dict[str, Any]:
    weapons = character.weapons.values()
    held = [weapon.name for weapon in weapons if weapon.in_hand]
    keys = {
        "name": character.name,
        "concept": character.concept,
        "characteristics": character.characteristics,
        "skills": character.skills,
        "talents": character.talents,
        "wound_threshold": character.wound_threshold,
        "strain_threshold": character.strain_threshold,
        "silhouette": character.silhouette,
        "weapons": [_weapon(weapon) for weapon in weapons],
        "in_hand": None if held == [weapon.name for weapon in weapons][:1] else held,
        "armor": _armor(character.armor),
        "rig": character.rig and _rig(character.rig),
        "painkillers": character.painkillers,
        "repair_patches": character.repair_patches,
        "medkit": character.medkit,
        "toolkit": character.toolkit,
        "bioroid": character.bioroid,
        "motivations": character.motivations,
        "credits": character.credits,
        "zone": REMOTE if character.zone is None else _zone(scene, character.zone),
        "notes": character.notes,
    }
    played = scene.round or scene.encounters or scene.outcome
    return keys if played else keys | _opening(scene, character)


def _opening(scene: Scene, character: Character) -> dict[str, Any]:
    """Before any fight, harm and engagements are part of how the scene was set."""
    groups = scene.engagements if character is scene.characters.get(character.id) else []
    first = next((group[0] for group in groups if character.id in group[1:]), None)
    return {
        "wounds": character.wounds,
        "strain": character.strain if character.takes_strain else 0,
        "engaged_with": first and scene.characters[first].name,
    }


def _adversary(scene: Scene, character: Character) -> AdversaryEntry:
    assert character.kind != "player"
    members = character.members if character.kind == "minions" else 0
    keys = _character(scene, character)
    return AdversaryEntry(
        **keys, kind=character.kind, members=members or None, secret=character.secret
    )


def _zone(scene: Scene, zone: int | None) -> str | None:
    return scene.zones[zone] if zone is not None and 0 <= zone < len(scene.zones) else None


def _weapon(weapon: Weapon) -> str | WeaponProfile:
    """The entry that it was made from, unless it has been changed since."""
    numbers = "name", "skill", "damage", "crit", "range", "qualities"
    return _source(weapon, WEAPONS, numbers) or WeaponProfile(
        **{name: getattr(weapon, name) for name in numbers}
    )


def _armor(armor: Armor) -> str | ArmorEntry | None:
    if armor == Armor():
        return None
    spelled_out = ArmorEntry(armor.name, armor.soak, armor.defense)
    return _source(armor, ARMOR, ("name", "soak", "defense")) or spelled_out


def _source(thing: Weapon | Armor, book: dict[str, Any], numbers: tuple[str, ...]) -> str | None:
    for id, entry in ({thing.own.name: thing.own} if thing.own else book).items():
        if all(getattr(entry, name) == getattr(thing, name) for name in numbers):
            return id
    return None


def _rig(rig: Rig) -> RigEntry:
    active = next((id for id, breaker in rig.breakers.items() if breaker.active), None)
    return RigEntry(rig.computer, rig.interface, list(rig.breakers), active)


def _system(scene: Scene, system: System) -> SystemEntry:
    return SystemEntry(
        system.name,
        system.difficulty,
        system.secret,
        _zone(scene, system.terminal),
        [scene.characters[id].name for id in system.sysops],
        [
            SubsystemEntry(sub.name, sub.purpose, sub.result, sub.commands_needed)
            for sub in system.subsystems.values()
        ],
        [_ice(system, ice) for ice in system.ice.values()],
    )


def _ice(system: System, ice: Ice) -> IceEntry:
    return IceEntry(
        slug(ice.own.name) if ice.own else ice.kind,
        [system.subsystems[id].name for id in ice.protects],
        None if ice.strength == ice.profile.strength else ice.strength,
        active=bool(ice.active or ice.down or ice.sealed),
    )
