"""The scenario file: its keys, and the scene that it sets. Things are known by their names."""

import re
from collections.abc import Collection, Sequence
from typing import Annotated, Literal

from msgspec import Meta, field

from nightdeck.engine.catalog import kind_and_own
from nightdeck.engine.game import Scenario
from nightdeck.engine.schema import at
from nightdeck.engine.state import GM, Count, Line, Name, Record, Text
from nightdeck.errors import BadInput
from nightdeck.games.beanstalk import story_points
from nightdeck.games.beanstalk.catalog import (
    CATALOG,
    ICE,
    TALENTS,
    ComputerId,
    Credits,
    InterfaceId,
    Own,
    Rating,
    SkillId,
    Strength,
    TalentId,
    WeaponProfile,
)
from nightdeck.games.beanstalk.gear import arm, armor_for, breaker_for
from nightdeck.games.beanstalk.network.programs import capacity
from nightdeck.games.beanstalk.network.state import (
    Difficulty,
    Purpose,
    Rig,
    Subsystem,
    System,
)
from nightdeck.games.beanstalk.state import (
    USUAL_GROUP,
    Armor,
    Character,
    Characteristics,
    Goal,
    House,
    Kind,
    Motivations,
    Scene,
    Side,
    Terms,
)
from nightdeck.names import counted, find, new_id, slug

MOST_LISTED, MOST_SYSTEMS = 100, 20
Few = Meta(max_length=MOST_LISTED)
REMOTE = "remote"


class RigEntry(Record):
    computer: ComputerId
    interface: InterfaceId | None = None
    icebreakers: Annotated[list[Name], Few] = []
    active: Name | None = None


class ArmorEntry(Record):
    name: Name = "No armor"
    soak: Rating = 0
    defense: Rating = 0


class CharacterEntry(Record, kw_only=True):
    name: Name
    concept: Line = ""
    characteristics: Characteristics = field(default_factory=Characteristics)
    skills: dict[SkillId, Rating] = {}
    talents: dict[TalentId, Rating] = {}
    wound_threshold: Annotated[int, Meta(ge=1, le=999)]
    strain_threshold: Count = 0
    silhouette: Rating = 1
    bioroid: bool = False
    motivations: Motivations = field(default_factory=Motivations)
    weapons: Annotated[list[Name | WeaponProfile], Few] = []
    in_hand: Annotated[list[Name], Few] | None = None
    armor: Name | ArmorEntry | None = None
    rig: RigEntry | None = None
    painkillers: Count = 0
    repair_patches: Count = 0
    medkit: bool = False
    toolkit: bool = False
    credits: Credits = 0
    wounds: Count = 0
    strain: Count = 0
    zone: Name | None = None
    engaged_with: Name | None = None
    notes: Text = ""


class AdversaryEntry(CharacterEntry, kw_only=True):
    kind: Literal["minions", "rival", "nemesis"]
    members: Annotated[int, Meta(ge=1, le=20)] | None = None
    secret: bool = False


class SubsystemEntry(Record):
    name: Name
    purpose: Purpose = "shown"
    result: Line = ""
    commands_needed: Annotated[int, Meta(ge=1, le=9)] = 1


class IceEntry(Record):
    kind: Name
    protects: Annotated[list[Name], Meta(min_length=1, max_length=MOST_LISTED)]
    strength: Strength | None = None
    active: bool = True


class SystemEntry(Record):
    name: Name
    difficulty: Difficulty
    secret: bool = False
    terminal: Name | None = None
    sysops: Annotated[list[Name], Few] = []
    subsystems: Annotated[list[SubsystemEntry], Few] = []
    ice: Annotated[list[IceEntry], Few] = []


class GoalEntry(Record):
    summary: Line = ""
    commands: Annotated[list[Name], Few] = []
    defeat_opposition: bool = False
    persuade: Annotated[dict[Name, Terms], Few] = {}
    rounds: Count = 0
    won: Line = ""
    lost: Line = ""


class BeanstalkScenario(Scenario[Scene], kw_only=True):
    briefing: Text = ""
    notes: Text = ""
    zones: Annotated[list[Name], Meta(max_length=20)] = []
    goal: GoalEntry = field(default_factory=GoalEntry)
    house: House = field(default_factory=House)
    party: Annotated[list[CharacterEntry], Meta(min_length=1, max_length=20)]
    opposition: Annotated[list[AdversaryEntry], Few] = []
    reserves: Annotated[list[AdversaryEntry], Few] = []
    systems: Annotated[list[SystemEntry], Meta(max_length=MOST_SYSTEMS)] = []

    def build(self) -> Scene:
        scene = Scene(title=self.title, briefing=self.briefing, notes=self.notes)
        scene.house = self.house
        with at("own"):
            scene.own = Own.read(self.own, CATALOG)
        for n, zone in enumerate(self.zones):
            with at("zones", n):
                new_id(zone, [REMOTE, *map(slug, scene.zones)])
            scene.zones.append(zone)
        groups: dict[str, Sequence[CharacterEntry]] = {
            "party": self.party,
            "opposition": self.opposition,
            "reserves": self.reserves,
        }
        for key, entries in groups.items():
            home = scene.reserves if key == "reserves" else scene.characters
            for n, entry in enumerate(entries):
                with at(key, n):
                    with at("name"):
                        id = new_id(entry.name, [GM, *home])
                    home[id] = _character(entry, id, scene)
        placed = {slug(entry.name) for entry in (*self.party, *self.opposition) if entry.zone}
        for key, entries in groups.items():
            for n, entry in enumerate(entries):
                if entry.engaged_with:
                    with at(key, n, "engaged_with"):
                        if key == "reserves":
                            raise BadInput("a reserve is not in the scene yet; leave this out")
                        _engage(scene, slug(entry.name), entry.engaged_with, placed)
        for n, host in enumerate(self.systems):
            with at("systems", n):
                system = _system(host, scene)
                scene.systems[system.id] = system
        with at("goal"):
            scene.goal = _goal(self.goal, scene)
        scene.talking = bool(scene.goal.persuade)
        scene.story_points = story_points.fresh(scene)
        return scene


def _once_each(ids: Sequence[str]) -> None:
    for n, id in enumerate(ids):
        if id in ids[:n]:
            with at(n):
                raise BadInput(f"{id!r} is listed twice; remove one")


def _zone(name: str, scene: Scene) -> int:
    if not scene.zones:
        raise BadInput(f'there are no zones; add zones = ["{name}"] above the first [table]')
    zones = [slug(zone) for zone in scene.zones]
    return zones.index(find("zone", name, zones))


def _character(entry: CharacterEntry, id: str, scene: Scene) -> Character:
    adversary = entry if isinstance(entry, AdversaryEntry) else None
    kind: Kind = adversary.kind if adversary else "player"
    side: Side = "opposition" if adversary else "party"
    character = Character(
        id=id,
        name=entry.name,
        concept=entry.concept,
        kind=kind,
        side=side,
        secret=bool(adversary and adversary.secret),
        characteristics=entry.characteristics,
        skills=_held(entry.skills),
        talents=_held(entry.talents),
        wound_threshold=entry.wound_threshold,
        strain_threshold=entry.strain_threshold,
        silhouette=entry.silhouette,
        bioroid=entry.bioroid,
        motivations=entry.motivations,
        painkillers=entry.painkillers,
        repair_patches=entry.repair_patches,
        medkit=entry.medkit,
        toolkit=entry.toolkit,
        credits=entry.credits,
        wounds=entry.wounds,
        strain=entry.strain,
        notes=entry.notes,
    )
    if character.takes_strain and not entry.strain_threshold:
        raise BadInput("'strain_threshold' is missing; it must be 1 or more")
    if entry.strain and not character.takes_strain:
        raise BadInput("rivals and minions take strain as wounds; add it to 'wounds'")
    if kind == "minions" and entry.motivations != Motivations():
        raise BadInput("minions have no 'motivations'; make this a rival")
    for talent, ranks in character.talents.items():
        if ranks > 1 and not TALENTS[talent].ranked:
            with at("talents", talent):
                raise BadInput(f"{TALENTS[talent].name} has no ranks; write 1")
    if adversary and kind == "minions":
        character.members = adversary.members or USUAL_GROUP
    elif adversary and adversary.members:
        raise BadInput("only minions have 'members'")
    with at("zone"):
        if entry.zone and slug(entry.zone) == REMOTE:
            character.zone = None
        else:
            # Unless told otherwise, the two sides start at medium range.
            usual = int(side == "opposition" and len(scene.zones) != 1)
            character.zone = _zone(entry.zone, scene) if entry.zone else usual
    _equip(character, entry, scene.own)
    return character


def _held(ratings: dict[str, int]) -> dict[str, int]:
    """The rules take whatever is listed as held, and a sheet's 0 means that it is not."""
    return {id: rating for id, rating in ratings.items() if rating}


def _equip(character: Character, entry: CharacterEntry, own: Own) -> None:
    for n, weapon in enumerate(entry.weapons):
        with at("weapons", n):
            arm(character, weapon, own).in_hand = entry.in_hand is None and n == 0
    for n, name in enumerate(entry.in_hand or ()):
        with at("in_hand", n):
            character.weapons[find("carried weapon", name, character.weapons)].in_hand = True
    with at("armor"):
        if isinstance(entry.armor, str):
            character.armor = armor_for(entry.armor, own)
        elif entry.armor:
            character.armor = Armor(entry.armor.name, entry.armor.soak, entry.armor.defense)
    if entry.rig:
        with at("rig"):
            character.rig = _rig(character, entry.rig, own)


def _rig(owner: Character, entry: RigEntry, own: Own) -> Rig:
    breakers = []
    with at("icebreakers"):
        for n, name in enumerate(entry.icebreakers):
            with at(n):
                breakers.append(breaker_for(name, own))
        _once_each([breaker.id for breaker in breakers])
    rig = Rig(entry.computer, entry.interface, breakers={each.id: each for each in breakers})
    room = capacity(owner, rig)
    if len(breakers) > room.value:
        raise BadInput(f"it has room for {counted(room.value, 'icebreaker')} ({room})")
    for breaker in breakers:
        if entry.computer == "pad" and not breaker.profile.fits_pad:
            raise BadInput(f"{breaker.name} is too large for a PAD; use a rig")
    if entry.active:
        with at("active"):
            active = breaker_for(entry.active, own).id
        if active not in rig.breakers:
            raise BadInput(f"{active!r} is active, but is not among its icebreakers")
        rig.breakers[active].active = True
    return rig


def _engage(scene: Scene, id: str, name: str, placed: Collection[str]) -> None:
    """Join two characters' engagements into one, in the zone that any of them was given."""
    other = find("character", name, scene.characters)
    if other == id:
        raise BadInput("name somebody else")
    joined = [group for group in scene.engagements if id in group or other in group]
    ids = list(dict.fromkeys([other, id, *(member for group in joined for member in group)]))
    members = [scene.characters[member] for member in ids]
    for member in members:
        if member.zone is None or member.secret:
            raise BadInput(f"{member.name} is {'secret' if member.secret else REMOTE}, not engaged")
    anchor, *rest = [member for member in members if member.id in placed] or members[:1]
    for member in rest:
        if member.zone != anchor.zone:
            raise BadInput(f"{member.name} and {anchor.name} are in different zones; give them one")
    for member in members:
        member.zone = anchor.zone
    scene.engagements = [*(group for group in scene.engagements if group not in joined), ids]


def new_system_id(name: str, scene: Scene) -> str:
    return new_id(name, [GM, *scene.systems, *scene.characters, *scene.reserves])


def new_subsystem_id(name: str, system: System) -> str:
    id = new_id(name, system.subsystems)
    if re.fullmatch(r"unknown(-purpose|-\d+)?", id):
        raise BadInput('give it its real name, and hide that with purpose = "unknown"')
    return id


def _adversary(name: str, scene: Scene) -> str:
    adversaries = [id for id, c in scene.characters.items() if c.side == "opposition"]
    return find("adversary", name, adversaries)


def _system(entry: SystemEntry, scene: Scene) -> System:
    with at("name"):
        id = new_system_id(entry.name, scene)
    system = System(id, entry.name, entry.difficulty, entry.secret)
    if entry.terminal:
        with at("terminal"):
            system.terminal = _zone(entry.terminal, scene)
    for n, name in enumerate(entry.sysops):
        with at("sysops", n):
            system.sysops.append(_adversary(name, scene))
    with at("sysops"):
        _once_each(system.sysops)
    for n, sub in enumerate(entry.subsystems):
        with at("subsystems", n, "name"):
            id = new_subsystem_id(sub.name, system)
        system.subsystems[id] = Subsystem(
            id, sub.name, sub.purpose, sub.result, sub.commands_needed
        )
    for n, ice in enumerate(entry.ice):
        with at("ice", n, "kind"):
            kind, own = kind_and_own("ice", ice.kind, ICE, scene.own.ice)
        with at("ice", n, "protects"):
            protects = [find("sub-system", name, system.subsystems) for name in ice.protects]
            _once_each(protects)
        system.install(kind, protects, ice.strength, own).active = ice.active
    return system


def _goal(entry: GoalEntry, scene: Scene) -> Goal:
    goal = Goal(entry.summary, [], entry.defeat_opposition, {}, entry.rounds, entry.won, entry.lost)
    for name, terms in entry.persuade.items():
        with at("persuade", name):
            goal.persuade[_adversary(name, scene)] = terms
    places = [(system.id, id) for system in scene.systems.values() for id in system.subsystems]
    for n, name in enumerate(entry.commands):
        with at("commands", n):
            id = find("sub-system", name, [id for _, id in places])
            found = [place for place in places if place[1] == id]
            if len(found) > 1:
                raise BadInput(f"two systems have a {name!r}; give each its own name")
            goal.commands += found
    with at("commands"):
        _once_each([id for _, id in goal.commands])
    return goal
