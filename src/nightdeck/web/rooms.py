"""The campaigns that are in play, and the screens that are watching each."""

import asyncio
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from nightdeck.content.scenarios import shipped
from nightdeck.engine.state import GM
from nightdeck.engine.table import Table
from nightdeck.errors import BadInput, Objection
from nightdeck.pages.page import Door, Lobby, Page
from nightdeck.store.campaigns import Campaign, Player, Store
from nightdeck.web.addresses import Addresses
from nightdeck.web.commands import Command


@dataclass(eq=False)
class Screen:
    seat: str
    ui: Mapping[str, str]
    """What is open on it: a tab, a card, a form."""
    is_player: bool
    stale: bool = True
    heartbeats: int = 0
    """How many it has sent that are not yet answered."""
    wake: asyncio.Event = field(default_factory=asyncio.Event)

    def refresh(self) -> None:
        self.stale = True
        self.wake.set()


class Rooms:
    def __init__(self, store: Store, addresses: Addresses) -> None:
        self.store = store
        self.addresses = addresses
        self._campaigns: dict[str, Campaign] = {}
        self._screens: dict[str, set[Screen]] = {}

    def start(self, table: Table[Any]) -> Campaign:
        campaign = self.store.create(table)
        self._campaigns[campaign.id] = campaign
        return campaign

    def find(self, id: str) -> Campaign | None:
        if id not in self._campaigns and (campaign := self.store.open(id)):
            self._campaigns[id] = campaign
        return self._campaigns.get(id)

    def has_seat(self, id: str, seat: str) -> bool:
        campaign = self.find(id)
        return campaign is not None and (seat == GM or seat in campaign.table.seats)

    def carry_out(self, campaign: Campaign, seat: str, command: Command) -> None:
        receipt = f"{seat}:{command.key}"
        if receipt not in campaign.receipts:
            with self.changing(campaign):
                command.run(campaign.table.seat(seat))
                campaign.receipts.append(receipt)

    @contextmanager
    def changing(self, campaign: Campaign) -> Iterator[None]:
        """What the block does to a table is on disk before anyone is told of it."""
        try:
            yield
        except Objection:
            self._commit(campaign)  # The refusal is logged, and waits for the GM's word.
            raise
        except BadInput:
            raise
        except Exception:
            del self._campaigns[campaign.id]
            raise
        self._commit(campaign)

    def _commit(self, campaign: Campaign) -> None:
        try:
            self.store.commit(campaign)
        except sqlite3.Error as error:
            del self._campaigns[campaign.id]  # The next request reads back what is on the disk.
            raise BadInput(f"That could not be saved, so it has not happened: {error}.") from None
        self._refresh(campaign.id)

    def seat(self, campaign: Campaign, seat: str, player: Player | None) -> None:
        self.store.seat(campaign, seat, player)
        self._refresh(campaign.id)

    @contextmanager
    def watching(self, id: str, screen: Screen) -> Iterator[None]:
        screens = self._screens.setdefault(id, set())
        screens.add(screen)
        self._refresh(id)
        try:
            yield
        finally:
            screens.discard(screen)
            self._refresh(id)

    def _refresh(self, id: str) -> None:
        for screen in self._screens.get(id, ()):
            screen.refresh()

    def page(self, campaign: Campaign, seat: str, ui: Mapping[str, str]) -> Page:
        table = campaign.table
        return Page(table.game, table.seat(seat), ui, self._lobby(campaign) if seat == GM else None)

    def _lobby(self, campaign: Campaign) -> Lobby:
        online = {screen.seat for screen in self._screens.get(campaign.id, ()) if screen.is_player}
        doors = {}
        for seat, character in campaign.table.seats.items():
            player = campaign.players.get(seat)
            name, path = (player.name, f"/seat/{player.key}") if player else ("", "")
            doors[seat] = Door(character, name, path, seat in online)
        return Lobby(
            f"/t/{campaign.id}",
            f"/join/{campaign.join_key}",
            doors,
            self.addresses.own,
            self.addresses.for_players,
            lambda: shipped(campaign.table.game.id),
        )
