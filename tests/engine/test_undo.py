import pytest

from nightdeck.engine.state import SCREEN
from nightdeck.errors import Clash, Impossible
from tests.engine.caper import hit_guard, hurt, last_faces, scene, struck, told

ONES = [1] * 12
"""Twelve dice that chance will not show again."""


@pytest.fixture
def ones(gm, ann):
    gm.edit("figures.ann.dice", len(ONES))
    ann.act("strike", target="guard")
    ann.rolls(d6=ONES)


def strike_again(ann):
    ann.act("strike", target="guard")
    ann.rolls()
    return last_faces(ann)["d6"]


def test_undo_restores_the_state_and_strikes_out_the_log(table, gm, bob):
    hit_guard(table, harm=3)
    gm.undo()

    assert table.state == scene()
    assert struck(bob) == ["Ann, Strike: 9", "Ann, Harm: 3", "Guard takes 3."]
    assert told(bob) == ["The GM takes back what is struck out."]


def test_undo_takes_back_an_action_that_is_still_open(table, gm, ann):
    ann.act("strike", target="guard")
    ann.rolls(d6=[4, 5])
    gm.undo()

    assert (table.state, gm.prompts, gm.busy) == (scene(), [], False)


@pytest.mark.parametrize("method", ["undo", "redo", "undo_edit", "amend"])
def test_a_new_table_has_nothing_to_take_back(gm, method):
    with pytest.raises(Impossible):
        getattr(gm, method)()


def test_undo_says_who_had_seen_what(gm, ann):
    ann.act("crack")
    ann.rolls(d6=[2])

    assert gm.undo() == [
        "Ann saw: The code is 1234.",
        "Bob and Cy saw: The safe clicks.",
        "Ann saw: Ann, Crack: 2",
    ]


def test_undo_of_a_hidden_action_has_revealed_nothing(gm):
    gm.act("haunt", "ghost")

    assert gm.undo() == []


def test_edits_made_since_stay(table, gm, bob):
    hit_guard(table, harm=3)
    gm.act("add_to_value", path="figures.guard.hurt", amount=2)
    bob.act("wish")
    gm.undo()

    assert (hurt(table), table.state.luck) == (2, 0)
    assert "A wish is made." in told(bob)


def test_an_edit_made_beneath_an_action_stays(table, gm, ann):
    ann.act("draw")
    gm.edit("luck", 5)
    ann.rolls()
    gm.undo()

    assert (table.state.luck, len(table.state.deck)) == (5, 3)


def test_an_edit_of_what_the_undone_action_made_is_dropped_with_a_note(table, gm, ann):
    ann.act("draw")
    ann.rolls()
    gm.edit("figures.ann.cards.0", "joker")
    gm.undo()

    assert table.state == scene()
    assert "Edit Ann > cards > 0 no longer applies." in told(gm)


def test_an_edit_is_undone_and_redone(table, gm):
    gm.edit("luck", 5)
    gm.undo_edit()
    assert table.state == scene()

    gm.redo()
    assert table.state.luck == 5


def test_redo_returns_through_several_undos(table, gm, ann):
    hit_guard(table, harm=3)
    ann.act("rest")
    hit_guard(table, harm=4)
    for _ in range(3):
        gm.undo()

    seen = []
    for _ in range(3):
        gm.redo()
        seen.append((hurt(table), table.state.clock))
    assert seen == [(3, 0), (3, 1), (7, 1)]


def test_a_new_action_ends_the_chance_to_redo(table, gm, bob):
    hit_guard(table)
    gm.undo()
    bob.act("rest")

    with pytest.raises(Impossible, match="nothing to redo"):
        gm.redo()


def test_doing_an_undone_action_again_reuses_its_dice(gm, ann, ones):
    gm.undo()

    assert strike_again(ann) == ONES


def test_the_dice_are_kept_for_another_target(gm, ann, ones):
    gm.undo()
    ann.act("strike", target="bob")
    ann.rolls()

    assert last_faces(ann)["d6"] == ONES


def test_the_gm_can_ask_for_fresh_dice(gm, ann, ones):
    gm.undo(fresh_dice=True)

    assert strike_again(ann) != ONES


def test_fresh_dice_also_drop_those_kept_by_an_earlier_undo(gm, ann, ones):
    gm.undo()
    ann.act("strike", target="guard")
    gm.undo(fresh_dice=True)

    assert strike_again(ann) != ONES


def test_kept_dice_last_no_longer_than_their_moment(gm, ann, ones):
    gm.undo()
    ann.act("rest")

    assert strike_again(ann) != ONES


def test_kept_dice_are_used_once(gm, ann, ones):
    gm.undo()
    gm.redo()
    gm.chooses("decline")
    ann.rolls()
    gm.edit("figures.ann.tired", False)

    assert strike_again(ann) != ONES


def test_two_undone_rolls_each_get_their_own_dice_back(table, gm, ann):
    for face in 2, 5:
        ann.act("pilfer")
        ann.rolls(d6=[face])
    gm.undo()
    gm.undo()
    for _ in range(2):
        ann.act("pilfer")
        ann.rolls()

    assert table.state.figures["ann"].cards == ["purse of 2", "purse of 5"]


def test_a_kept_card_that_another_has_since_drawn_is_drawn_anew(table, gm, ann, bob):
    ann.act("draw")
    ann.rolls(card=["the fool"])
    gm.undo()
    bob.act("draw")
    bob.rolls(card=["the fool"])
    ann.act("draw")
    ann.rolls()

    assert table.state.figures["ann"].cards in (["ace of cups"], ["two of swords"])


@pytest.mark.parametrize(
    ("action", "notified"), [("rest", ["ann", "bob", SCREEN]), ("pilfer", ["ann"])]
)
def test_only_the_seats_that_saw_an_action_hear_of_its_undoing(table, gm, ann, action, notified):
    ann.act(action)
    if gm.busy:
        ann.rolls()
    gm.undo()

    assert [id for id in ("ann", "bob", SCREEN) if told(table.seat(id))] == notified


def test_undoing_an_edit_that_the_open_action_rests_on_waits_for_the_gms_word(table, gm, ann):
    gm.edit("figures.ann.dice", 3)
    ann.act("strike", target="guard")
    ann.rolls(d6=[1, 2, 5])
    with pytest.raises(Clash):
        gm.undo_edit()

    gm.undo_edit(drop_open=True)
    assert (gm.busy, table.state.figures["ann"].dice) == (False, 2)


def test_undo_tells_the_gm_what_everyone_saw(gm, ann):
    ann.act("rest")
    gm.undo()

    assert gm.feed()[0].text == "Undone. Ann: Rest.\nEveryone saw: The clock shows 1."


def test_an_edit_before_the_last_action_is_not_the_last_edit(gm, ann):
    gm.edit("luck", 5)
    ann.act("rest")

    with pytest.raises(Impossible, match="not an edit"):
        gm.undo_edit()


def test_an_edit_is_redone_beneath_an_open_action(table, gm, ann):
    ann.act("strike", target="guard")
    gm.edit("chill", 5)
    gm.undo_edit()
    gm.redo()

    assert (table.state.chill, len(ann.prompts)) == (5, 1)
