"""What a game declares. The engine, the pages and the terminal know a game only through this."""

from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Any, Generic

import msgspec

from nightdeck.engine.actions import Action, LooseCheck, PlainCheck, name_of
from nightdeck.engine.admitting import Admit
from nightdeck.engine.catalog import Catalog, OwnAsWritten, OwnEntries
from nightdeck.engine.checks import PoolKind
from nightdeck.engine.edits import edits_for
from nightdeck.engine.entry_edits import entry_edits_for
from nightdeck.engine.index import Index
from nightdeck.engine.map_edits import map_edits_for
from nightdeck.engine.maps import Cartographer
from nightdeck.engine.rulings import Ruling
from nightdeck.engine.schema import at, conform
from nightdeck.engine.state import GM, Line, Name, Piece, Record, S
from nightdeck.engine.tactics import Playtest
from nightdeck.engine.topics import Topics
from nightdeck.names import slug


class Scenario(Record, Generic[S], kw_only=True):
    """A scenario file, as written. Each game adds its own keys."""

    game: str
    title: Name
    summary: Line = ""
    rulings: list[str] = []
    own: OwnAsWritten = {}

    @classmethod
    def spelled_out(cls, data: Mapping[str, Any]) -> Mapping[str, Any]:
        """A file's data, with any shorthand of the game's put into the keys that it stands for."""
        return data

    def build(self) -> S:
        """The state at the start of play. Refuses whatever does not hang together."""
        raise NotImplementedError


@dataclass(frozen=True, kw_only=True, eq=False)
class Book:
    """What can be used of a game with no table."""

    id: str
    title: str
    plain_check: type[PlainCheck] | Mapping[str, type[PlainCheck]]
    """Its one kind of check, or several by name."""
    pools: Mapping[str, PoolKind] = field(default_factory=dict)
    catalog: Catalog = field(default_factory=dict)
    rulings: Mapping[str, Ruling] = field(default_factory=dict)
    topics: Topics = field(default_factory=Topics)

    def with_topics(self, topics: Topics) -> dict[str, Any]:
        """Its fields, for the `Game` that is played by it."""
        return {each.name: getattr(self, each.name) for each in fields(Book)} | {"topics": topics}

    @cached_property
    def index(self) -> Index:
        return Index(self.catalog, self.topics)


def cards_by_piece_id(view: Any) -> Mapping[str, str]:
    """`Game.shown`, for a view whose cards are under their pieces' own ids."""
    return {id: id for id in view.cards}


@dataclass(frozen=True, kw_only=True, eq=False)
class Game(Book, Generic[S]):
    """A game that can be played at a table."""

    package: str
    """Holds the game's `scenarios` and `templates` folders."""
    state: type[S]
    scenario: type[Scenario[S]]
    actions: Sequence[type[Action[S]]]
    loose_check: type[LooseCheck[S]] = LooseCheck

    pieces: Callable[[S], Mapping[str, Piece]]
    view: Callable[[S, str], Any]
    """What a seat may know, built from an allow-list."""
    shown: Callable[[Any], Mapping[str, str]] | None = None
    """The piece behind each card of a view. Without it, a view shows the players' characters."""
    describe: Callable[[Any], Iterable[str]]
    """A view as a few lines of text, for the terminal."""
    moment: Callable[[S], str]
    """The present round, second or count. Dice kept by an undo last as long as it does."""
    settle: Callable[[S], None]
    """Draws the consequences of any action or edit: who is down, whether the scene is won."""
    settle_move: Callable[[S], None] | None = None
    """The part of `settle` that is enough after an action that is no edit."""
    out_of_range: Callable[[S], Iterable[str]] | None = None
    """The values that the book does not allow. An edit that adds one has to be allowed."""
    carry_over: Callable[[S, S], None] = lambda old, new: None
    """Brings what outlives a scene, the characters above all, from the old into the new."""
    playtest: Playtest[S]
    introduce: Callable[[S, str], str] = lambda state, seat: ""
    """A line on a seat's character, for somebody who is choosing where to sit."""
    play_on: Callable[[S], Awaitable[None]] | None = None
    """What the game does by itself after an action, until somebody has to decide."""
    empty_campaign: Callable[[str], S] | None = None
    """A state with this title and nobody in it, which opens on the GM's `forge` tab, if any."""
    solo: bool = False
    """It can be played with no GM."""
    cartographer: Cartographer[S] | None = None
    """Opens the game's network to the map editor."""
    as_scenario: Callable[[S], Scenario[S]] | None = None
    """A scene as a scenario file, as at the start of play. A cartographer needs it."""
    importer: str = ""
    """Where its `Importer` is, as "module:name", so that only importing pays for loading it."""

    @cached_property
    def kinds(self) -> dict[str, type[Action[S]]]:
        """The game's actions and the edits that every game has, by name."""
        edits = (
            *edits_for(self),
            *map_edits_for(self),
            *entry_edits_for(self),
            Admit.bound(game=self),
        )
        return {name_of(kind): kind for kind in (*self.actions, *edits)}

    def kinds_for(self, who: str) -> dict[str, type[Action[S]]]:
        """What a piece, or the GM, can ask for."""
        return self._askable[who == GM]

    @cached_property
    def _askable(self) -> dict[bool, dict[str, type[Action[S]]]]:
        kinds = [(name, kind) for name, kind in self.kinds.items() if not kind.must_be_earned]
        return {by_gm: {n: k for n, k in kinds if k.by_gm == by_gm} for by_gm in (False, True)}

    def seats(self, state: S) -> dict[str, str]:
        """The players' seats, each with the name of its character."""
        pieces = self.pieces(state)
        return {
            piece.seat: pieces[piece.seat].name for piece in pieces.values() if piece.seat != GM
        }

    @cached_property
    def own_type(self) -> type[OwnEntries]:
        types = {field.name: field.type for field in msgspec.structs.fields(self.state)}
        kind: type[OwnEntries] = types.get("own", OwnEntries)
        return getattr(kind, "__origin__", kind)  # Without any `Annotated` around it.

    def read_scenario(self, data: Mapping[str, Any]) -> Scenario[S]:
        """A file's own entries come first, since the rest of it may name them."""
        given: object = next((value for key, value in data.items() if slug(key) == "own"), {})
        with at("own"):
            own = self.own_type.read(conform(given, OwnAsWritten), self.catalog)
        return conform(self.scenario.spelled_out(data), self.scenario, own.tables)

    def decode(self, snapshot: bytes | msgspec.Raw) -> S:
        return msgspec.json.decode(snapshot, type=self.state)
