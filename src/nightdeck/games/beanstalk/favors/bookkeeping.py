"""Changes to a ledger that need no dice and hold nobody up."""

from collections.abc import Iterable, Iterator
from typing import ClassVar, Self

from nightdeck.engine.actions import Action
from nightdeck.engine.edits import Edit
from nightdeck.engine.events import EVERYONE, tell
from nightdeck.errors import BadInput, Impossible
from nightdeck.games.beanstalk.favors import ledger
from nightdeck.games.beanstalk.favors.ledger import named
from nightdeck.games.beanstalk.favors.state import Custom, Favor, Short, Size, Way
from nightdeck.games.beanstalk.listing import MOST_LISTED
from nightdeck.games.beanstalk.state import Scene
from nightdeck.names import slug


class OnLedger(Action[Scene]):
    """Only a player's character keeps one."""

    for_bots: ClassVar[bool] = False

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        return [cls(who)] if state.characters[who].kind == "player" else ()

    def subject(self) -> str:
        return f"{self.who}/favors"


class WriteFavor(OnLedger):
    way: Way = "owing"
    size: Size = "small"
    contact: Short = ""
    note: Short = ""

    is_edit: ClassVar[bool] = True

    def label(self, state: Scene) -> str:
        return f"Write down that {ledger.in_words(state.characters[self.who], self._favor)}"

    def objections(self, state: Scene) -> Iterator[str]:
        if self.way == "owed":
            yield "Nobody owes you a favor until the GM allows it."

    async def perform(self, state: Scene) -> None:
        ledger.write(state.characters[self.who], self._favor)

    @property
    def _favor(self) -> Favor:
        return Favor(self.way, self.size, named(self.contact), self.note)


class StrikeFavor(OnLedger):
    """Let a debtor off, or turn down one's faction."""

    favor: str

    is_edit: ClassVar[bool] = True

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        return [cls(who, id) for id in state.characters[who].favors.favors]

    def label(self, state: Scene) -> str:
        favor = self._favor(state)
        if ledger.is_faction_call(favor):
            return f"Refuse {favor.contact}"
        return f"Let {favor.contact} off" if favor.way == "owed" else "Strike out the debt"

    def objections(self, state: Scene) -> Iterator[str]:
        favor = self._favor(state)
        if favor.way == "owing" and not ledger.is_faction_call(favor):
            yield "A debt stands until it is repaid, or the GM lets it go."

    async def perform(self, state: Scene) -> None:
        character = state.characters[self.who]
        if ledger.is_faction_call(self._favor(state)):
            ledger.let_down(character, self.favor)
        else:
            ledger.close(character, self.favor, "Struck out")

    def _favor(self, scene: Scene) -> Favor:
        return scene.characters[self.who].favors.favors[self.favor]


class JoinFaction(OnLedger):
    faction: Short = ""

    is_edit: ClassVar[bool] = True

    def label(self, state: Scene) -> str:
        return "Name a faction"

    async def perform(self, state: Scene) -> None:
        character = state.characters[self.who]
        character.favors.faction = self.faction
        belongs = self.faction or "no faction"
        tell(character.insiders, lambda: f"{character.name} belongs to {belongs}.")


class AddCustom(Edit[Scene]):
    faction: Short = ""
    job: Short = ""
    size: Size = "regular"

    needs_input: ClassVar[bool] = True

    def label(self, state: Scene) -> str:
        return "Set a faction's own size of favor"

    async def perform(self, state: Scene) -> None:
        about = slug(self.faction), slug(self.job)
        if not all(about):
            raise BadInput("name both the faction and the job")
        others = [c for c in state.customs if (slug(c.faction), slug(c.job)) != about]
        if len(others) >= MOST_LISTED:
            raise Impossible(f"The limit is {MOST_LISTED} customs. Remove one first.")
        state.customs = [*others, Custom(self.faction, self.job, self.size)]
        tell(EVERYONE, lambda: f"To {self.faction}, this is a {self.size} favor: {self.job}.")
