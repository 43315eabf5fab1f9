import re
import time
from concurrent.futures import ThreadPoolExecutor
from html import unescape

import pytest
from starlette.testclient import TestClient

from tests.web.process import Server
from tests.web.visitors import Visitor


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("data")) as server:
        yield server


@pytest.fixture
def client(server):
    client = server.client()
    client.get(server.gm_link)
    return client


def odds(client, *entries, **more):
    response = client.get("/odds", params={"e": entries, **more}, timeout=60)
    assert response.status_code == 200
    return response.text


def test_it_needs_no_table_and_compares_dice_with_pools(client):
    page = odds(client, "d6", "d4", "1a1d", k=["default", "avrae", "genesys"])
    assert page.count("<polyline") == 3 + 3 + 4  # The lines, their headings, and the form's rows.
    assert "wins 58.3%, ties 16.7%, loses 25.0%" in page
    assert "<dt>Success</dt><dd>34.38%</dd>" in page


def test_only_four_are_compared(client):
    assert len(re.findall('id="result-', odds(client, *["d6"] * 9))) == 4


def test_a_shared_link_opens_the_odds_and_nothing_else(server, client):
    link = unescape(re.search(r'id="share" readonly value="([^"]+)"', odds(client, "2d6+1"))[1])
    stranger = server.client()
    assert "2d6+1" in stranger.get(link).text
    assert stranger.get("/odds", params={"e": "d6", "key": "guess"}).status_code == 403
    key = re.search("key=([^&]+)", link)[1]
    assert [stranger.get(path).status_code for path in ("/", f"/gm/{key}")] == [403, 403]


def test_a_mistake_is_shown_as_text_beside_the_rest(client):
    page = odds(client, "2d6r1", "d6[<script>]", "<script>")
    assert "column 4" in page
    assert 'id="result-1"' in page
    assert "<script>" not in page


@pytest.mark.parametrize(
    "text", ["7", "d4/3", "-d6!", "10**400*d2", "d6!-d6!", "2000d6", "d2/10**400"]
)
@pytest.mark.parametrize("show", ["chance", "at_least"])
def test_any_distribution_can_be_charted(client, text, show):
    assert 'class="chart"' in odds(client, text, show=show)


def test_costly_odds_offer_a_labelled_estimate(client):
    assert "Estimate by sampling" in odds(client, "9000d1000")
    assert "An estimate from" in odds(client, "9000d1000", estimate="1")


def test_a_table_plays_on_while_heavy_odds_are_worked_out(server, client):
    gm = Visitor.start_table(server.client(), server.gm_link)
    with ThreadPoolExecutor() as threads:
        heavy = threads.submit(odds, client, *["9000d1000"] * 4, estimate="1")
        time.sleep(0.1)
        taps = 0
        while not heavy.done():
            taps += gm.send("RollDice", text="d6").status_code == 204
    assert "An estimate from" in heavy.result()
    assert taps > 3


def test_a_seated_player_may_open_it_and_roll_a_pool(app, gm, sit):
    kade = sit("kade")
    assert kade.client.get("/odds").status_code == 200
    assert TestClient(app).get("/odds").status_code == 403
    assert (
        kade.send("RollDice", text="ggypp", kind="genesys-colours", real_dice="1s").status_code
        == 204
    )
    assert "1 Proficiency, 2 Ability and 2 Difficulty: 1 Success" in gm.page()
