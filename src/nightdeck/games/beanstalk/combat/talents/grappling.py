"""The talents that throw, pin or disarm an engaged opponent."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import ClassVar, Self

from nightdeck.engine.events import EVERYONE, hears, tell
from nightdeck.engine.requests import Option, offer, pick
from nightdeck.engine.state import THE_GM
from nightdeck.games.beanstalk import story_points
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.checks import opposition, skill_check
from nightdeck.games.beanstalk.combat.afflictions import afflict, knock_prone
from nightdeck.games.beanstalk.combat.attacks import target_objections
from nightdeck.games.beanstalk.combat.harm import strain
from nightdeck.games.beanstalk.combat.menu import combat_spends
from nightdeck.games.beanstalk.combat.moving import leave_position
from nightdeck.games.beanstalk.combat.ranges import ENGAGED, distance, reveal, within_sight
from nightdeck.games.beanstalk.combat.weapons import in_hand, wielded
from nightdeck.games.beanstalk.pools import SkillCheck
from nightdeck.games.beanstalk.social.composure import come_to_blows
from nightdeck.games.beanstalk.spends import TRIUMPH, Spend, roll_symbols
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.stats import wound_threshold
from nightdeck.games.beanstalk.talents.checks import talent_check
from nightdeck.games.beanstalk.talents.use import TalentUse
from nightdeck.games.beanstalk.timers import end_of_next_turn


class _Grapple(TalentUse):
    """A check against an engaged opponent that deals no damage."""

    target: str

    @classmethod
    def uses(cls, scene: Scene, holder: Character) -> Iterable[Self]:
        foes = (c for c in within_sight(scene, holder) if c.side != holder.side and c.able)
        return [cls(holder.id, foe.id) for foe in foes]

    def subject(self) -> str:
        return self.target

    def label(self, state: Scene) -> str:
        return f"{super().label(state)} on {state.characters[self.target].name}"

    def announcement(self, scene: Scene) -> str:
        return f"{self.actor(scene).name} tries {self.label(scene)}."

    def rule_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        target = scene.characters[self.target]
        if distance(scene, actor, target) != ENGAGED:
            yield f"{self.entry(scene).name} needs you to be engaged with {target.name}."
        yield from target_objections(scene, actor, target)

    def check(self, scene: Scene) -> SkillCheck | None:
        raise NotImplementedError

    async def succeed(self, scene: Scene, actor: Character, target: Character) -> None:
        raise NotImplementedError

    def spends(self, scene: Scene, target: Character) -> Iterator[Spend]:
        """What a success can buy."""
        return iter(())

    async def resolve(self, scene: Scene, actor: Character) -> None:
        target = scene.characters[self.target]
        reveal(actor)
        come_to_blows(scene)
        if not (check := self.check(scene)):
            await self.succeed(scene, actor, target)
            return
        symbols = await roll_symbols(scene, actor, check)
        if symbols.result.passed:
            await self.succeed(scene, actor, target)

        def menu() -> Iterator[Spend]:
            yield from self.spends(scene, target) if symbols.result.passed else ()
            yield from combat_spends(symbols, target)

        await symbols.spend(menu)


class Takedown(_Grapple):
    rule: ClassVar[str] = "takedown"
    can_retract: ClassVar[bool] = False

    def check(self, scene: Scene) -> SkillCheck:
        target = scene.characters[self.target]
        resistance, title = opposition(scene, target, "resilience"), self.label(scene)
        return skill_check(
            scene,
            self.actor(scene),
            "brawl",
            resistance,
            name=self.rule,
            title=title,
            target=target,
        )

    def preview(self, state: Scene, seat: str) -> SkillCheck | None:
        """The pool would give away the target's Resilience."""
        return self.check(state) if hears(seat, state.characters[self.target].insiders) else None

    async def succeed(self, scene: Scene, actor: Character, target: Character) -> None:
        knock_prone(target)
        afflict(target, "immobilized", end_of_next_turn(actor))

    def spends(self, scene: Scene, target: Character) -> Iterator[Spend]:
        if target.able and not target.takes_strain:
            enough = wound_threshold(target).value - target.wounds + 1
            by = self.actor(scene).name
            knock_out = partial(strain, scene, target, enough, self.entry(scene).name, by=by)
            whom = f"one of {target.name}" if target.members > 1 else target.name
            yield Spend("knock-out", f"Knock out {whom}", TRIUMPH, knock_out, once=True)


class MartialWeaponsMaster(_Grapple):
    rule: ClassVar[str] = "martial-weapons-master"

    def rule_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        if not any(weapon.skill == "melee" for weapon in wielded(actor)):
            yield f"{self.entry(scene).name} needs a Melee weapon in hand."
        yield from super().rule_objections(scene, actor)

    def check(self, scene: Scene) -> SkillCheck | None:
        return talent_check(scene, self.actor(scene), self.entry(scene))

    def preview(self, state: Scene, seat: str) -> SkillCheck | None:
        return self.check(state)

    async def succeed(self, scene: Scene, actor: Character, target: Character) -> None:
        ways = {f"drop-{weapon.id}": f"Drop the {weapon.name}" for weapon in in_hand(target)}
        ways |= {"back": "Fall back to short range", "danger": "Go over an edge, or into danger"}
        options = [(Option(id, label), id) for id, label in ways.items()]
        way = await pick(actor, "force", f"What must {target.name} do?", options)
        if weapon := next((w for w in in_hand(target) if way == f"drop-{w.id}"), None):
            weapon.in_hand = False
            tell(EVERYONE, lambda: f"{target.name} drops the {weapon.name}.")
            return
        leave_position(scene, target)
        if way == "danger" and await _catches_themselves(scene, target):
            knock_prone(target)
        else:
            where = "into danger. The GM says what comes of it" if way == "danger" else "back"
            tell(EVERYONE, lambda: f"{target.name} is driven {where}.")


async def _catches_themselves(scene: Scene, target: Character) -> bool:
    if target.kind not in ("rival", "nemesis") or not story_points.held(scene, target.side):
        return False
    catch = Option("catch", "They fall prone at the edge instead", f"1 {story_points.COST}")
    if caught := await offer(THE_GM, f"{target.name} is being driven into danger.", catch):
        story_points.spend(scene, target.side)
    return caught
