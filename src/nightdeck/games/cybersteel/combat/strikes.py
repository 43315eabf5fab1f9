"""Free strikes: for leaving an enemy's side, and for crossing a Suppressed lane."""

from collections.abc import Iterable, Iterator
from typing import ClassVar, Self

from nightdeck.engine.events import tell
from nightdeck.engine.requests import Option, ask
from nightdeck.games.cybersteel.board import hexes, places
from nightdeck.games.cybersteel.board.state import Lane
from nightdeck.games.cybersteel.combat.attacks import enemies
from nightdeck.games.cybersteel.combat.conditions import inflict, reveal
from nightdeck.games.cybersteel.combat.reactions import can_react
from nightdeck.games.cybersteel.combat.resolution import resolve
from nightdeck.games.cybersteel.combat.targeting import (
    band,
    readiness_objections,
    target_objections,
    use_objections,
)
from nightdeck.games.cybersteel.combat.use import Use, guns
from nightdeck.games.cybersteel.combatants import Combatant
from nightdeck.games.cybersteel.state import Scene
from nightdeck.games.cybersteel.turns import MainAction

LANE_RADIUS = 1


def _free_strike(scene: Scene, striker: Combatant, weapon: str, mover: Combatant) -> Use | None:
    use = Use(scene, striker, weapon, scene.weapon(weapon), mover, "free", prefix="Free strike: ")
    return None if striker.forbidden_by(use.tags) or any(use_objections(use)) else use


def _melee_strike(scene: Scene, striker: Combatant, mover: Combatant) -> Use | None:
    if striker.controller or striker.this_round.struck_freely or not can_react(scene, striker):
        return None
    melee = (id for id in striker.weapons if not scene.weapon(id).weapon_class)
    return next(filter(None, (_free_strike(scene, striker, id, mover) for id in melee)), None)


async def provoke(scene: Scene, mover: Combatant, left_behind: list[Combatant]) -> None:
    """Asked while the mover is still adjacent. One enemy strikes (ruling free-strike)."""
    for striker in left_behind:
        if mover.able and (use := _melee_strike(scene, striker, mover)):
            options = [Option("strike", use.talent.name), Option("hold", "Let them go")]
            question = f"{mover.name} is moving away. Make a free strike?"
            if (await ask(striker, "free-strike", question, options)).id == "strike":
                striker.this_round.struck_freely = True
                await resolve(use)
                if not scene.switched("free-strike"):
                    return


async def cross_lanes(scene: Scene, mover: Combatant) -> bool:
    """Whether the mover goes on."""
    body = places.occupied(scene, mover)
    for lane in list(scene.board.lanes):
        shooter = scene.characters[lane.by]
        crossed = lane.target == mover.id or any(hex in lane.hexes for hex in body)
        if not crossed or shooter.side == mover.side:
            continue
        scene.board.lanes.remove(lane)
        reveal(scene, mover)
        use = _free_strike(scene, shooter, lane.weapon, mover)
        options = [Option("strike", "A free strike")] if use else []
        options += [Option("exposed", "Exposed"), Option("stop", "Stop here")]
        chooser = shooter if scene.switched("burst-suppress") else mover
        question = f"{mover.name} runs into {shooter.name}'s Suppression. What does it cost?"
        chosen = (await ask(chooser, "suppressed", question, options)).id
        if chosen == "stop":
            tell(mover.witnesses, lambda: f"{mover.name} is stopped by {shooter.name}'s fire.")
            return False
        if use and chosen == "strike":
            await resolve(use)
        else:
            inflict(scene, mover, "exposed")
    return True


class Suppress(MainAction):
    """The hexes around an enemy, or around a hex that is given."""

    target: str
    gun: str
    at: hexes.HexName = ""

    conspicuous: ClassVar[bool] = True

    @classmethod
    def choices(cls, scene: Scene, actor: Combatant) -> Iterable[Self]:
        held = sorted(guns(scene, actor), key=actor.mount_unusable)
        return [cls(actor.id, c.id, id) for id in held for c in enemies(scene, actor)]

    def subject(self) -> str:
        return self.target

    def label(self, state: Scene) -> str:
        several = len(guns(state, self.actor(state))) > 1
        gun = f" with {state.weapon(self.gun).name}" * several
        return f"Suppress around {self.at.upper() or state.characters[self.target].name}{gun}"

    def _use(self, scene: Scene) -> Use:
        weapon, target = scene.weapon(self.gun), scene.characters[self.target]
        return Use(scene, self.actor(scene), self.gun, weapon, target)

    def all_tags(self, scene: Scene) -> tuple[str, ...]:
        return (*self._use(scene).tags, "burst")

    def rule_objections(self, scene: Scene, actor: Combatant) -> Iterator[str]:
        use, weapon = self._use(scene), scene.weapon(self.gun)
        body, ground = places.occupied(scene, actor), places.ground(scene)
        yield from readiness_objections(use)
        if self.at and body:
            point = ground.named(self.at)
            distance = hexes.gap([point], body)
            if all(ground.sight(hex, point).blocked for hex in body):
                yield f"{actor.name} has no line to {self.at.upper()}."
        else:
            distance = places.distance(scene, actor, use.target)
            yield from target_objections(use)
        if band(weapon, distance).startswith("beyond"):
            yield f"Suppression reaches no farther than {weapon.name}'s Ideal Range."

    async def resolve(self, scene: Scene, actor: Combatant) -> None:
        ground, lane = places.ground(scene), Lane(actor.id, self.gun)
        target = places.occupied(scene, scene.characters[self.target])
        if centre := [ground.named(self.at)] if self.at else target:
            around = (hex for each in centre for hex in hexes.within(each, LANE_RADIUS))
            lane.hexes = [hex for hex in dict.fromkeys(around) if hex in ground.terrain]
        else:
            lane.target = self.target
        scene.board.lanes = [*(each for each in scene.board.lanes if each.by != actor.id), lane]
        tell(actor.witnesses, lambda: f"{actor.name}: {self.label(scene)}.")
