"""Views whose parts are worked out when first read. A bot reads few of them, and very often."""

from collections.abc import Callable
from dataclasses import dataclass
from inspect import get_annotations
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class part(Generic[T]):  # noqa: N801
    """A `cached_property` without the lock that makes that one slow in Python 3.11."""

    def __init__(self, work_out: Callable[[Any], T]) -> None:
        self._work_out, self._name = work_out, work_out.__name__

    def __get__(self, view: object, owner: type) -> T:
        if view is None:
            return self  # type: ignore[return-value]
        value = view.__dict__[self._name] = self._work_out(view)
        return value


class Lazy:
    """A dataclass with a field for each `part`, so that to encode, compare or print it reads all.

    It must be read before the state that it shows is changed.
    """

    def __init_subclass__(cls) -> None:
        parts = {name: Any for name, value in vars(cls).items() if isinstance(value, part)}
        cls.__annotations__ = get_annotations(cls) | parts
        dataclass(init=False)(cls)
