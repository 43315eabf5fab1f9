"""The GM's home page: the saved tables, and what each game has to start from."""

from dataclasses import dataclass

from anyio import to_thread
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from nightdeck.content.games import find_book, find_game, game_ids, playable_ids
from nightdeck.content.shipped import shipped
from nightdeck.errors import BadInput
from nightdeck.pages.render import render
from nightdeck.store import copies, saved
from nightdeck.store.backups import Backup
from nightdeck.store.campaigns import DAYS_DELETED, MOST_LINES, Store
from nightdeck.store.database import reading
from nightdeck.store.folder import remedy
from nightdeck.store.saved import Saved
from nightdeck.web.admission import require_gm, rooms_of

_NEARLY_FULL = 0.9 * MOST_LINES


@dataclass(frozen=True)
class Listing:
    table: Saved
    fault: str
    backup: Backup | None
    """The newest in which it opens, if it no longer does."""

    @property
    def is_nearly_full(self) -> bool:
        return self.table.lines > _NEARLY_FULL


@dataclass(frozen=True)
class Shelf:
    """What the home page shows of the saved tables."""

    listings: list[Listing]
    deleted: list[Saved]
    problem: str
    changed: str
    """The id of the table that the GM has just deleted, brought back or restored."""
    days_deleted: int = DAYS_DELETED


def _shelf(store: Store, changed: str) -> Shelf:
    try:
        with reading(store.path) as db:
            faults = {table: saved.fault(db, table.id) for table in saved.listed(db)}
            deleted = saved.listed(db, deleted=True)
    except BadInput as error:
        return Shelf([], [], f"{error} {remedy(store.folder)}", "")
    listings = [
        Listing(table, fault, copies.last_sound_copy(store.backups, table.id) if fault else None)
        for table, fault in faults.items()
    ]
    problem = store.backups.problem
    if store.backups.found_damage:
        problem = f"{store.path} is damaged. Export the tables that open. {remedy(store.folder)}"
    return Shelf(listings, deleted, problem, changed)


async def home(request: Request) -> Response:
    require_gm(request)
    store, changed = rooms_of(request).store, request.query_params.get("table", "")
    return HTMLResponse(
        render(
            "home.html",
            titles={id: find_book(id).title for id in game_ids()},
            games={id: find_game(id) for id in playable_ids()},
            scenarios=shipped(),
            shelf=await to_thread.run_sync(_shelf, store, changed),
        )
    )


ROUTES = [Route("/", home)]
