import re

import pytest
from starlette.testclient import TestClient
from starlette.websockets import WebSocketDisconnect

from nightdeck.web.addresses import Addresses
from nightdeck.web.server import create_app
from tests.web.visitors import Visitor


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


def test_a_new_join_link_stops_the_old_one_and_unseats_nobody(app, gm, sit):
    kade, old = sit("kade"), gm.join_path
    gm.client.post(f"{gm.path}/join-link")

    assert TestClient(app).get(old).status_code == 403
    assert 'value="juno"' in TestClient(app).get(gm.join_path).text
    assert "Kade" in kade.page()


@pytest.mark.parametrize(
    ("host", "status"),
    [
        *((own, 200) for own in ("192.168.1.5:8347", "[::1]:8347", "localhost", "Laptop.local")),
        *((other, 421) for other in ("elsewhere.example", "10.0.0.1.elsewhere.example:80", "[")),
    ],
)
def test_a_name_that_another_site_could_point_here_is_not_answered(gm, store, host, status):
    headers = {"host": host, "cookie": f"nightdeck_gm={store.gm_key}"}
    assert gm.client.get(gm.path, headers=headers).status_code == status


def test_the_public_url_is_answered_whether_or_not_a_proxy_passes_its_name(store):
    app = create_app(store, Addresses("127.0.0.1", 80, "https://table.example"))
    gm = Visitor.start_table(TestClient(app, "https://table.example"), f"/gm/{store.gm_key}")
    headers = {"origin": "https://table.example", "host": "127.0.0.1"}
    headers["cookie"] = f"nightdeck_gm={store.gm_key}"
    assert gm.client.post(gm.path, json=gm.command("Say", text="Hi"), headers=headers).is_success


def test_only_styles_and_scripts_are_cached(gm):
    assert gm.client.get(gm.path).headers["cache-control"] == "no-store"
    for asset in "/static/base.css", "/games/beanstalk.css":
        first = gm.client.get(asset)
        assert first.headers["content-encoding"] == "gzip"
        again = gm.client.get(asset, headers={"if-none-match": first.headers["etag"]})
        assert (again.status_code, again.headers["cache-control"]) == (304, "no-cache")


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
    assert gm.client.post("/tables/empty/chess").status_code == 400


def test_a_removed_characters_player_is_shut_out_and_can_join_again(gm, sit):
    kade = sit("kade")
    removal = gm.command("Act", action="remove_character", args={"character": "kade"})
    assert gm.client.post(gm.path, json=removal).status_code == 204

    assert kade.client.get(kade.path).status_code == 403
    assert 'value="juno"' in kade.client.get(gm.join_path).text


def test_the_tabs_icon_is_not_asked_for_again_at_every_tap(gm):
    icon = re.search('rel="icon" href="(.*?)"', gm.page())[1]
    assert gm.client.get(icon).headers["cache-control"] == "max-age=86400"
