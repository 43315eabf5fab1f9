"""Packages, the designer and the generator."""

from itertools import product
from typing import get_args

import pytest

from nightdeck.errors import BadInput, Objection
from nightdeck.games.beanstalk.adversaries.catalog import Role
from tests.games.beanstalk.tables import derived, fight, pc, rival, scene, the

TIERS = ("minions", "rival", "nemesis")


def design(tier, *packages, table=None, **more):
    table = table or scene()
    table.gm.act("design_adversary", tier=tier, packages=list(packages), name="Vex", **more)
    return table


def power(table, who="vex"):
    rated = table.gm.view.cards[who].power
    return rated.combat, rated.social, rated.general


def test_power_is_the_sum_of_the_packages():
    table = design("nemesis", "mastermind", "crime-boss", "adversary-2", "noble", "mental-giant")

    assert power(table) == (1 + 2 + 1, 2 + 3 + 1 + 1, 2 + 1)
    assert table.gm.view.cards["vex"].power.basis == "built"


def test_an_axis_is_raised_to_one_only_once_everything_is_added():
    assert power(design("rival", "savant")) == (1, 1, 1)
    assert power(design("rival", "savant", "sniper")) == (1, 1, 3)


@pytest.mark.parametrize(
    ("packages", "profile"),
    [
        (["tough", "soldier", "basic-ranged-warrior"], (3, 1, 1)),
        (["born-leader", "investigator", "tough-skin"], (1, 4, 3)),
        (["jack-of-all-trades", "hacker", "law-enforcement"], (2, 2, 4)),
        (["jack-of-all-trades", "crime-boss", "tough-skin", "parry-3"], (4, 4, 2)),
    ],
)
def test_packages_make_a_fighter_a_talker_a_technician_and_a_boss(packages, profile):
    assert power(design("rival", *packages)) == profile


@pytest.mark.parametrize(
    ("tier", "array", "wounds", "strain"),
    [
        ("minions", "tough", 5, 0),
        ("minions", "smart", 3, 0),
        ("rival", "skilled-warrior", 8 + 4, 0),
        ("nemesis", "mastermind", 12 + 3, 10 + 5),
    ],
)
def test_thresholds_follow_the_tier_and_the_characteristics(tier, array, wounds, strain):
    vex = the(design(tier, array), "vex")

    assert (vex.wound_threshold, vex.strain_threshold) == (wounds, strain)


def test_defense_packages_add_to_the_thresholds():
    table = design("nemesis", "very-tough", "savvy")

    assert derived(table, "vex", "wound_threshold") == 12 + 2 + 10
    assert derived(table, "vex", "strain_threshold") == 10 + 2 + 5


def test_of_two_packages_with_a_skill_the_higher_rank_stands():
    assert the(design("rival", "crime-boss", "cop"), "vex").skills["coercion"] == 5


@pytest.mark.parametrize(
    ("equipment", "skill"),
    [
        ("noble", "ranged-light"),
        ("basic-ranged-warrior", "ranged-heavy"),
        ("heavy-ranged-warrior", "gunnery"),
    ],
)
def test_ranged_is_the_skill_of_the_gun_carried(equipment, skill):
    assert the(design("rival", "sniper", equipment), "vex").skills[skill] == 5


def test_a_hacker_has_both_computer_skills_and_a_rig():
    vex = the(design("rival", "hacker"), "vex")

    assert (vex.skills["hacking"], vex.skills["sysops"], vex.rig.computer) == (5, 5, "portable-rig")


@pytest.mark.parametrize(
    ("tier", "packages", "complaint"),
    [
        ("minions", ["hardy", "dodgy"], "1 defense package at most"),
        ("nemesis", ["hardy", "dodgy", "savvy"], "others 2"),
        ("rival", ["savvy"], "only a nemesis"),
        ("rival", ["tough", "smart"], "Tough and Smart do not go together"),
        ("rival", ["adversary-1", "adversary-3"], "Keep one"),
    ],
)
def test_a_design_that_breaks_a_limit_is_refused_until_the_gm_insists(tier, packages, complaint):
    table = scene()
    with pytest.raises(Objection, match=complaint):
        design(tier, *packages, table=table)

    table.gm.force("design_adversary", None, {"tier": tier, "packages": packages, "name": "Vex"})
    assert the(table, "vex").kind == tier


def test_an_unknown_package_is_refused_with_a_suggestion():
    with pytest.raises(BadInput, match="did you mean 'sniper'"):
        design("rival", "snipper")


def test_every_package_can_be_taken_by_itself():
    workshop = scene().gm.view.workshop
    choices = workshop.draft("nemesis", "", "", "").choices

    assert len(choices) == 10 + 6 + 16 + 9 + 6
    for id, choice in choices.items():
        assert choice.gives
        assert workshop.draft("nemesis", id, "", "").card.power.packages == [id]


def test_tapping_another_array_replaces_the_first_and_nonsense_is_ignored():
    draft = scene().gm.view.workshop.draft("rival", "tough cop nonsense cop", " ", "")

    assert (draft.card.name, draft.packages) == ("Cop", ["tough", "cop"])
    assert draft.choices["smart"].toggled == ["cop", "smart"]
    assert draft.choices["cop"].toggled == ["tough"]


def test_a_design_is_kept_for_later_scenes_unharmed():
    table = design("minions", "cop", table=fight(), members=5)
    table.gm.edit("characters.vex.wounds", 3)
    table.gm.next_scene(scene(pc(), rival("Porter")).state)

    assert "vex" not in table.state.characters
    table.gm.act("add_kept", adversary="vex")
    assert (the(table, "vex").members, the(table, "vex").wounds) == (3, 0)


def test_a_design_never_overwrites_another_and_is_not_kept_twice():
    table = design("rival", "cop", to="kept")
    design("rival", "cop", table=table, to="kept")
    design("rival", "spy", table=table, to="kept")

    assert [kept.name for kept in table.state.kept.values()] == ["Vex", "Vex 2"]
    assert list(table.state.characters) == ["kade", "guard"]


@pytest.mark.parametrize(("tier", "role"), list(product(TIERS, get_args(Role))))
def test_the_generator_builds_within_the_limits(tier, role):
    table = scene()
    table.gm.act("generate_adversary", tier=tier, role=role, seed=len(role))
    made = list(table.state.characters.values())[-1]

    assert (made.kind, made.power.basis) == (tier, "built")
    assert made.skills
    assert made.weapons
    assert not table.gm.view.workshop.draft(tier, " ".join(made.power.packages), "", "").faults


def test_the_generator_follows_its_seed():
    def generated(seed):
        table = scene()
        table.gm.act("generate_adversary", tier="nemesis", role="shooter", seed=seed)
        return tuple(list(table.state.characters.values())[-1].power.packages)

    assert generated(1) == generated(1)
    assert len({generated(seed) for seed in range(5)}) > 2
