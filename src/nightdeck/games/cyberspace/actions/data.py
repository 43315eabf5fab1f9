"""Commands on data, which must first be found by Investigation (ruling data)."""

from collections.abc import Iterable, Iterator
from typing import ClassVar, Self

from nightdeck.games.cyberspace.actions.command import Command, highest
from nightdeck.games.cyberspace.alterations import alter
from nightdeck.games.cyberspace.catalog import Rights
from nightdeck.games.cyberspace.checks import Result, Trait
from nightdeck.games.cyberspace.knowledge import Facts
from nightdeck.games.cyberspace.network import orders
from nightdeck.games.cyberspace.network.plan import EVERYTHING, Data, Node
from nightdeck.games.cyberspace.personas import Persona
from nightdeck.games.cyberspace.security.accounts import rights_in
from nightdeck.games.cyberspace.security.alerts import raise_alert
from nightdeck.games.cyberspace.security.authority import within_reach
from nightdeck.games.cyberspace.state import Order, Run
from nightdeck.games.cyberspace.telling import say, tell_own_side
from nightdeck.games.cyberspace.trials import Foe, Trial, opponent
from nightdeck.games.cyberspace.wording import mid_sentence

STREAMING = -2


class DataCommand(Command):
    data: str

    on_data: ClassVar[bool] = True
    must_read: ClassVar[bool] = True

    @classmethod
    def aims(cls, facts: Facts, persona: Persona) -> Iterable[Self]:
        holders = {data.node for data in facts.found()}
        return [
            cls(persona.id, facts.node_handle(id), facts.handle(data))
            for id in (within_reach(facts, persona) if holders else ())
            if id in holders
            for data in facts.data_in(id)
            if cls.suits(data)
        ]

    @classmethod
    def suits(cls, data: Data) -> bool:
        return True

    def item(self, run: Run) -> Data:
        return self.believed(run).data(self.data)

    def touched(self, facts: Facts) -> list[Data]:
        return [self.item(facts.run)]

    def label(self, state: Run) -> str:
        return f"{self.title} {mid_sentence(self.item(state).name)}"

    def needs(self, facts: Facts, node: Node) -> Rights:
        return highest(super().needs(facts, node), *(data.needs for data in self.touched(facts)))

    def hindrances(self, facts: Facts, persona: Persona) -> Iterator[str]:
        yield from super().hindrances(facts, persona)
        if self.must_read and any(data.is_encrypted for data in self.touched(facts)):
            yield "It is encrypted. Decrypt it first."

    def trial(self, facts: Facts, persona: Persona) -> Trial:
        trial = super().trial(facts, persona)
        trial.retry = trial.retry and f"{trial.retry} {self.data}"
        if self.command and any(data.alert for data in self.touched(facts)):
            trial.trips += ("touching guarded data",)
        return trial

    async def fail(self, run: Run, persona: Persona) -> None:
        """A Security Lock answers any attempt that goes wrong, until its data is decrypted."""
        for data in (data for data in self.touched(Facts(run)) if not data.decrypted):
            if data.lock == "wipe":
                data.deleted = True
                say(run, lambda _: "A Security Lock wipes the data that it guards.", persona)
            elif data.lock == "alert":
                await raise_alert(run, persona, "tampering with a Security Lock")

    async def delete(self, run: Run, persona: Persona) -> None:
        node, ids = self.aimed_at(Facts(run)), [data.id for data in self.touched(Facts(run))]
        order = Order(what="delete", node=node.id, data=ids, due=run.round + 1, by=persona.id)
        order.rights = rights_in(run, persona, node)
        if run.reads("delay", "at-once"):
            await orders.carry_out(run, order)
        else:
            orders.place(run, order)


class Decrypt(DataCommand):
    title: ClassVar[str] = "Decrypt"
    must_read: ClassVar[bool] = False

    @classmethod
    def suits(cls, data: Data) -> bool:
        return data.is_encrypted

    def trial(self, facts: Facts, persona: Persona) -> Trial:
        run, trial, (data,) = facts.run, super().trial(facts, persona), self.touched(facts)
        assert data.encryption
        trial.foe = Foe(data, Trait(data.encryption, (), data.wild_card), "Encryption")
        trial.routine, trial.unrolled = None, False
        trial.terms = [
            *trial.terms,
            ("Security Lock", -run.house.lock * bool(data.lock)),
            ("Speak Language", run.boon("speak-language", persona.id)),
        ]
        return trial

    async def succeed(self, run: Run, persona: Persona, result: Result) -> None:
        data = self.item(run)
        data.decrypted = True
        tell_own_side(persona, lambda: f"{data.name} is decrypted.")


class Copy(DataCommand):
    title: ClassVar[str] = "Copy"
    command: ClassVar[str] = "copy"

    async def succeed(self, run: Run, persona: Persona, result: Result) -> None:
        data = self.item(run)
        data.copied |= persona.player
        name = mid_sentence(data.name)
        tell_own_side(persona, lambda: f"{persona.name} has {name}. {data.contents}".strip())
        if data.accounts:
            alter(persona, "valid_account", "super-admin")
            tell_own_side(persona, lambda: f"{persona.name} now has a valid account of any level.")


class MoveData(Copy):
    """A copy that leaves nothing behind."""

    title: ClassVar[str] = "Move out"
    also: ClassVar[tuple[str, ...]] = ("delete",)

    async def succeed(self, run: Run, persona: Persona, result: Result) -> None:
        await super().succeed(run, persona, result)
        await self.delete(run, persona)


class Delete(DataCommand):
    """Wiping a whole store needs no Investigation first."""

    title: ClassVar[str] = "Delete"
    command: ClassVar[str] = "delete"
    must_read: ClassVar[bool] = False

    @classmethod
    def aims(cls, facts: Facts, persona: Persona) -> Iterable[Self]:
        stores = (id for id in within_reach(facts, persona) if facts.type_of(id) == "b")
        wipes = [cls(persona.id, facts.node_handle(store), EVERYTHING) for store in stores]
        return [*super().aims(facts, persona), *wipes]

    def touched(self, facts: Facts) -> list[Data]:
        whole = self.data == EVERYTHING
        return facts.data_in(self.aimed_at(facts).id) if whole else super().touched(facts)

    def label(self, state: Run) -> str:
        whole = self.data == EVERYTHING
        return f"Delete everything in {self.named(state)}" if whole else super().label(state)

    async def succeed(self, run: Run, persona: Persona, result: Result) -> None:
        await self.delete(run, persona)


class EditData(DataCommand):
    title: ClassVar[str] = "Edit"
    command: ClassVar[str] = "edit"

    def trial(self, facts: Facts, persona: Persona) -> Trial:
        trial, (data,) = super().trial(facts, persona), self.touched(facts)
        trial.skill, trial.unrolled = "stealth", False
        trial.terms = [*trial.terms, ("Streaming", STREAMING * data.streaming)]
        contested = data.streaming and data.watched
        trial.foe = opponent(facts, self.aimed_at(facts)) if contested else None
        return trial

    async def succeed(self, run: Run, persona: Persona, result: Result) -> None:
        data = self.item(run)
        data.edited = True
        tell_own_side(persona, lambda: f"{data.name} now says what {persona.name} wants.")


class FilterData(EditData):
    title: ClassVar[str] = "Filter"
    command: ClassVar[str] = "filter"

    async def succeed(self, run: Run, persona: Persona, result: Result) -> None:
        data = self.item(run)
        data.filtered = True
        if data.node not in run.tampered:
            run.tampered.append(data.node)
        tell_own_side(persona, lambda: f"{data.name} now leaves out what {persona.name} wants.")
