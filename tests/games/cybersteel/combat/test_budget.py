import pytest

from tests.games.cybersteel.tables import foe, machine, operator, scene


def crew(*levels):
    return [operator(f"Operator {n}", level=level) for n, level in enumerate(levels)]


def budget(operators, foes, **keys):
    return scene(operators, foes, rows=None, **keys).gm.view.budget


@pytest.mark.parametrize(
    ("ev", "band"),
    [
        *((17, "Trivial"), (18, "Easy"), (23, "Easy"), (24, "Standard")),
        *((30, "Standard"), (31, "Hard"), (42, "Hard"), (43, "Extreme")),
    ],
)
def test_the_bands_for_four_operators_of_level_1(ev, band):
    assert budget(crew(1, 1, 1, 1), [foe(ev=ev)]).band == band


@pytest.mark.parametrize(
    ("platform", "operators"),
    [
        ("drone", 0),
        ("light-vehicle", 1),
        ("armored-vehicle", 2),
        ("light-mech", 2),
        ("heavy-mech", 3),
    ],
)
def test_a_machine_is_worth_operators_of_the_mean_level(platform, operators):
    machines = [machine(controller="Operator 0", platform=platform)]
    assert budget(crew(2, 5), [], machines=machines).strength.value == 8 + 14 + 10 * operators


def test_every_two_victories_on_average_add_an_operator():
    table = scene(crew(1, 1))
    table.gm.edit("characters.operator-0.victories", 3)
    assert table.gm.view.budget.strength.value == 12
    table.gm.edit("characters.operator-1.victories", 1)
    assert table.gm.view.budget.strength.value == 18


def test_chaff_are_bought_four_at_a_time():
    assert budget(crew(1), [foe(grade="chaff", ev=6, number=4)]).value == 6


@pytest.mark.parametrize(
    ("foes", "warning"),
    [
        ([foe(level=3)], None),
        ([foe(level=4)], "more than 2 Levels"),
        ([foe(level=3, grade="apex")], "an Apex"),
        ([foe(number=4)], "half should be Chaff"),
        ([foe(number=8, grade="chaff")], None),
        ([foe(number=9, grade="chaff")], "more than 8"),
        ([foe(name, grade="chaff") for name in "ABCDEF"], "different stat blocks"),
    ],
)
def test_the_warnings(foes, warning):
    warnings = budget(crew(1), foes).warnings
    assert [warning in text for text in warnings] == [True] * bool(warning)


def test_the_budget_is_the_gms():
    assert scene().seat("mara").view.budget is None
