"""Diver against diver."""

import pytest

from tests.games.cyberdiving.sparring import adds, duel, end_turns, hit_rook, piece, rook
from tests.games.cyberdiving.tables import asked, dive, diver, on, rolls, told


def creeping_up(*programs):
    """Kira has spotted Rook, and he has not spotted her. It is her turn."""
    table = dive(diver(*programs), rook())
    table.seat("rook").act("jack_in")
    return rolls(table, "Rook's eye", "1 vs 20", "Kira's eye", "20 vs 1"), table.seat("kira")


@pytest.mark.parametrize(("dodge", "then"), [(5, ""), (4, "Damage")])
def test_each_throws_their_own_die_and_the_defender_wins_a_tie(dodge, then):
    table, kira, rival = duel(diver("maul"), rook())

    kira.act("attack")
    kira.rolls("10")
    assert "Kira attacks Rook" in told(table, "rook")
    rival.rolls(str(dodge))

    assert asked(table) == then


def test_a_hardware_firewall_is_no_help_against_a_diver():
    table, kira, _ = duel(diver("maul"), rook(mods={"hardware-firewall": 6}))

    kira.act("attack")

    assert adds(rolls(table, "Maul", 10)) == 17


def test_the_attacker_is_not_told_the_defenders_numbers():
    rivals = rook(), rook(on("shield", 3), stats={"wil": 9})

    bare, shielded = (hit_rook(duel(diver("maul"), rival)[0], 5) for rival in rivals)

    assert (piece(bare, "rook").damage, piece(shielded, "rook").damage) == (8, 2)
    assert told(bare, "kira") == told(shielded, "kira")


def test_an_unseen_attacker_hits_once_without_a_roll_and_is_then_seen():
    table, kira = creeping_up("short-blade")
    assert "Kira" not in told(table, "rook")

    kira.act("attack")
    rolls(table, "Damage", 1)
    assert "Kira strikes Rook" in told(table, "rook")

    kira.act("attack")
    assert asked(table) == "Short Blade at Rook"


@pytest.mark.parametrize(
    ("dice", "damage"),
    [(["1 vs 20", "Damage", 6], 12), (["20 vs 1", "at Rook", 20, "Dodge", 1, "Damage", 6], 6)],
)
def test_a_rival_who_notices_a_sniper_can_dodge(dice, damage):
    table, kira = creeping_up(on("pistol"), "snipe")
    kira.act("prepare_snipe")
    rolls(table, "Initiative", 6)

    kira.act("attack", style="snipe")

    assert piece(rolls(table, "Rook's eye", *dice), "rook").damage == damage


def test_a_bot_that_is_deployed_again_has_lost_its_tag():
    table, kira, rival = duel(diver("ghost-bot"), rook("tag"))
    kira.act("deploy")
    end_turns(table, "kira").seat("rook").act("tag", target="kira/ghost-bot")

    kira.act("dismiss")
    table.gm.force("deploy", "kira")
    table.gm.act("put", target="kira/ghost-bot", place="e")

    assert "kira/ghost-bot" not in rival.view.cards


def test_friends_are_not_offered_as_targets():
    table = dive(diver("maul"), diver(name="Juno"))
    table.seat("juno").act("jack_in")

    assert "attack" not in {offer.name for offer in table.seat("kira").offers()}


def test_a_rival_that_the_gm_leaves_alone_fights_back():
    goal = {"destroy": ["Rook"], "get_out": False}
    table = dive(diver(), rivals=[diver("maul", name="Rook")], goal=goal)
    rolls(table, "Rook's eye", "20 vs 1", "Kira's eye", "20 vs 1")

    rolls(table, "Initiative", 1, "Initiative", 6, "Maul at Kira", 20, "Dodge", 1, "Damage", 4)

    assert piece(table, "kira").damage == 7
