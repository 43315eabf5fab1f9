"""The whole game: its state, one action, what each seat sees, and its scenario file."""

from collections.abc import Iterator, Mapping
from typing import Annotated

from msgspec import Meta, Struct

from nightdeck.engine.actions import Action, PlainCheck
from nightdeck.engine.checks import DiceCheck
from nightdeck.engine.events import EVERYONE, tell
from nightdeck.engine.game import Game, Scenario
from nightdeck.engine.requests import roll
from nightdeck.engine.state import GM, Count, Id, Name, Record, State
from nightdeck.engine.tactics import Playtest, Tally
from nightdeck.names import new_id

MOST_NOISE = 3
Skill = Annotated[int, Meta(ge=0, le=5)]


class Thief(Record):
    id: Id
    name: Name
    skill: Skill

    @property
    def seat(self) -> str:
        return self.id


class Vault(State, kw_only=True):
    thieves: dict[str, Thief]
    locks: Count
    difficulty: Count
    """The GM's secret."""
    noise: Count = 0
    tries: Count = 0


def picking(skill: int) -> DiceCheck:
    return DiceCheck("pick", "Pick a lock", "2d6", (("Skill", skill),))


class PickLock(Action[Vault]):
    def label(self, state: Vault) -> str:
        return "Pick a lock"

    def objections(self, state: Vault) -> Iterator[str]:
        if state.outcome:
            yield "The job is over."

    def preview(self, state: Vault, seat: str) -> DiceCheck:
        return picking(state.thieves[self.who].skill)

    async def perform(self, state: Vault) -> None:
        thief = state.thieves[self.who]
        total = await roll(thief, picking(thief.skill), EVERYONE)
        state.tries += 1
        if total >= state.difficulty:
            state.locks = max(0, state.locks - 1)
            tell(EVERYONE, lambda: f"A lock gives way to {thief.name}.")
        else:
            state.noise += 1
            tell(EVERYONE, lambda: f"{thief.name}'s pick rings on the floor.")


def settle(vault: Vault) -> None:
    vault.outcome = "lost" if vault.noise >= MOST_NOISE else "" if vault.locks else "won"


class View(Struct):
    title: str
    outcome: str
    locks: int
    noise: int
    difficulty: int | None


def view(vault: Vault, seat: str) -> View:
    difficulty = vault.difficulty if seat == GM else None
    return View(vault.title, vault.outcome, vault.locks, vault.noise, difficulty)


def describe(view: View) -> Iterator[str]:
    yield f"Locks left: {view.locks}. Noise: {view.noise} of {MOST_NOISE}."
    if view.difficulty is not None:
        yield f"A lock opens on {view.difficulty}."
    if view.outcome:
        yield f"The job is {view.outcome}."


class ThiefEntry(Record):
    name: Name
    skill: Skill = 0


class VaultScenario(Scenario[Vault], kw_only=True):
    thieves: Annotated[list[ThiefEntry], Meta(min_length=1)]
    locks: Count
    difficulty: Count

    def build(self) -> Vault:
        vault = Vault(title=self.title, thieves={}, locks=self.locks, difficulty=self.difficulty)
        for entry in self.thieves:
            id = new_id(entry.name, [GM, *vault.thieves])
            vault.thieves[id] = Thief(id, entry.name, entry.skill)
        return vault


class PlainPick(PlainCheck):
    """Roll 2d6 and add a skill."""

    skill: Skill

    def check(self, rulings: Mapping[str, str]) -> DiceCheck:
        return picking(self.skill)


def up(vault: Vault) -> list[str]:
    """People pick locks in any order. Bots take turns."""
    return [list(vault.thieves)[vault.tries % len(vault.thieves)]]


def tally(start: Vault, end: Vault) -> Tally:
    return Tally({"tries": end.tries - start.tries, "noise": end.noise - start.noise})


GAME = Game(
    id="vault",
    title="The Vault",
    package="nightdeck_vault",
    state=Vault,
    scenario=VaultScenario,
    actions=[PickLock],
    plain_check=PlainPick,
    pieces=lambda vault: vault.thieves,
    view=view,
    describe=describe,
    moment=lambda vault: str(vault.tries),
    settle=settle,
    playtest=Playtest(up=up, tally=tally),
)
