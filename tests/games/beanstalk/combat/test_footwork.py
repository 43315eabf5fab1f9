import pytest

from tests.games.beanstalk.combat.fights import points
from tests.games.beanstalk.tables import (
    allowed,
    brawl,
    chooses,
    does,
    fight,
    offer,
    options,
    pc,
    refusal,
    rival,
    the,
)


def range_to(table, who="guard"):
    return table.seat("kade").view.cards[who].range


def closing(table):
    return offer(table, "kade", "move", target="guard", way="closer").cost


@pytest.mark.parametrize(
    ("rough", "cost"),
    [("Door", "maneuver 1 of 2"), ("Hall", "maneuver 1 of 2"), ("Roof", "maneuver")],
)
def test_difficult_terrain_doubles_a_move_that_starts_or_ends_in_it(rough, cost):
    assert closing(fight(difficult_terrain=[rough])) == cost


def test_the_gm_marks_and_clears_difficult_terrain_in_sight_of_all():
    table = fight()

    table.gm.act("mark_terrain", zone=1)
    assert "difficult terrain" in table.seat("kade").view.zones[1]
    does(table, "kade", "move", way="closer")
    assert range_to(table) == "medium"

    table.gm.act("mark_terrain", zone=1)
    assert closing(table) == "maneuver"


def test_swift_ignores_difficult_terrain():
    assert (
        closing(fight(pc(talents={"swift": 1}), rival(), difficult_terrain=["Hall"])) == "maneuver"
    )


def test_jump_up_makes_standing_an_incidental_once_a_round():
    table = fight(pc(talents={"jump-up": 1}), rival())
    table.gm.act("set_condition", character="kade", condition="prone")

    does(table, "kade", "stand_up")
    assert (the(table, "kade").statuses, the(table, "kade").turn.maneuvers_taken) == ([], 0)

    does(table, "kade", "drop_prone")
    assert offer(table, "kade", "stand_up").cost == "maneuver"


def test_lets_ride_makes_mounting_an_animal_an_incidental():
    table = fight(pc(talents={"lets-ride": 1}), rival())

    does(table, "kade", "mount")

    assert (the(table, "kade").mounted, the(table, "kade").turn.maneuvers_taken) == (True, 0)


def test_nimble_buys_a_free_move_and_allows_only_one_more():
    table = fight(pc(talents={"nimble": 1}), rival())

    does(table, "kade", "nimble", way="closer")
    assert (range_to(table), points(table)) == ("short", (0, 2))
    assert the(table, "kade").turn.maneuvers_taken == 0

    does(table, "kade", "move", way="closer")
    assert "only one more move" in refusal(table, "kade", "move")
    assert allowed(table, "kade", "aim")


def test_nimble_is_for_the_start_of_a_turn():
    table = fight(pc(talents={"nimble": 1}), rival())

    does(table, "kade", "aim")

    assert "before any action" in refusal(table, "kade", "nimble")


def test_parkour_goes_from_one_melee_to_another_over_any_ground():
    others = rival(), rival("Clerk"), rival("Sniper", zone="Stairs")
    table = brawl(pc(talents={"parkour": 1}), *others, difficult_terrain=["Hall"])

    does(table, "kade", "parkour")
    assert list(options(table.gm)) == ["clerk", "zone:here"]
    chooses(table, "clerk")

    assert (range_to(table), range_to(table, "clerk")) == ("short", "engaged")
    assert (the(table, "kade").strain, the(table, "kade").turn.maneuvers_taken) == (1, 1)
    assert not allowed(table, "kade", "parkour")


@pytest.mark.parametrize(("place", "band"), [("guard", "engaged"), ("zone:1", "short")])
def test_parkour_improved_reaches_medium_range_for_four_strain_as_the_rounds_one_use(place, band):
    table = fight(pc(talents={"parkour": 1, "parkour-improved": 1}), rival())

    does(table, "kade", "parkour_improved")
    chooses(table, place)

    assert (range_to(table), the(table, "kade").strain) == (band, 4)
    assert "has been used" in refusal(table, "kade", "parkour")
