import re
from html import unescape
from random import Random
from urllib.parse import parse_qsl

import pytest

import nightdeck
from nightdeck.content.games import find_book, game_ids, playable_ids
from nightdeck.content.shipped import shipped
from nightdeck.engine import bots
from nightdeck.engine.catalog import own_entries
from nightdeck.engine.checks import DiceCheck
from nightdeck.errors import BadInput
from nightdeck.pages.reference.page import BEST_FEW, Reference
from nightdeck.pages.reference.search import search
from tests.pages.test_page import board, screens

BEANSTALK = find_book("beanstalk")


def found(query):
    return [article.key for article in search(Reference(BEANSTALK).articles.values(), query)]


def links(html):
    addresses = re.findall(r'href="\?(rules=[^"]*)"', html)
    return [dict(parse_qsl(unescape(address))) for address in addresses]


def keys(html):
    return [link["rules"] for link in links(html) if "rules" in link]


def at(table, seat):
    return Reference(table.game, table.seat(seat))


@pytest.mark.parametrize(
    ("query", "best"),
    [
        ("HADRIANS wal", "ice/hadrians-wall"),
        ("wall, hádrian\u2019s", "ice/hadrians-wall"),
        ("autofire", "quality/auto-fire"),
        ("yog.0", "icebreaker/yog"),
        ("pistol", "gear/pistol"),
        ("prone", "condition/prone"),
        ("guarded stance", "topic/maneuvers"),
        ("scouting ahead", "topic/runner-spends"),
    ],
)
def test_the_best_match_comes_first_however_it_is_typed(query, best):
    assert found(query)[0] == best


def test_every_word_must_begin_a_word():
    assert found("hadrian")
    assert found("adrian") == found("hadrian zebra") == []


def test_punctuation_alone_lists_everything_with_the_topics_first():
    assert found("?!") == list(Reference(BEANSTALK).articles)
    assert found("")[0] == "topic/checks"


def test_an_overlong_search_is_refused():
    with pytest.raises(BadInput, match="100 characters"):
        found("a" * 101)


def test_the_pages_of_one_kind_list_each_of_its_entries_once():
    reference, seen, query = Reference(BEANSTALK), [], {"kind": "skill"}
    while query:
        html = reference.document(query)
        seen += keys(html)
        query = next((link for link in links(html) if "skip" in link), None)
    assert seen == [f"skill/{id}" for id in BEANSTALK.catalog["skill"]]


def test_an_entry_shows_its_numbers_and_how_far_it_is_automated():
    articles = Reference(BEANSTALK).articles
    assert dict(articles["gear/pistol"].facts) == {
        "Skill": "Ranged (Light)",
        "Damage": "6",
        "Crit": "3",
        "Range": "Medium",
        "Price": "300",
        "Rarity": "3",
        "Encumbrance": "1",
    }
    assert articles["talent/parry-improved"].facts[:2] == [("Tier", "3"), ("Requires", "Parry")]
    assert ("Fits pad", "no") in articles["icebreaker/athena"].facts
    assert articles["quality/special"].badges == ["reminder"]


def test_tables_are_drawn_from_the_rules():
    articles = Reference(BEANSTALK).articles
    injuries = [row[:2] for row in articles["topic/criticals"].rows]
    assert (injuries[1], injuries[-1]) == (("1-5", "Minor Nick"), ("151+", "Dead"))
    assert ("3 Threat", "The roller falls prone") in articles["topic/combat-spends"].rows
    assert ("3 Advantage", "Successful Trace") in articles["topic/sysop-spends"].rows


@pytest.mark.parametrize("game", game_ids())
def test_every_entry_and_ruling_is_there_and_no_article_leads_nowhere(game):
    book = find_book(game)
    reference = Reference(book)
    wanted = {f"{kind}/{id}" for kind, entries in book.catalog.items() for id in entries}
    assert wanted | {f"ruling/{id}" for id in book.rulings} <= reference.articles.keys()
    for key, article in reference.articles.items():
        assert (key, set(article.see) - reference.articles.keys()) == (key, set())
    topics = book.topics.written()
    assert book.topics.tables().keys() <= topics.keys()
    assert {kind for topic in topics.values() for kind in topic.kinds} <= book.catalog.keys()
    for id in topics:
        assert "<article" in reference.document({"rules": f"topic/{id}"})


@pytest.mark.parametrize("game", playable_ids())
def test_no_link_at_a_table_leads_nowhere(game):
    table, random, linked = nightdeck.load(shipped(game)[-1].id, seed=3), Random(3), set()
    seat = next(iter(table.seats))
    for moves in range(40):
        linked.update(keys(board(table, "gm", "")) if table.gm.prompts else ())
        if moves in (0, 39):
            linked.update(*(keys(html) for _, html in screens(table, seat, most_changes=1)))
        bots.move(table, random)
    assert len(linked) > 3
    assert linked <= at(table, seat).articles.keys()


@pytest.mark.parametrize(
    ("game", "name", "title", "key"),
    [
        ("beanstalk", "attack", "Pistol at Moth", "topic/attacks"),
        ("beanstalk", "athletics", "Athletics", "skill/athletics"),
        ("beanstalk", "unheard-of", "Juggling", "topic/checks"),
        ("cyberdiving", "cyberdiving", "Search", "topic/data"),
    ],
)
def test_a_roll_leads_to_its_topic_or_its_skill(game, name, title, key):
    assert find_book(game).index.for_check(DiceCheck(name, title, "d6")) == key


def test_a_name_on_a_card_leads_to_its_entry_or_is_no_link():
    to = BEANSTALK.index.named
    assert to("Pierce 2") == "quality/pierce"
    assert to("Heimdall 1.0").startswith("ice/heimdall")
    assert to("In cover") == "topic/maneuvers"
    assert to("Black Dog") == ""
    to = find_book("cyberdiving").index.named
    assert (to("Spoof"), to("Spoof", "topic")) == ("utility/spoof", "topic/access")


def test_it_follows_the_tables_rulings_and_house_numbers():
    table = nightdeck.load("beanstalk/first-night")
    ruling = BEANSTALK.rulings["defense-effect"]
    table.gm.act("switch_ruling", ruling="defense-effect", reading=ruling.others[0])
    table.gm.edit("house.toll", 77)
    articles = at(table, "juno").articles
    assert articles["ruling/defense-effect"].text == [ruling.readings[ruling.others[0]]]
    assert "77 credits" in articles["topic/breaking-ice"].text[-1]
    assert "25 credits" in Reference(BEANSTALK).articles["topic/breaking-ice"].text[-1]


@pytest.mark.parametrize("game", playable_ids())
def test_the_gms_own_entries_are_for_the_gm_alone_and_stay_text(game):
    table = nightdeck.load(shipped(game)[0].id)
    seat, own, query = next(iter(table.seats)), own_entries(table.state), {"q": "zq"}
    before = at(table, seat).document(query)
    for kind in own.tables:
        like = next(iter(own.models(kind, table.game.catalog)))
        table.gm.act("add_entry", kind=kind, name=f"<script>Zq {kind}", like=like)
    assert at(table, seat).document(query) == before
    html = "".join(at(table, "gm").document(query | {"skip": str(n)}) for n in (0, BEST_FEW))
    assert html.count("&lt;script&gt;Zq") == len(own.tables) > 0
    assert "<script>Zq" not in html


def test_a_dives_secret_house_numbers_are_not_quoted():
    table = nightdeck.load("cyberdiving/duel")
    before = at(table, "kira").articles
    table.gm.edit("house.response", 77)
    assert at(table, "kira").articles == before
