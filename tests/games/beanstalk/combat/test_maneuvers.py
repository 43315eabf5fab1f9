import pytest

from nightdeck.games.beanstalk import pool
from tests.games.beanstalk.tables import (
    allowed,
    attack_pool,
    attacks,
    brawl,
    chooses,
    derived,
    does,
    fight,
    next_turn,
    pc,
    refusal,
    rival,
    the,
)


def defenses(table):
    return derived(table, "kade", "melee_defense"), derived(table, "kade", "ranged_defense")


@pytest.mark.parametrize(
    ("maneuver", "once", "twice"),
    [("aim", "2a2d1b", "2a2d2b"), ("call_shot", "2a2d2s", "2a2d1s")],
)
def test_a_second_aim_improves_on_the_first_and_a_third_is_refused(maneuver, once, twice):
    table = fight()

    does(table, "kade", maneuver)
    assert attack_pool(table) == pool(once)
    next_turn(table, "kade")
    does(table, "kade", maneuver)
    assert attack_pool(table) == pool(twice)

    assert "third Aim" in refusal(table, "kade", maneuver)


@pytest.mark.parametrize(
    ("action", "arguments"),
    [
        ("move", {"way": "away"}),
        ("take_cover", {}),
        ("use_skill", {}),
        ("attack", {"weapon": "pistol"}),
    ],
)
def test_an_aim_is_gone_after_any_other_maneuver_or_action(action, arguments):
    table = fight()
    does(table, "kade", "aim")
    next_turn(table, "kade")

    does(table, "kade", action, **arguments)
    if table.gm.busy:
        table.gm.rolls("nothing")

    assert attack_pool(table).boost == 0


@pytest.mark.parametrize(("brawn", "boosts"), [(2, 0), (7, 1)])
def test_an_aim_is_lost_only_to_wounds_past_soak(brawn, boosts):
    table = fight(pc(brawn=brawn), rival())
    does(table, "kade", "aim")
    next_turn(table, "guard")

    attacks(table, "1 success", who="guard", target="kade")

    assert attack_pool(table).boost == boosts


def test_a_rival_who_strains_for_a_second_aim_keeps_the_first():
    table = fight()
    next_turn(table, "guard")
    does(table, "guard", "aim")

    does(table, "guard", "aim")
    chooses(table, "strain")

    assert (the(table, "guard").wounds, attack_pool(table, "guard", "kade").boost) == (2, 2)


def test_assist_boosts_an_engaged_allys_next_check():
    table = fight(pc(engaged_with="Doc"), pc("Doc"), pc("Sable"), rival())
    assert "engaged" in refusal(table, "kade", "assist", ally="sable")

    does(table, "kade", "assist", ally="doc")

    assert attack_pool(table, "doc") == pool("2a2d1b")


def test_a_guarded_stance_trades_a_setback_for_melee_defense_through_next_turn():
    table = brawl()

    does(table, "kade", "guarded_stance")
    next_turn(table, "kade")
    assert (defenses(table), attack_pool(table)) == ((1, 0), pool("2a2d1s"))

    does(table, "kade", "end_turn")
    assert (defenses(table), attack_pool(table)) == ((0, 0), pool("2a2d"))


def test_cover_is_ranged_defense_until_one_moves():
    table = fight()

    does(table, "kade", "take_cover")
    next_turn(table, "kade")
    assert defenses(table) == (0, 1)

    does(table, "kade", "move", way="closer")
    assert defenses(table) == (0, 0)


def test_dropping_prone_and_standing_are_a_maneuver_each():
    table = fight()

    does(table, "kade", "drop_prone")
    assert the(table, "kade").has("prone")
    does(table, "kade", "stand_up")
    chooses(table, "strain")

    assert not the(table, "kade").has("prone")
    assert the(table, "kade").turn.maneuvers_taken == 2


def test_a_weapon_is_drawn_before_it_is_used():
    table = fight(pc(in_hand=[]), rival())

    does(table, "kade", "draw")

    assert allowed(table, "kade", "attack", weapon="pistol")


@pytest.mark.parametrize(
    ("maneuver", "arguments", "told"),
    [
        ("mount", {}, "Kade mounts."),
        ("stow", {}, "Kade stows the Pistol."),
        ("interact", {"note": "bars the door"}, "Kade: bars the door"),
    ],
)
def test_the_plain_maneuvers_are_told_and_counted(maneuver, arguments, told):
    table = fight()

    does(table, "kade", maneuver, **arguments)

    assert table.gm.feed()[0].text == told
    assert the(table, "kade").turn.free_maneuvers == 0
