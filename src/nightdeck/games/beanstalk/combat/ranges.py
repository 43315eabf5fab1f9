"""Range bands, engagement and moving. Zones lie in a line, a band apart (the ruling "zones")."""

from collections.abc import Iterable, Iterator
from typing import Literal, Self, get_args

from nightdeck.engine.events import tell
from nightdeck.games.beanstalk.catalog import Band
from nightdeck.games.beanstalk.state import FARTHEST_ZONE, Character, Scene
from nightdeck.games.beanstalk.turns import Maneuver

BANDS: tuple[Band, ...] = get_args(Band)
ENGAGED, SHORT, MEDIUM, LONG, EXTREME, STRATEGIC = range(6)


def engaged_with(scene: Scene, character: Character) -> list[Character]:
    for group in scene.engagements:
        if character.id in group:
            others = (c for c in scene.present() if c.id in group and c is not character)
            return [other for other in others if other.zone == character.zone]
    return []


def engaged_foes(scene: Scene, character: Character) -> list[Character]:
    return [c for c in engaged_with(scene, character) if c.side != character.side and c.able]


def within_sight(scene: Scene, character: Character) -> list[Character]:
    """The others who are bodily in the scene, if the character is."""
    others = (c for c in scene.present() if c is not character and c.zone is not None)
    return [] if character.zone is None else list(others)


def distance(scene: Scene, one: Character, another: Character) -> int:
    """The range between two characters, as an index of `BANDS`."""
    if one is another or (one.zone == another.zone and another in engaged_with(scene, one)):
        return ENGAGED
    if one.zone is None or another.zone is None:
        return STRATEGIC
    return min(STRATEGIC, SHORT + abs(one.zone - another.zone))


def disengage(scene: Scene, character: Character) -> None:
    groups = ([id for id in ids if id != character.id] for ids in scene.engagements)
    scene.engagements = [ids for ids in groups if len(ids) > 1]


def engage(scene: Scene, character: Character, target: Character) -> None:
    disengage(scene, character)
    character.zone = target.zone
    if group := next((ids for ids in scene.engagements if target.id in ids), None):
        group.append(character.id)
    else:
        scene.engagements.append([target.id, character.id])


def reveal(character: Character) -> None:
    if character.secret:
        character.secret = False
        tell(character.witnesses, lambda: f"{character.name} appears.")


class Move(Maneuver):
    target: str
    way: Literal["closer", "away"]

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        actor = state.characters[who]
        for other in within_sight(state, actor):
            band = distance(state, actor, other)
            if band > ENGAGED:
                yield cls(who, other.id, "closer")
            if band < STRATEGIC:
                yield cls(who, other.id, "away")

    def subject(self) -> str:
        return self.target

    def label(self, state: Scene) -> str:
        now, to = self._bands(state)
        name = state.characters[self.target].name
        if ENGAGED in (now, to):
            return f"Engage {name}" if to == ENGAGED else f"Disengage from {name}"
        way = "Close to" if self.way == "closer" else "Fall back to"
        return f"{way} {BANDS[to]} range of {name}"

    def cost(self, state: Scene) -> str:
        needed = self._needed(state)
        return "maneuver" if needed == 1 else f"maneuver {self._made(state) + 1} of {needed}"

    def rule_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        foes = engaged_foes(scene, actor)
        if foes and self._bands(scene)[0] != ENGAGED:
            yield f"{actor.name} must first disengage from {foes[0].name}."

    async def resolve(self, scene: Scene, actor: Character) -> None:
        target, (now, to) = scene.characters[self.target], self._bands(scene)
        actor.lose("in-cover")
        made = self._made(scene) + 1
        if made < self._needed(scene):
            actor.stride = (self.target, self.way == "closer", made)
            tell(actor.witnesses, lambda: f"{actor.name} is on the way to {BANDS[to]} range.")
            return
        actor.stride = None
        if to == ENGAGED:
            reveal(actor)
            engage(scene, actor, target)
            tell(actor.witnesses, lambda: f"{actor.name} engages {target.name}.")
            return
        disengage(scene, actor)
        if now != ENGAGED:
            assert actor.zone is not None
            assert target.zone is not None
            # From the same zone, each side falls back toward its own end of the line.
            behind = actor.zone < target.zone or (now == SHORT and actor.side == "party")
            zone = target.zone + (to - SHORT) * (-1 if behind else 1)
            actor.zone = max(-FARTHEST_ZONE, min(FARTHEST_ZONE, zone))
        tell(actor.witnesses, lambda: f"{actor.name} moves to {BANDS[to]} range of {target.name}.")

    def _bands(self, scene: Scene) -> tuple[int, int]:
        now = distance(scene, self.actor(scene), scene.characters[self.target])
        return now, now - 1 if self.way == "closer" else now + 1

    def _needed(self, scene: Scene) -> int:
        farther = max(self._bands(scene))
        return {LONG: 2, EXTREME: 2, STRATEGIC: scene.house.strategic_move}.get(farther, 1)

    def _made(self, scene: Scene) -> int:
        stride = self.actor(scene).stride
        return stride[2] if stride and stride[:2] == (self.target, self.way == "closer") else 0
