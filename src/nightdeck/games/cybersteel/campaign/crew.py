"""Crew Tier, and the ledger of Claims, Contacts and Assets that raises it."""

from collections.abc import Iterable, Iterator
from typing import Annotated, ClassVar, Self

from msgspec import Meta

from nightdeck.engine.events import EVERYONE, GM_ONLY, tell
from nightdeck.engine.state import MOST_COUNT, Line, Name
from nightdeck.games.cybersteel.campaign import lasting
from nightdeck.games.cybersteel.campaign.catalog import TIERS, HoldingKind
from nightdeck.games.cybersteel.campaign.common import ByGM, CampaignEdit, check_room
from nightdeck.games.cybersteel.campaign.state import Award, Campaign, Faction, Holding, Tier
from nightdeck.games.cybersteel.state import Scene
from nightdeck.names import find, listed, new_id, slug

MOST_HOLDINGS = 100
UNDERWORLD, CORPORATE, GOVERNMENT = 2, 3, 4
HIGH_VALUE_CONTACT = 3


def reach_milestone(campaign: Campaign, tier: int) -> None:
    if tier not in campaign.milestones:
        campaign.milestones.append(tier)


def credit_influence(campaign: Campaign, faction: Faction) -> None:
    """Once for each change, however large and whichever way (ruling ctp-award)."""
    campaign.earned.append(Award(f"the Influence of {faction.name}", faction.tier))
    if faction.layer == "corporate":
        reach_milestone(campaign, CORPORATE)
    if faction.dnd or faction.layer == "national-government":
        reach_milestone(campaign, GOVERNMENT)


def score(scene: Scene) -> None:
    campaign = scene.campaign
    earned, campaign.earned = campaign.earned, []
    points = sum(award.points for award in earned)
    campaign.points = min(MOST_COUNT, campaign.points + points)
    sources = listed(f"{award.points} for {award.source}" for award in earned) or "none"
    tell(EVERYONE, lambda: f"Crew Tier Points: {sources}. The crew has {campaign.points}.")
    _rise(scene)


def _rise(scene: Scene) -> None:
    """It never falls."""
    campaign = scene.campaign
    for number, tier in TIERS.items():
        if number <= campaign.tier or campaign.points < tier.points:
            continue
        if scene.switched("crew-tier-gate") and number not in campaign.milestones:
            tell(EVERYONE, lambda: f"Crew Tier {number} waits until {tier.milestone}.")
            return
        campaign.tier = number
        tell(EVERYONE, lambda: f"Crew Tier {number}: {tier.name}", heading=True)
        tell(EVERYONE, lambda: tier.summary)


def enter(campaign: Campaign, holding: Holding) -> None:
    check_room(campaign.ledger, MOST_HOLDINGS, "entries in the ledger")
    campaign.ledger[new_id(holding.name, campaign.ledger)] = holding


def gain(campaign: Campaign, holding: Holding) -> None:
    early = list(_ahead_of_its_tier(campaign, holding))
    holding.new = True
    enter(campaign, holding)
    what = f"{holding.name}, a Tier {holding.tier} {holding.kind.title()}"
    tell(EVERYONE, lambda: f"The crew gains {what}.")
    if holding.kind == "claim" or (
        holding.kind == "contact" and holding.tier >= HIGH_VALUE_CONTACT
    ):
        campaign.earned.append(Award(holding.name, holding.tier))
    if early:
        tell(GM_ONLY, lambda: f"That is early for Crew Tier {campaign.tier}: {listed(early)}.")


def _ahead_of_its_tier(campaign: Campaign, holding: Holding) -> Iterator[str]:
    """These only warn, since a GM may offer anything early."""
    if holding.kind == "contact" and holding.tier == 4 and campaign.tier < CORPORATE:
        yield "Tier 4 Contacts come at Crew Tier 3"
    elif holding.kind == "contact" and holding.tier > 2 and campaign.tier < UNDERWORLD:
        yield "Underworld and Grey Fixer Contacts above Tier 2 come at Crew Tier 2"
    if holding.kind == "claim" and campaign.tier < CORPORATE:
        claims = [h for h in campaign.ledger.values() if h.kind == "claim" and h.status != "lost"]
        if len({campaign.district_of(h.territory) for h in [*claims, holding]} - {""}) > 1:
            yield "Claims in several districts come at Crew Tier 3"


def _gain_objections(campaign: Campaign, holding: Holding) -> Iterator[str]:
    if holding.kind == "contact":
        yield from lasting.objections(campaign, "market-freeze", at=holding.territory)


class GainHolding(CampaignEdit):
    name: Name = "New holding"
    kind: HoldingKind = "asset"
    tier: Tier = 1
    territory: Line = ""
    """With none, where the crew is."""
    summary: Annotated[Line, Meta(title="What it is good for")] = ""

    needs_input: ClassVar[bool] = True

    def label(self, state: Scene) -> str:
        return "Add it to the ledger"

    def _holding(self, campaign: Campaign) -> Holding:
        where = self.territory and find("territory", self.territory, campaign.territories)
        return Holding(
            name=self.name,
            kind=self.kind,
            tier=self.tier,
            territory=where or campaign.here,
            summary=self.summary,
        )

    def objections(self, state: Scene) -> Iterator[str]:
        return _gain_objections(state.campaign, self._holding(state.campaign))

    async def perform(self, state: Scene) -> None:
        gain(state.campaign, self._holding(state.campaign))


class GrantSpoil(ByGM):
    spoil: str

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        plan, ledger = state.campaign.plan, state.campaign.ledger
        spoils = plan.spoils if plan and plan.stage != "planning" else []
        ids = dict.fromkeys(slug(each.name) for each in spoils)
        return [cls(who, id) for id in ids if id and id not in ledger]

    def _holding(self, campaign: Campaign) -> Holding:
        assert campaign.plan
        return next(each for each in campaign.plan.spoils if slug(each.name) == self.spoil)

    def label(self, state: Scene) -> str:
        return f"The crew gains {self._holding(state.campaign).name}"

    def cost(self, state: Scene) -> str:
        holding = self._holding(state.campaign)
        return f"Tier {holding.tier} {holding.kind.title()}"

    def objections(self, state: Scene) -> Iterator[str]:
        return _gain_objections(state.campaign, self._holding(state.campaign))

    async def perform(self, state: Scene) -> None:
        holding = self._holding(state.campaign)
        assert state.campaign.plan
        state.campaign.plan.spoils.remove(holding)
        gain(state.campaign, holding)
