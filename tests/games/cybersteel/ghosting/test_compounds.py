"""An Agora Compound is in the Agora, wherever the Ghost's body is. That Ghost has 15 Rūḥ."""

import pytest

from tests.games.cybersteel.specialists import attempt, ghost, inside
from tests.games.cybersteel.tables import asked, told, who


def countered(damage, environment="compound", rulings=(), **entry):
    crew = [ghost(link={"tier": 2, "relays": 1}, **entry)]
    defenders = [{"deploys_at": 0, "damage": damage}]
    table = inside(crew, environment=environment, defenders=defenders, rulings=rulings)
    attempt(table, "scan")
    table.gm.chooses("counter-ghost")
    table.gm.rolls("10 vs 90")
    return table


def test_a_ghost_felled_in_a_compound_is_unconscious_and_loses_what_went_in_with_them():
    table = countered(30)
    mara = who(table, "mara")
    assert (mara.current, mara.dying, asked(table), table.state.ghosting.runs) == (0, False, [], {})
    assert (mara.link.relays, mara.weapons) == (0, ["service-pistol", "machete"])
    assert "Mara is beaten unconscious" in told(table, "mara")


def test_the_body_of_an_unconscious_ghost_can_still_be_killed():
    table = countered(30)
    table.gm.act("harm", character="mara", damage=1)
    assert (who(table, "mara").dying, who(table, "mara").death_marks) == (True, 1)


@pytest.mark.parametrize(
    ("environment", "rulings"), [("node", []), ("domain", []), ("compound", ["agora-zero"])]
)
def test_a_ghost_felled_anywhere_else_is_dying(environment, rulings):
    table = countered(30, environment, rulings)
    table.gm.rolls(d10=1)
    assert (who(table, "mara").dying, who(table, "mara").link.relays) == (True, 1)


def test_a_compound_halves_what_resistance_has_left():
    assert who(countered(10, resistances={"psychic": 4}), "mara").harm == (10 - 4) // 2


def test_a_compound_in_a_scene_in_the_agora_halves_damage_once():
    table = inside(environment="compound", defenders=[{"deploys_at": 0, "damage": 8}])
    table.gm.edit("ghosting.agora", True)
    attempt(table, "scan")
    table.gm.chooses("counter-ghost")
    table.gm.rolls("10 vs 90")
    assert who(table, "mara").harm == 4
