import nightdeck
from tests.games.beanstalk.tables import (
    allowed,
    attacks,
    build,
    does,
    next_turn,
    offers,
    pc,
    refusal,
    rival,
    roll_initiative,
    scene,
    the,
)

DRONE, FLIGHT = "kades-gun-drone", "kades-drone-flight"


def brings(*companions, **talents):
    kade = pc(willpower=3, talents={id.replace("_", "-"): n for id, n in talents.items()})
    table = scene(kade, pc("Doc"), rival(zone="Door"))
    for companion in companions:
        does(table, "kade", "call_companion", companion=companion)
    return table


def on_kades_turn(table):
    does(roll_initiative(table), "kade", "take_turn")
    return table


def test_animal_companion_is_directed_with_a_maneuver_from_its_owners_seat():
    table = on_kades_turn(brings("gun-drone", animal_companion=1))
    kade = table.seat("kade")
    assert len(table.state.slots) == 3
    assert not allowed(table, DRONE, "attack")

    kade.act("direct_companion")
    assert (kade.view.acting, the(table, "kade").turn.maneuvers_taken) == (DRONE, 1)
    attacks(table, "1 success", who=DRONE)
    assert the(table, "guard").wounds == 5 + 1 - 2

    kade.act("end_turn", DRONE)
    assert kade.view.acting == "kade"
    assert allowed(table, "kade", "attack")
    assert "next round" in refusal(table, "kade", "direct_companion")


def test_animal_companion_is_one_creature_with_a_silhouette_below_its_ranks():
    table = brings(animal_companion=2)
    assert "3 ranks" in refusal(table, "kade", "call_companion", companion="loader-drone")
    assert "Drone Master" in refusal(table, "kade", "call_companion", companion="drone-flight")
    does(table, "kade", "call_companion", companion="guard-drone")
    assert not allowed(table, "kade", "call_companion")


def test_a_companion_holds_up_no_round_and_its_turn_ends_with_its_owners():
    table = on_kades_turn(brings("gun-drone", animal_companion=1))
    assert not offers(table, DRONE, "take_turn")
    does(table, "kade", "direct_companion")
    does(table, "kade", "end_turn")
    assert not the(table, DRONE).turn

    next_turn(table, "kade")
    next_turn(table, "kade")
    assert table.state.round == 3


def test_a_companion_has_no_seat_and_does_not_keep_a_fallen_party_going():
    table = brings("gun-drone", animal_companion=1)
    assert list(table.seats) == ["kade", "doc"]
    for who in ("kade", "doc"):
        table.gm.act("set_value", path=f"characters.{who}.strain", value=13)
    assert table.state.outcome == "lost"


def test_drone_master_directs_two_drones_or_groups_with_one_maneuver():
    table = brings("gun-drone", "drone-flight", drone_master=1)
    assert the(table, FLIGHT).members == 3
    assert not allowed(table, "kade", "call_companion")

    on_kades_turn(table)
    for drone in (FLIGHT, DRONE):
        does(table, "kade", "direct_companion", companion=drone)
        attacks(table, "1 success", who=drone)
    assert (the(table, "guard").wounds, the(table, "kade").turn.maneuvers_taken) == (8, 1)


def test_a_companion_follows_the_party_into_the_next_scene_with_its_wounds():
    table = brings("gun-drone", animal_companion=1)
    table.gm.act("set_value", path=f"characters.{DRONE}.wounds", value=2)
    table.gm.next_scene(build(pc(zone="Stairs"), rival("Boss")))
    assert (the(table, DRONE).wounds, the(table, DRONE).zone) == (2, the(table, "kade").zone)


def test_a_companion_that_is_down_comes_along_to_be_mended():
    table = brings("gun-drone", animal_companion=1)
    table.gm.edit(f"characters.{DRONE}.wounds", the(table, DRONE).wound_threshold + 1)
    table.gm.next_scene(build(pc("Sable"), pc(zone="Stairs")))
    assert (the(table, DRONE).down, the(table, DRONE).zone) == (True, 2)


def test_a_companion_and_the_fallen_are_not_left_on_the_street_when_a_chase_begins():
    table = scene(pc(talents={"animal-companion": 1}), pc("Doc", wounds=13))
    does(table, "kade", "call_companion", companion="gun-drone")
    table.gm.next_scene(nightdeck.load("beanstalk/hot-cargo").state)
    crew = table.state.traffic.vehicles["van"].crew
    assert crew == {"kade": "pilot", "doc": "passenger", DRONE: "passenger"}
