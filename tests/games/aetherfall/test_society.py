import pytest

from nightdeck.errors import BadInput, Objection
from tests.games.aetherfall.tables import chances, rolls, scene, told


def society(*rulings, station=2, **keys):
    kael = {"station": station, "targets": {"streetwise": 60}}
    return scene(*rulings, kael=kael, finch={"disposition": "friendly"}, society=keys)


def ledger(table):
    return table.seat("kael").view.society.ledger


def stations(table):
    return [int(text.split()[1][0]) for text in table.gm.view.society.stations.values()]


def nights(table, count, **arguments):
    for _ in range(count):
        table.gm.act("end_night", **arguments)


def test_ammunition_needs_no_check():
    table = society()
    table.seat("kael").act("buy", item="ammunition", tier="common")
    assert (table.gm.busy, told(table)) == (False, "Kael gets ammunition (Common).")


@pytest.mark.parametrize(("action", "target"), [("buy", 45), ("buy_from", 60)])
def test_one_tier_above_is_a_check_that_a_sellers_disposition_sways(action, target):
    table = society()
    table.seat("kael").act(action, tier="quality", skill="streetwise")
    assert chances(table)["Success"] == target
    rolls(table, target)
    assert ("Kael gets" in told(table), ledger(table)) == (True, "level")


def test_two_above_takes_a_story():
    table = society()
    with pytest.raises(Objection, match="a patron, a debt"):
        table.seat("kael").act("buy", tier="premium")
    table.gm.allow("kael")
    assert "Kael gets" in told(table)


def test_only_a_flush_society_lends_station():
    with pytest.raises(Objection, match="Flush"):
        society().seat("kael").act("buy", tier="quality", lent=True)
    table = society(ledger="flush")
    table.seat("kael").act("buy", tier="quality", lent=True)
    assert "Kael gets" in told(table)


@pytest.mark.parametrize(
    ("rulings", "expected"),
    [
        ((), "flush flush level level level lean lean lean lean"),
        (("drift-time",), "flush level level lean lean lean lean lean lean"),
        (("drift-floor",), "flush flush level level level lean lean lean dire"),
    ],
)
def test_the_drift(rulings, expected):
    table = society(*rulings, ledger="flush")
    for step in expected.split():
        nights(table, 1)
        assert ledger(table) == step
    assert "One more game night without pay" in told(table, "kael")


def test_the_gm_can_slow_or_hasten_it():
    table = society()
    nights(table, 4, drift="slowed")
    assert ledger(table) == "level"
    nights(table, 1, drift="hastened")
    assert "has to take whatever job" in told(table, "kael")


@pytest.mark.parametrize(
    ("rulings", "payout", "before", "after"),
    [
        ((), "scraps", "level", "lean"),
        ((), "honest-work", "level", "level"),
        ((), "honest-work", "lean", "lean"),
        (("payouts",), "honest-work", "lean", "level"),
        (("payouts",), "honest-work", "dire", "dire"),
        ((), "good-money", "dire", "lean"),
        ((), "good-money", "flush", "flush"),
    ],
)
def test_a_payout_on_the_night_that_the_ledger_would_slide(rulings, payout, before, after):
    table = society(*rulings, ledger=before, drift=2)
    table.gm.act("pay", payout=payout)
    nights(table, 1)
    assert (ledger(table), table.state.society.drift) == (after, 0)


@pytest.mark.parametrize(("before", "after"), [(2, 3), (5, 5)])
def test_a_windfall_is_flush_and_may_raise_station(before, after):
    table = society(station=before, ledger="dire")
    table.gm.act("pay", payout="windfall")
    if table.gm.busy:
        table.gm.chooses("rise")
    assert (ledger(table), stations(table)) == ("flush", [after])


@pytest.mark.parametrize(
    ("rulings", "before", "dire"),
    [((), 2, 1), ((), 0, 0), (("dire-station",), 2, 2), (("dire-station",), 3, 2)],
)
def test_dire_lowers_station_once_and_for_as_long_as_it_lasts(rulings, before, dire):
    table = society(*rulings, station=before, ledger="dire")
    nights(table, 4)
    assert stations(table) == [dire]
    table.gm.act("pay", payout="good-money")
    assert stations(table) == [before]


@pytest.mark.parametrize(("backing", "after"), [(2, [0, 1, 4]), (4, [0, 2, 4]), (5, [3, 3, 4])])
def test_station_follows_the_floor(backing, after):
    table = scene(party=[{"name": "A", "station": 0}, {"name": "B"}, {"name": "C", "station": 4}])
    table.gm.act("set_backing", backing=backing)
    assert stations(table) == after


def test_the_society_and_the_partys_wounds_outlive_a_scene_and_a_save():
    table = society(station=4, ledger="flush")
    table.seat("kael").act("mark", wounds=9)
    nights(table, 2)
    table.gm.next_scene(scene().state)
    table = table.copy()
    nights(table, 1)
    assert (ledger(table), stations(table), table.state.characters["kael"].wounds) == (
        "level",
        [4],
        9,
    )


def test_nobody_is_warned_of_a_slide_below_lean():
    table = society(ledger="lean")
    nights(table, 3)
    assert "slides" not in told(table)


def test_the_players_are_told_when_the_gm_makes_it_dire():
    table = society()
    table.gm.act("set_ledger", ledger="dire")
    assert ("charter is at risk" in told(table, "kael"), stations(table)) == (True, [1])


@pytest.mark.parametrize(
    ("action", "arguments", "range", "outcome"),
    [
        ("set_station", {"station": 6}, "0 to 5", "Kael is at Station 6."),
        ("set_station", {"station": -1}, "0 to 5", "Kael is at Station -1."),
        ("set_backing", {"backing": 0}, "1 to 5", "Backing is 0, with a Station Floor of 1."),
        ("set_backing", {"backing": 6}, "1 to 5", "Backing is 6, with a Station Floor of 3."),
    ],
)
def test_the_gm_can_allow_a_value_beyond_its_table(action, arguments, range, outcome):
    table = society()
    with pytest.raises(Objection, match=range):
        table.gm.act(action, **arguments)
    table.gm.force(action, "gm", arguments)
    assert outcome in told(table)


def test_a_cost_tier_beyond_the_table_is_compared_with_station_like_any_other():
    table = society(station=5)
    with pytest.raises(Objection, match="0 to 5"):
        table.seat("kael").act("buy", level=6, skill="streetwise")
    table.gm.allow("kael")
    assert chances(table)["Success"] == 60 - 15


@pytest.mark.parametrize("keys", [{"station": 6}, {"backing": 6}])
def test_a_file_is_held_to_the_tables_too(keys):
    with pytest.raises(BadInput, match=r"to 5 in the book.*beyond_the_book"):
        society(**keys)


def test_a_new_station_is_told_with_what_dire_takes_off():
    table = society(ledger="dire")
    table.gm.act("set_station", station=4)
    assert "Kael is at Station 3, Comfortable, while the Ledger is Dire." in told(table, "kael")
