"""Handouts and portraits: taking them in, and serving each only to a seat that may see it."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import PurePosixPath

from starlette.datastructures import UploadFile
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from nightdeck.content import pictures
from nightdeck.engine.sharing import MOST_MEGABYTES
from nightdeck.engine.state import GM, SCREEN
from nightdeck.errors import BadInput
from nightdeck.store.campaigns import Attachment, Campaign
from nightdeck.web import access
from nightdeck.web.admission import campaign_of, joinable, rooms_of
from nightdeck.web.forms import with_its_form

MOST_UPLOAD_BYTES = with_its_form(MOST_MEGABYTES * 10**6)

# A large picture takes hundreds of megabytes to decode, so they take turns.
_darkroom = ThreadPoolExecutor(1)


async def _uploaded(request: Request, prepare: Callable[[bytes], bytes]) -> tuple[str, Attachment]:
    """The file's name, and the picture as it is kept."""
    async with request.form() as form:
        if not isinstance(file := form.get("file"), UploadFile):
            raise BadInput("Choose a picture first.")
        data = await asyncio.wrap_future(_darkroom.submit(prepare, await file.read()))
        return file.filename or "", Attachment(pictures.MEDIA_TYPE, data)


async def add_handout(request: Request) -> Response:
    await campaign_of(request, GM)
    name, picture = await _uploaded(request, pictures.handout)
    campaign = await campaign_of(request, GM)
    extras = campaign.table.gm.extras
    async with rooms_of(request).changing(campaign):
        extras.check_room_for_handout()
        extras.add_handout(campaign.attach(picture), PurePosixPath(name).stem)
    return Response(status_code=204)


async def set_portrait(request: Request) -> Response:
    seat, piece = request.path_params["seat"], request.path_params["piece"]
    if seat == SCREEN:
        raise access.shut()
    (await campaign_of(request, seat)).table.seat(seat).extras.sitter(piece)
    _, picture = await _uploaded(request, pictures.portrait)
    # The seat or the piece may have gone meanwhile.
    campaign = await campaign_of(request, seat)
    extras = campaign.table.seat(seat).extras
    async with rooms_of(request).changing(campaign):
        extras.set_portrait(extras.sitter(piece), campaign.attach(picture))
    return Response(status_code=204)


async def picture(request: Request) -> Response:
    campaign = await campaign_of(request, request.path_params["seat"])
    seat, id = campaign.table.seat(request.path_params["seat"]), request.path_params["picture"]
    may_see = id in seat.extras.handouts or id in seat.extras.portraits(seat.view).values()
    return _served(request, campaign, id if may_see else "")


async def portrait_to_join_by(request: Request) -> Response:
    """Whoever holds the join link sees those of the characters that are free."""
    campaign, seat = await joinable(request), request.path_params["seat"]
    is_free = seat in campaign.table.seats and seat not in campaign.players
    portraits = campaign.table.gm.extras.every_portrait
    return _served(request, campaign, portraits.get(seat, "") if is_free else "")


def _served(request: Request, campaign: Campaign, id: str) -> Response:
    """A browser asks again each time, so that what is taken back is gone from its cache too."""
    headers = {"etag": f'"{id}"', "cache-control": "private, no-cache"}
    if id and request.headers.get("if-none-match") == headers["etag"]:
        return Response(status_code=304, headers=headers)
    if not (attachment := rooms_of(request).store.attachment(campaign.id, id)):
        raise HTTPException(404, "There is no such picture, or it has been taken back.")
    return Response(attachment.data, headers=headers, media_type=pictures.MEDIA_TYPE)


_UPLOADS = {
    "/t/{campaign}/gm/handouts": add_handout,
    "/t/{campaign}/{seat}/portraits/{piece}": set_portrait,
}
ROUTES: list[BaseRoute] = [
    *(Route(*each, methods=["POST"], max_body_size=MOST_UPLOAD_BYTES) for each in _UPLOADS.items()),
    Route("/t/{campaign}/{seat}/pictures/{picture}", picture),
    Route("/join/{key}/portraits/{seat}", portrait_to_join_by),
]
