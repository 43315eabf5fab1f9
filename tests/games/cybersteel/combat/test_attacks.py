import pytest

from nightdeck.errors import Objection
from tests.games.cybersteel.tables import (
    OPEN,
    TIERS,
    act,
    asked,
    channel_safely,
    edges,
    fight,
    foe,
    hit,
    next_round,
    offer,
    operator,
    put,
    row,
    told,
    who,
)

ARMOR = "Weapon Tier {} against Armor Tier {}"
LEVELS = {1: 3, 2: 4, 3: 9, 4: 10}


@pytest.mark.parametrize(
    ("weapon_tier", "cells"),
    [(1, [0, -1, None, None]), (2, [0, 0, -1, -2]), (3, [1, 0, 0, -1]), (4, [2, 1, 1, 0])],
)
def test_the_armor_table(weapon_tier, cells):
    foes = [foe(f"AT{tier}", at=f"H{tier}", level=LEVELS[tier]) for tier in LEVELS]
    table = fight([operator(level=LEVELS[weapon_tier])], foes)
    for tier, cell in enumerate(cells, 1):
        expected = {ARMOR.format(weapon_tier, tier): cell} if cell else {}
        assert edges(table, target=f"at{tier}") == expected
        hit(table, target=f"at{tier}")
        assert (who(table, f"at{tier}").harm == 0) == (cell is None)


def test_by_the_other_reading_worn_armor_stops_at_tier_2():
    assert edges(fight(foes=[foe(level=10)], rulings=["armor-source"])) == {ARMOR.format(1, 2): -1}


def test_an_armored_suv_loses_nothing_to_a_street_gun_but_riders_resolve():
    table = fight([operator(level=3, talents=["pinning-shot"])], [foe(like="armored-suv")])
    act(table, "mara", "use_talent")
    table.gm.rolls(d10=TIERS[2])
    assert (who(table, "guard").harm, who(table, "guard").has("slowed")) == (0, True)


def test_a_level_5_talent_that_reads_9_and_reflex_deals_14_and_reflex():
    own = {"talent": [{"name": "Nine", "like": "pinning-shot", "tier_2": {"damage": 9}}]}
    table = fight([operator(level=5, reflex=2, talents=["nine"])], [foe(level=5)], own=own)
    act(table, "mara", "use_talent")
    table.seat("mara").rolls(d10=[5, 5])
    assert who(table, "guard").harm == 14 + 2


@pytest.mark.parametrize(
    ("weapon", "close", "ideal", "maximum"),
    [
        ("service-pistol", 3, 10, 20),
        ("machine-pistol", 7, 16, 33),
        ("pump-shotgun", 7, 13, 20),
        ("assault-rifle", 10, 39, 79),
        ("bolt-rifle", 13, 66, 131),
        ("autocannon", 13, 52, 105),
    ],
)
def test_the_range_bands(weapon, close, ideal, maximum):
    table = fight([operator(weapons=[weapon])], [foe(armor_tier=2, level=4)], rows=None)
    for hexes, bane in ((close, 0), (ideal, 0), (ideal + 1, -1), (maximum, -1)):
        act(table, "mara", "state_range", hexes=hexes)
        assert edges(table).get("Beyond Ideal Range", 0) == bane
        assert not offer(table, "mara", "attack").refusal
    act(table, "mara", "state_range", hexes=maximum + 1)
    assert f"the limit is {maximum}" in offer(table, "mara", "attack").refusal


@pytest.mark.parametrize(
    ("weapon", "bane"),
    [("service-pistol", 0), ("pump-shotgun", 0), ("carbine", 0), ("assault-rifle", -1)],
)
def test_firing_while_engaged(weapon, bane):
    table = fight([operator(weapons=[weapon])], [foe(at="D3"), foe("Far", at="H5")])
    assert sum(edges(table, target="guard").values()) == bane
    assert edges(table, target="far") == {"Firing while Engaged": -1}


@pytest.mark.parametrize(
    ("symbols", "expected"),
    [
        ("......o", {"Cover": -1}),
        (".......o", {"Cover": -1}),
        ("...o", {}),
        ("........o", {}),
        ("......=", {"Fortified": -2}),
        ("....%", {"Target: Concealed": -1}),
        ("....%.o", {"Cover": -1, "Target: Concealed": -1}),
    ],
)
def test_the_cover_that_the_map_proposes(symbols, expected):
    assert edges(fight(rows=row(symbols))) == expected


def test_a_line_that_grazes_a_wall_gives_cover():
    table = fight(foes=[foe(at="D4")], rows=row("...#"))
    assert edges(table) == {"Cover": -1}


@pytest.mark.parametrize(("symbol", "line"), [("#", "sight"), ("+", "effect")])
def test_an_illegal_target_is_refused_before_any_die_is_rolled(symbol, line):
    table = fight(rows=row(f".....{symbol}"))
    with pytest.raises(Objection, match=f"no line of {line} to Guard"):
        act(table, "mara", "attack", weapon="service-pistol")
    assert not asked(table)
    assert who(table, "mara").turn.main


def test_the_gm_can_overrule_cover_until_the_dice_fall():
    table = fight(rows=row("......="))
    act(table, "mara", "attack", weapon="service-pistol")
    assert not table.seat("mara").prompts[0].options
    table.gm.chooses("none")
    table.seat("mara").rolls(d10=TIERS[2])
    assert who(table, "guard").harm == 3 + 1


def test_a_players_odds_are_of_the_three_tiers():
    chances = dict(offer(fight(), "mara", "attack", weapon="service-pistol").check.chances)
    assert [100 * chances[f"Tier {n}"] for n in (1, 2, 3)] == [45, 40, 15]


def test_aim_lasts_for_one_ranged_attack_on_its_target():
    table = fight(None, [foe(), foe("Other", at="H5")])
    act(table, "mara", "take_aim", target="guard")
    act(table, "mara", "move", to="E3")
    assert (edges(table, target="guard"), edges(table, target="other")) == ({"Aim": 1}, {})
    hit(table, target="other")
    assert edges(table, target="guard") == {}


def test_aim_is_lost_by_moving_more_than_two_hexes():
    table = fight()
    act(table, "mara", "take_aim")
    act(table, "mara", "move", to="F3")
    assert edges(table) == {}


def loaded(ammunition, weapon="service-pistol"):
    return [operator(weapons=[weapon], ammunition={weapon: ammunition})]


@pytest.mark.parametrize(
    ("ammunition", "target", "pierces"),
    [
        ("standard", {}, False),
        ("ap", {}, True),
        ("emp-rounds", {}, False),
        ("emp-rounds", {"body": "mech"}, True),
        ("emp-rounds", {"traits": ["cyberware"]}, True),
        ("spiritbreaker", {}, False),
        ("spiritbreaker", {"traits": ["mythos"]}, True),
    ],
)
def test_ammunition_that_raises_weapon_tier(ammunition, target, pierces):
    table = fight(loaded(ammunition), [foe(armor_tier=2, **target)])
    assert edges(table) == ({} if pierces else {ARMOR.format(1, 2): -1})


@pytest.mark.parametrize(
    ("ammunition", "weapon", "armor", "harm", "effects"),
    [
        ("emp-rounds", "service-pistol", 1, 4, ["Shocked 2"]),
        ("spiritbreaker", "service-pistol", 1, 4 + 2, []),
        ("incendiary-rounds", "service-pistol", 1, 4, ["Burning 2"]),
        ("incendiary-rounds", "service-pistol", 3, 0, []),
        ("dragons-breath", "pump-shotgun", 3, 0, ["Burning 2"]),
        ("dragons-breath", "service-pistol", 1, 4, []),
    ],
)
def test_what_ammunition_adds_to_a_hit(ammunition, weapon, armor, harm, effects):
    table = fight(loaded(ammunition, weapon), [foe(armor_tier=armor)])
    hit(table)
    guard = who(table, "guard")
    assert (guard.harm, [effect.name for effect in guard.effects]) == (harm, effects)


def test_smart_rounds_add_two_and_ignore_cover_but_not_concealment():
    table = fight(loaded("smart"), rows=row("....%.="))
    assert edges(table) == {"Target: Concealed": -1}
    hit(table)
    assert "total 13 with Bane" in told(table)


def test_dragons_breath_goes_only_in_a_shotgun():
    with pytest.raises(Objection, match="needs a shotgun"):
        act(fight(), "mara", "reload", ammunition="dragons-breath")


def test_a_single_shot_weapon_is_reloaded_after_each_attack():
    table = fight([operator(weapons=["bolt-rifle"])])
    hit(table)
    next_round(table)
    assert "needs reloading" in offer(table, "mara", "attack").refusal
    act(table, "mara", "reload")
    assert not offer(table, "mara", "attack").refusal


@pytest.mark.parametrize(
    ("weapon", "bursts", "why"),
    [("machine-pistol", 2, "needs reloading"), ("assault-rifle", 3, "Overheated")],
)
def test_a_burst_gains_an_edge_for_ammo_or_heat(weapon, bursts, why):
    table = fight([operator(weapons=[weapon])])
    assert edges(table, action="fire_burst") == {"Burst": 1}
    for _ in range(bursts):
        act(table, "mara", "fire_burst")
        table.gm.rolls(d10=TIERS[1])
        next_round(table)
    assert why in offer(table, "mara", "fire_burst").refusal
    assert not offer(table, "mara", "attack").refusal
    act(table, "mara", "cool_down" if why == "Overheated" else "reload")
    assert not offer(table, "mara", "fire_burst").refusal


def test_a_burst_needs_ideal_range():
    table = fight([operator(weapons=["machine-pistol"])], rows=None)
    act(table, "mara", "state_range", hexes=17)
    assert "within Ideal Range" in offer(table, "mara", "fire_burst").refusal


@pytest.mark.parametrize(
    ("tier", "state", "speed"), [(1, None, 6), (2, "impaired", 4), (3, "disabled", 0)]
)
def test_a_called_shot_takes_two_components_and_hits_one(tier, state, speed):
    table = fight(foes=[foe(body="vehicle", speed=6)])
    assert edges(table, action="called_shot") == {"Called Shot": -1}
    act(table, "mara", "called_shot", component_hit="tire")
    table.gm.rolls(d10=TIERS[tier])
    turn = who(table, "mara").turn
    assert (turn.maneuver, turn.main, who(table, "guard").components.get("tire")) == (
        False,
        False,
        state,
    )
    assert table.gm.view.cards["guard"].sheet.speed == speed


@pytest.mark.parametrize(("rulings", "net"), [([], 0), (["called-shot"], 1)])
def test_exposed_cancels_a_called_shots_bane(rulings, net):
    table = fight(rulings=rulings)
    put(table, "guard", "exposed")
    assert sum(edges(table, action="called_shot").values()) == net


def test_a_called_shot_at_an_exposed_operator_lands_on_the_rider():
    table = fight(None, [foe("Bike", like="motorbike"), foe(at="I3")])
    table.gm.force("take_turn", "guard")
    act(table, "guard", "embark")
    table.gm.force("take_turn", "mara")
    act(table, "mara", "called_shot", target="bike", component_hit="exposed-operator")
    table.gm.rolls(d10=TIERS[3])
    guard = who(table, "guard")
    assert (who(table, "bike").harm, guard.harm, guard.has("exposed")) == (0, 6, True)


def test_a_reaction_comes_after_the_dice_and_once_a_round():
    table = fight([operator(talents=["brace"])])
    hit(table, "guard", "mara", 3)
    table.seat("mara").chooses("brace")
    assert who(table, "mara").harm == 6 - 3
    hit(table, "guard", "mara", 1)
    assert not asked(table)


def test_a_reaction_is_offered_only_where_it_could_change_something():
    table = fight([operator(talents=["slip"])])
    hit(table, "guard", "mara", 1)
    assert not asked(table)
    hit(table, "guard", "mara", 3)
    table.seat("mara").chooses("slip")
    assert who(table, "mara").harm == 2 + 4


def test_an_ally_in_reach_can_react():
    table = fight([operator(), operator("Yusuf", talents=["watch-out"])])
    hit(table, "guard", "mara", 2)
    table.seat("yusuf").chooses("watch-out")
    assert who(table, "mara").harm == 4 - 2


def test_the_surprised_have_no_reactions_and_are_attacked_with_an_edge_for_one_round():
    table = fight(foes=[foe(talents=["brace"])], stage={"surprised": "opposition"})
    assert edges(table) == {"Target: Surprised": 1}
    hit(table)
    assert not asked(table)
    next_round(table)
    assert edges(table) == {}


def grenade(**keys):
    foes = [foe(), foe("Near", at="I3", armor_tier=2), foe("Far", at="J3")]
    table = fight([operator(talents=["frag-grenade"])], foes, **keys)
    act(table, "mara", "use_area", target="guard")
    return table


def harms(table):
    return [who(table, id).harm for id in ("guard", "near", "far")]


@pytest.mark.parametrize(("rulings", "expected"), [([], [5, 5, 0]), (["area-tier"], [5, 3, 0])])
def test_an_area_is_confirmed_by_the_gm_and_rolled_once(rulings, expected):
    table = grenade(rulings=rulings)
    assert asked(table) == ["Frag Grenade catches Guard and Near. Is that right?"]
    table.gm.skip()
    table.seat("mara").rolls(d10=[5, 6])
    assert harms(table) == expected


def test_each_targets_own_tier_keeps_the_edges_that_were_for_that_roll_alone():
    """9 and an Edge is Tier 2 on the Guard. Near's armor cancels the Edge, for Tier 1."""
    foes = [foe(), foe("Near", at="I3", armor_tier=2)]
    table = fight([operator(talents=["frag-grenade", "foresight"])], foes, rulings=["area-tier"])
    act(table, "mara", "use_talent", talent="foresight", target="mara")
    act(table, "mara", "use_area", target="guard")
    table.gm.skip()
    table.seat("mara").rolls(d10=[4, 5])
    assert [who(table, id).harm for id in ("guard", "near")] == [5, 3]


def test_where_each_target_has_its_own_tier_being_exposed_counts_once():
    table = fight([operator(talents=["frag-grenade"])], rulings=["area-tier"])
    put(table, "guard", "exposed")
    act(table, "mara", "use_area", target="guard")
    table.gm.skip()
    table.seat("mara").rolls(d10=[4, 5])
    assert (who(table, "guard").harm, who(table, "guard").has("exposed")) == (5, False)


def test_a_weapon_of_the_gms_own_can_leave_a_zone():
    own = {"weapon": [{"name": "Gas gun", "like": "service-pistol", "shape": "zone"}]}
    table = fight([operator(weapons=["gas-gun"])], own=own)
    act(table, "mara", "attack")
    table.gm.skip()
    table.seat("mara").rolls(d10=[5, 6])
    assert [each.name for each in table.seat("mara").view.board.overlays] == ["Gas gun"]


def test_the_gm_can_add_to_an_area_and_leave_out():
    table = grenade()
    for choice in ("near", "far", "gm"):
        table.gm.chooses(choice)
    table.gm.rolls(d10=TIERS[2])
    assert harms(table) == [5, 0, 5]


def test_a_talent_can_be_limited_to_once_a_fight():
    table = grenade()
    table.gm.skip()
    table.gm.rolls(d10=TIERS[1])
    next_round(table)
    assert "until the fight ends" in offer(table, "mara", "use_area").refusal


@pytest.mark.parametrize(
    ("talent", "at", "symbols", "caught"),
    [
        ("rail-cannon", "D3", "", "A, B and C"),
        ("rail-cannon", "D3", ".......+", "A and B"),
        ("automatic-fire", "D3", "", "A, B, C and Side"),
        ("flamer", "D3", "", "A"),
        ("wall-of-embers", "G3", "", "B and Side"),
        ("gas-canister", "H3", "", "B and C"),
    ],
)
def test_what_each_shape_catches(talent, at, symbols, caught):
    foes = [foe("A", at="E3"), foe("B", at="G3"), foe("C", at="I3"), foe("Side", at="G5")]
    table = fight([operator(talents=[talent])], foes, rows=row(symbols))
    act(table, "mara", "use_area", target="a", at=at)
    channel_safely(table)
    assert f"catches {caught}." in asked(table)[0]


def test_an_area_cannot_be_placed_out_of_range():
    table = fight([operator(talents=["frag-grenade"])])
    with pytest.raises(Objection, match="L3 is out of range"):
        act(table, "mara", "use_area", at="L3")


def test_a_zone_works_on_whoever_ends_a_turn_in_it_for_as_long_as_it_is_sustained():
    table = fight([operator(talents=["gas-canister"])])
    act(table, "mara", "use_area")
    table.gm.skip()
    table.gm.rolls(d10=TIERS[1])
    act(table, "mara", "end_turn")
    act(table, "guard", "take_turn")
    act(table, "guard", "end_turn")
    assert who(table, "guard").harm == 2 + 2
    next_round(table)
    act(table, "mara", "sustain")
    next_round(table)
    assert [len(each.hexes) for each in table.seat("mara").view.board.overlays] == [7]
    act(table, "mara", "end_turn")
    assert not table.gm.view.board.overlays


def test_an_aura_moves_with_its_source_and_spares_its_allies():
    table = fight([operator(talents=["wrongness"]), operator("Tarek")], rows=OPEN)
    act(table, "mara", "use_talent")
    assert "catches nobody" in asked(table)[0]
    table.gm.skip()
    table.gm.rolls(d10=TIERS[1])
    act(table, "mara", "move", to="F3")
    assert "H3" in table.gm.view.board.overlays[0].hexes
