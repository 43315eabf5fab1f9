"""The odds page, which needs no table. Its work is done in another process, so no table waits."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest
from urllib.parse import urlencode

from anyio import CapacityLimiter, to_process
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from nightdeck.web import access

MOST_WAITING = 8


async def odds_page(request: Request) -> Response:
    rooms, query = request.app.state.rooms, request.query_params
    if not access.may_see_odds(rooms.store, request):
        raise access.shut()
    worker: CapacityLimiter = request.app.state.odds_worker
    if worker.statistics().tasks_waiting >= MOST_WAITING:
        raise HTTPException(429, "Too many odds are being worked out. Try again in a moment.")
    typed = list(zip_longest(query.getlist("e"), query.getlist("k"), fillvalue=""))
    address = next(iter(rooms.addresses.for_players()), rooms.addresses.own)
    share = f"{address}/odds?{urlencode({'key': access.odds_key(rooms.store)})}"
    return HTMLResponse(await to_process.run_sync(_page, typed, dict(query), share, limiter=worker))


def _page(typed: Sequence[tuple[str, str]], query: Mapping[str, str], share: str) -> str:
    from nightdeck.content.games import find_book, game_ids
    from nightdeck.pages.odds import MEASURES, MOST_COMPARED, compare
    from nightdeck.pages.render import render

    pools = {id: pool for game in game_ids() for id, pool in find_book(game).pools.items()}
    given = [(text, kind or "default") for text, kind in typed if text.strip()][:MOST_COMPARED]
    measure = query["show"] if query.get("show") in MEASURES else "chance"
    estimate = "estimate" in query
    # One empty row invites the next.
    rows = [*given, ("", given[-1][1] if given else "default")][:MOST_COMPARED]
    fields = [pair for text, kind in given for pair in (("e", text), ("k", kind))]
    fields += [("show", measure), *([("estimate", "1")] if estimate else [])]
    return render(
        "odds.html",
        comparison=compare(rows, pools, measure, estimate=estimate),
        pools=pools,
        measures=MEASURES,
        measure=measure,
        estimate=estimate,
        key=query.get("key", ""),
        share=f"{share}&{urlencode(fields)}",
    )
