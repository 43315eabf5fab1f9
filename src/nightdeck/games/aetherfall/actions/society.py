"""Buying things, being paid, and what passes between game nights."""

from collections.abc import Iterable, Iterator
from typing import Annotated, ClassVar, Literal, Self

from msgspec import Meta

from nightdeck.engine.catalog import Entry
from nightdeck.engine.edits import Edit
from nightdeck.engine.events import EVERYONE, tell
from nightdeck.engine.requests import Option, offer
from nightdeck.engine.schema import one_of
from nightdeck.engine.state import THE_GM, Line
from nightdeck.engine.sums import Term
from nightdeck.games.aetherfall import economy, ranges, rolls, sheet
from nightdeck.games.aetherfall.actions.base import ByTheGM, Deed, others_here
from nightdeck.games.aetherfall.catalog import COST_TIERS, LEDGER, PAYOUTS, Points
from nightdeck.games.aetherfall.characters import Character, Station
from nightdeck.games.aetherfall.checks import PercentileCheck, disposition_modifier
from nightdeck.games.aetherfall.consequences import fail_forward
from nightdeck.games.aetherfall.state import BackingLevel, Scene

Approach = Literal["etiquette", "streetwise", "persuasion", "deception"]
_TIERS = {id: Entry(name=f"Tier {it.level}, {it.name}") for id, it in COST_TIERS.items()}


class Buy(Deed):
    """At or under one's Station it is granted, one tier above takes a check, and more a story."""

    item: Annotated[Line, Meta(title="What")] = ""
    tier: Annotated[str, one_of("Cost Tier", _TIERS), Meta(title="Its Cost Tier")] = "common"
    skill: Annotated[Approach, Meta(title="How, if it takes a check")] = "persuasion"
    modifier: Annotated[Points, Meta(title="Other modifiers")] = 0
    lent: Annotated[bool, Meta(title="A Flush Society lends Station")] = False
    level: Annotated[Station | None, Meta(title="A Cost Tier that is not listed")] = None

    for_bots: ClassVar[bool] = False

    @classmethod
    def aims(cls, scene: Scene, me: Character) -> Iterable[Self]:
        return [cls(me.id)] if me.player else []

    def subject(self) -> str:
        return "society"

    def label(self, state: Scene) -> str:
        return "Buy"

    def _level(self) -> int:
        return COST_TIERS[self.tier].level if self.level is None else self.level

    def _tier_name(self) -> str:
        names = (tier.name for tier in COST_TIERS.values() if tier.level == self._level())
        return next(names, f"Cost Tier {self._level()}")

    def _above(self, scene: Scene, me: Character) -> int:
        means = economy.station(scene, me) + economy.STATION_LOAN * self.lent
        return self._level() - means

    def hindrances(self, scene: Scene, me: Character) -> Iterator[str]:
        yield from ranges.outside(ranges.COST_TIER, self.level)
        if self.lent and scene.society.ledger != "flush":
            yield "Only a Flush Society can lend Station."
        if (above := self._above(scene, me)) > 1:
            yield (
                f"{self._tier_name()} is {above} tiers above {me.name}'s Station. "
                "That takes a patron, a debt, a score or a sacrifice."
            )

    def modifiers(self, scene: Scene) -> list[Term]:
        return [("Above one's Station", economy.STATION_CHECK), ("Situation", self.modifier)]

    def check(self, scene: Scene, me: Character) -> PercentileCheck | None:
        if self._above(scene, me) != 1:
            return None
        terms = self.modifiers(scene)
        return sheet.skill_check(
            scene, me, self.skill, *terms, name="station", about="Station check"
        )

    async def do(self, scene: Scene, me: Character) -> None:
        check = self.check(scene, me)
        what = f"{self.item or 'something'} ({self._tier_name()})"
        if check is None or (await rolls.make(scene, me, check)).success:
            tell(EVERYONE, lambda: f"{me.name} gets {what}.")
        else:
            tell(EVERYONE, lambda: f"{me.name} cannot get {what}.")
            await fail_forward(scene, me)


class BuyFrom(Buy, kw_only=True):
    """A seller's disposition counts (ruling station-check)."""

    seller: str

    @classmethod
    def aims(cls, scene: Scene, me: Character) -> Iterable[Self]:
        return [cls(me.id, seller=npc.id) for npc in others_here(scene, me) if me.player]

    def subject(self) -> str:
        return f"{self.seller}/buy"

    def label(self, state: Scene) -> str:
        return f"Buy from {state.characters[self.seller].name}"

    def modifiers(self, scene: Scene) -> list[Term]:
        disposition, etiquette = (
            scene.characters[self.seller].disposition,
            self.skill == "etiquette",
        )
        attitude = disposition_modifier(scene.rulings, disposition, etiquette=etiquette)
        return [*super().modifiers(scene), attitude]


class Pay(ByTheGM):
    payout: str

    for_bots: ClassVar[bool] = False

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        return [cls(who, payout) for payout in PAYOUTS]

    def subject(self) -> str:
        return "society"

    def label(self, state: Scene) -> str:
        return f"Pay {PAYOUTS[self.payout].name}"

    def cost(self, state: Scene) -> str:
        return f"{PAYOUTS[self.payout].marks} marks"

    async def perform(self, state: Scene) -> None:
        payout = PAYOUTS[self.payout]
        tell(EVERYONE, lambda: f"The job pays {payout.name}: {self.cost(state)}.")
        economy.pay(state, payout)
        for member in state.party() if payout.may_raise_station else ():
            if member.station < economy.HIGHEST_STATION:
                rise = Option("rise", economy.station_name(member.station + 1))
                if await offer(THE_GM, f"Does {member.name}'s Station rise?", rise):
                    economy.set_station(state, member, member.station + 1)


class EndNight(Edit[Scene]):
    drift: Annotated[Literal["as-usual", "slowed", "hastened"], Meta(title="The Drift")] = (
        "as-usual"
    )

    def subject(self) -> str:
        return "society"

    def label(self, state: Scene) -> str:
        return "End the game night"

    async def perform(self, state: Scene) -> None:
        tell(EVERYONE, lambda: f"Game night {state.night} ends", heading=True)
        if self.drift == "hastened":
            economy.slide(state)
        elif self.drift == "as-usual" and not state.society.paid:
            economy.drift(state)
        state.night += 1
        state.society.paid = False


class SetLedger(Edit[Scene]):
    ledger: str

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        return [cls(who, step) for step in LEDGER if step != state.society.ledger]

    def subject(self) -> str:
        return "society"

    def label(self, state: Scene) -> str:
        return f"Make the Ledger {LEDGER[self.ledger].name}"

    async def perform(self, state: Scene) -> None:
        economy.set_ledger(state.society, economy.STEPS.index(self.ledger))


class SetBacking(Edit[Scene]):
    backing: BackingLevel = 3

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        return [cls(who, state.society.backing)]

    def subject(self) -> str:
        return "society"

    def label(self, state: Scene) -> str:
        return f"Set Backing to {self.backing}"

    def objections(self, state: Scene) -> Iterator[str]:
        return ranges.outside(ranges.BACKING_LEVEL, self.backing)

    async def perform(self, state: Scene) -> None:
        economy.set_backing(state, self.backing)


class SetStation(Edit[Scene]):
    member: str
    station: Station = 0

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        return [cls(who, member.id, member.station) for member in state.party()]

    def subject(self) -> str:
        return "society"

    def label(self, state: Scene) -> str:
        return f"Set {state.characters[self.member].name}'s Station to {self.station}"

    def objections(self, state: Scene) -> Iterator[str]:
        return ranges.outside(ranges.STATION, self.station)

    async def perform(self, state: Scene) -> None:
        economy.set_station(state, state.characters[self.member], self.station)
