"""The campaign, as the `[campaign]` table of a scenario file."""

from collections.abc import Mapping
from typing import Protocol

from nightdeck.engine.state import part_of
from nightdeck.errors import BadInput
from nightdeck.games.cybersteel.campaign.catalog import RETALIATIONS
from nightdeck.games.cybersteel.campaign.common import free_id
from nightdeck.games.cybersteel.campaign.operation import gaps
from nightdeck.games.cybersteel.campaign.scenario import (
    AS_THEY_ARE,
    FactionEntry,
    HoldingEntry,
    Keys,
    LastingEntry,
    OperationEntry,
    TerritoryEntry,
    ThreatEntry,
    tier_for,
)
from nightdeck.games.cybersteel.campaign.state import (
    CREW,
    Campaign,
    Faction,
    Holding,
    Lasting,
    Plan,
    Prep,
    Threat,
)
from nightdeck.games.cybersteel.state import Scene


class _Named(Protocol):
    name: str


def _name(things: Mapping[str, _Named], id: str) -> str | None:
    """A file knows a thing by its name, which may have changed since it got its id."""
    return things[id].name if id in things else None


def keys_of(scene: Scene) -> Keys:
    campaign = scene.campaign
    return Keys(
        **{name: getattr(campaign, name) for name in AS_THEY_ARE},
        tier=None if campaign.tier == tier_for(campaign.points) else campaign.tier,
        here=_name(campaign.territories, campaign.here),
        territories=[
            TerritoryEntry(**part_of(each, TerritoryEntry))
            for each in campaign.territories.values()
        ],
        factions=[
            FactionEntry(**part_of(each, Faction), influence=_held_by(campaign, id))
            for id, each in campaign.factions.items()
        ],
        influence=_held_by(campaign, CREW),
        ledger=[_holding(campaign, each) for each in campaign.ledger.values()],
        operation=_operation(scene, campaign.plan) if campaign.plan else None,
        threats=[_threat(scene, each) for each in campaign.threats.values()],
        lasting=[_lasting(campaign, each) for each in campaign.lasting.values()],
    )


def _held_by(campaign: Campaign, holder: str) -> dict[str, int]:
    places = campaign.territories.values()
    return {each.name: each.influence[holder] for each in places if each.influence[holder]}


def _holding(campaign: Campaign, holding: Holding) -> HoldingEntry:
    where = {"territory": _name(campaign.territories, holding.territory)}
    return HoldingEntry(**part_of(holding, HoldingEntry, **where))


def _names(campaign: Campaign, of: Plan | Threat | Lasting) -> dict[str, str | None]:
    return {
        "faction": _name(campaign.factions, of.faction),
        "territory": _name(campaign.territories, of.territory),
    }


def _threat(scene: Scene, threat: Threat) -> ThreatEntry:
    named = _names(scene.campaign, threat) | {
        "holding": _name(scene.campaign.ledger, threat.holding),
        "tracker": _name(scene.trackers, threat.tracker),
    }
    return ThreatEntry(**part_of(threat, ThreatEntry, **named))


def _lasting(campaign: Campaign, effect: Lasting) -> LastingEntry:
    ids: dict[str, str] = {}
    for id, threat in campaign.threats.items():
        ids[id] = free_id(RETALIATIONS[threat.result].name, ids.values())
    named = _names(campaign, effect) | {"threat": ids.get(effect.threat, "")}
    return LastingEntry(**part_of(effect, LastingEntry, **named))


def _operation(scene: Scene, plan: Plan) -> OperationEntry:
    if plan.is_closing:
        raise BadInput("the operation is being closed; finish that, and then save the scene")
    casts = [scene.characters, *(each.cast for each in scene.operation.scenes.values())]
    waiting = {id: c.name for cast in casts for id, c in cast.items() if c.secret and c.able}
    return OperationEntry(
        **part_of(plan.prep, Prep, **_names(scene.campaign, plan)),
        ability=plan.ability,
        mission=plan.mission,
        second=plan.second,
        spoils=[_holding(scene.campaign, each) for each in plan.spoils],
        reinforcements=[waiting[id] for id in plan.reinforcements if id in waiting],
        planning=plan.stage == "planning"
        or (plan.tracker not in scene.trackers and any(gaps(plan))),
        tracker=_name(scene.trackers, plan.tracker),
        steps=plan.steps,
    )
