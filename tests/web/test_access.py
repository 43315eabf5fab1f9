import re

import pytest
from starlette.routing import Route
from starlette.testclient import TestClient
from starlette.websockets import WebSocketDisconnect

from nightdeck.web.routes import ROUTES
from nightdeck.web.sockets import SEAT_LOST
from tests.web.visitors import Visitor


def addresses(gm, seat):
    """Every route of the table, with a made-up key where one is needed."""
    values = {"campaign": gm.path.split("/")[2], "seat": seat, "key": "guess"}
    for route in ROUTES:
        if isinstance(route, Route) and "{game}" not in route.path:
            yield "POST" if "POST" in route.methods else "GET", route.path.format(**values)


def is_shut(client, path):
    with client.websocket_connect(path) as socket:
        return socket.receive() == {"type": "websocket.close", "code": SEAT_LOST, "reason": ""}


@pytest.mark.parametrize("seat", ["gm", "juno", "nobody"])
def test_a_stranger_sees_nothing(app, gm, seat):
    stranger = TestClient(app)
    for method, path in addresses(gm, seat):
        response = stranger.request(method, path, headers={"accept": "text/html"})
        assert (path, response.status_code) == (path, 403)
        assert "First Night" not in response.text
    assert is_shut(stranger, gm.path.replace("/gm", f"/{seat}"))


@pytest.mark.parametrize("seat", ["gm", "juno"])
def test_a_player_has_only_their_own_seat(gm, sit, seat):
    kade = sit("kade")
    requests = [request for request in addresses(gm, seat) if request != ("GET", "/odds")]
    assert {kade.client.request(*request).status_code for request in requests} == {403}
    assert is_shut(kade.client, gm.path.replace("/gm", f"/{seat}"))
    assert not is_shut(kade.client, kade.path)


def test_a_seat_at_one_table_opens_no_other(app, store, gm, sit):
    kade = sit("kade")
    other = Visitor.start_table(TestClient(app), f"/gm/{store.gm_key}")
    (key,) = kade.client.cookies.values()
    forged = TestClient(app, cookies={f"nightdeck_{other.path.split('/')[2]}": key})
    assert forged.get(other.path.replace("/gm", "/kade")).status_code == 403


def test_a_missing_table_looks_like_a_shut_one(app, gm):
    stranger = TestClient(app)
    assert stranger.get("/t/0000000000/gm").content == stranger.get(gm.path).content


def test_a_character_is_taken_once(app, gm, sit):
    sit("kade")
    latecomer = TestClient(app)
    assert 'value="kade"' not in latecomer.get(gm.join_path).text
    for seat in ("kade", "gm", "moth"):
        assert latecomer.post(gm.join_path, data={"name": "Late", "seat": seat}).status_code == 409
    assert not latecomer.cookies


def test_scanning_the_code_again_leads_back_to_the_same_seat(gm, sit):
    kade = sit("kade")
    assert kade.client.get(gm.join_path).url.path == kade.path


def test_a_reissued_seat_shuts_out_the_old_phone(app, gm, sit):
    old = sit("kade")
    page = gm.client.post(f"{gm.path}/seats", data={"seat": "kade", "reissue": ""}).text
    link = re.search(r'/seat/[^"]+', page)[0]
    assert TestClient(app).get(link).url.path == old.path
    assert old.client.get(old.path).status_code == 403


def test_another_sites_page_can_neither_act_nor_watch(gm):
    foreign = {"origin": "http://elsewhere.example"}
    command = gm.command("Say", text="forged")
    assert gm.client.post(gm.path, json=command, headers=foreign).status_code == 403
    assert "forged" not in gm.page()
    with pytest.raises(WebSocketDisconnect), gm.client.websocket_connect(gm.path, headers=foreign):
        pass
    own = {"origin": "http://testserver"}
    assert gm.client.post(gm.path, json=command, headers=own).status_code == 204


def test_a_secret_link_becomes_a_cookie_that_scripts_cannot_read(app, store):
    response = TestClient(app).get(f"/gm/{store.gm_key}", follow_redirects=False)
    assert response.headers["location"] == "/"
    assert "HttpOnly" in response.headers["set-cookie"]
    assert "SameSite=lax" in response.headers["set-cookie"]


def test_a_players_page_holds_no_link(store, gm, sit):
    kade = sit("kade")
    page = kade.page("?panel=invite&link=juno&edit=.&preview=juno")
    assert store.gm_key not in page
    assert gm.join_path not in page


def test_only_the_gm_starts_an_empty_campaign(app, gm, sit):
    for client in (TestClient(app), sit("kade").client):
        assert client.post("/tables/empty/beanstalk").status_code == 403
    assert "Add a character" in gm.client.post("/tables/empty/beanstalk").text
    assert gm.client.post("/tables/empty/cyberdiving").status_code == 400


def test_a_removed_characters_player_is_shut_out_and_can_join_again(gm, sit):
    kade = sit("kade")
    removal = gm.command("Act", action="remove_character", args={"character": "kade"})
    assert gm.client.post(gm.path, json=removal).status_code == 204

    assert kade.client.get(kade.path).status_code == 403
    assert 'value="juno"' in kade.client.get(gm.join_path).text
