"""Puts the application together, and runs it."""

import gc
import socket

import uvicorn
from anyio import CapacityLimiter
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles

from nightdeck.errors import BadInput, Clash, Objection
from nightdeck.pages.render import render
from nightdeck.store.campaigns import Store
from nightdeck.web import simulations
from nightdeck.web.access import Guard
from nightdeck.web.addresses import Addresses
from nightdeck.web.rooms import Rooms
from nightdeck.web.routes import ROUTES

MOST_SOCKET_MESSAGE_BYTES = 4096
_STATUSES: dict[type[Exception], int] = {Clash: 409, Objection: 422}


def create_app(store: Store, addresses: Addresses) -> Starlette:
    static = StaticFiles(packages=[("nightdeck.web", "static")])
    app = Starlette(
        routes=[*ROUTES, *simulations.ROUTES, Mount("/static", static)],
        middleware=[Middleware(Guard, addresses.public_url)],
        exception_handlers={BadInput: _refuse, HTTPException: _refuse},
    )
    app.state.rooms = Rooms(store, addresses)
    app.state.odds_worker = CapacityLimiter(1)
    app.state.simulations = {}
    return app


async def _refuse(request: Request, error: Exception) -> Response:
    """A page's script shows the reason itself. It offers to go ahead after a 409."""
    if isinstance(error, HTTPException):
        status, reason = error.status_code, error.detail
    else:
        status, reason = _STATUSES.get(type(error), 400), str(error)
    if "text/html" in request.headers.get("accept", ""):
        return HTMLResponse(render("refused.html", reason=reason, shut=status == 403), status)
    return PlainTextResponse(reason, status)


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
    except (OSError, UnicodeError) as error:
        raise BadInput(f"cannot listen on {host}:{port}; try another --port ({error})") from None
    # asyncio sets this only on sockets of its own making. Without it, a reply waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def run(app: Starlette, listener: socket.socket) -> None:
    # At the usual threshold, a page's objects grow old as it is drawn and bring full collections.
    gc.set_threshold(20_000)
    config = uvicorn.Config(
        app,
        ws="websockets-sansio",
        ws_max_size=MOST_SOCKET_MESSAGE_BYTES,
        lifespan="off",
        log_level="warning",
        access_log=False,  # Addresses hold secrets.
        timeout_graceful_shutdown=1,
    )
    uvicorn.Server(config).run([listener])
