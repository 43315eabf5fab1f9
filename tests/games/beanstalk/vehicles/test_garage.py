import pytest

import nightdeck
from nightdeck.content.scenarios import write
from nightdeck.engine.export import scenario_data
from nightdeck.errors import BadInput
from nightdeck.games.beanstalk.game import GAME
from nightdeck.games.beanstalk.vehicles.catalog import VEHICLES
from tests.games.beanstalk.tables import allowed, build, does, fight, offers, pc, rival, scene, the
from tests.games.beanstalk.vehicles.roads import (
    edit,
    fires,
    give_hit,
    hits,
    lull,
    ours,
    pursuit,
    setting,
    theirs,
)

PUBLISHED = {
    "commuter-hopper": (2, 2, -1, 0, 0, 3, 4),
    "hopperbike": (2, 4, 2, 1, 0, 2, 4),
    "police-hopper": (2, 3, 0, 0, 1, 5, 5),
    "groundcar": (2, 2, -1, 0, 0, 5, 3),
}


def test_the_published_profiles_are_as_published_and_the_rest_are_labelled_ours():
    assert {
        id: (
            v.silhouette,
            v.max_speed,
            v.handling,
            v.defense,
            v.armor,
            v.hull_threshold,
            v.strain_threshold,
        )
        for id, v in GAME.catalog["vehicle"].items()
        if not v.ours
    } == PUBLISHED
    assert sum(v.max_speed == 4 and bool(v.weapons) for v in VEHICLES.values()) >= 2


def test_the_gm_adds_crews_arms_and_removes_a_vehicle():
    table = scene()
    table.gm.act("add_vehicle", kind="groundcar")
    table.gm.act("add_vehicle", kind="groundcar")
    table.gm.act("crew", vehicle="groundcar-2", character="guard", post="pilot")
    table.gm.act("fit_weapon", vehicle="groundcar-2", weapon="tail-gun")
    edit(table, "groundcar-2", zone=2)
    assert [offer.label for offer in offers(table, "guard", "fire_at_person")] == [
        "Attack Kade: Tail Gun"
    ]
    table.gm.act("remove_vehicle", vehicle="groundcar-2")
    assert (list(table.state.traffic.vehicles), the(table, "guard").zone) == (["groundcar"], 2)


def test_a_mistyped_vehicle_or_character_is_named():
    table = lull()
    with pytest.raises(BadInput, match="did you mean 'groundcar'"):
        table.gm.act("add_vehicle", kind="groundcart")
    with pytest.raises(BadInput, match="unknown character"):
        table.gm.act("crew", vehicle="ours", character="nobody", post="pilot")


def test_a_change_to_the_gms_own_vehicle_reaches_those_made_from_it():
    table = lull()
    table.gm.edit("own.vehicle.our-rig.armor", 4)
    table.gm.edit("own.vehicle.our-rig.weapons.tail-gun", 1)
    assert (ours(table).armor, list(ours(table).mounts)) == (4, ["autocannon", "tail-gun"])


def test_the_partys_vehicle_is_parked_in_the_next_scene_with_its_damage():
    table = pursuit()
    edit(table, "ours", hull=3, strain=2)
    give_hit(table, "ours", "hull-damaged")
    table.gm.next_scene(build(pc(), rival()))
    assert list(table.state.traffic.vehicles) == ["ours"]
    assert (ours(table).hull, ours(table).strain, hits(ours(table))) == (3, 2, ["hull-damaged"])
    assert not offers(table, "kade", "board")
    does(table, "kade", "fetch_vehicle")
    assert allowed(table, "kade", "board")


def test_it_takes_the_place_of_its_namesake_in_the_next_scene():
    table = lull()
    edit(table, "ours", hull=3)
    table.gm.next_scene(build(pc(), rival(), **setting(speed=2)))
    assert (ours(table).hull, ours(table).speed, ours(table).crew) == (3, 2, {"kade": "pilot"})


def test_a_campaigns_characters_take_the_posts_of_the_scenarios_own():
    table = scene(pc(), pc("Juno", skills={"piloting": 2}), pc("Sable"), pc("Doc"), rival())
    table.gm.next_scene(nightdeck.load("beanstalk/hot-cargo").state)
    crew = table.state.traffic.vehicles["van"].crew
    assert crew == {"juno": "pilot"} | dict.fromkeys(("kade", "sable", "doc"), "passenger")


@pytest.mark.parametrize("scenario", ["hot-cargo", "thin-air"])
def test_vehicles_and_a_chase_come_back_from_a_file(scenario):
    state = nightdeck.load(f"beanstalk/{scenario}").state
    again = GAME.as_scenario(state).build()
    assert (again.traffic, again.goal) == (state.traffic, state.goal)


def saved_and_read(table):
    return GAME.read_scenario(scenario_data(GAME, table.state)).build()


def test_what_was_changed_on_one_vehicle_comes_back_from_a_file():
    keys = setting(ours={"weapons": {"autocannon": 2, "door-gun": 1}})
    keys["vehicles"][0]["owner"] = "Kade"
    table = scene(pc(), rival(), **keys)
    assert ours(table).owner == "kade"
    edit(table, "ours", armor=2, handling=-3, max_speed=5, speed=5, open=True)
    edit(
        table, "ours", **{"mounts.autocannon-2.weapon.damage": 9, "mounts.autocannon-2.arc": "rear"}
    )
    table.gm.act("fit_weapon", vehicle="ours", weapon="tail-gun")
    table.gm.act("remove_weapon", vehicle="ours", weapon="door-gun")
    table.gm.act("remove_weapon", vehicle="theirs", weapon="autocannon")
    assert saved_and_read(table).traffic == table.state.traffic


@pytest.mark.parametrize(
    "weapon", ["characters.kade.weapons.pistol", "traffic.vehicles.ours.mounts.autocannon.weapon"]
)
def test_a_weapon_edited_into_what_no_file_can_hold_is_named_as_a_problem(weapon):
    table = lull()
    table.gm.edit(f"{weapon}.skill", "athletics")
    with pytest.raises(BadInput, match="a weapon's skill is one of"):
        write(GAME, table.state)


RAILGUN = {"name": "Railgun", "like": "autocannon", "damage": 7}


def test_the_gms_own_weapon_arms_their_own_vehicle_and_follows_its_entry():
    keys = setting(ours={"weapons": {"railgun": 1}})
    keys["own"]["vehicle-weapon"] = [RAILGUN]
    table = fight(pc(), rival(), **keys)
    table.gm.act("fit_weapon", vehicle="theirs", weapon="railgun")
    table.gm.edit("own.vehicle-weapon.railgun.damage", 5)
    assert saved_and_read(table).traffic == table.state.traffic
    fires(table, "1 success", weapon="railgun")
    assert (theirs(table).hull, theirs(table).mounts["railgun"].weapon.damage) == (5 + 1, 5)


BIKE = {"kind": "hopperbike", "crew": {"Kade": "pilot"}}


@pytest.mark.parametrize(
    ("keys", "complaint"),
    [
        ({"vehicles": [BIKE | {"kind": "hoverbike"}]}, "vehicles > #1 > kind: .*'hopperbike'"),
        ({"vehicles": [BIKE | {"crew": {"Kate": "pilot"}}]}, "crew: unknown character"),
        ({"vehicles": [BIKE | {"speed": 5}]}, "top speed is 4"),
        ({"vehicles": [BIKE | {"parked": True}]}, "parked vehicle has no 'crew'"),
        ({"vehicles": [BIKE, BIKE]}, "aboard Hopperbike already"),
        ({"vehicles": [BIKE], "chase": {}}, "each side needs a working vehicle"),
        ({"goal": {"chase": True}}, "needs"),
    ],
)
def test_a_mistake_in_a_file_is_named(keys, complaint):
    with pytest.raises(BadInput, match=complaint):
        build(pc(), rival(), **keys)
