import pytest

from nightdeck.errors import Impossible, Objection
from tests.games.cybersteel.tables import (
    TIERS,
    act,
    asked,
    channel_safely,
    corridor,
    edges,
    fight,
    foe,
    hit,
    machine,
    offer,
    operator,
    place,
    put,
    row,
    scene,
    who,
)


def reachable(table, id="mara"):
    return table.seat("mara").view.cards[id].reachable


@pytest.mark.parametrize(
    ("terrain", "entry", "cost"),
    [
        (".", {}, 1),
        (",", {"reflex": 4}, 2),
        ("^", {}, 10),
        ("^", {"reflex": 3}, 9),
        ("^", {"gear": {"climbing-gear": 1}, "reflex": 2}, 2),
        ("~", {"reflex": 20}, 1),
        ("w", {"reflex": 2}, 4),
        ("n", {"reflex": 10}, 10),
        ("^", {"traits": ["flies"]}, 1),
        ("x", {"traits": ["flies"]}, 1),
    ],
)
def test_what_a_hex_costs(terrain, entry, cost):
    table = fight([operator(**entry)], rows=corridor(f"...{terrain}"))
    assert reachable(table)["D3"].cost == cost


@pytest.mark.parametrize("terrain", "#+x")
def test_nobody_walks_through_a_wall_even_by_the_gms_leave(terrain):
    table = fight(rows=corridor(f"...{terrain}"))
    assert "E3" not in reachable(table)
    with pytest.raises(Impossible, match="no way to E3"):
        table.gm.force("move", "mara", {"to": "E3"})


def test_a_storm_doubles_the_cost_of_flying():
    table = fight([operator(traits=["flies"])])
    table.gm.edit("board.stormy", True)
    assert reachable(table)["E3"].cost == 4


def test_a_drop_is_jumped_more_cheaply_with_a_run_up_and_is_never_stood_on():
    standing, running = fight(rows=corridor("...v")), fight(rows=corridor("....v"))
    assert "D3" not in reachable(standing)
    assert reachable(standing)["E3"].cost == 5 + 1
    assert reachable(running)["F3"].cost == 1 + 3 + 1


def test_the_prone_crawl():
    table = fight()
    act(table, "mara", "drop_prone")
    assert reachable(table)["D3"].cost == 5
    act(table, "mara", "stand_up")
    assert reachable(table)["D3"].cost == 1


def test_movement_is_split_around_the_main_action():
    table = fight()
    act(table, "mara", "move", to="C1")
    hit(table)
    act(table, "mara", "move", to="F1")
    with pytest.raises(Objection, match="no Movement left"):
        act(table, "mara", "move", to="G1")


def test_going_beyond_speed_takes_the_main_action_and_no_more_than_doubles_it():
    table = fight(foes=[foe(at="H7")])
    assert [reachable(table)[hex].takes_main for hex in ("H3", "I3", "M3")] == [False, True, True]
    with pytest.raises(Objection, match="costs 11 hexes, and Mara has 10"):
        act(table, "mara", "move", to="N3")
    act(table, "mara", "move", to="I3")
    assert "used this turn's Main Action" in offer(table, "mara", "attack").refusal
    assert table.gm.view.cards["mara"].hexes_left == (4, 4)


def test_allies_can_be_passed_and_enemies_cannot():
    crew = [operator(), operator("Tarek")]
    table = fight(crew, [foe(at="F3")], rows=corridor(""), entry=["C3", "D3"])
    assert set(reachable(table)) == {"A3", "B3", "E3"}


def test_a_large_token_needs_room_for_all_of_it():
    rows = ["......", "......", "##.###", "......", "......"]
    table = fight([operator(size="large")], [], rows=rows, entry=["A1"])
    assert set(reachable(table)) == {"B1", "C1", "D1", "E1"}


def test_a_hazard_harms_once_on_the_way_and_again_at_the_end_of_the_turn():
    table = fight(rows=corridor("...!!"))
    assert (reachable(table)["F3"].provokes, reachable(table)["B3"].provokes) == (True, False)
    act(table, "mara", "move", to="E3")
    assert who(table, "mara").harm == 3
    act(table, "mara", "end_turn")
    assert who(table, "mara").harm == 6


def test_of_two_equal_ways_the_one_without_the_hazard_is_taken():
    for hazard in ("D3", "C4"):
        table = fight()
        table.gm.act("paint", terrain="hazard", hexes=hazard)
        act(table, "mara", "move", to="D4")
        assert who(table, "mara").harm == 0


def test_leaving_an_enemys_side_provokes_one_free_strike_a_round():
    table = fight(foes=[foe(at="D3")])
    assert (reachable(table)["B3"].provokes, reachable(table)["C2"].provokes) == (True, False)
    act(table, "mara", "move", to="B3")
    table.gm.chooses("strike")
    table.gm.rolls(d10=TIERS[2])
    assert (place(table, "mara"), who(table, "mara").harm) == ("B3", 4 + 1)
    act(table, "mara", "move", to="C3")
    act(table, "mara", "move", to="B3")
    assert not asked(table)


@pytest.mark.parametrize(("rulings", "strikes"), [([], 1), (["free-strike"], 2)])
def test_how_many_enemies_strike(rulings, strikes):
    table = fight(foes=[foe(at="D3"), foe("Other", at="C2")], rulings=rulings)
    act(table, "mara", "move", to="B4")
    while asked(table):
        table.gm.chooses("strike")
        table.gm.rolls(d10=TIERS[1])
    assert who(table, "mara").harm == 3 * strikes


def test_a_free_strike_that_fells_the_mover_stops_the_move():
    table = fight([operator(harm=16)], [foe(at="D3")])
    act(table, "mara", "move", to="A3")
    table.gm.chooses("strike")
    table.gm.rolls(d10=TIERS[2])
    table.gm.rolls(d10=1)
    assert (place(table, "mara"), who(table, "mara").dying) == ("C3", True)


def test_a_controlled_machine_makes_no_free_strike():
    table = fight(None, [foe(at="D5")], machines=[machine()], first="guard")
    act(table, "guard", "move", to="F5")
    assert not asked(table)


@pytest.mark.parametrize(("rulings", "spent"), [([], "maneuver"), (["disengage-cost"], "movement")])
def test_disengage_gives_two_safe_hexes(rulings, spent):
    table = fight(foes=[foe(at="D3")], rulings=rulings)
    act(table, "mara", "disengage")
    assert max(table.seat("mara").view.cards["mara"].shifts.values()) == 2
    act(table, "mara", "shift", to="A3")
    assert (place(table, "mara"), asked(table)) == ("A3", [])
    assert not getattr(who(table, "mara").turn, spent)


def test_teleporting_passes_enemies_and_provokes_nothing():
    own = {"talent": [{"name": "Blink", "like": "vanish", "tier_1": {"teleport": 3}}]}
    table = fight([operator(talents=["blink"])], [foe(at="D3")], rows=corridor("....,"), own=own)
    act(table, "mara", "use_talent", talent="blink")
    act(table, "mara", "shift", to="F3")
    assert (place(table, "mara"), asked(table)) == ("F3", [])


def test_the_frightened_go_no_nearer_and_attack_the_source_with_a_bane():
    table = fight(None, [foe(talents=["dread-word"]), foe("Other", at="H5")])
    table.gm.force("use_talent", "guard", {"target": "mara"})
    channel_safely(table)
    table.gm.rolls(d10=TIERS[2])
    assert "D3" not in reachable(table)
    assert "B3" in reachable(table)
    assert edges(table, target="guard") == {"Dread Word": -1}
    assert edges(table, target="other") == {}


def test_a_secret_token_shows_nothing_until_somebody_walks_into_it():
    table = fight(foes=[foe(at="F3", secret=True)], rows=corridor(""))
    assert reachable(table)["F3"].cost == 3
    act(table, "mara", "move", to="G3")
    assert place(table, "mara") == "E3"
    assert table.seat("mara").view.cards["guard"].hexes == ["F3"]


def test_outside_a_fight_anybody_walks_anywhere():
    table = scene()
    act(table, "mara", "move", to="N7")
    assert place(table, "mara") == "N7"


@pytest.mark.parametrize(
    ("choice", "ends_at", "harm"), [("stop", "G3", 0), ("exposed", "D3", 0), ("strike", "D3", 4)]
)
def test_the_first_enemy_into_a_suppressed_lane_pays_for_it_once(choice, ends_at, harm):
    table = fight(rows=corridor(""))
    act(table, "mara", "suppress", at="F3")
    act(table, "mara", "end_turn")
    act(table, "guard", "take_turn")
    act(table, "guard", "move", to="D3")
    table.gm.chooses(choice)
    if choice == "strike":
        table.seat("mara").rolls(d10=TIERS[2])
    guard = who(table, "guard")
    assert (place(table, "guard"), guard.harm, asked(table)) == (ends_at, harm, [])
    assert guard.has("exposed") == (choice == "exposed")
    assert not table.gm.view.board.overlays


def test_by_the_other_reading_the_shooter_picks_what_suppression_does():
    table = fight(rulings=["burst-suppress"])
    act(table, "mara", "suppress")
    table.gm.force("move", "guard", {"to": "G3"})
    assert table.seat("mara").prompts


def test_suppression_needs_ideal_range():
    assert "Ideal Range" in offer(fight(foes=[foe(at="N3")]), "mara", "suppress").refusal


def test_with_no_map_range_and_cover_are_stated():
    table = fight(rows=None)
    assert edges(table) == {}
    act(table, "mara", "state_range", hexes=12, cover="fortified")
    assert edges(table) == {"Fortified": -2, "Beyond Ideal Range": -1}


def test_with_no_map_closing_in_engages_and_leaving_provokes():
    table = fight(rows=None)
    assert "8 hexes away" in offer(table, "mara", "attack", weapon="machete").refusal
    act(table, "mara", "reposition", hexes=1)
    assert table.gm.view.cards["mara"].engaged == ["Guard"]
    assert not who(table, "mara").turn.main
    act(table, "mara", "reposition", hexes=3, cover="cover")
    table.gm.chooses("hold")
    assert edges(table, "guard") == {"Cover": -1}


def test_the_grabbed_cannot_leave_by_getting_into_a_vehicle():
    table = fight(foes=[foe(at="B3")], machines=[machine(like="motorbike")], entry=["C3", "D3"])
    put(table, "mara", "grabbed", by="guard")
    with pytest.raises(Objection, match="no Movement"):
        act(table, "mara", "embark")


def test_a_push_that_stops_at_a_secret_enemy_shows_what_stopped_it():
    table = fight(foes=[foe(at="D3"), foe("Sniper", "F3", secret=True)])
    act(table, "mara", "shove")
    table.gm.rolls(d10=TIERS[2])
    assert (place(table, "guard"), "sniper" in table.seat("mara").view.cards) == ("E3", True)


def test_an_enclosed_occupant_cannot_be_targeted_and_rides_along():
    table = fight(machines=[machine("SUV", like="armored-suv")], entry=["C3", "C4"])
    act(table, "mara", "embark")
    with pytest.raises(Objection, match="through the hull"):
        act(table, "guard", "attack", target="mara", weapon="service-pistol")
    act(table, "suv", "move", to="K5")
    act(table, "mara", "embark")
    assert table.gm.view.cards["suv"].range == 1


def test_an_exposed_rider_has_cover_and_saves_when_the_vehicle_is_disabled():
    table = fight(machines=[machine("Bike", like="motorbike")], entry=["C3", "C4"])
    act(table, "mara", "embark")
    assert edges(table, "guard", target="mara") == {"Cover": -1}
    table.gm.act("harm", character="bike", damage=14)
    table.gm.rolls(d10=1)
    assert who(table, "mara").harm == 0
    table.seat("mara").rolls(d10=5)
    assert who(table, "mara").harm == 6


def test_a_wall_between_them_is_walked_around():
    assert reachable(fight(rows=row("...#")))["E3"].cost == 3
