import pytest

from nightdeck import Objection
from nightdeck.games.beanstalk import pool
from tests.games.beanstalk.tables import (
    allowed,
    attacks,
    does,
    fight,
    heard,
    nemesis,
    next_turn,
    offers,
    pc,
    pool_of,
    refusal,
    rival,
    roll_initiative,
    scene,
    sysop,
    the,
)


def order(table):
    return [slot.rolled_by for slot in table.state.slots]


def passes(table, *characters):
    for who in characters:
        does(table, who, "take_turn")
        does(table, who, "end_turn")


def test_the_ready_roll_a_simple_cool_check_and_the_rest_vigilance():
    table = scene(pc(presence=3), rival(willpower=4))

    table.gm.act("roll_initiative", ready="party")

    assert [(prompt.question, pool_of(prompt.check)) for prompt in table.gm.prompts] == [
        ("Initiative (Cool)", pool("3a")),
        ("Initiative (Vigilance)", pool("4a")),
    ]


def test_slots_rank_by_success_then_advantage_then_players_first():
    table = scene(rival(), rival("Boss"), pc(), pc("Doc"))

    roll_initiative(table, kade="1s 3a", doc="2s", guard="1s 3a", boss="2s 1a")

    assert order(table) == ["boss", "doc", "kade", "guard"]


def test_failure_and_threat_rank_as_nothing():
    table = roll_initiative(scene(), kade="2 failures, 2 threat", guard="nothing")

    assert order(table) == ["kade", "guard"]


def test_a_slot_belongs_to_the_side_and_not_to_whoever_rolled_it():
    table = roll_initiative(scene(pc(), pc("Doc"), rival()), kade="3s", guard="2s")

    passes(table, "doc")
    assert "other side" in refusal(table, "kade", "take_turn")
    passes(table, "guard")

    assert "has acted" in refusal(table, "doc", "take_turn")
    assert allowed(table, "kade", "take_turn")


def test_two_players_cannot_both_claim_one_slot():
    table = fight(pc(), pc("Doc"), rival())

    with pytest.raises(Objection, match="Kade has this slot"):
        does(table, "doc", "take_turn")


def test_the_last_turn_begins_the_next_round():
    table = roll_initiative(scene())

    passes(table, "kade", "guard")

    assert table.state.round == 2
    assert allowed(table, "kade", "take_turn")


def test_a_triumph_on_initiative_is_a_maneuver_before_anyone_acts():
    table = roll_initiative(scene(), kade="1 success, 1 triumph", guard="2s")

    does(table, "kade", "take_cover")

    assert the(table, "kade").has("in-cover")
    assert not allowed(table, "kade", "aim")


def test_the_slot_of_someone_who_falls_is_skipped():
    table = fight(pc(), rival(wound_threshold=4), rival("Boss"))
    attacks(table, "1 success")
    does(table, "kade", "end_turn")

    passes(table, "boss")

    assert table.state.round == 2


def test_falling_in_ones_own_turn_passes_the_turn_on():
    table = fight(pc(strain=12), pc("Doc"), rival())

    attacks(table, "1 threat", "strain")

    assert allowed(table, "doc", "take_turn")


def test_the_gm_begins_the_next_round_when_its_last_actor_falls():
    table = fight()
    next_turn(table, "guard")
    with pytest.raises(Objection, match="yet to act"):
        table.gm.act("next_round")

    table.gm.edit("characters.guard.wounds", 13)
    table.gm.act("next_round")

    assert table.state.round == 2


def test_an_extra_turn_from_the_gm_costs_no_ally_their_slot():
    table = fight(pc(), pc("Doc"), rival())
    does(table, "kade", "end_turn")

    table.gm.force("take_turn", "kade")
    does(table, "kade", "end_turn")

    assert allowed(table, "doc", "take_turn")


def test_a_turn_taken_out_of_order_leaves_the_other_side_its_slot():
    table = roll_initiative(scene(), guard="2s")

    table.gm.force("take_turn", "kade")
    does(table, "kade", "end_turn")

    assert (table.state.round, allowed(table, "guard", "take_turn")) == (1, True)


def test_a_secret_turn_opens_as_the_order_passes_it_and_holds_nobody_up():
    table = roll_initiative(scene(pc(), pc("Doc"), sysop()), kade="3s", moth="2s")
    assert not the(table, "moth").turn

    passes(table, "kade")

    assert the(table, "moth").turn
    assert allowed(table, "doc", "take_turn")


def test_an_ambusher_who_ends_their_turn_does_not_end_the_round_under_a_player():
    table = roll_initiative(scene(pc(), rival(secret=True)), guard="2s")
    does(table, "kade", "take_turn")
    attacks(table, "nothing", who="guard", target="kade")

    does(table, "guard", "end_turn")
    assert (table.state.round, the(table, "guard").secret) == (1, False)

    does(table, "kade", "end_turn")
    assert table.state.round == 2


def test_one_character_can_be_ready_when_the_rest_are_not():
    table = scene(pc(), pc("Doc"), rival())
    table.gm.edit("characters.doc.ready", True)
    table.gm.act("roll_initiative")
    skills = {prompt.who: prompt.question for prompt in table.gm.prompts}
    assert skills["doc"] == "Initiative (Cool)"
    assert skills["kade"] == skills["guard"] == "Initiative (Vigilance)"


def test_no_player_is_seen_to_wait_for_a_secret_initiative_roll():
    table = scene(pc(), sysop())
    kade = table.seat("kade")
    table.gm.act("roll_initiative")
    assert (kade.busy, kade.feed()) == (False, [])
    table.gm.rolls("nothing")
    kade.rolls("nothing")
    assert (kade.busy, kade.view.round) == (False, 1)


def test_the_defeated_win_their_side_no_slot_in_the_next_fight_until_one_is_patched_up():
    table = scene(pc(), rival(), rival("Clerk", wounds=13), nemesis("Boss", wounds=13))

    roll_initiative(table, clerk="3 successes")
    assert [slot.rolled_by for slot in table.state.slots] == ["kade", "guard", "boss"]

    table.gm.edit("characters.clerk.wounds", 0)
    table.gm.force("next_round")
    assert table.state.slots[-1].rolled_by == "clerk"


def test_a_latecomer_rolls_for_a_slot_of_their_own_from_the_next_round():
    table = fight(pc(), rival(), reserves=[rival("Patrol")])
    table.gm.act("bring_in", reserve="patrol")
    (late,) = [offer for offer in table.gm.offers() if offer.name == "roll_for_slot"]
    assert (late.label, late.subject) == ("Roll initiative for Patrol", "patrol")

    table.gm.act("roll_for_slot")
    table.gm.rolls("2 success, 1 advantage")
    assert [slot.score for slot in table.gm.view.slots] == ["0.0", "0.0", "2.1"]

    table.gm.force("next_round", None, {})
    assert [slot.score for slot in table.gm.view.slots] == ["2.1", "0.0", "0.0"]
    assert not any(character.turn for character in table.state.characters.values())


def test_a_claim_is_refused_with_the_reason():
    table = fight(pc(), pc("Juno"), rival(), rival("Ghost", secret=True))
    assert refusal(table, "juno", "take_turn") == "Kade has this slot."
    assert "opens by itself" in refusal(table, "ghost", "take_turn")

    does(table, "kade", "end_turn")

    assert refusal(table, "kade", "take_turn") == "Kade has acted this round."
    assert "the other side" in refusal(table, "guard", "take_turn")
    assert refusal(table, "juno", "take_turn") == ""


def test_the_order_and_the_turns_are_told_to_all():
    table = fight()
    does(table, "kade", "end_turn")

    told = heard(table.seat("kade")).splitlines()
    assert (told[0], told[-3:]) == (
        "Roll for initiative.",
        ["Round 1", "Kade's turn.", "Kade is done."],
    )
    assert [line.text for line in table.gm.feed() if line.heading] == ["Round 1"]


def test_nobody_is_offered_a_turn_while_in_one():
    assert not offers(fight(), "kade", "take_turn")
