"""What the cards of any game are made of, as `pages/templates/cards.html` shows them."""

from msgspec import Struct


class Meter(Struct):
    label: str
    value: int
    most: int


class Tag(Struct):
    name: str
    detail: str = ""
    serious: bool = False
