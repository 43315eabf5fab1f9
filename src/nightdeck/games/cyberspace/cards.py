"""The action deck: 52 cards and two Jokers, named as in "KS", "10H" and "RJ"."""

from nightdeck.dice.die import Die

RANKS = "A", "K", "Q", "J", "10", "9", "8", "7", "6", "5", "4", "3", "2"
SUITS = "S", "H", "D", "C"
JOKERS = "RJ", "BJ"
DECK = Die("card", (*JOKERS, *(rank + suit for rank in RANKS for suit in SUITS)))
PLACE = {card: place for place, card in enumerate(DECK.faces)}
"""Where each card comes in a round."""
LOWEST = DECK.faces[-1]
HIGH_CARDS = PLACE["5S"]
"""How many come before the fives."""
JOKER_BONUS = 2


def is_low(card: str) -> bool:
    """Whether Quick draws again."""
    return PLACE[card] >= HIGH_CARDS
