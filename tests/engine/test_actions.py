from fractions import Fraction

import pytest

from nightdeck.errors import BadInput, Impossible, Objection
from tests.engine.caper import hit_guard, hurt, saved, struck, told


@pytest.fixture
def refused(gm, ann):
    gm.edit("figures.ann.tired", True)
    with pytest.raises(Objection):
        ann.act("strike", target="guard")


def test_a_seat_is_offered_each_target_that_it_knows_of(ann):
    assert [offer.targets["target"] for offer in ann.actions["strike"]] == ["bob", "cy", "guard"]


def test_an_offer_carries_the_odds_of_its_check(ann):
    assert ann.actions["strike"][0].check.chances == [("No six", Fraction(25, 36))]


def test_the_table_can_turn_off_the_players_odds_but_not_the_gms(gm, ann):
    gm.edit("show_odds", False)
    ann.act("strike", target="guard")

    assert ann.prompts[0].check.chances == []
    assert gm.prompts[0].check.chances == [("No six", Fraction(25, 36))]


def test_an_action_runs_its_rule_and_says_what_happened(table, bob):
    hit_guard(table, harm=3)

    assert hurt(table) == 3
    assert told(bob) == ["Ann, Strike: 9", "Ann, Harm: 3", "Guard takes 3."]


def test_the_game_draws_its_consequences_after_an_action(table, gm):
    gm.edit("figures.guard.hurt", 7)
    hit_guard(table, harm=3)

    assert table.outcome == "won"


def test_a_refused_action_is_still_offered_with_its_reason(gm, ann):
    gm.edit("figures.ann.tired", True)

    assert "strike" not in ann.actions
    assert {o.refusal for o in ann.offers() if o.name == "strike"} == {"You are tired."}


def test_a_refusal_reaches_the_player_and_the_gm_alone(table, gm, ann, bob, refused):
    assert not gm.busy
    assert told(ann) == ["Refused. Ann: Strike Guard. You are tired."]
    assert gm.appeals["ann"].reasons == ("You are tired.",)
    assert (told(bob), bob.appeals) == ([], {})


def test_a_double_tap_on_a_refused_action_appeals_once(ann, refused):
    with pytest.raises(Objection, match="You are tired"):
        ann.act("strike", target="guard")

    assert len(told(ann)) == 1


def test_the_gm_allows_what_the_rules_refused(gm, ann, refused):
    gm.allow("ann")

    assert ann.prompts[0].question == "Strike"
    assert told(ann)[-1] == "The GM allows it: You are tired."
    assert gm.appeals == {}


def test_the_gm_lets_a_refusal_stand(gm, ann, refused):
    gm.dismiss("ann")

    assert told(ann)[-1] == "The refusal stands. Ann: Strike Guard."
    with pytest.raises(Impossible, match="settled"):
        gm.allow("ann")


def test_an_appeal_lapses_with_its_moment(gm, bob, refused):
    bob.act("rest")

    with pytest.raises(Impossible, match="lapsed"):
        gm.allow("ann")


def test_waiving_an_objection_to_an_edit_is_logged(gm):
    gm.edit("luck", 0)
    gm.force("wish", "ann")

    assert "The GM allows it: There is no luck left." in told(gm)


@pytest.mark.parametrize(
    ("action", "who", "arguments", "message"),
    [
        ("strike", "ann", {"target": "gaurd"}, "unknown target 'gaurd'; did you mean 'guard'"),
        ("strike", "ann", {}, "Say which target: bob, cy, guard"),
        ("strike", "dave", {}, "unknown character 'dave'"),
        ("haunt", "ann", {}, "'haunt' is not possible"),
    ],
)
def test_not_even_the_gm_can_waive_an_impossibility(table, gm, action, who, arguments, message):
    before = saved(table)
    with pytest.raises(Impossible, match=message):
        gm.force(action, who, arguments)

    assert saved(table) == before


@pytest.mark.parametrize(
    ("action", "who", "arguments"),
    [
        ("rest", "bob", {}),
        ("rest", "guard", {}),
        ("race", "gm", {}),
        ("race", None, {}),
        ("set_value", None, {"path": "luck", "value": 9}),
        ("rest", None, {"hours": 8}),
        ("strike", None, {"target": "guard", "TARGET": "ghost"}),
    ],
)
def test_a_forged_action_changes_nothing(table, ann, action, who, arguments):
    before = saved(table)
    with pytest.raises(BadInput):
        ann.attempt(action, who, arguments)

    assert saved(table) == before


def test_one_action_is_open_at_a_time(ann, bob):
    ann.act("strike", target="guard")

    assert list(bob.actions) == ["wish"]
    with pytest.raises(Impossible, match="Wait for Ann"):
        bob.act("rest")


def test_the_gm_acts_and_answers_for_anyone_and_it_is_logged(table, gm):
    gm.act("strike", "ann", target="bob")
    gm.rolls(d6=[4, 5])
    gm.chooses("duck")
    gm.rolls(d4=[3])

    assert hurt(table, "bob") == 2
    assert [line for line in told(gm) if "acts for" in line] == [
        "The GM acts for Ann.",
        "The GM acts for Bob.",
    ]


def test_a_player_withdraws_an_action_until_something_is_answered(table, ann, bob):
    ann.act("strike", target="guard")
    assert not bob.can_retract
    ann.retract()
    assert not table.state.figures["ann"].tired

    ann.act("strike", target="guard")
    ann.rolls(d6=[4, 5])
    with pytest.raises(Impossible, match="too late"):
        ann.retract()


def test_an_action_that_reveals_something_at_once_cannot_be_withdrawn(ann):
    ann.act("crack")

    with pytest.raises(Impossible, match="too late"):
        ann.retract()


def test_a_rule_that_raises_at_once_leaves_everything_as_it_was(table, ann):
    ann.act("rest")
    before = saved(table)
    with pytest.raises(KeyError):
        ann.act("trip")

    assert saved(table) == before


def test_a_rule_that_raises_after_an_answer_leaves_its_prompt_open(table, ann):
    ann.act("trip")
    before = saved(table)
    with pytest.raises(KeyError):
        ann.chooses("fall")
    assert saved(table) == before

    ann.chooses("decline")
    assert (hurt(table, "ann"), told(ann), struck(ann)) == (1, ["Ann stumbles."], [])


def test_a_place_on_a_map_survives_saving_as_a_target(table, ann):
    ann.act("hop", to=(-1, 0))
    loaded = table.copy()
    loaded.seat("ann").chooses("quiet")

    assert loaded.state.figures["ann"].hex == (-1, 0)


def test_notes_and_loose_checks_go_on_while_another_seat_thinks(table, gm, ann, bob):
    ann.act("strike", target="guard")
    prompts, stamp = ann.prompts, ann.stamp
    bob.say("Hurry up")
    bob.check(faces={"d6": [2, 3]}, dice=2)
    assert (ann.prompts, ann.stamp) == (prompts, stamp)

    gm.undo()
    assert told(bob) == ["Bob: Hurry up", "Bob, Guess: 5"]


def test_a_loose_check_has_odds_and_takes_a_net_result(ann):
    assert ann.preview(dice=3).chances == [("No six", Fraction(125, 216))]

    ann.check("11", dice=3)
    assert told(ann) == ["Ann, Guess: 11"]


@pytest.mark.parametrize(
    "arguments", [{"who": "bob"}, {"dice": 10}, {"net": "lots"}, {"faces": {"d6": [7]}}]
)
def test_a_bad_loose_check_changes_nothing(table, ann, arguments):
    before = saved(table)
    with pytest.raises(BadInput):
        ann.check(**arguments)

    assert saved(table) == before


def test_offers_can_be_asked_for_by_name(ann):
    assert {offer.name for offer in ann.offers(named=("rest", "hop"))} == {"rest", "hop"}
