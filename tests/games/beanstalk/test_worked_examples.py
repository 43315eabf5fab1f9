"""The book's own examples."""

from nightdeck.games.beanstalk import pool
from tests.games.beanstalk.tables import (
    attacks,
    breaks,
    can_command,
    does,
    fight,
    heard,
    ice,
    next_turn,
    options,
    pc,
    pool_for,
    rival,
    rolls,
    run,
    runner,
    scene,
    server,
    skill_pool,
    the,
    the_ice,
)

GOOD_DICE = {
    "proficiency": ["triumph", "success advantage", "success advantage"],
    "ability": ["success advantage", "advantage"],
}


def hacking_check(difficulty):
    table = fight(pc(intellect=5, skills={"hacking": 3}), rival())
    table.seat("kade").act("use_skill", skill="hacking", difficulty=difficulty)
    return table.seat("kade")


def test_intellect_3_and_one_rank_roll_one_proficiency_and_two_ability():
    table = scene(pc(intellect=3, skills={"hacking": 1}))

    assert skill_pool(table, "hacking") == pool("1p2a2d")


def test_a_triumph_counts_as_a_success_and_stays_to_be_spent():
    kade = hacking_check(2)

    kade.rolls(**GOOD_DICE, difficulty=["failure", "failure threat"])

    assert kade.feed()[0].text.endswith("2 Success, 3 Advantage, 1 Triumph")
    assert kade.feed()[0].roll.passed


def test_a_failed_check_still_has_its_advantage_and_triumph_to_spend():
    kade = hacking_check(3)

    kade.rolls(**GOOD_DICE, difficulty=["failure", "failure threat", "failure failure"])

    assert kade.feed()[0].roll.passed is False
    assert kade.prompts[0].question == "Spend 3 Advantage and 1 Triumph."
    assert options(kade)["vital"] == "1 Triumph"


def test_at_19_wounds_against_a_threshold_of_14_it_takes_6_healed_to_wake():
    table = fight(pc(wound_threshold=14, wounds=14), rival(), pc("Doc"))
    next_turn(table, "guard")
    attacks(table, "1 success", who="guard", target="kade")
    rolls(table, 1)
    assert (the(table, "kade").wounds, the(table, "kade").down) == (19, True)

    table.gm.edit("characters.kade.wounds", 19 - 5)
    assert the(table, "kade").down
    table.gm.edit("characters.kade.wounds", 19 - 6)
    assert not the(table, "kade").down


def test_six_painkillers_heal_5_4_3_2_1_and_nothing():
    table = scene(pc(wound_threshold=20, wounds=20, painkillers=6))
    healed = []

    for _ in range(6):
        before = the(table, "kade").wounds
        table.gm.force("painkiller", "kade", {})
        healed.append(before - the(table, "kade").wounds)

    assert healed == [5, 4, 3, 2, 1, 0]


def test_two_layers_broken_on_two_turns_leave_time_for_one_command():
    table = run(server("ice-wall", "fire-wall"), runner("battering-ram"))
    breaks(table, "1 success")
    assert not can_command(table)

    next_turn(table, "juno")
    breaks(table, "1 success")
    assert can_command(table)

    does(table, "juno", "end_turn")
    assert the_ice(table, 0).up
    assert not the_ice(table, 1).up


def arcology():
    self_destruct = {"name": "Self-destruct", "purpose": "unknown"}
    return server(
        ice("great-wall", "Doors", "Footage"),
        ice("sentinel", "Self-destruct"),
        ice("fire-wall", "Self-destruct"),
        subsystems=["Lights", "Doors", "Footage", self_destruct],
        difficulty=3,
    )


def test_the_arcology_server_is_hard_to_access():
    table = fight(runner(), systems=[arcology()])

    assert pool_for(table, "juno", "access_system") == pool("2p1a3d")


def test_the_arcology_shows_where_its_ice_is_and_not_what():
    lanes = run(arcology()).seat("juno").view.systems["server"].lanes

    assert [(lane.name, [layer.name for layer in lane.layers]) for lane in lanes] == [
        ("Lights", []),
        ("Doors", [""]),
        ("Footage", [""]),
        ("Unknown purpose", ["", ""]),
    ]


def test_the_arcologys_lights_need_only_a_command():
    table = run(arcology())

    table.seat("juno").act("enact_command", subsystem="lights", command="off")

    assert "Juno commands Lights: off" in heard(table.seat("juno"))
    assert not the(table, "juno").turn.action_used


def test_one_break_of_the_great_wall_opens_doors_and_footage():
    table = run(arcology(), runner("battering-ram"))

    breaks(table, "1 success", subsystem="doors")

    assert can_command(table, "doors")
    assert can_command(table, "footage")
    assert not can_command(table, "unknown-1")
