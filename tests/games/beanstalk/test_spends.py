import pytest

from nightdeck import Impossible
from tests.games.beanstalk.tables import (
    allowed,
    attacks,
    does,
    fight,
    heard,
    options,
    pc,
    rival,
    the,
)


def rolled(net, **kade):
    table = fight(pc(**kade), rival())
    table.seat("kade").act("attack", weapon="pistol")
    table.gm.rolls(net)
    return table


def test_the_player_spends_the_good_symbols_and_then_the_gm_the_bad():
    table = rolled("1 advantage, 1 despair")
    kade = table.seat("kade")
    assert "out-of-ammo" not in options(kade)

    kade.chooses("done")

    assert "out-of-ammo" in options(table.gm)
    with pytest.raises(Impossible):
        kade.chooses("done")


def test_nobody_is_asked_when_nothing_is_left_to_spend():
    assert not rolled("1 success").gm.busy


def test_only_what_the_symbols_can_pay_for_is_offered():
    table = rolled("2 advantage")

    assert "boost" in options(table.gm)
    assert not {"defense", "vital"} & options(table.gm).keys()


@pytest.mark.parametrize(
    ("net", "spend", "cost"),
    [("1 triumph", "defense", "1 Triumph"), ("1 despair", "fall", "1 Despair")],
)
def test_a_special_symbol_pays_one_cost_of_any_size(net, spend, cost):
    table = rolled(net)
    assert options(table.gm)[spend] == cost

    table.gm.chooses(spend)

    assert not table.gm.busy


@pytest.mark.parametrize(("net", "spend"), [("9 advantage", "vital"), ("9 threat", "out-of-ammo")])
def test_plain_symbols_never_pay_for_a_special(net, spend):
    assert spend not in options(rolled(net).gm)


def test_advantage_is_used_before_a_triumph_stands_in():
    table = rolled("1 advantage, 1 triumph")

    table.seat("kade").chooses("notice")

    assert table.gm.prompts[0].question == "Spend 1 Triumph."


def test_something_else_takes_a_line_of_text_and_a_price():
    table = rolled("3 advantage")
    kade = table.seat("kade")

    kade.chooses("other", "The sprinklers go off")
    kade.chooses("2-advantage")

    assert "2 Advantage: The sprinklers go off" in heard(kade)
    assert kade.prompts[0].question == "Spend 1 Advantage."


def test_each_advantage_can_recover_a_strain():
    table = fight(pc(strain=3), rival())

    attacks(table, "2 advantage", "recover", "recover")

    assert the(table, "kade").strain == 1


def test_each_threat_can_inflict_a_strain():
    table = fight()

    attacks(table, "2 threat", "strain", "strain")

    assert the(table, "kade").strain == 2


def test_two_advantage_buy_the_second_maneuver_but_never_a_third():
    table = fight()
    does(table, "kade", "aim")
    does(table, "kade", "attack", weapon="pistol")
    table.gm.rolls("4 advantage")

    table.seat("kade").chooses("maneuver")
    assert "maneuver" not in options(table.gm)
    table.seat("kade").chooses("done")
    does(table, "kade", "take_cover")

    assert the(table, "kade").strain == 0
    assert not allowed(table, "kade", "aim")
