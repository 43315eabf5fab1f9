"""Moving, tunnelling, hiding, and virtual realities."""

from collections.abc import Iterable, Iterator
from typing import ClassVar, Self

from msgspec.structs import replace

from nightdeck.games.cyberspace import movement
from nightdeck.games.cyberspace.actions.base import NodeAction, PersonaAction, Takes
from nightdeck.games.cyberspace.alterations import alter
from nightdeck.games.cyberspace.checks import Result
from nightdeck.games.cyberspace.combat.attacks import SMASH, breaks, foes_at
from nightdeck.games.cyberspace.knowledge import Facts
from nightdeck.games.cyberspace.learning import learn_link
from nightdeck.games.cyberspace.personas import Persona
from nightdeck.games.cyberspace.security.accounts import followers, led_by
from nightdeck.games.cyberspace.security.alerts import raise_alert
from nightdeck.games.cyberspace.state import Run
from nightdeck.games.cyberspace.telling import say
from nightdeck.games.cyberspace.trials import Trial, system

IN_COMBAT = -2


class Move(NodeAction):
    takes: ClassVar[Takes] = "move"

    @classmethod
    def nodes(cls, facts: Facts, persona: Persona) -> Iterable[str]:
        return facts.next_door(persona.at)

    def label(self, state: Run) -> str:
        with_group = " with the Group" if followers(state, state.personas[self.who]) else ""
        return f"Move to {self.named(state)}{with_group}"

    def hindrances(self, facts: Facts, persona: Persona) -> Iterator[str]:
        return movement.obstacles(facts, persona, facts.id_of(self.node))

    def trial(self, facts: Facts, persona: Persona) -> Trial:
        return movement.exit_trial(facts, persona)

    async def do(self, run: Run, persona: Persona) -> None:
        node = self.aimed_at(Facts(run))
        link = run.network.between(persona.at, node.id)
        assert link
        if movement.wall_against(run, persona, node.id):
            await movement.push_on(run, persona, node.id)
            return
        if persona.session.suspended and (slot := run.slot_of(persona.id)):
            slot.acted = True
        movers = led_by(run, persona)
        if await movement.leaves(run, persona) and await movement.enters_tunnel(run, persona, link):
            await movement.arrive(run, movers, node)


class Tunnel(NodeAction):
    @classmethod
    def nodes(cls, facts: Facts, persona: Persona) -> Iterable[str]:
        near = {persona.at, *facts.next_door(persona.at)}
        return [id for id in facts.node_ids() if id not in near and facts.has_address(id)]

    def label(self, state: Run) -> str:
        return f"Open a tunnel to {self.named(state)}"

    def trial(self, facts: Facts, persona: Persona) -> Trial:
        foe, retry = system(facts.run, facts.run.network), f"tunnel {self.node}"
        return Trial("lockpicking", "Tunnel", foe=foe, command=True, routine="user", retry=retry)

    async def succeed(self, run: Run, persona: Persona, result: Result) -> None:
        network, node = run.network, self.aimed_at(Facts(run))
        if not (link := network.between(persona.at, node.id)):
            link = network.join(persona.at, node.id)
            link.tunnel, link.owner = persona.rights, persona.id
        if persona.player:
            learn_link(run, link, persona.at)
        say(run, lambda name: f"{persona.name} has a way straight to {name(node)}.", persona)


class BreakBarrier(NodeAction):
    @classmethod
    def nodes(cls, facts: Facts, persona: Persona) -> Iterable[str]:
        return () if facts.node(persona.at).barrier is None else [persona.at]

    def label(self, state: Run) -> str:
        return SMASH.title

    def trial(self, facts: Facts, persona: Persona) -> Trial:
        return replace(SMASH, notes=("Breaking it raises the network's highest alert.",))

    async def do(self, run: Run, persona: Persona) -> None:
        node = run.node_of(persona)
        if await breaks(run, persona, node.barrier or 0):
            alter(node, "barrier", None)
            top = run.network.alert_levels[-1]
            await raise_alert(run, persona, "breaking a Barrier", at_least=top)


class BreakFree(PersonaAction):
    @classmethod
    def aims(cls, facts: Facts, persona: Persona) -> Iterable[Self]:
        return [cls(persona.id)] if facts.run.spell("entangle", persona.id) else ()

    def label(self, state: Run) -> str:
        return "Break free"

    def trial(self, facts: Facts, persona: Persona) -> Trial:
        return movement.escape_trial(facts.run, persona)

    async def do(self, run: Run, persona: Persona) -> None:
        await movement.force_a_way(run, persona, persona.at)


class Hide(PersonaAction):
    def label(self, state: Run) -> str:
        return "Hide"

    def trial(self, facts: Facts, persona: Persona) -> Trial:
        fighting = persona.session.suspended and bool(foes_at(facts.run, persona))
        terms = [("In combat", IN_COMBAT * fighting)]
        here = facts.node(persona.at)
        return Trial("stealth", "Hide", terms, node=here, retry=f"hide {here.id}")

    async def succeed(self, run: Run, persona: Persona, result: Result) -> None:
        for each in led_by(run, persona):
            say(run, lambda _: f"{each.name} is hidden, until they act or are found.", each)
            each.hidden = True
        if slot := run.slot_of(persona.id):
            slot.over = True


class EnterVr(NodeAction):
    takes: ClassVar[Takes] = "move"

    @classmethod
    def nodes(cls, facts: Facts, persona: Persona) -> Iterable[str]:
        here = facts.node(persona.at)
        return [here.id] if here.type == "vr" and here.active else ()

    def label(self, state: Run) -> str:
        return "Enter the virtual reality"

    def trial(self, facts: Facts, persona: Persona) -> Trial:
        return movement.exit_trial(facts, persona)

    async def succeed(self, run: Run, persona: Persona, result: Result) -> None:
        persona.session.in_vr = True
        say(run, lambda _: f"{persona.name} steps into the virtual reality.", persona)


class LeaveVr(PersonaAction):
    takes: ClassVar[Takes] = "move"
    in_vr: ClassVar[bool | None] = True

    def label(self, state: Run) -> str:
        return "Leave the virtual reality"

    async def do(self, run: Run, persona: Persona) -> None:
        persona.session.in_vr = False
        say(run, lambda _: f"{persona.name} steps back out of the virtual reality.", persona)
