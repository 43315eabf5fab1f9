"""The seven steps, the close-out and Crew Tier."""

from collections import Counter

import msgspec
import pytest

import nightdeck
from nightdeck.errors import BadInput, Impossible, Objection
from nightdeck.games.cybersteel.campaign.catalog import MISSIONS
from nightdeck.games.cybersteel.catalog import SKILLS
from tests.games.cybersteel.campaign.cities import (
    after,
    another,
    city,
    finish,
    influence,
    keys,
    roll_retaliation,
    run_the_test,
    status,
)
from tests.games.cybersteel.tables import act, asked, offer, scene, told, who


def test_there_are_eleven_missions_of_six_steps():
    assert Counter(m.pressure for m in MISSIONS.values()) == {"data": 4, "profit": 3, "blood": 4}
    assert {len(mission.steps) for mission in MISSIONS.values()} == {6}
    assert {s for m in MISSIONS.values() for step in m.steps for s in step.skills} <= set(SKILLS)


def test_the_prep_sheet_needs_a_mission_and_a_draft_of_the_sentence():
    table = city(operation=None)
    act(table, "mara", "choose_target", faction="Dust Devils", territory="Souk", ability="command")
    with pytest.raises(Objection, match=r"pick a mission.*closing sentence"):
        table.gm.act("begin_operation")
    act(table, "mara", "choose_mission", mission="raid", second="data")
    for name, value in {"deed": "hit them", "loss": "give orders", "boxes": 4}.items():
        table.gm.act("set_value", path=f"campaign.plan.prep.{name}", value=value)
    table.gm.act("begin_operation")

    view = table.seat("mara").view
    assert view.campaign.plan.pressures == ["Blood", "Data"]
    assert (view.campaign.here, view.trackers[0].boxes) == ("souk", 4)
    assert view.campaign.plan.prep is None


def test_a_faction_cannot_be_attacked_where_it_holds_nothing():
    with pytest.raises(Impossible):
        act(city(operation=None), "mara", "choose_target", faction="khepri", territory="docks")


def test_a_failed_step_is_done_at_a_cost_and_marks_only_if_the_gm_says():
    table = city()
    for net, cost in (("60", None), ("61", "evidence")):
        act(table, "mara", "work_step", skill="investigation")
        table.gm.rolls(net)
        if cost:
            table.gm.chooses(cost, "A face on a camera")
    act(table, "mara", "improvise_step", skill="medicine")
    table.gm.rolls("21")
    table.gm.chooses("unmarked")
    table.gm.act("skip_step", price="No second exit")
    table.gm.act("pass_step")

    steps = table.gm.view.campaign.plan.steps
    assert [s.how for s in steps] == ["done", "at a cost", "at a cost", "skipped", "done", ""]
    assert steps[3].price == "No second exit"
    assert [mark.gain for mark in table.gm.view.trackers[0].marks] == ["evidence"]


@pytest.mark.parametrize(
    ("rulings", "losses", "left"),
    [((), 1, 3), ((), 2, 2), ((), 4, 2), (["influence-test"], 2, 3), (["influence-test"], 3, 2)],
)
def test_the_influence_test_costs_one_at_two_noes_of_four_or_three_losses_of_five(
    rulings, losses, left
):
    table = city(rulings)
    run_the_test(table, losses)
    assert influence(table, "dust-devils") == left


def test_the_gm_can_rewrite_the_questions():
    table = city(house={"question_1": "Can they {ability} {at all}?"})
    table.gm.act("run_influence_test")
    assert asked(table) == ["Can they supply {at all}?"]
    assert [option.label for option in table.gm.prompts[0].options] == ["No", "Yes"]


def test_the_sentence_keeps_its_four_parts():
    table = city(operation={"faction": "Khepri", "territory": "Souk"})
    run_the_test(table)
    table.gm.act("write_sentence", deed="exposed its trials", loss="recruit in secret")
    assert table.seat("mara").view.campaign.sentences == [
        "Because the crew exposed its trials, "
        "Khepri can no longer reliably recruit in secret in Souk."
    ]


def test_no_loss_means_no_retaliation_and_no_points():
    table = city()
    run_the_test(table, losses=0)
    table.gm.act("write_sentence")
    with pytest.raises(Impossible):
        table.gm.act("retaliate")
    finish(table)
    assert "Dust Devils can still reliably move parts" in told(table, "mara")
    assert (table.gm.view.campaign.standing.points, table.state.outcome) == (0, "lost")


def test_the_close_out_advances_exploits_scores_records_and_recovers():
    table = city(operation={"spoils": [{"name": "Yard", "kind": "claim", "tier": 2}]})
    table.gm.act("set_value", path="characters.mara.harm", value=3)
    assert not offer(table, "mara", "choose_target")
    roll_retaliation(table, 1)
    table.gm.act("advance_project", faction="vipers")
    with pytest.raises(Impossible):
        table.gm.act("exploit", faction="vipers")
    table.gm.act("exploit", faction="khepri", moves_in=True)
    table.gm.act("grant_spoil")
    table.gm.act("score")
    table.gm.act("record_gains")

    campaign = table.gm.view.campaign
    (project,) = campaign.factions["vipers"].projects
    assert (project.name, project.progress) == ("Take the Souk", 1)
    assert table.seat("mara").view.campaign.factions["vipers"].projects == []
    assert "1/4" not in told(table, "mara")
    assert (influence(table, "khepri"), campaign.standing.points) == (1, 1 + 2)
    assert not campaign.ledger["yard"].new
    assert (table.state.outcome, who(table, "mara").harm) == ("won", 0)


def test_another_operation_follows_at_the_same_table():
    table = after("marked-stock")
    another(table, "docks")
    assert (table.state.outcome, table.gm.view.campaign.here) == ("", "docks")
    roll_retaliation(table, 1)
    finish(table)
    assert (table.state.outcome, len(table.gm.view.campaign.sentences)) == ("won", 2)


@pytest.mark.parametrize(
    ("kind", "tier", "points"),
    [("claim", 1, 1), ("claim", 4, 4), ("contact", 2, 0), ("contact", 3, 3), ("asset", 4, 0)],
)
def test_claims_and_high_contacts_score_their_tier(kind, tier, points):
    table = city()
    table.gm.act("gain_holding", name="Prize", kind=kind, tier=tier)
    assert sum(award.points for award in table.gm.view.campaign.standing.earned) == points


@pytest.mark.parametrize(("before", "tier"), [(8, 1), (9, 2), (23, 2), (24, 3), (48, 3), (49, 4)])
def test_crew_tier_rises_at_ten_twenty_five_and_fifty(before, tier):
    assert after("marked-stock", points=before).gm.view.campaign.standing.tier == tier


def test_crew_tier_never_falls():
    table = city(points=25)
    table.gm.act("set_value", path="campaign.points", value=0)
    roll_retaliation(table, 1)
    finish(table)
    assert table.gm.view.campaign.standing.tier == 3


@pytest.mark.parametrize(("result", "tier"), [("marked-stock", 2), ("unnoticed-disruption", 3)])
def test_with_the_gate_a_tier_needs_its_milestone_too(result, tier):
    table = after(result, points=24, rulings=["crew-tier-gate"])
    assert table.gm.view.campaign.standing.tier == tier


def test_an_early_contact_or_a_second_districts_claim_only_warns():
    table = city()
    table.gm.act("gain_holding", name="Minister", kind="contact", tier=4)
    table.gm.act("gain_holding", name="Corner", kind="claim")
    assert "several districts" not in told(table)
    table.gm.act("gain_holding", name="Pier", kind="claim", territory="docks")
    assert "Tier 4 Contacts" in told(table)
    assert "several districts" in told(table)
    assert status(table, "pier") == "held"


def test_influence_is_regained_in_play_up_to_the_top_of_the_scale():
    table = city()
    for _ in range(2):
        table.gm.act("regain_influence", faction="khepri", territory="souk", by_crew=True)
    assert influence(table, "khepri", "souk") == 5
    assert [award.points for award in table.gm.view.campaign.standing.earned] == [3]


def test_a_gm_builds_a_city_at_the_table():
    table = scene()
    table.gm.act("add_faction", name="Cobras", layer="underworld")
    table.gm.act("add_territory", name="Dahra")
    table.gm.act("add_to_value", path="campaign.territories.dahra.influence.cobras")
    assert offer(table, "mara", "choose_target").label == "Go after Cobras in Dahra"
    with pytest.raises(BadInput, match="taken"):
        table.gm.act("add_faction", name="Crew")


def test_our_city_has_a_faction_of_every_power_layer():
    table = scene()
    table.gm.act("use_our_city")
    assert len({each.layer for each in table.gm.view.campaign.factions.values()}) == 8


def test_the_campaign_goes_on_into_another_file():
    table = after("uneasy-calm")
    later = keys(territories=[*keys()["territories"], {"name": "Oasis"}], influence={"Oasis": 1})
    table.gm.act("next_scene", scene=msgspec.to_builtins(scene(campaign=later).state))
    assert (influence(table, "dust-devils"), influence(table, "crew", "oasis")) == (2, 1)
    assert table.gm.view.campaign.plan.stage == "playing"
    assert [len(tracker.marks) for tracker in table.gm.view.trackers] == [1]


@pytest.mark.parametrize(
    ("mistake", "complaint"),
    [
        ({"faction": "Dust Devil"}, "campaign > operation > faction: .*did you mean"),
        ({"territory": "Stoa"}, "no Influence there"),
        ({"loss": ""}, "closing sentence"),
    ],
)
def test_a_files_mistakes_are_placed(mistake, complaint):
    with pytest.raises(BadInput, match=complaint):
        city(operation=mistake)


def test_a_full_tracker_brings_the_reinforcements_when_their_scene_opens():
    table = nightdeck.load("cybersteel/first-operation")
    for _ in range(6):
        table.gm.act("mark_tracker")
    table.gm.force("open_scene", None, {"scene": "the-breaking-yard"})
    assert "marksman" in table.seat("salma").view.cards


def test_bots_both_win_and_lose_the_first_operation():
    report = nightdeck.simulate("cybersteel/first-operation", runs=30, seed=1, workers=1)
    assert set(report.outcomes) == {"won", "lost"}
