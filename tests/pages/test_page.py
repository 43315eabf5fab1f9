import re
from fractions import Fraction
from html import unescape
from random import Random
from urllib.parse import parse_qsl

import pytest

import nightdeck
from nightdeck.engine import bots
from nightdeck.names import percent
from nightdeck.pages.page import Door, Lobby, Page


def board(table, seat, query):
    doors = {id: Door(name, "", "", False) for id, name in table.seats.items()}
    lobby = (
        Lobby("/t/x", "/join/x", doors, "http://127.0.0.1", list, list) if seat == "gm" else None
    )
    return Page(table.game, table.seat(seat), dict(parse_qsl(query)), lobby).board()


def screens(table, seat, most_changes):
    """Every screen that the seat can reach by following links, but for repeats of a kind."""
    seen, waiting = {}, [""]
    while waiting:
        query = waiting.pop()
        ui = dict(parse_qsl(query))
        kind = (frozenset(ui), *(ui.get(name) for name in ("on", "tab", "panel", "part")))
        if "edit" in ui:
            # The inspector is the same over any screen, and for any character, system or ice.
            kind = tuple(ui["edit"].split(".")[::2])
        if kind not in seen and len(ui) <= most_changes:
            seen[kind] = html = board(table, seat, query)
            waiting += map(unescape, re.findall(r'(?:href|value)="\?(?!rules=)([^"]*)"', html))
            yield query, html


@pytest.mark.parametrize("moves", [0, 1, 60, 250])
@pytest.mark.parametrize("seat", ["gm", "juno", "kade"])
def test_every_link_leads_to_a_screen(seat, moves):
    table, random = nightdeck.load("beanstalk/first-night", seed=3), Random(3)
    for _ in range(moves):
        bots.move(table, random)
    for query, html in screens(table, seat, most_changes=3):
        ui = dict(parse_qsl(query))
        selection = {"on", "sheet"} if ui.get("tab") == "map" else set()
        opens_a_panel = ui.keys() - {"tab", "lines", "prompt", "thing", "many"} - selection
        if 'id="workshop"' in html:
            opens_a_panel &= {"panel", "edit", "on", "preview"}
        assert (query, 'class="panel"' in html) == (query, bool(opens_a_panel))
        ids = re.findall(r' id="([^"]+)"', html)
        assert len(ids) == len(set(ids))


def test_names_and_notes_stay_text_on_every_screen():
    table = nightdeck.load("beanstalk/first-night")
    markup = "<script>'\"{{7*7}}"
    for path in ("title", "briefing", "zones.0", "systems.security-server.name"):
        table.gm.edit(path, markup)
    for character in table.state.characters:
        table.gm.edit(f"characters.{character}.name", markup)
        table.gm.edit(f"characters.{character}.notes", markup)
    table.gm.say(markup)
    for seat in ("gm", "juno"):
        for _, html in screens(table, seat, most_changes=2):
            assert "&lt;script&gt;&#39;&#34;{{7*7}}" in html
            assert "<script" not in html


def test_the_inspector_uses_the_catalogues_names():
    table = nightdeck.load("beanstalk/first-night")
    skills = board(table, "gm", "edit=characters.kade.skills")
    assert "<span>Ranged (Heavy)</span>" in skills
    assert ">Knowledge (The Net)</option>" in skills


def test_an_open_panel_says_that_an_answer_is_due():
    table = nightdeck.load("beanstalk/first-night")
    table.gm.act("roll_initiative")
    assert "Answer:" not in board(table, "kade", "on=juno")
    table.gm.rolls()
    assert "Answer: Initiative" in board(table, "kade", "on=juno")


def test_a_player_who_is_down_is_told_so():
    table = nightdeck.load("beanstalk/first-night")
    table.gm.edit("characters.kade.wounds", 30)
    assert "Kade is down." in board(table, "kade", "")


def test_a_finished_scene_offers_the_next():
    table = nightdeck.load("beanstalk/first-night")
    assert "Next scene" not in board(table, "gm", "")
    table.gm.edit("outcome", "won")
    assert "Next scene" in board(table, "gm", "")


@pytest.mark.parametrize(
    ("chance", "shown"),
    [(0, "0%"), ("1/1000", "<1%"), ("2/3", "67%"), ("999/1000", ">99%"), (1, "100%")],
)
def test_only_a_certainty_reads_as_one(chance, shown):
    assert percent(Fraction(chance)) == shown


def test_a_printed_sheet_has_every_pool_and_a_box_for_each_wound():
    table = nightdeck.load("beanstalk/first-night")
    table.gm.edit("characters.juno.wounds", 3)
    html = board(table, "juno", "tab=print")

    assert re.findall(r'id="paper-([\w-]+)"', html) == ["juno"]
    wounds = re.search(r"<span>Wounds</span><span>(.*?)</span>", html)[1]
    assert (wounds.count("<i "), wounds.count("marked")) == (11, 3)
    # Intellect 4 and no ranks.
    assert re.search(r"Mechanics</span>.*?</p>", html, re.S)[0].count("die ability") == 4


def test_only_the_gm_can_print_the_adversaries_cards():
    table = nightdeck.load("beanstalk/first-night")
    assert "Night Patrol" in board(table, "gm", "tab=print&what=/cards")
    assert "Night Patrol" not in board(table, "juno", "tab=print&what=/cards")
