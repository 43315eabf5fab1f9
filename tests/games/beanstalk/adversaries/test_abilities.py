"""The abilities that only adversaries have."""

from nightdeck.games.beanstalk import pool
from tests.games.beanstalk.tables import (
    attack_pool,
    derived,
    does,
    fight,
    next_turn,
    offer,
    pc,
    rival,
    rolls,
    scene,
    skill_pool,
    waiting_pool,
)

HORROR = {"talents": {"terrifying": 1}}


def test_adversary_upgrades_attacks_on_it_once_a_rank_and_nothing_else():
    one, two = (fight(pc(), rival(talents={"adversary": ranks})) for ranks in (1, 2))

    assert (attack_pool(one), attack_pool(two)) == (pool("2a1c1d"), pool("2a2c"))
    assert attack_pool(two, "guard", "kade") == pool("2a2d")


def test_dodgy_adds_to_both_defenses():
    table = scene(pc(), rival(talents={"dodgy": 1}))

    assert derived(table, "guard", "melee_defense") == 1
    assert derived(table, "guard", "ranged_defense") == 1


def test_tough_skin_adds_soak_and_wound_threshold():
    table = scene(pc(), rival(talents={"tough-skin": 1}))

    assert (derived(table, "guard", "soak"), derived(table, "guard", "wound_threshold")) == (3, 14)


def test_mechanical_is_mended_with_repair_patches():
    table = scene(pc(), rival(wounds=3))
    table.gm.edit("characters.guard.talents.mechanical", 1)

    assert offer(table, "guard", "painkiller").label.lower().startswith("repair")


def test_mechanical_knows_no_fear():
    table = fight(pc(talents={"mechanical": 1}), rival(**HORROR))
    next_turn(table, "guard")

    assert not table.gm.busy


def test_terrifying_gives_setback_to_those_who_fail_a_hard_discipline_check():
    table = fight(pc(), pc("Juno"), rival(**HORROR))
    next_turn(table, "guard")
    assert waiting_pool(table) == pool("2a3d")

    rolls(table, "1 failure")
    rolls(table, "1 success")
    assert skill_pool(table, "athletics") == pool("2a2d1s")
    assert skill_pool(table, "athletics", "juno") == pool("2a2d")

    table.gm.act("end_encounter")
    assert skill_pool(table, "athletics") == pool("2a2d")


def test_terrifying_is_faced_once_in_an_encounter():
    table = fight(pc(), rival(**HORROR), rival("Porter", **HORROR))
    next_turn(table, "guard")
    rolls(table, "1 success")
    next_turn(table, "porter")

    assert not table.gm.busy


def test_terrifying_does_nothing_while_it_is_secret():
    table = fight(pc(), rival(secret=True, **HORROR))
    does(table, "kade", "end_turn")

    assert (table.state.round, table.gm.busy) == (2, False)


def test_heroic_will_ignores_the_fear_of_terrifying_for_a_story_point():
    table = fight(pc(talents={"heroic-will": 1}), rival(**HORROR))
    next_turn(table, "guard")

    rolls(table, "2 threat", "heroic-will")

    assert (skill_pool(table, "athletics"), table.state.story_points.party) == (pool("2a2d"), 0)
    assert not table.gm.busy
