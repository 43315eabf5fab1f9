"""The page where importing starts: the drop zone, the GM's library, and what a table can write."""

from typing import Annotated

from anyio import to_thread
from msgspec import Meta
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import BaseRoute, Route

from nightdeck.content import scenarios
from nightdeck.content.games import find_game, playable_ids
from nightdeck.content.importing.batch import Batch, as_typed
from nightdeck.content.importing.tables import held
from nightdeck.content.text import MOST_BYTES
from nightdeck.engine.admitting import SCENARIO, importer_of
from nightdeck.engine.importing import Imported
from nightdeck.engine.schema import at, conform
from nightdeck.engine.state import GM
from nightdeck.engine.table import Table
from nightdeck.errors import BadInput
from nightdeck.pages.imports import PAGE_LENGTH, Paging
from nightdeck.pages.render import render
from nightdeck.store.campaigns import Campaign
from nightdeck.store.library import Search
from nightdeck.web.admission import rooms_of
from nightdeck.web.downloads import download_records
from nightdeck.web.imports import added, begin, library_of, table_named

_Number = Annotated[int, Meta(ge=1, le=2**62)]


async def _table(request: Request) -> Campaign | None:
    return await table_named(request, request.query_params.get("table", ""))


async def _search(request: Request) -> Search:
    query, campaign = request.query_params, await _table(request)
    game = campaign.table.game.id if campaign else ""
    return Search(query.get("q", ""), game, query.get("kind", ""))


async def page(request: Request) -> Response:
    library, query = library_of(request), request.query_params
    search = await _search(request)
    kinds = await to_thread.run_sync(library.counts, Search(search.words, search.game))
    paging = Paging(query, kinds.get(search.kind, 0) if search.kind else sum(kinds.values()))
    found = await to_thread.run_sync(library.found, search, paging.skip, PAGE_LENGTH)
    campaign = await _table(request)
    table = campaign and campaign.table
    games = [table.game] if table else list(map(find_game, playable_ids()))
    return HTMLResponse(
        render(
            "library.html",
            campaign=campaign,
            games={game.id: game for game in games},
            importers={game.id: importer_of(game) for game in games},
            most_megabytes=MOST_BYTES // 10**6,
            search=search,
            kinds=kinds,
            paging=paging,
            found=found,
            held=held(table.game, table.gm.editable) if table else [],
        )
    )


async def _chosen(request: Request) -> dict[int, Imported]:
    """The record that the query numbers or, if it numbers none, all that its search finds."""
    library = library_of(request)
    if "record" not in request.query_params:
        return await to_thread.run_sync(library.found, await _search(request))
    with at("record"):
        number = conform(request.query_params["record"], _Number)
    return {number: await to_thread.run_sync(library.record, number)}


async def download(request: Request) -> Response:
    return await download_records([*(await _chosen(request)).values()], "library")


async def add(request: Request) -> Response:
    records = [*(await _chosen(request)).values()]
    return await added(request, request.query_params.get("table", ""), records, kept=0)


async def reopen(request: Request) -> Response:
    records = [*(await _chosen(request)).values()]
    return begin(request, Batch(request.query_params.get("table", ""), records), "?open=0")


async def play(request: Request) -> Response:
    records = (await _chosen(request)).values()
    if not (record := next((each for each in records if each.kind == SCENARIO), None)):
        raise BadInput("Only a scenario can be played.")
    table = Table.start(*scenarios.read(record.name, as_typed(record).encode()))
    campaign = await rooms_of(request).start(table)
    return RedirectResponse(f"/t/{campaign.id}/{GM}?panel=invite", 303)


async def remove(request: Request) -> Response:
    await to_thread.run_sync(library_of(request).remove, await _chosen(request))
    return RedirectResponse(
        f"/import{Paging(request.query_params, 0).link(record='')}#library", 303
    )


ROUTES: list[BaseRoute] = [
    Route("/import", page),
    Route("/library", download),
    Route("/library/add", add, methods=["POST"]),
    Route("/library/open", reopen, methods=["POST"]),
    Route("/library/play", play, methods=["POST"]),
    Route("/library/remove", remove, methods=["POST"]),
]
