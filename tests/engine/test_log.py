"""A log whose older entries have been left to an archive reads as one that kept them all."""

import copy

import pytest

from nightdeck.engine.events import EVERYONE, GM_ONLY, Event, FeedBegins
from nightdeck.engine.log import ENTRIES_AT_HAND, Log, Logged


class Shelf:
    def __init__(self, log):
        self.entries = list(enumerate(copy.deepcopy(list(log))))

    def between(self, start, end):
        return iter(self.entries[start:end])

    def newest_first(self, seat, before):
        return (pair for pair in self.entries[:before][::-1] if pair[1].event.reaches(seat))

    def of_step(self, serial):
        return {position: entry for position, entry in self.entries if entry.step == serial}


@pytest.mark.parametrize("extra", [-1, 0, 3, 4])
def test_steps_are_retold_on_either_side_of_what_is_at_hand(extra):
    whole, lean = Log(), Log()
    for n in range(ENTRIES_AT_HAND + extra):
        for log in (whole, lean):
            log.add(Event(str(n), EVERYONE if n % 3 else GM_ONLY), step=n // 2)
    lean.leave_to(Shelf(lean))
    assert len(lean.entries) == min(len(whole), ENTRIES_AT_HAND)

    for step in (0, 1, 2, 50):
        events = [Event(f"Step {step} again", EVERYONE)]
        assert lean.retell(step, events) == whole.retell(step, events)

    assert (len(lean), list(lean)) == (len(whole), list(whole))
    assert list(lean.newest_first("ann")) == list(whole.newest_first("ann"))
    assert sum(entry.struck for entry in lean) == 8


@pytest.mark.parametrize(
    ("seat", "struck", "lines"),
    [
        ("ann", False, ["Hello."]),
        ("ann", True, ["Hello.", "Before."]),
        ("gm", False, ["Hello.", "Before."]),
    ],
)
def test_a_players_feed_stops_where_it_is_marked_to_begin(seat, struck, lines):
    arrival = Logged(Event("Hello.", ("ann",), mark=FeedBegins()), struck=struck)
    log = Log([Logged(Event("Before.", EVERYONE)), arrival])

    assert [line.text for line in log.newest_first(seat)] == lines


def test_lines_are_numbered_from_the_start_of_the_log():
    log = Log(Logged(Event(text, EVERYONE)) for text in "abc")

    assert [(n, line.text) for n, line in log.numbered("ann")] == [(2, "c"), (1, "b"), (0, "a")]


def test_a_net_result_is_marked_as_real_dice(ann):
    ann.act("strike", target="guard")
    ann.rolls("3")

    assert ann.feed()[0].roll.real_dice


def test_the_gm_who_plays_a_whole_turn_for_somebody_is_logged_once(gm):
    for who in "ann", "ann", "bob":
        gm.act("rest", who)

    assert [line.text for line in gm.feed() if "acts for" in line.text] == [
        "The GM acts for Bob.",
        "The GM acts for Ann.",
    ]
