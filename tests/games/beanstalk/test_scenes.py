from nightdeck.engine.table import Table
from nightdeck.games.beanstalk.game import GAME
from tests.games.beanstalk.tables import (
    allowed,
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


def test_moving_on_in_mid_fight_does_not_spare_a_berserker_their_6_strain():
    table = fight(pc(talents={"berserk": 1}), rival())
    does(table, "kade", "berserk")

    table.gm.next_scene(build(pc(), rival("Boss")))

    assert the(table, "kade").strain == 6


def test_a_scenarios_remote_runner_does_not_take_the_whole_party_off_the_map():
    table = scene(pc(), pc("Juno"))

    table.gm.next_scene(build(pc("Juno", zone="remote"), pc("Sable", zone="Stairs")))

    assert (the(table, "juno").zone, the(table, "kade").zone) == (None, 2)


def test_what_the_last_scenes_foes_believed_is_forgotten():
    state = build(pc(motivations={"fear": "Heights"}), rival())
    state.characters["kade"].misread = {"fear": "Dogs"}
    table = Table.start(GAME, state)

    table.gm.next_scene(build(pc(), rival("Boss")))

    assert the(table, "kade").misread == {}


def test_the_dead_who_have_left_do_not_come_back_or_bring_a_story_point():
    table = scene(pc(), pc("Doc"), rival())
    table.gm.act("injure", character="doc", injury="dead")
    table.gm.act("leave", character="doc")

    table.gm.next_scene(build(pc(), rival("Boss")))
    table.gm.act("new_session")

    assert "doc" not in table.seat("kade").view.cards
    assert table.state.story_points.party == 1


def test_the_next_scenes_own_numbers_stand_and_the_rest_are_the_campaigns():
    table = scene(market={"haggle": 10, "stocked": 4}, traffic={"hull_price": 50, "terrain": 2})

    table.gm.next_scene(build(pc(), market={"stocked": 0}, traffic={"fire_wounds": 5}))

    market, traffic = table.state.market, table.state.traffic
    assert (market.haggle, market.stocked) == (10, 0)
    assert (traffic.hull_price, traffic.fire_wounds, traffic.terrain) == (50, 5, 0)


def test_somebody_who_fled_the_fight_recovers_strain_with_the_rest():
    table = fight(pc(strain=5), pc("Doc"), rival())
    table.gm.act("leave", character="kade")

    table.gm.act("end_encounter")
    table.seat("kade").rolls("2 successes")

    assert the(table, "kade").strain == 3


def test_somebody_who_has_left_the_scene_still_has_their_weeks_resilience_check():
    table = scene(pc(injuries=[{"injury": "winded"}]), pc("Doc"))
    table.gm.act("leave", character="kade")

    table.gm.act("weeks_rest")
    table.seat("kade").chooses("winded")
    table.seat("kade").rolls("1 success")

    assert injuries(table, "kade") == []


def test_a_copy_of_a_renamed_adversary_has_a_name_of_its_own():
    table = scene()
    table.gm.edit("characters.guard.name", "Bouncer")

    table.gm.act("bring_another", character="guard")

    assert [c.name for c in table.state.characters.values()] == ["Kade", "Bouncer", "Bouncer 2"]


def test_a_copy_of_a_sniper_who_has_just_fired_is_not_held_up_by_slow_firing():
    table = fight(pc(), rival(weapons=["gauss-rifle"]))
    next_turn(table, "guard")
    attacks(table, "nothing", who="guard", target="kade")

    table.gm.act("bring_another", character="guard")
    next_turn(table, "guard-2")

    assert allowed(table, "guard-2", "attack", weapon="gauss-rifle", target="kade")
