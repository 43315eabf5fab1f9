import pytest

from nightdeck.games.beanstalk import pool
from tests.games.beanstalk.tables import (
    SCORES,
    allowed,
    attack_pool,
    attacks,
    chooses,
    derived,
    does,
    fight,
    gun,
    injuries,
    nemesis,
    next_turn,
    options,
    pc,
    pool_of,
    refusal,
    rival,
    rolls,
    scene,
    skill_pool,
    the,
    waiting_pool,
)

TABLE = {
    "minor-nick": (1, 5, 1),
    "slowed-down": (6, 10, 1),
    "sudden-jolt": (11, 15, 1),
    "distracted": (16, 20, 1),
    "off-balance": (21, 25, 1),
    "discouraging-wound": (26, 30, 1),
    "stunned": (31, 35, 1),
    "stinger": (36, 40, 1),
    "bowled-over": (41, 45, 2),
    "head-ringer": (46, 50, 2),
    "fearsome-wound": (51, 55, 2),
    "agonizing-wound": (56, 60, 2),
    "slightly-dazed": (61, 65, 2),
    "scattered-senses": (66, 70, 2),
    "hamstrung": (71, 75, 2),
    "overpowered": (76, 80, 2),
    "winded": (81, 85, 2),
    "compromised": (86, 90, 2),
    "at-the-brink": (91, 95, 3),
    "crippled": (96, 100, 3),
    "maimed": (101, 105, 3),
    "horrific-injury": (106, 110, 3),
    "temporarily-disabled": (111, 115, 3),
    "blinded": (116, 120, 3),
    "knocked-senseless": (121, 125, 3),
    "gruesome-injury": (126, 130, 4),
    "bleeding-out": (131, 140, 4),
    "the-end-is-nigh": (141, 150, 4),
    "dead": (151, 200, None),
}


def suffering(injury, **kade):
    """Kade takes the injury in the Guard's turn, and round 2 is about to begin."""
    table = fight(pc(**kade), pc("Doc"), rival())
    next_turn(table, "guard")
    table.gm.act("injure", character="kade", injury=injury)
    return table


def menu_after(table, net):
    does(table, "kade", "attack", weapon=next(iter(the(table, "kade").weapons)))
    table.gm.rolls(net)
    return options(table.gm)


@pytest.mark.parametrize("injury", TABLE)
def test_each_injury_has_its_place_on_the_table(injury):
    lowest, highest, severity = TABLE[injury]
    for total in (lowest, highest):
        table = scene()
        table.gm.act("injure", character="kade")
        table.gm.adjust(tens=10 * (total > 100))

        rolls(table, total - 100 * (total > 100))

        assert injuries(table, "kade") == [injury]
    assert severity in (None, table.game.catalog["injury"][injury].severity)


def test_an_injury_costs_the_weapons_crit_rating_or_a_triumph():
    assert "critical" not in menu_after(fight(), "1s 2a")
    assert menu_after(fight(), "1s 3a")["critical"] == "3 Advantage"
    assert menu_after(fight(), "1s 1tr")["critical"] == "1 Triumph"


def test_a_hit_that_soak_stops_cannot_injure():
    assert "critical" not in menu_after(fight(pc(), rival(brawn=7)), "1s 3a")


@pytest.mark.parametrize(("rulings", "offered"), [([], False), (["crit-on-strain"], True)])
def test_crit_on_strain_needs_the_other_reading(rulings, offered):
    table = fight(pc(weapons=[gun(qualities={"stun-damage": 1})]), nemesis(), rulings=rulings)

    assert ("critical" in menu_after(table, "1s 3a")) == offered


def test_further_triggers_add_ten_to_one_roll():
    table = fight()

    attacks(table, "1s 6a 1tr", "critical", "critical", "critical")
    rolls(table, 30)

    assert (injuries(table, "guard"), table.gm.busy) == (["head-ringer"], False)


def test_each_untreated_injury_adds_ten_even_after_its_effect_has_passed():
    table = fight()
    table.gm.act("injure", character="guard", injury="stunned")
    table.gm.act("injure", character="guard", injury="minor-nick")
    next_turn(table, "kade")

    attacks(table, "1s 3a", "critical")
    rolls(table, 30)

    assert injuries(table, "guard")[-1] == "head-ringer"


def test_crit_order_is_the_bought_one_and_then_the_one_for_going_down():
    table = fight(pc(weapons=[gun(qualities={"vicious": 2})]), nemesis(wounds=10))

    attacks(table, "1s 3a", "critical")
    rolls(table, 49)
    rolls(table, 49)

    assert injuries(table, "guard") == ["fearsome-wound", "slightly-dazed"]


def test_minor_nick_is_one_strain():
    assert the(suffering("minor-nick"), "kade").strain == 1


def test_slowed_down_takes_the_sides_last_slot_once():
    table = suffering("slowed-down")
    does(table, "guard", "end_turn")
    assert "last slot" in refusal(table, "kade", "take_turn")

    next_turn(table, "kade")
    next_turn(table, "guard")
    does(table, "guard", "end_turn")

    assert allowed(table, "kade", "take_turn")


def test_sudden_jolt_drops_what_is_in_hand():
    assert not the(suffering("sudden-jolt"), "kade").weapons["pistol"].in_hand


def free_maneuvers(table):
    next_turn(table, "kade")
    return the(table, "kade").turn.free_maneuvers


def test_distracted_loses_one_turns_free_maneuver():
    table = suffering("distracted")

    assert [free_maneuvers(table), free_maneuvers(table)] == [0, 1]


def test_hamstrung_pays_for_every_maneuver():
    table = suffering("hamstrung")
    assert [free_maneuvers(table), free_maneuvers(table)] == [0, 0]

    does(table, "kade", "aim")

    assert options(table.gm)["strain"] == "2 strain"


@pytest.mark.parametrize(("injury", "dice"), [("off-balance", "2a2d1s"), ("stinger", "2a3d")])
def test_an_injury_to_the_next_check_is_gone_after_it(injury, dice):
    table = suffering(injury)
    next_turn(table, "kade")
    assert attack_pool(table) == pool(dice)

    attacks(table, "nothing")

    assert attack_pool(table) == pool("2a2d")


def test_discouraging_wound_sends_a_story_point_across():
    points = suffering("discouraging-wound").state.story_points

    assert (points.party, points.opposition) == (1, 2)


@pytest.mark.parametrize(
    ("injury", "action", "turns"),
    [
        ("stunned", "attack", [False, True]),
        ("knocked-senseless", "attack", [False, False]),
        ("temporarily-disabled", "aim", [False, False]),
    ],
)
def test_an_injury_that_staggers_or_immobilizes_lasts_as_long_as_it_says(injury, action, turns):
    table = suffering(injury)

    for can in turns:
        next_turn(table, "kade")
        assert allowed(table, "kade", action) == can


def test_bowled_over_is_prone_with_one_strain():
    kade = the(suffering("bowled-over"), "kade")

    assert (kade.has("prone"), kade.strain) == (True, 1)


ONE_SKILL_EACH = ["athletics", "stealth", "medicine", "perception", "vigilance", "cool"]


@pytest.mark.parametrize(
    ("injury", "pools"),
    [
        ("head-ringer", "2d 2d 3d 3d 2d 2d"),
        ("fearsome-wound", "2d 2d 2d 2d 3d 3d"),
        ("agonizing-wound", "3d 3d 2d 2d 2d 2d"),
        ("slightly-dazed", "2d1s " * 6),
        ("compromised", "3d " * 6),
        ("maimed", "2d1s " * 6),
        ("blinded", "2c 2c 2c 2c1d 2c1d 2c"),
    ],
)
def test_a_lasting_injury_burdens_the_checks_that_it_names(injury, pools):
    table = suffering(injury)

    table.gm.act("end_encounter")

    found = [skill_pool(table, skill) for skill in ONE_SKILL_EACH]
    assert found == [pool(f"2a{dice}") for dice in pools.split()]


def test_scattered_senses_rolls_no_boost():
    kade = suffering("scattered-senses").seat("kade")

    assert pool_of(kade.preview(skill="cool", boost=2)) == pool("2a2d")


def overpowering(*spends, kade=None):
    table = fight(kade or pc(), rival(wound_threshold=20))
    does(table, "kade", "aim")
    attacks(table, "1s 5a", "critical", *spends)
    rolls(table, 76)
    return table


def test_overpowered_gives_a_free_attack_with_the_same_pool():
    table = overpowering()

    chooses(table, "again")
    assert waiting_pool(table) == pool("2a2d1b")
    rolls(table, "1 success")

    assert the(table, "guard").wounds == 10


def test_a_boost_bought_before_the_free_attack_is_kept_for_a_check_that_it_can_join():
    table = overpowering("boost")

    chooses(table, "again")
    rolls(table, "nothing")

    assert attack_pool(table) == pool("2a2d1b")


def test_an_empty_gun_gets_no_free_attack():
    assert not overpowering(kade=pc(weapons=[gun(qualities={"limited-ammo": 1})])).gm.busy


def test_winded_cannot_choose_strain():
    table = suffering("winded")
    next_turn(table, "kade")
    does(table, "kade", "aim")

    does(table, "kade", "aim")

    assert list(options(table.gm)) == ["action"]


def test_at_the_brink_costs_two_strain_an_action():
    table = suffering("at-the-brink")
    next_turn(table, "kade")

    does(table, "kade", "aim")
    attacks(table, "nothing")

    assert the(table, "kade").strain == 2


@pytest.mark.parametrize(
    ("limb", "hindered", "spared"),
    [("arm", "ranged-heavy", "stealth"), ("leg", "stealth", "brawl")],
)
def test_crippled_makes_harder_the_skills_that_need_the_limb(limb, hindered, spared):
    table = suffering("crippled")
    table.gm.chooses(limb)

    assert [skill_pool(table, skill).difficulty for skill in (hindered, spared)] == [3, 2]
    assert not table.seat("kade").preview(skill=spared).reminders


def test_crippled_can_be_left_as_a_reminder_beside_the_roll():
    table = scene(rulings=["crippled-limb"])
    table.gm.act("injure", character="kade", injury="crippled")

    assert skill_pool(table, "athletics").difficulty == 2
    assert table.seat("kade").preview(skill="athletics").reminders[0].startswith("Crippled")


@pytest.mark.parametrize(
    ("d10", "lowered"),
    list(enumerate(["brawn"] * 3 + ["agility"] * 3, 1))
    + list(enumerate(["intellect", "cunning", "presence", "willpower"], 7)),
)
def test_horrific_injury_lowers_the_characteristic_that_the_d10_names(d10, lowered):
    table = suffering("horrific-injury")

    rolls(table, d10)

    scores = table.gm.view.cards["kade"].sheet.characteristics
    assert scores == dict.fromkeys(SCORES, 2) | {lowered: 1}


@pytest.mark.parametrize(("injury", "soak"), [("horrific-injury", 2), ("gruesome-injury", 1)])
def test_treatment_gives_back_a_horrific_loss_and_not_a_gruesome_one(injury, soak):
    table = suffering(injury)
    rolls(table, 1)
    assert derived(table, "kade", "soak") == 1

    table.gm.act("remove_value", path="characters.kade.injuries.0")

    assert derived(table, "kade", "soak") == soak


def test_gruesome_injury_stops_at_one():
    table = suffering("gruesome-injury", brawn=1)

    rolls(table, 1)

    assert the(table, "kade").characteristics.brawn == 1


def test_bleeding_out_is_a_wound_and_a_strain_each_turn():
    table = suffering("bleeding-out")

    next_turn(table, "kade")
    next_turn(table, "kade")

    assert (the(table, "kade").wounds, the(table, "kade").strain) == (2, 2)


def test_bleeding_five_past_the_threshold_is_another_injury_and_never_itself():
    table = suffering("bleeding-out")
    table.gm.edit("characters.kade.wounds", 12 + 4)
    next_turn(table, "guard")

    does(table, "guard", "end_turn")
    table.gm.adjust(tens=3)
    rolls(table, 95)
    rolls(table, 40)

    assert injuries(table, "kade") == ["bleeding-out", "head-ringer"]


def test_the_end_is_nigh_kills_as_the_next_round_ends():
    table = suffering("the-end-is-nigh")
    next_turn(table, "guard")
    assert not the(table, "kade").dead

    does(table, "guard", "end_turn")

    assert the(table, "kade").dead


def test_the_end_can_be_treated_in_time():
    table = suffering("the-end-is-nigh")
    next_turn(table, "guard")

    table.gm.act("remove_value", path="characters.kade.injuries.0")
    does(table, "guard", "end_turn")

    assert the(table, "kade").able


def test_the_dead_take_no_turns_and_are_not_woken_by_rest():
    table = suffering("dead", wounds=3)
    assert "out of the fight" in refusal(table, "kade", "take_turn")

    table.gm.act("end_encounter")
    table.gm.act("nights_rest")

    assert (the(table, "kade").down, the(table, "kade").wounds) == (True, 3)
