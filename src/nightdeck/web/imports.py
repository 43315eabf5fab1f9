"""Importing, for the GM alone: files become a report, and only what is then stored is kept."""

from collections.abc import Sequence

from anyio import to_process, to_thread
from starlette.datastructures import UploadFile
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import BaseRoute, Route

from nightdeck.content.games import find_game, playable_ids
from nightdeck.content.importing.batch import Batch, as_typed, batch_of, correctable, read_all
from nightdeck.content.importing.tables import add_to
from nightdeck.content.text import MOST_BYTES
from nightdeck.engine.admitting import outline_of
from nightdeck.engine.importing import Imported
from nightdeck.engine.table import Table
from nightdeck.errors import BadInput
from nightdeck.pages import imports as report
from nightdeck.pages.render import render
from nightdeck.store.campaigns import Campaign
from nightdeck.store.library import Library
from nightdeck.web.admission import require_gm, rooms_of
from nightdeck.web.downloads import download_records
from nightdeck.web.forms import fields_of
from nightdeck.web.kept import Kept

MOST_OPEN = 5
_UPLOAD = 3 * MOST_BYTES
_LARGE = 200_000
"""Bytes. Reading more in a thread would slow the taps at a live table; less is done before a
process could start."""
_NEW = "new:"


def library_of(request: Request) -> Library:
    require_gm(request)
    return Library(rooms_of(request).store.folder)


async def table_named(request: Request, id: str) -> Campaign | None:
    campaign = await rooms_of(request).find(id) if id else None
    if id and not campaign:
        raise BadInput("That table is no longer here.")
    return campaign


def kept_reports() -> Kept[Batch]:
    return Kept(MOST_OPEN, "That report is no longer kept. Drop the files in again.")


def _batches(request: Request) -> Kept[Batch]:
    require_gm(request)
    batches: Kept[Batch] = request.app.state.imports
    return batches


def _batch(request: Request) -> Batch:
    return _batches(request)[request.path_params["batch"]]


def begin(request: Request, batch: Batch, query: str = "") -> Response:
    return RedirectResponse(f"/import/{_batches(request).add(batch)}{query}", 303)


async def upload(request: Request) -> Response:
    require_gm(request)
    async with request.form(max_part_size=MOST_BYTES) as form:
        sent = [each for each in form.getlist("files") if isinstance(each, UploadFile)]
        files = [(each.filename, await each.read()) for each in sent if each.filename]
        if (text := str(form.get("text", ""))).strip():
            files.append(("The pasted text", text.encode(errors="replace")))
        table, game = str(form.get("table", "")), str(form.get("game", ""))
    if not files:
        raise BadInput("Choose a file or paste some text first.")
    if campaign := await table_named(request, table):
        game = campaign.table.game.id
    worker = to_process if sum(len(content) for _, content in files) > _LARGE else to_thread
    records, refusals = await worker.run_sync(read_all, files, game or None)
    return begin(request, await to_thread.run_sync(batch_of, table, records, refusals))


async def page(request: Request, problem: str = "", typed: str = "") -> Response:
    batch, query = _batch(request), request.query_params
    numbers = report.matching(batch.records, query)
    paging = report.Paging(query, len(numbers))
    shown = {n: batch.records[n] for n in numbers[paging.skip :][: report.PAGE_LENGTH]}
    opened = next((record for n, record in shown.items() if str(n) == query.get("open")), None)
    chosen, games = batch.chosen, {id: find_game(id) for id in playable_ids()}
    used = {record.game for record in chosen}
    html = render(
        "imports.html",
        batch=batch,
        path=f"/import/{request.path_params['batch']}",
        chosen=len(chosen),
        shown=shown,
        outlines={n: outline_of(games[each.game], each) for n, each in shown.items()},
        paging=paging,
        showings={
            id: (label, sum(report.is_shown(record, id) for record in batch.records))
            for id, label in report.SHOWINGS.items()
        },
        known=await to_thread.run_sync(library_of(request).holds, shown.values()),
        opened=opened,
        form=report.form_of(correctable(opened)) if opened else [],
        as_typed=typed or (opened and as_typed(opened)),
        problem=problem,
        games=games,
        tables=[t for t in rooms_of(request).store.saved() if t.game in used],
        new_tables={
            _NEW + id: game.title
            for id, game in games.items()
            if id in used and game.empty_campaign
        },
    )
    return HTMLResponse(html, 400 if problem or not batch.records else 200)


async def change(request: Request) -> Response:
    """One record, or with no `record` all that the report is showing."""
    batch = _batch(request)
    form = await fields_of(request)
    number, query = form.get("record", ""), request.query_params
    if number and number not in map(str, range(len(batch.records))):
        raise BadInput("There is no such record.")
    numbers = [int(number)] if number else report.matching(batch.records, query)
    match form.get("do"):
        case "leave":
            batch.left_out.update(numbers)
        case "keep":
            batch.left_out.difference_update(numbers)
        case "answer" | "answer-all" as do:
            asked = range(len(batch.records)) if do == "answer-all" else numbers
            answer = form.get("question", ""), form.get("choice", "")
            await to_thread.run_sync(batch.answer, asked, *answer)
        case "correct" if number:
            fields = report.form_of(correctable(batch.records[numbers[0]]))
            batch.correct(numbers[0], report.changes_in(form, fields))
        case "rewrite" if number:
            try:
                batch.rewrite(numbers[0], form.get("toml", ""))
            except BadInput as error:
                return await page(request, str(error), form.get("toml", ""))
    unmended = number and batch.records[numbers[0]].problem
    link = report.Paging(query, 0).link(open=number if unmended else "")
    return RedirectResponse(f"{request.url.path}{link}#record-{number}", 303)


async def store(request: Request) -> Response:
    batch = _batch(request)
    table = (await fields_of(request)).get("table", "")
    if not (records := batch.chosen):
        raise BadInput("Every record is left out or has a problem, so there is nothing to store.")
    await to_thread.run_sync(library_of(request).keep, records)
    return await added(request, table, records, kept=len(records))


async def added(request: Request, table: str, records: Sequence[Imported], kept: int) -> Response:
    """Put records on a saved table, on a new one or on none, and say what came of it."""
    rooms = rooms_of(request)
    taken: list[Imported] = []
    refusals: list[str] = []
    campaign: Campaign | None
    if table.startswith(_NEW):
        fresh = Table.empty(find_game(table.removeprefix(_NEW)))
        taken, refusals = add_to(fresh, records)
        campaign = await rooms.start(fresh)
    elif campaign := await table_named(request, table):
        async with rooms.changing(campaign):
            taken, refusals = add_to(campaign.table, records)
    return HTMLResponse(
        render("imported.html", campaign=campaign, kept=kept, added=taken, refusals=refusals)
    )


async def download(request: Request) -> Response:
    return await download_records(_batch(request).chosen, "imported")


ROUTES: list[BaseRoute] = [
    Route("/import", upload, methods=["POST"], max_body_size=_UPLOAD),
    Route("/import/{batch}", page),
    Route("/import/{batch}", change, methods=["POST"], max_body_size=1_000_000),
    Route("/import/{batch}/store", store, methods=["POST"]),
    Route("/import/{batch}/toml", download),
]
