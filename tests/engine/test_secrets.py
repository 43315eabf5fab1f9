"""Two tables that differ only in something hidden must give a seat the same bytes."""

import pytest

from nightdeck.errors import Impossible
from tests.contract.seats import seat_bytes
from tests.engine.caper import hit_guard, start, told


def haunting(table):
    table.gm.act("haunt", "ghost")
    table.gm.chooses("feed")


def haunted(table):
    haunting(table)
    table.gm.rolls(d6=[3])


def haunted_and_undone(table):
    haunted(table)
    table.gm.undo()


def haunted_and_amended(table):
    haunted(table)
    table.gm.amend(dice=1)


def pilfering(table):
    table.seat("bob").act("pilfer")


def guard_strikes(table):
    table.gm.act("strike", "guard", target="ann")


def withdrawn_strike(table):
    table.seat("ann").act("strike", target="guard")
    table.seat("ann").retract()


@pytest.mark.parametrize(
    "hidden", [haunting, haunted, haunted_and_undone, haunted_and_amended, pilfering]
)
@pytest.mark.parametrize(
    "then",
    [
        lambda table: None,
        lambda table: table.seat("ann").act("rest"),
        lambda table: table.seat("ann").act("wish"),
        lambda table: table.seat("ann").act("strike", target="guard"),
        withdrawn_strike,
        hit_guard,
    ],
    ids=["nothing", "rest", "wish", "open-strike", "withdrawn-strike", "hit"],
)
def test_no_player_can_tell_a_hidden_action(hidden, then):
    plain, secret = start(), start()
    hidden(secret)
    then(plain)
    then(secret)

    for seat in "ann", "cy":
        assert seat_bytes(secret, seat) == seat_bytes(plain, seat)


def test_a_prompt_id_does_not_count_the_gms_hidden_prompts():
    plain, secret = start(), start()
    haunted(secret)
    guard_strikes(plain)
    guard_strikes(secret)

    assert plain.seat("cy").prompts
    assert seat_bytes(secret, "cy") == seat_bytes(plain, "cy")


def test_a_hidden_roll_among_others_leaves_no_trace():
    tables = start(ghost=False), start(ghost=True)
    for table in tables:
        table.gm.act("race")
        while table.gm.busy:
            table.gm.rolls(d6=[3])

    assert seat_bytes(tables[0], "ann") == seat_bytes(tables[1], "ann")


def test_naming_a_hidden_piece_fails_as_naming_nobody_does():
    messages = []
    for table in start(ghost=False), start(ghost=True):
        with pytest.raises(Impossible) as refusal:
            table.seat("ann").act("strike", target="ghost")
        messages.append(str(refusal.value))

    assert messages[0] == messages[1]


def test_others_get_the_plainer_account_and_the_gm_the_full_one(gm, ann, bob):
    ann.act("crack")

    assert told(ann) == told(gm) == ["The code is 1234."]
    assert told(bob) == ["The safe clicks."]
    assert (ann.feed()[0].private, bob.feed()[0].private) == (True, False)


def test_correcting_a_private_event_does_not_disturb_its_plainer_account(table, gm, ann):
    ann.act("crack")
    before = seat_bytes(table, "bob")
    gm.edit("code", "9876")

    assert told(ann) == ["The code is 9876."]
    assert seat_bytes(table, "bob") == before


def test_a_prefilled_roll_does_not_carry_the_rules_name_for_it(gm, ann):
    ann.act("crack")
    ann.rolls("4")
    gm.amend(dice=1)

    assert "1234" not in repr(ann.prompts)


def test_a_blind_roll_stays_blind_after_an_undo(gm, ann):
    ann.act("listen")
    ann.rolls()
    gm.undo()
    ann.act("listen")

    assert ann.prompts[0].earlier is None
    assert gm.prompts[0].earlier.faces


def test_a_hidden_action_comes_back_after_the_players_with_its_prompt(table, gm):
    haunting(table)
    prompts = gm.prompts
    hit_guard(table)
    assert gm.prompts == prompts

    gm.rolls(d6=[3], prompt=prompts[0].id)
    assert table.state.chill == 3


def test_what_is_set_aside_survives_saving(table, ann):
    haunting(table)
    ann.act("draw")
    loaded = table.copy()
    loaded.seat("ann").rolls()

    assert loaded.gm.prompts[0].question == "Haunt"


def test_what_is_set_aside_is_dropped_if_the_rules_no_longer_allow_it(table, gm, ann):
    haunting(table)
    ann.act("rest")

    assert not gm.busy
    assert told(gm)[-1].endswith("The cock has crowed.")


def test_what_the_gm_forced_comes_back_though_the_rules_still_object(gm, ann):
    ann.act("rest")
    gm.force("haunt", "ghost")
    ann.act("rest")

    assert gm.prompts[0].question == "How?"


def test_a_player_whose_action_is_set_aside_cannot_begin_a_second(ann, bob):
    bob.act("pilfer")
    ann.act("pilfer")
    assert bob.waiting_for == ["the GM"]
    with pytest.raises(Impossible, match="Wait"):
        bob.act("pilfer")

    ann.rolls()
    assert bob.prompts[0].question == "Pilfer"


def test_a_player_is_told_when_their_action_is_dropped(ann, bob):
    bob.act("pilfer")
    ann.act("rest")

    assert (bob.busy, told(bob)[-1]) == (False, "What was under way is taken back.")
