"""Talents and their like: passive answers to a question, and reactions at a named window."""

from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterator, Mapping
from typing import Any, Generic, TypeVar

A = TypeVar("A")
Q = TypeVar("Q", bound="Question[Any]")
W = TypeVar("W")
_Passive = Callable[[Q, int], A | None]
_Reaction = Callable[[W, int], Awaitable[None]]


class Question(Generic[A]):
    """Something that a rule wants to know, to which each ability may add an `A`."""

    __slots__ = ()


class Abilities:
    """The behaviour behind ability ids. State holds only the ids and their ranks."""

    def __init__(self) -> None:
        self._rules: dict[type, dict[str, Callable[[Any, int], Any]]] = defaultdict(dict)

    def __contains__(self, ability: str) -> bool:
        return any(ability in rules for rules in self._rules.values())

    def passive(self, ability: str, to: type[Q]) -> Callable[[_Passive[Q, A]], _Passive[Q, A]]:
        return lambda rule: self._rules[to].setdefault(ability, rule)

    def reaction(self, ability: str, to: type[W]) -> Callable[[_Reaction[W]], _Reaction[W]]:
        return lambda rule: self._rules[to].setdefault(ability, rule)

    def answers(self, held: Mapping[str, int], question: Question[A]) -> Iterator[A]:
        for rule, ranks in self._held(held, type(question)):
            if (answer := rule(question, ranks)) is not None:
                yield answer

    async def react(self, held: Mapping[str, int], window: object) -> None:
        for rule, ranks in self._held(held, type(window)):
            await rule(window, ranks)

    def _held(self, held: Mapping[str, int], to: type) -> list[tuple[Callable[..., Any], int]]:
        rules = self._rules.get(to, {})
        if rules.keys().isdisjoint(held):
            return []
        return [(rules[id], ranks) for id, ranks in held.items() if ranks and id in rules]
