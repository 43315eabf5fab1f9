"""The numbers and tables that ship in a game's `data` folder."""

from importlib.resources import files
from typing import Any, TypeVar

import msgspec
import tomli  # It is tomllib, compiled: three times as fast, and every start reads all the data.

T = TypeVar("T")


def load_table(package: str, name: str, entry: type[T]) -> dict[str, T]:
    """The entries of `data/<name>.toml`, or of every file in the folder `data/<name>`, by id."""
    data = files(package) / "data"
    folder = data / name
    parts = sorted(folder.iterdir(), key=str) if folder.is_dir() else [data / f"{name}.toml"]
    tables = (part for part in parts if part.name.endswith(".toml"))  # A Mac adds a .DS_Store.
    text = "\n".join(part.read_text(encoding="utf-8") for part in tables)
    kind: Any = dict[str, entry]  # type: ignore[valid-type]
    table: dict[str, T] = msgspec.convert(tomli.loads(text), kind)
    return table
