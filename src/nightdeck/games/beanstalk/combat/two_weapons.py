"""Attacking with a weapon in each hand."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import permutations
from typing import Self

from msgspec.structs import replace

from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.combat import weapons
from nightdeck.games.beanstalk.combat.attack_check import TWO_WEAPONS, placing
from nightdeck.games.beanstalk.combat.attacks import attack_objections, targets_for
from nightdeck.games.beanstalk.combat.ranges import distance
from nightdeck.games.beanstalk.combat.salvo import ACTIVATION
from nightdeck.games.beanstalk.combat.strike import Strike
from nightdeck.games.beanstalk.effects import Modifier, Named
from nightdeck.games.beanstalk.gear.state import Weapon
from nightdeck.games.beanstalk.pools import SkillCheck
from nightdeck.games.beanstalk.spends import Spend
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.stats import training
from nightdeck.games.beanstalk.turns import TurnAction

TWO_HANDED = ("ranged-heavy", "gunnery")


@dataclass
class PairedStrike(Strike):
    second: Weapon = field(kw_only=True)

    def __post_init__(self) -> None:
        super().__post_init__()
        self._other: Strike | None = None
        """The second weapon's hit, once it has been bought."""

    @property
    def arms(self) -> str:
        return f"{self.weapon.name} and {self.second.name}"

    def check(self, *tagged: str) -> SkillCheck:
        return super().check(TWO_WEAPONS, *tagged).plus(*self._penalties())

    def _penalties(self) -> Iterator[Named]:
        """What turns the first weapon's pool into that of the pair."""
        scene, attacker, pair = self.scene, self.attacker, (self.weapon, self.second)
        first, second = (training(scene, attacker, weapon.skill) for weapon in pair)
        lower = min(first[0], second[0]), min(first[1], second[1])
        fewer = Modifier(ability=max(lower) - max(first), upgrade_ability=min(lower) - min(first))
        yield "Lower skill and characteristic", fewer

        band = distance(scene, attacker, self.target)
        ranks = [sum(m.difficulty for _, m in placing(scene, attacker, w, band)) for w in pair]
        yield "Two weapons", Modifier(difficulty=max(ranks) + 1 - ranks[0])

    def fire(self) -> None:
        super().fire()
        weapons.fire(self.scene, self.second)

    def menu(self) -> Iterator[Spend]:
        if other := self._other:
            for spend in (*other.criticals(), *other.qualities(), *other.talent_spends()):
                label = f"{spend.label} ({self.second.name})"
                yield replace(spend, id=other.prefix + spend.id, label=label)
        elif self.result.passed and self.target.members and not self.times_bought("disable"):
            label = f"Hit with the {self.second.name} too"
            yield Spend("second-weapon", label, ACTIVATION, self._hit_with_the_second)
        yield from super().menu()

    async def _hit_with_the_second(self) -> None:
        other = self._other = Strike(
            self.scene, self.attacker, self.second, self.target, self.result
        )
        other.symbols, other.prefix = self.symbols, "second-"
        await other.connect()
        self.hits += 1
        self.landed += other.landed

    async def inflict_criticals(self) -> None:
        await super().inflict_criticals()
        if self._other:
            await self._other.inflict_criticals()
            self.injuries += self._other.injuries


class AttackWithTwo(TurnAction):
    weapon: str
    second: str
    target: str

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        actor = state.characters[who]
        held = [weapon for weapon in weapons.in_hand(actor) if weapon.skill not in TWO_HANDED]
        # Nothing stops a character from drawing more, but there are only two hands.
        pairs = [(a.id, b.id) for a, b in permutations(held[:2], 2)]
        targets = targets_for(state, actor) if pairs else []
        return [cls(who, *pair, target.id) for target in targets for pair in pairs]

    def subject(self) -> str:
        return self.target

    def label(self, state: Scene) -> str:
        strike = self._strike(state)
        return f"Attack {strike.target.name}: {strike.arms}"

    def rule_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        target, pair = scene.characters[self.target], (self.weapon, self.second)
        each = (attack_objections(scene, actor, actor.weapons[id], target) for id in pair)
        return iter(dict.fromkeys(reason for reasons in each for reason in reasons))

    def preview(self, state: Scene, seat: str) -> SkillCheck:
        return self._strike(state).check()

    async def resolve(self, scene: Scene, actor: Character) -> None:
        strike = self._strike(scene)
        await strike.attack(strike.check())

    def _strike(self, scene: Scene) -> PairedStrike:
        actor, target = self.actor(scene), scene.characters[self.target]
        first, second = actor.weapons[self.weapon], actor.weapons[self.second]
        return PairedStrike(scene, actor, first, target, second=second)
