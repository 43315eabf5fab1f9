import pytest

from nightdeck import Impossible
from tests.games.beanstalk.tables import fight, pc, rival, scene


def options(seat):
    return [option.id for option in seat.prompts[0].options]


def test_what_a_loose_check_leaves_can_be_spent_and_holds_nobody_up():
    table = scene(pc(strain=3), pc("Doc"), rival())
    kade = table.seat("kade")
    kade.check("1 success, 2 advantage", skill="charm")
    assert kade.follow_ups == {"kade": "Kade: Spend 2 Advantage"}
    assert table.seat("doc").follow_ups == {}
    assert not table.gm.busy

    kade.follow_up()
    kade.chooses("recover")
    kade.chooses("other", "The guard likes him")
    assert table.state.characters["kade"].strain == 2
    assert "1 Advantage: The guard likes him" in [line.text for line in kade.feed()]
    with pytest.raises(Impossible):
        kade.follow_up()


def test_threat_from_a_loose_check_is_the_gms_to_spend():
    table = scene()
    table.seat("kade").check("3 threat", skill="charm")
    assert table.seat("kade").follow_ups == {}
    table.gm.follow_up("kade")
    assert "fall" not in options(table.gm)
    table.gm.chooses("strain")
    assert table.state.characters["kade"].strain == 1


def test_in_a_fight_a_loose_check_has_the_combat_table():
    table = fight()
    table.seat("kade").check("3 threat", skill="charm")
    table.gm.follow_up("kade")
    assert "fall" in options(table.gm)


def test_leftovers_lapse_with_the_next_check_or_action():
    kade = fight().seat("kade")
    kade.check("1 advantage", skill="charm")
    kade.check("1 success", skill="charm")
    assert kade.follow_ups == {}
    kade.check("1 advantage", skill="charm")
    kade.act("aim")
    assert kade.follow_ups == {}


def test_a_secret_check_neither_gives_nor_takes_leftovers():
    table = scene()
    table.seat("kade").check("1 advantage", skill="charm")
    table.gm.check("2 advantage", who="kade", skill="perception", secret=True)
    assert table.seat("kade").follow_ups == {"kade": "Kade: Spend 1 Advantage"}


def test_symbols_cannot_be_had_by_asking():
    with pytest.raises(ValueError, match="unknown action"):
        scene().seat("kade").act("spend_leftovers", triumph=3)
