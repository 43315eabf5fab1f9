"""The actions of a fight: attacking, and using any other skill."""

from collections.abc import Iterable, Iterator
from typing import Annotated, ClassVar, Self

from msgspec import Meta

from nightdeck.engine.events import tell
from nightdeck.games.beanstalk.catalog import AVERAGE, Difficulty, SkillId
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.checks import skill_check
from nightdeck.games.beanstalk.combat.attack_check import AUTO_FIRE
from nightdeck.games.beanstalk.combat.menu import spend_as_usual
from nightdeck.games.beanstalk.combat.ranges import distance, within_sight
from nightdeck.games.beanstalk.combat.strike import Strike
from nightdeck.games.beanstalk.combat.weapons import range_objections, weapon_objections, weapon_of
from nightdeck.games.beanstalk.gear.catalog import UNARMED
from nightdeck.games.beanstalk.gear.state import Weapon
from nightdeck.games.beanstalk.pools import SkillCheck, difficulty
from nightdeck.games.beanstalk.social.composure import truce_objections
from nightdeck.games.beanstalk.spends import roll_symbols
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.turns import TurnAction
from nightdeck.games.beanstalk.vehicles.stats import shelter_objections


def targets_for(scene: Scene, attacker: Character) -> list[Character]:
    return [c for c in within_sight(scene, attacker) if c.alive]


def attack_objections(
    scene: Scene, attacker: Character, weapon: Weapon, target: Character
) -> Iterator[str]:
    yield from weapon_objections(scene, attacker, weapon)
    band = distance(scene, attacker, target)
    yield from range_objections(scene, attacker, weapon, target.name, band)
    yield from target_objections(scene, attacker, target)


def target_objections(scene: Scene, attacker: Character, target: Character) -> Iterator[str]:
    if target.side == attacker.side and not attacker.has("puppet"):
        yield f"{target.name} is on your side."
    yield from truce_objections(attacker, target)
    yield from shelter_objections(scene, attacker, target)


class Attack(TurnAction):
    weapon: str
    target: str

    tagged: ClassVar[tuple[str, ...]] = ()
    verb: ClassVar[str] = "Attack"

    @staticmethod
    def weapons(actor: Character) -> list[str]:
        carried = (id for id, weapon in actor.weapons.items() if not weapon.stashed)
        return list(dict.fromkeys([*carried, *UNARMED]))

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        actor = state.characters[who]
        weapons = cls.weapons(actor)
        targets = targets_for(state, actor) if weapons else []
        return [cls(who, weapon, target.id) for target in targets for weapon in weapons]

    def subject(self) -> str:
        return self.target

    def label(self, state: Scene) -> str:
        _, weapon, target = self._cast(state)
        return f"{self.verb} {target.name}: {weapon.name}"

    def rule_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        return attack_objections(scene, *self._cast(scene))

    def preview(self, state: Scene, seat: str) -> SkillCheck:
        return Strike(state, *self._cast(state)).check(*self.tagged)

    async def resolve(self, scene: Scene, actor: Character) -> None:
        strike = Strike(scene, *self._cast(scene))
        await strike.attack(strike.check(*self.tagged))

    def _cast(self, scene: Scene) -> tuple[Character, Weapon, Character]:
        actor = self.actor(scene)
        return actor, weapon_of(actor, self.weapon), scene.characters[self.target]


class AutoFire(Attack):
    tagged: ClassVar[tuple[str, ...]] = (AUTO_FIRE,)
    verb: ClassVar[str] = "Auto-fire at"

    @staticmethod
    def weapons(actor: Character) -> list[str]:
        return [id for id, w in actor.weapons.items() if w.rating("auto-fire") and not w.stashed]


class UseSkill(TurnAction):
    """Any other skill, as the turn's action."""

    skill: Annotated[SkillId, Meta(title="Skill")] = "athletics"
    difficulty: Annotated[Difficulty, Meta(title="Difficulty")] = AVERAGE

    for_bots: ClassVar[bool] = False

    def label(self, state: Scene) -> str:
        return "Use a skill"

    async def resolve(self, scene: Scene, actor: Character) -> None:
        tell(actor.witnesses, lambda: f"{actor.name} uses {scene.skills[self.skill].name}.")
        check = skill_check(scene, actor, self.skill, difficulty(self.difficulty))
        await spend_as_usual(await roll_symbols(scene, actor, check))
