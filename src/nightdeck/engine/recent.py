"""Remembering results by the content of their arguments, since every tap decodes a fresh state."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar

from msgspec import msgpack

T = TypeVar("T")


class _ByContent(bytes):
    arguments: tuple[Any, ...]


class Recent:
    """The last few results of functions of plain values. They are shared, so never change one."""

    def __init__(self, most: int) -> None:
        self._result = lru_cache(most)(lambda work, content: work(*content.arguments))

    def __call__(self, work: Callable[..., T], *arguments: object, of: object = None) -> T:
        """`work(*arguments)`. If it reads only a part of them, that part can be given as `of`."""
        content = _ByContent(msgpack.encode(arguments if of is None else of))
        content.arguments = arguments
        result: T = self._result(work, content)
        del content.arguments  # It is now a key, and would keep a whole state alive.
        return result
