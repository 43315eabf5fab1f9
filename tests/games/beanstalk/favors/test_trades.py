"""Asking for favors, calling them in and paying them back."""

import pytest

from nightdeck.errors import BadInput, Impossible, Objection
from nightdeck.games.beanstalk import pool
from tests.games.beanstalk.favors.ledgers import ledger, with_favor
from tests.games.beanstalk.tables import (
    all_shown_to,
    chooses,
    does,
    heard,
    options,
    pc,
    rival,
    rolls,
    scene,
    the,
    waiting_pool,
)

GUARD = rival(presence=3, willpower=4, skills={"cool": 1, "discipline": 2})


def trading_up(*others):
    table = with_favor("owed", "small", "Guard", *others or [GUARD], skills={"charm": 1})
    does(table, "kade", "call_in", job="big")
    return table


def stringing_along():
    table = with_favor("owed", "big", "Guard", GUARD)
    does(table, "kade", "call_in", job="small")
    chooses(table, "string-along", "roll")
    return table


def hiring(credits=0, **job):
    table = scene(pc(credits=credits), rival())
    does(table, "kade", "ask_favor", contact="Rico", **job)
    return table


def test_the_bodega_owner_trades_food_for_software_with_no_check():
    table = hiring(job="small", details="food, for some software")
    chooses(table, "swap")

    assert (table.gm.busy, ledger(table)) == (False, [])
    assert not any(line.roll for line in table.gm.feed())


def test_hiring_somebody_for_a_favor_leaves_one_of_that_size_owing():
    table = hiring(job="Saving a life")
    chooses(table, "owe")

    assert ledger(table) == [("owing", "big", "Rico")]


def test_the_gm_can_ask_for_cash_instead_and_must_name_a_number():
    table = hiring(2000, job="regular")
    table.gm.chooses("cash", "plenty")
    assert "one whole number" in table.gm.prompts[0].question

    table.gm.chooses("cash", "1,200 credits")
    table.seat("kade").chooses("pay")
    assert (the(table, "kade").credits, ledger(table)) == (800, [])


def test_nobody_pays_more_than_they_have():
    table = hiring(50)
    table.gm.chooses("cash", "51")

    assert (table.gm.busy, the(table, "kade").credits) == (False, 50)
    assert "has only 50" in heard(table.seat("kade"))


def test_an_unknown_job_is_refused():
    with pytest.raises(BadInput, match="unknown job"):
        hiring(job="enormous")


@pytest.mark.parametrize(("answer", "left"), [("agree", 0), ("decline", 1)])
def test_a_favor_called_in_at_its_own_size_takes_no_check(answer, left):
    table = with_favor("owed", "regular")
    does(table, "kade", "call_in")
    chooses(table, answer)

    assert (table.gm.busy, len(ledger(table))) == (False, left)


def test_trading_up_is_charm_against_cool_and_a_pass_pays_the_debt():
    table = trading_up()
    chooses(table, "roll")
    assert waiting_pool(table) == pool("1p1a1c2d")

    rolls(table, "1 success")
    assert ledger(table) == []


def test_failing_to_trade_up_leaves_the_debt_as_it_was():
    table = trading_up()
    chooses(table, "roll")
    rolls(table, "1 failure")

    assert ledger(table) == [("owed", "small", "Guard")]


def test_the_debtors_dice_stay_hidden_until_it_is_too_late_to_withdraw():
    strong, weak = trading_up(), trading_up(rival())
    assert all_shown_to(strong.seat("kade")) == all_shown_to(weak.seat("kade"))

    chooses(strong, "roll")
    with pytest.raises(Impossible, match="too late"):
        strong.seat("kade").retract()


@pytest.mark.parametrize("debtor", [rival("Porter"), rival(secret=True)])
def test_the_gm_states_the_pool_of_a_contact_who_is_not_openly_here(debtor):
    table = trading_up(debtor)
    chooses(table, "roll", "2", "3")

    assert waiting_pool(table) == pool("1p1a2c1d")


def test_stringing_along_is_coercion_against_discipline_and_a_pass_keeps_the_debt():
    table = stringing_along()
    assert waiting_pool(table) == pool("2a2c2d")

    rolls(table, "1 success")
    assert ledger(table) == [("owed", "big", "Guard")]


def test_failing_to_string_along_lets_the_small_thing_pay_it_all():
    table = stringing_along()
    rolls(table, "nothing")

    assert ledger(table) == []
    assert "Done, and paid off" in heard(table.gm)


def test_settling_for_less_takes_no_check():
    table = with_favor("owed", "big")
    does(table, "kade", "call_in", job="small")
    chooses(table, "even", "agree")

    assert (table.gm.busy, ledger(table)) == (False, [])


@pytest.mark.parametrize(
    ("net", "price"),
    [
        ("1 failure, 4 threat", "4 Threat"),
        ("1 failure, 1 despair", "1 Despair"),
        ("1 failure, 3 threat", None),
        ("1 success, 4 threat", None),
    ],
)
def test_anger_takes_a_failure_and_four_threat_or_a_despair(net, price):
    table = trading_up()
    chooses(table, "roll")
    table.gm.rolls(net)

    assert options(table.gm).get("anger") == price


def test_anger_wipes_the_debt_and_nothing_is_done():
    up, along = trading_up(), stringing_along()
    chooses(up, "roll")
    for table in (up, along):
        rolls(table, "1 failure, 4 threat", "anger")

        assert ledger(table) == []
        assert "Nothing is done" in heard(table.gm)


@pytest.mark.parametrize(("contact", "size"), [("Rico, Los Muertos", "regular"), ("Rico", "big")])
def test_a_factions_own_size_overrides_the_books_for_its_members(contact, size):
    table = scene()
    table.gm.act("add_custom", faction="Los Muertos", job="a killing", size="small")
    table.gm.act("add_custom", faction="los muertos", job="A killing", size="regular")
    table.gm.next_scene(scene().state)
    does(table, "kade", "ask_favor", contact=contact, job="A killing")
    chooses(table, "owe")

    assert ledger(table) == [("owing", size, contact)]
    assert len(table.state.customs) == 1


def test_a_debt_is_repaid_in_kind_when_the_gm_agrees():
    table = with_favor("owing", "regular")
    does(table, "kade", "repay")
    chooses(table, "decline")
    assert ledger(table)

    does(table, "kade", "repay")
    chooses(table, "agree")
    assert not ledger(table)


@pytest.mark.parametrize(("answer", "credits", "debts"), [("pay", 100, 0), ("decline", 500, 1)])
def test_a_creditor_may_want_cash(answer, credits, debts):
    table = with_favor("owing", "regular", credits=500)
    does(table, "kade", "repay")
    table.gm.chooses("cash", "400")
    chooses(table, answer)

    assert (the(table, "kade").credits, len(ledger(table))) == (credits, debts)


def test_a_player_writes_down_their_own_debts_but_needs_the_gm_to_be_owed():
    table = scene()
    does(table, "kade", "write_favor", contact="Rico")
    with pytest.raises(Objection, match="until the GM allows it"):
        does(table, "kade", "write_favor", way="owed", size="big", contact="The mayor")
    table.gm.allow("kade")

    assert ledger(table) == [("owing", "small", "Rico"), ("owed", "big", "The mayor")]


def test_a_player_can_let_a_debtor_off_but_cannot_strike_out_a_debt():
    owed, owing = with_favor("owed", "big"), with_favor("owing", "big")
    does(owed, "kade", "strike_favor")
    with pytest.raises(Objection, match="until it is repaid"):
        does(owing, "kade", "strike_favor")

    assert (len(ledger(owed)), len(ledger(owing))) == (0, 1)


def test_favor_cap_warns_past_six_and_stops_only_at_thirty():
    table, warnings = with_favor("owed", "small"), []
    for _ in range(29):
        does(table, "kade", "write_favor")
        warnings.append(table.seat("kade").view.cards["kade"].sheet.favors.warning)

    assert [bool(warning) for warning in warnings[3:7]] == [False, False, True, True]
    with pytest.raises(Impossible, match="holds 30"):
        does(table, "kade", "write_favor")


@pytest.mark.parametrize("price", ["2k", "2 grand", "-50", ".5"])
def test_a_price_is_never_guessed_from_part_of_what_was_typed(price):
    table = hiring(credits=5000)
    table.gm.chooses("cash", price)

    assert (table.gm.prompts[0].seat, "cash" in options(table.gm)) == ("gm", True)
