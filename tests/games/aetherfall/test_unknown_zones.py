"""Players know the zones that the party has been in or is beside, and those that the GM shows."""

from random import Random

import pytest

import nightdeck
from nightdeck.engine import bots
from nightdeck.engine.table import Table
from nightdeck.errors import Impossible
from nightdeck.games.aetherfall.game import GAME
from tests.contract.seats import seat_bytes
from tests.games.aetherfall.tables import chase, rolls, scene, told
from tests.pages.test_page import screens

ZONES = [
    {"name": "Street", "next_to": ["Yard", "Barrow"]},
    {"name": "Yard"},
    {"name": "Barrow", "next_to": ["Crypt"]},
    {"name": "Crypt"},
]


def known(table):
    return list(table.seat("kael").view.zones)


def mentions(table, word):
    pages = (html for _, html in screens(table, "kael", most_changes=1))
    return word in "".join((seat_bytes(table, "kael").decode(), *pages)).lower()


def test_nothing_names_the_cellar_until_the_party_is_beside_it():
    table = nightdeck.load("aetherfall/haunted-house", seed=1)
    assert not mentions(table, "cellar")
    assert table.seat("kael").view.checklist == {"Find the place": False}
    table.seat("sera").act("go", zone="main-floor")
    assert table.seat("kael").view.checklist == {"Reach Cellar": False}


def test_a_zone_stays_known_only_once_it_has_been_entered():
    table = scene(zones=ZONES)
    assert known(table) == ["street", "yard", "barrow"]
    table.seat("kael").act("go", zone="barrow")
    assert known(table) == ["street", "barrow", "crypt"]
    table.seat("kael").act("go", zone="street")
    table.seat("kael").act("go", zone="yard")
    assert known(table) == ["street", "yard", "barrow"]


def test_an_unknown_zone_is_refused_like_one_that_does_not_exist():
    def refusal(zones):
        with pytest.raises(Impossible) as refused:
            scene(zones=zones).seat("kael").act("go", zone="crypt")
        return str(refused.value)

    assert refusal(ZONES) == refusal([*ZONES[:2], {"name": "Barrow"}])


def test_the_gm_shows_a_zone_at_the_table_or_in_the_file():
    table = scene(zones=ZONES)
    assert table.gm.view.zones["crypt"].hidden
    table.gm.edit("zones.crypt.shown", True)
    assert "crypt" in known(table)
    assert not table.gm.view.zones["crypt"].hidden
    assert "crypt" in known(scene(zones=[*ZONES[:3], {"name": "Crypt", "shown": True}]))


def test_the_gm_adds_visits_and_removes_a_zone_unnoticed():
    table = scene(zones=ZONES)
    table.gm.act("add_zone", name="Ossuary", borders_all=False)
    table.gm.force("go", "finch", {"zone": "ossuary"})
    assert not mentions(table, "ossuary")
    table.gm.undo()
    table.gm.act("remove_zone", zone="ossuary")
    assert not mentions(table, "ossuary")


def test_a_stalling_engine_does_not_name_the_zone_ahead():
    zones = [*ZONES[:3], {"name": "Crypt", "baseline": 3}]
    table = scene(zones=zones, finch={"zone": "Barrow", "vehicle": "automobile"})
    table.gm.act("go", "finch", zone="crypt")
    assert table.gm.busy
    assert not mentions(table, "crypt")


def test_a_device_handed_over_from_an_unknown_zone_comes_packed_up():
    cage = {"name": "Cage", "drawback": "Loud.", "setup": 1}
    table = scene(zones=ZONES, finch={"zone": "Crypt", "devices": [cage]})
    table.gm.act("set_up", "finch")
    table.gm.act("hand_over", to="kael")
    assert "cage" in table.seat("kael").view.sheets["kael"].devices
    assert not mentions(table, "crypt")


def test_a_quarry_two_zones_ahead_is_out_of_sight():
    table = chase(zones=ZONES, gap="far")
    for zone in "barrow", "crypt":
        table.gm.act("complicate", complication="zone-boundary")
        table.gm.chooses(zone)
    assert "Finch enters Crypt." in told(table)
    assert [card.id for card in table.seat("kael").view.out_of_sight] == ["finch"]
    assert mentions(table, 'id="out-of-sight"')
    assert not mentions(table, "crypt")


def test_bots_come_back_from_a_dead_end_to_find_the_goal():
    table, random = scene(zones=ZONES, goal={"reach": "Crypt"}), Random(0)
    for _ in "yard", "street", "barrow", "crypt":
        bots.move(table, random)
    assert (table.outcome, len(known(table))) == ("won", 4)


def test_a_new_zone_is_no_way_into_an_unknown_one():
    table = scene(zones=ZONES)
    table.gm.act("add_zone", name="Tavern")
    table.seat("kael").act("go", zone="tavern")
    assert known(table) == ["street", "yard", "barrow", "tavern"]


def test_nor_is_one_that_is_drawn_before_there_is_a_party():
    table = Table.start(GAME, GAME.empty_campaign("Ours"))
    table.gm.act("add_zone", name="Docks")
    table.gm.act("add_zone", name="Crypt", borders_all=False)
    table.gm.act("add_zone", name="Tavern")
    assert table.gm.view.zones["tavern"].borders == ["town", "docks"]


def test_whoever_is_in_an_unknown_zone_is_unknown_too():
    table = scene(zones=ZONES, finch={"zone": "Crypt", "spells": ["force"]})
    table.gm.act("set_disposition", npc="finch", disposition="hostile")
    table.gm.act("put_effect", character="finch", name="Asleep", minutes=1)
    table.gm.act("pass_time", minutes=1)
    table.gm.act("cast", "finch", spell="force")
    assert not mentions(table, "finch")
    rolls(table, 99, 1, 2, 99)
    assert "Finch takes 2 damage" in told(table)
    assert not mentions(table, "finch")
    table.seat("kael").act("go", zone="barrow")
    assert "finch" in table.seat("kael").view.cards
