"""Puts the application together, and runs it."""

import socket
import sys

import uvicorn
from anyio import CapacityLimiter
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware

from nightdeck.errors import BadInput
from nightdeck.store.campaigns import Store
from nightdeck.web import (
    assets,
    campaigns,
    downloads,
    extras,
    home,
    imports,
    joining,
    library,
    odds,
    reference,
    remote,
    seats,
    simulations,
    tables,
)
from nightdeck.web.addresses import Addresses
from nightdeck.web.guard import Guard
from nightdeck.web.limits import MOST_SOCKET_MESSAGE_BYTES, Limits
from nightdeck.web.refusals import explain
from nightdeck.web.rooms import Rooms


def create_app(store: Store, addresses: Addresses) -> Starlette:
    app = Starlette(
        routes=[
            *home.ROUTES,
            *remote.ROUTES,
            *simulations.ROUTES,
            *extras.ROUTES,
            *tables.ROUTES,
            *campaigns.ROUTES,
            *imports.ROUTES,
            *library.ROUTES,
            *downloads.ROUTES,
            *joining.ROUTES,
            *seats.ROUTES,
            *odds.ROUTES,
            *reference.ROUTES,
            *assets.ROUTES,
        ],
        middleware=[
            Middleware(Guard, addresses),
            Middleware(Limits, store),
            Middleware(GZipMiddleware, compresslevel=4),
        ],
        exception_handlers={BadInput: explain, HTTPException: explain},
    )
    app.state.rooms = Rooms(store, addresses)
    app.state.odds_worker = CapacityLimiter(1)
    app.state.simulations = simulations.kept_jobs()
    app.state.imports = imports.kept_reports()
    return app


def listen(host: str, port: int) -> socket.socket:
    if host.strip() in ("", "::"):
        raise BadInput("--host takes one address of this machine; leave it out for all of them")
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
    except (OSError, UnicodeError) as error:
        raise BadInput(f"cannot listen on {host}:{port}; try another --port ({error})") from None
    # asyncio sets this only on sockets of its own making. Without it, a reply waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def run(app: Starlette, listener: socket.socket) -> None:
    # The thread that saves waits this long for the busy event loop after each call into SQLite.
    sys.setswitchinterval(0.0005)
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
