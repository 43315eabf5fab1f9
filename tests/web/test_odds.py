import re
import time
from concurrent.futures import ThreadPoolExecutor
from html import unescape

import pytest
from starlette.testclient import TestClient

from nightdeck.content.games import find_book, game_ids
from nightdeck.engine.plain_checks import kinds_of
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


def check(client, game, *, status=200, more=None, **arguments):
    typed = {f"a.{name}": text for name, text in arguments.items()}
    query = {"game": game, **typed, **(more or {})}
    response = client.get("/odds", params=query, headers={"accept": "text/html"}, timeout=60)
    assert response.status_code == status
    return response.text


def chances(page):
    listed = re.findall(r'<li title="Exactly ([^"]+)"[^>]*><span>([^<]+)', page)
    return {name: chance for chance, name in listed}


def problem(page):
    return unescape(re.search(r'role="alert">([^<]+)', page)[1])


@pytest.mark.parametrize(
    ("game", "arguments", "name", "chance"),
    [
        # 7 to 20 on a d20; then 10 to 20, for a level of 2 and modifiers that come to -1.
        ("cyberdiving", {"skill": "8"}, "Success", "7/10"),
        ("cyberdiving", {"skill": "+8", "level": "2", "modifier": "-2, 1"}, "Success", "11/20"),
        # Both dice miss 4 with a chance of 3/8 times 3/6.
        ("cyberspace", {"trait": "d8"}, "Success", "13/16"),
        ("cyberspace", {"trait": "d8", "extra": "true"}, "Success", "5/8"),
        # 15 of the 100 pairs of d10 come to 16 or more.
        ("cybersteel", {}, "Tier 3", "3/20"),
        ("cybersteel", {"more": {"check": "skill"}, "rating": "58%"}, "Success", "29/50"),
        ("aetherfall", {"target": "60", "disposition": "friendly"}, "Success", "3/4"),
        # Two of a boost die's six faces show a success.
        ("beanstalk", {"pool": "1b"}, "Success", "1/3"),
    ],
)
def test_a_check_of_any_game_has_exact_chances(client, game, arguments, name, chance):
    assert chances(check(client, game, **arguments))[name] == chance


@pytest.mark.parametrize("game", game_ids())
def test_every_check_opens_as_a_form_with_no_complaint(client, game):
    for name, kind in kinds_of(find_book(game)).items():
        page = check(client, game, more={"check": name})
        assert re.findall(r'name="a\.(\w+)"', page) == list(kind.__struct_fields__)
        assert 'role="alert"' not in page


def test_only_the_rulings_that_a_check_consults_are_offered(client):
    page = check(client, "cybersteel", more={"check": "save"})
    assert set(re.findall(r'name="r\.([^"]+)"', page)) == {"save-target", "save-modifiers"}


def test_a_shared_check_keeps_its_arguments_and_rulings_but_not_its_roll(server, client):
    more = {"check": "save", "r.save-target": "ten", "roll": "1"}
    page = check(client, "cybersteel", more=more, edges="1")
    link = unescape(re.search(r'id="share" readonly value="([^"]+)"', page)[1])
    shared = server.client().get(link).text

    assert chances(shared)["Success"] == "3/10"  # 8 or more, since an Edge adds 2.
    assert 'id="rolled"' in page
    assert 'id="rolled"' not in shared


def test_a_rolled_check_shows_its_die_and_the_verdict_on_it(client):
    page = check(client, "cyberdiving", more={"roll": "1"}, skill="8")
    total = int(re.search(r'class="face"><b>(\d+)', page)[1]) + 8
    assert f"{'Passed' if total >= 15 else 'Failed'}: {total} against TN 15" in page


@pytest.mark.parametrize(
    ("game", "arguments", "message"),
    [
        ("cyberdiving", {"skill": ""}, "Skill: fill this in"),
        ("cyberdiving", {"skill": "101"}, "Skill: expected a whole number from -100 to 100"),
        ("cyberdiving", {"skill": "8", "modifier": "2 x"}, "Modifier: expected a whole number"),
        ("cyberdiving", {"skill": "8", "modifier": "1 " * 999}, "the limit is 200 characters"),
        ("cyberdiving", {"skill": "8", "levle": "2"}, "did you mean 'level'?"),
        ("cyberspace", {"trait": "d8", "against_wild": "true"}, "\u201cAgainst wild\u201d needs"),
        ("cyberspace", {"trait": '"><script>'}, "A trait is d4, d6"),
        ("aetherfall", {"target": '"><script>'}, "Target: expected a whole number"),
        ("aetherfall", {"target": ""}, "Give either a \u201cTarget\u201d"),
    ],
)
def test_a_bad_argument_is_explained_in_the_words_of_the_form(client, game, arguments, message):
    page = check(client, game, **arguments)
    assert message in problem(page)
    assert "<script>" not in page


@pytest.mark.parametrize(
    ("game", "more", "message"),
    [
        ("cybersteal", {}, "did you mean 'cybersteel'?"),
        ("cybersteel", {"check": "<script>"}, "choose from power, skill, save"),
        ("cybersteel", {"r.save-target": "twelve"}, "choose from six, ten"),
    ],
)
def test_a_link_to_what_does_not_exist_says_what_does(client, game, more, message):
    page = check(client, game, more=more, status=400)
    assert message in unescape(page)
    assert "<script>" not in page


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
