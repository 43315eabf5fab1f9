"""Our prices: a Knife is 1, a Service pistol 2, AP rounds 2, a Carbine 5 and a Gun drone 8."""

import pytest

from nightdeck.errors import BadInput, Objection
from tests.games.cybersteel.campaign.cities import (
    after,
    another,
    city,
    keys,
    purse,
    roll_retaliation,
    status,
)
from tests.games.cybersteel.tables import act, asked, offer, scene, told, who


def sheet(table):
    return table.seat("mara").view.cards["mara"].sheet


def weapons(table):
    return [power.id for power in sheet(table).weapons]


def test_what_is_bought_goes_on_the_buyers_sheet():
    table = city(resources=20)
    for ware in ("Carbine", "ap", "ap", "medical-kit", "lead-thread-coat"):
        act(table, "mara", "buy_gear", ware=ware)
    assert weapons(table) == ["service-pistol", "machete", "carbine"]
    assert (sheet(table).spare_ammunition, sheet(table).gear) == ({"AP": 2}, {"Medical Kit": 2})
    assert table.gm.view.mythos.subjects["mara"].shield == 1
    assert purse(table) == (20 - 5 - 2 - 2 - 2 - 4, 0)


def test_the_crew_cannot_spend_what_it_does_not_have():
    table = city(house={"price_percent": 250})
    with pytest.raises(Objection, match="costs 13, and the crew has 10"):
        act(table, "mara", "buy_gear", ware="carbine")
    table.gm.allow("mara")
    assert (weapons(table)[-1], purse(table)) == ("carbine", (0, 0))


def test_a_full_sheet_refuses_more_and_the_crew_keeps_its_money():
    table = city(resources=99)
    for _ in range(10):
        act(table, "mara", "buy_gear", ware="grounding-stakes")
    with pytest.raises(BadInput, match="holds 10"):
        act(table, "mara", "buy_gear", ware="grounding-stakes")
    assert purse(table) == (59, 0)


def test_the_gms_own_gear_is_unknown_to_the_market_until_it_is_stocked():
    table = city()
    table.gm.act("add_entry", kind="weapon", name="Widowmaker", like="knife")
    assert "Widowmaker" not in str(table.seat("mara").view.campaign.market)
    with pytest.raises(BadInput):
        act(table, "mara", "buy_gear", ware="widowmaker")
    table.gm.act("set_value", path="campaign.stocked.weapons.0", value="widowmaker")
    act(table, "mara", "buy_gear", ware="widowmaker")
    assert (weapons(table)[-1], purse(table)) == ("widowmaker", (9, 0))


@pytest.mark.parametrize(("result", "mended"), [("corner-tax", True), ("line-cut", False)])
def test_a_bought_machine_is_repaired_unless_its_maker_has_cut_the_crew_off(result, mended):
    table = after(result, resources=20)
    table.gm.act("travel", to="docks")
    table.gm.force("buy_gear", "mara", {"ware": "gun-drone"})
    assert who(table, "maras-gun-drone").controller == "mara"
    table.gm.act("harm", character="maras-gun-drone", damage=2, injury="servo-tear")
    assert ("Line Cut" in offer(table, "mara", "shop_repair").refusal) != mended
    table.gm.force("shop_repair", "mara")
    assert (who(table, "maras-gun-drone").harm, who(table, "maras-gun-drone").injuries) == (0, [])
    assert purse(table) == (20 - 8 - 2, 0)


def test_agora_goods_go_where_they_are_used():
    table = city()
    act(table, "mara", "buy", ware="relay")
    act(table, "mara", "buy", ware="handle", name="Heron", price=3)
    assert (who(table, "mara").link.relays, status(table, "heron")) == (1, "held")
    assert purse(table) == (6, 0)


def test_a_fenced_gun_leaves_the_sheet_and_its_rounds_stay():
    table = city()
    act(table, "mara", "buy_gear", ware="ap")
    act(table, "mara", "reload", ammunition="ap")
    act(table, "mara", "fence_gear", ware="service-pistol")
    act(table, "mara", "fence_gear", ware="machete")
    assert (weapons(table), sheet(table).spare_ammunition) == (["unarmed"], {"AP": 1})
    assert purse(table) == (10 - 2 + 1 + 1, 0)


def test_flagged_serials_show_on_the_sheet_and_can_be_seized():
    table = after("serials-flagged")
    flagged = table.seat("mara").view.campaign.flagged
    assert flagged == {"mara": {"Serials Flagged (Dust Devils)": ["Machete"]}}
    table.gm.act("inspect")
    table.gm.chooses("seize")
    assert weapons(table) == ["service-pistol"]
    table.gm.act("inspect")
    assert told(table, "mara").endswith("Nothing comes up.")


@pytest.mark.parametrize(("outcome", "place"), [("back", "souk"), ("pass", "docks")])
def test_a_flagged_crew_is_stopped_at_the_districts_edge(outcome, place):
    table = after("plates-on-a-list")
    table.gm.act("travel", to="souk")
    table.gm.act("travel", to="docks")
    assert asked(table) == ["What comes of it?"]
    table.gm.chooses(outcome)
    assert table.gm.view.campaign.here == place


def test_an_operation_does_not_begin_if_the_crew_is_turned_back():
    table = after("plates-on-a-list")
    another(table, "docks")
    table.gm.chooses("back")
    assert (table.gm.view.campaign.plan.stage, table.gm.view.trackers) == ("planning", [])


@pytest.mark.parametrize(
    ("result", "choice", "gain"),
    [("plates-on-a-list", "mark", "evidence"), ("checkpoint-squeeze", "delay", "time")],
)
def test_a_checkpoint_can_cost_a_mark(result, choice, gain):
    table = after(result)
    another(table)
    table.gm.act("travel", to="docks")
    table.gm.chooses(choice)
    assert [mark.gain for mark in table.gm.view.trackers[0].marks] == [gain]


def test_no_shop_repairs_a_machine_that_the_gm_rules_destroyed():
    table = city()
    act(table, "mara", "buy_gear", ware="spotter-drone")
    table.gm.act("set_value", path="characters.maras-spotter-drone.harm", value=99)
    assert offer(table, "mara", "shop_repair")
    table.gm.act("destroy")
    assert not offer(table, "mara", "shop_repair")


def test_surgery_removes_burns_and_the_injuries_that_need_no_facility():
    table = city()
    assert not offer(table, "mara", "surgery")
    table.gm.act("harm", character="mara", injury="muscle-rupture")
    table.gm.act("harm", character="mara", injury="limb-severance")
    table.gm.chooses("leg")
    table.gm.act("mythos_hazard", character="mara", marks=0, burn="hand-tremor")
    table.gm.edit("campaign.resources", 4)
    act(table, "mara", "surgery")
    assert [each.injury for each in who(table, "mara").injuries] == ["limb-severance"]
    assert "Mara is rid of Hand tremor." in told(table, "mara")
    assert table.state.campaign.resources == 1
    assert not offer(table, "mara", "surgery")


def test_frozen_accounts_buy_no_gear_in_their_district():
    table = after("assets-frozen")
    assert "Assets Frozen" in offer(table, "mara", "buy_gear").refusal
    table.gm.act("travel", to="docks")
    assert not offer(table, "mara", "buy_gear").refusal


def test_a_flagged_machine_is_named_and_seized_and_its_rider_gets_out():
    devils = {"layer": "corporate", "products": {"machines": ["cargo-hauler"]}}
    machines = [{"like": "cargo-hauler", "name": "Mule"}, {"like": "gun-drone"}]
    table = scene(foes=[], machines=machines, campaign=keys(devils=devils))
    table.gm.force("embark", "mara")
    roll_retaliation(table, 3)
    flagged = table.seat("mara").view.campaign.flagged
    assert flagged == {"mule": {"Serials Flagged (Dust Devils)": ["Mule"]}}
    table.gm.act("inspect")
    table.gm.chooses("seize")
    assert list(table.gm.view.cards) == ["mara", "gun-drone"]
    assert not who(table, "mara").aboard
    assert who(table, "mara").at


def test_line_cut_knows_a_machine_that_the_crew_began_with():
    campaign = keys(devils={"layer": "corporate"})
    table = scene(foes=[], machines=[{"like": "gun-drone", "harm": 1}], campaign=campaign)
    roll_retaliation(table, 5)
    assert "Line Cut (Dust Devils)" in offer(table, "mara", "shop_repair").refusal


def test_corner_tax_shows_in_the_price_and_falls_on_a_checkpoints_bribe():
    toll = {"result": "Checkpoint Squeeze", "kind": "toll", "text": "", "territory": "Brucheion"}
    table = after("corner-tax", lasting=[toll])
    assert offer(table, "mara", "buy_gear").cost == "2 resources, +1 Corner Tax"
    table.gm.act("travel", to="docks")
    table.gm.chooses("bribe")
    table.gm.chooses("stress")
    assert purse(table) == (10 - 1, 1)


def test_a_locked_market_is_locked_in_any_scene_that_is_in_the_agora():
    table = after("market-locked")
    table.gm.act("set_value", path="ghosting.agora", value=True)
    with pytest.raises(Objection, match="Market Locked"):
        act(table, "mara", "buy", ware="relay")


def test_a_bought_machine_neither_betrays_nor_displaces_an_enemy_of_its_kind():
    drone = {"like": "gun-drone", "secret": True}
    scenes = [{"name": name, "opposition": [drone]} for name in ("Street", "Yard")]
    scenes[1]["opposition"].append({"like": "spotter-drone"})
    table = scene(scenes=scenes, campaign=keys())
    act(table, "mara", "buy_gear", ware="gun-drone")
    assert "Joining the scene: Mara's Gun drone." in told(table, "mara")
    table.gm.act("bring_machine", machine="spotter-drone", controller="Mara")
    table.gm.act("open_scene")
    foes = [card.name for card in table.gm.view.cards.values() if card.side == "opposition"]
    assert foes == ["Gun drone", "Spotter drone 2"]
    assert "Joining the scene: Spotter drone." in told(table, "mara")
