"""The numbers and tables that ship in a game's `data` folder."""

import tomllib
from importlib.resources import files
from typing import Any, TypeVar

import msgspec

T = TypeVar("T")


def load_table(package: str, name: str, entry: type[T]) -> dict[str, T]:
    """The entries of `data/<name>.toml`, by id."""
    text = (files(package) / "data" / f"{name}.toml").read_text(encoding="utf-8")
    kind: Any = dict[str, entry]  # type: ignore[valid-type]
    table: dict[str, T] = msgspec.convert(tomllib.loads(text), kind)
    return table
