"""The clock, the zones that it drives, and the devices that pulse in them."""

import pytest

from nightdeck.errors import Objection
from tests.games.aetherfall.tables import chase, declare, fight, net, rolls, scene, told

GENERATOR = {"name": "Generator", "analog": "standard", "drawback": "Loud.", "sustained": True}
WORKS = 1


def running(*rulings, start=scene, **design):
    table = start(*rulings, kael={"devices": [GENERATOR | design]})
    table.seat("kael").act("activate")
    if start is scene:
        rolls(table, WORKS)
    return table


@pytest.mark.parametrize(("rulings", "after"), [((), -10), (("decay-running",), -5)])
def test_five_minutes_of_a_generator(rulings, after):
    table = running(*rulings)
    table.gm.act("pass_time", minutes=5)
    assert net(table) == after


def test_a_long_wait_comes_to_the_same_as_many_short_ones():
    long, short = running(minutes=7), running(minutes=7)
    long.gm.act("pass_time", minutes=12)
    for _ in range(12):
        short.gm.act("pass_time", minutes=1)
    assert net(long) == net(short) == -14 + 5
    assert "The Generator runs down." in told(long)


def test_ten_hours():
    table = running()
    table.gm.act("pass_time", minutes=600)
    assert net(table) == -1200


@pytest.mark.parametrize(
    ("rulings", "after"), [((), -6), (("cage-field",), -2), (("cage-field", "decay-running"), -2)]
)
def test_a_containment_field_grows_or_holds(rulings, after):
    table = running(*rulings, contains=True)
    table.gm.act("pass_time", minutes=3)
    assert net(table) == after


def test_accumulation_stays_and_decays_where_it_was_made():
    table = running()
    table.seat("kael").act("go", zone="barrow")
    table.gm.act("pass_time", minutes=1)
    assert (net(table, "street"), net(table, "barrow")) == (-1, 3)
    table.gm.act("pass_time", minutes=1)
    table.seat("kael").act("switch_off")
    assert (net(table, "street"), net(table, "barrow")) == (0, 1)


def test_the_track_runs_on_the_same_clock_and_part_minutes_carry():
    table = chase()
    table.gm.edit("zones.street.accumulation", 5)
    for _ in range(20):
        assert net(table) == 5
        declare(table, "sprint", "sprint")
        if table.gm.busy:
            table.gm.chooses("decline")
    assert net(table) == 4
    assert "Street shifts -1" in told(table, "kael")


def test_a_generator_can_pulse_faster_in_a_fight():
    table = running(start=fight, combat_pulse=3)
    closer = "sprint", {"way": "closer"}
    declare(table, finch=closer)
    rolls(table, WORKS)
    for _ in range(3):
        declare(table, closer, closer)
    assert net(table) == -6


def test_a_device_is_set_up_used_once_and_stays_where_it_stands():
    table = scene(kael={"devices": [GENERATOR | {"setup": 10, "charges": 1, "minutes": 2}]})
    kael = table.seat("kael")
    with pytest.raises(Objection, match="10 minutes"):
        kael.act("activate")
    kael.act("set_up")
    kael.act("activate")
    rolls(table, WORKS)
    kael.act("go", zone="barrow")
    table.gm.act("pass_time", minutes=2)

    assert (kael.view.minute, net(table, "street"), net(table, "barrow")) == (12, -4, 3)
    with pytest.raises(Objection, match=r"no charge left.*stands in Street"):
        kael.act("activate")


def test_a_device_that_fails_keeps_its_charge_and_shifts_nothing():
    table = scene(kael={"devices": [GENERATOR | {"charges": 1}]})
    table.seat("kael").act("activate")
    rolls(table, 66, 5)
    device = table.gm.view.sheets["kael"].devices["generator"]
    assert (device.fault, "1 charge" in device.facts, net(table)) == ("jammed", True, 0)


def built(**design):
    table = scene()
    table.gm.act("build_device", owner="kael", name="It", **design)
    return table.gm.view.sheets["kael"].devices["it"]


@pytest.mark.parametrize(
    ("rating", "analog"), list(enumerate(["passive", "weak", "standard", "strong", "spectacular"]))
)
def test_the_analog_gives_the_rating(rating, analog):
    assert f"Galvanic {rating}" in built(analog=analog).facts


@pytest.mark.parametrize(
    ("reliability", "name"),
    [(50, "Fragile prototype"), (64, "Fragile prototype"), (79, "Field-ready"), (80, "Robust")],
)
def test_a_reliability_between_classes_takes_the_lower(reliability, name):
    device = built(reliability=reliability, rarity="rare", faction="the Guild")
    assert {name, "Rare, of the Guild"} <= set(device.facts)
    assert device.warnings == []


@pytest.mark.parametrize(
    ("design", "warning"),
    [
        ({"replaces_ability": True}, "replaces"),
        ({"analog": "passive", "reliability": 100}, "costs nothing"),
        ({"too_cheap": True}, "too little"),
        ({"too_clean": True}, "too cleanly"),
        ({"reliability": 49}, "less reliable"),
    ],
)
def test_the_balance_test_only_warns(design, warning):
    (given,) = built(**design).warnings
    assert warning in given


def test_a_device_needs_a_drawback():
    with pytest.raises(Objection, match="drawback"):
        built(drawback="")


def test_a_device_is_handed_on_as_a_reward():
    table = scene(finch={"devices": [GENERATOR]})
    table.gm.act("hand_over", to="kael")
    assert list(table.seat("kael").view.sheets["kael"].devices) == ["generator"]


def test_a_baseline_moves_only_between_game_nights():
    table = scene()
    with pytest.raises(Objection, match="End the game night"):
        table.gm.act("set_baseline", zone="street", baseline=2)
    table.gm.act("end_night")
    table.gm.act("set_baseline", zone="street", baseline=2)
    assert net(table) == 2


def test_a_kind_of_place_gives_its_mildest_baseline():
    table = scene()
    table.gm.act("add_zone", name="Mill", location="factory-floor")
    assert net(table, "mill") == -5


def test_only_adjacent_zones_can_be_entered_and_only_entered_ones_read():
    zones = [
        {"name": "Street"},
        {"name": "Hall", "next_to": ["Street", "Attic"]},
        {"name": "Attic", "shown": True},
    ]
    kael = scene(zones=zones).seat("kael")
    with pytest.raises(Objection, match="borders only Hall"):
        kael.act("go", zone="attic")
    kael.act("lead", zone="hall")
    assert [id for id, zone in kael.view.zones.items() if zone.gauge] == ["street", "hall"]


def test_in_pure_roleplay_the_gauge_is_put_away_until_it_moves():
    table = scene()
    table.gm.edit("tracking", "roleplay")
    assert table.seat("kael").view.zones["street"].gauge is None
    table.gm.edit("zones.street.accumulation", 1)
    assert table.seat("kael").view.zones["street"].gauge.net == 1
