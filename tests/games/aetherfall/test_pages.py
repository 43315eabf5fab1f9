import re
from random import Random

import pytest

import nightdeck
from nightdeck.engine import bots
from nightdeck.engine.table import Table
from nightdeck.games.aetherfall.game import GAME
from tests.pages.test_page import screens


@pytest.mark.parametrize(
    ("scenario", "moves"), [("market-chase", 2), ("haunted-house", 0), ("haunted-house", 8)]
)
@pytest.mark.parametrize("seat", ["gm", "kael"])
def test_every_link_leads_to_a_screen_with_no_id_twice(scenario, moves, seat):
    table, random = nightdeck.load(f"aetherfall/{scenario}", seed=3), Random(3)
    for _ in range(moves):
        bots.move(table, random)
    for query, html in screens(table, seat, most_changes=2 if moves == 0 else 1):
        ids = re.findall(r' id="([^"]+)"', html)
        assert len(ids) == len(set(ids)), query
        assert ('class="panel"' in html) == bool(
            re.search("on=|who=|panel=|edit=|preview=", query)
        ), query


def test_an_empty_campaign_has_every_screen_and_takes_a_scenarios_party():
    table = Table.start(GAME, GAME.empty_campaign("Ours"))
    for query, html in screens(table, "gm", most_changes=1):
        assert "Nobody is here yet" in html or query == "tab=print"
    table.gm.next_scene(nightdeck.load("aetherfall/market-chase").state)
    assert list(table.gm.view.track.lanes) == ["kael", "finch"]


def test_a_phone_gives_the_number_beside_a_cost_tier_and_a_difficulty():
    table = nightdeck.load("aetherfall/haunted-house")
    pages = "".join(html for _, html in screens(table, "kael", most_changes=2))
    assert "Tier 3, Quality" in pages
    assert re.search(r"Severe <span[^>]*>-30<", pages)


def test_the_reference_gives_the_books_open_ends():
    topics = GAME.topics.filled_in()
    rows = {*topics["difficulty"].rows, *topics["baselines"].rows}
    assert rows >= {
        ("Trivial", "No roll"),
        ("Normal", "0"),
        ("Severe", "-30 or worse"),
        ("Wild Zone heart", "+15 to +25 or more"),
    }


def test_a_printed_sheet_says_where_each_penalty_begins_and_gives_station():
    table = nightdeck.load("aetherfall/market-chase")
    (paper,) = (
        html for query, html in screens(table, "gm", most_changes=2) if query == "tab=print"
    )
    assert "-10 from 10 · -25 from 19 · -50 from 28" in paper  # A tier holds 7 + 2.
    assert "Station 2, Getting By" in paper
