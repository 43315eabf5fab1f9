"""Two tables that differ only in a vehicle's secret must look the same from a player's seat."""

import pytest

from tests.games.beanstalk.tables import does, fight, next_turn, pc, rival, the
from tests.games.beanstalk.test_secrets import assert_alike
from tests.games.beanstalk.vehicles.roads import duel, edit, fires, pass_to, setting, theirs

ACE = {"talents": {"defensive-driving": 2, "barrel-roll": 1}, "skills": {"piloting": 3}}
DRIVER = pc(talents={"offensive-driving": 1})


def with_a_ghost(**given):
    """The Guard rides in plain sight, and a secret ace has the controls."""
    crew = {"Guard": "gunner", "Ghost": "pilot"}
    return duel(DRIVER, rival(), rival("Ghost", secret=True, **ACE), their_crew=crew, **given)


def test_an_opposition_vehicles_numbers_and_weapons_stay_behind_the_screen():
    tank = {"armor": 2, "hull_threshold": 30, "strain_threshold": 3, "handling": -2, "seats": 9}
    tank |= {"max_speed": 2, "weapons": {"mass-driver": 2}, "price": 1}
    tables = duel(), duel(theirs=tank)
    edit(tables[0], "theirs", strain=1)
    edit(tables[1], "theirs", strain=2)
    assert_alike("kade", *tables)
    for table in tables:
        fires(table, "1 success")
    assert_alike("kade", *tables)


def test_a_secret_pilot_in_a_visible_vehicle_looks_like_none():
    tables = duel(DRIVER, rival(), their_crew={"Guard": "gunner"}), with_a_ghost()
    assert_alike("kade", *tables)
    for table in tables:
        fires(table, "1 success")
    assert_alike("kade", *tables)


def test_a_secret_rider_does_not_keep_a_visible_vehicle_in_the_running():
    tables = duel(DRIVER, rival(), their_crew={"Guard": "gunner"}), with_a_ghost()
    for table in tables:
        table.gm.edit("characters.guard.wounds", 13)
    assert_alike("kade", *tables)


def test_a_secret_pilot_who_steers_in_plain_sight_is_revealed_and_then_counts():
    table = with_a_ghost()
    next_turn(table, "ghost")
    does(table, "ghost", "accelerate", speed=1)
    assert not the(table, "ghost").secret
    assert table.gm.view.traffic.vehicles["theirs"].numbers.defense == 2


@pytest.mark.parametrize("hidden", [{"crew": {"Ghost": "pilot"}, "speed": 2}, {"parked": True}])
def test_a_secret_or_parked_vehicle_looks_like_none(hidden):
    cast, keys = (pc(), rival(), rival("Ghost", secret=True)), setting()
    more = keys | {"vehicles": [*keys["vehicles"], {"kind": "kestrel"} | hidden]}
    tables = fight(*cast, **keys), fight(*cast, **more)
    for table in tables:
        pass_to(table, "guard")
        does(table, "guard", "end_turn")
    assert_alike("kade", *tables)


def test_a_secret_pilots_evasion_ends_as_their_next_turn_begins():
    cast = pc(), rival(), rival("Ghost", secret=True)
    table = duel(*cast, their_crew={"Ghost": "pilot"}, their_speed=3)
    next_turn(table, "ghost")
    does(table, "ghost", "evade")
    assert theirs(table).mark("evading")
    next_turn(table, "ghost")
    assert not theirs(table).mark("evading")


@pytest.mark.parametrize("name", [{}, {"name": "Kestrel Gunship"}])
def test_vehicles_are_numbered_as_though_there_were_no_unseen_one(name):
    ghost = {"kind": "kestrel", "crew": {"Ghost": "pilot"}} | name
    cast = pc(), rival(), rival("Ghost", secret=True)
    tables = [fight(*cast, vehicles=[*more, {"kind": "kestrel"}]) for more in ([], [ghost])]
    for table in tables:
        table.gm.act("add_vehicle", kind="kestrel")

    assert list(tables[1].seat("kade").view.traffic.vehicles) == [
        "kestrel-gunship",
        "kestrel-gunship-2",
    ]
    assert_alike("kade", *tables)
