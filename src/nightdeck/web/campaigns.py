"""The GM's saved tables: deleting, exporting, restoring, and their backups."""

from collections.abc import Iterator
from tempfile import SpooledTemporaryFile
from typing import IO
from urllib.parse import quote

from anyio import to_thread
from starlette.datastructures import UploadFile
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response, StreamingResponse
from starlette.routing import BaseRoute, Route

from nightdeck.errors import BadInput
from nightdeck.pages.render import render
from nightdeck.store import copies, exports
from nightdeck.store.backups import DAYS_KEPT, LATEST_KEPT, SECONDS_BETWEEN, Backup
from nightdeck.store.campaigns import Store
from nightdeck.store.saved import Saved
from nightdeck.web.admission import require_gm, rooms_of
from nightdeck.web.downloads import saved_as
from nightdeck.web.forms import fields_of, with_its_form

_UPLOAD = with_its_form(exports.MOST_BYTES)
_EXPORTED_IN_MEMORY = 64_000_000
"""Up to this size an export needs no room on the disk, which may be why the GM wants it."""


def _store(request: Request) -> Store:
    require_gm(request)
    return rooms_of(request).store


def _home(id: str) -> Response:
    return RedirectResponse(f"/?table={quote(id)}", 303)


async def delete(request: Request) -> Response:
    require_gm(request)
    await rooms_of(request).delete(id := request.path_params["campaign"])
    return _home(id)


async def undelete(request: Request) -> Response:
    await to_thread.run_sync(_store(request).undelete, id := request.path_params["campaign"])
    return _home(id)


async def continue_afresh(request: Request) -> Response:
    store, id = _store(request), request.path_params["campaign"]
    return _home(await to_thread.run_sync(copies.continue_afresh, store, id))


async def export(request: Request) -> Response:
    store, id = _store(request), request.path_params["campaign"]
    file = SpooledTemporaryFile(_EXPORTED_IN_MEMORY)  # noqa: SIM115 (_sent closes it)
    try:
        table = await to_thread.run_sync(copies.export, store.path, id, file)
    except OSError as error:
        raise BadInput(f"The export could not be put together: {error.strerror}.") from None
    headers = saved_as(exports.file_name(table.title)) | {"content-length": str(file.tell())}
    # Told that it is a zip archive, Safari would unpack it.
    return StreamingResponse(_sent(file), headers=headers, media_type="application/octet-stream")


def _sent(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        file.seek(0)
        while chunk := file.read(1 << 18):
            yield chunk


async def restore(request: Request) -> Response:
    store = _store(request)
    try:
        async with request.form(max_files=1) as form:
            if not isinstance(upload := form.get("file"), UploadFile):
                raise BadInput("Choose an exported campaign to restore.")
            name = upload.filename or "That file"
            return _home(await to_thread.run_sync(copies.restore, store, upload.file, name))
    except OSError as error:
        raise BadInput(f"The file could not be received: {error.strerror}.") from None


def _tables_in(backup: Backup) -> list[Saved] | None:
    try:
        return copies.tables_in(backup.path)
    except BadInput:
        return None


async def backups_page(request: Request) -> Response:
    backups = _store(request).backups
    tables = await to_thread.run_sync(lambda: {b: _tables_in(b) for b in backups.newest_first()})
    kept = {"minutes": SECONDS_BETWEEN // 60, "latest": LATEST_KEPT, "days": DAYS_KEPT}
    return HTMLResponse(render("backups.html", backups=backups, tables=tables, **kept))


async def bring_back(request: Request) -> Response:
    store = _store(request)
    form = await fields_of(request)
    name, id = form.get("backup"), form.get("table", "")
    for backup in store.backups.newest_first():
        if backup.path.name == name:
            return _home(await to_thread.run_sync(copies.bring_back, store, backup.path, id))
    raise BadInput("That backup is no longer kept. Choose another.")


ROUTES: list[BaseRoute] = [
    Route("/saved/restore", restore, methods=["POST"], max_body_size=_UPLOAD),
    Route("/saved/backups", backups_page),
    Route("/saved/backups", bring_back, methods=["POST"]),
    Route("/saved/{campaign}/export", export),
    Route("/saved/{campaign}/delete", delete, methods=["POST"]),
    Route("/saved/{campaign}/undelete", undelete, methods=["POST"]),
    Route("/saved/{campaign}/continue", continue_afresh, methods=["POST"]),
]
