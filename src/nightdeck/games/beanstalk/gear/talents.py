"""The talents of tinkerers, scroungers and the heavily wired."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import ClassVar, Self

from msgspec.structs import replace

from nightdeck.engine.events import tell
from nightdeck.engine.requests import Option, ask
from nightdeck.games.beanstalk.catalog import Talent, TalentCheck
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.combat.afflictions import for_rounds
from nightdeck.games.beanstalk.combat.menu import spend_as_usual, usual_spends
from nightdeck.games.beanstalk.combat.ranges import ENGAGED, distance
from nightdeck.games.beanstalk.effects import NO_CHANGE, Effect, Modifier, Timer
from nightdeck.games.beanstalk.gear.augments import extra, overcharge_rule, working
from nightdeck.games.beanstalk.gear.belongings import (
    Belonging,
    damage,
    damaged,
    goes_in_the_body,
    owned,
    patch,
)
from nightdeck.games.beanstalk.gear.catalog import ItemProfile, WeaponProfile
from nightdeck.games.beanstalk.gear.deeds import companions
from nightdeck.games.beanstalk.gear.giving import give, wares
from nightdeck.games.beanstalk.gear.repair import whose
from nightdeck.games.beanstalk.gear.state import Item
from nightdeck.games.beanstalk.network.state import Breaker
from nightdeck.games.beanstalk.pools import SkillCheck
from nightdeck.games.beanstalk.rolling import Tweak
from nightdeck.games.beanstalk.spends import (
    Spend,
    Symbols,
    advantage,
    narrate,
    roll_symbols,
    threat,
)
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.stats import ranks
from nightdeck.games.beanstalk.talents.checks import talent_check
from nightdeck.games.beanstalk.talents.tweaks import talent_tweak
from nightdeck.games.beanstalk.talents.use import TalentUse
from nightdeck.games.beanstalk.talents.windows import Preparing, passive
from nightdeck.games.beanstalk.wear import MAJOR
from nightdeck.names import counted

POCKET_PRICE = 100
POCKET_ENCUMBRANCE = 1


class DeepPockets(TalentUse):
    rule: ClassVar[str] = "deep-pockets"
    needs_encounter: ClassVar[bool] = False

    async def resolve(self, scene: Scene, actor: Character) -> None:
        small = {
            id: goods
            for id, goods in wares(scene.own).items()
            if isinstance(goods, ItemProfile | WeaponProfile)
            and goods.price < POCKET_PRICE
            and goods.encumbrance <= POCKET_ENCUMBRANCE
            and not (goods.restricted or goes_in_the_body(goods))
        }
        options = [Option(id, goods.name) for id, goods in small.items()]
        options.append(Option("other-thing", "Something else", takes_note=True))
        chosen = await ask(actor, "pockets", "What turns up?", options)
        found = chosen.note or "just the thing"
        if chosen.id in small:
            give(actor, chosen.id, scene.own)
            found = small[chosen.id].name
        tell(actor.witnesses, lambda: f"{actor.name} finds in a pocket: {found}.")


@passive("inventor", Preparing)
def inventor(preparing: Preparing, ranks: int) -> Iterator[Tweak]:
    """Only the roller can say that a plain Mechanics check builds or modifies something."""
    if preparing.check.name == "mechanics":
        roller, gain = preparing.roller, f"+{ranks} Boost to build or modify"
        talent = roller.talent("inventor")
        yield from talent_tweak(preparing.scene, roller, talent, gain, Modifier(boost=ranks))


class _Patching(TalentUse):
    owner: str
    item: str

    @classmethod
    def uses(cls, scene: Scene, holder: Character) -> Iterable[Self]:
        return [
            cls(holder.id, owner.id, each.id)
            for owner in (holder, *companions(scene, holder))
            for each in damaged(owner)
            if not (each.stashed or isinstance(each.thing, Breaker))
        ]

    def subject(self) -> str:
        return self.owner or self.who

    def _belonging(self, scene: Scene) -> Belonging:
        return owned(scene.characters[self.owner])[self.item]

    def label(self, state: Scene) -> str:
        if not self.item:
            return super().label(state)
        name = whose(self.actor(state), state.characters[self.owner], self._belonging(state))
        return f"{self.entry(state).name}: {name}"


class QuickFix(_Patching):
    rule: ClassVar[str] = "quick-fix"

    def rule_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        owner = scene.characters[self.owner]
        if not ranks(scene, actor, "mechanics"):
            yield f"It lasts a round for each rank of Mechanics, and {actor.name} has none."
        if distance(scene, actor, owner) != ENGAGED:
            yield f"Quick Fix needs you to be engaged with {owner.name}."

    async def resolve(self, scene: Scene, actor: Character) -> None:
        owner, belonging = scene.characters[self.owner], self._belonging(scene)
        rounds = max(1, ranks(scene, actor, "mechanics"))
        timer = for_rounds(actor, rounds)
        patch(owner, belonging, self.entry(scene).name, timer, worsens=1)
        lasts = counted(rounds, "round")
        tell(owner.witnesses, lambda: f"{owner.name}'s {belonging.name} will work for {lasts}.")


class HowConvenient(_Patching):
    rule: ClassVar[str] = "how-convenient"
    needs_encounter: ClassVar[bool] = False

    @classmethod
    def uses(cls, scene: Scene, holder: Character) -> Iterable[Self]:
        if scene.published("how-convenient"):
            return [cls(holder.id, "", "")]
        return super().uses(scene, holder)

    def preview(self, state: Scene, seat: str) -> SkillCheck | None:
        return talent_check(state, self.actor(state), self.entry(state))

    async def resolve(self, scene: Scene, actor: Character) -> None:
        symbols = await _roll(self, scene, actor)
        if symbols and not symbols.result.passed:
            tell(actor.witnesses, lambda: "It comes to nothing.")
        elif self.item:
            owner, belonging = scene.characters[self.owner], self._belonging(scene)
            patch(owner, belonging, self.entry(scene).name)
            tell(owner.witnesses, lambda: f"{owner.name}'s {belonging.name} works, for now.")
        else:
            device = await narrate(actor, "Which device fails?")
            tell(actor.witnesses, lambda: f"It fails just then: {device or 'a device nearby'}.")
        if symbols:
            await spend_as_usual(symbols)


async def _roll(use: TalentUse, scene: Scene, actor: Character) -> Symbols | None:
    """The GM's own talent may call for no check, and then it simply works."""
    check = talent_check(scene, actor, use.entry(scene))
    return await roll_symbols(scene, actor, check) if check else None


def _has_more_to_give(item: Item) -> bool:
    profile = item.profile
    benefits = (
        profile.characteristics or profile.skills or profile.adds or profile.dice != NO_CHANGE
    )
    return profile.implant and bool(benefits)


class Overcharge(TalentUse):
    implant: str

    rule: ClassVar[str] = "overcharge"
    needs_encounter: ClassVar[bool] = False

    @classmethod
    def uses(cls, scene: Scene, holder: Character) -> Iterable[Self]:
        return [cls(holder.id, id) for id, item in working(holder) if _has_more_to_give(item)]

    def entry(self, scene: Scene) -> Talent:
        talent = super().entry(scene)
        if talent.check and scene.published("overcharge"):
            talent = replace(talent, check=TalentCheck("mechanics", talent.check.difficulty))
        improved = self.actor(scene).rank("overcharge-improved")
        if (
            improved
            and talent.activation == "action"
            and not scene.published("overcharge-improved")
        ):
            talent = replace(talent, activation="maneuver")
        return talent

    def label(self, state: Scene) -> str:
        return f"{self.entry(state).name}: {self.actor(state).items[self.implant].name}"

    def rule_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        for id, item in working(actor):
            if extra(actor, id):
                yield f"One implant at a time: {item.name} is overcharged until the encounter ends."

    def preview(self, state: Scene, seat: str) -> SkillCheck | None:
        return talent_check(state, self.actor(state), self.entry(state))

    async def resolve(self, scene: Scene, actor: Character) -> None:
        name = actor.items[self.implant].name
        symbols = await _roll(self, scene, actor)
        if not symbols or symbols.result.passed:
            actor.effects.append(Effect(f"Overcharged {name}", rule=overcharge_rule(self.implant)))
            tell(actor.witnesses, lambda: f"{actor.name} overcharges the {name}.")
        if symbols:
            await symbols.spend(partial(self._spends, symbols))

    def _spends(self, symbols: Symbols) -> Iterator[Spend]:
        actor = symbols.roller
        implant = owned(actor)[self.implant]

        def short_out() -> None:
            rule = overcharge_rule(self.implant)
            actor.shed(rule)
            damage(actor, implant, MAJOR - implant.wear)

        if actor.rank("overcharge-improved") and actor.turn:
            surge = Effect("Extra action", "extra-action", timer=Timer(1, actor.id))
            take = partial(actor.effects.append, surge)
            yield Spend("surge", "Take an extra action this turn", advantage(2), take, once=True)
        if implant.wear < MAJOR:
            yield Spend("short", f"The {implant.name} shorts out", threat(3), short_out)
        yield from usual_spends(symbols)
