"""Mending damaged gear, with one's own hands or at a shop."""

from collections.abc import Iterable, Iterator
from typing import ClassVar, Self

from nightdeck.engine.events import tell
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.checks import skill_check
from nightdeck.games.beanstalk.effects import Modifier
from nightdeck.games.beanstalk.gear.belongings import Belonging, damage, damaged, owned
from nightdeck.games.beanstalk.gear.deeds import Errand, companions
from nightdeck.games.beanstalk.gear.market import credits
from nightdeck.games.beanstalk.network.state import Breaker
from nightdeck.games.beanstalk.pools import SkillCheck, difficulty
from nightdeck.games.beanstalk.rolling import roll_check
from nightdeck.games.beanstalk.spends import DESPAIR, Spend, Symbols, general_spends, threat
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.wear import DAMAGE_STEPS
from nightdeck.names import counted

PERCENT_OF_LIST = (0, 25, 50, 100, 100)
"""For each step of damage."""
PERCENT_PER_ADVANTAGE = 10


def repair_cost(price: int, wear: int, advantages: int = 0) -> int:
    discount = min(100, PERCENT_PER_ADVANTAGE * advantages)
    return price * PERCENT_OF_LIST[wear] * (100 - discount) // 100**2


def whose(actor: Character, owner: Character, belonging: Belonging) -> str:
    return belonging.name if owner is actor else f"{owner.name}'s {belonging.name}"


class _Mending(Errand):
    """Whoever sets it in hand pays for it."""

    owner: str
    item: str

    doing: ClassVar[str] = "A repair"

    def _belonging(self, scene: Scene) -> Belonging:
        return owned(scene.characters[self.owner])[self.item]

    def _name(self, scene: Scene) -> str:
        return whose(self.actor(scene), scene.characters[self.owner], self._belonging(scene))

    def _price(self, scene: Scene, advantages: int = 0) -> int:
        belonging = self._belonging(scene)
        return repair_cost(belonging.goods.price * belonging.count, belonging.wear, advantages)

    def _hours(self, scene: Scene) -> str:
        rank = self._belonging(scene).wear
        return f"{rank} to {2 * rank} hours"

    def cost(self, state: Scene) -> str:
        return f"{credits(self._price(state))}, {self._hours(state)}"

    def rule_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        belonging, price = self._belonging(scene), self._price(scene)
        if price > actor.credits:
            yield (
                f"Mending {DAMAGE_STEPS[belonging.wear]} costs {PERCENT_OF_LIST[belonging.wear]}%"
                f" of list, and {actor.name} is {credits(price - actor.credits)} short."
                " Sell something, or call in a favor."
            )

    def _mend(self, scene: Scene, price: int) -> None:
        actor, name, hours = self.actor(scene), self._name(scene), self._hours(scene)
        paid = _charge(actor, price)
        self._belonging(scene).wear = 0
        tell(actor.insiders, lambda: f"{name} is mended in {hours}. {actor.name} pays {paid}.")


def _charge(payer: Character, price: int) -> str:
    """The GM may have allowed what they cannot afford."""
    paid = min(price, payer.credits)
    payer.credits -= paid
    return credits(paid)


class HireRepair(_Mending):
    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        return [cls(who, who, each.id) for each in damaged(state.characters[who])]

    def label(self, state: Scene) -> str:
        return f"Have a shop repair {self._name(state)}"

    async def resolve(self, scene: Scene, actor: Character) -> None:
        self._mend(scene, self._price(scene))


class RepairGear(_Mending):
    """Programs are mended with Sysops, on the Network."""

    rushed: ClassVar[bool] = False

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        actor = state.characters[who]
        return [
            cls(who, owner.id, each.id)
            for owner in (actor, *companions(state, actor))
            for each in damaged(owner)
            if not isinstance(each.thing, Breaker)
        ]

    def label(self, state: Scene) -> str:
        return f"{'Rush a repair of' if self.rushed else 'Repair'} {self._name(state)}"

    def preview(self, state: Scene, seat: str) -> SkillCheck:
        actor, wear = self.actor(state), self._belonging(state).wear
        modifiers = [
            difficulty(wear, DAMAGE_STEPS[wear]),
            ("Rushed", Modifier(difficulty=int(self.rushed))),
            ("No toolkit", Modifier(difficulty=int(not actor.carried("toolkit")))),
        ]
        title = self.label(state)
        return skill_check(state, actor, "mechanics", *modifiers, name="repair-gear", title=title)

    async def resolve(self, scene: Scene, actor: Character) -> None:
        check = self.preview(scene, actor.seat)
        check, result = await roll_check(scene, actor, check, audience=actor.insiders)
        if result.passed:
            self._mend(scene, self._price(scene, result.advantages))
            result = result._replace(advantage=min(0, result.advantage))
        else:
            tell(actor.insiders, lambda: f"{self._name(scene)} is no better.")
        symbols = Symbols(scene, actor, result, actor.insiders, check)
        await symbols.spend(lambda: self._spends(scene, actor, failed=not result.passed))

    def _spends(self, scene: Scene, actor: Character, *, failed: bool) -> Iterator[Spend]:
        def waste() -> None:
            paid = _charge(actor, self._price(scene))
            tell(actor.insiders, lambda: f"{actor.name} loses {paid} in parts.")

        def worsen() -> None:
            damage(scene.characters[self.owner], self._belonging(scene), seen=False)

        if failed:
            yield Spend("waste", "The parts are wasted", threat(1), waste, once=True)
            yield Spend("worsen", "It is damaged one step more", DESPAIR, worsen, once=True)
        yield from general_spends(scene, actor)


class RushRepair(RepairGear):
    rushed: ClassVar[bool] = True

    def _hours(self, scene: Scene) -> str:
        return f"under {counted(self._belonging(scene).wear, 'hour')}"
