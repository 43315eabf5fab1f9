"""How much one visitor may ask of the server. The GM, whose laptop it is, has no allowance."""

import time
from collections import Counter

from anyio import CancelScope
from starlette.middleware.body_limit import MAX_BODY_SIZE_SCOPE_KEY, RequestBodyLimitMiddleware
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from nightdeck.engine.state import GM
from nightdeck.store.campaigns import Store
from nightdeck.web import access
from nightdeck.web.refusals import refusal, turned_away

MOST_BODY_BYTES = 64_000
"""Unless a route that takes files allows more."""
MOST_SOCKET_MESSAGE_BYTES = 4096
MOST_SOCKETS = 16
MOST_ASKS, WINDOW_SECONDS = 400, 10
"""Requests and socket messages together. A tap is three of them."""
TRY_LATER = 1013


class Allowance:
    """Counts what each visitor has asked since the first ask of the present window."""

    def __init__(self) -> None:
        self._ends = 0.0
        self._asked = Counter[str]()

    def grants(self, visitor: str) -> bool:
        if (now := time.monotonic()) >= self._ends:
            self._ends, self._asked = now + WINDOW_SECONDS, Counter()
        self._asked[visitor] += 1
        return self._asked[visitor] <= MOST_ASKS


class Limits:
    def __init__(self, app: ASGIApp, store: Store) -> None:
        self._app = RequestBodyLimitMiddleware(app, MOST_BODY_BYTES)
        self._store = store
        self._allowance = Allowance()
        self._sockets: dict[str, list[CancelScope]] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        connection = HTTPConnection(scope)
        visitor = access.visitor(self._store, connection)
        if visitor != GM and not self._allowance.grants(visitor):
            reason = f"That is too many requests. Try again in {WINDOW_SECONDS} seconds."
            await turned_away(connection, 429, reason)(scope, receive, send)
        elif visitor != GM and scope["type"] == "websocket":
            await self._socket(visitor, scope, receive, send)
        else:
            await self._app(scope, receive, _naming_the_limit(connection, receive, send))

    async def _socket(self, visitor: str, scope: Scope, receive: Receive, send: Send) -> None:
        """One too many ends the oldest, which is likeliest dead, so a waking phone gets in."""

        async def receive_within_allowance() -> Message:
            message = await receive()
            if message["type"] == "websocket.receive" and not self._allowance.grants(visitor):
                return {"type": "websocket.disconnect", "code": TRY_LATER}
            return message

        sockets = self._sockets.setdefault(visitor, [])
        with CancelScope() as socket:
            sockets.append(socket)
            for old in sockets[:-MOST_SOCKETS]:
                old.cancel()
            try:
                await self._app(scope, receive_within_allowance, send)
            finally:
                sockets.remove(socket)
                if not sockets:
                    del self._sockets[visitor]


def _naming_the_limit(connection: HTTPConnection, receive: Receive, send: Send) -> Send:
    """Starlette's own refusal of a large body does not say how large one may be."""
    too_large = False

    async def send_or_explain(message: Message) -> None:
        nonlocal too_large
        if message["type"] == "http.response.start" and message["status"] == 413:
            too_large, most = True, connection.scope[MAX_BODY_SIZE_SCOPE_KEY]
            size = f"{most // 10**6} MB" if most >= 10**6 else f"{most // 1000} KB"
            reason = f"That is larger than the limit of {size}, and nothing was stored."
            await refusal(connection, 413, reason)(connection.scope, receive, send)
        elif not too_large:
            await send(message)

    return send_or_explain
