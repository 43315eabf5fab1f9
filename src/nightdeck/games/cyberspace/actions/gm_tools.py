"""What the GM does by hand that is more than changing one value."""

from collections.abc import Iterable, Iterator
from typing import Annotated, ClassVar, Literal, Self

from msgspec import Meta

from nightdeck.engine.actions import Action
from nightdeck.engine.edits import Edit
from nightdeck.engine.events import EVERYONE, GM_ONLY, tell
from nightdeck.games.cyberspace import catalog, clock, ending
from nightdeck.games.cyberspace.actions.base import figure
from nightdeck.games.cyberspace.actions.meatspace import TypedDamage
from nightdeck.games.cyberspace.combat import harm
from nightdeck.games.cyberspace.entries import IceEntry
from nightdeck.games.cyberspace.ice import release
from nightdeck.games.cyberspace.learning import learn, learn_links
from nightdeck.games.cyberspace.network import building, orders
from nightdeck.games.cyberspace.network.plan import node_subject
from nightdeck.games.cyberspace.security import alerts
from nightdeck.games.cyberspace.state import Order, Run
from nightdeck.names import counted

NodeName = Annotated[str, Meta(max_length=200)]


class _ByTheGm(Action[Run]):
    """Unlike an edit, it may need rolls."""

    by_gm: ClassVar[bool] = True
    for_bots: ClassVar[bool] = False


class PlayOn(_ByTheGm):
    """For when an edit, or a table all on Hold, leaves nobody with a card to play."""

    for_bots: ClassVar[bool] = True

    @classmethod
    def options(cls, state: Run, who: str) -> Iterable[Self]:
        inside = any(persona.at for persona in state.party())
        under_way = state.order or inside or ending.awaits_orders(state)
        return [cls(who)] if under_way and not clock.awaited(state) else ()

    def label(self, state: Run) -> str:
        return "Play on" if state.order else "Deal the next round"

    async def perform(self, state: Run) -> None:
        if not state.order:
            await clock.begin_round(state)


class RaiseAlert(_ByTheGm):
    """With the GM as the offender, it is somebody pressing a button."""

    offender: str
    at_least: Annotated[catalog.AlertLevel | None, Meta(title="To level, if not the next")] = None

    @classmethod
    def options(cls, state: Run, who: str) -> Iterable[Self]:
        return [cls(who, id) for id in (who, *(persona.id for persona in state.inside()))]

    def subject(self) -> str:
        return self.offender

    def label(self, state: Run) -> str:
        offender = state.personas.get(self.offender)
        return f"Raise an alert against {offender.name}" if offender else "Sound the alarm"

    async def perform(self, state: Run) -> None:
        offender = state.personas.get(self.offender)
        why = "something suspicious" if offender else "an alarm"
        await alerts.raise_alert(state, offender, why, at_least=self.at_least or 0)


class ShutDown(_ByTheGm):
    node: str
    how: Literal["orderly", "emergency", "power-cut"] = "orderly"

    @classmethod
    def options(cls, state: Run, who: str) -> Iterable[Self]:
        return [cls(who, id) for id, node in state.network.nodes.items() if node.active]

    def subject(self) -> str:
        return node_subject(self.node)

    def label(self, state: Run) -> str:
        return f"Shut down {state.network.nodes[self.node].name}"

    async def perform(self, state: Run) -> None:
        if self.how == "power-cut":
            cut = Order(what="deactivate", node=self.node, due=state.round, by=self.who)
            await orders.carry_out(state, cut)
        else:
            node = state.network.nodes[self.node]
            await orders.shut_down(state, node, emergency=self.how == "emergency")


class _OnFigure(_ByTheGm):
    target: str

    @classmethod
    def options(cls, state: Run, who: str) -> Iterable[Self]:
        return [cls(who, each.id) for each in (*state.inside(), *state.running())]

    def subject(self) -> str:
        return self.target


class DealDamage(_OnFigure):
    damage: TypedDamage = 0

    def label(self, state: Run) -> str:
        return f"Damage {figure(state, self.target).name}"

    async def perform(self, state: Run) -> None:
        await harm.hurt(state, figure(state, self.target), self.damage, None)


class Put(_OnFigure):
    """Move a piece with no rolls. The network's last report of it moves too."""

    node: NodeName = ""

    is_edit: ClassVar[bool] = True

    def label(self, state: Run) -> str:
        return f"Put {figure(state, self.target).name} in another node"

    async def perform(self, state: Run) -> None:
        piece = figure(state, self.target)
        node = building.node_named(state, self.node or piece.at)
        piece.at = node.id
        if piece.id in state.alert.reports:
            state.alert.reports[piece.id] = node.id
        tell(GM_ONLY, lambda: f"{piece.name} is put in {node.name}.")


class ReleaseIce(Edit[Run]):
    design: str
    node: Annotated[NodeName, Meta(title="Node, if not the nearest with room")] = ""

    @classmethod
    def options(cls, state: Run, who: str) -> Iterable[Self]:
        return [cls(who, id) for id in state.designs] if len(state.ice) < release.MOST_ICE else ()

    def subject(self) -> str:
        return f"design/{self.design}"

    def label(self, state: Run) -> str:
        return f"Release {state.designs[self.design].name}"

    def objections(self, state: Run) -> Iterator[str]:
        if not release.sources_for(state, state.designs[self.design]):
            yield "No x-Node has the capacity left for it."

    async def perform(self, state: Run) -> None:
        at = building.node_named(state, self.node).id if self.node else ""
        building.post_ice(state, self.design, at)


class DesignIce(Edit[Run]):
    """Its powers and its alert level are then edited like any value."""

    name: Annotated[str, Meta(max_length=50)] = ""
    grade: Annotated[catalog.IceClassId, Meta(title="Class")] = "ordinary"
    function: catalog.IceFunctionId = "combat"

    def label(self, state: Run) -> str:
        return "Design new ICE"

    async def perform(self, state: Run) -> None:
        name = self.name or building.design_name(state, self.function)
        building.add_design(state, IceEntry(name=name, grade=self.grade, function=self.function))
        tell(GM_ONLY, lambda: f"{name} is ready to be released.")


class Reveal(Edit[Run]):
    node: str

    @classmethod
    def options(cls, state: Run, who: str) -> Iterable[Self]:
        return [cls(who, id) for id in state.network.nodes]

    def subject(self) -> str:
        return node_subject(self.node)

    def label(self, state: Run) -> str:
        return f"Show the players {state.network.nodes[self.node].name} and its links"

    async def perform(self, state: Run) -> None:
        node = state.network.nodes[self.node]
        learn(state, node, "address", "type", "die")
        learn_links(state, node)
        tell(EVERYONE, lambda: f"{node.name} is on the players' map.")


class PassTime(Edit[Run]):
    """Minutes run an alert down, and months age programs too."""

    minutes: Annotated[int, Meta(ge=0, le=10_000)] = 30
    months: Annotated[int, Meta(ge=0, le=120)] = 0

    def label(self, state: Run) -> str:
        return "Let time pass"

    async def perform(self, state: Run) -> None:
        span = counted(self.months, "month") if self.months else counted(self.minutes, "minute")
        tell(EVERYONE, lambda: f"Time passes: {span}.")
        alerts.pass_time(state, 60 * (self.minutes + 30 * 24 * 60 * self.months))
        for persona in state.party():
            ending.age_programs(persona, self.months)
