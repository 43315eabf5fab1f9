"""The actions of a fight: attacking, and using any other skill."""

from collections.abc import Iterable, Iterator
from typing import Annotated, ClassVar, Self

from msgspec import Meta

from nightdeck.engine.events import EVERYONE, tell
from nightdeck.engine.requests import Option, offer
from nightdeck.engine.state import THE_GM
from nightdeck.games.beanstalk.catalog import AVERAGE, SkillId
from nightdeck.games.beanstalk.checks import SkillCheck, difficulty, roll_check, skill_check
from nightdeck.games.beanstalk.combat.attack_check import (
    UNARMED,
    attack_check,
    bare_hands,
    in_the_line_of_fire,
)
from nightdeck.games.beanstalk.combat.menu import usual_spends
from nightdeck.games.beanstalk.combat.ranges import (
    BANDS,
    distance,
    engaged_foes,
    reveal,
    within_sight,
)
from nightdeck.games.beanstalk.combat.strike import Strike
from nightdeck.games.beanstalk.counts import raised
from nightdeck.games.beanstalk.effects import Modifier
from nightdeck.games.beanstalk.gear.state import Weapon
from nightdeck.games.beanstalk.network.state import DAMAGE_STEPS, MAJOR, Difficulty
from nightdeck.games.beanstalk.social.composure import come_to_blows
from nightdeck.games.beanstalk.spends import (
    DESPAIR,
    Spend,
    Symbols,
    on_next_check,
    pick_character,
)
from nightdeck.games.beanstalk.state import Character, Scene
from nightdeck.games.beanstalk.turns import TurnAction


class Attack(TurnAction):
    weapon: str
    target: str

    auto_fire: ClassVar[bool] = False

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        actor = state.characters[who]
        if cls.auto_fire:
            weapons = [id for id, weapon in actor.weapons.items() if weapon.rating("auto-fire")]
        else:
            weapons = list(dict.fromkeys([*actor.weapons, *UNARMED]))
        targets = [c for c in within_sight(state, actor) if c.members and not c.dead]
        return [cls(who, weapon, target.id) for target in targets for weapon in weapons]

    def subject(self) -> str:
        return self.target

    def label(self, state: Scene) -> str:
        _, weapon, target = self._cast(state)
        return f"{'Auto-fire at' if self.auto_fire else 'Attack'} {target.name}: {weapon.name}"

    def rule_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        _, weapon, target = self._cast(scene)
        band = distance(scene, actor, target)
        if scene.any_order:
            yield "These are rounds of talk. A fight needs initiative first."
        if not weapon.in_hand:
            yield f"The {weapon.name} is not in hand. Draw it first."
        if band > BANDS.index(weapon.range):
            reach = "needs you to be engaged" if weapon.melee else f"reaches {weapon.range} range"
            yield f"{target.name} is at {BANDS[band]} range, and this attack {reach}."
        if weapon.empty:
            yield f"The {weapon.name} is out of ammo. Reload it first."
        if weapon.prepared < weapon.rating("prepare"):
            yield f"The {weapon.name} must be prepared first."
        if weapon.wear >= MAJOR:
            yield f"The {weapon.name} is unusable: {DAMAGE_STEPS[weapon.wear]}."
        if weapon.skill == "gunnery" and engaged_foes(scene, actor):
            yield "Gunnery cannot be used while engaged with a foe."
        if target.side == actor.side:
            yield f"{target.name} is on your side."

    def preview(self, state: Scene, seat: str) -> SkillCheck:
        return attack_check(state, *self._cast(state), auto_fire=self.auto_fire)

    async def resolve(self, scene: Scene, actor: Character) -> None:
        _, weapon, target = self._cast(scene)
        reveal(actor)
        come_to_blows(scene)
        tell(EVERYONE, lambda: f"{actor.name} attacks {target.name}: {weapon.name}.")
        check = self.preview(scene, actor.seat)
        while True:
            check, overpowered = await self._attack(scene, actor, weapon, target, check)
            if not (overpowered and await _presses_on(actor, weapon, target)):
                break
        actor.lose("hidden")
        for foe in [] if weapon.melee else engaged_foes(scene, actor):
            on_next_check(
                foe, f"{actor.name} fired while engaged", Modifier(boost=1), "melee", "brawl"
            )

    async def _attack(
        self, scene: Scene, actor: Character, weapon: Weapon, target: Character, check: SkillCheck
    ) -> tuple[SkillCheck, bool]:
        check, result = await roll_check(scene, actor, check)
        symbols = Symbols(scene, actor, result, EVERYONE, check)
        if weapon.rating("limited-ammo"):
            weapon.shots_fired = raised(weapon.shots_fired)
            weapon.empty = weapon.shots_fired >= weapon.rating("limited-ammo")

        struck = target
        bystanders = [] if weapon.melee else in_the_line_of_fire(scene, actor, target)
        if result.passed and result.despair and bystanders:
            await symbols.buy(Spend("stray", "The shot strikes an ally instead", DESPAIR))
            struck = await pick_character(THE_GM, "Who is hit?", bystanders)

        strike = Strike(scene, actor, weapon, struck, result, self.auto_fire)
        if result.passed:
            await strike.hit(struck)
        await symbols.spend(strike.menu)
        return check, (target.id, "overpowered") in await strike.inflict_criticals()

    def _cast(self, scene: Scene) -> tuple[Character, Weapon, Character]:
        actor = self.actor(scene)
        weapon = actor.weapons.get(self.weapon) or bare_hands(self.weapon)
        return actor, weapon, scene.characters[self.target]


async def _presses_on(actor: Character, weapon: Weapon, target: Character) -> bool:
    if weapon.empty or weapon.wear >= MAJOR or target.dead or not actor.able:
        return False
    again = Option("again", "Attack again, with the same pool")
    return await offer(actor, f"{target.name} is Overpowered.", again)


class AutoFire(Attack):
    auto_fire: ClassVar[bool] = True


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
        _, result = await roll_check(scene, actor, check)
        symbols = Symbols(scene, actor, result, actor.witnesses)
        await symbols.spend(lambda: usual_spends(scene, actor))
