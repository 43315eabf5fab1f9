"""The odds page, which needs no table. Its work is done in another process, so no table waits."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest
from urllib.parse import urlencode

from anyio import CapacityLimiter, to_process
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from nightdeck.content.games import find_book, game_ids
from nightdeck.web import access
from nightdeck.web.admission import rooms_of

MOST_WAITING = 8


async def odds_page(request: Request) -> Response:
    rooms, query = rooms_of(request), request.query_params
    if not access.may_see_odds(rooms.store, request):
        raise access.shut()
    worker: CapacityLimiter = request.app.state.odds_worker
    if worker.statistics().tasks_waiting >= MOST_WAITING:
        raise HTTPException(429, "Too many odds are being worked out. Try again in a moment.")
    typed = list(zip_longest(query.getlist("e"), query.getlist("k"), fillvalue=""))
    address = next(iter(rooms.addresses.for_players()), rooms.addresses.own)
    share = f"{address}/odds?{urlencode({'key': access.key_for(rooms.store, access.ODDS)})}"
    return HTMLResponse(await to_process.run_sync(_page, typed, dict(query), share, limiter=worker))


def _page(typed: Sequence[tuple[str, str]], query: Mapping[str, str], share: str) -> str:
    from nightdeck.pages.odds.page import OddsPage  # Only the worker pays for exact odds.

    page = OddsPage([find_book(id) for id in game_ids()], query, share)
    return page.check(find_book(game)) if (game := query.get("game")) else page.comparison(typed)


ROUTES = [Route("/odds", odds_page)]
