"""What a card allows with Speed, cards on Hold, and the ends of the deck."""

import pytest

from nightdeck.games.cyberspace.cards import DECK
from nightdeck.games.cyberspace.game import GAME
from tests.games.cyberspace.tables import Play, file, hacker, inside, outside

CASTER = hacker(arcane="nanomancy", power_points=9, programs=["speed"])


def sped_up():
    """On the second card of the three that Speed lasts."""
    play = inside(CASTER)
    play.do("ada", "cast", "Cast: 7")
    play.next_round()
    return play


def left(play):
    console = play.view().consoles["ada"]
    return console.moves, console.can_act


def test_speed_leaves_an_action_after_two_moves():
    play = sped_up()
    assert left(play) == (3, True)
    play.do("ada", "move", node="store")
    play.do("ada", "move", node="hub")
    assert (play.run.round, left(play)) == (2, (1, True))


def test_speed_is_three_moves_and_no_more():
    play = sped_up()
    for node in "store", "hub", "cam":
        assert play.run.round == 2
        play.do("ada", "move", node=node)
    assert play.run.round == 3


def test_speed_gives_a_suspended_account_nothing():
    play = sped_up()
    play.edit("personas.ada.session.suspended", True)
    assert left(play) == (1, True)


def test_a_held_card_counts_once_against_a_power():
    play = inside(CASTER, hacker("Bo"))
    play.do("ada", "cast", "Cast: 7", target="ada")
    play.next_round()
    play.do("ada", "hold")
    play.do("ada", "play_held")
    play.do("ada", "end_turn")
    assert (play.view().acting, [spell.cards for spell in play.run.spells]) == ("bo", [1])


def test_a_card_that_has_been_used_cannot_be_held():
    play = inside()
    play.do("ada", "move", node="store")
    assert play.offer("ada", "hold").refusal.startswith("Only a card that is unused")


def test_being_shaken_loses_a_held_card():
    play = inside(hacker(), hacker("Bo"))
    play.do("ada", "hold")
    play.gm("deal_damage", target="ada", damage=6)
    assert play.offer("ada", "play_held") is None


@pytest.mark.parametrize(("card", "dealt"), [("RJ", "AS RJ 9C"), ("8D", "AS 9C 8D")])
def test_a_latecomer_takes_their_place_or_if_that_has_passed_the_next(card, dealt):
    play = outside(hacker(), hacker("Bo"))
    play.do("ada", "jack_in")
    play.hands["bo"] = [card]
    play.do("bo", "jack_in")
    assert [turn.card for turn in play.view("gm").order][:3] == dealt.split()


def nearly_dealt_out(left, *hackers):
    """Ada has jacked in with so many cards left. She takes one, and the network three."""
    run = GAME.read_scenario(file(*hackers)).build()
    run.dealt = list(DECK.faces[left:])
    play = Play(run)
    play.do("ada", "jack_in")
    return play


@pytest.mark.parametrize(("left", "shuffled"), [(4, False), (3, True)])
def test_the_deck_is_dealt_to_its_last_card(left, shuffled):
    assert ("is shuffled" in nearly_dealt_out(left).feed("gm")) == shuffled


@pytest.mark.parametrize(("left", "out"), [(5, 54), (4, 4 + 1)])
def test_a_latecomer_to_an_empty_deck_draws_from_the_discards_and_not_this_rounds_cards(left, out):
    play = nearly_dealt_out(left, hacker(), hacker("Bo"))
    play.do("bo", "jack_in")
    assert len(play.run.dealt) == out
    assert {slot.card for slot in play.run.order} <= set(play.run.dealt)


@pytest.mark.parametrize(
    ("edges", "hand", "told"),
    [([], "9S", "the 9S, which becomes the 2C."), (["level-headed"], "AS 9S", "the 9S.")],
)
def test_a_hacker_is_told_what_a_full_load_costs(edges, hand, told):
    play = inside(hacker(edges=edges), network={"load": "full"})
    play.hands["ada"] = [hand]
    play.next_round()
    assert f"The full load costs Ada {told}" in play.feed()


def test_a_shaken_hacker_has_one_move():
    play = inside()
    play.edit("personas.ada.shaken", True)
    assert left(play) == (1, False)


def test_a_held_card_that_loses_the_contest_comes_straight_after_the_foes():
    ice = {"name": "Ice", "at": ["Hub"], "copies": 0}
    play = inside(session={"suspended": True, "challenged": True}, ice=[ice])
    play.do("ada", "hold", "cut-in", "Interrupt: 5", "Agility: 9", "Attack Ada: 2")
    turns = [(turn.card, turn.current) for turn in play.view().order]
    assert turns == [("AS", False), ("9H", False), ("AS", True), ("8H", False)]


def test_a_held_card_does_not_begin_again():
    play = inside(hacker(), hacker("Bo"))
    play.do("ada", "hold")
    play.edit("personas.ada.paralysed", 1)
    play.do("ada", "play_held")
    assert (play.view().acting, play.ada.paralysed) == ("ada", 1)
