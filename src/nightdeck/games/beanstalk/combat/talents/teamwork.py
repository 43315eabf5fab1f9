"""The talents that help allies to attack, or pin foes down."""

from collections.abc import Iterator
from typing import ClassVar

from nightdeck.engine.events import tell
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.combat.afflictions import renew, this_turn
from nightdeck.games.beanstalk.combat.attack_check import ATTACK, RANGED_ATTACK
from nightdeck.games.beanstalk.combat.ranges import LONG, SHORT, distance, reveal
from nightdeck.games.beanstalk.combat.weapons import wielded
from nightdeck.games.beanstalk.combat.windows import Forbidding
from nightdeck.games.beanstalk.effects import Effect, Modifier
from nightdeck.games.beanstalk.spends import pick_up_to
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.stats import ranks as skill_ranks
from nightdeck.games.beanstalk.talents.use import TalentUse
from nightdeck.games.beanstalk.talents.windows import passive
from nightdeck.games.beanstalk.timers import end_of_next_turn
from nightdeck.names import listed


class CoordinatedAssault(TalentUse):
    rule: ClassVar[str] = "coordinated-assault"

    def _allies(self, scene: Scene, actor: Character) -> list[Character]:
        others = (ally for ally in scene.allies(actor) if ally is not actor)
        return [ally for ally in others if distance(scene, actor, ally) <= SHORT]

    def _most(self, scene: Scene, actor: Character) -> int:
        published = scene.published("coordinated-assault")
        return skill_ranks(scene, actor, "leadership") if published else actor.rank(self.rule)

    def rule_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        if not self._allies(scene, actor):
            yield f"{self.entry(scene).name} needs an ally within short range."
        if not self._most(scene, actor):
            yield f"{self.entry(scene).name} needs a rank in Leadership."

    async def resolve(self, scene: Scene, actor: Character) -> None:
        most, near = self._most(scene, actor), self._allies(scene, actor)
        allies = await pick_up_to(actor, most, "Who gains the Advantage?", near)
        for ally in allies:
            name, timer = self.entry(scene).name, end_of_next_turn(actor)
            edge = Effect(
                name, None, Modifier(advantage=1), [ATTACK], True, timer=timer, by=actor.id
            )
            renew(ally, edge)
        if allies:
            names = listed(ally.name for ally in allies)
            tell(actor.witnesses, lambda: f"1 Advantage on the next attack by {names}.")


class SuppressingFire(TalentUse):
    rule: ClassVar[str] = "suppressing-fire"

    def _foes(self, scene: Scene, actor: Character) -> list[Character]:
        return [foe for foe in scene.foes(actor) if distance(scene, actor, foe) <= LONG]

    def rule_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        name = self.entry(scene).name
        if actor.turn and actor.turn.attacked:
            yield f"{name} is for a turn with no attack, and {actor.name} has made one."
        if not any(not (weapon.melee or weapon.empty) for weapon in wielded(actor)):
            yield f"{name} needs a loaded ranged weapon in hand."
        if not self._foes(scene, actor):
            yield f"{name} needs a foe within long range."

    async def resolve(self, scene: Scene, actor: Character) -> None:
        reveal(actor)
        name, harder = self.entry(scene).name, Modifier(upgrade_difficulty=1)
        in_range = self._foes(scene, actor)
        foes = await pick_up_to(actor, actor.rank(self.rule), "Who is pinned down?", in_range)
        for foe in foes:
            timer = end_of_next_turn(actor)
            renew(foe, Effect(name, None, harder, [RANGED_ATTACK], timer=timer, by=actor.id))
        if foes:
            tell(actor.witnesses, lambda: f"Pinned down: {listed(foe.name for foe in foes)}.")
        if actor.turn:
            renew(actor, Effect("Firing to suppress", timer=this_turn(actor), rule="suppressing"))


@passive("suppressing", Forbidding)
def suppressing(attack: Forbidding, amount: int) -> str:
    return f"{attack.attacker.name} has used Suppressing Fire, and can attack again next turn."
