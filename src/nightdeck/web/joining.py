"""The secret links, and how the GM gives and takes back seats."""

from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import BaseRoute, Route

from nightdeck.engine.schema import at, conform
from nightdeck.engine.state import GM, Name
from nightdeck.errors import BadInput
from nightdeck.pages.render import render
from nightdeck.store.campaigns import Player
from nightdeck.web import access
from nightdeck.web.admission import campaign_of, joinable, require_gm, rooms_of
from nightdeck.web.forms import fields_of


async def gm_link(request: Request) -> Response:
    key = request.path_params["key"]
    if not access.is_gm_key(rooms_of(request).store, key):
        raise access.shut()
    return access.admit(request, access.GM_COOKIE, key, "/")


async def join_page(request: Request, problem: str = "", name: str = "") -> Response:
    campaign = await joinable(request)
    table, seat = campaign.table, access.own_seat(rooms_of(request).store, request, campaign.id)
    if seat in table.seats:  # The GM may have removed its character.
        return RedirectResponse(f"/t/{campaign.id}/{seat}", 303)
    free = [
        (seat, character, table.game.introduce(table.state, seat))
        for seat, character in table.seats.items()
        if seat not in campaign.players
    ]
    page = render(
        "join.html",
        table.game,
        title=table.state.title,
        free=free,
        portraits=table.gm.extras.every_portrait,
        key=campaign.join_key,
        problem=problem,
        name=name,
    )
    return HTMLResponse(page, 409 if problem else 200)


async def join(request: Request) -> Response:
    await joinable(request)
    form = await fields_of(request)
    seat, typed = form.get("seat", ""), form.get("name", "")
    campaign = await joinable(request)
    try:
        with at("Your name"):
            player = Player(conform(typed, Name))
        if seat not in campaign.table.seats or seat in campaign.players:
            raise BadInput("Somebody has just taken that character.")
    except BadInput as error:
        return await join_page(request, str(error), typed)
    await rooms_of(request).seat(campaign, seat, player)
    return access.admit(
        request, access.seat_cookie(campaign.id), player.key, f"/t/{campaign.id}/{seat}"
    )


async def seat_link(request: Request) -> Response:
    key = request.path_params["key"]
    if not (place := rooms_of(request).store.seat_of(key)):
        raise access.shut()
    id, seat = place
    return access.admit(request, access.seat_cookie(id), key, f"/t/{id}/{seat}")


async def manage_seat(request: Request) -> Response:
    """Free a seat, or give it a new link. Either way, whoever holds it now is shut out."""
    require_gm(request)
    form = await fields_of(request)
    seat, reissue = form.get("seat", ""), "reissue" in form
    campaign = await campaign_of(request, GM)
    if seat not in campaign.table.seats:
        raise BadInput("There is no such seat.")
    holder = campaign.players.get(seat)
    player = Player(holder.name if holder else "Invited") if reissue else None
    await rooms_of(request).seat(campaign, seat, player)
    query = f"panel=invite&link={seat}" if reissue else "panel=invite"
    return RedirectResponse(f"/t/{campaign.id}/{GM}?{query}", 303)


async def new_join_link(request: Request) -> Response:
    """Whoever was shut out still holds the old one. Seats stay as they are."""
    campaign = await campaign_of(request, GM)
    await rooms_of(request).reissue_join_link(campaign)
    return RedirectResponse(f"/t/{campaign.id}/{GM}?panel=invite", 303)


ROUTES: list[BaseRoute] = [
    Route("/gm/{key}", gm_link),
    Route("/join/{key}", join_page),
    Route("/join/{key}", join, methods=["POST"]),
    Route("/seat/{key}", seat_link),
    Route("/t/{campaign}/gm/seats", manage_seat, methods=["POST"]),
    Route("/t/{campaign}/gm/join-link", new_join_link, methods=["POST"]),
]
