"""Linking to one's own machines, and commanding them."""

from collections.abc import Iterable, Iterator
from typing import Annotated, ClassVar, Literal, Self

from msgspec import Meta

from nightdeck.engine.events import EVERYONE, tell
from nightdeck.engine.state import Line
from nightdeck.games.cybersteel.catalog import Component
from nightdeck.games.cybersteel.combatants import Combatant
from nightdeck.games.cybersteel.gm_tools import give_control
from nightdeck.games.cybersteel.state import Scene
from nightdeck.games.cybersteel.steeljacking import links
from nightdeck.games.cybersteel.steeljacking.catalog import CONTROL_STATES, FALLBACKS, LINKS
from nightdeck.games.cybersteel.steeljacking.links import group_name, group_of, is_jacked, link_of
from nightdeck.games.cybersteel.steeljacking.state import Mode
from nightdeck.games.cybersteel.turns import Deed
from nightdeck.names import counted


def _link_objections(scene: Scene, operator: Combatant, machine: Combatant) -> Iterator[str]:
    if links.drives(operator, machine) or machine.controller == operator.id:
        return
    if not is_jacked(operator):
        yield f"{operator.name} has no jack install, and would have to be aboard."
    if len(links.jacked_groups(scene, operator)) >= (limit := links.attention(operator)):
        groups = counted(limit, "Machine Group")
        yield f"{operator.name} can attend to {groups}. Release one, or form a swarm or a convoy."


def link_up(scene: Scene, operator: Combatant, group: list[Combatant], mode: Mode) -> None:
    jacking = scene.steeljacking
    for machine in group:
        if machine.controller != operator.id:
            jacking.owners.pop(machine.id, None)
            give_control(machine, operator)
        link = jacking.links[machine.id] = link_of(scene, machine)
        link.mode = mode


class OnGroup(Deed):
    machine: str

    spends: ClassVar[Component] = "maneuver"
    tags: ClassVar[tuple[str, ...]] = ("cyber",)
    needs_fight: ClassVar[bool] = False
    for_bots: ClassVar[bool] = False

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        return super().options(state, who) if state.characters[who].is_operator else ()

    @classmethod
    def choices(cls, scene: Scene, actor: Combatant) -> Iterable[Self]:
        groups = links.groups_of(scene, actor)
        return [each for group in groups for each in cls.for_group(scene, actor, group)]

    @classmethod
    def for_group(cls, scene: Scene, actor: Combatant, group: list[Combatant]) -> Iterable[Self]:
        return [cls(actor.id, group[0].id)]

    def subject(self) -> str:
        return f"jack:{self.machine}"

    def group(self, scene: Scene) -> list[Combatant]:
        return group_of(scene, scene.characters[self.machine])

    def called(self, scene: Scene) -> str:
        return group_name(self.group(scene))

    def announce(self, scene: Scene) -> None:
        tell(EVERYONE, lambda: f"{self.actor(scene).name}: {self.label(scene)}.")


class LinkMachine(OnGroup):
    """An authorized link, to one of the crew's own. It can also change how a link is made."""

    mode: Mode

    for_bots: ClassVar[bool] = True

    @classmethod
    def choices(cls, scene: Scene, actor: Combatant) -> Iterable[Self]:
        if not (is_jacked(actor) or actor.aboard):
            return
        for machine in scene.allies(actor):
            free = machine.is_machine and machine.able and machine.controller in ("", actor.id)
            if free and group_of(scene, machine)[0] is machine:
                now = link_of(scene, machine).mode if machine.controller else ""
                if now != "remote":
                    yield cls(actor.id, machine.id, "remote")
                if now != "hard" and not links.out_of_reach(scene, actor, machine, "hard"):
                    yield cls(actor.id, machine.id, "hard")

    def label(self, state: Scene) -> str:
        return f"{LINKS[self.mode].name} to {self.called(state)}"

    def rule_objections(self, scene: Scene, actor: Combatant) -> Iterator[str]:
        machine = scene.characters[self.machine]
        yield from _link_objections(scene, actor, machine)
        if too_far := links.out_of_reach(scene, actor, machine, self.mode):
            yield too_far

    async def resolve(self, scene: Scene, actor: Combatant) -> None:
        self.announce(scene)
        link_up(scene, actor, self.group(scene), self.mode)


class TakeControl(OnGroup):
    control: Literal["guided", "full-jack"]

    for_bots: ClassVar[bool] = True

    @classmethod
    def for_group(cls, scene: Scene, actor: Combatant, group: list[Combatant]) -> Iterable[Self]:
        now = link_of(scene, group[0]).control
        if now != "guided":
            yield cls(actor.id, group[0].id, "guided")
        if now != "full-jack" and is_jacked(actor):
            yield cls(actor.id, group[0].id, "full-jack")

    def label(self, state: Scene) -> str:
        return f"{CONTROL_STATES[self.control].name}: {self.called(state)}"

    def rule_objections(self, scene: Scene, actor: Combatant) -> Iterator[str]:
        if self.control == "full-jack" and actor.jack.series != "series-iii":
            yield "Full Jack takes a Series III install."

    async def resolve(self, scene: Scene, actor: Combatant) -> None:
        self.announce(scene)
        for group in links.groups_of(scene, actor):
            if group[0].id == self.machine:
                links.set_control(scene, group, self.control)
            elif scene.switched("group-limit"):
                links.set_control(scene, group, "routine")
            elif self.control == "full-jack" == link_of(scene, group[0]).control:
                links.set_control(scene, group, "guided")


class GiveOrder(OnGroup):
    order: Annotated[Line, Meta(title="One objective, and one simple condition")] = ""

    def label(self, state: Scene) -> str:
        return f"Routine Command: {self.called(state)}"

    async def resolve(self, scene: Scene, actor: Combatant) -> None:
        tell(EVERYONE, lambda: f"{actor.name}: {self.label(scene)}. {self.order}".strip())
        links.set_control(scene, self.group(scene), "routine", self.order)


class _OnOwnGroup(OnGroup):
    """What has been Hijacked or Seized is let go of inside its HIN."""

    @classmethod
    def choices(cls, scene: Scene, actor: Combatant) -> Iterable[Self]:
        taken = scene.steeljacking.taken
        return [each for each in super().choices(scene, actor) if each.machine not in taken]


class ReleaseMachine(_OnOwnGroup):
    spends: ClassVar[Component] = "free"

    def label(self, state: Scene) -> str:
        fallback = FALLBACKS[state.characters[self.machine].jack.fallback].name
        return f"Release {self.called(state)} ({fallback})"

    async def resolve(self, scene: Scene, actor: Combatant) -> None:
        for machine in self.group(scene):
            links.fall_back(scene, machine, f"{actor.name} lets go.")


class HandOff(_OnOwnGroup):
    to: str

    @classmethod
    def for_group(cls, scene: Scene, actor: Combatant, group: list[Combatant]) -> Iterable[Self]:
        others = (c for c in scene.operators() if c.able and c is not actor)
        fit = (c for c in others if is_jacked(c) or links.drives(c, group[0]))
        return [cls(actor.id, group[0].id, each.id) for each in fit]

    def label(self, state: Scene) -> str:
        return f"Hand {self.called(state)} to {state.characters[self.to].name}"

    def rule_objections(self, scene: Scene, actor: Combatant) -> Iterator[str]:
        return _link_objections(scene, scene.characters[self.to], scene.characters[self.machine])

    async def resolve(self, scene: Scene, actor: Combatant) -> None:
        self.announce(scene)
        link_up(scene, scene.characters[self.to], self.group(scene), "remote")
