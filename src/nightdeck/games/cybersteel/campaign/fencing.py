"""Selling loot and gear to a fence."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Self

from msgspec import Meta

from nightdeck.engine.events import EVERYONE, tell
from nightdeck.engine.state import Count, Line
from nightdeck.games.cybersteel import goods
from nightdeck.games.cybersteel.campaign import lasting
from nightdeck.games.cybersteel.campaign.common import Dealing, can_deal, pay
from nightdeck.games.cybersteel.campaign.market import price_of
from nightdeck.games.cybersteel.campaign.state import Campaign
from nightdeck.games.cybersteel.state import Scene
from nightdeck.names import counted


def _fence(campaign: Campaign, what: str, worth: int) -> None:
    paid = worth // 2 if lasting.spend(campaign, "half-price") else worth
    pay(campaign, -paid)
    tell(EVERYONE, lambda: f"The crew fences {what} for {counted(paid, 'resource')}.")


class _Sale(Dealing):
    def objections(self, state: Scene) -> Iterator[str]:
        return lasting.objections(state.campaign, "no-fencing")


class Fence(_Sale):
    """Loot that is on no sheet."""

    goods: Line = ""
    worth: Annotated[Count, Meta(title="Their worth, in resources")] = 1

    def label(self, state: Scene) -> str:
        return "Fence stolen goods"

    async def perform(self, state: Scene) -> None:
        _fence(state.campaign, self.goods or "stolen goods", self.worth)


class FenceGear(_Sale):
    ware: str

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        if not can_deal(state, who):
            return []
        return [cls(who, id) for id in goods.carried(state, state.characters[who])]

    def _worth(self, scene: Scene) -> int:
        price = price_of(scene.campaign, goods.wares(scene)[self.ware])
        return price * scene.campaign.house.fence_percent // 100

    def label(self, state: Scene) -> str:
        return f"Fence {goods.wares(state)[self.ware].name}"

    def cost(self, state: Scene) -> str:
        halved = bool(lasting.in_force(state.campaign, "half-price"))
        return f"+{self._worth(state) // (1 + halved)}{', at half price' * halved}"

    async def perform(self, state: Scene) -> None:
        seller, ware = state.characters[self.who], goods.wares(state)[self.ware]
        goods.take(seller, ware)
        _fence(state.campaign, f"{seller.name}'s {ware.name}", self._worth(state))
