"""Where zones meet: on the GM's page, and across a chase."""

import pytest

from nightdeck.errors import Objection
from tests.games.aetherfall.tables import (
    chances,
    chase,
    declare,
    due,
    net,
    rolls,
    scene,
    told,
    track,
)

CAGE = {"name": "Cage", "drawback": "Loud.", "setup": 1, "sustained": True}


def where(table):
    return [card.zone for card in table.gm.view.cards.values()]


def at_a_boundary(*rulings, **keys):
    table = chase(*rulings, **keys)
    table.gm.act("complicate", complication="zone-boundary")
    return table


def test_the_quarry_crosses_first_and_a_pursuer_on_getting_there():
    table = at_a_boundary(gap="far", kael={"weapons": ["revolver"]})
    assert (where(table), track(table).boundaries) == (["street", "barrow"], {2: "Barrow"})
    declare(table, "sprint", "sprint")
    assert table.gm.view.cards["kael"].readings == {"Revolver": 95}
    declare(table, "sprint", "sprint")
    assert table.gm.view.cards["kael"].readings == {"Revolver": 95 - 6}
    assert track(table).boundaries == {}


def test_by_the_other_reading_all_cross_at_once():
    assert where(at_a_boundary("boundary", gap="far")) == ["barrow", "barrow"]


def test_a_pursuers_engine_is_tested_when_it_gets_there():
    table = at_a_boundary(kael={"vehicle": "automobile"})
    assert not table.gm.busy
    declare(table, "sprint", "sprint")
    assert chances(table)["Success"] == 75 - 6


def test_whoever_leaves_a_sputtering_car_sprints_in_three_counts():
    table = at_a_boundary(finch={"vehicle": "automobile"})
    rolls(table, 99, 1)
    table.gm.edit("characters.finch.vehicle", "on-foot")
    declare(table, finch="sprint")
    assert due(table)["finch"] == 3


def test_the_gm_closes_and_opens_a_border_both_ways():
    table = scene()
    table.gm.edit("zones.barrow.shown", True)
    table.gm.act("set_border", zone="barrow", other="street", is_open=False)
    with pytest.raises(Objection, match="no way out"):
        table.seat("kael").act("go", zone="barrow")
    table.gm.act("set_border", zone="street", other="barrow")
    table.seat("kael").act("go", zone="barrow")
    assert where(table) == ["barrow", "street"]


def test_a_removed_zone_leaves_nothing_that_points_to_it():
    table = scene(kael={"devices": [CAGE]}, goal={"reach": "Street", "beat": ["Finch"]})
    table.seat("kael").act("set_up")
    with pytest.raises(Objection, match="move Kael and Finch to Barrow"):
        table.gm.act("remove_zone", zone="street")
    table.gm.force("remove_zone", "gm", {"zone": "street"})
    table.gm.act("pass_time")
    view = table.copy().gm.view
    assert (where(table), view.zones["barrow"].borders) == (["barrow", "barrow"], [])
    assert view.checklist == {"Beat Finch": False}
    assert view.sheets["kael"].devices["cage"].reliability == 65 - 6


def test_a_chase_goes_on_when_the_zone_ahead_is_removed():
    table = at_a_boundary()
    table.gm.force("remove_zone", "gm", {"zone": "barrow"})
    declare(table, "sprint", "sprint")
    assert (where(table), track(table).count) == (["street", "street"], 3)


def test_the_party_leaves_a_removed_zone_together():
    zones = [{"name": "Street"}, {"name": "Barrow", "description": "Mist."}]
    table = scene(zones=zones, party=[{"name": "Kael"}, {"name": "Sera"}])
    table.gm.force("remove_zone", "gm", {"zone": "street"})
    assert told(table, "kael").count("Mist.") == 1


def test_the_form_for_a_baseline_starts_at_the_present_one():
    table = scene()
    table.gm.act("set_baseline", zone="barrow")
    assert net(table, "barrow") == 3
