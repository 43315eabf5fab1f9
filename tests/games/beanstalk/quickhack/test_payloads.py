"""The fifteen talents that a Quickhack's Advantage can buy."""

import pytest

from nightdeck.games.beanstalk import pool
from tests.games.beanstalk.quickhack.hacks import aims, duel, hacker, hacks, ported, tags
from tests.games.beanstalk.tables import (
    allowed,
    attack_pool,
    attacks,
    chooses,
    does,
    heard,
    nemesis,
    next_turn,
    offers,
    options,
    pc,
    rival,
    rolls,
    skill_pool,
    the,
    waiting_pool,
)


def bought(talent, *others, choices=(), **scenario):
    table = duel(hacker(talent), *others, **scenario)
    return hacks(table, "1s 2a", talent, *choices, quiet=True)


def turns_under(table, status):
    """Of the Guard's next four."""
    turns = 0
    for _ in range(4):
        next_turn(table, "guard")
        turns += the(table, "guard").has(status)
    return turns


def test_daze_disorients_for_three_rounds():
    assert turns_under(bought("daze"), "disoriented") == 3


def test_stagger_staggers_for_one_round():
    assert turns_under(bought("stagger"), "staggered") == 1


def test_trip_knocks_prone():
    assert the(bought("trip"), "guard").has("prone")


def test_neural_stun_is_two_unsoaked_strain():
    assert the(bought("neural-stun", ported(nemesis)), "guard").strain == 2


def test_expose_gives_attacks_on_the_target_two_boost_for_two_rounds():
    table = bought("expose", pc(), ported())

    for dice in ("2a2d2b", "2a2d2b", "2a2d"):
        next_turn(table, "kade")
        assert attack_pool(table) == pool(dice)


def test_overheat_burns_for_the_decks_damage_even_when_that_was_given_up():
    table = bought("overheat", ported(wound_threshold=20))

    assert turns_under(table, "burning") == 3
    assert the(table, "guard").wounds == 3 * 4


def test_lock_up_immobilizes_for_three_rounds_unless_discipline_breaks_it():
    assert turns_under(bought("lock-up"), "immobilized") == 3

    table = bought("lock-up", ported(willpower=4))
    next_turn(table, "guard")
    does(table, "guard", "break_free")
    assert waiting_pool(table) == pool("4a3d")
    rolls(table, "1 success")
    assert not the(table, "guard").has("immobilized")


@pytest.mark.parametrize(("grants", "wounds"), [({}, 4), ({"contagion": 1}, 5)])
def test_contagion_deals_the_hacks_damage_to_those_engaged_with_the_target(grants, wounds):
    clerk = rival("Clerk", engaged_with="Guard")
    table = duel(hacker("contagion"), ported(), clerk, deck={"grants": grants})

    hacks(table, "2s 4a", "contagion")

    assert (the(table, "guard").wounds, the(table, "clerk").wounds) == (4, wounds)
    assert "Being hacked" in tags(table, "clerk")


def test_contagion_has_nothing_to_spread_without_damage():
    table = duel(hacker("contagion"), ported(), rival("Clerk", engaged_with="Guard"))

    aims(table, quiet=True)
    table.gm.rolls("2s 4a")

    assert not {"contagion", "blast"} & options(table.gm).keys()


def test_forget_tells_the_table_what_is_forgotten():
    table = bought("forget")

    table.seat("juno").chooses("write", "that he tried to search me")

    assert "Guard forgets: that he tried to search me" in heard(table.gm)


@pytest.mark.parametrize(("way", "zone"), [("closer-juno", 0), ("away-juno", 1)])
def test_lure_is_one_move_of_the_hackers_choosing(way, zone):
    guard = the(bought("lure", choices=[way]), "guard")

    # Medium to long range takes two maneuvers, so going away is only begun.
    assert (guard.zone, bool(guard.stride)) == (zone, way == "away-juno")


def test_break_cyberware_sunders_implants_and_nothing_else():
    table = duel(hacker("break-cyberware"))
    aims(table, quiet=True)
    table.gm.rolls("1s 4a")

    table.seat("juno").chooses("break-cyberware")
    assert [id for id in options(table.gm) if "sunder" in id] == ["sunder-neuroport"]
    chooses(table, "sunder-neuroport", "sunder-neuroport")

    assert the(table, "guard").items["neuroport"].wear == 3


def test_pain_override_lifts_an_allys_injury_while_they_pay_a_strain_a_turn():
    table = duel(hacker("pain-override"), ported(pc), rival())
    table.gm.act("injure", character="kade", injury="compromised")
    assert skill_pool(table, "cool") == pool("2a3d")

    hacks(table, "1s 2a", "pain-override", target="kade", quiet=True)
    next_turn(table, "kade")
    chooses(table, "override")
    assert (skill_pool(table, "cool"), the(table, "kade").strain) == (pool("2a2d"), 1)

    next_turn(table, "kade")
    chooses(table, "decline")
    assert (skill_pool(table, "cool"), the(table, "kade").strain) == (pool("2a3d"), 1)


@pytest.mark.parametrize(("net", "aware"), [("1 success", False), ("nothing", True)])
def test_false_memory_takes_hacking_against_discipline_and_can_erase_the_hack(net, aware):
    table = duel(hacker("false-memory"), ported(willpower=3, skills={"discipline": 1}))

    hacks(table, "1s 2a", "false-memory", "unnoticed")
    assert waiting_pool(table) == pool("2p1a1c2d")
    rolls(table, net)

    assert bool(offers(table, "guard", "identify_hacker")) == aware


def test_false_memory_can_ride_on_the_quickhacks_own_check():
    table = bought("false-memory", rulings=["false-memory"])

    table.seat("juno").chooses("write", "the door was locked")

    assert not table.gm.busy
    assert "Guard now remembers: the door was locked" in heard(table.gm)


def test_puppet_lets_the_hacker_turn_the_target_on_their_own_side_for_one_turn():
    table = bought("puppet", ported(weapons=["pistol", "rifle"]), rival("Clerk"))
    next_turn(table, "guard")
    assert not [id for id in options(table.seat("juno")) if "rifle" in id]

    table.seat("juno").chooses("attack-clerk-pistol")
    rolls(table, "1 success", "drop-prone")

    assert (the(table, "clerk").wounds, the(table, "guard").has("prone")) == (5, True)
    assert not table.gm.busy
    assert not allowed(table, "guard", "stand_up")
    next_turn(table, "guard")
    assert allowed(table, "guard", "stand_up")


def test_puppet_on_a_player_is_the_gms_to_dictate_and_names_no_hacker():
    table = duel(ported(pc), hacker("puppet", make=rival, name="Guard"))
    next_turn(table, "guard")
    hacks(table, "1s 2a", "puppet", target="kade", quiet=True, who="guard")

    next_turn(table, "kade")
    assert not table.seat("kade").prompts
    table.gm.chooses("done")

    assert not allowed(table, "kade", "attack")
    assert "quickhack" not in heard(table.seat("kade")).lower()


@pytest.mark.parametrize(("net", "down"), [("nothing", True), ("1 success", False)])
def test_system_reset_lasts_until_discipline_beats_the_hackers_hacking(net, down):
    table = bought("system-reset")
    assert the(table, "guard").down

    does(table, "juno", "end_turn")
    assert waiting_pool(table) == pool("2a2c1d")
    rolls(table, net)

    assert the(table, "guard").down == down


def test_system_reset_ends_with_damage_or_with_anybodys_action():
    shot, shaken = (bought("system-reset", pc(), ported()) for _ in range(2))
    for table in (shot, shaken):
        next_turn(table, "kade")

    attacks(shot, "1 success")
    does(shaken, "kade", "rouse")

    assert not the(shot, "guard").down
    assert not the(shaken, "guard").down


def test_contagion_spreads_from_a_target_whom_the_hack_has_felled():
    frail = ported(wound_threshold=2)
    table = duel(hacker("contagion", "daze"), frail, rival("Porter", engaged_with="Guard"))
    aims(table)
    table.gm.rolls("1s 2a")

    assert (the(table, "guard").down, "daze" in options(table.gm)) == (True, False)
    chooses(table, "contagion")
    assert the(table, "porter").wounds == 4 + 1 - 2
