"""An order to a node. One that the account may not give is not refused, but is illegal."""

from collections.abc import Iterable, Iterator
from typing import Any, ClassVar

from nightdeck.engine.checks import Check
from nightdeck.engine.events import GM_ONLY, tell
from nightdeck.games.cyberspace import barriers
from nightdeck.games.cyberspace.actions.base import NodeAction
from nightdeck.games.cyberspace.catalog import COMMANDS, RANK, RIGHTS, Rights
from nightdeck.games.cyberspace.knowledge import UNKNOWN, Facts
from nightdeck.games.cyberspace.network.plan import SERVED, Node
from nightdeck.games.cyberspace.personas import Persona
from nightdeck.games.cyberspace.rolls import Behind, one_die
from nightdeck.games.cyberspace.security import authority
from nightdeck.games.cyberspace.security.accounts import is_valid, rights_in
from nightdeck.games.cyberspace.security.fallout import attempt, illegal_command
from nightdeck.games.cyberspace.state import Run
from nightdeck.games.cyberspace.telling import say
from nightdeck.games.cyberspace.trials import Trial


def highest(*rights: Rights) -> Rights:
    return max(rights, key=RANK.__getitem__)


class Command(NodeAction):
    title: ClassVar[str]
    command: ClassVar[str] = ""
    """Its entry in the catalogue, if it is one that a node can protect."""
    also: ClassVar[tuple[str, ...]] = ()
    """Other commands whose protections and attached alerts it meets."""
    least: ClassVar[Rights] = "user"
    """The rights that it takes, if it is not in the catalogue."""
    trips: ClassVar[str] = ""
    on_data: ClassVar[bool] = False

    def label(self, state: Run) -> str:
        return self.title

    def needs(self, facts: Facts, node: Node) -> Rights:
        usual = COMMANDS[self.command].needs if self.command else self.least
        return highest(usual, *(node.protected.get(id, "user") for id in self._counts_as))

    @property
    def _counts_as(self) -> tuple[str, ...]:
        return self.command, *self.also

    def is_obeyed_by(self, facts: Facts, node: Node) -> bool:
        """Whether it is the right kind of node for this."""
        return True

    def _lacks_rights(self, facts: Facts, persona: Persona) -> Rights | None:
        """The rights that it takes, if the persona surely lacks them."""
        node = self.aimed_at(facts)
        unsure = node.type in (UNKNOWN, *SERVED) and not facts.knows_controller(node.id)
        held = rights_in(facts.run, persona, node)
        needs = self.needs(facts, node)
        return (
            needs if RANK[needs] > RANK[highest(held, persona.rights) if unsure else held] else None
        )

    def illegal_without(self, run: Run) -> Rights | None:
        """The rights that its persona is known to lack for it."""
        return self._lacks_rights(self.believed(run), run.personas[self.who])

    def cost(self, state: Run) -> str:
        lacks = self.illegal_without(state)
        return f"illegal without {RIGHTS[lacks]}" if lacks else super().cost(state)

    def preview(self, state: Run, seat: str) -> Check[Any] | None:
        """An illegal command fails unrolled, so it has no odds."""
        return None if self.illegal_without(state) else super().preview(state, seat)

    def _is_cut_off(self, facts: Facts) -> bool:
        persona, id = facts.run.personas[self.who], self.aimed_at(facts).id
        return id != persona.at and id in barriers.cut_off(facts, persona)

    def objections(self, state: Run) -> Iterator[str]:
        yield from super().objections(state)
        if self._is_cut_off(self.believed(state)):
            yield "No command passes through a Barrier. Break it, or find a way round."

    def hindrances(self, facts: Facts, persona: Persona) -> Iterator[str]:
        if not self.aimed_at(facts).active:
            yield "That node is switched off, and obeys nothing but Activate."

    def trial(self, facts: Facts, persona: Persona) -> Trial:
        node = self.aimed_at(facts)
        needs = self.needs(facts, node)
        remote = authority.remote(facts, persona, node, on_data=self.on_data)
        trial = authority.command_trial(facts, node, self.title, needs, remote)
        trial.retry = f"{self.title} {node.id}" if needs == "user" else ""
        attached = "tripping an attached alert" * any(id in node.alerts for id in self._counts_as)
        trial.trips = tuple(filter(None, (self.trips, attached)))
        return trial

    async def do(self, run: Run, persona: Persona) -> None:
        facts = Facts(run)
        node, trial = self.aimed_at(facts), self.trial(facts, persona)
        # One that was known of is an objection, which the GM must have waived.
        if self._is_cut_off(facts) and not self._is_cut_off(self.believed(run)):
            say(run, lambda name: f"A Barrier stops the command short of {name(node)}.", persona)
            return
        if persona.session.mode == "impersonating" and await _is_noticed(run, persona):
            trial.trips += ("not behaving like the account's owner",)
        if flaw := self._flaw(facts, persona, node):
            tell(GM_ONLY, lambda: f"{self.title} at {node.name}: {flaw}.")
            await illegal_command(run, persona, trial)
            await self.fail(run, persona)
        elif (result := await attempt(run, persona, trial)).success:
            await self.succeed(run, persona, result)
        elif result.failed:
            await self.fail(run, persona)

    def _flaw(self, facts: Facts, persona: Persona, node: Node) -> str:
        if not authority.reaches(facts.run, persona, node):
            return "it is out of this account's reach"
        if lacks := self._lacks_rights(facts, persona):
            return f"that takes {RIGHTS[lacks]} rights"
        return "" if self.is_obeyed_by(facts, node) else "this node cannot do that"

    async def fail(self, run: Run, persona: Persona) -> None:
        pass


class RemoteCommand(Command):
    @classmethod
    def nodes(cls, facts: Facts, persona: Persona) -> Iterable[str]:
        return authority.within_reach(facts, persona)


async def _is_noticed(run: Run, persona: Persona) -> bool:
    if not (odds := run.house.impostor_odds) or is_valid(persona, "user"):
        return False
    piece = Behind(persona.id, persona.name)
    return await one_die(run, piece, f"Noticed, on {odds} or less", 100) <= odds
