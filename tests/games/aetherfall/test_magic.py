from fractions import Fraction
from itertools import product

import pytest

from nightdeck.games.aetherfall.checks import WildCheck
from tests.games.aetherfall.tables import chances, net, rolls, scene, told

NO_BACKLASH = 99


def casting(*dice, target=70, path="scholarly", **keys):
    table = scene(kael={"targets": {"casting": target}, "spells": ["force"], "path": path}, **keys)
    table.seat("kael").act("cast")
    rolls(table, *dice)
    return table


def tiers(table):
    return [option.id for option in table.gm.prompts[0].options]


@pytest.mark.parametrize(
    ("margin", "accumulation", "backlash"),
    [(0, 1, 5), (10, 1, 5), (11, 2, 10), (30, 2, 10), (31, 3, 15), (50, 3, 15), (51, 4, 25)],
)
def test_the_margin_gives_the_tier(margin, accumulation, backlash):
    table = casting(70 - margin)
    if tiers(table):
        table.gm.skip()
    assert (net(table), chances(table)) == (accumulation, {"Backlash": backlash})


def test_a_misfire_shifts_nothing_and_risks_a_weak_backlash():
    table = casting(71)
    assert (net(table), chances(table)) == (0, {"Backlash": 5})


def test_three_standard_spells_flood_a_zone_for_six_minutes():
    table = scene(kael={"targets": {"casting": 55}, "spells": ["force"], "weapons": ["revolver"]})
    for target in (55, 59, 63):
        table.seat("kael").act("cast")
        assert chances(table)["Success"] == target
        rolls(table, 40)
        table.gm.chooses("standard")
        rolls(table, NO_BACKLASH)
    assert table.seat("kael").view.cards["kael"].readings == {"Casting": 67, "Revolver": 95 - 12}
    table.gm.act("pass_time", minutes=5)
    assert net(table) == 1
    table.gm.act("pass_time", minutes=9)
    assert net(table) == 0


def test_a_scholar_can_take_any_lower_tier_and_a_wild_caster_only_some():
    assert tiers(casting(2)) == ["weak", "standard", "strong", "spectacular"]
    assert tiers(casting("2 60", path="wild")) == ["standard", "strong", "spectacular"]
    assert tiers(casting("2 40", path="wild", target=50)) == ["standard", "strong"]
    assert chances(casting("2 20", path="wild", target=25)) == {"Backlash": 15}


@pytest.mark.parametrize(("dice", "kept"), [("60 81", 81), ("80 60", 60), ("59 80", 59)])
def test_a_wild_caster_keeps_the_farther_die_or_else_the_success(dice, kept):
    assert f"{kept} against 70" in told(casting(dice, path="wild"))


def test_a_wild_casters_formula_has_ten_more():
    table = scene(kael={"skills": {"casting": 2}, "spells": ["force"], "path": "wild"})
    assert table.gm.view.cards["kael"].readings == {"Casting": 60}


@pytest.mark.parametrize("target", [-5, 30, 65, 120])
def test_wild_odds_agree_with_listing_every_pair(target):
    check, faces = WildCheck("casting", "Cast", ("Target", target)), range(1, 101)
    kept = (
        a if (abs(target - a), b) > (abs(target - b), a) else b for a, b in product(faces, faces)
    )
    passes = sum(roll == 1 or roll <= min(target, 99) for roll in kept)
    assert dict(check.chances("gm"))["Success"] == Fraction(passes, 10_000)


def test_backlash_hurts_and_may_bring_a_wild_effect():
    table = casting(71, 5, 3)
    assert table.state.characters["kael"].wounds == 3
    assert chances(table) == {"Wild effect": 25}
    rolls(table, 26)
    assert (table.gm.busy, table.state.characters["kael"].wild_effects) == (False, {})


@pytest.mark.parametrize(
    ("times", "tag", "lasts"),
    [(1, "Ringing", False), (2, "Ringing, worsened", False), (3, "Ringing, permanent", True)],
)
def test_a_wild_effect_worsens_and_a_third_outlasts_any_rest(times, tag, lasts):
    table = casting(71, 5, 1, 25, 3)
    for _ in range(times - 1):
        table.seat("kael").act("cast")
        rolls(table, 71, 5, 1, 25, 3)
    assert [each.name for each in table.gm.view.cards["kael"].tags] == [tag]
    table.gm.act("long_rest")
    assert bool(table.gm.view.cards["kael"].tags) == lasts


def test_a_spell_at_somebody_does_typed_damage():
    table = scene(kael={"targets": {"casting": 70}, "spells": ["force", "detect"]})
    table.seat("kael").act("cast_at", target="finch")
    rolls(table, 65)
    table.seat("kael").chooses("typed", "9")
    assert table.state.characters["finch"].wounds == 9


@pytest.mark.parametrize(
    ("answers", "verdict"),
    [
        ({"needs": "weak", "cast_at": "standard"}, "allowed"),
        ({"needs": "strong", "cast_at": "standard"}, "reduced"),
        ({"fits": False}, "refused"),
    ],
)
def test_a_creative_use(answers, verdict):
    table = scene()
    table.gm.act("judge_spell", use="Collapse the tunnel", **answers)
    assert f"Collapse the tunnel: {verdict}" in told(table, "kael")


def test_a_hidden_zone_sways_the_roll_and_shows_in_no_number():
    table = casting(baseline=8, target=55, balance_shown=False)
    kael = table.seat("kael")
    assert (chances(table)["Success"], kael.prompts[0].check.chances) == (71, [])
    rolls(table, 70, NO_BACKLASH)

    assert "70, success" in told(table, "kael")
    assert "Aetheric" not in told(table, "kael")
    assert (kael.view.zones["street"].gauge, kael.view.cards["kael"].readings) == (
        None,
        {"Casting": 55},
    )
    assert net(table) == 9
