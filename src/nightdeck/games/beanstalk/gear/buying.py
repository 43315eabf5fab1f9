"""Buying: off the shelf, after a search, or on the black market."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import ClassVar, Self

from nightdeck.engine.events import tell
from nightdeck.engine.requests import Option, offer
from nightdeck.engine.state import Line
from nightdeck.errors import Impossible
from nightdeck.games.beanstalk.catalog import COMPUTERS, BreakerProfile, Goods, Interface
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.gear.catalog import ItemProfile, WeaponProfile
from nightdeck.games.beanstalk.gear.deeds import Errand, HowMany, named
from nightdeck.games.beanstalk.gear.giving import check_room, give, hindrances, wares
from nightdeck.games.beanstalk.gear.market import Bargain, Search, attempt_key, credits
from nightdeck.games.beanstalk.pools import SkillCheck
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.talents.use import opts_for
from nightdeck.games.beanstalk.vehicles.catalog import VEHICLES, VehicleProfile
from nightdeck.games.beanstalk.vehicles.garage import give_vehicle
from nightdeck.games.beanstalk.vehicles.state import MOST_VEHICLES
from nightdeck.names import find


def for_sale(scene: Scene) -> dict[str, Goods]:
    return {**wares(scene.own), **scene.own.vehicle, **VEHICLES}


def comes_in_stacks(goods: Goods) -> bool:
    if isinstance(goods, ItemProfile):
        return not (goods.implant or goods.g_mod)
    return isinstance(goods, WeaponProfile) and goods.single_use


def deliver(scene: Scene, owner: Character, id: str, count: int = 1) -> None:
    """A program for somebody with no computer, which only the GM can allow, comes on one."""
    if isinstance(goods := for_sale(scene)[id], VehicleProfile):
        give_vehicle(scene, owner, id)
        return
    if isinstance(goods, BreakerProfile | Interface) and not owner.rig:
        host = "pad" if isinstance(goods, Interface) or goods.fits_pad else "portable-rig"
        give(owner, host, scene.own)
        tell(owner.insiders, lambda: f"{goods.name} comes with a {COMPUTERS[host].name}.")
    give(owner, id, scene.own, count)


class Buy(Errand):
    item: Line = ""
    count: HowMany = 1

    needs_input: ClassVar[bool] = True
    doing: ClassVar[str] = "Shopping"
    haggles: ClassVar[bool] = False

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        return [] if state.characters[who].draft else [cls(who)]

    def subject(self) -> str:
        return f"{self.who}/shop"

    def _ware(self, scene: Scene) -> tuple[str, Goods, int]:
        """Its id, its entry and how many are wanted."""
        listed = for_sale(scene)
        id = find("item", self.item, listed)
        return id, listed[id], self.count if comes_in_stacks(listed[id]) else 1

    def label(self, state: Scene) -> str:
        verb = "Haggle for" if self.haggles else "Buy"
        if not self.item:
            return f"{verb} something"
        _, goods, count = self._ware(state)
        return f"{verb} {named(goods.name, count)}"

    def rule_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        if not self.item:
            return
        id, goods, count = self._ware(scene)
        yield from hindrances(actor, goods)
        if (short := goods.price * count - actor.credits) > 0:
            yield f"{actor.name} is {credits(short)} short. Sell something, or call in a favor."
        if attempt_key(scene, "buy", id) in actor.used:
            if not Search(scene, actor, goods).stocked:
                yield (
                    f"{actor.name} has had their one search for it here."
                    " An ally can look, or try another place or the next session."
                )
            elif self.haggles:
                yield "This shop has heard enough. It is still there at list price."

    def preview(self, state: Scene, seat: str) -> SkillCheck | None:
        if not self.item:
            return None
        return self._check(Search(state, self.actor(state), self._ware(state)[1]))

    def _check(self, search: Search) -> SkillCheck | None:
        if search.stocked and not self.haggles:
            return None
        name = self._ware(search.scene)[1].name
        return search.check("buy", f"{'Haggle for' if search.stocked else 'Find'} {name}")

    async def resolve(self, scene: Scene, actor: Character) -> None:
        id, goods, count = self._ware(scene)
        _check_room(scene, actor, goods)
        search = await _ask_around(Search(scene, actor, goods))
        bargain = Bargain(search, goods.price * count)
        what = named(goods.name, count)
        if (check := self._check(search)) and not await _strike(bargain, check, id, what):
            return
        # The GM may have allowed what they cannot afford.
        paid = min(bargain.agreed, actor.credits)
        actor.credits -= paid
        deliver(scene, actor, id, count)
        tell(actor.insiders, lambda: f"{actor.name} buys {what} for {credits(paid)}.")


class Haggle(Buy):
    """For goods on the shelf. A failure leaves them there at list price."""

    haggles: ClassVar[bool] = True


class BuyFromStock(Buy):
    """It needs no check, and so does not wait for another seat to finish."""

    is_edit: ClassVar[bool] = True

    async def resolve(self, scene: Scene, actor: Character) -> None:
        goods = self._ware(scene)[1]
        if not Search(scene, actor, goods).stocked:
            raise Impossible(f"No shop here stocks {goods.name}. Look for a seller instead.")
        await super().resolve(scene, actor)


def _check_room(scene: Scene, buyer: Character, goods: Goods) -> None:
    if not isinstance(goods, VehicleProfile):
        check_room(buyer)
    elif len(scene.traffic.vehicles) >= MOST_VEHICLES:
        raise Impossible("The scene can hold no more vehicles. The GM can remove one.")


async def _ask_around(search: Search) -> Search:
    buyer = search.character
    ranks = buyer.rank("know-somebody")
    if not ranks or search.black_market or search.stocked:
        return search
    eased = replace(search, contacts=ranks)
    if eased.stocked or eased.check("", "").pool != search.check("", "").pool:
        question = f"Its rarity here is {search.rarity.value}."
        gain = f"make it {eased.rarity.value}{', with no check' * eased.stocked}"
        if await opts_for(search.scene, buyer, "know-somebody", question, gain):
            return eased
    return search


async def _strike(bargain: Bargain, check: SkillCheck, id: str, what: str) -> bool:
    """Roll, and give whether a deal comes of it."""
    search, buyer = bargain.search, bargain.search.character
    symbols = await bargain.roll(check)
    found = symbols.result.passed or search.stocked
    if not found:
        tell(buyer.insiders, lambda: f"{buyer.name} finds no {what} for sale here.")
    await bargain.haggle(symbols, on=found)
    deal = found and await _accepts(bargain, what)
    if search.stocked or not deal:
        buyer.used[attempt_key(search.scene, "buy", id)] = "session"
    return deal


async def _accepts(bargain: Bargain, what: str) -> bool:
    buyer, asked = bargain.search.character, credits(bargain.agreed)
    if bargain.agreed <= bargain.price:
        return True
    option = Option("pay", "Pay it", asked)
    affordable = bargain.agreed <= buyer.credits or bargain.price > buyer.credits
    if affordable and await offer(buyer, f"The seller wants {asked} for {what}.", option):
        return True
    tell(buyer.insiders, lambda: f"At {asked}, {buyer.name} leaves without {what}.")
    return False
