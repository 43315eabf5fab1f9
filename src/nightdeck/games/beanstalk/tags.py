"""A mark on a card or a sheet."""

from msgspec import Struct


class Tag(Struct):
    name: str
    detail: str = ""
    serious: bool = False
