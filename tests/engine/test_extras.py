"""Whispers, handouts, portraits, notes and nights: who gets them, and who does not."""

from dataclasses import replace

import pytest

from nightdeck.engine.events import EVERYONE
from nightdeck.engine.state import SCREEN
from nightdeck.errors import BadInput, Impossible
from tests.engine.caper import told

AUDIENCE = ("ann", "bob", "cy", SCREEN)


def who(table, has):
    return [id for id in AUDIENCE if has(table.seat(id).extras)]


def test_a_whisper_reaches_two_seats_and_the_gm(table, gm, ann, bob, cy):
    ann.extras.whisper("Bob", "Run.")
    gm.extras.whisper("cy", "Duck.")
    ann.extras.whisper("bob", " ")

    assert told(ann) == told(bob) == ["Ann whispers to Bob: Run."]
    assert told(cy) == ["The GM whispers to Cy: Duck."]
    assert told(gm) == [*told(ann), *told(cy)]
    assert told(table.seat(SCREEN)) == []


def test_a_conversation_holds_both_sides_and_nothing_else(ann, bob, cy):
    ann.extras.whisper("bob", "Run.")
    cy.extras.whisper("ann", "Stay.")
    ann.say("Well.")
    bob.extras.whisper("ann", "Why?")

    assert [line.text[-4:] for line in ann.extras.conversation("bob")] == ["Why?", "Run."]


def test_the_last_three_whispers_are_unread_until_answered_or_put_away(ann, bob, cy):
    for n in "123":
        bob.extras.whisper("ann", n)
    cy.extras.whisper("ann", "4")
    assert [event.text[-1] for event in ann.extras.unread] == ["2", "3", "4"]

    ann.extras.whisper("bob", "Hush.")
    assert [event.text[-1] for event in ann.extras.unread] == ["4"]
    ann.extras.mark_read()
    assert ann.extras.unread == []


@pytest.fixture
def handouts(gm):
    gm.extras.add_handout("plan", "floor_plan-2")
    gm.extras.add_handout("note", "???")
    return gm.extras


def test_a_handout_is_titled_from_its_file_and_seen_by_nobody_at_first(table, handouts):
    assert handouts.handouts == {"note": "Handout", "plan": "floor plan 2"}
    assert who(table, lambda seat: seat.handouts) == []


@pytest.mark.parametrize(
    ("showings", "holders", "looking"),
    [
        ([["Ann"]], ["ann"], ["ann"]),
        ([["ann"], ["cy"]], ["ann", "cy"], ["ann", "cy"]),
        ([[SCREEN]], AUDIENCE, [SCREEN]),
        ([[SCREEN], ["bob"]], AUDIENCE, ["bob", SCREEN]),
        ([EVERYONE], AUDIENCE, AUDIENCE),
    ],
)
def test_who_keeps_a_handout_and_whose_screen_it_is_on(table, handouts, showings, holders, looking):
    for seats in showings:
        handouts.show("plan", seats)

    assert who(table, lambda seat: "plan" in seat.handouts) == [*holders]
    assert who(table, lambda seat: seat.showing == "plan") == [*looking]
    assert [id for id in AUDIENCE if told(table.seat(id))] == [*holders]


def test_a_handout_needs_somebody_to_see_it(handouts):
    with pytest.raises(BadInput, match="who is to see it"):
        handouts.show("plan", [])


def test_putting_one_handout_away_leaves_a_newer_one_up(handouts, ann):
    handouts.show("plan", ["ann"])
    handouts.show("note", ["ann"])
    ann.extras.put_away("plan")
    assert ann.extras.showing == "note"

    ann.extras.put_away("note")
    assert (ann.extras.showing, [*ann.extras.handouts]) == ("", ["note", "plan"])


def test_taking_one_handout_back_leaves_the_others(handouts, ann, bob):
    handouts.show("plan", ["ann"])
    handouts.show("note", ["bob"])
    handouts.take_back("plan")

    assert (ann.extras.handouts, ann.extras.showing, bob.extras.showing) == ({}, "", "note")


def test_a_campaign_holds_two_hundred_handouts(gm):
    for n in range(200):
        gm.extras.check_room_for_handout()
        gm.extras.add_handout(str(n), "Map")

    with pytest.raises(Impossible, match="200 handouts"):
        gm.extras.check_room_for_handout()


def test_a_player_gets_the_portraits_of_the_cards_in_view_alone(table, gm, ann):
    portraits = {"ann": "one", "guard": "two", "ghost": "three"}
    for piece, picture in portraits.items():
        gm.extras.set_portrait(piece, picture)
    masking = replace(table.game, shown=lambda view: {"foe": "guard", "bob": "bob"})

    assert gm.extras.portraits(gm.view) == portraits
    assert ann.extras.portraits(ann.view) == {"ann": "one"}
    table.timeline.game = masking
    assert ann.extras.portraits(ann.view) == {"foe": "two"}


def test_a_player_sets_no_portrait_but_their_own(ann):
    ann.extras.set_portrait("ann", "one")

    with pytest.raises(Impossible, match="not a character of yours"):
        ann.extras.set_portrait("bob", "one")


def test_notes_hold_forty_thousand_characters_and_are_the_gms(gm, ann):
    gm.extras.keep_notes("x" * 40_000)
    with pytest.raises(BadInput, match="40,000 characters"):
        gm.extras.keep_notes("x" * 40_001)
    with pytest.raises(Impossible, match="Only the GM"):
        ann.extras.keep_notes("")

    assert len(gm.extras.everything.notes) == 40_000


def test_nights_and_scenes_are_headings_and_play_is_not(table, gm, ann):
    gm.extras.nights.begin("Friday")
    gm.next_scene(table.state)
    ann.act("rest")

    assert [(line.text, line.heading) for line in ann.feed()] == [
        ("The clock shows 1.", False),
        ("New scene: The vault", True),
        ("A new night: Friday", True),
    ]
