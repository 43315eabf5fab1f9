"""The shop and the sheet's gear section, as pages."""

import pytest

from nightdeck.pages.page import Lobby, Page
from tests.games.beanstalk.gear.kits import alone, gear
from tests.games.beanstalk.tables import pc


def board(table, seat, **ui):
    lobby = Lobby("/t/x", "/join/x", {}, "http://127.0.0.1", list, list) if seat == "gm" else None
    return Page(table.game, table.seat(seat), ui, lobby).board()


@pytest.mark.parametrize("seat", ["gm", "kade"])
def test_every_shelf_and_every_belonging_can_be_opened(seat):
    table = alone(
        pc("Juno", damaged={"pistol": 1}),
        weapons=["pistol"],
        armor="riot-suit",
        spare_armor=["scrap-plate"],
        rig={"computer": "pad", "interface": "bmi", "icebreakers": ["garrote"]},
        spare_rigs=[{"computer": "big-rig"}],
        gear={"slap-patch": 3, "cybereyes": 1, "street-deck": 1},
        damaged={"pistol": 2},
        credits=500,
    )
    for shelf in gear(table).shop().shelves:
        assert 'class="ware"' in board(table, seat, tab="shop", shelf=shelf)
    for thing in gear(table).things:
        assert "Get rid of it" in board(table, seat, tab="shop", thing=thing.id, many="x")


def test_a_player_cannot_shop_as_somebody_else():
    table = alone(pc("Juno", credits=777))

    assert "₡777" in board(table, "gm", tab="shop", **{"as": "juno"})
    assert "₡777" not in board(table, "kade", tab="shop", **{"as": "juno"})


def test_with_no_character_the_stock_can_be_looked_at_and_not_bought():
    table = alone()
    table.state.characters.clear()

    page = board(table, "gm", tab="shop", shelf="vehicles")

    assert all(text in page for text in ("finished character", "Hopperbike", "₡8,000", "Where:"))
    assert "speed 4, handling +2, defense 1, armor 0, hull 2, system strain 4" in page
    assert "Find a seller" not in page
