"""The ways to start a table or its next scene."""

from typing import Any
from urllib.parse import quote

from starlette.datastructures import UploadFile
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import BaseRoute, Route

from nightdeck.content import scenarios
from nightdeck.content.games import find_game
from nightdeck.content.text import MOST_BYTES
from nightdeck.engine.export import cartographer_of
from nightdeck.engine.game import Game
from nightdeck.engine.state import GM
from nightdeck.engine.table import Table
from nightdeck.errors import BadInput
from nightdeck.web.admission import campaign_of, require_gm, rooms_of
from nightdeck.web.downloads import download
from nightdeck.web.forms import with_its_form

_UPLOAD = with_its_form(MOST_BYTES)


async def _scenario(request: Request) -> tuple[Game[Any], Any]:
    async with request.form() as form:
        if isinstance(file := form.get("file"), UploadFile):
            return scenarios.read(file.filename or "the file", await file.read())
        return scenarios.read_shipped(str(form.get("scenario", "")))


async def new_table(request: Request) -> Response:
    require_gm(request)
    campaign = await rooms_of(request).start(Table.start(*await _scenario(request)))
    start = "/solo" if "solo" in request.query_params else "?panel=invite"
    return RedirectResponse(f"/t/{campaign.id}/{GM}{start}", 303)


async def play_solo(request: Request) -> Response:
    """Straight to the first player's seat, without a look at the GM's screen."""
    campaign = await campaign_of(request, GM)
    return RedirectResponse(f"/t/{campaign.id}/{quote(next(iter(campaign.table.seats), GM))}", 303)


async def blank_table(request: Request) -> Response:
    require_gm(request)
    game = find_game(request.path_params["game"])
    campaign = await rooms_of(request).start(Table.start(game, cartographer_of(game).blank()))
    return RedirectResponse(f"/t/{campaign.id}/{GM}?tab=map", 303)


async def empty_table(request: Request) -> Response:
    """A campaign with nobody in it yet, opened where its characters are made."""
    require_gm(request)
    game = find_game(request.path_params["game"])
    campaign = await rooms_of(request).start(Table.empty(game))
    return RedirectResponse(f"/t/{campaign.id}/{GM}?tab=forge", 303)


async def download_scenario(request: Request) -> Response:
    table = (await campaign_of(request, GM)).table
    name, text = scenarios.write(table.game, table.gm.editable)
    return download(name, text, "application/toml")


async def next_scene(request: Request) -> Response:
    require_gm(request)
    game, scene = await _scenario(request)
    campaign = await campaign_of(request, GM)
    if game is not campaign.table.game:
        raise BadInput(f"That scenario is for {game.title}, and this table is not.")
    async with rooms_of(request).changing(campaign):
        campaign.table.gm.next_scene(scene)
    return RedirectResponse(f"/t/{campaign.id}/{GM}", 303)


ROUTES: list[BaseRoute] = [
    Route("/tables", new_table, methods=["POST"], max_body_size=_UPLOAD),
    Route("/tables/blank/{game}", blank_table, methods=["POST"]),
    Route("/tables/empty/{game}", empty_table, methods=["POST"]),
    Route("/t/{campaign}/gm/solo", play_solo),
    Route("/t/{campaign}/gm/scenario", download_scenario),
    Route("/t/{campaign}/gm/scene", next_scene, methods=["POST"], max_body_size=_UPLOAD),
]
