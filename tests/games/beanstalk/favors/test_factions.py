"""The favor that a faction grants in a session, and the one that it asks."""

import pytest

from nightdeck.errors import Objection
from tests.games.beanstalk.favors.ledgers import ledger, points
from tests.games.beanstalk.tables import allowed, chooses, does, pc, refusal, scene, the

COP = {"favors": {"faction": "NAPD"}}


def called_on():
    table = scene(pc(**COP))
    table.gm.act("faction_calls", character="kade", size="regular")
    return table


def test_a_faction_does_a_favor_once_a_session_for_a_story_point():
    table = scene(pc(**COP), pc("Juno"))
    does(table, "kade", "faction_favor")

    assert (points(table), ledger(table)) == ((1, 2), [])
    assert "once a session" in refusal(table, "kade", "faction_favor")
    table.gm.act("new_session")
    assert allowed(table, "kade", "faction_favor")


def test_it_takes_a_faction_and_a_story_point():
    table = scene()
    assert "no faction" in refusal(table, "kade", "faction_favor")

    does(table, "kade", "join_faction", faction="Jinteki")
    does(table, "kade", "spend_story_point")
    assert "Story Point" in refusal(table, "kade", "faction_favor")


@pytest.mark.parametrize(("rulings", "again"), [([], True), (["faction-favor"], False)])
def test_each_character_has_their_own_unless_the_party_shares_one(rulings, again):
    table = scene(pc(**COP), pc("Juno", **COP), rulings=rulings)
    does(table, "kade", "faction_favor")

    assert allowed(table, "juno", "faction_favor") == again


def test_the_gms_call_costs_a_story_point_and_is_apart_from_the_players_request():
    table = called_on()
    assert (points(table), ledger(table)) == ((2, 0), [("owing", "regular", "NAPD")])

    does(table, "kade", "faction_favor")
    with pytest.raises(Objection, match="once a session"):
        table.gm.act("faction_calls", character="kade")


def test_a_call_outlasts_the_scene_and_counts_as_refused_when_the_session_ends():
    table = called_on()
    table.gm.next_scene(scene().state)
    assert ledger(table)

    table.gm.act("new_session")
    assert (ledger(table), the(table, "kade").favors.refusals) == ([], 1)


def test_refusing_is_counted_and_doing_it_is_not():
    refused, done = called_on(), called_on()
    does(refused, "kade", "strike_favor")
    does(done, "kade", "repay")
    chooses(done, "agree")
    done.gm.act("new_session")

    assert [the(table, "kade").favors.refusals for table in (refused, done)] == [1, 0]
