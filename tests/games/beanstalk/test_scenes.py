from tests.games.beanstalk.tables import (
    attacks,
    build,
    does,
    fight,
    heard,
    injuries,
    next_turn,
    pc,
    rival,
    run,
    scene,
    server,
    sysop,
    the,
)

CLEAR_THE_ROOM = {"defeat_opposition": True, "won": "The way is open."}


def test_the_scene_is_won_when_the_last_foe_falls():
    table = fight(pc(), rival(wound_threshold=4), goal=CLEAR_THE_ROOM)

    attacks(table, "1 success")

    assert table.outcome == "won"
    assert "The way is open." in heard(table.seat("kade"))


def test_a_foe_who_leaves_counts_as_beaten():
    table = fight(goal=CLEAR_THE_ROOM)

    table.gm.act("leave", character="guard")

    assert table.outcome == "won"


def test_an_ambush_is_not_won_before_it_is_sprung():
    assert scene(pc(), rival(secret=True), goal=CLEAR_THE_ROOM).outcome is None


def test_a_sysop_who_is_known_but_far_away_need_not_be_defeated():
    table = fight(pc(), rival(wound_threshold=4), sysop(secret=False), goal=CLEAR_THE_ROOM)

    attacks(table, "1 success")

    assert table.outcome == "won"


def test_the_scene_is_won_by_its_last_command():
    table = run(server(), goal={"commands": ["Vault", "Lights"]})
    does(table, "juno", "enact_command", subsystem="vault")
    assert table.outcome is None

    next_turn(table, "juno")
    does(table, "juno", "enact_command", subsystem="lights")

    assert table.outcome == "won"


def test_the_scene_is_lost_when_the_whole_party_is_down():
    table = fight(pc(), pc("Doc", wounds=13), rival())
    assert table.outcome is None

    table.gm.edit("characters.kade.strain", 13)

    assert table.outcome == "lost"


def test_the_scene_is_lost_when_its_last_round_ends():
    table = fight(goal=CLEAR_THE_ROOM | {"rounds": 2})
    next_turn(table, "kade")
    next_turn(table, "guard")
    assert table.outcome is None

    does(table, "guard", "end_turn")

    assert table.outcome == "lost"


def test_the_next_scene_keeps_wounds_and_injuries_and_drops_what_was_passing():
    table = fight(pc(wounds=9, strain=4, painkillers=2), rival())
    does(table, "kade", "painkiller")
    table.gm.act("injure", character="kade", injury="hamstrung")
    table.gm.act("set_condition", character="kade", condition="prone")
    does(table, "kade", "spend_story_point")

    table.gm.next_scene(build(pc(zone="Stairs"), rival("Boss")))

    kade = the(table, "kade")
    assert (kade.wounds, kade.strain, kade.doses, kade.items["slap-patch"].count) == (4, 4, 1, 1)
    assert injuries(table, "kade") == ["hamstrung"]
    assert (kade.effects, kade.turn, kade.zone) == ([], None, 2)
    assert list(table.state.characters) == ["kade", "boss"]
    assert table.state.story_points.party == 0
