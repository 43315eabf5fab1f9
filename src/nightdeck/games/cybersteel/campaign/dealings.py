"""Selling, buying, calling on the ledger and crossing the city: where lasting effects bite.

The book prints no prices. The table states them, in the crew's resources.
"""

from collections.abc import Iterable, Iterator
from typing import Annotated, ClassVar, Literal, Self

from msgspec import Meta

from nightdeck.engine.events import EVERYONE, tell
from nightdeck.engine.requests import Option, ask
from nightdeck.engine.state import MOST_COUNT, Count, Line
from nightdeck.games.cybersteel.campaign import lasting
from nightdeck.games.cybersteel.campaign.common import ByCrew, ByGM, at_leisure, spokesman
from nightdeck.games.cybersteel.campaign.state import Campaign, Holding, Tier
from nightdeck.games.cybersteel.state import Scene
from nightdeck.names import counted, find

Ware = Literal["gear", "restock", "parts", "repair", "bribe", "favour", "handle", "relay", "data"]
NO_RESTOCK_FROM, FROZEN_FROM = 2, 3


def _pay(campaign: Campaign, resources: int = 0, stress: int = 0) -> None:
    campaign.resources = max(0, min(MOST_COUNT, campaign.resources - resources))
    campaign.stress = min(MOST_COUNT, campaign.stress + stress)


class _Dealing(ByCrew):
    for_bots: ClassVar[bool] = False

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        return [cls(who)] if state.campaign.here and at_leisure(state, who) else []


class Fence(_Dealing):
    goods: Line = ""
    worth: Annotated[Count, Meta(title="Their worth, in resources")] = 1

    def label(self, state: Scene) -> str:
        return "Fence stolen goods"

    def objections(self, state: Scene) -> Iterator[str]:
        return lasting.objections(state.campaign, "no-fencing")

    async def perform(self, state: Scene) -> None:
        paid = self.worth // 2 if lasting.spend(state.campaign, "half-price") else self.worth
        _pay(state.campaign, -paid)
        goods = self.goods or "stolen goods"
        tell(EVERYONE, lambda: f"The crew fences {goods} for {counted(paid, 'resource')}.")


class Buy(_Dealing):
    ware: Annotated[Ware, Meta(title="What")] = "gear"
    tier: Tier = 1
    price: Annotated[Count, Meta(title="Price, in resources")] = 0
    maker: Line = ""
    """The faction whose product it is, if any."""

    def label(self, state: Scene) -> str:
        return "Buy it"

    def objections(self, state: Scene) -> Iterator[str]:
        campaign = state.campaign
        if self.ware == "restock" and self.tier >= NO_RESTOCK_FROM:
            yield from lasting.objections(campaign, "no-restock")
        if self.ware in ("gear", "restock") and self.tier >= FROZEN_FROM:
            yield from lasting.objections(campaign, "market-freeze")
        if self.ware in ("handle", "relay", "data"):
            yield from lasting.objections(campaign, "market-locked")
        if self.maker and self.ware not in ("bribe", "favour"):
            maker = find("faction", self.maker, campaign.factions)
            cuts = lasting.in_force(campaign, "line-cut")
            yield from (lasting.cited(campaign, cut) for cut in cuts if cut.faction == maker)
        if self.price > campaign.resources:
            purse = counted(campaign.resources, "resource")
            yield f"It costs {self.price}, and the crew has {purse}."

    async def perform(self, state: Scene) -> None:
        campaign, buyer = state.campaign, state.characters[self.who]
        price, stress = self.price, 0
        if taxes := lasting.in_force(campaign, "surcharge"):
            lasting.cite(campaign, taxes[0])
            options = [Option("resource", "1 more resource"), Option("stress", "1 Stress")]
            can_choose = campaign.resources > price
            question = f"How is the {taxes[0].result} paid?"
            if can_choose and (await ask(buyer, "surcharge", question, options)).id == "resource":
                price += 1
            else:
                stress = 1
        _pay(campaign, price, stress)
        paid = counted(price, "resource") + " and 1 Stress" * stress
        tell(EVERYONE, lambda: f"{buyer.name} pays {paid}: {self.ware}, Tier {self.tier}.")


def _stress_of(campaign: Campaign, holding: Holding) -> int:
    if holding.kind != "contact":
        return 0
    dearer = lasting.in_force(campaign, "dear-contacts", at=holding.territory)
    return campaign.house.contact_stress + bool(dearer)


def hindrances(campaign: Campaign, holding: Holding) -> Iterator[str]:
    """Why it cannot be used."""
    if holding.status not in ("held", "void"):
        yield f"{holding.name} is {holding.status}{holding.why and f': {holding.why}'}."
    if holding.kind == "credential":
        yield from lasting.objections(campaign, "permits", "papers", at=holding.territory)
    elif holding.kind in ("claim", "asset", "safehouse", "vehicle"):
        yield from lasting.objections(campaign, "frozen", at=holding.territory)


class CallOn(_Dealing):
    holding: str

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        ledger = state.campaign.ledger if at_leisure(state, who) else {}
        return [cls(who, id) for id, each in ledger.items() if each.status != "lost"]

    def subject(self) -> str:
        return f"campaign:holding:{self.holding}"

    def label(self, state: Scene) -> str:
        holding = state.campaign.ledger[self.holding]
        return f"{'Call on' if holding.kind == 'contact' else 'Use'} {holding.name}"

    def cost(self, state: Scene) -> str:
        stress = _stress_of(state.campaign, state.campaign.ledger[self.holding])
        return f"{stress} Stress" if stress else ""

    def objections(self, state: Scene) -> Iterator[str]:
        return hindrances(state.campaign, state.campaign.ledger[self.holding])

    async def perform(self, state: Scene) -> None:
        campaign, user = state.campaign, state.characters[self.who]
        holding = campaign.ledger[self.holding]
        if holding.status == "void":
            tell(EVERYONE, lambda: f"{holding.name} fails this check: {holding.why}.")
            holding.status, holding.why = "held", ""
            return
        if stress := _stress_of(campaign, holding):
            dearer = lasting.in_force(campaign, "dear-contacts", at=holding.territory)
            lasting.cite(campaign, *dearer[:1])
            _pay(campaign, stress=stress)
        price = f", for {stress} Stress" if stress else ""
        tell(EVERYONE, lambda: f"{user.name} turns to {holding.name}{price}.")


def entry_objections(campaign: Campaign, territory: str) -> Iterator[str]:
    return lasting.objections(campaign, "barred", "site-lost", at=territory)


async def travel(scene: Scene, to: str) -> None:
    """Logging in to the Agora, or out of it, passes no checkpoint."""
    campaign = scene.campaign
    left, campaign.here = campaign.here, to
    if left == to:
        return
    tell(EVERYONE, lambda: f"The crew goes to {campaign.territories[to].name}.")
    virtual = any(campaign.territories[id].agora for id in (left, to))
    if virtual or campaign.district_of(left) == campaign.district_of(to):
        return
    for side in (left, to):
        lasting.cite(campaign, *lasting.in_force(campaign, "flagged", at=side)[:1])
        for toll in lasting.in_force(campaign, "toll", at=side)[:1]:
            lasting.cite(campaign, toll)
            await _pay_toll(scene, campaign.district_of(side))


async def _pay_toll(scene: Scene, district: str) -> None:
    campaign, bribe = scene.campaign, scene.campaign.house.bribe
    options = [Option("favour", "A favour", takes_note=True), Option("delay", "A delay")]
    if campaign.resources >= bribe:
        options.insert(0, Option("bribe", "A bribe", counted(bribe, "resource")))
    paid = await ask(spokesman(scene), "toll", f"What does {district}'s checkpoint get?", options)
    _pay(campaign, bribe * (paid.id == "bribe"))
    tell(EVERYONE, lambda: f"The crossing costs a {paid.id}. {paid.note}".strip())


class Travel(ByGM):
    to: str

    for_bots: ClassVar[bool] = False

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        places = () if state.round else state.campaign.territories
        return [cls(who, id) for id in places if id != state.campaign.here]

    def subject(self) -> str:
        return f"campaign:territory:{self.to}"

    def label(self, state: Scene) -> str:
        return f"The crew goes to {state.campaign.territories[self.to].name}"

    def objections(self, state: Scene) -> Iterator[str]:
        return entry_objections(state.campaign, self.to)

    async def perform(self, state: Scene) -> None:
        await travel(state, self.to)


class Inspect(ByGM):
    """The crew is stopped, and whatever is on file comes out."""

    for_bots: ClassVar[bool] = False

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        return [cls(who)] if state.campaign.lasting else []

    def label(self, state: Scene) -> str:
        return "The crew is stopped and inspected"

    async def perform(self, state: Scene) -> None:
        campaign = state.campaign
        tell(EVERYONE, lambda: "The crew is stopped and inspected.")
        found = lasting.in_force(campaign, "flagged", "serials", "permits", "papers")
        lasting.cite(campaign, *found)
        if not (lasting.spend(campaign, "record") or found):
            tell(EVERYONE, lambda: "Nothing comes up.")
