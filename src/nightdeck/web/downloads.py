"""What leaves as a file: records as TOML, a seat's log as Markdown, and tables as CSV."""

from collections.abc import Sequence
from urllib.parse import quote

from anyio import to_thread
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from nightdeck.content.catalog_csv import catalog_as_csv
from nightdeck.content.games import find_book, find_game
from nightdeck.content.importing import own_files, sheets
from nightdeck.content.importing.tables import held
from nightdeck.content.markdown import log_as_markdown
from nightdeck.content.spreadsheet import BYTE_ORDER_MARK
from nightdeck.engine.importing import Imported
from nightdeck.engine.state import GM
from nightdeck.errors import BadInput
from nightdeck.names import slug
from nightdeck.web.admission import campaign_of, require_gm


def saved_as(name: str) -> dict[str, str]:
    """The header that makes a browser keep a response as a file."""
    return {"content-disposition": f"attachment; filename*=utf-8''{quote(name, safe='')}"}


def download(name: str, text: str, media_type: str) -> Response:
    mark = BYTE_ORDER_MARK * (media_type == "text/csv")
    return Response(mark + text, headers=saved_as(name), media_type=media_type)


async def download_records(records: Sequence[Imported], name: str) -> Response:
    """One record alone gives the file its own name."""
    if not records:
        raise BadInput("There is nothing to write.")
    name = slug(records[0].name if len(records) == 1 else name) or "records"
    text = await to_thread.run_sync(own_files.write, records)
    return download(f"{name}.toml", text, "application/toml")


async def records(request: Request) -> Response:
    table, query = (await campaign_of(request, GM)).table, request.query_params
    wanted = [
        record
        for record in held(table.game, table.gm.editable)
        if query.get("kind", record.kind) == record.kind
        if query.get("name", record.name) == record.name
    ]
    return await download_records(wanted, f"{table.state.title} records")


async def log(request: Request) -> Response:
    seat = request.path_params["seat"]
    table = (await campaign_of(request, seat)).table
    name = slug(f"{table.state.title} log {seat}")
    return download(f"{name}.md", log_as_markdown(table, seat), "text/markdown")


async def template(request: Request) -> Response:
    require_gm(request)
    game = find_game(request.path_params["game"])
    sheet = sheets.sheet_named(game, request.path_params["kind"])
    return download(f"{game.id}-{sheet.kind}.csv", sheets.template(sheet), "text/csv")


async def catalog(request: Request) -> Response:
    require_gm(request)
    book, kind = find_book(request.path_params["game"]), request.query_params.get("kind") or None
    text = catalog_as_csv(book, kind)
    return download(f"{book.id}-{slug(kind or 'catalogue')}.csv", text, "text/csv")


ROUTES: list[BaseRoute] = [
    Route("/t/{campaign}/gm/records", records),
    Route("/t/{campaign}/{seat}/log.md", log),
    Route("/templates/{game}/{kind}", template),
    Route("/catalog/{game}", catalog),
]
