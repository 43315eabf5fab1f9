"""What ICE does on a card when the GM has taken it over."""

from collections.abc import Iterable, Iterator
from typing import Any, ClassVar, Self

from nightdeck.engine.checks import Check
from nightdeck.games.cyberspace import barriers, movement
from nightdeck.games.cyberspace.actions.base import CardAction, Takes, figure
from nightdeck.games.cyberspace.combat.attacks import attack, attack_trial, foes_at
from nightdeck.games.cyberspace.figures import Ice
from nightdeck.games.cyberspace.knowledge import Facts
from nightdeck.games.cyberspace.modifiers import attempt_of
from nightdeck.games.cyberspace.network.plan import node_subject
from nightdeck.games.cyberspace.rolls import is_played
from nightdeck.games.cyberspace.state import Run


def _taken_over(run: Run, who: str) -> Ice | None:
    ice = run.ice.get(who)
    return ice if ice and not ice.down and is_played(run, ice) else None


class Prowl(CardAction):
    node: str

    takes: ClassVar[Takes] = "move"

    @classmethod
    def options(cls, state: Run, who: str) -> Iterable[Self]:
        if not (ice := _taken_over(state, who)):
            return ()
        if state.design_of(ice).has("burrowing"):
            return [cls(who, id) for id in state.network.nodes if id != ice.at]
        return [cls(who, link.other_end(ice.at)) for link in state.network.links_at[ice.at]]

    def subject(self) -> str:
        return node_subject(self.node)

    def label(self, state: Run) -> str:
        return f"Move to {state.network.nodes[self.node].name}"

    def objections(self, state: Run) -> Iterator[str]:
        yield from super().objections(state)
        if barriers.bars(Facts(state), state.ice[self.who], self.node):
            yield f"{barriers.WAY_BACK} Only Burrowing ICE gets past."

    async def perform(self, state: Run) -> None:
        self.spend(state)
        if not await movement.step(state, state.ice[self.who], self.node):
            await movement.push_on(state, state.ice[self.who], self.node)


class Strike(CardAction):
    target: str

    can_retract: ClassVar[bool] = True

    @classmethod
    def options(cls, state: Run, who: str) -> Iterable[Self]:
        ice = _taken_over(state, who)
        return [cls(who, foe.id) for foe in foes_at(state, ice)] if ice else ()

    def subject(self) -> str:
        return self.target

    def label(self, state: Run) -> str:
        return f"Attack {figure(state, self.target).name}"

    def preview(self, state: Run, seat: str) -> Check[Any]:
        ice = state.ice[self.who]
        return attempt_of(state, ice, attack_trial(state, ice, figure(state, self.target)))

    async def perform(self, state: Run) -> None:
        self.spend(state)
        await attack(state, state.ice[self.who], figure(state, self.target))
