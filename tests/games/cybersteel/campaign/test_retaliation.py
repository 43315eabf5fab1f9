"""The eight charts: their threats, and the effects that outlast them."""

import pytest

from nightdeck.errors import Objection
from nightdeck.games.cybersteel.campaign.catalog import CHARTS, RETALIATIONS
from tests.games.cybersteel.campaign.cities import (
    after,
    another,
    boxes_marked_in,
    city,
    finish,
    influence,
    purse,
    roll_retaliation,
    run_the_test,
    status,
)
from tests.games.cybersteel.tables import act, told

# From the book, a letter for each face: its Pressure, and the crew's Influence of 2 once it lands.
PRINTED = {
    "street": ("PPPPBBBBBB", "2211111100"),
    "underworld": ("PPPPDDBBBP", "2221111100"),
    "grey-fixer": ("DPDPDPDPDP", "2212211100"),
    "corporate": ("DDDPPDDBPP", "2211111100"),
    "civil-authority": ("DDDPPDPBBD", "2211111100"),
    "national-government": ("DDDPDPDBDD", "2211111100"),
    "agora": ("DDDPDPDPDB", "2211211100"),
    "nexus": ("DDDDBDBBDB", "2111111100"),
}


def threats(table):
    return table.seat("mara").view.campaign.threats


def fill_the_tracker(table):
    tracker = table.gm.view.trackers[-1]
    for _ in range(tracker.boxes - len(tracker.marks)):
        table.gm.act("mark_tracker", tracker=tracker.id)


@pytest.mark.parametrize("layer", PRINTED)
def test_every_result_has_its_pressure_and_takes_what_it_prints(layer):
    pressures, left = "", ""
    table = city(devils={"layer": layer})
    run_the_test(table)
    table.gm.act("write_sentence")
    for face in range(1, 11):
        copy = type(table).start(table.game, table.state, seed=0)
        copy.gm.act("retaliate")
        copy.gm.rolls(d10=face)
        while copy.gm.prompts:
            copy.gm.chooses(copy.gm.prompts[0].options[-1].id)
        if threats(copy):
            copy.gm.act("land_threat")
        pressures += RETALIATIONS[CHARTS[layer][face]].pressure[0].upper()
        left += str(influence(copy))
    assert (pressures, left) == PRINTED[layer]


def test_ten_results_frame_a_scene_and_three_save_only_one():
    rows = RETALIATIONS.values()
    assert len(rows) == 80
    assert sorted(row.boxes for row in rows if row.boxes) == [4] * 3 + [6] * 7
    assert sum(row.only_one for row in rows) == 3


def test_a_six_on_the_street_chart_is_a_raid_whatever_the_example_says():
    table = city()
    roll_retaliation(table, 6, "at-rami")
    finish(table)
    assert "Blood: Retaliatory Raid" in told(table, "mara")
    assert "They torch a car." in told(table, "mara")
    with pytest.raises(Objection, match="Frame it first"):
        table.gm.act("answer_threat")
    table.gm.act("frame_scene")
    table.gm.chooses("empty")
    (tracker,) = table.gm.view.trackers
    assert (tracker.boxes, tracker.marks, influence(table)) == (4, [], 2)
    fill_the_tracker(table)
    assert (influence(table), status(table, "rami"), threats(table)) == (1, "lost", [])


def test_a_framed_scene_that_is_answered_costs_nothing():
    table = after("retaliatory-raid", "at-loft")
    table.gm.act("frame_scene")
    table.gm.chooses("empty")
    table.gm.act("close_tracker")
    table.gm.act("frame_scene")
    table.gm.act("answer_threat")
    assert (influence(table), status(table, "loft"), table.gm.view.trackers) == (2, "held", [])


@pytest.mark.parametrize(
    ("saved", "left"), [("stake", (1, "held")), ("influence", (2, "unavailable"))]
)
def test_the_crew_chooses_which_one_to_save(saved, left):
    table = after("contact-turned", "at-rami")
    table.gm.act("answer_threat")
    table.seat("mara").chooses(saved)
    assert (influence(table), status(table, "rami")) == left


def test_only_an_asset_in_this_district_can_be_impounded():
    table = city(devils={"layer": "civil-authority"})
    run_the_test(table)
    table.gm.act("write_sentence")
    table.gm.act("retaliate")
    table.gm.rolls(d10=5)
    names = [option.label for option in table.gm.prompts[0].options]
    assert names == ["Loft", "Van", "Crates", "Permit", "Something else"]
    table.gm.chooses("at-van")
    table.gm.act("land_threat")
    with pytest.raises(Objection, match="Van is impounded: Impound and Seizure"):
        act(table, "mara", "call_on", holding="van")


def test_a_leadership_strike_contained_cleanly_costs_the_faction():
    table = after("leadership-strike")
    table.gm.act("answer_threat")
    table.gm.chooses("clean")
    assert (influence(table), influence(table, "dust-devils")) == (2, 1)


@pytest.mark.parametrize(("rulings", "left"), [((), 3), (["row-nine"], 2)])
def test_a_nine_spares_influence_above_two(rulings, left):
    table = after("open-turf-war", influence={"Brucheion": 3}, rulings=rulings)
    if threats(table):
        table.gm.act("land_threat")
    assert influence(table) == left


def test_a_ten_hands_the_ground_over_at_once():
    table = after("violent-displacement", "vipers")
    assert (influence(table), influence(table, "vipers"), threats(table)) == (0, 3, [])


def test_a_ten_costs_a_crew_with_no_influence_something_else_and_the_ground_still_flips():
    table = after("violent-displacement", "at-loft", "vipers", influence={})
    assert (status(table, "loft"), influence(table, "vipers"), threats(table)) == ("lost", 2, [])


@pytest.mark.parametrize(
    ("result", "action", "crew", "vipers"),
    [
        ("emergency-powers", "land_threat", 0, 3),
        ("emergency-powers", "answer_threat", 2, 1),
        ("open-turf-war", "land_threat", 0, 3),
        ("open-turf-war", "answer_threat", 2, 2),
        ("blacklisting", "land_threat", 0, 1),
    ],
)
def test_a_nine_has_a_successor_where_its_row_gives_one(result, action, crew, vipers):
    table = after(result)
    table.gm.act(action)
    if table.gm.prompts:
        table.gm.chooses("vipers")
    assert (influence(table), influence(table, "vipers")) == (crew, vipers)


def test_the_crew_wins_ground_in_play_and_scores_nothing_for_its_own():
    table = city(operation=None)
    way = {"faction": "crew", "territory": "docks", "by_crew": True}
    table.gm.act("regain_influence", way="retaking-the-ground", **way)
    assert (influence(table, territory="docks"), table.state.campaign.earned) == (1, [])
    with pytest.raises(Objection, match="other six"):
        table.gm.act("regain_influence", way="exposing-the-crew", **way)


def test_suspended_transit_rights_close_the_districts_border_and_no_other_road():
    table = after("permit-review")
    with pytest.raises(Objection, match="transit rights"):
        table.gm.act("travel", to="docks")
    for place in "stoa", "souk", "docks":
        table.gm.act("travel", to=place)
    with pytest.raises(Objection, match="transit rights"):
        table.gm.act("travel", to="brucheion")
    table.gm.force("travel", None, {"to": "brucheion"})
    assert table.gm.view.campaign.here == "brucheion"


def test_by_the_other_reading_the_faction_stakes_its_own_influence():
    table = after("debt-called", rulings=["whose-influence"])
    table.gm.act("land_threat")
    assert (influence(table), influence(table, "dust-devils")) == (2, 1)


def test_the_gm_names_the_cost_of_a_scene_that_prints_none():
    table = after("information-leak", "influence")
    table.gm.act("frame_scene")
    table.gm.chooses("empty")
    fill_the_tracker(table)
    assert influence(table) == 1


@pytest.mark.parametrize(
    ("result", "marked"),
    [
        ("uneasy-calm", [1, 0, 0, 0]),
        ("increased-patrols", [1, 0, 0, 0]),
        ("formal-scrutiny", [1, 0, 0, 0]),
        ("reality-breach", [1, 0, 0, 0]),
        ("public-condemnation", [1, 1, 0, 0]),
        ("standing-query", [0, 0, 0, 1]),
    ],
)
def test_trackers_open_marked_as_far_as_the_effect_reaches(result, marked):
    table = after(result)
    assert [boxes_marked_in(table, t) for t in ("brucheion", "souk", "docks", "stoa")] == marked
    assert f"from {RETALIATIONS[result].name} (Dust Devils)" in told(table, "mara")


@pytest.mark.parametrize(
    ("rulings", "later", "marked"),
    [
        ((), ["uneasy-calm"], 1),
        ((), ["formal-scrutiny"], 2),
        (["premark-stacking"], ["formal-scrutiny"], 1),
        ((), ["formal-scrutiny", "increased-patrols", "reality-breach"], 3),
    ],
)
def test_different_premarks_add_and_one_box_stays_empty(rulings, later, marked):
    table = after("uneasy-calm", rulings=rulings)
    for row in map(RETALIATIONS.get, later):
        table.gm.act("set_value", path="campaign.factions.dust-devils.layer", value=row.layer)
        table.gm.act("regain_influence", faction="dust-devils", territory="brucheion")
        another(table)
        roll_retaliation(table, row.face)
        finish(table)
    assert boxes_marked_in(table, "brucheion") == marked


@pytest.mark.parametrize(
    ("face", "result"), [(4, "5, Profit: Line Cut"), (10, "10, Profit: Power")]
)
def test_internal_review_adds_one_to_the_territorys_next_roll(face, result):
    table = after("internal-review")
    another(table, "souk")
    roll_retaliation(table, 1)
    finish(table)
    assert "1, Data: Unnoticed" in told(table)
    another(table)
    roll_retaliation(table, face)
    assert result in told(table)
    assert not any("Review" in effect.source for effect in table.gm.view.campaign.effects)


def test_standing_query_marks_a_scene_in_the_agora_wherever_the_crews_bodies_are():
    table = after("standing-query")
    table.gm.act("set_value", path="ghosting.agora", value=True)
    assert boxes_marked_in(table, "brucheion") == 1


def test_marked_stock_halves_the_next_sale_only():
    table = after("marked-stock")
    for _ in range(2):
        act(table, "mara", "fence", worth=5)
    assert purse(table) == (10 + 2 + 5, 0)


@pytest.mark.parametrize(("paid", "left"), [("resource", (7, 0)), ("stress", (8, 1))])
def test_corner_tax_adds_a_resource_or_a_stress_until_the_arc_ends(paid, left):
    table = after("corner-tax")
    act(table, "mara", "buy", ware="bribe", price=2)
    table.seat("mara").chooses(paid)
    table.gm.act("clear_effect")
    act(table, "mara", "buy", ware="favour", price=0)
    assert purse(table) == left


@pytest.mark.parametrize(
    ("result", "where", "action", "refused", "allowed"),
    [
        ("supply-held-back", "souk", "buy_gear", {"ware": "ap"}, {"ware": "subsonic"}),
        ("market-freeze", "souk", "buy_gear", {"ware": "smart"}, {"ware": "ap"}),
        ("line-cut", "docks", "buy_gear", {"ware": "machete"}, {"ware": "knife"}),
        ("market-locked", "stoa", "buy", {"ware": "relay"}, {"ware": "bribe"}),
        ("assets-frozen", "docks", "call_on", {"holding": "van"}, {"holding": "boat"}),
        ("permit-review", "souk", "call_on", {"holding": "permit"}, {"holding": "pass"}),
        ("dnd-involvement", "souk", "call_on", {"holding": "pass"}, {"holding": "van"}),
    ],
)
def test_an_effect_refuses_what_it_covers_and_names_itself(result, where, action, refused, allowed):
    table = after(result)
    table.gm.act("travel", to=where)
    with pytest.raises(Objection, match=rf"{RETALIATIONS[result].name} \(Dust Devils\)"):
        act(table, "mara", action, **refused)
    act(table, "mara", action, **allowed)


def test_a_frozen_market_makes_no_contacts_until_the_threat_is_answered():
    table = after("market-freeze")
    with pytest.raises(Objection, match="Market Freeze"):
        table.gm.act("gain_holding", name="Yara", kind="contact")
    table.gm.act("answer_threat")
    table.gm.act("gain_holding", name="Yara", kind="contact")
    assert status(table, "yara") == "held"


def test_fences_refuse_throughout_the_district_even_after_the_threat_lands():
    table = after("fence-refuses")
    table.gm.act("land_threat")
    table.gm.act("travel", to="souk")
    with pytest.raises(Objection, match="Fence Refuses"):
        act(table, "mara", "fence")
    table.gm.act("travel", to="docks")
    act(table, "mara", "fence")
    assert purse(table) == (11, 0)


def test_price_correction_adds_a_stress_to_a_local_contact():
    table = after("price-correction", house={"contact_stress": 1})
    act(table, "mara", "call_on", holding="rami")
    act(table, "mara", "call_on", holding="van")
    assert purse(table) == (10, 2)


def test_a_checkpoint_charges_each_way_across_the_districts_edge():
    table = after("checkpoint-squeeze")
    for to, pays in (("souk", None), ("docks", "bribe"), ("souk", "bribe"), ("stoa", None)):
        table.gm.act("travel", to=to)
        if pays:
            table.seat("mara").chooses(pays)
    assert (purse(table), table.gm.prompts) == ((8, 0), [])


@pytest.mark.parametrize(("result", "times"), [("filed-and-noted", 1), ("plates-on-a-list", 2)])
def test_an_inspection_turns_up_what_is_on_file(result, times):
    table = after(result)
    for _ in range(2):
        if table.gm.view.campaign.effects:
            table.gm.act("inspect")
            table.gm.chooses("pass")
    assert told(table, "mara").count(RETALIATIONS[result].effect.text) == 1 + times


def test_a_note_is_quoted_when_the_crew_comes_back():
    table = after("quiet-note")
    another(table)
    assert told(table, "mara").count("Quiet Note (Dust Devils)") == 2


@pytest.mark.parametrize(
    ("result", "operation", "closed"),
    [("access-revoked", {}, "stoa"), ("dnd-involvement", {"restricted": True}, "brucheion")],
)
def test_a_quarter_or_a_restricted_site_is_closed_to_the_crew(result, operation, closed):
    table = after(result, operation=operation)
    table.gm.act("travel", to="docks")
    with pytest.raises(Objection, match=RETALIATIONS[result].name):
        table.gm.act("travel", to=closed)


def test_a_burned_handle_is_gone_even_if_the_threat_is_answered():
    table = after("handle-burned")
    table.gm.act("answer_threat")
    assert (status(table, "magpie"), influence(table)) == ("lost", 2)


def test_each_void_credential_in_the_agora_fails_once():
    table = after("credentials-void")
    for holding in ("pass", "pass", "permit"):
        act(table, "mara", "call_on", holding=holding)
    assert told(table).count("fails this check: Credentials Void") == 1
    assert (status(table, "pass"), status(table, "magpie")) == ("held", "void")


def test_route_closure_shuts_the_way_to_a_safehouse_and_does_not_take_it():
    table = after("route-closure", "at-loft")
    table.gm.act("land_threat")
    assert (influence(table), status(table, "loft")) == (2, "unavailable")
