"""Views whose parts are worked out when read, so that a bot pays only for what it looks at."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar, overload

T = TypeVar("T")


class part(Generic[T]):  # noqa: N801 - it is used as `property` is
    """`functools.cached_property` without the lock, which costs more than most parts do."""

    def __init__(self, work_out: Callable[[Any], T]) -> None:
        self._work_out = work_out
        self._name = work_out.__name__
        self.__doc__ = work_out.__doc__

    @overload
    def __get__(self, whole: None, owner: type) -> Self: ...
    @overload
    def __get__(self, whole: object, owner: type) -> T: ...
    def __get__(self, whole: object, owner: type) -> Self | T:
        if whole is None:
            return self
        value = self._work_out(whole)
        setattr(whole, self._name, value)
        return value


class Lazy:
    """Its annotated attributes and its public parts are its fields, as those of a dataclass.

    So comparing it, printing it or encoding it with msgspec takes in all of it. It reads the state
    as that is when asked, and is not to be kept while the state changes.
    """

    def __init_subclass__(cls) -> None:
        parts = [name for name, member in vars(cls).items() if isinstance(member, part)]
        cls.__annotations__ |= {name: Any for name in parts if not name.startswith("_")}
        dataclass(cls, init=False)

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            """msgspec encodes only what is in a dataclass's `__dict__`, unless it has this."""
            return object.__getattribute__(self, name)
