"""The talents of favors and contacts."""

import pytest

from nightdeck.errors import Objection
from tests.games.beanstalk.favors.ledgers import ledger, points
from tests.games.beanstalk.tables import (
    allowed,
    chooses,
    does,
    heard,
    offers,
    pc,
    refusal,
    rival,
    scene,
)


def holding(*talents):
    """The players have three Story Points."""
    cast = pc(talents=dict.fromkeys(talents, 1)), pc("Juno"), pc("Sable")
    return scene(*cast, rival(), rival("Sniper", secret=True))


def collected(talent, organization=""):
    table = holding(talent)
    does(table, "kade", "collect_favor", contact="Rico")
    if organization:
        table.seat("kade").chooses("write", organization)
    assert "used in this session" in refusal(table, "kade", "collect_favor")
    assert points(table) == (3, 1)
    return table


def small_favor_from(organization):
    return [("owed", "small", f"Rico, {organization}")]


def test_corporate_drone_collects_from_the_one_corporation_that_was_chosen():
    table = collected("corporate-drone", "Jinteki")
    table.gm.act("new_session")
    assert ledger(table) == []

    does(table, "kade", "collect_favor", contact="Rico")
    assert (table.gm.busy, ledger(table)) == (False, small_favor_from("Jinteki"))


def test_disenfrancisto_collects_a_favor_that_can_be_called_in_but_not_traded_up():
    table = collected("disenfrancisto")
    with pytest.raises(Objection, match="Ask for a small one"):
        does(table, "kade", "call_in", job="big")

    does(table, "kade", "call_in")
    chooses(table, "agree")
    assert ledger(table) == []


def test_former_professor_collects_from_academia():
    assert ledger(collected("former-professor")) == small_favor_from("Academia")


def test_tri_maf_contact_collects_from_a_chosen_group():
    assert ledger(collected("tri-maf-contact", "14K")) == small_favor_from("14K")


def test_union_member_collects_from_organized_labor():
    assert ledger(collected("union-member")) == small_favor_from("Humanity Labor or Human First")


def test_worlds_war_vet_collects_from_a_chosen_military():
    assert ledger(collected("worlds-war-vet", "Brazil")) == small_favor_from("Brazil")


def test_years_on_the_force_collects_from_the_city():
    assert ledger(collected("years-on-the-force")) == small_favor_from("NAPD or city hall")


def test_undercity_contacts_costs_a_story_point_once_a_session():
    table = holding("undercity-contacts")
    does(table, "kade", "use_talent")
    table.seat("kade").chooses("write", "Oyelaran")

    assert points(table) == (2, 2)
    assert "Oyelaran" in heard(table.gm)
    assert not allowed(table, "kade", "use_talent")


def test_undercity_contacts_improved_costs_two_and_shares_the_one_use():
    table = holding("undercity-contacts", "undercity-contacts-improved")
    does(table, "kade", "pinpoint")
    assert "exactly where" in table.gm.prompts[0].question
    table.seat("kade").chooses("write", "Oyelaran")

    assert points(table) == (1, 3)
    assert "used in this session" in refusal(table, "kade", "use_talent")


def test_you_owe_me_one_makes_a_regular_debt_that_the_end_of_the_encounter_forgets():
    table = holding("you-owe-me-one")
    assert [offer.subject for offer in offers(table, "kade", "you_owe_me_one")] == ["guard"]

    does(table, "kade", "you_owe_me_one")
    assert (points(table), ledger(table)) == ((1, 3), [("owed", "regular", "Guard")])

    table.gm.act("end_encounter")
    assert ledger(table) == []
    assert "used in this session" in refusal(table, "kade", "you_owe_me_one")


def test_you_owe_me_one_improved_makes_it_big():
    table = holding("you-owe-me-one", "you-owe-me-one-improved")
    does(table, "kade", "you_owe_me_one")

    assert (points(table), ledger(table)) == ((1, 3), [("owed", "big", "Guard")])
