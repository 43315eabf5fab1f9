"""A table: one campaign of one game, and the seats around it."""

import copy
from collections.abc import Iterable
from random import Random, SystemRandom
from typing import Generic

import msgspec

from nightdeck.engine.game import Game
from nightdeck.engine.log import Log, Logged
from nightdeck.engine.master import GameMaster
from nightdeck.engine.seat import Seat
from nightdeck.engine.state import GM, SCREEN, S, snapshot_of
from nightdeck.engine.tape import Done, Save
from nightdeck.engine.timeline import Timeline
from nightdeck.errors import BadInput
from nightdeck.names import find


class Table(Generic[S]):
    """Everything is seen and done through a seat: `table.gm`, or `table.seat("juno")`."""

    def __init__(
        self,
        game: Game[S],
        save: Save,
        history: Iterable[Done] = (),
        log: Iterable[Logged] = (),
        seed: int | None = None,
    ) -> None:
        self.game = game
        random = SystemRandom() if seed is None else Random(seed)
        log = log if isinstance(log, Log) else Log(log)
        self.timeline = Timeline(game, save, history, log, random)
        self.gm = GameMaster(GM, self.timeline)

    @classmethod
    def start(cls, game: Game[S], state: S, seed: int | None = None) -> "Table[S]":
        game.settle(state)
        return cls(game, Save(snapshot_of(state)), seed=seed)

    @classmethod
    def empty(cls, game: Game[S]) -> "Table[S]":
        """A campaign with nobody in it yet."""
        if not game.empty_campaign:
            raise BadInput(f"{game.title} starts from a scenario.")
        return cls.start(game, game.empty_campaign("A new campaign"))

    @property
    def state(self) -> S:
        """The whole truth, for reading. Change it with `gm.edit`."""
        return self.timeline.state

    @property
    def outcome(self) -> str | None:
        return self.state.outcome or None

    @property
    def seats(self) -> dict[str, str]:
        """The players' seats, each with the name of its character."""
        return self.game.seats(self.state)

    def seat(self, id: str) -> Seat[S]:
        id = id if id == SCREEN else find("seat", id, [GM, *self.seats])
        return self.gm if id == GM else Seat(id, self.timeline)

    def copy(self) -> "Table[S]":
        """The table as it would be after saving and loading. A seeded one rolls the same dice."""
        timeline = self.timeline
        saved = msgspec.json.encode((timeline.save, [*timeline.whole_history()], [*timeline.log]))
        save, history, log = msgspec.json.decode(saved, type=tuple[Save, list[Done], list[Logged]])
        twin = Table(self.game, save, history, log)
        if not isinstance(timeline.random, SystemRandom):
            twin.timeline.random = copy.copy(timeline.random)
        return twin
