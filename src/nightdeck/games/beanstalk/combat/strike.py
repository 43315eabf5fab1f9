"""An attack on a character: its hits, what it can do to them, and the Critical Injuries."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import ClassVar, Self

from nightdeck.engine.events import tell
from nightdeck.engine.requests import Option, offer
from nightdeck.engine.state import THE_GM
from nightdeck.engine.sums import Sum, Term
from nightdeck.games.beanstalk.catalog import FORMIDABLE
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.combat import afflictions, criticals, strike_spends, weapons
from nightdeck.games.beanstalk.combat.attack_check import (
    attack_check,
    deals_strain,
    in_the_line_of_fire,
    soak_against,
    stakes,
)
from nightdeck.games.beanstalk.combat.harm import suffer, update_condition
from nightdeck.games.beanstalk.combat.menu import combat_spends
from nightdeck.games.beanstalk.combat.ranges import SHORT, distance, engaged_with
from nightdeck.games.beanstalk.combat.salvo import Salvo
from nightdeck.games.beanstalk.combat.windows import Hit, Injured, Struck, Weathered
from nightdeck.games.beanstalk.dice import Result
from nightdeck.games.beanstalk.gear.belongings import Belonging, damageable
from nightdeck.games.beanstalk.pools import SkillCheck
from nightdeck.games.beanstalk.social.composure import truce_objections
from nightdeck.games.beanstalk.spends import DESPAIR, Spend, Symbols, advantage, pick_character
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.talents.windows import RoundEnds, react, reaction
from nightdeck.games.beanstalk.vehicles.stats import shelter_objections


@dataclass
class Strike(Salvo[Character]):
    unseen: bool = False
    """Its source must not be named, so the GM rolls its Critical Injuries."""

    homing: ClassVar[str] = "homing"
    breaks_free_with: ClassVar[str] = "athletics"

    def __post_init__(self) -> None:
        super().__post_init__()
        self.landed: list[Hit] = []
        self.owed_criticals: list[Character] = []
        """Those whom it took past their wound threshold."""
        self.injuries: list[tuple[str, str]] = []
        """The id of each victim, and of the Critical Injury that it dealt them."""
        self._note_the_target()

    def _note_the_target(self) -> None:
        """As they stand ahead of the first hit's harm."""
        target = self.target
        self._unharmed = target.wounds, target.strain
        self._members = target.members
        self._was_out = target.out_from_wounds, target.out_from_strain, list(target.falls)
        self._aim, self._fury = (target.aimed, target.called_shot), target.under("berserking")

    @classmethod
    def recall(cls, scene: Scene, attacker: Character, weapon: str, target: str) -> Self | None:
        victim, launcher = scene.characters.get(target), attacker.weapons.get(weapon)
        if not (launcher and victim and victim.alive) or victim.left:
            return None
        return cls(scene, attacker, launcher, victim)

    def check(self, *tagged: str) -> SkillCheck:
        scene, weapon, target = self.scene, self.weapon, self.target
        check = attack_check(scene, self.attacker, weapon, target, *tagged)
        return check.staking(*stakes(scene, weapon, target, self.damage))

    async def roll(self, check: SkillCheck) -> None:
        aimed_at = self.target
        await super().roll(check)
        if (aimed_at.id, "overpowered") in self.injuries and await self._presses_on():
            assert self.symbols.check
            await replace(self, target=aimed_at, hits=0).roll(self.symbols.check)

    async def _presses_on(self) -> bool:
        attacker, target = self.attacker, self.target
        unready = any(weapons.weapon_objections(self.scene, attacker, self.weapon))
        if unready or target.dead or not attacker.able:
            return False
        again = Option("again", "Attack again, with the same pool")
        return await offer(attacker, f"{target.name} is Overpowered.", again)

    async def play_out(self, check: SkillCheck, result: Result) -> None:
        await super().play_out(check, result)
        for hit in {hit.target.id: hit for hit in self.landed if hit.parried}.values():
            await react(hit.target, Weathered(self, hit))

    async def land(self) -> None:
        shot = self.is_combat_check and not self.weapon.melee and self.symbols.charge(DESPAIR)
        if shot and (bystanders := in_the_line_of_fire(self.scene, self.attacker, self.target)):
            await self.symbols.buy(Spend("stray", "The shot strikes an ally instead", DESPAIR))
            self.target = await pick_character(THE_GM, "Who is hit?", bystanders)
        await self.connect()

    async def connect(self) -> None:
        await super().land()
        grip, target = self.rating("tractor"), self.target
        if grip and target.able and target.silhouette <= grip:
            afflictions.ensnare(target, None, difficulty=min(grip, FORMIDABLE))

    def soak(self, target: Character) -> int:
        return soak_against(self.scene, target, self.weapon)

    async def hit(self, target: Character, dealt: Sum, *, blast: bool = False) -> None:
        """Each is soaked by itself."""
        if blast and not target.members:
            return
        tell(self.audience, lambda: f"{target.name} is hit for {dealt.value} ({dealt}).")
        melee = self.weapon.melee and not blast
        hit = Hit(self.scene, target, melee, dealt.value, self.soak(target), self.result)
        await react(target, hit)
        if not self.hits:
            self._note_the_target()  # Whatever a Dodge or a Parry has cost stays paid.
        self.hits += 1
        self.landed.append(hit)

        cause = f"{hit.damage} damage less {hit.soak} soak"
        if not hit.harm:
            unhurt = f"{target.name} is unhurt"
            tell(target.insiders, lambda: f"{unhurt} ({cause}).", others=lambda: f"{unhurt}.")
            return
        as_strain = deals_strain(self.weapon, target)
        await self.hurt(target, hit.harm, cause, as_strain=as_strain)
        if not blast and (not as_strain or self.scene.switched("crit-on-strain")):
            self.harmed[target.id] = target

    async def hurt(self, target: Character, harm: int, cause: str, *, as_strain: bool) -> None:
        by = self.attacker.name
        if await suffer(self.scene, target, harm, cause, as_strain=as_strain, by=by):
            self.owed_criticals.append(target)

    def can_suffer_critical(self, victim: Character) -> bool:
        one_is_enough = victim.kind == "minions" and self.bought_criticals[victim.id]
        return victim.takes_strain or (victim.able and not one_is_enough)

    def critical_bonuses(self) -> list[Term]:
        return [("Vicious", self.rating("vicious") * (10 if self.scene.switched("vicious") else 1))]

    def criticals_due(self) -> list[tuple[Character, int]]:
        """The bought ones, each with its further triggers, and then those for going down."""
        bought = [(self.harmed[id], n - 1) for id, n in self.bought_criticals.items()]
        return bought + [(victim, 0) for victim in self.owed_criticals]

    async def inflict_criticals(self) -> None:
        await react(self.attacker, Struck(self))
        roller = THE_GM if self.unseen else self.attacker
        for victim, extra in self.criticals_due():
            if victim.alive:
                bonuses = *self.critical_bonuses(), ("further triggers", 10 * extra)
                choose = partial(self._choose_injury, victim)
                injury = await criticals.roll_critical(
                    self.scene, victim, roller, *bonuses, choose=choose
                )
                self.injuries.append((victim.id, injury))

    async def _choose_injury(self, victim: Character, injury: str, possible: list[str]) -> str:
        rolled = Injured(self, victim, injury, possible)
        await react(self.attacker, rolled)
        return rolled.injury

    def _in_the_open(self, characters: Iterable[Character]) -> list[Character]:
        return [c for c in characters if not any(shelter_objections(self.scene, self.attacker, c))]

    def in_the_blast(self) -> list[Character]:
        """A group is listed once for each member caught (the ruling "blast-minions")."""
        target, each = self.target, not self.scene.switched("blast-minions")
        caught = {c.id: c.members if each else min(1, c.members) for c in self._near_the_target()}
        if self.result.passed and target.id in caught:
            caught[target.id] = min(target.members, self._members - 1) if each else 0
        return [self.scene.characters[id] for id, n in caught.items() for _ in range(n)]

    def _near_the_target(self) -> list[Character]:
        return self._in_the_open([self.target, *engaged_with(self.scene, self.target)])

    def in_range(self) -> list[Character]:
        return self._foes_within(
            weapons.reach(self.scene, self.attacker, self.weapon), self.attacker
        )

    def beside_the_target(self) -> list[Character]:
        return self._foes_within(SHORT, self.target)

    def _foes_within(self, band: int, of: Character) -> list[Character]:
        foes = self.scene.foes(self.attacker)
        near = (foe for foe in foes if distance(self.scene, of, foe) <= band)
        return self._in_the_open(c for c in near if not any(truce_objections(self.attacker, c)))

    def qualities(self) -> Iterator[Spend]:
        yield from super().qualities()
        if self.result.passed and self.target.able:
            yield from strike_spends.afflicting(self)
        if self.rating("sunder"):
            yield from (afflictions.sunder_spend(self.target, each) for each in self.sunderable())

    def sunderable(self) -> list[Belonging]:
        held = [weapon.id for weapon in weapons.in_hand(self.target)]
        return [each for each in damageable(self.target) if each.id in held]

    def target_spends(self) -> Iterator[Spend]:
        if self.result.passed and self.hits == 1 and not self.bought_criticals:
            label = "Disable the target in some way, in place of the harm"
            yield Spend("disable", label, advantage(3), self._take_back_harm, once=True)
        if self.target.able:
            yield from strike_spends.disarming(self.target)

    def table_spends(self, symbols: Symbols) -> Iterator[Spend]:
        return combat_spends(symbols, self.target)

    def _take_back_harm(self) -> None:
        """Damage never waits on spends, so the one spend that replaces it restores the target."""
        target = self.target
        (target.wounds, target.strain), target.members = self._unharmed, self._members
        target.out_from_wounds, target.out_from_strain, target.falls = self._was_out
        target.aimed, target.called_shot = self._aim
        if self._fury and not target.under("berserking"):
            target.effects.append(self._fury)
        self.harmed.clear()
        self.owed_criticals.clear()
        tell(self.audience, lambda: f"{target.name} takes no harm from the hit after all.")
        update_condition(self.scene, target)


reaction(Strike.homing, RoundEnds)(Strike.home_in)
