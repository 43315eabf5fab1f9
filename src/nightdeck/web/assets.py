"""Styles, scripts and the icon: the same for everyone, and so the only things that are cached."""

import mimetypes
from zlib import crc32

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from nightdeck.content.games import find_game
from nightdeck.pages.render import bundle

# Kept, but checked on each use, so that an upgrade shows at once.
_KEPT = {"cache-control": "no-cache"}
# The tab's icon would be checked at most taps.
_ICON, _KEPT_A_DAY = "icon.png", {"cache-control": "max-age=86400"}

# Starlette asks the system, and a Windows registry may call a script plain text, which never runs.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/css", ".css")
mimetypes.add_type("image/svg+xml", ".svg")


class _Static(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers.update(_KEPT_A_DAY if path == _ICON else _KEPT)
        return response


def _bundle(suffix: str, media_type: str) -> Route:
    async def serve(request: Request) -> Response:
        content = bundle(find_game(request.path_params["game"]), suffix).encode()
        headers = {**_KEPT, "etag": f'W/"{crc32(content)}"'}
        if request.headers.get("if-none-match") == headers["etag"]:
            return Response(status_code=304, headers=headers)
        return Response(content, headers=headers, media_type=media_type)

    return Route(f"/games/{{game}}{suffix}", serve)


ROUTES: list[BaseRoute] = [
    _bundle(".css", "text/css"),
    _bundle(".js", "text/javascript"),
    Mount("/static", _Static(packages=[("nightdeck.web", "static")])),
]
