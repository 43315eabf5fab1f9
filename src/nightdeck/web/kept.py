"""The GM's latest import reports or simulations. They last as long as the server, at most."""

from collections.abc import Iterator
from secrets import token_hex
from typing import Generic, TypeVar

from starlette.exceptions import HTTPException

T = TypeVar("T")


class Kept(Generic[T]):
    def __init__(self, most: int, when_gone: str) -> None:
        self._most = most
        self._when_gone = when_gone
        self._items: dict[str, T] = {}

    def add(self, item: T) -> str:
        """Returns its id, for an address."""
        self._items[id := token_hex(5)] = item
        if len(self._items) > self._most:
            del self._items[next(iter(self._items))]
        return id

    def __getitem__(self, id: str) -> T:
        if id not in self._items:
            raise HTTPException(404, self._when_gone)
        return self._items[id]

    def __iter__(self) -> Iterator[T]:
        return iter(self._items.values())
