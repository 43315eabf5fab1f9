"""What a diver's screen shows, and how it grows."""

from random import Random

import msgspec
import pytest
from msgspec import to_builtins

import nightdeck
from nightdeck.engine import bots
from nightdeck.engine.layout import NARROW, arrange
from nightdeck.engine.schema import conform
from nightdeck.engine.table import Table
from nightdeck.games.cyberdiving.editor.sketch import empty_campaign
from nightdeck.games.cyberdiving.game import GAME
from nightdeck.pages.page import Lobby, Page
from tests.contract.play import positions
from tests.games.cyberdiving.tables import dive, diver, ice, ready, rolls, row
from tests.pages.test_page import screens

LOBBY = Lobby("/t/x", "/join/x", {}, "http://127.0.0.1", list, list)


def unmapped(*names):
    return row(*names) | {"places": [{"name": name} for name in names]}


def test_a_diver_sees_60_ft_and_knows_the_ways_out_of_what_they_see():
    table = ready(**unmapped(*"ABCDE"))
    kira = table.seat("kira")
    assert list(kira.view.places) == ["a"]

    kira.act("jack_in")
    assert {id: place.seen for id, place in kira.view.places.items()} == {
        "a": True,
        "b": True,
        "c": True,
        "d": False,
    }


def test_ice_shows_its_type_and_a_scan_shows_the_rest():
    table = dive(diver("scan"), ice=[ice("greater-barrier", "B")])
    kira = table.seat("kira")
    assert (kira.view.cards["barrier"].what, kira.view.cards["barrier"].meters) == ("ICE", [])

    kira.act("scan", target="barrier")
    card = kira.view.cards["barrier"]
    assert (card.what, card.meters[0].value) == ("Greater Barrier", 40)


def test_call_signs_do_not_count_the_ice():
    one, three = (
        ready(ice=[{"kind": "probe", "at": at} for at in places]) for places in ("B", "DEB")
    )

    assert next(iter(one.state.ice)) == list(three.state.ice)[-1]


def test_threat_and_the_trace_are_shown_only_if_the_table_says_so():
    table = dive()
    table.gm.edit("alarm.trace", 9)
    assert table.seat("kira").view.alarm is None

    table.gm.edit("house.alarms_shown", True)
    assert table.seat("kira").view.alarm.trace == 9


def test_the_job_names_nothing_that_the_crew_has_not_found():
    prize = {"kind": "vault", "name": "Prize", "at": "A"}
    table = dive(objects=[prize], goal={"copy": ["Prize"]})
    kira = table.seat("kira")
    assert kira.view.checklist == {"Find what you came for": False}

    kira.act("search")
    kira.rolls("20")
    assert kira.view.checklist == {"Copy Prize": False}


def test_rival_players_share_nothing():
    table = dive(diver(), diver(name="Rook", team="rivals"), **unmapped(*"ABC"))
    rook = table.seat("rook")

    assert (list(rook.view.places), list(rook.view.cards), rook.feed()) == (["a"], ["rook"], [])


def test_a_place_never_moves_on_the_players_map_as_it_grows():
    table, cells = nightdeck.load("cyberdiving/overdraw", seed=2), {}
    while not table.outcome and bots.move(table, Random(0)):
        for sheet in table.seat("vesper").view.sheets.values():
            for id, cell in arrange(sheet.nodes, NARROW).items():
                assert cells.setdefault(id, cell) == cell

    assert "place/cellar" in cells


@pytest.mark.parametrize("name", ["duel", "overdraw", "zendai"])
def test_the_route_following_bot_meets_each_scenarios_goal(name):
    def outcome(seed):
        table = nightdeck.load(f"cyberdiving/{name}", seed=seed)
        bots.play_out(table, Random(seed))
        return table.outcome

    assert any(outcome(seed) == "won" for seed in range(10))


@pytest.mark.parametrize("position", range(3))
def test_whatever_is_tapped_opens_for_the_gm_and_for_the_player(position):
    table = positions("cyberdiving/fixture", 60, 4)[position]
    for seat, lobby in (table.gm, LOBBY), (table.seat("kira"), None), (table.seat("tam"), None):
        view = seat.view
        parts = {part.id for sheet in view.sheets.values() for part in sheet.parts()}
        opened = [{"on": id} for id in parts | set(view.cards)]
        opened += [
            {"who": seat.id if lobby is None else "kira", "skill": "other"},
            {"panel": "rulings"},
        ]
        if lobby:
            opened += [{"on": id, "part": "state"} for id in view.cards]
            opened += [
                {"on": "kira", "part": "deck"},
                {"on": "kira", "part": "sheet"},
                {"panel": "table"},
            ]
        for ui in opened:
            assert 'class="panel"' in Page(table.game, seat, ui, lobby).board(), ui


def test_the_bot_sprints_out_of_a_tar_pit():
    table = dive(ice=[ice("tar-pit", "B")], goal={"reach": ["D"], "get_out": False})
    table.gm.edit("divers.kira.waits_for", "no-roll")
    bots.play_out(table, Random(0))

    assert table.outcome == "won"


def test_names_and_notes_stay_text_on_every_screen():
    table, markup = positions("cyberdiving/fixture", 60, 4)[1].copy(), "<script>'\"{{7*7}}"
    state = table.state
    named = {"divers": state.divers, "people": state.people, "ice": state.ice}
    named |= {
        "objects": state.objects,
        "site.places": state.site.places,
        "site.layers": state.site.layers,
    }
    for path in ("title", *(f"{where}.{id}.name" for where, ids in named.items() for id in ids)):
        table.gm.edit(path, markup)

    for seat in ("gm", "kira"):
        for _, html in screens(table, seat, most_changes=1):
            assert "&lt;script&gt;&#39;&#34;{{7*7}}" in html
            assert "<script" not in html


def test_a_view_that_nobody_has_read_is_encoded_whole():
    table = nightdeck.load("cyberdiving/duel", seed=1)
    table.seat("kira").act("jack_in")

    plain = msgspec.to_builtins(table.seat("kira").view, enc_hook=str)

    assert plain["cards"].keys() == {"kira", "scorpion"}
    assert plain["consoles"]["kira"]["bearings"]["done"] is False
    assert plain["consoles"]["kira"]["distances"] == {"kira": 0, "scorpion": 10}


def test_an_empty_campaign_opens_takes_a_diver_and_brings_them_to_a_scenario():
    table = Table.start(GAME, empty_campaign("Ours"))
    for ui in {}, {"on": "place/lobby"}, {"panel": "table"}, {"tab": "map"}:
        assert "Ours" in Page(GAME, table.gm, ui, LOBBY).board()
    assert not list(GAME.cartographer.problems(table.state))
    assert conform(to_builtins(GAME.as_scenario(table.state)), GAME.scenario).divers == []

    table.gm.act("add_diver", name="Ada")
    table.gm.next_scene(nightdeck.load("cyberdiving/duel").state)

    assert table.seats == {"ada": "Ada"}


def test_a_campaign_that_is_still_empty_takes_a_scenarios_own_divers():
    table = Table.start(GAME, empty_campaign("Ours"))

    table.gm.next_scene(nightdeck.load("cyberdiving/duel").state)

    assert table.seats == {"kira": "Kira"}


def test_a_target_that_falls_out_of_sight_is_not_ticked_off_until_it_is_seen():
    prize = {"kind": "vault", "name": "Prize", "at": "B", "secret": False}
    table = dive(objects=[prize], goal={"destroy": ["Prize"]}, **row("A", "B", feet=100))
    kira = table.seat("kira")
    before = kira.view.checklist, kira.view.consoles["kira"].at_hand

    table.gm.edit("objects.prize.ruined", True)
    assert table.gm.view.checklist == {"Bring down Prize": True}
    assert (kira.view.checklist, kira.view.consoles["kira"].at_hand) == before

    kira.act("go", to="b")
    assert kira.view.checklist == {"Bring down Prize": True}


def test_a_phone_that_had_a_crewmates_bot_open_is_still_drawn_once_the_bot_has_gone():
    table = nightdeck.load("cyberdiving/zendai")
    board = Page(table.game, table.seat("kira"), {"on": "moss/ghost-bot"}).board()
    assert board == Page(table.game, table.seat("kira"), {}).board()


def test_lasting_harm_is_on_the_card_and_the_gm_can_turn_it():
    scarred = diver(int_lost=1, stun=7, deck_state="needs-repair", hounded=True)
    table = ready(scarred)

    mine, gms = (
        [tag.name for tag in table.seat(s).view.cards["kira"].tags] for s in ("kira", "gm")
    )
    panel = Page(GAME, table.gm, {"on": "kira", "part": "state"}, LOBBY).board()

    assert mine == ["Deck needs repair", "1 INT lost", "Stun 7"]
    assert set(gms) == {*mine, "Hounded"}
    assert all(f"divers.kira.{path}" in panel for path in ("body.stun", "int_lost", "deck.state"))


def test_a_diver_who_died_in_an_earlier_dive_is_shown_as_dead():
    assert ready(diver(body_damage=20)).gm.view.cards["kira"].status == "dead"


@pytest.mark.parametrize(("eye", "secret"), [("1 vs 20", True), ("20 vs 1", False)])
def test_the_gm_sees_whether_the_party_has_spotted_a_rival(eye, secret):
    table = dive(rivals=[diver(name="Rook")])

    rolls(table, "Rook's eye", "1 vs 20", "Kira's eye", eye)

    assert table.gm.view.cards["rook"].secret == secret
