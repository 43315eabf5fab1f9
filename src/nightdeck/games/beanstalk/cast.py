"""Characters, as a scenario file gives them."""

from typing import Annotated

from msgspec import Meta, field
from msgspec.structs import replace

from nightdeck.engine.schema import at
from nightdeck.engine.state import Count, Line, Name, Text
from nightdeck.errors import BadInput
from nightdeck.games.beanstalk.adversaries.state import Power, Tier
from nightdeck.games.beanstalk.catalog import Derived, Rating, SkillId, TalentId
from nightdeck.games.beanstalk.characters import (
    USUAL_GROUP,
    Character,
    Characteristics,
    Facet,
    Innate,
    Kind,
    Motivations,
    Order,
    Reminder,
    Side,
    Suffered,
)
from nightdeck.games.beanstalk.favors.state import Ledger
from nightdeck.games.beanstalk.forge.state import Build
from nightdeck.games.beanstalk.gear.scenario import Equipment, equip
from nightdeck.games.beanstalk.listing import Few, usual_start, zone_named
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.totals import Threshold, Totals, match_totals
from nightdeck.names import find, slug

REMOTE = "remote"


class CharacterEntry(Equipment, kw_only=True):
    name: Name
    concept: Line = ""
    characteristics: Characteristics = field(default_factory=Characteristics)
    skills: dict[SkillId, Rating] = {}
    talents: dict[TalentId, Rating] = {}
    chosen: dict[TalentId, list[Line]] = {}
    orders: dict[TalentId, Order] = {}
    reminders: Annotated[list[Reminder], Few] = []
    build: Build | None = None
    favors: Ledger = field(default_factory=Ledger)
    wound_threshold: Threshold | None = None
    strain_threshold: Count = 0
    totals: Totals | None = None
    innate: Innate = {}
    overrides: dict[Derived, Count] = {}
    silhouette: Rating = 1
    bioroid: bool = False
    motivations: Motivations = field(default_factory=Motivations)
    wounds: Count = 0
    strain: Count = 0
    injuries: Annotated[list[Suffered], Few] = []
    zone: Name | None = None
    engaged_with: Name | None = None
    ready: bool = False
    left: bool = False
    learned: Annotated[list[Facet], Few] = []
    notes: Text = ""


class AdversaryEntry(CharacterEntry, kw_only=True):
    kind: Tier
    members: Annotated[int, Meta(ge=1, le=20)] | None = None
    secret: bool = False
    power: Power | None = None


class CompanionEntry(AdversaryEntry, kw_only=True):
    owner: Name


def make_character(entry: CharacterEntry, id: str, scene: Scene) -> Character:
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
        characteristics=replace(entry.characteristics),
        skills=_held(entry.skills),
        talents=_held(entry.talents),
        chosen={id: list(picks) for id, picks in entry.chosen.items()},
        reminders=entry.reminders,
        orders=entry.orders,
        build=entry.build,
        power=adversary.power if adversary else None,
        favors=entry.favors,
        wound_threshold=entry.wound_threshold or 0,
        strain_threshold=entry.strain_threshold,
        innate=dict(entry.innate),
        overrides=entry.overrides,
        silhouette=entry.silhouette,
        bioroid=entry.bioroid,
        motivations=entry.motivations,
        wounds=entry.wounds,
        strain=entry.strain,
        ready=entry.ready,
        learned=list(entry.learned),
        notes=entry.notes,
    )
    scene.copy_own_talents(character)
    character.left = entry.left or character.draft
    totals = entry.totals or Totals()
    if not (entry.wound_threshold or totals.wound_threshold):
        raise BadInput("'wound_threshold' is missing")
    if character.takes_strain and not (entry.strain_threshold or totals.strain_threshold):
        raise BadInput("'strain_threshold' is missing; it must be 1 or more")
    if entry.strain and not character.takes_strain:
        raise BadInput("rivals and minions take strain as wounds; add it to 'wounds'")
    if kind == "minions" and entry.motivations != Motivations():
        raise BadInput("minions have no 'motivations'; make this a rival")
    for talent, ranks in character.talents.items():
        if ranks > 1 and not scene.talents[talent].ranked:
            with at("talents", talent):
                raise BadInput(f"{scene.talents[talent].name} has no ranks; write 1")
    if adversary and kind == "minions":
        character.members = adversary.members or USUAL_GROUP
    elif adversary and adversary.members:
        raise BadInput("only minions have 'members'")
    with at("zone"):
        if entry.zone and slug(entry.zone) == REMOTE:
            character.zone = None
        else:
            usual = usual_start(scene, side)
            character.zone = zone_named(entry.zone, scene) if entry.zone else usual
    equip(character, entry, scene.own)
    if entry.totals:
        match_totals(scene, character, entry.totals)
    character.injuries = entry.injuries
    return character


def adopt(scene: Scene, companion: Character, entry: CompanionEntry) -> None:
    if entry.secret:
        raise BadInput("a companion cannot be 'secret'")
    players = [id for id, c in scene.characters.items() if c.kind == "player"]
    with at("owner"):
        owner = scene.characters[find("player's character", entry.owner, players)]
    companion.side, companion.owner = owner.side, owner.id
    if not entry.zone:
        companion.zone = owner.zone


def _held(ratings: dict[str, int]) -> dict[str, int]:
    """The rules take whatever is listed as held, and a sheet's 0 means that it is not."""
    return {id: rating for id, rating in ratings.items() if rating}
