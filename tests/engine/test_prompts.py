import pytest

from nightdeck.errors import BadInput, Impossible
from tests.engine.caper import last_faces, saved, start, told


def test_a_seeded_table_rolls_the_same_dice():
    def faces(seed):
        ann = start(seed).seat("ann")
        ann.check(dice=9)
        return last_faces(ann)

    assert faces(1) == faces(1) != faces(2)


def test_real_faces_include_the_dice_of_an_explosion(ann):
    ann.act("strike", target="guard")
    ann.rolls(d6=[6, 2, 6, 1])

    (line,) = ann.feed()
    assert line.text == "Ann, Strike: 15"
    assert (line.roll.real_dice, line.roll.passed) == (True, True)
    assert [(part.source, part.effect) for part in line.roll.parts] == [("Skill", "2d6")]


def test_a_single_face_needs_no_list(ann):
    ann.act("pilfer")
    ann.rolls(d6=4)

    assert last_faces(ann) == {"d6": [4]}


@pytest.mark.parametrize(
    ("stated", "message"),
    [
        ({"d6": [6, 2]}, "needs more than the 2 d6 faces given"),
        ({"d6": [1, 2, 3]}, "has 2 d6 dice, not 3"),
        ({"d6": [1, 7]}, "shows 1 to 6, not 7"),
        ({"d6": [1, None]}, "shows 1 to 6, not None"),
        ({"d8": [1, 2]}, "unknown die 'd8'"),
        ({"net": "a lot"}, "as a number"),
        ({"net": "1"}, "less than one a die"),
    ],
)
def test_dice_that_cannot_be_change_nothing(table, ann, stated, message):
    ann.act("strike", target="guard")
    before = saved(table)
    with pytest.raises(BadInput, match=message):
        ann.rolls(**stated)

    assert saved(table) == before


def test_the_gm_may_enter_a_result_that_the_dice_cannot_show(gm, ann):
    ann.act("strike", target="guard")
    gm.rolls("1")

    assert told(ann) == ["Ann, Strike: 1"]


def test_a_real_card_is_entered_as_real_dice_are(table, ann):
    ann.act("draw")
    ann.rolls("The Fool")

    assert table.state.figures["ann"].cards == ["the fool"]
    assert table.state.deck == ["ace of cups", "two of swords"]


def test_a_deck_gives_each_card_once_and_then_refuses(table, ann):
    for _ in range(3):
        ann.act("draw")
        ann.rolls()

    assert sorted(table.state.figures["ann"].cards) == ["ace of cups", "the fool", "two of swords"]
    with pytest.raises(Impossible, match="no card left"):
        ann.act("draw")


def test_several_seats_answer_one_request_in_any_order(table, gm, ann, bob, cy):
    gm.act("race")
    assert ann.waiting_for == ["Ann", "Bob", "Cy"]
    first = ann.prompts[0].id

    cy.rolls(d6=[1])
    bob.rolls(d6=[5])
    assert cy.waiting_for == ["Ann"]
    ann.rolls(d6=[2], prompt=first)
    assert cy.waiting_for == ["the GM"]
    gm.rolls(d6=[3])
    gm.rolls(d6=[4])

    assert table.state.winner == "bob"


def test_another_seat_may_add_to_a_roll_that_does_not_wait_for_it(table, ann, cy):
    ann.act("strike", target="guard")
    assert not cy.prompts[0].can_roll
    assert cy.waiting_for == ["Ann"]

    cy.chooses("help")
    assert len(ann.prompts[0].check.dice) == 3
    assert (table.state.luck, cy.prompts) == (0, [])


def test_a_seat_cannot_answer_for_another(table, ann, bob, cy):
    ann.act("strike", target="guard")
    before = saved(table)
    for seat, prompt in (bob, ann.prompts[0]), (cy, ann.prompts[0]), (cy, cy.prompts[0]):
        with pytest.raises(Impossible):
            seat.rolls(prompt=prompt.id)
    with pytest.raises(Impossible):
        ann.chooses("help", prompt=ann.prompts[0].id)

    assert saved(table) == before


def test_the_gm_answers_a_prompt_by_the_id_that_any_seat_has_for_it(table, gm, ann, cy):
    ann.act("strike", target="guard")
    gm.chooses("help", prompt=cy.prompts[0].id)

    assert table.state.luck == 0
    assert "The GM acts for Cy." in told(gm)


def test_a_double_tap_does_not_answer_the_next_prompt(table, ann, cy):
    ann.act("strike", target="guard")
    stale = ann.prompts[0].id
    cy.chooses("help")
    before = saved(table)

    for seat in ann, table.gm:
        with pytest.raises(Impossible, match="answered or withdrawn"):
            seat.rolls(prompt=stale)
    assert saved(table) == before


def test_prompt_ids_are_never_reused(table):
    ids = []

    def strike():
        table.seat("ann").act("strike", target="guard")

    def rolled_and_amended():
        table.seat("ann").rolls("9")
        table.gm.amend(dice=1)

    for step in (
        strike,
        lambda: (table.gm.undo(), table.gm.redo()),
        rolled_and_amended,
        lambda: (table.gm.undo(), strike()),
        lambda: (table.seat("ann").retract(), strike()),
    ):
        step()
        ids += [prompt.id for seat in ("ann", "cy") for prompt in table.seat(seat).prompts]
        table = table.copy()

    assert len(set(ids)) == len(ids) == 10


def test_skipping_rolls_the_dice_or_takes_the_last_option(table, gm, ann):
    ann.act("strike", target="bob")
    ann.rolls(d6=[4, 5])
    gm.skip()
    gm.skip(gm.prompts[0].id)

    assert table.state.figures["bob"].hurt == last_faces(ann)["d4"][0]
    with pytest.raises(Impossible):
        gm.skip()


def test_a_wrong_option_is_refused_with_a_suggestion(ann, bob):
    ann.act("strike", target="bob")
    ann.rolls(d6=[4, 5])

    with pytest.raises(BadInput, match="did you mean 'duck'"):
        bob.chooses("duk")


def test_the_gm_adjusts_a_roll_before_it_is_made(gm, ann):
    ann.act("strike", target="guard")
    gm.adjust(dice=1)
    gm.adjust(dice=1)

    assert len(ann.prompts[0].check.dice) == 4


def test_a_stamp_moves_when_its_seat_sees_play_move(ann, bob):
    stamp = bob.stamp
    ann.act("rest")

    assert bob.stamp != stamp


def test_a_question_to_several_seats_is_answered_in_any_order(table, gm):
    gm.act("vote")
    for seat in reversed(table.seats):
        assert table.state.winner == ""
        table.seat(seat).chooses("aye" if seat == "ann" else "nay")
    assert table.state.winner == "aye nay nay"
