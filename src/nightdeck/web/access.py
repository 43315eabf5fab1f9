"""Who may come in. There are no accounts: a secret link sets a cookie, and the cookie is a seat."""

import hmac
from secrets import compare_digest

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from nightdeck.store.campaigns import Store

GM_COOKIE = "nightdeck_gm"
_A_YEAR = 365 * 24 * 3600
_HEADERS = {
    "content-security-policy": "default-src 'self'; style-src-attr 'unsafe-inline'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'self'",
    # Links hold secrets. With "no-referrer", browsers would send no origin with a form.
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
    "cache-control": "no-store",
}


def seat_cookie(campaign: str) -> str:
    return f"nightdeck_{campaign}"


def is_gm_key(store: Store, key: str) -> bool:
    return compare_digest(key.encode(), store.gm_key.encode())


def is_gm(store: Store, connection: HTTPConnection) -> bool:
    return is_gm_key(store, connection.cookies.get(GM_COOKIE, ""))


def own_seat(store: Store, connection: HTTPConnection, campaign: str) -> str | None:
    place = store.seat_of(connection.cookies.get(seat_cookie(campaign), ""))
    return place[1] if place and place[0] == campaign else None


def may_sit(store: Store, connection: HTTPConnection, campaign: str, seat: str) -> bool:
    """The GM may sit in any seat, which is how they see a player's screen exactly."""
    return is_gm(store, connection) or own_seat(store, connection, campaign) == seat


def odds_key(store: Store) -> str:
    """Opens the odds page and nothing else, so a link to some odds is safe to pass around."""
    return hmac.new(store.gm_key.encode(), b"odds", "sha256").hexdigest()[:24]


def has_any_seat(store: Store, connection: HTTPConnection) -> bool:
    return is_gm(store, connection) or any(map(store.seat_of, connection.cookies.values()))


def may_see_odds(store: Store, connection: HTTPConnection) -> bool:
    key = connection.query_params.get("key", "")
    return has_any_seat(store, connection) or compare_digest(key.encode(), odds_key(store).encode())


def shut() -> HTTPException:
    """The same for a wrong link and a missing table, so that neither tells of the other."""
    return HTTPException(403, "This needs a link from the GM. Ask for the QR code on their screen.")


def admit(connection: HTTPConnection, cookie: str, key: str, to: str) -> Response:
    """Trade a secret link for a cookie, so that the secret leaves the address bar."""
    response = RedirectResponse(to, status_code=303)
    secure = connection.url.scheme == "https"
    response.set_cookie(cookie, key, _A_YEAR, httponly=True, samesite="lax", secure=secure)
    return response


class Guard:
    """Turns away what another site's page sends, and tells browsers to keep pages to themselves."""

    def __init__(self, app: ASGIApp, public_url: str | None) -> None:
        self._app = app
        self._public_url = public_url

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        app = self._app
        if scope["type"] != "lifespan" and self._is_foreign(HTTPConnection(scope)):
            refusal = PlainTextResponse("That came from another site.", 403)
            app = WebSocketClose() if scope["type"] == "websocket" else refusal
        await app(scope, receive, send_with_headers)

    def _is_foreign(self, connection: HTTPConnection) -> bool:
        # Browsers name the origin of every POST and socket. What names none is not a page.
        origin, host = connection.headers.get("origin"), connection.headers.get("host")
        return origin not in (None, self._public_url or None, f"http://{host}", f"https://{host}")
