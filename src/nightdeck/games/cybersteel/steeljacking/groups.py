"""Forming swarms and convoys, breaking them up, and lending a drone out of one."""

from collections.abc import Iterable, Iterator
from typing import Annotated, ClassVar, Self

from msgspec import Meta

from nightdeck.engine.events import EVERYONE, tell
from nightdeck.games.cybersteel import stats
from nightdeck.games.cybersteel.catalog import Component
from nightdeck.games.cybersteel.combatants import Combatant
from nightdeck.games.cybersteel.namesakes import free_name
from nightdeck.games.cybersteel.state import Scene
from nightdeck.games.cybersteel.steeljacking import links
from nightdeck.games.cybersteel.steeljacking.commands import OnGroup, link_up
from nightdeck.games.cybersteel.steeljacking.links import group_of, is_jacked, link_of
from nightdeck.games.cybersteel.steeljacking.state import Fewest
from nightdeck.games.cybersteel.turn_state import FreeMove
from nightdeck.names import counted, slug


class FormGroup(OnGroup):
    joins: str

    @classmethod
    def for_group(cls, scene: Scene, actor: Combatant, group: list[Combatant]) -> Iterable[Self]:
        """It takes in one more, linked or not, so that the attention limit is no bar to a swarm."""
        kind = links.formation(group[0])
        return [
            cls(actor.id, group[0].id, each.id)
            for each in (scene.allies(actor) if kind else ())
            if each.able and each.controller in ("", actor.id) and links.formation(each) == kind
            if each is not group[0] and len(group_of(scene, each)) == 1
        ]

    def label(self, state: Scene) -> str:
        kind = links.formation(state.characters[self.machine])
        return f"{state.characters[self.joins].name} joins {self.called(state)} in a {kind}"

    def rule_objections(self, scene: Scene, actor: Combatant) -> Iterator[str]:
        kind = links.formation(scene.characters[self.machine])
        if len(self.group(scene)) >= links.LARGEST[kind]:
            yield f"A {kind} is {links.LARGEST[kind]} at most."

    async def resolve(self, scene: Scene, actor: Combatant) -> None:
        self.announce(scene)
        group, newcomer = self.group(scene), scene.characters[self.joins]
        lead, link = group[0], link_of(scene, group[0])
        taken = [slug(each.jack.group) for each in scene.present()]
        usual = free_name(links.formation(lead).title(), taken)
        lead.jack.group = newcomer.jack.group = lead.jack.group if len(group) > 1 else usual
        newcomer.jack.fewest = lead.jack.fewest
        link_up(scene, actor, [newcomer], link.mode)
        links.set_control(scene, self.group(scene), link.control, link.order)


class SizeSwarm(OnGroup):
    """The book leaves the number to the swarm's declared function."""

    fewest: Annotated[Fewest, Meta(title="Drones that its job takes (0 for any)")] = 0

    spends: ClassVar[Component] = "free"

    @classmethod
    def for_group(cls, scene: Scene, actor: Combatant, group: list[Combatant]) -> Iterable[Self]:
        is_swarm = len(group) > 1 and links.formation(group[0]) == "swarm"
        return [cls(actor.id, group[0].id, group[0].jack.fewest)] if is_swarm else []

    def label(self, state: Scene) -> str:
        return f"Set the minimum: {self.called(state)}"

    async def resolve(self, scene: Scene, actor: Combatant) -> None:
        for drone in self.group(scene):
            drone.jack.fewest = self.fewest
        tell(EVERYONE, lambda: f"{self.called(scene)} needs {counted(self.fewest, 'drone')}.")


class SplitGroup(OnGroup):
    @classmethod
    def for_group(cls, scene: Scene, actor: Combatant, group: list[Combatant]) -> Iterable[Self]:
        return [cls(actor.id, group[0].id)] if len(group) > 1 else []

    def label(self, state: Scene) -> str:
        return f"Break up {self.called(state)}"

    async def resolve(self, scene: Scene, actor: Combatant) -> None:
        self.announce(scene)
        links.break_up(scene, self.group(scene))


class LendDrone(OnGroup):
    """The last drone of the group, until the turn ends (ruling interlocks)."""

    to: str

    spends: ClassVar[Component] = "free"
    needs_fight: ClassVar[bool] = True

    @classmethod
    def for_group(cls, scene: Scene, actor: Combatant, group: list[Combatant]) -> Iterable[Self]:
        lent = any(link.lent_to for link in scene.steeljacking.links.values())
        if lent or group[-1].platform != "drone" or not is_jacked(actor):
            return []
        others = (c for c in scene.operators() if c.able and c is not actor)
        return [cls(actor.id, group[0].id, each.id) for each in others]

    def label(self, state: Scene) -> str:
        return f"Let {state.characters[self.to].name} direct {self.group(state)[-1].name}"

    def rule_objections(self, scene: Scene, actor: Combatant) -> Iterator[str]:
        if not any(each.id in scene.steeljacking.commanded for each in self.group(scene)):
            yield f"Give {self.called(scene)} a part of this turn first."

    async def resolve(self, scene: Scene, actor: Combatant) -> None:
        self.announce(scene)
        drone = self.group(scene)[-1]
        link = link_of(scene, drone)
        link.lent_to, scene.steeljacking.links[drone.id] = self.to, link
        drone.seat, drone.free_move = self.to, FreeMove(stats.speed(drone))
