"""A scene as the scenario that sets it up: `scenario.py` in reverse, leaving out what play did."""

from typing import Any

from msgspec.structs import replace

from nightdeck.engine.state import GM, part_of
from nightdeck.games.beanstalk.cast import REMOTE, AdversaryEntry, CharacterEntry, CompanionEntry
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.favors.state import Ledger
from nightdeck.games.beanstalk.gear import scenario as gear
from nightdeck.games.beanstalk.listing import zone_names
from nightdeck.games.beanstalk.network.scenario import IceEntry, SubsystemEntry, SystemEntry
from nightdeck.games.beanstalk.network.state import Ice, System
from nightdeck.games.beanstalk.scenario import BeanstalkScenario, GoalEntry
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.vehicles import scenario as traffic
from nightdeck.games.beanstalk.vehicles.state import TrafficNumbers
from nightdeck.names import slug


def scenario_of(scene: Scene) -> BeanstalkScenario:
    cast, goal = scene.characters.values(), scene.goal
    commands = [scene.systems[system].subsystems[id].name for system, id in goal.commands]
    persuade = {scene.characters[id].name: terms for id, terms in goal.persuade.items()}
    vehicles, chase = traffic.as_written(scene)
    zones = zone_names(scene)
    return BeanstalkScenario(
        game="beanstalk",
        title=scene.title,
        briefing=scene.briefing,
        notes=scene.notes,
        zones=list(zones.values()),
        difficult_terrain=[name for n, name in zones.items() if n in scene.difficult_terrain],
        goal=GoalEntry(
            goal.summary,
            commands,
            goal.defeat_opposition,
            persuade,
            goal.rounds,
            goal.won,
            goal.lost,
            goal.chase and bool(vehicles),
        ),
        house=scene.house,
        market=scene.market,
        budget=scene.budget,
        customs=scene.customs,
        party=[CharacterEntry(**_character(scene, c)) for c in cast if c.kind == "player"],
        companions=[
            CompanionEntry(**_adversary(scene, c), owner=scene.characters[c.owner].name)
            for c in cast
            if c.owner and not c.left
        ],
        opposition=[AdversaryEntry(**_adversary(scene, c)) for c in cast if c.seat == GM],
        reserves=[AdversaryEntry(**_adversary(scene, c)) for c in scene.reserves.values()],
        kept=[AdversaryEntry(**_adversary(scene, c)) for c in scene.kept.values()],
        journal=scene.journal,
        systems=[system_entry(scene, system) for system in scene.systems.values()],
        vehicles=vehicles,
        chase=chase,
        traffic=TrafficNumbers(**part_of(scene.traffic, TrafficNumbers)),
    )


def _character(scene: Scene, character: Character) -> dict[str, Any]:
    keys = {
        "name": character.name,
        "concept": character.concept,
        "characteristics": character.characteristics,
        "skills": character.skills,
        "talents": character.talents,
        "wound_threshold": character.wound_threshold,
        "strain_threshold": character.strain_threshold,
        "innate": character.innate,
        "overrides": character.overrides,
        "silhouette": character.silhouette,
        **gear.as_written(character),
        "chosen": character.chosen,
        "orders": character.orders,
        "reminders": character.reminders,
        "build": character.build,
        "favors": _lasting(character.favors),
        "bioroid": character.bioroid,
        "motivations": character.motivations,
        "zone": REMOTE if character.zone is None else _zone(scene, character.zone),
        "notes": character.notes,
    }
    return keys if scene.played else keys | _opening(scene, character)


def _opening(scene: Scene, character: Character) -> dict[str, Any]:
    groups = scene.engagements if character is scene.characters.get(character.id) else []
    first = next((group[0] for group in groups if character.id in group[1:]), None)
    return _harm(character) | {
        "engaged_with": first and scene.characters[first].name,
        "ready": character.ready,
        "left": character.left and not character.draft,
        "learned": character.learned,
    }


def _harm(character: Character) -> dict[str, Any]:
    return {
        "wounds": character.wounds,
        "strain": character.strain if character.takes_strain else 0,
        "injuries": character.injuries,
    }


def alone(scene: Scene, character: Character) -> dict[str, Any]:
    """The keys of one character as they are now, for any scene: hurt, and in no zone."""
    keys = (_character if character.kind == "player" else _adversary)(scene, character)
    zone = REMOTE if character.zone is None else None
    anywhere = {"zone": zone, "engaged_with": None, "ready": False, "left": False}
    return keys | _harm(character) | anywhere | {"learned": []}


def _adversary(scene: Scene, character: Character) -> dict[str, Any]:
    members = character.members if character.kind == "minions" else 0
    return _character(scene, character) | {
        "kind": character.kind,
        "members": members or None,
        "secret": character.secret,
        "power": character.power,
    }


def _lasting(ledger: Ledger) -> Ledger:
    """A favor with a deadline would lapse as the file is opened, and count as a refusal."""
    return replace(ledger, favors={id: f for id, f in ledger.favors.items() if not f.until})


def _zone(scene: Scene, zone: int | None) -> str | None:
    return None if zone is None else zone_names(scene).get(zone)


def system_entry(scene: Scene, system: System) -> SystemEntry:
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
        system.one_check,
        system.televised,
    )


def _ice(system: System, ice: Ice) -> IceEntry:
    return IceEntry(
        slug(ice.own.name) if ice.own else ice.kind,
        [system.subsystems[id].name for id in ice.protects],
        None if ice.strength == ice.profile.strength else ice.strength,
        active=bool(ice.active or ice.down or ice.sealed),
    )
