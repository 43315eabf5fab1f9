"""One seat's screen. Its templates reach the table only through that seat."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from typing import Any
from urllib.parse import quote, urlencode
from zlib import crc32

from markupsafe import Markup

from nightdeck.engine.events import EVERYONE
from nightdeck.engine.game import Game
from nightdeck.engine.lazy import part
from nightdeck.engine.log import Line
from nightdeck.engine.master import GameMaster
from nightdeck.engine.prompts import Offer, Preview, Prompt
from nightdeck.engine.seat import Seat
from nightdeck.engine.sharing import MOST_MEGABYTES, MOST_MEGAPIXELS
from nightdeck.engine.state import GM, SCREEN
from nightdeck.errors import BadInput
from nightdeck.pages.editor import Editor, Shelf, shelves
from nightdeck.pages.inspector import Inspection, inspect
from nightdeck.pages.render import command, render

_FEWEST_LATEST, _MOST_LATEST, _LOG_LENGTH = 3, 7, 40


@dataclass(frozen=True)
class Door:
    """A player's seat, as the GM manages it."""

    character: str
    player: str
    path: str
    online: bool


@dataclass(frozen=True)
class Lobby:
    """What the GM's screen shows of the server around the table."""

    path: str
    join_path: str
    doors: Mapping[str, Door]
    own_address: str
    addresses: Callable[[], Sequence[str]]
    scenarios: Callable[[], Sequence[Any]]
    screen: Door = Door("", "", "", online=False)

    @property
    def table_id(self) -> str:
        return self.path.rpartition("/")[2]

    @property
    def address(self) -> str:
        """The likeliest one for another device to reach the table at."""
        return next(iter(self.addresses()), self.own_address)

    def join_link(self) -> str:
        return self.address + self.join_path


class Page:
    most_megabytes, most_megapixels = MOST_MEGABYTES, MOST_MEGAPIXELS
    screen_seat, everyone = SCREEN, EVERYONE

    def __init__(
        self, game: Game[Any], seat: Seat[Any], ui: Mapping[str, str], lobby: Lobby | None = None
    ) -> None:
        self.game = game
        self.seat = seat
        self.ui = dict(ui)
        """The query string: which tab, card or form is open. It is the seat's own input."""
        self.lobby = lobby
        self.is_gm = isinstance(seat, GameMaster)
        self.is_wide = seat.id in (GM, SCREEN)
        self.extras = seat.extras
        self._offers: dict[tuple[str, tuple[str, ...]], list[tuple[str, Offer[Any]]]] = {}

    def board(self) -> str:
        """All that changes during play."""
        return self._game_board() + render("extras.html", self.game, page=self)

    def _game_board(self) -> str:
        if self.editor:
            return render("editor.html", self.game, page=self, editor=self.editor, seat=self.seat)
        template = "game/gm.html" if self.is_gm else "game/player.html"
        return render(template, self.game, page=self, view=self.view, seat=self.seat, ui=self.ui)

    def document(self) -> str:
        return render("table.html", self.game, title=self.view.title, board=Markup(self.board()))

    @part
    def view(self) -> Any:
        return self.seat.view

    @part
    def editable(self) -> Any:
        assert isinstance(self.seat, GameMaster)
        return self.seat.settled

    @part
    def editor(self) -> Editor | None:
        """The map editor, if it is open."""
        if self.is_gm and self.game.cartographer and self.ui.get("tab") == "map":
            return Editor(self.game, self.editable, self.ui)
        return None

    @part
    def shelves(self) -> dict[str, Shelf]:
        return shelves(self.game, self.editable)

    @property
    def seed(self) -> int:
        """For an edit that makes something up. It differs with each table and each change."""
        return crc32(f"{self.lobby and self.lobby.path} {self.seat.stamp}".encode())

    @part
    def prompts(self) -> list[Prompt]:
        return self.seat.prompts

    @part
    def busy(self) -> bool:
        return self.seat.busy

    @part
    def latest(self) -> list[Line]:
        """The last few lines of the feed, reaching back to a roll if there has just been one."""
        lines = self.seat.feed(_MOST_LATEST)
        rolled = next((n for n, line in enumerate(lines) if line.roll), 0)
        return lines[: max(_FEWEST_LATEST, rolled + 1)]

    @property
    def log_length(self) -> int:
        wanted = self.ui.get("lines", "")
        return max(_LOG_LENGTH, int(wanted)) if re.fullmatch("[0-9]{1,5}", wanted) else _LOG_LENGTH

    def path(self, *parts: str) -> str:
        """The address of something else of this seat's, relative to its page."""
        return "/".join(map(quote, (self.seat.id, *parts)))

    @part
    def portraits(self) -> dict[str, str]:
        """Their addresses, by card."""
        pictures = self.extras.portraits(self.view)
        return {card: self.path("pictures", picture) for card, picture in pictures.items()}

    @property
    def whisper_to(self) -> str:
        others, chosen = self.extras.others, self.ui.get("to", "")
        return chosen if chosen in others else next(iter(others), "")

    @property
    def today(self) -> str:
        today = date.today()
        return f"{today:%A} {today.day} {today:%B %Y}"

    def offers(self, who: str, *subjects: str, named: tuple[str, ...] = ()) -> list[Offer[Any]]:
        """What a piece could try on some things on the page, or on anything.

        Naming the actions that are wanted spares working out all the others.
        """
        if (who, named) not in self._offers:
            self._offers[who, named] = [(it.subject, it) for it in self.seat.offers(who, named)]
        return [offer for on, offer in self._offers[who, named] if not subjects or on in subjects]

    def by_targets(self, who: str, name: str) -> dict[tuple[object, ...], Offer[Any]]:
        """The offers of one action, for a page that lays them out as a grid."""
        return {tuple(it.targets.values()): it for it in self.offers(who, named=(name,))}

    def send(self, offer: Offer[Any], waive: bool = False) -> str:
        """The command that takes an offer. The GM's overrules the objection that it shows."""
        force = self.is_gm and (waive or bool(offer.refusal))
        arguments = offer.targets | offer.inputs
        return command("Act", action=offer.name, who=offer.who, args=arguments, force=force)

    def link(self, **changes: object) -> str:
        """The address of this screen with some of what is open changed."""
        return _address(**self.ui | changes)

    def open(self, **panel: object) -> str:
        """The address of this screen with another panel open or, given nothing, none."""
        return _opening(self.ui.get("tab"), self.ui.get("sheet"), **panel)

    @property
    def open_on(self) -> str:
        """Where tapping a part of a map leads, once its id is added."""
        return self.open(on="_").removesuffix("_")

    @part
    def check_arguments(self) -> dict[str, str]:
        """The loose check that is being set up."""
        return {
            name: self.ui[name]
            for name in self.game.loose_check.__struct_fields__
            if name in self.ui
        }

    def loose_check(self) -> Preview | None:
        try:
            return self.seat.preview(**self.check_arguments)
        except BadInput:
            return None

    def inspect(self, path: str) -> Inspection | None:
        try:
            return inspect(self.editable, path)
        except BadInput:
            return None


@lru_cache(maxsize=4096)
def _opening(tab: str | None, sheet: str | None, /, **panel: object) -> str:
    return _address(**{"tab": tab, "sheet": sheet, **panel})


@lru_cache(maxsize=1024)
def _address(**fields: object) -> str:
    return "?" + urlencode([pair for pair in fields.items() if pair[1] not in (None, "")])
