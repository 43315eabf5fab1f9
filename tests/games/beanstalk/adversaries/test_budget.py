"""Power, its estimate, and the encounter budget."""

from itertools import product
from typing import get_args

import pytest

from nightdeck.games.beanstalk.adversaries.casting import designed
from nightdeck.games.beanstalk.adversaries.catalog import Role
from nightdeck.games.beanstalk.adversaries.design import generated
from nightdeck.games.beanstalk.adversaries.power import estimate
from nightdeck.games.beanstalk.adversaries.state import Tier
from tests.games.beanstalk.tables import gun, minions, nemesis, pc, rival, scene

NAMES = ("Kade", "Juno", "Sable", "Ferro")


def rated(combat, social=1, general=1):
    return {"power": {"combat": combat, "social": social, "general": general}}


def party(size=4, equipped=0, **gear):
    return [pc(name, **gear if n < equipped else {}) for n, name in enumerate(NAMES[:size])]


def budgeted(*cast):
    return scene(*cast, budget={"challenge": 10})


def balance(table, axis="combat"):
    each = table.gm.view.workshop.balance[axis]
    return each.power, each.challenge and each.challenge.value


def power(table, who="guard"):
    each = table.gm.view.cards[who].power
    return each.combat, each.social, each.general, each.basis


def test_the_books_rival_and_two_groups_come_to_nine_against_ten():
    foes = rival(**rated(4)), minions("Squad", **rated(3)), minions("Patrol", **rated(2))
    table = budgeted(*party(), *foes)

    assert balance(table) == (9, 10)
    assert table.gm.view.workshop.opponents == 3


@pytest.mark.parametrize("profile", [(3, 1, 1), (1, 4, 2), (2, 2, 4), (4, 3, 2)])
def test_the_books_profiles_each_count_on_their_own_axis(profile):
    table = scene(pc(), rival(**rated(*profile)))

    assert tuple(balance(table, axis)[0] for axis in ("combat", "social", "general")) == profile


def test_there_is_no_challenge_rating_until_the_gm_gives_one_and_then_it_carries_over():
    table = scene()
    assert balance(table)[1] is None

    table.gm.edit("budget.challenge", 6)
    table.gm.next_scene(scene().state)
    assert balance(table)[1] == 6


@pytest.mark.parametrize(
    ("members", "expected"),
    [(1, (2, 1, 2)), (2, (2, 1, 2)), (3, (3, 1, 2)), (4, (3, 1, 2)), (5, (4, 2, 2))],
)
def test_the_size_of_a_group_moves_combat_and_social_but_never_below_one(members, expected):
    assert power(scene(pc(), minions(members=members, **rated(3, 1, 2))))[:3] == expected


def test_secret_adversaries_count_and_reserves_and_the_departed_do_not():
    foes = rival(**rated(2)), rival("Sniper", secret=True, **rated(3)), rival("Cook", **rated(5))
    table = scene(pc(), *foes, reserves=[rival("Backup", **rated(7))])
    table.gm.act("leave", character="cook")

    assert balance(table)[0] == 5


@pytest.mark.parametrize(
    ("gear", "enough"),
    [
        ({"weapons": [gun(damage=8)]}, 3),
        ({"weapons": [gun(skill="melee", damage=4, range="engaged")], "brawn": 4}, 3),
        ({"armor": "light-body-armor"}, 3),
        ({"armor": {"defense": 2}}, 3),
        ({"weapons": ["submachine-gun"]}, 2),
        ({"weapons": [gun(qualities={"linked": 1})]}, 2),
        ({"talents": {"dual-wielder": 1}}, 2),
    ],
)
def test_cr_modifiers_for_gear_raise_a_fight_and_not_a_talk(gear, enough):
    foes = rival(), rival("Porter")
    short, met = (budgeted(*party(4, n, **gear), *foes) for n in (enough - 1, enough))

    assert (balance(short)[1], balance(met)[1], balance(met, "social")[1]) == (10, 11, 10)


@pytest.mark.parametrize(("size", "challenge"), [(2, 10), (3, 11)])
def test_one_adversary_against_three_raises_every_encounter(size, challenge):
    table = budgeted(*party(size), minions(members=6))

    assert (balance(table)[1], balance(table, "social")[1]) == (challenge, challenge)


def test_the_gm_can_overrule_a_modifier_either_way_and_hand_it_back():
    table = budgeted(*party(), rival())
    table.gm.edit("budget.alone", False)
    assert balance(table)[1] == 10

    table.gm.edit("budget.armored", True)
    table.gm.edit("budget.alone", "")
    assert balance(table)[1] == 12


def test_only_the_gm_has_a_workshop():
    assert scene().seat("kade").view.workshop is None


def test_the_estimate_follows_its_documented_sum():
    boss = nemesis(
        "Guard",
        brawn=3, agility=4, willpower=4, presence=4, cunning=4,
        skills={"ranged-heavy": 4, "melee": 2, "coercion": 5, "cool": 3, "stealth": 4},
        talents={"adversary": 3, "mechanical": 1},
        wound_threshold=20, weapons=["rifle"], armor={"soak": 3},
    )  # fmt: skip

    combat = 1 + 2 + 1 + 2 + 1 + 2  # Scores, skill, wounds, damage, armor, Adversary.
    assert power(scene(pc(), boss)) == (combat, 2 + 2, 1 + 1 + 2, "estimated")


def test_the_estimate_is_within_one_of_the_built_power_nine_times_in_ten():
    state, errors = scene().state, []
    for tier, role, seed in product(get_args(Tier), get_args(Role), range(10)):
        made = designed(state, tier, generated(tier, role, seed), "", "")
        guess = estimate(state, made)
        axes = "combat", "social", "general"
        errors += [abs(getattr(guess, axis) - getattr(made.power, axis)) for axis in axes]

    assert sum(error <= 1 for error in errors) > 0.9 * len(errors)


def test_an_estimate_follows_an_edit_until_the_gm_gives_a_figure():
    table = scene()
    table.gm.edit("characters.guard.skills.ranged-light", 4)
    assert power(table) == (3, 1, 1, "estimated")

    table.gm.act("rate_power", adversary="guard", axis="social", level=5)
    assert power(table) == (3, 5, 1, "given")

    table.gm.act("rate_power", adversary="guard")
    assert power(table) == (3, 1, 1, "estimated")


def test_a_weapon_left_at_home_raises_no_challenge_rating():
    guns = {"weapons": ["submachine-gun", "rifle"]}
    carried = scene(*party(2, 2, **guns), rival()).gm.view.workshop.raises
    stashed = scene(*party(2, 2, **guns, in_hand=[], stashed=guns["weapons"]), rival())

    assert [carried[id].worked_out for id in ("big_guns", "multi_hit")] == [True, True]
    assert not any(each.worked_out for each in stashed.gm.view.workshop.raises.values())


def test_a_remote_sysop_adds_to_general_power_and_not_to_a_firefight():
    table = scene(pc(), rival(**rated(4)), rival("Moth", zone="remote", **rated(1, general=3)))

    balance = table.gm.view.workshop.balance

    assert (balance["combat"].power, balance["general"].power) == (4, 1 + 3)
