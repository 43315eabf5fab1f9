import pytest

from nightdeck.games.beanstalk import pool
from tests.games.beanstalk.combat.fights import menu_after, points, wounds
from tests.games.beanstalk.tables import (
    allowed,
    attack_pool,
    attacks,
    chooses,
    does,
    fight,
    gun,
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
    the,
    waiting_pool,
)


def shooter(talent, *others, rulings=(), **profile):
    kade = pc(weapons=[gun(**profile)], talents={talent: 1})
    return fight(kade, *others or [nemesis(wound_threshold=30)], rulings=rulings)


def test_hamstring_shot_halves_damage_before_soak_and_immobilizes_for_a_turn():
    table = shooter("hamstring-shot")

    attacks(table, "3 successes", action="hamstring_shot")
    assert wounds(table) == 9 // 2 - 2
    assert the(table, "kade").turn.action_used

    next_turn(table, "guard")
    assert not allowed(table, "guard", "move")
    next_turn(table, "guard")
    assert allowed(table, "guard", "move")


def test_hamstring_shot_that_misses_holds_nobody():
    table = shooter("hamstring-shot")

    attacks(table, "nothing", action="hamstring_shot")

    assert not the(table, "guard").statuses


@pytest.mark.parametrize(
    ("talents", "draws", "gains"),
    [({}, False, True), ({}, True, False), ({"quick-draw": 1}, True, True)],
)
def test_tactical_focus_adds_an_advantage_unless_a_maneuver_drew_something(talents, draws, gains):
    kade = pc(
        weapons=["rifle", "pistol"], in_hand=["rifle"], talents={"tactical-focus": 1} | talents
    )
    table = fight(kade, rival())
    if draws:
        does(table, "kade", "draw")

    assert ("notice" in menu_after(table, "nothing")) == gains


@pytest.mark.parametrize(
    ("held", "gains"), [(["pistol"], True), (["pistol", "monoblade"], False), (["rifle"], False)]
)
def test_two_handed_stance_adds_an_advantage_to_a_lone_light_weapon(held, gains):
    table = fight(pc(weapons=held, in_hand=held, talents={"two-handed-stance": 1}), rival())

    assert ("notice" in menu_after(table, "nothing")) == gains


@pytest.mark.parametrize(
    ("zone", "dice"), [("Hall", 2), ("Stairs", 2), ("Gallery", 2), ("Roof", 5)]
)
def test_eagle_eyes_makes_long_and_extreme_shots_average(zone, dice):
    table = shooter("eagle-eyes", rival(zone=zone))

    assert attack_pool(table).difficulty == dice
    assert not offers(table, "kade", "eagle_eyes")


def test_eagle_eyes_as_published_adds_a_band_for_one_turn_an_encounter():
    table = shooter(
        "eagle-eyes", rival(zone="Stairs"), range="medium", rulings=["talent-eagle-eyes"]
    )
    assert not allowed(table, "kade", "attack")

    does(table, "kade", "eagle_eyes")
    assert allowed(table, "kade", "attack")
    assert attack_pool(table) == pool("2a3d")

    next_turn(table, "kade")
    assert not allowed(table, "kade", "attack")
    assert not allowed(table, "kade", "eagle_eyes")


@pytest.mark.parametrize(("steady", "dice", "strain"), [(True, "2a2d", 4), (False, "2a3d", 0)])
def test_hold_it_steady_trades_auto_fires_difficulty_for_strain(steady, dice, strain):
    table = shooter("hold-it-steady", qualities={"auto-fire": 1})

    does(table, "kade", "auto_fire")
    if steady:
        table.seat("kade").chooses("hold-it-steady")
    assert waiting_pool(table) == pool(dice)
    rolls(table, "1 success, 4 advantage", "auto-fire", "auto-fire")

    assert the(table, "kade").strain == strain


def under_fire(action, net, rulings=()):
    guard = rival(weapons=["submachine-gun"])
    table = fight(pc(talents={"forgot-to-count": 1}), pc("Doc"), guard, rulings=rulings)
    next_turn(table, "guard")
    does(table, "guard", action, weapon="submachine-gun", target="doc")
    table.gm.rolls(net)
    return table


@pytest.mark.parametrize(
    ("action", "net", "rulings"),
    [("auto_fire", "1 triumph", []), ("attack", "2 threat", ["talent-forgot-to-count"])],
)
def test_forgot_to_count_spends_a_foes_symbols_to_empty_their_gun(action, net, rulings):
    table = under_fire(action, net, rulings)

    table.seat("kade").chooses("forgot-to-count")

    assert the(table, "guard").weapons["submachine-gun"].empty
    assert not table.gm.busy


@pytest.mark.parametrize(("action", "net"), [("attack", "1 triumph"), ("auto_fire", "2 threat")])
def test_forgot_to_count_needs_auto_fire_and_a_triumph(action, net):
    assert not under_fire(action, net).seat("kade").prompts


def grenadier(rulings=()):
    others = nemesis(), nemesis("Clerk", engaged_with="Guard")
    table = shooter("grenadier", *others, qualities={"blast": 5}, rulings=rulings)
    table.gm.force("take_cover", "clerk")
    return table


def test_grenadier_strips_cover_from_those_in_the_blast():
    table = grenadier()
    assert "grenadier" not in menu_after(table, "1 success, 3 advantage")

    chooses(table, "blast", "grenadier")

    assert not the(table, "clerk").has("in-cover")


def test_grenadier_as_published_sets_off_blast_for_a_story_point():
    table = grenadier(["talent-grenadier"])
    menu_after(table, "3 advantage")

    table.seat("kade").chooses("grenadier")

    assert (wounds(table), wounds(table, "clerk"), points(table)) == (3, 3, (0, 2))
    assert "blast" not in options(table.gm)


def test_trick_of_the_light_buys_one_more_hit_near_the_target():
    others = nemesis(), nemesis("Clerk"), nemesis("Sniper", zone="Stairs")
    table = shooter("trick-of-the-light", *others, laser=True)
    assert menu_after(table, "2 successes, 2 advantage")["trick-of-the-light"] == "1 Advantage"

    table.gm.chooses("trick-of-the-light")
    assert list(options(table.gm)) == ["guard", "clerk"]
    table.gm.chooses("clerk")

    assert wounds(table, "clerk") == 6 + 2 - 2
    assert "trick-of-the-light" not in options(table.gm)


def test_trick_of_the_light_needs_a_laser():
    table = shooter("trick-of-the-light")

    assert "trick-of-the-light" not in menu_after(table, "1 success, 1 advantage")


def test_deadeye_spends_a_triumph_to_choose_any_injury_that_the_roll_could_give():
    table = shooter("deadeye", qualities={"vicious": 5})
    assert "deadeye" not in menu_after(table, "1 success, 1 triumph, 3 advantage")
    chooses(table, "critical", "deadeye")

    table.gm.rolls("20")
    choices = list(options(table.gm))
    table.gm.chooses("maimed")

    # The d100 with Vicious 5 runs from 6 to 105. What was rolled comes last, for a skip.
    assert (choices[0], choices[-2], choices[-1]) == ("maimed", "slowed-down", "off-balance")
    assert injuries(table, "guard") == ["maimed"]


def test_deadeye_is_not_used_up_by_a_minion_who_falls_first():
    kade = pc(weapons=[gun(damage=3, qualities={"auto-fire": 1})], talents={"deadeye": 1})
    table = fight(kade, minions(), nemesis("Boss"))

    spends = "critical", "auto-fire", "boss", "critical-boss", "deadeye"
    attacks(table, "1 success, 8 advantage, 1 triumph", *spends, action="auto_fire")
    table.gm.rolls("20")
    table.gm.chooses("crippled")

    assert injuries(table, "boss") == ["crippled"]


def test_hamstring_shot_halves_its_own_damage_and_not_that_of_a_burn():
    kade = pc(weapons=[gun(qualities={"burn": 1})], talents={"hamstring-shot": 1})
    table = fight(kade, nemesis())

    attacks(table, "2 success, 2 advantage", "burn", action="hamstring_shot")
    next_turn(table, "guard")

    assert wounds(table) == (8 // 2 - 2) + 6


def test_hold_it_steady_buys_no_more_hits_once_its_strain_fells_the_shooter():
    smg = gun(damage=2, qualities={"auto-fire": 1})
    table = fight(pc(strain=11, weapons=[smg], talents={"hold-it-steady": 1}), pc("Doc"), nemesis())
    does(table, "kade", "auto_fire", target="guard")
    table.seat("kade").chooses("hold-it-steady")
    table.gm.rolls("1 success, 4 advantage")

    table.gm.chooses("auto-fire")

    assert the(table, "kade").down
    assert "auto-fire" not in options(table.gm)


def test_suppressing_fire_out_of_turn_leaves_the_next_turn_its_attack():
    doc = pc("Doc", talents={"suppressing-fire": 1})
    table = fight(pc(talents={"field-commander": 1}), doc, rival())
    does(table, "kade", "field_commander")
    rolls(table, "1 success", "maneuver")

    does(table, "doc", "suppressing_fire")
    next_turn(table, "doc")

    assert allowed(table, "doc", "attack", weapon="pistol", target="guard")


def test_deadeye_as_published_swaps_within_a_severity_for_two_strain():
    table = shooter("deadeye", rulings=["talent-deadeye"])
    attacks(table, "1 success, 3 advantage", "critical")

    table.gm.rolls("3")
    table.seat("kade").chooses("deadeye")
    assert len(options(table.gm)) == 8
    table.gm.chooses("stunned")

    assert (injuries(table, "guard"), the(table, "kade").strain) == (["stunned"], 2)


def test_suppressing_fire_upgrades_the_shots_of_a_foe_a_rank_and_takes_the_turns_attack():
    table = shooter("suppressing-fire", rival(), rival("Clerk"))

    does(table, "kade", "suppressing_fire")
    chooses(table, "guard")
    assert "Suppressing Fire" in refusal(table, "kade", "attack")

    next_turn(table, "kade")
    assert allowed(table, "kade", "attack")
    assert attack_pool(table, "guard", "kade") == pool("2a1c1d")
    assert attack_pool(table, "clerk", "kade") == pool("2a2d")
    next_turn(table, "guard")
    assert attack_pool(table, "guard", "kade") == pool("2a2d")


def test_suppressing_fire_cannot_follow_an_attack():
    table = shooter("suppressing-fire")

    attacks(table, "nothing")

    assert "no attack" in refusal(table, "kade", "suppressing_fire")


@pytest.mark.parametrize(
    ("table", "reason"),
    [
        (lambda: shooter("suppressing-fire", rival(zone="Gallery")), "within long range"),
        (lambda: shooter("suppressing-fire", skill="melee"), "ranged weapon"),
    ],
)
def test_suppressing_fire_needs_a_gun_and_a_foe_in_range(table, reason):
    assert reason in refusal(table(), "kade", "suppressing_fire")


def test_a_despair_that_has_emptied_the_gun_does_not_also_send_the_shot_astray():
    cast = pc(talents={"forgot-to-count": 1}), rival(), rival("Clerk", engaged_with="Kade")
    table = fight(*cast, rulings=["talent-forgot-to-count"])
    next_turn(table, "guard")

    attacks(table, "1 success, 1 despair", "forgot-to-count", who="guard", target="kade")

    assert (wounds(table, "kade"), wounds(table, "clerk")) == (5, 0)


def test_deadeye_reaches_down_to_what_a_roll_of_one_would_give():
    """With Vicious 4 that is 5, the top of Minor Nick."""
    table = shooter("deadeye", qualities={"vicious": 4})
    attacks(table, "1 success, 1 triumph, 3 advantage", "critical", "deadeye")

    table.gm.rolls("20")

    assert "minor-nick" in options(table.gm)
