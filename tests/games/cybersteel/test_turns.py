import pytest

from nightdeck.errors import Objection
from tests.games.cybersteel.tables import (
    TIERS,
    act,
    asked,
    edges,
    fight,
    foe,
    hit,
    machine,
    next_round,
    offer,
    operator,
    put,
    row,
    scene,
    told,
    who,
)


def claimants(table):
    return table.gm.view.claimants


def play(table, id):
    act(table, id, "take_turn")
    act(table, id, "end_turn")


def test_a_tie_is_rolled_again_and_the_higher_side_opens():
    table = scene()
    table.gm.act("start_fight")
    for crew, opposition in ((4, 4), (3, 8)):
        table.seat("mara").rolls(d10=crew)
        table.gm.rolls(d10=opposition)
    assert (table.gm.view.round, table.seat("mara").view.up) == (1, "opposition")
    assert "A tie" in told(table, "mara")


def test_sides_alternate_the_rest_act_in_a_row_and_the_same_side_opens_again():
    table = fight([operator(), operator("Tarek"), operator("Nour")], first=None)
    play(table, "tarek")
    with pytest.raises(Objection, match="The opposition chooses"):
        act(table, "mara", "take_turn")
    play(table, "guard")
    play(table, "mara")
    with pytest.raises(Objection, match="Nour has yet to"):
        table.gm.act("next_round")
    play(table, "nour")
    table.gm.act("next_round")
    assert (asked(table), claimants(table)) == ([], ["mara", "tarek", "nour"])


def test_two_players_cannot_both_take_the_turn():
    table = fight([operator(), operator("Tarek")])
    assert "Mara must end the turn" in offer(table, "tarek", "take_turn").refusal


def test_reinforcements_act_in_the_round_in_which_they_come():
    table = fight()
    table.gm.act("bring_in", adversary="ganger", number=2, at="N1")
    act(table, "mara", "end_turn")
    assert claimants(table) == ["guard", "ganger", "ganger-2"]


def test_by_the_other_reading_the_surprised_lose_their_turn():
    table = fight(stage={"surprised": "opposition"}, rulings=["surprised"])
    act(table, "mara", "end_turn")
    table.gm.act("next_round")
    play(table, "mara")
    assert claimants(table) == ["guard"]


def test_a_secret_token_holds_nobody_up_and_appears_when_it_attacks():
    table = fight(foes=[foe(secret=True)])
    act(table, "guard", "take_turn")
    assert (list(table.seat("mara").view.cards), table.seat("mara").view.acting) == (
        ["mara"],
        "mara",
    )
    hit(table, "guard", "mara")
    assert "guard" in table.seat("mara").view.cards


def test_the_main_action_converts_to_one_more_maneuver():
    table = fight()
    act(table, "mara", "take_aim")
    assert offer(table, "mara", "reload").cost == "Main Action, as a Maneuver"
    act(table, "mara", "reload")
    assert "no Maneuver left" in offer(table, "mara", "take_aim").refusal
    assert offer(table, "mara", "attack").refusal


@pytest.mark.parametrize(("first", "second"), [("take_aim", "defend"), ("defend", "take_aim")])
def test_the_dazed_have_a_maneuver_or_a_main_action(first, second):
    table = fight()
    put(table, "mara", "dazed")
    act(table, "mara", first)
    assert "Dazed" in offer(table, "mara", second).refusal
    assert table.gm.view.cards["mara"].hexes_left == (5, 5)


def test_the_stunned_have_only_their_movement():
    table = fight()
    put(table, "mara", "stunned")
    assert all("Stunned" in offer(table, "mara", name).refusal for name in ("defend", "take_aim"))
    assert table.gm.view.cards["mara"].hexes_left == (5, 5)


def test_a_critical_earns_another_main_action_and_can_chain():
    table = fight(rows=row("......="))
    for faces in ([10, 10], [10, 10], TIERS[1]):
        act(table, "mara", "attack", weapon="service-pistol")
        table.gm.rolls(d10=faces)
    assert who(table, "guard").harm == 6 + 6 + 2
    assert offer(table, "mara", "attack", weapon="service-pistol").refusal


@pytest.mark.parametrize(("rulings", "earned"), [([], 1), (["critical"], 0)])
def test_whether_a_critical_on_a_maneuver_earns_one(rulings, earned):
    table = fight(foes=[foe(at="D3")], rulings=rulings)
    act(table, "mara", "shove")
    table.gm.rolls(d10=[10, 10])
    table.gm.chooses("prone")
    assert table.seat("mara").view.cards["mara"].bonus_actions == earned


def test_maras_body_drone_and_mech_share_one_turn():
    machines = [machine(talents=["mark-target"]), machine("Mech")]
    mara = operator(like="steeljack", jack={"series": "series-iii"})
    table = fight([mara], machines=machines, rows=row("....o"))
    act(table, "mara", "move", to="D3")
    act(table, "drone", "use_talent", talent="mark-target")
    assert edges(table, "mech") == {"Target: Exposed": 1}
    act(table, "mech", "attack", weapon="service-pistol")
    table.seat("mara").rolls(d10=TIERS[2])
    assert who(table, "guard").harm == 4
    for id in ("mara", "drone", "mech"):
        assert offer(table, id, "attack", weapon=who(table, id).weapons[0]).refusal
    assert not table.gm.view.cards["mech"].reachable
    act(table, "mara", "end_turn")
    play(table, "guard")
    assert claimants(table) == []


def test_a_controlled_machine_burns_and_saves_on_its_operators_turn():
    table = fight(machines=[machine()])
    put(table, "drone", "burning", 2)
    act(table, "mara", "end_turn")
    table.seat("mara").rolls(d10=6)
    assert (who(table, "drone").harm, who(table, "drone").effects) == (2, [])


def test_a_stunned_operator_gives_a_machine_no_main_action():
    table = fight(machines=[machine()])
    put(table, "mara", "stunned")
    assert "Mara is in no state" in offer(table, "drone", "attack").refusal


def test_an_autonomous_machine_has_its_own_turn():
    table = fight(machines=[machine(controller=None)], first=None)
    assert claimants(table) == ["mara", "drone"]


def test_villain_actions_come_in_order_once_a_round_after_an_operators_turn():
    boss = foe(villain_actions=["single-them-out", "dig-in"])
    table = fight([operator(), operator("Tarek")], [boss])
    assert "after an operator's turn" in offer(table, "guard", "villain_action").refusal
    act(table, "mara", "end_turn")
    act(table, "guard", "villain_action", target="mara")
    assert (who(table, "mara").has("exposed"), claimants(table)) == (True, ["guard"])
    play(table, "guard")
    play(table, "tarek")
    assert "this round" in offer(table, "guard", "villain_action").refusal
    next_round(table, None)
    assert "after an operator's turn" in offer(table, "guard", "villain_action").refusal
    play(table, "mara")
    act(table, "guard", "villain_action")
    assert who(table, "guard").temporary == 8
    assert not offer(table, "guard", "villain_action")


def test_an_attack_needs_a_fight_and_a_turn():
    assert "not begun" in offer(scene(), "mara", "attack").refusal
    assert "not Guard's turn" in offer(fight(), "guard", "attack").refusal


def test_a_loose_check_needs_neither():
    mara = scene([operator(skills={"intimidation": 58}, logic=2)]).seat("mara")
    for net in ("58", "59"):
        mara.check(net, roll="Intimidation")
    mara.check("9", roll="logic")
    mara.check("4", roll="save", edges=1)
    assert [line.roll.passed for line in mara.feed(4)] == [True, None, False, True]
    assert "Tier 2" in mara.feed(2)[1].text


@pytest.mark.parametrize(("allowed", "played"), [(0, 3), (1, 1), (2, 2)])
def test_the_round_in_which_time_runs_out_is_not_counted_as_played(allowed, played):
    table = fight(stage={"goal": {"rounds": allowed}})
    next_round(table)
    next_round(table)
    assert table.state.fight.rounds_played == played
    rounds = [line.text for line in table.seat("mara").feed() if line.heading]
    assert rounds[:3] == ["Round 3", "Round 2", "Round 1"]


def test_whoever_is_out_of_turn_is_told_who_is_in_it():
    keys = {"talent": [{"name": "Bless", "like": "foresight", "channeling": {"blessing": True}}]}
    table = fight([operator(talents=["bless"]), operator("Tarek")], own=keys)
    assert offer(table, "guard", "take_turn").refusal == "Mara must end the turn first."
    act(table, "mara", "use_talent", target="tarek")
    act(table, "mara", "end_turn")
    assert offer(table, "guard", "take_turn").refusal == "Tarek acts next."


def test_nobody_may_claim_a_turn_outside_a_fight_or_during_another():
    assert scene().gm.view.claimants == fight().gm.view.claimants == []
    assert fight(first=None).gm.view.claimants == ["mara"]


def test_the_turn_of_the_dying_is_their_death_save():
    table = fight(first=None)
    assert offer(table, "mara", "take_turn").label == "Take the turn"
    table.gm.edit("characters.mara.harm", 17)
    assert offer(table, "mara", "take_turn").label == "Make the death save"


def test_what_was_for_one_fight_ends_with_it():
    table, passing = fight(), ("heat", "bonus_actions", "temporary", "villain_actions_used")
    for name in passing:
        table.gm.edit(f"characters.guard.{name}", 2)
    table.gm.act("end_fight")
    assert [getattr(who(table, "guard"), name) for name in passing] == [0, 0, 0, 0]
