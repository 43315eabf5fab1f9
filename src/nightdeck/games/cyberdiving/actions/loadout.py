"""Building a loadout between dives. These are edits, so they wait for nobody's roll."""

from collections.abc import Iterable, Iterator
from copy import deepcopy
from typing import ClassVar, Self

from nightdeck.engine.actions import Action
from nightdeck.engine.catalog import kind_and_own
from nightdeck.games.cyberdiving import deck
from nightdeck.games.cyberdiving.catalog import DECK_MODS, DECKS, INTERFACES, Level
from nightdeck.games.cyberdiving.divers import Diver
from nightdeck.games.cyberdiving.gear import FittedInterface
from nightdeck.games.cyberdiving.software import SOFTWARE, EffectId, MeleeWeapon
from nightdeck.games.cyberdiving.state import Dive


class _Refit(Action[Dive]):
    is_edit: ClassVar[bool] = True
    for_bots: ClassVar[bool] = False

    @classmethod
    def options(cls, state: Dive, who: str) -> Iterable[Self]:
        """Programs that are not stored stay out of reach until the diver jacks out."""
        diver = state.divers.get(who)
        return cls.choices(state, diver) if diver and not diver.inside else ()

    @classmethod
    def choices(cls, dive: Dive, diver: Diver) -> Iterable[Self]:
        raise NotImplementedError

    def subject(self) -> str:
        return f"{self.who}/loadout"

    def objections(self, state: Dive) -> Iterator[str]:
        """Only what this change would make wrong, so that a bad loadout can be mended."""
        diver = state.divers[self.who]
        self.refit(state, trial := deepcopy(diver))
        before = set(deck.faults(state, diver))
        return (fault for fault in deck.faults(state, trial) if fault not in before)

    async def perform(self, state: Dive) -> None:
        self.refit(state, state.divers[self.who])

    def refit(self, dive: Dive, diver: Diver) -> None:
        raise NotImplementedError


class Load(_Refit):
    """Store a program, or change the Rank of one that is stored."""

    program: str
    rank: Level | None = None
    effect: EffectId | None = None

    @classmethod
    def choices(cls, dive: Dive, diver: Diver) -> Iterable[Self]:
        return [cls(diver.id, id) for id in (*SOFTWARE, *dive.own.software)]

    def label(self, state: Dive) -> str:
        return f"Load {(SOFTWARE | state.own.software)[self.program].name}"

    def refit(self, dive: Dive, diver: Diver) -> None:
        program = deck.new_program(dive, diver, self.program, self.rank, self.effect)
        earlier, diver.programs[program.id] = diver.programs.get(program.id), program
        is_new_weapon = not earlier and isinstance(program.profile, MeleeWeapon)
        if is_new_weapon and not any(diver.running(MeleeWeapon)):
            plan = deck.plan_with(diver, program, program.rank)
            if not any(deck.plan_faults(dive, diver, plan)):
                program.running = program.planned = program.rank


class Unload(_Refit):
    program: str

    @classmethod
    def choices(cls, dive: Dive, diver: Diver) -> Iterable[Self]:
        return [cls(diver.id, id) for id in diver.programs]

    def label(self, state: Dive) -> str:
        return f"Unload {state.divers[self.who].programs[self.program].name}"

    def objections(self, state: Dive) -> Iterator[str]:
        return iter(())

    def refit(self, dive: Dive, diver: Diver) -> None:
        del diver.programs[self.program]


class ChooseDeck(_Refit):
    deck: str

    @classmethod
    def choices(cls, dive: Dive, diver: Diver) -> Iterable[Self]:
        return [cls(diver.id, id) for id in (*DECKS, *dive.own.deck)]

    def label(self, state: Dive) -> str:
        return f"Take the {(DECKS | state.own.deck)[self.deck].name}"

    def objections(self, state: Dive) -> Iterator[str]:
        if state.divers[self.who].deck.state != "working":
            yield "Replacing a damaged deck is the GM's to grant."
        yield from super().objections(state)

    def refit(self, dive: Dive, diver: Diver) -> None:
        diver.deck.kind, diver.deck.own = kind_and_own("deck", self.deck, DECKS, dive.own.deck)
        diver.deck.state = "working"


class ChooseInterface(_Refit):
    interface: str

    @classmethod
    def choices(cls, dive: Dive, diver: Diver) -> Iterable[Self]:
        return [cls(diver.id, id) for id in (*INTERFACES, *dive.own.interface)]

    def label(self, state: Dive) -> str:
        return f"Use the {(INTERFACES | state.own.interface)[self.interface].name}"

    def refit(self, dive: Dive, diver: Diver) -> None:
        fitted = kind_and_own("interface", self.interface, INTERFACES, dive.own.interface)
        diver.interface = FittedInterface(*fitted)


class Fit(_Refit):
    """Fit a deck mod at a Tech Level or, with none, take it out."""

    mod: str
    level: Level | None = None

    @classmethod
    def choices(cls, dive: Dive, diver: Diver) -> Iterable[Self]:
        return [cls(diver.id, id) for id in DECK_MODS]

    def label(self, state: Dive) -> str:
        return f"{'Fit' if self.level else 'Take out'} {DECK_MODS[self.mod].name}"

    def refit(self, dive: Dive, diver: Diver) -> None:
        diver.deck.mods.pop(self.mod, None)
        if self.level:
            diver.deck.mods[self.mod] = self.level
