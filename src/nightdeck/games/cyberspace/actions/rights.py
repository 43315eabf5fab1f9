"""Gaining and dropping rights, and what a SuperAdmin can do with them."""

from collections.abc import Iterable, Iterator
from typing import ClassVar, Self

from nightdeck.engine.events import EVERYONE, tell
from nightdeck.games.cyberspace import sheet
from nightdeck.games.cyberspace.actions.base import FigureAction, PersonaAction, Takes
from nightdeck.games.cyberspace.actions.command import Command
from nightdeck.games.cyberspace.catalog import LOADS, MODES, Rights
from nightdeck.games.cyberspace.checks import Result
from nightdeck.games.cyberspace.knowledge import UNKNOWN, Facts
from nightdeck.games.cyberspace.network.plan import Node
from nightdeck.games.cyberspace.personas import Persona
from nightdeck.games.cyberspace.security import alerts, authority
from nightdeck.games.cyberspace.security.accounts import led_by
from nightdeck.games.cyberspace.state import Group, Run
from nightdeck.games.cyberspace.telling import Namer, say
from nightdeck.games.cyberspace.trials import Trial, opponent, system

ADMIN, KALEIDOSCOPE, SUPER_ADMIN, GROUP, CHANGE_MODE = -2, -4, -6, -2, -2


class _Request(Command):
    """Ruling raise-level. Asking the wrong node is an illegal command."""

    gains: ClassVar[Rights]

    def penalty(self, node: Node) -> int:
        raise NotImplementedError

    def trial(self, facts: Facts, persona: Persona) -> Trial:
        trial, node = super().trial(facts, persona), self.aimed_at(facts)
        trial.terms = [(self.title, self.penalty(node))]
        trial.foe, trial.unrolled, trial.routine = opponent(facts, node), False, self.gains
        trial.alarm = "a failed request for rights"
        return trial


class RequestAdmin(_Request):
    title: ClassVar[str] = "Request Admin"
    gains: ClassVar[Rights] = "admin"

    @classmethod
    def nodes(cls, facts: Facts, persona: Persona) -> Iterable[str]:
        here, session = facts.node(persona.at), persona.session
        has_it = session.super_admin or here.id in session.admin_of
        may_grant = here.type in (UNKNOWN, "s") or (here.is_gateway and not facts.is_domain)
        return [here.id] if may_grant and not has_it else ()

    def is_obeyed_by(self, facts: Facts, node: Node) -> bool:
        """Ruling adhoc-x."""
        return node.type == "s" or (node.is_gateway and not facts.is_domain)

    def penalty(self, node: Node) -> int:
        return KALEIDOSCOPE if node.kaleidoscope else ADMIN

    async def succeed(self, run: Run, persona: Persona, result: Result) -> None:
        node = run.node_of(persona)
        for each in led_by(run, persona):
            each.session.admin_of = [*dict.fromkeys([*each.session.admin_of, node.id])]
            say(run, lambda name: f"{each.name} is Admin of {name(node)}.", each)


class RequestSuperAdmin(_Request):
    title: ClassVar[str] = "Request SuperAdmin"
    gains: ClassVar[Rights] = "super-admin"

    @classmethod
    def nodes(cls, facts: Facts, persona: Persona) -> Iterable[str]:
        may_be = facts.is_master(persona.at) is not False and not persona.session.super_admin
        return [persona.at] if may_be else ()

    def is_obeyed_by(self, facts: Facts, node: Node) -> bool:
        return bool(facts.is_master(node.id))

    def penalty(self, node: Node) -> int:
        return SUPER_ADMIN

    async def succeed(self, run: Run, persona: Persona, result: Result) -> None:
        for each in led_by(run, persona):
            each.session.super_admin = True
            say(run, lambda _: f"{each.name} is SuperAdmin.", each)


class DropRights(PersonaAction):
    """Ruling drop-level."""

    of: str
    """The node of which the persona is Admin or, for a SuperAdmin's rights, the network."""

    takes: ClassVar[Takes] = "free"
    quiet: ClassVar[bool] = True

    @classmethod
    def aims(cls, facts: Facts, persona: Persona) -> Iterable[Self]:
        session = persona.session
        held = [facts.node_handle(id) for id in session.admin_of]
        return [cls(persona.id, of) for of in [facts.run.network.id] * session.super_admin + held]

    def _rights(self, run: Run, name: Namer) -> str:
        node = run.network.nodes.get(self.believed(run).id_of(self.of))
        return f"Admin of {name(node)}" if node else "SuperAdmin"

    def label(self, state: Run) -> str:
        return f"Give up {self._rights(state, self.believed(state).name)}"

    def hindrances(self, facts: Facts, persona: Persona) -> Iterator[str]:
        if facts.type_of(persona.at) != "s" and persona.at not in persona.session.admin_of:
            yield "Rights are given up at an s-Node."

    async def do(self, run: Run, persona: Persona) -> None:
        if self.of == run.network.id:
            persona.session.super_admin = False
        else:
            persona.session.admin_of.remove(self.believed(run).id_of(self.of))
        say(run, lambda name: f"{persona.name} gives up {self._rights(run, name)}.", persona)


class CreateGroup(Command):
    title: ClassVar[str] = "Create a Group account"
    least: ClassVar[Rights] = "admin"

    @classmethod
    def nodes(cls, facts: Facts, persona: Persona) -> Iterable[str]:
        here = facts.node(persona.at)
        wanted = persona.player and not facts.run.group and len(facts.run.party()) > 1
        return [here.id] if wanted and here.type in (UNKNOWN, "s") else ()

    def is_obeyed_by(self, facts: Facts, node: Node) -> bool:
        return node.type == "s"

    def trial(self, facts: Facts, persona: Persona) -> Trial:
        foe, terms = system(facts.run, facts.run.network), [("Group account", GROUP)]
        return Trial("lockpicking", self.title, terms, foe=foe, command=True, routine="admin")

    async def succeed(self, run: Run, persona: Persona, result: Result) -> None:
        run.group = Group(persona.id, [persona.id], sheet.companions(persona))
        run.known.network_die |= result.raises > 0
        shown = f" The raise shows that the network is a d{run.network.die}." * (result.raises > 0)
        tell(EVERYONE, lambda: f"{persona.name} opens a Group account, for others to join.{shown}")


class ChangeMode(PersonaAction):
    mode: str

    @classmethod
    def aims(cls, facts: Facts, persona: Persona) -> Iterable[Self]:
        return [cls(persona.id, mode) for mode in MODES if mode != persona.session.mode]

    def label(self, state: Run) -> str:
        return f"Change to {MODES[self.mode].name}"

    def trial(self, facts: Facts, persona: Persona) -> Trial:
        node, penalty = facts.node(persona.at), ("Changing mode", CHANGE_MODE)
        trial = authority.command_trial(facts, node, "Change mode", "user", penalty)
        trial.alarm, trial.retry, trial.unrolled = "a failed change of mode", "mode", False
        return trial

    async def succeed(self, run: Run, persona: Persona, result: Result) -> None:
        persona.session.mode = self.mode
        say(run, lambda _: f"{persona.name} is now {MODES[self.mode].name}.", persona)


class _SuperCommand(Command):
    least: ClassVar[Rights] = "super-admin"

    @classmethod
    def nodes(cls, facts: Facts, persona: Persona) -> Iterable[str]:
        here = facts.node(persona.at)
        return [here.id] if here.type == "s" and cls.is_wanted(facts) else ()

    @classmethod
    def is_wanted(cls, facts: Facts) -> bool:
        raise NotImplementedError


class CancelAlert(_SuperCommand):
    title: ClassVar[str] = "Turn off the alert"

    @classmethod
    def is_wanted(cls, facts: Facts) -> bool:
        return facts.level > 0

    async def succeed(self, run: Run, persona: Persona, result: Result) -> None:
        alerts.calm(run)


class LowerLoad(_SuperCommand):
    title: ClassVar[str] = "Lower the load"
    trips: ClassVar[str] = "lowering the load"

    @classmethod
    def is_wanted(cls, facts: Facts) -> bool:
        return (facts.run.next_load or facts.run.network.load) != next(iter(LOADS))

    async def succeed(self, run: Run, persona: Persona, result: Result) -> None:
        loads = list(LOADS)
        run.next_load = loads[loads.index(run.next_load or run.network.load) - 1]
        tell(EVERYONE, lambda: "The load will be a step lower from the next round.")


class LiftSuspension(FigureAction):
    """It is suspicious in itself, and draws a challenge."""

    @classmethod
    def aims(cls, facts: Facts, persona: Persona) -> Iterable[Self]:
        side = (p for p in facts.run.inside() if p.friendly == persona.friendly)
        suspended = [cls(persona.id, p.id) for p in side if p.session.suspended]
        return suspended if persona.session.super_admin else ()

    def label(self, state: Run) -> str:
        return f"Lift {self.named(state)}'s suspension"

    def trial(self, facts: Facts, persona: Persona) -> Trial:
        here = facts.node(persona.at)
        return authority.command_trial(facts, here, "Lift a suspension", "super-admin")

    async def succeed(self, run: Run, persona: Persona, result: Result) -> None:
        other = run.personas[self.target]
        other.session.suspended = False
        say(run, lambda _: f"{other.name}'s account is no longer suspended.", other)
        await alerts.challenge(run, persona, "lifting a suspension")
