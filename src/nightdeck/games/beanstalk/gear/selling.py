"""Selling, for a quarter of list price and up."""

from collections.abc import Iterable, Iterator
from typing import ClassVar, Self

from nightdeck.engine.events import tell
from nightdeck.engine.requests import Option, offer
from nightdeck.games.beanstalk.catalog import Goods
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.gear.belongings import Belonging, lasting_wear, owned
from nightdeck.games.beanstalk.gear.deeds import Errand, HowMany, at_hand, named, parting_objections
from nightdeck.games.beanstalk.gear.giving import take_away
from nightdeck.games.beanstalk.gear.market import Bargain, Search, attempt_key, credits
from nightdeck.games.beanstalk.gear.repair import repair_cost
from nightdeck.games.beanstalk.gear.state import MOST_CREDITS, Copied
from nightdeck.games.beanstalk.pools import SkillCheck, Stake
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.vehicles.garage import remove_vehicle
from nightdeck.games.beanstalk.wear import DESTROYED, MAJOR
from nightdeck.names import slug

MOST_QUARTERS = 3


class _Sale(Errand):
    doing: ClassVar[str] = "Selling"

    def _lot(self, scene: Scene) -> tuple[str, Goods | Copied, int]:
        """Its name, its entry, and the list price of all that is on offer."""
        raise NotImplementedError

    def _part_with(self, scene: Scene) -> None:
        raise NotImplementedError

    def _key(self, scene: Scene) -> str:
        return attempt_key(scene, "sell", slug(self._lot(scene)[0]))

    def label(self, state: Scene) -> str:
        return f"Sell {self._lot(state)[0]}"

    def cost(self, state: Scene) -> str:
        worth = self._lot(state)[2]
        return f"{credits(worth // 4)} to {credits(worth * MOST_QUARTERS // 4)}"

    def rule_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        if self._key(scene) in actor.used:
            yield (
                f"{actor.name} has had their one try at selling it here."
                " An ally can try, or try another place or the next session."
            )

    def preview(self, state: Scene, seat: str) -> SkillCheck:
        search = Search(state, self.actor(state), self._lot(state)[1])
        return search.check("sell", self.label(state)).staking(
            Stake("Half", lambda result: result.successes >= 2),
            Stake("Three quarters", lambda result: result.successes >= MOST_QUARTERS),
        )

    async def resolve(self, scene: Scene, actor: Character) -> None:
        name, goods, worth = self._lot(scene)
        bargain = Bargain(Search(scene, actor, goods), 0, selling=True)
        symbols = await bargain.roll(self.preview(scene, actor.seat))
        found = symbols.result.passed
        bargain.price = worth * min(MOST_QUARTERS, symbols.result.successes) // 4
        if not found:
            tell(actor.insiders, lambda: f"{actor.name} finds no buyer for {name}.")
        await bargain.haggle(symbols, on=found)
        bid = credits(bargain.agreed)
        question = f"A buyer offers {bid} for {name}."
        if found and await offer(actor, question, Option("sell", "Sell it", bid)):
            self._part_with(scene)
            actor.credits = min(MOST_CREDITS, actor.credits + bargain.agreed)
            tell(actor.insiders, lambda: f"{actor.name} sells {name} for {bid}.")
        else:
            actor.used[self._key(scene)] = "session"


class Sell(_Sale):
    item: str
    count: HowMany = 1

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        things = at_hand(state, who)
        return [cls(who, each.id) for each in things if each.goods.price and not each.in_the_body]

    def _belonging(self, scene: Scene) -> Belonging:
        return owned(self.actor(scene))[self.item]

    def _lot(self, scene: Scene) -> tuple[str, Goods | Copied, int]:
        belonging = self._belonging(scene)
        count, price = min(self.count, belonging.count), belonging.goods.price
        worth = price - repair_cost(price, lasting_wear(self.actor(scene), belonging))
        return named(belonging.name, count), belonging.goods, worth * count

    def _key(self, scene: Scene) -> str:
        return attempt_key(scene, "sell", slug(self._belonging(scene).name))

    def rule_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        belonging = self._belonging(scene)
        if (wear := lasting_wear(actor, belonging)) >= MAJOR:
            remedy = "It can only be thrown away." if wear == DESTROYED else "Repair it first."
            yield f"Nobody pays for a {belonging.name} that does not work. {remedy}"
        yield from parting_objections(belonging)
        yield from super().rule_objections(scene, actor)

    def _part_with(self, scene: Scene) -> None:
        take_away(self.actor(scene), self.item, self.count)


class SellVehicle(_Sale):
    vehicle: str

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        vehicles = state.traffic.vehicles.values()
        return [cls(who, each.id) for each in vehicles if each.owner == who and not each.destroyed]

    def _lot(self, scene: Scene) -> tuple[str, Goods | Copied, int]:
        vehicle = scene.traffic.vehicles[self.vehicle]
        worth = vehicle.profile.price - vehicle.hull * scene.traffic.hull_price
        return vehicle.name, vehicle.profile, max(0, worth)

    def rule_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        vehicle = scene.traffic.vehicles[self.vehicle]
        if vehicle.disabled or vehicle.harms:
            yield f"Nobody pays for a {vehicle.name} in that state. Repair it first."
        yield from super().rule_objections(scene, actor)

    def _part_with(self, scene: Scene) -> None:
        remove_vehicle(scene, scene.traffic.vehicles[self.vehicle])
