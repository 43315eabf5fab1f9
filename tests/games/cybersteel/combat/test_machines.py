"""A machine's Weapon Tier, the Level that it adds, and the Talents that are its mounts."""

import pytest

from tests.games.cybersteel.pages import screen
from tests.games.cybersteel.tables import (
    TIERS,
    edges,
    fight,
    foe,
    hit,
    machine,
    offer,
    operator,
    who,
)


def test_a_heavy_mechs_rail_cannon_gets_through_an_armored_suv():
    table = fight([operator()], [foe("Mech", like="heavy-mech")], first="mech", rows=None)
    table.gm.act("bring_machine", machine="armored-suv", controller="Mara")
    table.gm.act("use_talent", "mech", talent="rail-cannon", target="armored-suv")
    table.gm.chooses("gm")
    table.gm.rolls(d10=TIERS[1])
    assert who(table, "armored-suv").harm == 5 + 1 + 1


@pytest.mark.parametrize(("like", "tier", "edge"), [("armored-suv", 3, 1), ("heavy-mech", 4, 2)])
def test_a_machines_weapon_tier_is_its_armor_tier(like, tier, edge):
    table = fight([operator()], [foe("Rig", like=like)], first="rig", rows=None)
    assert edges(table, "rig", weapon="ram") == {f"Weapon Tier {tier} against Armor Tier 1": edge}
    assert table.gm.view.cards["rig"].sheet.weapon_tier == tier


def test_a_truck_has_tier_3_armor_and_is_worth_two_operators():
    table = fight(first="guard", machines=[machine("Truck", like="cargo-hauler")])
    hit(table, "guard", "truck", tier=3)
    assert (who(table, "truck").harm, table.gm.view.budget.strength.value) == (0, 6 + 2 * 6)


@pytest.mark.parametrize(("rulings", "level"), [([], 5), (["machine-level"], 1)])
def test_a_controlled_machine_adds_its_operators_level(rulings, level):
    table = fight([operator(level=5)], machines=[machine()], rulings=rulings)
    hit(table, "drone")
    assert who(table, "guard").harm == 3 + level
    assert f"and {level} for the Level" in screen(table, "mara", on="drone")


def test_an_impaired_weapon_is_a_bane_on_a_talent_that_is_mounted():
    parts = {"talents": ["rail-cannon"], "components": {"weapon": "impaired"}}
    table = fight([operator(body="mech", **parts)], rows=None)
    assert edges(table, action="use_talent") == {"Weapon impaired": -1}
    table = fight([operator(**parts)], rows=None)
    assert edges(table, action="use_talent") == {}


@pytest.mark.parametrize(
    ("body", "injury", "talent"),
    [
        ("vehicle", "weapon-mount-destroyed", "rail-cannon"),
        ("mech", "joint-strain", "automatic-fire"),
    ],
)
def test_a_failure_stops_the_talents_that_it_describes(body, injury, talent):
    table = fight([operator(body=body, talents=[talent])], rows=None, house={"usual_range": 5})
    assert not offer(table, "mara", "use_talent").refusal
    table.gm.act("harm", character="mara", injury=injury)
    assert "rules that out" in offer(table, "mara", "use_talent").refusal
