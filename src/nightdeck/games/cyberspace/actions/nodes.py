"""Commands about nodes and links themselves."""

from collections.abc import Iterable, Iterator
from typing import ClassVar, Self

from nightdeck.games.cyberspace.actions.command import Command, RemoteCommand
from nightdeck.games.cyberspace.alterations import alter
from nightdeck.games.cyberspace.catalog import Rights
from nightdeck.games.cyberspace.checks import Result
from nightdeck.games.cyberspace.knowledge import Belief, Facts
from nightdeck.games.cyberspace.learning import learn, learn_link
from nightdeck.games.cyberspace.network import orders
from nightdeck.games.cyberspace.network.plan import Link, Node
from nightdeck.games.cyberspace.personas import Persona
from nightdeck.games.cyberspace.security import authority
from nightdeck.games.cyberspace.security.accounts import rights_in
from nightdeck.games.cyberspace.state import Order, Run
from nightdeck.games.cyberspace.telling import say, tell_own_side
from nightdeck.games.cyberspace.trials import Trial
from nightdeck.games.cyberspace.wording import link_facts, what_node_is
from nightdeck.names import listed


class Report(RemoteCommand):
    title: ClassVar[str] = "Report"
    command: ClassVar[str] = "report"

    @classmethod
    def nodes(cls, facts: Facts, persona: Persona) -> Iterable[str]:
        return super().nodes(facts, persona) if persona.player else ()

    def label(self, state: Run) -> str:
        return f"Ask {self.named(state)} for a report"

    async def succeed(self, run: Run, persona: Persona, result: Result) -> None:
        node, called, belief = self.aimed_at(Facts(run)), self.named(run), Belief(run)
        detail = ("die", "address") if result.raises else ()
        learn(run, node, "type", "address", "controller", *detail)
        subordinates = run.network.controlled_by(node.id)
        for other in subordinates:
            learn(run, other, "type", "controller", *detail, beside=node.id)
            if (link := run.network.between(node.id, other.id)) and not link.secret:
                learn_link(run, link, node.id)

        def report() -> str:
            what = f"{node.name}, {what_node_is(belief, node.id, article=True)}"
            its = listed(f"{belief.name(n)} ({what_node_is(belief, n.id)})" for n in subordinates)
            return f"{called} reports that it is {what}. It controls {its or 'nothing'}."

        tell_own_side(persona, report)


class _LinkCommand(Command):
    """It is given to this node, about the link to the one that is tapped."""

    def aimed_at(self, facts: Facts) -> Node:
        return facts.node(facts.run.personas[self.who].at)

    def link(self, run: Run) -> Link:
        link = run.network.between(run.personas[self.who].at, self.believed(run).id_of(self.node))
        assert link
        return link


class LinkStatus(_LinkCommand):
    title: ClassVar[str] = "Link Status"
    command: ClassVar[str] = "link-status"

    @classmethod
    def nodes(cls, facts: Facts, persona: Persona) -> Iterable[str]:
        return facts.next_door(persona.at) if persona.player else ()

    def label(self, state: Run) -> str:
        return f"Read the link to {self.named(state)}"

    async def succeed(self, run: Run, persona: Persona, result: Result) -> None:
        link = self.link(run)
        is_long = run.network.nodes[link.other_end(persona.at)].type == "l"
        facts = *link_facts(link, read=True), "It goes a long way." if is_long else "It is local."
        run.known.links[link.id] = True
        tell_own_side(persona, lambda: f"The link to {self.named(run)}: {' '.join(facts)}")


class OpenChoke(_LinkCommand):
    title: ClassVar[str] = "Open the choke"
    least: ClassVar[Rights] = "admin"

    @classmethod
    def nodes(cls, facts: Facts, persona: Persona) -> Iterable[str]:
        read = facts.run.known.links
        links = (link for link in facts.links_at(persona.at) if read.get(link.id))
        return [link.other_end(persona.at) for link in links if link.bandwidth != "normal"]

    def label(self, state: Run) -> str:
        return f"Open the choke on the link to {self.named(state)}"

    def hindrances(self, facts: Facts, persona: Persona) -> Iterator[str]:
        if not self.link(facts.run).adjustable:
            yield "It is hardwired. Elemental Manipulation, or work in the flesh, would free it."

    async def succeed(self, run: Run, persona: Persona, result: Result) -> None:
        alter(self.link(run), "bandwidth", "normal")
        tell_own_side(persona, lambda: f"The link to {self.named(run)} has its full bandwidth.")


class _Switch(Command):
    command: ClassVar[str] = "switch"
    trips: ClassVar[str] = "switching a node"
    to_on: ClassVar[bool]

    @classmethod
    def nodes(cls, facts: Facts, persona: Persona) -> Iterable[str]:
        reached = authority.within_reach(facts, persona)
        return [id for id in reached if facts.is_active(id) != cls.to_on]

    def label(self, state: Run) -> str:
        return f"{self.title} {self.named(state)}"

    def needs(self, facts: Facts, node: Node) -> Rights:
        guarded = facts.is_master(node.id) or (node.is_gateway and facts.is_domain)
        return "super-admin" if guarded else super().needs(facts, node)

    def hindrances(self, facts: Facts, persona: Persona) -> Iterator[str]:
        return iter(())

    async def do(self, run: Run, persona: Persona) -> None:
        node = self.aimed_at(Facts(run))
        if not node.hardwired:
            await super().do(run, persona)
            return
        if persona.player:
            learn(run, node, "features")
        say(run, lambda name: f"{name(node)} is hardwired: no command can switch it.", persona)


class Deactivate(_Switch):
    emergency: bool = False

    title: ClassVar[str] = "Deactivate"
    to_on: ClassVar[bool] = False

    async def succeed(self, run: Run, persona: Persona, result: Result) -> None:
        node = self.aimed_at(Facts(run))
        rights = rights_in(run, persona, node)
        await orders.shut_down(run, node, persona.id, rights, emergency=self.emergency)


class Activate(_Switch):
    title: ClassVar[str] = "Activate"
    to_on: ClassVar[bool] = True

    def is_obeyed_by(self, facts: Facts, node: Node) -> bool:
        """Not until the network's own shutdown has been reversed."""
        return not orders.pending(facts.run, "deactivate", facts.run.network.master)

    async def succeed(self, run: Run, persona: Persona, result: Result) -> None:
        node = self.aimed_at(Facts(run))
        if not orders.pending(run, "activate", node.id):
            order = Order(what="activate", node=node.id, due=run.round + 1, by=persona.id)
            order.rights = rights_in(run, persona, node)
            orders.place(run, order)


class Countermand(Command):
    """Cancel a command that has yet to take effect. Against the other side's, it is a clash."""

    what: str

    title: ClassVar[str] = "Countermand"

    @classmethod
    def aims(cls, facts: Facts, persona: Persona) -> Iterable[Self]:
        run = facts.run
        nodes = set(authority.within_reach(facts, persona)) if run.orders else ()
        known = (o for o in run.orders if not persona.player or orders.is_known(run, o))
        aims = {(facts.node_handle(o.node), o.what): None for o in known if o.node in nodes}
        return [cls(persona.id, *aim) for aim in aims]

    def _order(self, run: Run) -> Order:
        order = orders.pending(run, self.what, self.believed(run).id_of(self.node))
        assert order
        return order

    def label(self, state: Run) -> str:
        what = orders.described(state, self._order(state), self.believed(state).name)
        return f"Countermand: {what}"

    def hindrances(self, facts: Facts, persona: Persona) -> Iterator[str]:
        return iter(())

    def needs(self, facts: Facts, node: Node) -> Rights:
        run = facts.run
        all_of_it = self.what == "deactivate" and orders.pending(run, self.what, run.network.master)
        return "user" if self._order(run).by in run.personas and not all_of_it else "super-admin"

    def trial(self, facts: Facts, persona: Persona) -> Trial:
        order = self._order(facts.run)
        giver = facts.run.personas.get(order.by)
        if giver and giver.friendly == persona.friendly:
            return super().trial(facts, persona)
        return authority.clash(facts, persona, order)

    async def succeed(self, run: Run, persona: Persona, result: Result) -> None:
        orders.cancel(run, self._order(run))
