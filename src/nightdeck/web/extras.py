"""The addresses of what a table has beside its rules: pictures, notes, recaps and a television."""

from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import BaseRoute, Route

from nightdeck.engine.sharing import MOST_NOTES
from nightdeck.engine.state import GM, SCREEN
from nightdeck.errors import BadInput
from nightdeck.pages.recap import Recap
from nightdeck.pages.render import render
from nightdeck.store.campaigns import Player
from nightdeck.web import access, pictures
from nightdeck.web.admission import campaign_of, rooms_of
from nightdeck.web.forms import fields_of

_MOST_NOTES_BYTES = 5 * MOST_NOTES
"""More than the longest notes take as UTF-8."""


async def keep_notes(request: Request) -> Response:
    await campaign_of(request, GM)
    text = (await request.body()).decode(errors="replace")
    campaign = await campaign_of(request, GM)
    async with rooms_of(request).changing(campaign):
        campaign.table.gm.extras.keep_notes(text)
    return Response(status_code=204)


async def link_screen(request: Request) -> Response:
    """Give the shared screen a new link, or none. Either way, the old one is shut out."""
    await campaign_of(request, GM)
    holder = None if "revoke" in await fields_of(request) else Player("")
    campaign = await campaign_of(request, GM)
    await rooms_of(request).seat(campaign, SCREEN, holder)
    return RedirectResponse(f"/t/{campaign.id}/{GM}?panel=screen", 303)


async def recap(request: Request) -> Response:
    table = (await campaign_of(request, request.path_params["seat"])).table
    seat = table.seat(request.path_params["seat"])
    nights = [str(night) for night in range(len(seat.extras.nights.names) + 1)]
    if (night := request.query_params.get("night", nights[-1])) not in nights:
        raise BadInput("There is no such night.")
    is_passed_on = seat.id == SCREEN and access.is_gm(rooms_of(request).store, request)
    recap, way_back = Recap(seat, int(night)), GM if is_passed_on else seat.id
    return HTMLResponse(render("recap.html", table.game, recap=recap, seat=seat, way_back=way_back))


ROUTES: list[BaseRoute] = [
    Route("/t/{campaign}/gm/notes", keep_notes, methods=["POST"], max_body_size=_MOST_NOTES_BYTES),
    Route("/t/{campaign}/gm/screen", link_screen, methods=["POST"]),
    Route("/t/{campaign}/{seat}/recap", recap),
    *pictures.ROUTES,
]
