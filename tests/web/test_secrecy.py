"""Two tables that differ in every secret give a seat the same bytes, whatever it fetches.

tests/contract tries each secret alone, at many moments. This tries all of the server's ways out.
"""

import io
import re
from contextlib import suppress
from copy import deepcopy
from random import Random
from urllib.parse import urlencode

import pytest
from PIL import Image
from starlette.routing import Match
from starlette.testclient import TestClient

from nightdeck.engine.state import snapshot_of
from nightdeck.engine.table import Table
from nightdeck.errors import BadInput
from nightdeck.web import limits
from tests.contract.play import SCENARIOS, positions
from tests.contract.test_secrets import a_players_action, secrets_of
from tests.web.crawl import crawl, host

WRONG = [
    {"do": "Act", "action": "zzz"},
    {"do": "Act", "action": "zzz", "who": "zzz"},
    {"do": "Roll", "prompt": "gm-1"},
    {"do": "Check", "args": {"who": "zzz"}},
    {"do": "Whisper", "to": "zzz", "text": "Anyone?"},
    {"do": "RemovePortrait", "piece": "zzz"},
    {"do": "Undo"},
]


class SameDice(Random):
    """For both tables, once the server has opened them."""

    def __init__(self):
        super().__init__(1)


def players_can_act(table):
    return any(table.seat(seat).actions for seat in table.seats)


def with_other_secrets(table, scenario, seat):
    twin = table.copy().timeline
    state = twin.beneath()
    for change in secrets_of(scenario).CHANGES:
        changed = deepcopy(state)
        with suppress(BadInput, KeyError):  # Each is written for a scene that no other has changed.
            if seat in (change(changed, table.state) or ()):
                state = changed
    assert state != table.state
    twin.save.snapshot = snapshot_of(state)
    return Table(table.game, twin.save, twin.history, twin.log.entries)


def keep_things_to_oneself(gm, other_seats):
    picture = io.BytesIO()
    Image.new("RGB", (8, 8)).save(picture, "PNG")
    done = [
        gm.client.post(f"{gm.path}/notes", content="The client lies."),
        gm.client.post(f"{gm.path}/handouts", files={"file": ("The trap.png", picture.getvalue())}),
        gm.send("RollDice", text="d20", visibility="gm", real_dice="7"),
        *(gm.send("Whisper", to=seat, text="You are the mole.") for seat in other_seats),
    ]
    assert {response.status_code for response in done} == {204}


def words_in_one_alone(*tables):
    texts = (bytes(table.timeline.save.snapshot).decode() for table in tables)
    first, second = (set(re.findall("[A-Za-z]{4,}", text)) for text in texts)
    return sorted(first ^ second)[:8]


def said(visitor, response):
    """All of a response but the table's own id, and a picture's, which are random."""
    text = f"{response.status_code} {response.headers.get('content-disposition')} {response.text}"
    return text.replace(visitor.path.split("/")[2], "TABLE").splitlines()


def frame(visitor):
    with visitor.client.websocket_connect(visitor.path) as socket:
        return socket.receive_text().replace(visitor.path.split("/")[2], "TABLE").splitlines()


def assert_every_route_was_tried(app, visitor, tried):
    paths = {visitor.path + rest.partition("?")[0] for rest in tried}
    for route in app.routes:
        if "{seat}/" in route.path and "GET" in route.methods:
            scopes = ({"type": "http", "method": "GET", "path": path} for path in paths)
            assert any(route.matches(scope)[0] == Match.FULL for scope in scopes), route.path


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_nothing_that_a_seat_can_fetch_depends_on_a_secret(app, store, scenario, monkeypatch):
    monkeypatch.setattr(limits, "MOST_ASKS", 10**6)
    monkeypatch.setattr("nightdeck.engine.table.SystemRandom", SameDice)
    playing = (table for table in positions(scenario, 60, 5)[1:] if players_can_act(table))
    plain = next(playing).copy()
    seat, offer = a_players_action(plain, Random(1))
    secret = with_other_secrets(plain, scenario, seat)
    searches = [f"?{urlencode({'rules': '', 'q': w})}" for w in words_in_one_alone(plain, secret)]
    gms = [host(app, store, table) for table in (plain, secret)]
    one, other = (gm.invite(TestClient(app), seat) for gm in gms)
    keep_things_to_oneself(gms[1], set(plain.seats) - {seat})

    fetched = crawl(one, *searches, "/recap", "/pictures/guess", "?panel=invite&edit=.", "?tab=map")
    assert_every_route_was_tried(app, one, fetched)
    for rest, response in fetched.items():
        twin = other.client.get(other.path + rest, follow_redirects=False)
        assert said(other, twin) == said(one, response), rest
    for command in WRONG:
        assert said(other, other.send(**command)) == said(one, refused := one.send(**command))
        assert refused.status_code == 400

    for visitor in one, other:
        assert visitor.act(offer.name, offer.who, **offer.targets).status_code == 204
    assert frame(other) == frame(one)
    for gm in gms:
        assert gm.send("Undo").status_code == 204
    assert frame(other) == frame(one)
    assert said(other, other.client.get(f"{other.path}/recap")) == said(
        one, one.client.get(f"{one.path}/recap")
    )
