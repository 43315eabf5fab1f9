"""Operators typed in from paper, and the numbers that the GM sets over a sum."""

import pytest

from nightdeck.engine.table import Table
from nightdeck.errors import BadInput
from nightdeck.games.cybersteel.game import GAME
from tests.games.cybersteel.tables import operator, scene, who


def empty():
    return Table.start(GAME, GAME.empty_campaign("Ours"))


def test_a_sheet_has_what_was_typed_and_nothing_else():
    table = empty()
    table.gm.act(
        "type_in_operator",
        name="Ada",
        archetype="ghost",
        level=3,
        skills="Cyber Operations: 75% Rank 3; medicine 40\n",
        weapons="Service pistol, knife",
        gear="Medical kit x2",
    )
    ada = who(table, "ada")
    assert ada.skills == {"cyber-operations": 75, "medicine": 40}
    assert (ada.ranks, ada.gear) == ({"cyber-operations": 3}, {"medical-kit": 2})
    assert (ada.weapons, ada.talents, ada.maximum) == (["service-pistol", "knife"], [], 15 + 2 * 5)
    assert not table.outcome


@pytest.mark.parametrize(
    ("typed", "complaint"),
    [
        ({"skills": "Medicine"}, "with its percentage"),
        ({"skills": "Medicin 40"}, "did you mean 'medicine'"),
        ({"skills": "Medicine 400"}, "200"),
        ({"skills": "Medicine 40 R9"}, "5"),
        ({"weapons": "Spoon"}, "unknown weapon"),
        ({"gear": "Medical kit x999, Medical kit"}, "999"),
        ({"name": "?"}, "needs a letter"),
    ],
)
def test_a_slip_is_named_and_adds_nobody(typed, complaint):
    table = empty()
    with pytest.raises(BadInput, match=complaint):
        table.gm.act("type_in_operator", **{"name": "Ada"} | typed)
    assert not table.seats


def test_armor_that_is_worn_shows_what_it_loses():
    table = scene([operator(level=7)], rulings=["armor-source"])
    _, armor = table.gm.view.cards["mara"].sheet.numbers["armor-tier"]
    assert str(armor) == "3 for the echelon of Level 7 - 1 as it is worn"


@pytest.mark.parametrize(("name", "value"), [("maximum", 0), ("armor-tier", 0), ("armor-tier", 5)])
def test_an_override_that_the_rules_have_no_row_for_is_refused(name, value):
    with pytest.raises(BadInput):
        scene().gm.edit(f"characters.mara.overrides.{name}", value)
    with pytest.raises(BadInput):
        scene([operator(overrides={name: value})])


@pytest.mark.parametrize(("archetype", "series"), [("steeljack", "series-i"), ("ghost", "none")])
def test_every_steeljack_begins_with_series_one(archetype, series):
    table = empty()
    table.gm.act("type_in_operator", name="Ada", archetype=archetype)
    assert (who(table, "ada").jack.series, who(table, "ada").weapons) == (series, ["unarmed"])


def test_a_specialist_is_ready_to_play_as_typed():
    table = empty()
    typed = {"skills": "Cyber Operations 60 R1", "talents": "Lock, Feedback spike"}
    table.gm.act("type_in_operator", name="Ada", link=1, tolerance=2, **typed)
    table.gm.act("build_hin")
    table.seat("ada").act("connect")
    ada = who(table, "ada")
    assert list(table.state.ghosting.runs) == ["ada"]
    assert (ada.link.talents, ada.talents) == (["lock"], ["feedback-spike"])
    assert ada.attunement.tolerance == 2
