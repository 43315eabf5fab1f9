"""Every condition and every injury, by what it does."""

import pytest

from nightdeck.games.cybersteel.catalog import INJURIES
from nightdeck.games.cybersteel.effects import CONDITIONS
from tests.games.cybersteel.tables import (
    TIERS,
    act,
    asked,
    corridor,
    edges,
    fight,
    foe,
    hit,
    next_round,
    offer,
    operator,
    put,
    who,
)


def net(table, id, **targets):
    return sum(edges(table, id, **targets).values())


def speed(table, id="mara"):
    return table.gm.view.cards[id].sheet.speed


def loose_edges(table, roll):
    return [part.source for part in table.gm.preview(who="mara", roll=roll).parts[1:]]


@pytest.mark.parametrize(
    ("condition", "its_attacks", "attacks_on_it", "hexes"),
    [
        ("blinded", -1, 1, 5),
        ("concealed", 0, -1, 5),
        ("exposed", 0, 1, 5),
        ("grabbed", 0, 0, 0),
        ("immobilized", 0, 0, 0),
        ("prone", 0, -1, 5),
        ("restrained", -1, 1, 0),
        ("slowed", 0, 0, 2),
    ],
)
def test_edges_and_speed(condition, its_attacks, attacks_on_it, hexes):
    table = fight()
    put(table, "mara", condition)
    assert (net(table, "mara"), net(table, "guard"), speed(table)) == (
        its_attacks,
        attacks_on_it,
        hexes,
    )


def test_prone_at_close_quarters():
    table = fight(foes=[foe(at="D3")])
    put(table, "mara", "prone")
    assert (net(table, "mara", weapon="machete"), net(table, "guard")) == (-1, 1)


def test_exposed_is_for_one_attack():
    table = fight()
    put(table, "guard", "exposed")
    hit(table)
    assert net(table, "mara") == 0


@pytest.mark.parametrize("condition", ["jammed", "shocked"])
def test_a_bane_on_cyber_actions(condition):
    table = fight()
    put(table, "mara", condition)
    assert loose_edges(table, "cyber-operations") == [condition.title()]
    assert (loose_edges(table, "sell"), net(table, "mara")) == ([], 0)


@pytest.mark.parametrize(("rulings", "at_the_start"), [([], 2), (["shocked-timing"], 0)])
def test_when_shocked_deals_its_damage(rulings, at_the_start):
    table = fight(foes=[foe(body="mech")], rulings=rulings)
    put(table, "guard", "shocked", 2)
    assert net(table, "guard") == -1
    table.gm.force("take_turn", "guard")
    assert who(table, "guard").harm == at_the_start
    act(table, "guard", "end_turn")
    assert who(table, "guard").harm == 2


def test_marked_helps_only_whoever_marked_until_their_next_turn():
    own = {
        "talent": [{"name": "Tag", "like": "mark-target", "tier_1": {"conditions": {"marked": 0}}}]
    }
    table = fight([operator(talents=["tag"]), operator("Tarek")], own=own)
    act(table, "mara", "use_talent")
    assert (net(table, "mara"), net(table, "tarek")) == (1, 0)
    next_round(table)
    assert net(table, "mara") == 0


def test_silenced_stops_what_is_vocal():
    table = fight([operator(talents=["dread-word"])])
    put(table, "mara", "silenced")
    assert "Silenced" in offer(table, "mara", "use_talent").refusal


def test_a_maneuver_puts_out_burning():
    table = fight()
    put(table, "mara", "burning", 2)
    act(table, "mara", "extinguish")
    act(table, "mara", "end_turn")
    assert (who(table, "mara").harm, asked(table)) == (0, [])


def test_a_repeat_keeps_the_higher_x():
    table = fight()
    for amount in (3, 2):
        put(table, "mara", "bleeding", amount)
    assert [effect.name for effect in who(table, "mara").effects] == ["Bleeding 3"]


def test_immunity_to_a_condition():
    table = fight(foes=[foe(immune_to=["dazed"])])
    put(table, "guard", "dazed")
    assert not who(table, "guard").effects


def test_a_sustained_condition_lapses_without_its_maneuver_or_when_its_source_falls():
    line = {"conditions": {"slowed": 0}, "lasts": "sustained"}
    own = {"talent": [{"name": "Tangle", "like": "mark-target", "tier_1": line}]}
    for lapse in (
        lambda t: act(t, "mara", "end_turn"),
        lambda t: t.gm.act("leave", character="mara"),
    ):
        table = fight([operator(talents=["tangle"])], own=own)
        act(table, "mara", "use_talent")
        next_round(table)
        assert who(table, "guard").has("slowed")
        lapse(table)
        assert not who(table, "guard").has("slowed")


def injured(injury, weapon="service-pistol", **keys):
    body = INJURIES[injury].chart
    table = fight([operator(body=body, speed=8, stability=2, weapons=[weapon])], **keys)
    table.gm.act("harm", character="mara", injury=injury)
    return table


@pytest.mark.parametrize(
    ("injury", "its_attacks", "attacks_on_it", "hexes", "effects"),
    [
        ("hand-trauma", -1, 0, 8, []),
        ("muscle-rupture", 0, 0, 4, []),
        ("leg-fracture", 0, 0, 3, []),
        ("lung-trauma", 0, 0, 4, []),
        ("neural-shock", -2, 0, 8, ["Stunned", "Neural shock"]),
        ("organ-trauma", -1, 0, 8, ["Bleeding 2"]),
        ("servo-tear", -1, 0, 8, []),
        ("actuator-fracture", 0, 0, 3, []),
        ("suspension-fracture", 0, 0, 4, []),
        ("engine-stall", 0, 0, 4, []),
        ("fuel-rupture", 0, 0, 8, ["Burning 2"]),
        ("sensor-failure", -1, 0, 8, []),
        ("structural-crack", 0, 1, 8, []),
        ("electrical-surge", -3, 0, 8, ["Shocked 3", "Electrical surge"]),
    ],
)
def test_what_an_injury_does(injury, its_attacks, attacks_on_it, hexes, effects):
    table = injured(injury)
    assert (net(table, "mara"), net(table, "guard"), speed(table)) == (
        its_attacks,
        attacks_on_it,
        hexes,
    )
    assert [effect.name for effect in who(table, "mara").effects] == effects


@pytest.mark.parametrize(
    ("injury", "action"),
    [
        ("shoulder-dislocation", "attack"),
        ("arm-fracture", "attack"),
        ("arm-fracture", "grab"),
        ("joint-strain", "fire_burst"),
        ("actuator-break", "grab"),
        ("reactor-instability", "fire_burst"),
        ("sensor-failure", "search"),
        ("weapon-mount-destroyed", "attack"),
    ],
)
def test_what_an_injury_rules_out(injury, action):
    table = injured(injury, "assault-rifle", foes=[foe(at="D3")])
    assert INJURIES[injury].name in offer(table, "mara", action).refusal


@pytest.mark.parametrize("injury", ["rib-fracture", "frame-stress"])
def test_a_bane_after_moving(injury):
    table = injured(injury)
    assert net(table, "mara") == 0
    act(table, "mara", "move", to="D3")
    assert net(table, "mara") == -1
    next_round(table)
    assert net(table, "mara") == 0


def test_lung_trauma_bars_the_same_main_action_two_rounds_running():
    table = injured("lung-trauma")
    hit(table)
    next_round(table)
    assert "different Main Action" in offer(table, "mara", "attack").refusal
    act(table, "mara", "defend")
    next_round(table)
    assert not offer(table, "mara", "attack").refusal


def test_neural_shock_stuns_through_the_next_turn_and_spoils_one_power_roll():
    table = injured("neural-shock")
    next_round(table)
    assert "Stunned" in offer(table, "mara", "attack").refusal
    next_round(table)
    assert (offer(table, "mara", "attack").refusal, net(table, "mara")) == ("", -2)
    hit(table)
    assert net(table, "mara") == 0


@pytest.mark.parametrize("injury", ["limb-severance", "limb-severed"])
@pytest.mark.parametrize(("limb", "hexes", "shoots"), [("leg", 4, True), ("arm", 8, False)])
def test_a_lost_limb_outlasts_the_fight_until_it_is_replaced(injury, limb, hexes, shoots):
    table = injured(injury, "assault-rifle")
    table.gm.chooses(limb)
    if injury == "limb-severed":
        table.gm.chooses("gm")
    assert (not offer(table, "mara", "attack").refusal) == shoots
    assert who(table, "mara").has("bleeding") == (injury == "limb-severance")
    table.gm.act("end_fight")
    assert speed(table) == hexes
    table.gm.act("treat")
    assert speed(table) == 8


def test_what_was_mounted_on_a_severed_limb_is_gone_until_that_is_replaced():
    mech = operator(body="mech", weapons=["mounted-gun", "autocannon"], talents=["flamer"])
    table = fight([mech])
    table.gm.act("harm", character="mara", injury="limb-severed")
    for choice in ("arm", "autocannon", "flamer", "gm"):
        table.gm.chooses(choice)
    assert "Autocannon went with" in offer(table, "mara", "attack", weapon="autocannon").refusal
    assert "Flamer went with" in offer(table, "mara", "use_area").refusal
    assert not offer(table, "mara", "attack", weapon="mounted-gun").refusal
    table.gm.act("treat")
    assert not offer(table, "mara", "attack", weapon="autocannon").refusal


def test_a_cooling_rupture_overheats_after_a_round_with_an_attack():
    table = injured("cooling-rupture")
    next_round(table)
    hit(table)
    assert not who(table, "mara").has("overheated")
    next_round(table)
    assert who(table, "mara").has("overheated")


def test_a_gyro_failure_leaves_no_stability_and_falls_when_pushed():
    table = injured("gyro-failure", foes=[foe(at="D3", weapons=["sledgehammer"])])
    hit(table, "guard", "mara")
    assert (table.gm.view.cards["mara"].hexes, who(table, "mara").has("prone")) == (["B3"], True)


def test_a_suspension_fracture_doubles_rough_ground():
    table = injured("suspension-fracture", rows=corridor("...,"))
    assert table.gm.view.cards["mara"].reachable["D3"].cost == 4


def test_traction_loss_is_a_bane_for_whoever_drives():
    bike = {"like": "motorbike", "controller": "Mara"}
    table = fight(machines=[bike], entry=["C3", "D3"])
    table.gm.act("harm", character="motorbike", injury="traction-loss")
    act(table, "mara", "embark")
    assert loose_edges(table, "piloting") == ["Traction loss"]


def test_an_engine_failure_disables():
    assert injured("engine-failure").gm.view.cards["mara"].health == "Disabled"


@pytest.mark.parametrize(
    ("body", "first", "last"),
    [
        ("living", "hand-trauma", "limb-severance"),
        ("mech", "manipulator-damage", "limb-severed"),
        ("vehicle", "traction-loss", "engine-failure"),
    ],
)
def test_each_kind_of_body_rolls_on_its_own_chart(body, first, last):
    table = fight(foes=[foe(body=body)])
    for face in (1, 10):
        table.gm.act("harm", character="guard")
        table.gm.rolls(d10=face)
    assert [each.injury for each in who(table, "guard").injuries] == [first, last]


def test_a_saves_only_edges_are_those_given_to_saves():
    table = fight()
    put(table, "mara", "slowed")
    table.gm.force("harm", None, {"character": "mara", "injury": "organ-trauma"})
    act(table, "mara", "defend")
    act(table, "mara", "end_turn")
    assert [part.source for part in table.gm.prompts[0].check.parts] == ["Defend"]
    table.gm.rolls(d10=4)
    assert not who(table, "mara").has("slowed")


def test_a_talents_edge_is_for_the_targets_next_roll():
    table = fight([operator(talents=["foresight"]), operator("Tarek")])
    act(table, "mara", "use_talent", target="tarek")
    assert (net(table, "tarek"), who(table, "tarek").temporary) == (1, 2)
    table.gm.force("attack", "tarek", {"weapon": "service-pistol"})
    table.gm.rolls(d10=TIERS[1])
    assert net(table, "tarek") == 0


def test_the_catalogue_has_all_of_them():
    assert (len(CONDITIONS), len(INJURIES)) == (29, 30)
