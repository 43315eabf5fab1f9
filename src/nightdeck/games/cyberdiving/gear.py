"""What a diver brings: programs, a deck, an interface and credentials."""

from typing import Annotated, Literal

from msgspec import Meta

from nightdeck.engine.state import FIXED, Count, Id, Record
from nightdeck.games.cyberdiving.catalog import (
    CREDENTIALS,
    DECKS,
    INTERFACES,
    CredentialId,
    CredentialProfile,
    Deck,
    Interface,
    Level,
    ModId,
)
from nightdeck.games.cyberdiving.figures import Second
from nightdeck.games.cyberdiving.software import (
    EFFECTS,
    SOFTWARE,
    AnySoftware,
    EffectId,
    MeleeWeapon,
    Rank,
)

DeckState = Literal["working", "needs-repair", "destroyed"]


class Program(Record):
    id: Id
    kind: Id
    rank: Level
    own: Annotated[AnySoftware | None, FIXED] = None
    effect: EffectId | None = None
    running: Rank = 0
    planned: Annotated[Rank, Meta(title="Runs next second at")] = 0
    spent: bool = False
    wiped: bool = False

    @property
    def profile(self) -> AnySoftware:
        return self.own or SOFTWARE[self.kind]

    @property
    def name(self) -> str:
        effect = f" ({EFFECTS[self.effect].name})" if self.effect else ""
        return self.profile.name + effect

    @property
    def rank_used(self) -> int:
        """The Rank that it runs at or, if it is not one that is running, the Rank owned."""
        return self.running or self.rank

    @property
    def usable(self) -> bool:
        return not (self.spent or self.wiped)

    def draw(self, rank: int, *, weapons_draw_power: bool) -> int:
        """The Power that it draws while it runs at a Rank."""
        profile = self.profile
        if weapons_draw_power and isinstance(profile, MeleeWeapon):
            return rank
        return profile.power + profile.power_per_rank * rank if rank else 0


class FittedDeck(Record):
    kind: Id
    own: Annotated[Deck | None, FIXED] = None
    mods: dict[ModId, Level] = {}
    state: Annotated[DeckState, Meta(title="The deck")] = "working"
    needs_reboot: bool = False

    @property
    def profile(self) -> Deck:
        return self.own or DECKS[self.kind]


class FittedInterface(Record):
    kind: Id
    own: Annotated[Interface | None, FIXED] = None

    @property
    def profile(self) -> Interface:
        return self.own or INTERFACES[self.kind]


class Credential(Record):
    kind: CredentialId
    spoofed: bool = False
    beats_lockdown: Annotated[bool, Meta(title="Spoofed during a lockdown")] = False
    rechecks: Count = 0
    recheck_at: Second | None = None
    lapses_at: Second | None = None

    @property
    def profile(self) -> CredentialProfile:
        return CREDENTIALS[self.kind]
