"""A network made to order from a Wealth die and a purpose. Its shape and its odds are ours."""

from itertools import pairwise
from random import Random
from typing import Any

from nightdeck.games.cyberspace import cast, ending
from nightdeck.games.cyberspace.catalog import TRAPS, WEALTH
from nightdeck.games.cyberspace.checks import stepped
from nightdeck.games.cyberspace.editor import rebuilding
from nightdeck.games.cyberspace.editor.layout import lay_out
from nightdeck.games.cyberspace.editor.words import ICE_NAMES, PURPOSES, Job, Purpose, Wing
from nightdeck.games.cyberspace.entries import (
    DataEntry,
    IceEntry,
    LinkEntry,
    NodeEntry,
    PersonaEntry,
)
from nightdeck.games.cyberspace.ice import release
from nightdeck.games.cyberspace.network import building
from nightdeck.games.cyberspace.network.plan import Network, Node
from nightdeck.games.cyberspace.state import Run
from nightdeck.games.cyberspace.wording import mid_sentence
from nightdeck.names import listed

GRADES = {grade.die: grade for grade in WEALTH.values()}
USEFUL_POWERS = {
    "discovery": ["quick", "quickness"],
    "combat": ["armour", "smite", "stun", "hardy", "haze", "elemental", "paralysis", "infection"],
    "tracker": ["burrowing", "quick"],
    "ghost": ["ethereal"],
    "repair": ["burrowing", "armour"],
}
RELEASED_FROM = {"discovery": 2, "combat": 3, "tracker": 3, "ghost": 2, "repair": 4}
"""The alert level for each function, in the order that richer networks can afford them."""


def empty_campaign(title: str) -> Run:
    """A port and its server, since a run always has a way in."""
    run = Run(title=title, network=Network(), bennies=1)
    with rebuilding.rewiring(run):
        port = rebuilding.add_node(run, "Port", "a")
        rebuilding.link(run, port, rebuilding.add_node(run, "Server", "s"))
    port.in_reach = True
    lay_out(run.network)
    return run


def blank() -> Run:
    run = empty_campaign("A new network")
    hacker = PersonaEntry(name="Hacker", hacking=8, deck="professional", edges=["hacker"])
    cast.add_persona(run, hacker, player=True)
    return run


def generated(run: Run, wealth: int, purpose: str, seed: int) -> Run:
    """The next run for the same players."""
    random = Random(f"{wealth} {purpose} {seed}")
    network = Network(die=stepped(wealth, random.choice([0, -1])), wealth=wealth)
    fresh = Run(title=random.choice(PURPOSES[purpose].owners), network=network)
    ending.carry_over(run, fresh)
    _Architect(fresh, wealth, PURPOSES[purpose], random).build()
    return fresh


class _Architect:
    """A front office, a gate, a core, and wings off the core, with the job at the end of one."""

    def __init__(self, run: Run, wealth: int, purpose: Purpose, random: Random) -> None:
        self.run, self.wealth, self.purpose, self.random = run, wealth, purpose, random
        self.rank = list(GRADES).index(wealth)
        """From 0 for a poor network to 4 for a rich one."""
        self.is_domain = self.rank + random.random() >= 1.5
        self.decoys = random.sample(purpose.decoys, len(purpose.decoys))
        self.notes: list[str] = []

    def build(self) -> None:
        run, random, purpose = self.run, self.random, self.purpose
        with rebuilding.rewiring(run):
            front = self.front_office()
            core = self.node("Core", "s", master=self.is_domain, die=self.wealth)
            core.wild_card, core.kaleidoscope = self.rank >= 3, self.rank == 4
            core.description = "It runs the whole network."
            self.chain(front, self.gate("Main Gate"), core)
            wings = [purpose.vault, *random.sample(purpose.sides, (self.rank + 1) // 2)]
            # The players meet links in the order that they were made.
            for wing in random.sample(wings, len(wings)):
                if wing is purpose.vault:
                    self.vault(front, core)
                else:
                    self.chain(core, self.gate(f"{wing.stem} Gate"), *self.wing(wing))
            self.extras(core)
        self.ice()
        kind = "A Domain" if self.is_domain else "An ad hoc network"
        run.notes = " ".join([f"{kind} of Wealth d{self.wealth}, generated.", *self.notes])
        lay_out(run.network)

    def die(self) -> int:
        return stepped(self.wealth, self.random.choice([-1, -1, 0]))

    def node(self, name: str, type: str | None, **features: Any) -> Node:
        features.setdefault("die", self.die() if type in ("s", "x") else stepped(self.die(), -1))
        entry = NodeEntry(name=building.node_name(self.run, name), type=type, **features)
        return building.add_node(self.run, entry)

    def gate(self, name: str) -> Node:
        return self.node(name, "x")

    def chain(self, *nodes: Node, **features: Any) -> None:
        for start, end in pairwise(nodes):
            building.add_link(self.run, LinkEntry(start=start.id, end=end.id, **features))

    def wing(self, wing: Wing) -> list[Node]:
        """The way to its s-Node, which comes last."""
        far = wing.distance
        relay = [self.node(f"{wing.stem} Relay", "l", distance=far)] if far else []
        server = self.node(wing.server, "s")
        served = [(name, "b") for name in wing.stores] + [(name, "d") for name in wing.devices]
        nodes = [self.node(name, type) for name, type in self.random.sample(served, 2)]
        if wing.world:
            nodes.append(self.node(wing.world, "vr", strangeness=self.random.randrange(3)))
        for node in nodes:
            self.chain(server, node)
        server.description = f"It runs {listed(node.name for node in nodes)}."
        return [*relay, server]

    def front_office(self) -> Node:
        port = self.node(self.purpose.way_in, "a", in_reach=True)
        tap = self.node(self.random.choice(self.purpose.front.devices), "d", in_reach=True)
        server = self.node(self.purpose.front.server, "s", description="It runs the ways in.")
        self.chain(port, server)
        self.chain(tap, server, bandwidth="limited", spares_ice=True)
        if self.rank >= 2:
            grade = "premium" if self.rank == 4 else "secure"
            self.chain(self.node("Staff Port", "a", grade=grade, in_reach=True), server)
        return server

    def vault(self, front: Node, core: Node) -> None:
        run, random, wing = self.run, self.random, self.purpose.vault
        way = [self.gate("Inner Gate")]
        if self.rank >= 2:
            way.append(self.node("Biometric Gate", "xb", die=stepped(6, self.rank // 4)))
        if self.rank >= 3:
            way.append(self.trap(random.choice(["power-filter", "power-choke"])))
        way += self.wing(wing)
        self.chain(core, *way, traffic="high")
        server = way[-1]
        server.restricted = self.rank >= 2
        ends = (run.network.nodes[x.other_end(server.id)] for x in run.network.links_at[server.id])
        self.job(random.choice(self.purpose.jobs), next(end for end in ends if end.type == "b"))
        if random.random() < 0.5:
            self.chain(front, server, tunnel="admin", secret=True, traffic="low")
            self.notes.append(f"A raise on examining {front.name} finds a tunnel to {server.name}.")

    def job(self, job: Job, store: Node) -> None:
        run = self.run
        entry = DataEntry(name=job.data, at=store.id, contents=job.contents, alert=self.rank == 4)
        entry.encryption = self.die() if self.rank else None
        getattr(run.goal, job.verb).append(building.add_data(run, entry).id)
        if self.rank >= 2:
            store.protected[job.verb] = "admin"
        if self.rank >= 1 and job.verb != "delete":
            store.alerts.append("delete")
        run.goal.summary = f"{job.verb.capitalize()} {mid_sentence(job.data)}, and get out."
        run.briefing = f"You have a way into the network of {run.title}. {run.goal.summary}"
        self.notes.append(f"The job is in {store.name}.")

    def trap(self, trap: str) -> Node:
        node = self.node(self.decoys.pop(), None, trap=trap)
        self.notes.append(f"{node.name} is a {TRAPS[trap].name}.")
        return node

    def extras(self, core: Node) -> None:
        if self.is_domain:
            building.add_data(self.run, DataEntry(name="Staff accounts", at=core.id, accounts=True))
        if self.rank + self.random.random() >= 1.5:
            self.chain(core, self.trap("worm-hole"), traffic="low")
        if GRADES[self.wealth].intruder_systems and self.rank + self.random.random() >= 3.5:
            self.chain(core, self.node("Intruder Corp", "x", die=12, intruder_systems=True))
            self.design("combat", "black", alert=4, outside=True)

    def ice(self) -> None:
        for function in list(RELEASED_FROM)[: self.rank + 2]:
            copies = 1 + (function == "combat" and self.rank >= 2)
            self.design(function, "ordinary", alert=RELEASED_FROM[function], copies=copies)
        if GRADES[self.wealth].black_ice:
            self.design("combat", "black")

    def design(self, function: str, grade: str, **features: Any) -> None:
        taken = {design.name for design in self.run.designs.values()}
        names = ICE_NAMES[function if grade == "ordinary" else grade]
        name = self.random.choice([name for name in names if name not in taken])
        entry = IceEntry(name=name, grade=grade, function=function, **features)
        useful = USEFUL_POWERS[function]
        allowed = release.allowance(self.run, entry)
        entry.powers = self.random.sample(useful, min(len(useful), allowed))
        building.add_design(self.run, entry)
