import pytest

from nightdeck.games.beanstalk import pool
from tests.games.beanstalk.tables import (
    attack_pool,
    attacks,
    does,
    fight,
    gun,
    heard,
    injuries,
    minions,
    nemesis,
    next_turn,
    offers,
    options,
    pc,
    refusal,
    rival,
    rolls,
    scene,
    skill_pool,
    the,
)

STUNNER = pc(weapons=[gun(qualities={"stun-damage": 1})])


def test_reaching_the_wound_threshold_is_not_exceeding_it():
    table = fight(pc(), nemesis(wounds=7))

    attacks(table, "1 success")

    assert (the(table, "guard").wounds, the(table, "guard").down) == (12, False)


def test_exceeding_the_wound_threshold_incapacitates_with_one_critical_injury():
    table = fight(pc(), nemesis(wounds=8))

    attacks(table, "1 success")
    rolls(table, 50)

    assert injuries(table, "guard") == ["head-ringer"]
    assert "out of the fight" in refusal(table, "guard", "take_turn")
    assert not the(table, "guard").dead


def test_wounds_stop_at_twice_the_threshold():
    table = fight(pc(weapons=[gun(damage=40)]), nemesis())

    attacks(table, "1 success")

    assert the(table, "guard").wounds == 24


def test_a_hit_never_lowers_wounds_that_the_gm_set_past_the_cap():
    table = fight(pc(), nemesis(wounds=30))

    attacks(table, "1 success")

    assert the(table, "guard").wounds == 30


def test_exceeding_the_strain_threshold_incapacitates_with_no_injury():
    table = fight(STUNNER, nemesis(strain=8))

    attacks(table, "1 success")

    assert the(table, "guard").down
    assert not table.gm.busy


@pytest.mark.parametrize("harm", ["wounds", "strain"])
@pytest.mark.parametrize(("rulings", "wakes_at"), [([], 11), (["wake-threshold"], 12)])
def test_wake_threshold_is_below_it_or_at_it(harm, rulings, wakes_at):
    table = scene(pc(**{harm: 14}), pc("Doc"), rulings=rulings)

    table.gm.edit(f"characters.kade.{harm}", wakes_at + 1)
    assert the(table, "kade").down

    table.gm.edit(f"characters.kade.{harm}", wakes_at)
    assert not the(table, "kade").down


@pytest.mark.parametrize(("rulings", "rolled"), [([], False), (["hits-while-down"], True)])
def test_hits_while_down_bring_another_injury_only_by_the_other_reading(rulings, rolled):
    table = fight(pc(), nemesis(wounds=13), rulings=rulings)

    attacks(table, "1 success")

    assert table.gm.busy == rolled


def test_a_rival_past_the_threshold_is_defeated_with_no_roll():
    table = fight(pc(), rival(wounds=8))

    attacks(table, "1 success")

    assert (the(table, "guard").down, table.gm.busy) == (True, False)


@pytest.mark.parametrize("guard", [rival(), minions()])
def test_rivals_and_minions_take_strain_as_wounds(guard):
    table = fight(STUNNER, guard)

    attacks(table, "1 success")

    assert (the(table, "guard").wounds, the(table, "guard").strain) == (5, 0)


def test_a_minion_group_has_three_members_unless_told_otherwise():
    assert the(scene(pc(), minions()), "guard").members == 3


@pytest.mark.parametrize(
    ("rulings", "net", "members", "wounds"),
    [
        ([], "1s", 3, 5),
        ([], "2s", 2, 0),
        ([], "8s", 2, 0),
        (["minion-wounds"], "2s", 2, 1),
        (["minion-wounds"], "6s", 2, 5),
        (["minion-wounds"], "8s", 1, 2),
    ],
)
def test_minion_wounds_reset_or_carry_on_when_one_falls(rulings, net, members, wounds):
    table = fight(pc(), minions(), rulings=rulings)

    attacks(table, net)

    assert (the(table, "guard").members, the(table, "guard").wounds) == (members, wounds)


def test_minions_have_a_rank_in_listed_skills_for_each_member_past_the_first():
    table = fight(pc(), minions(skills={"ranged-light": 1}))
    table.gm.edit("characters.guard.skills.cool", 0)
    assert attack_pool(table, "guard", "kade") == pool("2p2d")
    assert skill_pool(table, "cool", "guard") == skill_pool(table, "melee", "guard") == pool("2a2d")

    attacks(table, "2 successes")

    assert attack_pool(table, "guard", "kade") == pool("1p1a2d")


def test_a_critical_injury_fells_one_minion_with_no_roll():
    table = fight(pc(), minions())

    attacks(table, "1s 3a", "critical")

    assert (the(table, "guard").members, table.gm.busy) == (2, False)


def test_a_group_with_nobody_left_is_no_longer_a_target():
    table = fight(pc(), minions(members=1))

    attacks(table, "2 successes")
    next_turn(table, "kade")

    assert not offers(table, "kade", "attack")


@pytest.mark.parametrize(("wounds", "asked"), [(11, False), (12, True)])
def test_a_last_stand_is_offered_for_a_single_wound_only_if_it_would_fell(wounds, asked):
    """The Guard's shot does 2 and a Success, against a soak of 2."""
    kade = pc(wounds=wounds, talents={"indomitable": 1})
    table = fight(kade, rival(weapons=[gun(damage=2)]))
    next_turn(table, "guard")

    does(table, "guard", "attack", weapon="gun")
    table.gm.rolls("1 success")

    assert ("indomitable" in options(table.seat("kade"))) == asked


def test_somebody_who_is_down_already_makes_no_last_stand():
    table = fight(pc("Juno"), pc(wounds=13, talents={"indomitable": 1}), rival())
    next_turn(table, "guard")

    does(table, "guard", "attack", weapon="pistol", target="kade")
    table.gm.rolls("1 success")

    assert (the(table, "kade").wounds, table.gm.busy) == (18, False)


def test_a_fire_that_soak_stops_neither_injures_nor_spoils_an_aim():
    """A Burn does the weapon's base damage, here 2, against a soak of 2."""
    torch = gun(damage=2, qualities={"burn": 2})
    table = fight(pc(weapons=[torch]), nemesis(), rulings=["burn-soak"])
    attacks(table, "1 success, 2 advantage", "burn")
    table.gm.edit("characters.guard.aimed", 1)

    next_turn(table, "guard")

    assert (the(table, "guard").aimed, the(table, "guard").wounds, table.gm.busy) == (1, 1, False)


@pytest.mark.parametrize(("harm", "threshold"), [("wounds", "wound"), ("strain", "strain")])
def test_with_a_threshold_of_nothing_the_first_point_fells_and_healing_it_wakes(harm, threshold):
    table = scene()
    table.gm.edit(f"characters.kade.overrides.{threshold}_threshold", 0)

    table.gm.edit(f"characters.kade.{harm}", 1)
    assert the(table, "kade").down
    table.gm.edit(f"characters.kade.{harm}", 0)
    assert not the(table, "kade").down


def test_healing_is_told_with_how_much_it_really_took_off():
    table = scene(pc(wounds=2, strain=3, painkillers=1), rival())

    does(table, "kade", "painkiller")
    table.gm.act("nights_rest")

    assert "Kade heals 2 wounds (dose 1)." in heard(table.seat("kade"))
    assert "Kade recovers 3 strain (rest)." in heard(table.seat("kade"))


def test_each_minion_who_falls_is_told_with_how_many_are_left():
    table = fight(pc(), minions(members=2))

    for _ in range(2):
        table.gm.act("injure", character="guard")

    assert "one falls, and 1 left.\n" in heard(table.seat("kade"))
    assert "one falls, and none are left." in heard(table.seat("kade"))


@pytest.mark.parametrize(("strain", "stays_up"), [(12, True), (11, False)])
def test_strain_from_threat_allows_a_last_stand_as_the_action_ends(strain, stays_up):
    table = fight(pc(strain=strain, talents={"indomitable": 1}), rival())

    does(table, "kade", "attack", weapon="pistol")
    table.gm.rolls("1 threat")
    table.gm.chooses("strain")
    assert table.gm.busy == stays_up
    if stays_up:
        table.seat("kade").chooses("indomitable")

    assert (the(table, "kade").strain, the(table, "kade").down) == (12, False)


def test_a_fall_is_put_down_to_its_cause_when_there_is_no_attacker():
    table = fight(pc(strain=12, talents={"indomitable": 1}), pc("Juno"), rival())
    attacks(table, "1 threat", "strain", "decline")
    table.gm.act("injure", character="juno", injury="dead")

    assert [the(table, who).falls for who in ("kade", "juno")] == [
        ["Threat"],
        ["a Critical Injury"],
    ]
