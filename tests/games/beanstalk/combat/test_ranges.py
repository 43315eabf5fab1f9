import pytest

from tests.games.beanstalk.tables import (
    allowed,
    attack_pool,
    attacks,
    brawl,
    does,
    fight,
    next_turn,
    offers,
    pc,
    refusal,
    rival,
    sysop,
)

OUTWARD = ["engaged", "short", "medium", *["medium", "long"], *["long", "extreme"]]
OUTWARD += ["extreme"] * 3 + ["strategic"]
INWARD = ["strategic"] * 4 + ["extreme"] * 2 + ["long"] * 2 + ["medium", "short", "engaged"]


def band(table, to="guard"):
    return table.seat("kade").view.cards[to].range


def walk(table, way, maneuvers):
    bands = [band(table)]
    for _ in range(maneuvers):
        does(table, "kade", "move", target="guard", way=way)
        bands.append(band(table))
        next_turn(table, "kade")
    return bands


def test_the_near_bands_are_one_maneuver_apart_and_the_far_ones_more():
    table = brawl()

    assert walk(table, "away", 10) == OUTWARD
    assert walk(table, "closer", 10) == INWARD


def test_the_gm_sets_the_distance_to_strategic_range():
    table = fight(pc(), rival(zone="Roof"), house={"strategic_move": 1})

    assert walk(table, "closer", 1) == ["strategic", "extreme"]


def test_turning_back_loses_a_half_finished_move():
    table = fight(pc(), rival(zone="Stairs"))

    assert (
        walk(table, "closer", 1) + walk(table, "away", 1) + walk(table, "closer", 1) == ["long"] * 6
    )


@pytest.mark.parametrize(("zone", "after"), [("Door", "medium"), ("Hall", "short")])
def test_zones_lie_in_a_line_so_one_move_changes_the_range_to_everyone(zone, after):
    table = fight(pc(), pc("Doc", zone=zone), rival())

    does(table, "kade", "move", target="guard", way="closer")

    assert band(table, "doc") == after


def test_engaging_one_of_a_melee_joins_all_of_it():
    table = fight(pc(zone="Hall"), rival(), rival("Boss", engaged_with="Guard"))

    does(table, "kade", "move", target="guard", way="closer")

    assert band(table, "boss") == "engaged"


def test_a_foe_must_be_disengaged_from_before_going_elsewhere():
    table = brawl(None, None, rival("Boss", zone="Stairs"))

    assert "disengage from Guard" in refusal(table, "kade", "move", target="boss", way="closer")


def test_a_fallen_foe_holds_nobody_and_hinders_no_shot():
    table = brawl(pc(), rival(wound_threshold=1), rival("Boss", zone="Stairs"))

    attacks(table, "1 success")

    assert allowed(table, "kade", "move", target="boss", way="closer")
    assert attack_pool(table, target="boss").difficulty == 2


def test_someone_who_is_only_on_the_network_cannot_be_reached_or_shot():
    table = fight(pc(), sysop(secret=False))

    assert not offers(table, "kade", "attack") + offers(table, "kade", "move")
