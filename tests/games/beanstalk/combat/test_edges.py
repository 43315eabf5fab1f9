"""Checks, harm and turns at their edges, and what each seat is told of them."""

from fractions import Fraction

import pytest

from nightdeck.engine.table import Table
from nightdeck.errors import BadInput, Objection
from nightdeck.games.beanstalk import pool
from nightdeck.games.beanstalk.effects import Effect, Modifier
from nightdeck.games.beanstalk.game import GAME
from tests.games.beanstalk.tables import (
    attack_pool,
    attacks,
    build,
    does,
    fight,
    gun,
    heard,
    injuries,
    nemesis,
    next_turn,
    offers,
    pc,
    rival,
    roll_initiative,
    rolls,
    scene,
    skill_pool,
    the,
)

STUNNER = pc(weapons=[gun(qualities={"stun-damage": 1})])


def under(effect):
    state = build(pc(), rival(), rival("Dog"))
    state.characters["kade"].effects.append(effect)
    table = roll_initiative(Table.start(GAME, state, seed=1))
    does(table, "kade", "take_turn")
    return table


def test_dice_against_one_character_apply_to_no_other():
    table = under(Effect("An opening", dice=Modifier(boost=1), versus="guard"))

    assert attack_pool(table, target="guard") == pool("2a2d1b")
    assert attack_pool(table, target="dog") == skill_pool(table, "cool") == pool("2a2d")


def test_a_loose_check_has_no_dice_that_it_would_use_up():
    table = under(Effect("A tip", dice=Modifier(boost=1), once=True))

    assert (attack_pool(table), skill_pool(table, "cool")) == (pool("2a2d1b"), pool("2a2d"))


def test_a_boost_passed_on_waits_for_an_allys_action():
    state = build(pc(), pc("Doc"), rival(), rival("Dog"), rival("Spy", secret=True))
    state.passed_boosts = ["doc", "dog"]
    table = roll_initiative(Table.start(GAME, state, seed=1))

    assert attack_pool(table) == attack_pool(table, "guard", "kade") == pool("2a2d1b")
    assert attack_pool(table, "doc") == attack_pool(table, "spy", "kade") == pool("2a2d")
    assert skill_pool(table, "cool") == pool("2a2d")


def test_triumph_and_despair_are_each_one_face_in_twelve():
    kade = scene(pc(skills={"cool": 1})).seat("kade")
    chances = dict(kade.preview(skill="cool", upgrade_difficulty=2).chances)

    assert chances["Triumph"] == Fraction(1, 12)
    assert chances["Despair"] == 1 - Fraction(11, 12) ** 2


def test_a_roll_names_the_scores_of_the_party_alone():
    table = scene()

    def source(who):
        return table.gm.preview(who=who, skill="cool").parts[0].source

    assert (source("kade"), source("guard")) == ("Presence 2, Cool 0", "Cool")


@pytest.mark.parametrize(("face", "injury"), [(40, "distracted"), (41, "off-balance")])
def test_durable_moves_the_edge_of_a_band_by_ten_a_rank(face, injury):
    table = fight(pc(), nemesis(talents={"durable": 2}))
    attacks(table, "1 success, 3 advantage", "critical")
    table.gm.rolls(str(face))

    assert injuries(table, "guard") == [injury]


def test_a_gruesome_injury_takes_one_point_and_is_told_to_all():
    table = scene(pc(brawn=4), pc("Doc"))
    table.gm.act("injure", character="kade", injury="gruesome-injury")
    rolls(table, 1)

    assert (the(table, "kade").characteristics.brawn, the(table, "kade").falls) == (3, [])
    assert "Kade suffers Gruesome Injury." in heard(table.seat("doc"))
    assert "Kade loses 1 Brawn." in heard(table.seat("doc"))


def test_a_hit_that_soak_stops_is_no_harm_at_all():
    for attacker in (pc(), STUNNER):
        table = fight(attacker, nemesis(brawn=7))
        attacks(table, "1 success")

        assert "suffers" not in heard(table.gm)


@pytest.mark.parametrize(
    ("attacker", "exact", "plain"),
    [
        (pc(), "Guard suffers 5 wounds", "Guard is hurt."),
        (STUNNER, "Guard suffers 5 strain", "Guard suffers strain."),
    ],
)
def test_players_see_that_a_foe_is_harmed_and_the_gm_by_how_much(attacker, exact, plain):
    table = fight(attacker, nemesis())
    attacks(table, "1 success")

    assert exact in heard(table.gm)
    assert exact not in heard(table.seat("kade"))
    assert plain in heard(table.seat("kade"))


@pytest.mark.parametrize(
    ("kade", "guard", "fate"),
    [
        (STUNNER, nemesis(strain=8), "is incapacitated"),
        (STUNNER, rival(wounds=8), "is defeated"),
        (pc(), rival(wounds=8), "is defeated"),
    ],
)
def test_a_fall_is_told_once_and_put_down_to_the_attacker(kade, guard, fate):
    table = fight(kade, guard, rival("Dog"))
    attacks(table, "1 success")
    next_turn(table, "kade")

    assert heard(table.seat("kade")).count(f"Guard {fate}.") == 1
    assert the(table, "guard").falls == ["Kade"]


def test_waking_is_told():
    table = scene(pc(strain=13), pc("Doc"))
    table.gm.edit("characters.kade.strain", 11)

    assert heard(table.seat("doc")).endswith("Kade wakes.")


def test_turns_and_rounds_cannot_be_ended_before_they_begin():
    table = scene()

    assert not offers(table, "kade", "end_turn")
    assert "next_round" not in [offer.name for offer in table.gm.offers()]


def test_one_point_past_soak_is_past_soak():
    # A Pistol's 6 and one Success against soak 6, so any hit gets through.
    table = fight(pc(), nemesis(brawn=6))
    attack = next(offer for offer in table.gm.offers("kade") if offer.name == "attack")
    chances = dict(attack.check.chances)

    assert chances["Gets past soak"] == chances["Success"]


def test_a_player_types_no_more_threat_than_the_difficulty_dice_can_show():
    kade = scene(pc(presence=4)).seat("kade")
    kade.check("2 threat", skill="cool", difficulty=1)

    with pytest.raises(BadInput, match="cannot show"):
        kade.check("3 threat", skill="cool", difficulty=1)


def test_a_round_waits_for_whoever_has_not_begun_a_turn():
    table = roll_initiative(scene())

    with pytest.raises(Objection, match="yet to act"):
        table.gm.act("next_round")


def test_a_hit_that_only_disables_spoils_no_aim_and_ends_no_berserk():
    table = fight(pc(wounds=12, talents={"berserk": 1}), rival())
    does(table, "kade", "berserk")
    next_turn(table, "kade")
    does(table, "kade", "aim")
    next_turn(table, "guard")

    attacks(table, "1 success, 3 advantages", "disable", who="guard", target="kade")

    kade = the(table, "kade")
    assert (kade.able, kade.strain, kade.aimed, kade.has("berserk")) == (True, 0, 1, True)
