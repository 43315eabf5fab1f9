"""Ammunition's damage types, mounts, occupants, Grabs and steering, and the order of a hit."""

import pytest

from nightdeck.errors import Objection
from nightdeck.games.cybersteel.playtest import up
from tests.games.cybersteel.tables import (
    OPEN,
    TIERS,
    act,
    asked,
    edges,
    fight,
    foe,
    hit,
    machine,
    next_round,
    offer,
    operator,
    place,
    put,
    scene,
    who,
)

BLINK = {"talent": [{"name": "Blink", "like": "vanish", "tier_1": {"teleport": 3}}]}
TWO_GUNS = ["service-pistol", "assault-rifle", "machete"]


def loaded(ammunition, weapon="pump-shotgun"):
    return [operator(weapons=[weapon], ammunition={weapon: ammunition})]


@pytest.mark.parametrize(
    ("ammunition", "type"),
    [
        ("standard", "kinetic"),
        ("emp-rounds", "emp"),
        ("incendiary-rounds", "incendiary"),
        ("dragons-breath", "incendiary"),
    ],
)
def test_ammunition_sets_the_damage_type_that_a_weakness_doubles(ammunition, type):
    table = fight(loaded(ammunition), [foe(weaknesses={type: 0})])
    hit(table)
    assert who(table, "guard").harm == 2 * (4 + 1)


def test_immunity_to_fire_stops_incendiary_rounds_and_their_burning():
    table = fight(loaded("incendiary-rounds"), [foe(immunities=["incendiary"])])
    hit(table)
    assert (who(table, "guard").harm, who(table, "guard").has("burning")) == (0, False)


def test_weakened_halves_a_spiritbreakers_psychic_damage_too():
    table = fight(loaded("spiritbreaker", "service-pistol"))
    put(table, "mara", "weakened")
    hit(table)
    assert who(table, "guard").harm == (3 + 1) // 2 + 2 // 2


def test_special_ammunition_must_be_carried_and_is_kept_when_it_is_unloaded():
    table = fight([operator(spare_ammunition=["ap"], ammunition={"service-pistol": "smart"})])
    with pytest.raises(Objection, match="no spare EMP"):
        act(table, "mara", "reload", ammunition="emp-rounds")
    act(table, "mara", "reload", ammunition="ap")
    mara = who(table, "mara")
    assert (mara.ammunition, mara.spare_ammunition) == ({"service-pistol": "ap"}, ["smart"])


def test_nanites_carry_a_payload_into_a_machine_and_not_into_flesh():
    table = fight(loaded("nanite"), [foe(), foe("Drone", at="H5", body="mech")])
    hit(table)
    assert not asked(table)
    hit(table, target="drone")
    table.gm.chooses("jammed")
    assert who(table, "drone").has("jammed")


def test_a_controlled_machine_answers_to_the_source_until_the_condition_ends():
    table = fight(None, [foe(), foe("Drone", at="H5", body="mech")])
    put(table, "drone", "controlled", by="Mara")
    assert (who(table, "drone").controller, who(table, "drone").side) == ("mara", "crew")
    act(table, "mara", "end_turn")
    table.gm.rolls(d10=6)
    assert (who(table, "drone").controller, who(table, "drone").side) == ("", "opposition")


def test_the_gm_can_name_the_source_of_a_fright():
    table = fight()
    put(table, "mara", "frightened", by="Guard")
    assert edges(table) == {"Frightened": -1}


def test_a_shocked_operators_machine_actions_take_a_bane():
    table = fight(machines=[machine()])
    put(table, "mara", "shocked", 2)
    assert (edges(table), edges(table, "drone")) == ({}, {"Operator: Shocked": -1})


def test_the_consequence_roll_comes_after_the_push_of_the_same_hit():
    """Gyro failure would take its Stability and knock it Prone, had it come first."""
    mech = foe(at="D3", body="mech", stability=1)
    table = fight([operator(weapons=["sledgehammer"])], [mech])
    table.gm.act("harm", character="guard", damage=30)
    hit(table, tier=3)
    table.gm.rolls(d10=8)
    guard = who(table, "guard")
    assert guard.has_injury("gyro-failure")
    assert (place(table, "guard"), guard.has("prone")) == ("E3", False)


def riding(vehicle):
    table = fight(None, [vehicle, foe(at="I3")])
    table.gm.force("take_turn", "guard")
    act(table, "guard", "embark")
    table.gm.force("take_turn", "mara")
    return table


def test_engine_failure_disables_a_vehicle_and_so_forces_the_occupants_save():
    table = riding(foe("Car", body="vehicle", seats=1, crash_damage=6))
    table.gm.act("harm", character="car", damage=30)
    hit(table, target="car", tier=1)
    table.gm.rolls(d10=10)
    table.gm.rolls(d10=5)
    assert (who(table, "car").current, who(table, "guard").harm) == (8, 6)


def test_a_called_shot_at_an_exposed_operator_is_rolled_against_their_own_armor():
    table = riding(foe("Truck", body="vehicle", seats=1, armor_tier=2))
    shot = offer(table, "mara", "called_shot", target="truck")

    def banes(component):
        check = shot.filled_in(component_hit=component).action.preview(table.state, "gm")
        return sum(count for _, count in check.edges)

    assert (banes("tire"), banes("exposed-operator")) == (-2, -1)


def test_a_called_shot_can_be_made_with_any_weapon_that_reaches():
    table = fight([operator(weapons=["machete", "service-pistol", "assault-rifle"])])
    assert not offer(table, "mara", "called_shot", weapon="machete")
    act(table, "mara", "called_shot", weapon="assault-rifle")
    table.gm.rolls(d10=TIERS[2])
    assert who(table, "guard").harm == 4 + 1


def test_suppression_has_the_range_of_the_gun_that_is_chosen():
    table = fight([operator(weapons=TWO_GUNS)], [foe(at="N3")])
    assert "Ideal Range" in offer(table, "mara", "suppress", gun="service-pistol").refusal
    act(table, "mara", "suppress", gun="assault-rifle")
    assert [lane.weapon for lane in table.state.board.lanes] == ["assault-rifle"]


def test_an_empty_gun_cannot_suppress():
    table = fight([operator(weapons=["bolt-rifle"])])
    hit(table)
    next_round(table)
    assert "needs reloading" in offer(table, "mara", "suppress").refusal


def test_a_called_shot_disables_the_named_mount_alone_until_it_is_repaired():
    mara = operator(weapons=TWO_GUNS, gear={"repair-kit": 1}, skills={"fabrication": 90})
    table = fight([mara], first="guard")
    act(table, "guard", "called_shot", component_hit="weapon")
    table.gm.rolls(d10=TIERS[3])
    table.gm.chooses("assault-rifle")
    table.gm.force("take_turn", "mara")
    assert "disabled" in offer(table, "mara", "attack", weapon="assault-rifle").refusal
    assert not offer(table, "mara", "attack", weapon="service-pistol").refusal
    act(table, "mara", "field_repair")
    table.gm.rolls("10")
    next_round(table)
    assert not offer(table, "mara", "attack", weapon="assault-rifle").refusal


@pytest.mark.parametrize(("face", "held"), [(5, True), (6, False)])
def test_a_maneuver_buys_a_save_against_a_grab(face, held):
    table = fight(foes=[foe(at="D3")])
    put(table, "mara", "grabbed", by="Guard")
    act(table, "mara", "break_free")
    table.gm.rolls(d10=face)
    assert (who(table, "mara").has("grabbed"), who(table, "mara").turn.maneuver) == (held, False)


def test_the_house_can_do_without_that_save():
    table = fight(foes=[foe(at="D3")], house={"grab_save": False})
    put(table, "mara", "grabbed", by="Guard")
    assert "no save against a Grab" in offer(table, "mara", "break_free").refusal


def test_the_grabbed_cannot_teleport_away():
    table = fight([operator(talents=["blink"])], [foe(at="D3")], own=BLINK)
    put(table, "mara", "grabbed", by="Guard")
    act(table, "mara", "use_talent", talent="blink")
    with pytest.raises(Objection):
        act(table, "mara", "shift", to="A3")


def test_a_teleport_of_more_than_two_hexes_spoils_an_aim():
    table = fight([operator(talents=["blink"])], own=BLINK)
    act(table, "mara", "take_aim")
    act(table, "mara", "use_talent", talent="blink")
    act(table, "mara", "shift", to="F3")
    assert edges(table) == {}


def test_linkage_damage_allows_one_turn_in_a_move():
    """Walls leave one way from H3 to J3: down, along the fourth row, and up again."""
    walls = "#" * len(OPEN[0])
    rows = [walls, walls, "........#.....", "#######..#####", walls]
    table = fight(foes=[foe(body="vehicle")], rows=rows, first="guard")
    table.gm.act("harm", character="guard", injury="linkage-damage")
    with pytest.raises(Objection, match="one turn"):
        act(table, "guard", "move", to="J3")
    act(table, "guard", "move", to="I4")
    assert (place(table, "guard"), who(table, "guard").turn.hexes) == ("I4", 5 - 2)


def stiff(**keys):
    table = fight(foes=[foe(body="vehicle")], first="guard", **keys)
    table.gm.act("harm", character="guard", injury="linkage-damage")
    return table


def test_the_map_shows_only_the_hexes_that_linkage_damage_allows():
    """From H3 the passage runs south-east to H4, east to I4, and north-east to J3."""
    walls = "#" * len(OPEN[0])
    table = stiff(rows=[walls, walls, "..#####.#.####", "#######..#####", walls], entry=["A3"])
    reachable = table.gm.view.cards["guard"].reachable
    assert {name: to.cost for name, to in reachable.items()} == {"H4": 1, "I4": 2}


def test_splitting_a_move_gives_linkage_damage_no_second_turn():
    """East to I3 and south-east to I4, which leaves only J5, J6 and K7, straight on."""
    table = stiff()
    act(table, "guard", "move", to="I3")
    act(table, "guard", "move", to="I4")
    assert list(table.gm.view.cards["guard"].reachable) == ["J5", "J6", "K7"]
    with pytest.raises(Objection, match="one turn"):
        act(table, "guard", "move", to="J4")
    table.gm.force("move", "guard", {"to": "J4"})
    act(table, "guard", "move", to="K4")
    next_round(table, first="guard")
    act(table, "guard", "move", to="K2")
    assert place(table, "guard") == "K2"


def test_with_linkage_damage_open_ground_costs_no_more():
    table = fight(foes=[foe(body="vehicle")], first="guard")
    table.gm.act("harm", character="guard", injury="linkage-damage")
    act(table, "guard", "move", to="L5")
    assert (place(table, "guard"), who(table, "guard").turn.hexes) == ("L5", 0)


@pytest.mark.parametrize(("tier", "ends_at"), [(1, "E3"), (2, "E3"), (3, "G3")])
def test_by_the_other_reading_a_shove_is_in_metres(tier, ends_at):
    table = fight(foes=[foe(at="D3")], rulings=["metres-hexes"])
    assert offer(table, "mara", "disengage").label == "Disengage, to Shift 1 hex"
    act(table, "mara", "shove")
    table.gm.rolls(d10=TIERS[tier])
    if tier == 3:
        table.gm.chooses("push")
    assert place(table, "guard") == ends_at


def test_a_secret_enemy_has_its_turn_in_a_simulation():
    table = fight(None, [foe(), foe("Sniper", at="H5", secret=True)])
    act(table, "mara", "end_turn")
    assert list(up(table.state)) == ["sniper", "guard"]


def test_a_simulation_does_not_wait_on_somebody_who_cannot_catch_a_breath():
    table = scene([operator(), operator("Tarek", gear={})])
    for id in ("mara", "tarek"):
        table.gm.act("harm", character=id, damage=9)
    assert list(up(table.state)) == ["mara", "gm"]
