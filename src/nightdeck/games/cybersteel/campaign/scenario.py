"""The `[campaign]` table of a scenario file."""

from typing import Annotated, Literal

from msgspec import Meta, field

from nightdeck.engine.schema import at
from nightdeck.engine.state import Count, Line, Name, Record, part_of
from nightdeck.errors import BadInput
from nightdeck.games.cybersteel.campaign import city, crew, operation
from nightdeck.games.cybersteel.campaign.catalog import (
    RETALIATIONS,
    TIERS,
    Ability,
    EffectKind,
    Goods,
    HoldingKind,
    MissionId,
    Pressure,
    Reach,
    RetaliationId,
    Status,
)
from nightdeck.games.cybersteel.campaign.common import free_id
from nightdeck.games.cybersteel.campaign.state import (
    CREW,
    Award,
    Campaign,
    CampaignHouse,
    Faction,
    Holding,
    Influence,
    Lasting,
    Plan,
    Prep,
    Sentence,
    Territory,
    Threat,
    Tier,
    Worked,
)
from nightdeck.games.cybersteel.state import Scene
from nightdeck.names import find, slug

Few = Meta(max_length=100)
AS_THEY_ARE = (
    "house",
    "points",
    "resources",
    "stress",
    "stocked",
    "earned",
    "milestones",
    "sentences",
)
"""The keys that a file and a campaign hold alike."""


class TerritoryEntry(Record):
    name: Name
    summary: Line = ""
    district: Name | None = None
    agora: bool = False


class FactionEntry(Faction, kw_only=True):
    influence: dict[str, Influence] = {}


class HoldingEntry(Record):
    name: Name
    kind: HoldingKind = "asset"
    tier: Tier = 1
    territory: Name | None = None
    summary: Line = ""
    status: Status = "held"
    why: Line = ""
    new: bool = False


class ThreatEntry(Record, kw_only=True):
    result: RetaliationId
    faction: Name
    territory: Name
    influence: Literal["none", "one", "all"] = "one"
    holding: Name | None = None
    aim: Line = ""
    tracker: Name | None = None


class LastingEntry(Record, kw_only=True):
    result: Name
    kind: EffectKind
    text: Line
    faction: Name | None = None
    territory: Name | None = None
    reach: Reach = "territory"
    threat: Line = ""


class OperationEntry(Prep, kw_only=True):
    faction: Name
    territory: Name
    ability: Ability
    mission: MissionId | None = None
    second: Pressure | None = None
    spoils: Annotated[list[HoldingEntry], Few] = []
    reinforcements: Annotated[list[Name], Few] = []
    planning: bool = False
    """It has yet to begin."""
    tracker: Name | None = None
    """One of the file's, in place of a new one."""
    steps: Annotated[list[Worked], Meta(max_length=6)] = []


class Keys(Record):
    our_city: bool = False
    house: CampaignHouse = field(default_factory=CampaignHouse)
    territories: Annotated[list[TerritoryEntry], Few] = []
    factions: Annotated[list[FactionEntry], Few] = []
    influence: dict[str, Influence] = {}
    """The crew's."""
    points: Count = 0
    resources: Count = 0
    ledger: Annotated[list[HoldingEntry], Few] = []
    stocked: Goods = field(default_factory=Goods)
    operation: OperationEntry | None = None
    here: Name | None = None
    tier: Tier | None = None
    """If not the one that the points give."""
    stress: Count = 0
    earned: Annotated[list[Award], Meta(max_length=1000)] = []
    milestones: Annotated[list[Tier], Meta(max_length=4)] = []
    threats: Annotated[list[ThreatEntry], Few] = []
    lasting: Annotated[list[LastingEntry], Few] = []
    sentences: Annotated[list[Sentence], Meta(max_length=1000)] = []


def set_up(scene: Scene, keys: Keys) -> None:
    """The crew and the prepared scenes are there, and the first is about to open."""
    campaign = scene.campaign
    for name in AS_THEY_ARE:
        setattr(campaign, name, getattr(keys, name))
    campaign.tier = keys.tier or tier_for(keys.points)
    _build_the_city(campaign, keys)
    if keys.operation:
        with at("operation"):
            campaign.plan = _plan(campaign, keys.operation)
            with at("reinforcements"):
                campaign.plan.reinforcements = _in_hiding(scene, keys.operation.reinforcements)
    for n, entry in enumerate(keys.ledger):
        with at("ledger", n):
            crew.enter(campaign, _holding(campaign, entry))
    _take_up_grudges(campaign, keys)
    if campaign.plan and keys.operation and not keys.operation.planning:
        campaign.plan.stage, campaign.plan.tracker = "playing", slug(keys.operation.tracker or "")
        if not campaign.plan.tracker:
            operation.begin(scene, campaign.plan)
    with at("here"):
        campaign.here = _territory(campaign, keys.here) if keys.here else campaign.here


def tier_for(points: int) -> int:
    return max(n for n, tier in TIERS.items() if tier.points <= points)


def _take_up_grudges(campaign: Campaign, keys: Keys) -> None:
    """What earlier Retaliations have left."""
    for n, entry in enumerate(keys.threats):
        with at("threats", n):
            id = free_id(RETALIATIONS[entry.result].name, campaign.threats)
            named = _ids(campaign, entry) | {"tracker": slug(entry.tracker or "")}
            named["holding"] = (
                find("holding", entry.holding, campaign.ledger) if entry.holding else ""
            )
            campaign.threats[id] = Threat(**part_of(entry, ThreatEntry, **named), id=id)
    for n, effect in enumerate(keys.lasting):
        with at("lasting", n):
            id, named = free_id(effect.result, campaign.lasting), _ids(campaign, effect)
            named["threat"] = effect.threat and find("threat", effect.threat, campaign.threats)
            campaign.lasting[id] = Lasting(**part_of(effect, LastingEntry, **named), id=id)


def _ids(campaign: Campaign, entry: ThreatEntry | LastingEntry) -> dict[str, str]:
    return {
        "faction": find("faction", entry.faction, campaign.factions) if entry.faction else "",
        "territory": _territory(campaign, entry.territory) if entry.territory else "",
    }


def _build_the_city(campaign: Campaign, keys: Keys) -> None:
    if keys.our_city:
        city.add_our_city(campaign)
    for n, place in enumerate(keys.territories):
        with at("territories", n):
            facts = part_of(place, TerritoryEntry)
            facts["district"] = place.district or place.name
            city.add_territory(campaign, Territory(**facts))
    for n, entry in enumerate(keys.factions):
        with at("factions", n):
            id = city.add_faction(campaign, Faction(**part_of(entry, Faction)))
            _hold(campaign, id, entry.influence)
    _hold(campaign, CREW, keys.influence)


def _in_hiding(scene: Scene, names: list[str]) -> list[str]:
    casts = (each.cast.values() for each in scene.operation.scenes.values())
    secret = [each.id for cast in casts for each in cast if each.secret]
    return [find("secret adversary", name, secret) for name in names]


def _territory(campaign: Campaign, name: str) -> str:
    return find("territory", name, campaign.territories)


def _hold(campaign: Campaign, holder: str, influence: dict[str, int]) -> None:
    with at("influence"):
        for name, amount in influence.items():
            campaign.territories[_territory(campaign, name)].influence[holder] = amount


def _holding(campaign: Campaign, entry: HoldingEntry) -> Holding:
    with at("territory"):
        where = _territory(campaign, entry.territory) if entry.territory else campaign.here
    return Holding(**part_of(entry, HoldingEntry, territory=where))


def _plan(campaign: Campaign, entry: OperationEntry) -> Plan:
    with at("faction"):
        faction = find("faction", entry.faction, campaign.factions)
    with at("territory"):
        campaign.here = _territory(campaign, entry.territory)
        if not (campaign.territories[campaign.here].influence[faction] or entry.tracker):
            raise BadInput(f"{entry.faction} has no Influence there to lose; give it some")
    plan = Plan(
        faction=faction,
        territory=campaign.here,
        ability=entry.ability,
        mission=entry.mission,
        second=entry.second,
        steps=entry.steps,
        prep=Prep(**part_of(entry, Prep)),
    )
    if any(operation.gaps(plan)) and not (entry.planning or entry.tracker):
        raise BadInput(
            "give a 'mission', and 'deed' and 'loss', the halves of the closing sentence"
        )
    for n, spoil in enumerate(entry.spoils):
        with at("spoils", n):
            plan.spoils.append(_holding(campaign, spoil))
    return plan
