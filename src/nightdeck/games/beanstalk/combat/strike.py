"""One rolled attack: its hits, what its symbols can buy, and the Critical Injuries at the end."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial

from nightdeck.engine.events import EVERYONE, tell
from nightdeck.engine.sums import Sum
from nightdeck.games.beanstalk.combat.attack_check import UNARMED, damage, soak_against
from nightdeck.games.beanstalk.combat.criticals import roll_critical
from nightdeck.games.beanstalk.combat.harm import strain, update_condition, wound
from nightdeck.games.beanstalk.combat.maneuvers import knock_prone
from nightdeck.games.beanstalk.combat.menu import combat_spends
from nightdeck.games.beanstalk.combat.ranges import BANDS, distance, engaged_with
from nightdeck.games.beanstalk.combat.windows import Hit
from nightdeck.games.beanstalk.dice import Result
from nightdeck.games.beanstalk.effects import Effect, Timer
from nightdeck.games.beanstalk.gear.state import Weapon
from nightdeck.games.beanstalk.network.state import DESTROYED
from nightdeck.games.beanstalk.spends import (
    DESPAIR,
    Price,
    Spend,
    advantage,
    pick_character,
)
from nightdeck.games.beanstalk.state import Character, Scene
from nightdeck.games.beanstalk.talents.windows import react
from nightdeck.games.beanstalk.timers import end_of_round


@dataclass
class Strike:
    scene: Scene
    attacker: Character
    weapon: Weapon
    target: Character
    result: Result
    auto_fire: bool

    hits: int = 0
    harmed: dict[str, Character] = field(default_factory=dict)
    """Those who took the kind of harm that lets a Critical Injury be bought."""
    bought_criticals: Counter[str] = field(default_factory=Counter)
    owed_criticals: list[Character] = field(default_factory=list)

    def __post_init__(self) -> None:
        target = self.target
        self._unharmed = target.wounds, target.strain, target.members
        self._was_out = target.out_from_wounds, target.out_from_strain, list(target.falls)

    async def hit(self, target: Character, blast: Sum | None = None) -> None:
        """Land one hit. Each is soaked by itself."""
        scene, weapon = self.scene, self.weapon
        dealt = blast or damage(self.attacker, weapon, self.result)
        tell(EVERYONE, lambda: f"{target.name} is hit for {dealt.value} ({dealt}).")
        hit = Hit(scene, target, weapon.melee, dealt.value, soak_against(target, weapon))
        await react(target, hit)
        self.hits += 1

        cause = f"{hit.damage} damage less {hit.soak} soak"
        stuns = weapon.rating("stun-damage")
        if not hit.harm:
            unhurt = f"{target.name} is unhurt"
            tell(target.insiders, lambda: f"{unhurt} ({cause}).", others=lambda: f"{unhurt}.")
        elif stuns:
            strain(scene, target, hit.harm, cause, by=self.attacker.name)
        elif wound(scene, target, hit.harm, cause, by=self.attacker.name):
            self.owed_criticals.append(target)
        if hit.harm and not blast and (not stuns or scene.switched("crit-on-strain")):
            self.harmed[target.id] = target

    async def inflict_criticals(self) -> list[tuple[str, str]]:
        """The bought ones, then those for going down. Gives each victim's id and injury."""
        vicious = self.weapon.rating("vicious") * (10 if self.scene.switched("vicious") else 1)
        rolls = [(self.harmed[id], n - 1) for id, n in self.bought_criticals.items()]
        rolls += [(victim, 0) for victim in self.owed_criticals]
        inflicted = []
        for victim, extra in rolls:
            if victim.members and not victim.dead:
                bonuses = ("Vicious", vicious), ("further triggers", 10 * extra)
                injury = await roll_critical(self.scene, victim, self.attacker, *bonuses)
                inflicted.append((victim.id, injury))
        return inflicted

    def menu(self) -> Iterator[Spend]:
        yield from self._criticals()
        yield from self._qualities()
        yield from self._on_the_target()
        yield from self._mishaps()
        yield from combat_spends(self.scene, self.attacker, self.target)

    def _criticals(self) -> Iterator[Spend]:
        for id, victim in self.harmed.items() if self.weapon.crit else ():
            again = self.bought_criticals[id]
            if victim.takes_strain or (victim.able and not (again and victim.kind == "minions")):
                what = "+10 to the Critical Injury" if again else "Critical Injury"
                yield Spend(
                    "critical" if victim is self.target else f"critical-{id}",
                    f"{what} to {victim.name}",
                    advantage(self.weapon.crit),
                    partial(self.bought_criticals.update, [id]),
                )

    def _qualities(self) -> Iterator[Spend]:
        scene, weapon, target = self.scene, self.weapon, self.target
        if weapon.rating("blast") and self._in_the_blast():
            price = advantage(2 if self.result.passed else 3)
            yield Spend("blast", f"Blast {weapon.rating('blast')}", price, self._blast, once=True)
        if not self.result.passed:
            return
        if self.auto_fire and self._in_range():
            yield Spend("auto-fire", "Auto-fire: another hit", advantage(2), self._hit_again)
        if not target.able:
            return
        if rounds := weapon.rating("disorient"):
            daze = Effect("Disoriented", "disoriented", timer=Timer(rounds, target.id))
            label = f"Disorient for {rounds} rounds"
            yield Spend(
                "disorient", label, advantage(2), partial(target.effects.append, daze), True
            )
        if weapon.rating("knockdown") and not target.has("prone"):
            price = advantage(max(1, target.silhouette) + scene.switched("knockdown"))
            yield Spend("knockdown", "Knockdown", price, partial(knock_prone, target))
        if rating := weapon.rating("stun"):
            stun = partial(strain, scene, target, rating, "Stun", by=self.attacker.name)
            yield Spend("stun", f"Stun: {rating} strain", advantage(2), stun, once=True)

    def _in_the_blast(self) -> list[Character]:
        caught = engaged_with(self.scene, self.target)
        return [c for c in (caught if self.result.passed else [self.target, *caught]) if c.members]

    async def _blast(self) -> None:
        successes = self.result.successes if self.scene.switched("blast") else 0
        blast = Sum.of([("Blast", self.weapon.rating("blast")), ("Success", successes)])
        for victim in self._in_the_blast():
            await self.hit(victim, blast)

    def _in_range(self) -> list[Character]:
        scene, reach = self.scene, BANDS.index(self.weapon.range)
        foes = scene.foes(self.attacker)
        return [foe for foe in foes if distance(scene, self.attacker, foe) <= reach]

    async def _hit_again(self) -> None:
        await self.hit(await pick_character(self.attacker, "Who is hit?", self._in_range()))

    def _on_the_target(self) -> Iterator[Spend]:
        target = self.target
        if self.result.passed and self.hits == 1 and not self.bought_criticals:
            label = "Disable the target in some way, in place of the harm"
            yield Spend("disable", label, advantage(3), self._take_back_harm, once=True)
        if not target.able:
            return
        expose = partial(target.effects.append, Effect("Exposed", "exposed", timer=end_of_round()))
        yield Spend("expose", "Void the target's defense this round", advantage(3), expose, True)
        for held in (weapon for weapon in target.weapons.values() if weapon.in_hand):
            drop = partial(setattr, held, "in_hand", False)
            yield Spend(f"disarm-{held.id}", f"Disarm: {held.name}", advantage(3), drop)
            if held.wear < DESTROYED:
                wreck, price = partial(setattr, held, "wear", DESTROYED), Price(True, special=2)
                yield Spend(f"destroy-{held.id}", f"Destroy the {held.name}", price, wreck)

    def _take_back_harm(self) -> None:
        """Damage never waits on spends, so the one spend that replaces it restores the target."""
        target = self.target
        target.wounds, target.strain, target.members = self._unharmed
        target.out_from_wounds, target.out_from_strain, target.falls = self._was_out
        self.harmed.clear()
        self.owed_criticals.clear()
        tell(EVERYONE, lambda: f"{target.name} takes no harm from the hit after all.")
        update_condition(self.scene, target)

    def _mishaps(self) -> Iterator[Spend]:
        weapon = self.weapon
        if not weapon.melee and not weapon.empty:
            run_dry = partial(setattr, weapon, "empty", True)
            yield Spend("out-of-ammo", f"The {weapon.name} is out of ammo", DESPAIR, run_dry)
        if weapon.id not in UNARMED and weapon.wear < DESTROYED:
            wear = partial(setattr, weapon, "wear", weapon.wear + 1)
            yield Spend("damage-weapon", f"The {weapon.name} is damaged one step", DESPAIR, wear)
