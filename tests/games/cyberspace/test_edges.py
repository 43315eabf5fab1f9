"""Typed rolls, the deck and harm at their edges, and what each seat is told of them."""

import pytest

from nightdeck.errors import BadInput
from nightdeck.games.cyberspace.checks import Trait, trait_roll
from tests.games.cyberspace.tables import PASSED, hacker, inside


def facing(*powers, at="Hub"):
    """Ada, with Parry 6 and Toughness 6, is suspended. The ICE is a d6 Extra with two cards."""
    ice = {"name": "Ice", "powers": list(powers), "at": [at], "copies": 0}
    return inside(session={"suspended": True, "challenged": True}, ice=[ice])


@pytest.mark.parametrize(
    ("wild_card", "net"),
    [(True, "seven"), (True, "0"), (False, "5 7"), (True, "7 vs 5")],
)
def test_a_typed_roll_has_only_the_dice_of_its_check(wild_card, net):
    check = trait_roll({}, Trait(8, wild_card=wild_card))

    with pytest.raises(BadInput, match="give the roll with aces"):
        check.read(net)


@pytest.mark.parametrize(
    ("net", "told", "notable"),
    [
        ("1 1", "critical failure, with a 1 on both dice", True),
        ("3", "3 against 4, failure", False),
        ("11", "11 against 4, success with a raise", False),
        ("12", "12 against 4, success with 2 raises", True),
        ("1 5", "5 against 4, success; a 1 on the skill die draws a challenge", False),
    ],
)
def test_a_roll_in_words_and_whether_a_recap_retells_it(net, told, notable):
    check = trait_roll({}, Trait(8))
    result = check.read(net)

    assert (check.describe(result), check.notable(result)) == (told, notable)


def test_the_cards_of_the_gms_pieces_are_drawn_unseen():
    play = facing(at="Core")

    assert "Ada, Action cards" in play.feed()
    assert (play.feed().count("Action cards"), play.feed("gm").count("Action cards")) == (1, 3)


@pytest.mark.parametrize(("card", "shuffled"), [("RJ", True), ("KD", False)])
def test_the_deck_is_shuffled_only_after_a_round_with_a_joker(card, shuffled):
    play = inside()
    play.hands["ada"] = [card, "5D"]
    play.next_round()
    play.next_round()

    assert (card not in play.run.dealt) == shuffled
    assert ("shuffled, after the Joker" in play.feed("gm")) == shuffled


@pytest.mark.parametrize(
    ("power", "damage", "title"), [("stun", 2, "Rounds"), ("paralysis", 7, "Cards")]
)
def test_how_long_stun_and_paralysis_last_is_rolled_on_a_d6(power, damage, title):
    play = facing(power)
    hit = "Attack Ada: 5", f"Damage: {damage}", f"Resist {power.title()}: 3"

    with pytest.raises(BadInput, match="d6"):
        play.next_round(*hit, f"{title}: 7")
    assert play.sums[f"Resist {power.title()}"] == {}


def test_damage_from_the_gm_destroys_a_persona_or_ice_and_blames_nobody():
    play = facing(at="Core")
    play.gm("deal_damage", target="ice-1", damage=30)
    assert (play.run.running(), play.alert) == ([], 1)

    play.gm("deal_damage", target="ada", damage=30)
    assert (play.ada.at, play.ada.felled_by) == ("", "the GM")


def test_each_blow_at_a_barrier_says_whether_it_gave():
    play = inside(nodes={"Hub": {"barrier": 7}}, network={"levels": [1, 2]})
    play.do("ada", "break_barrier", "Attack: 9", "Damage: 6")
    assert "Ada cannot break the Barrier." in play.feed()

    play.do("ada", "break_barrier", "Attack: 2", "Damage: 7", *PASSED)
    assert "Ada breaks the Barrier." in play.feed()


@pytest.mark.parametrize(
    ("dice", "told"),
    [
        (["Attack Ada: 3"], ["and misses."]),
        (["Attack Ada: 5", "Damage: 5"], ["and hits.", "Ada shrugs off 5 damage."]),
        (["Attack Ada: 9", "Damage: 6"], ["and hits with a raise.", "Ada is Shaken."]),
        (["Attack Ada: 5", "Damage: 14"], ["Ada is Shaken, and takes 2 wounds."]),
    ],
)
def test_a_player_is_told_how_an_attack_went_and_the_gm_the_sum(dice, told):
    play = facing()
    play.edit("by_hand", True)
    play.do("ice-1", "strike", *dice)

    assert [line for line in told if line not in play.feed()] == []
    assert ("against Toughness 6" in play.feed("gm")) == (len(dice) > 1)
    assert "against Toughness" not in play.feed()


def test_a_soak_says_how_many_wounds_it_took_off():
    play = inside(hacker(bennies=1))
    play.gm("deal_damage", "soak", "Soak: 5", target="ada", damage=14)

    assert "Ada soaks 1 of 2 wounds." in play.feed()


def test_whoever_destroys_ice_is_reported_for_it():
    play = facing()
    play.do("ada", "attack", "Attack: 13", "Damage: 15")

    assert "is destroyed." in play.feed()
    assert play.run.alert.log[-1] == "Round 1: destroying ICE (Ada, in Hub)."


@pytest.mark.parametrize(
    ("guards", "dealt"), [([], False), ([{"name": "Guard", "called_at": 1}], True)]
)
def test_a_friend_who_stands_by_is_dealt_in_again_when_a_guard_comes(guards, dealt):
    play = inside(friends=[{"name": "Bram"}], guards=guards, house={"response": 1})
    play.next_round()
    assert "bram" in [slot.who for slot in play.run.order]

    play.do("bram", "stand_by")
    play.gm("raise_alert", offender="gm")
    play.next_round()
    assert ("bram" in [slot.who for slot in play.run.order]) == dealt


@pytest.mark.parametrize(
    ("wild_card", "opponent", "net", "example"),
    [
        (False, None, "?", "as in '7'"),
        (True, Trait(6), "?", "as in '7 vs 5', or both dice as in '1 7 vs 5'"),
        (True, Trait(6), "3 9", "as in '3 9 vs 5'"),
    ],
)
def test_a_refused_roll_shows_one_that_would_do(wild_card, opponent, net, example):
    with pytest.raises(BadInput, match=f"{example}$"):
        trait_roll({}, Trait(8, wild_card=wild_card), opponent=opponent).read(net)


def test_ice_with_no_power_deals_its_strength_alone():
    play = facing()
    play.edit("by_hand", True)
    play.do("ice-1", "strike", "Attack Ada: 5", "Damage: 5")

    assert play.sums["Damage"] == {"Strength": "d6"}


def test_a_body_acts_once_a_round_on_its_best_card():
    play = inside(friends=[{"name": "Bram", "edges": ["level-headed"]}])
    play.hands["bram"] = ["3D KD"]
    play.next_round()

    assert [slot.card for slot in play.run.order if slot.who == "bram"] == ["KD"]


@pytest.mark.parametrize(
    ("spirit", "told"),
    [
        (3, "Ada is still Shaken."),
        (5, "Ada recovers, but that takes this card's action."),
        (9, "Ada recovers, and can act."),
    ],
)
def test_recovery_is_told_and_offers_no_reroll_since_a_benny_ends_being_shaken(spirit, told):
    play = inside(hacker(bennies=1))
    play.edit("personas.ada.shaken", True)
    play.next_round(f"Recover: {spirit}")
    assert told in play.feed()


def test_wounds_past_the_fourth_are_not_counted():
    play = inside()
    play.gm("deal_damage", target="ada", damage=10)
    play.gm("deal_damage", target="ada", damage=99)
    assert play.ada.wounds_taken == 4


def test_a_guard_who_falls_is_out_of_the_fight_and_raises_no_alert():
    play = inside(friends=[{"name": "Bram"}], guards=[{"name": "Guard", "arrives": 0}])
    play.do("bram", "harm", target="guard", damage=9)
    assert "Guard is out of the fight." in play.feed()
    assert play.alert == 0


def test_smite_is_one_die_type_below_the_ice_and_poison_is_told():
    play = facing("smite", "poison")
    play.edit("designs.ice.die", 10)
    play.next_round("Attack Ada: 5", "Damage: 6", "Resist Poison: 3", "Attack Ada: 2", "Recover: 9")
    assert play.sums["Damage"] == {"Strength": "d10", "Smite": "d8"}
    assert "Ada is poisoned." in play.feed()


@pytest.mark.parametrize(("action", "faces"), [("attack", [8, 1]), ("break_barrier", [8])])
def test_damage_waits_for_its_player_and_aces_except_against_a_barrier(action, faces):
    play = facing("armour")
    play.edit("network.nodes.hub.barrier", 9)
    play.edit("personas.ada.waits_for", "own-actions")
    ada = play.table.seat("ada")
    ada.act(action)
    ada.rolls("9")
    ada.rolls(d8=faces)
    assert f"Ada, Damage: {sum(faces)}" in play.feed()


def test_a_hit_that_does_no_harm_carries_no_poison():
    play = facing("poison")
    play.next_round("Attack Ada: 5", "Damage: 5", "Attack Ada: 2")
    assert play.ada.wounds == 0


@pytest.mark.parametrize(
    ("power", "dice", "told"),
    [
        ("infection", ["Attack Ada: 2", "Recover: 9"], "Ada is infected"),
        ("paralysis", ["Cards: 2", *["Attack Ada: 2"] * 7, "Recover: 9"], "paralysed for 3 cards"),
    ],
)
def test_a_hacker_is_told_what_takes_hold(power, dice, told):
    play = facing(power)
    play.next_round("Attack Ada: 5", "Damage: 6", "Resist: 3", *dice)
    assert told in play.feed()


def test_ice_that_attacks_from_hiding_is_seen():
    play = facing("ethereal")
    assert list(play.view().cards) == ["ada"]
    play.next_round("Notice ICE: 2", "Attack Ada: 2", "Attack Ada: 2")
    assert list(play.view().cards) == ["ada", "ice_1"]


def test_a_blow_that_misses_a_barrier_leaves_it_standing():
    play = inside(nodes={"Hub": {"barrier": 7}})
    play.edit("personas.ada.wounds", 1)
    play.do("ada", "break_barrier", "Attack: 2")
    assert play.run.network.nodes["hub"].barrier == 7
