"""Purchases: what they put on a sheet, and the lasting effects that bite."""

from collections import Counter
from collections.abc import Iterator
from math import ceil
from typing import Annotated, Literal

from msgspec import Meta

from nightdeck.engine.events import EVERYONE, tell
from nightdeck.engine.requests import Option, ask
from nightdeck.engine.state import Count, Line, Piece
from nightdeck.games.cybersteel import goods
from nightdeck.games.cybersteel.campaign import crew, lasting
from nightdeck.games.cybersteel.campaign.catalog import EffectKind, HoldingKind
from nightdeck.games.cybersteel.campaign.common import Dealing, pay
from nightdeck.games.cybersteel.campaign.state import Campaign, Holding, Lasting
from nightdeck.games.cybersteel.combatants import Combatant
from nightdeck.games.cybersteel.effects import MOST_AMOUNT
from nightdeck.games.cybersteel.gm_tools import give_control, join
from nightdeck.games.cybersteel.goods import Ware
from nightdeck.games.cybersteel.namesakes import free_name
from nightdeck.games.cybersteel.scenes import crew_of
from nightdeck.games.cybersteel.stat_blocks import MACHINES
from nightdeck.games.cybersteel.state import Scene
from nightdeck.names import counted, find, slug

Service = Literal["bribe", "favour", "handle", "relay", "data"]
_BARRED_FROM: dict[EffectKind, int] = {"frozen": 1, "no-restock": 2, "market-freeze": 3}
"""The lowest Gear Tier that each effect keeps off the market."""
_IN_THE_LEDGER: dict[Service, HoldingKind] = {"handle": "handle", "data": "asset"}


def on_sale(scene: Scene) -> dict[str, Ware]:
    """An entry of the GM's own may be a secret until it is stocked, or the crew carries one."""
    known = {*goods.BOOK_WARES, *scene.campaign.stocked.ids}
    known.update(*(goods.carried(scene, each) for each in scene.operators()))
    return {id: ware for id, ware in goods.wares(scene).items() if id in known}


def price_of(campaign: Campaign, ware: Ware) -> int:
    return ceil(ware.sale.price * campaign.house.price_percent / 100)


def makers(campaign: Campaign, ware: str) -> list[str]:
    return [id for id, faction in campaign.factions.items() if ware in faction.products.ids]


def makers_of(campaign: Campaign, machine: Combatant) -> list[str]:
    """Whoever its sheet names or, failing that, has its model in a product line."""
    if not machine.maker:
        return makers(campaign, machine.model)
    return [id for id, each in campaign.factions.items() if slug(each.name) == slug(machine.maker)]


def flagged_machines(scene: Scene) -> Iterator[tuple[Lasting, Combatant]]:
    """The crew's own that read as stolen, each with the effect that flags it."""
    effects = {effect.faction: effect for effect in lasting.in_force(scene.campaign, "serials")}
    for each in crew_of(scene).values() if effects else ():
        if each.is_machine and not each.left:
            flags = [effects[id] for id in makers_of(scene.campaign, each) if id in effects]
            yield from ((effect, each) for effect in flags[:1])


def flagged(scene: Scene, holder: Combatant) -> Iterator[tuple[Lasting, Counter[str]]]:
    """What they carry that reads as stolen, by the effect that flags it."""
    for effect in lasting.in_force(scene.campaign, "serials"):
        line = scene.campaign.factions[effect.faction].products.ids if effect.faction else []
        held = goods.carried(scene, holder).items()
        if theirs := Counter({id: number for id, number in held if id in line}):
            yield effect, theirs


def line_cuts(campaign: Campaign, factions: list[str]) -> Iterator[str]:
    cuts = lasting.in_force(campaign, "line-cut")
    return (lasting.cited(campaign, cut) for cut in cuts if cut.faction in factions)


async def charge(campaign: Campaign, buyer: Piece, price: int, at: str = "") -> str:
    """The price and any tax on it. Returns what was paid, in words."""
    stress = 0
    for tax in lasting.in_force(campaign, "surcharge", at=at)[:1]:
        lasting.cite(campaign, tax)
        options = [Option("resource", "1 more resource"), Option("stress", "1 Stress")]
        can_choose, question = campaign.resources > price, f"How is the {tax.result} paid?"
        if can_choose and (await ask(buyer, "surcharge", question, options)).id == "resource":
            price += 1
        else:
            stress = 1
    pay(campaign, price, stress)
    return counted(price, "resource") + " and 1 Stress" * stress


class _Purchase(Dealing):
    def price_in(self, scene: Scene) -> int:
        raise NotImplementedError

    def bars(self, scene: Scene) -> Iterator[str]:
        raise NotImplementedError

    def deliver(self, scene: Scene, buyer: Combatant) -> str:
        """Hand it over, and say what it was."""
        raise NotImplementedError

    def objections(self, state: Scene) -> Iterator[str]:
        yield from self.bars(state)
        if (price := self.price_in(state)) > state.campaign.resources:
            purse = counted(state.campaign.resources, "resource")
            yield f"It costs {price}, and the crew has {purse}."

    async def perform(self, state: Scene) -> None:
        campaign, buyer = state.campaign, state.characters[self.who]
        paid = await charge(campaign, buyer, self.price_in(state))
        what = self.deliver(state, buyer)
        tell(EVERYONE, lambda: f"{buyer.name} pays {paid} for {what}.")


class Listed(_Purchase):
    """Its price is known before anything is filled in."""

    def cost(self, state: Scene) -> str:
        taxes = [f"+1 {tax.result}" for tax in lasting.in_force(state.campaign, "surcharge")[:1]]
        return ", ".join([counted(self.price_in(state), "resource"), *taxes])


class BuyGear(Listed):
    ware: Line = "medical-kit"

    def _ware(self, scene: Scene) -> Ware:
        stock = goods.BOOK_WARES if self.ware in goods.BOOK_WARES else on_sale(scene)
        return stock[find("ware", self.ware, stock)]

    def label(self, state: Scene) -> str:
        return f"Buy {self._ware(state).name}"

    def price_in(self, scene: Scene) -> int:
        return price_of(scene.campaign, self._ware(scene))

    def bars(self, scene: Scene) -> Iterator[str]:
        campaign, ware = scene.campaign, self._ware(scene)
        kinds = [kind for kind, tier in _BARRED_FROM.items() if ware.sale.tier >= tier]
        yield from lasting.objections(campaign, *kinds)
        yield from line_cuts(campaign, makers(campaign, ware.id))

    def deliver(self, scene: Scene, buyer: Combatant) -> str:
        ware = self._ware(scene)
        if ware.shelf == "machine":
            # Under its plain name, a number after it would give away a secret one of its kind.
            name = f"{buyer.name[:25]}'s {ware.name[:30]}"
            block = (MACHINES | scene.own.machine)[ware.id]
            give_control(join(scene, block, name, "crew"), buyer)
        else:
            goods.give(buyer, ware)
        return ware.name


class Buy(_Purchase):
    """What has no list price. The table states one."""

    ware: Annotated[Service, Meta(title="What")] = "bribe"
    name: Annotated[str, Meta(max_length=50, title="Its name, or whom it is for")] = ""
    price: Annotated[Count, Meta(title="Price, in resources")] = 1

    def label(self, state: Scene) -> str:
        return "Pay for it"

    def price_in(self, scene: Scene) -> int:
        return self.price

    def bars(self, scene: Scene) -> Iterator[str]:
        if self.ware not in ("bribe", "favour"):
            locks = lasting.in_scene(scene, "market-locked")
            yield from (lasting.cited(scene.campaign, lock) for lock in locks)

    def deliver(self, scene: Scene, buyer: Combatant) -> str:
        campaign = scene.campaign
        if self.ware == "relay":
            buyer.link.relays = min(MOST_AMOUNT, buyer.link.relays + 1)
        elif kind := _IN_THE_LEDGER.get(self.ware):
            name = free_name(self.name or f"Bought {self.ware}", campaign.ledger)
            crew.gain(campaign, Holding(name=name, kind=kind, territory=campaign.here))
        return "a " * (self.ware != "data") + self.ware + (self.name and f" ({self.name})")
