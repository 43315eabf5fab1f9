"""A character's cyberdecks, as their own seat and the GM see them."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from nightdeck.engine.cards import Tag
from nightdeck.engine.lazy import Lazy, part
from nightdeck.games.beanstalk import stats
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.combat.ranges import BANDS
from nightdeck.games.beanstalk.gear.state import Deck
from nightdeck.games.beanstalk.gear.wording import quality_tags
from nightdeck.games.beanstalk.quickhack.decks import (
    PAYLOADS,
    deck_objections,
    ram_recovery,
    ratings,
)
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.wear import damage_in_words


class PayloadView(Struct):
    name: str
    from_the_deck: str


class DeckView(Struct):
    id: str
    name: str
    profile: str
    reach: int
    """As an index of `BANDS`."""
    damage: str
    obstacle: str
    """Why its owner cannot attack with it."""
    qualities: list[Tag]
    payloads: list[PayloadView]


class DecksView(Lazy):
    def __init__(self, scene: Scene, character: Character) -> None:
        self._scene, self._character = scene, character

    @part
    def held(self) -> list[DeckView]:
        return [_deck(self._character, id, deck) for id, deck in self._character.decks.items()]

    @part
    def needs_one(self) -> bool:
        return not self._character.decks and bool(self._character.rank("quickhack"))

    @part
    def training(self) -> tuple[int, int]:
        """The characteristic and the ranks that a Quickhack is rolled with."""
        return stats.training(self._scene, self._character, "hacking")


def _deck(owner: Character, id: str, deck: Deck) -> DeckView:
    p = deck.profile
    return DeckView(
        id,
        deck.name,
        f"Damage {p.damage}, Crit {p.crit}, {p.range} range{', implanted' * p.implanted}",
        BANDS.index(p.range),
        damage_in_words(deck.wear),
        next(deck_objections(owner, deck), ""),
        quality_tags(replace(p, qualities=p.qualities | {"ram-recovery": ram_recovery(deck)})),
        list(_payloads(owner, deck)),
    )


def _payloads(owner: Character, deck: Deck) -> Iterator[PayloadView]:
    held, profile = ratings(owner, deck), deck.profile
    for id in PAYLOADS:
        granted, free = profile.grants.get(id), profile.free_advantage.get(id)
        notes = [f"+{granted} from the deck"] if granted else []
        if free:
            notes.append(f"{free} free Advantage{'' if id in held else ', with the talent'}")
        if notes or id in held:
            yield PayloadView(owner.talent(id).name, ", ".join(notes))
