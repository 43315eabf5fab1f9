"""Any game's view as text. It knows the shapes of plain data, and nothing of what they mean."""

from collections.abc import Iterator
from typing import Any

from nightdeck.errors import BadInput
from nightdeck.names import find, slug

_LONGEST_FACT = 16
"""Longer text is a description, which a glance leaves out."""
_LIMITS = ("_threshold", "_allowed")
"""A number with such a name is the limit of the one before it, as in "strain 3/12"."""


def glance(view: dict[str, Any]) -> Iterator[str]:
    """The view's own numbers, then a line for each named thing in it."""
    numbers = {key: value for key, value in view.items() if type(value) is int}
    tallies = [
        f"{_spaced(key)}: {', '.join(f'{_spaced(name)} {n}' for name, n in value.items())}"
        for key, value in view.items()
        if value and isinstance(value, dict) and all(type(n) is int for n in value.values())
    ]
    yield "; ".join(filter(None, [", ".join(_facts(numbers)), *tallies]))
    for value in view.values():
        for thing in _things(value):
            yield from _rows(thing, "  ")


def prose(view: dict[str, Any]) -> Iterator[str]:
    """The descriptions that a glance leaves out, such as a briefing."""
    for key, value in view.items():
        if isinstance(value, str) and len(value) > _LONGEST_FACT and key != "title":
            yield f"{_spaced(key).capitalize()}: {value}"


def part(view: dict[str, Any], path: str) -> Any:
    """What a dotted path names. Its first step can be any thing that a glance lists."""
    named = {slug(thing["name"]): thing for value in view.values() for thing in _things(value)}
    found: Any = named | view
    for step in path.split("."):
        if isinstance(found, list):
            found = {str(n): item for n, item in enumerate(found)}
        if not isinstance(found, dict):
            raise BadInput(f"there is no {step!r} to look at")
        found = {str(key): value for key, value in found.items()}
        found = found[find("name", step, found)]
    return found


def in_full(value: Any, indent: str = "") -> Iterator[str]:
    if not _is_nested(value):
        yield indent + _inline(value)
        return
    for key, item in value.items() if isinstance(value, dict) else enumerate(value):
        if isinstance(item, dict) and item.get("name"):
            key, item = item["name"], _unnamed(item)
        if _is_nested(item):
            yield f"{indent}{_spaced(key)}:"
            yield from in_full(item, indent + "  ")
        elif text := _inline(item):
            yield f"{indent}{_spaced(key)}: {text}"
        elif isinstance(item, dict) and item:
            yield f"{indent}{_spaced(key)}"


def one_level(value: Any) -> Iterator[str]:
    if not _items(value):
        yield repr(value)
        return
    for key, item in value.items() if isinstance(value, dict) else enumerate(value):
        yield f"{key}: {'...' if _items(item) else repr(item)}"


def _rows(thing: dict[str, Any], indent: str) -> Iterator[str]:
    # Things that hold other things get rows of their own, and the rest are only named.
    inner = {
        key: _things(value)
        for key, value in thing.items()
        if isinstance(value, list)
        and any(isinstance(v, list) for t in _things(value) for v in t.values())
    }
    own = {key: value for key, value in _unnamed(thing).items() if key not in inner}
    yield f"{indent}{thing['name']}: {', '.join(_facts(own))}".removesuffix(": ")
    for things in inner.values():
        for child in things:
            yield from _rows(child, indent + "  ")


def _facts(record: dict[str, Any]) -> Iterator[str]:
    keys = list(record)
    for key, following in zip(keys, [*keys[1:], ""], strict=True):
        value, name = record[key], _spaced(key)
        if key.endswith(_LIMITS):
            continue
        if value is True:
            yield name
        elif type(value) is int:
            if following.endswith(_LIMITS) and record[following]:
                yield f"{name} {value}/{record[following]}"
            elif value:
                yield f"{name} {value}"
        elif isinstance(value, str) and 0 < len(value) <= _LONGEST_FACT:
            yield value
        elif isinstance(value, list) and (things := _things(value)):
            yield f"{name} {' + '.join(map(_mention, things))}"
        elif value and isinstance(value, list) and not _is_nested(value):
            yield f"{name} {' + '.join(map(str, value))}"
        elif isinstance(value, dict) and any(str(k).endswith(_LIMITS) for k in value):
            yield from _facts(value)


def _unnamed(thing: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in thing.items() if key not in ("id", "name")}


def _mention(thing: dict[str, Any]) -> str:
    status = f" ({thing['status']})" if thing.get("status") else ""
    return f"{thing['name'] or '?'}{status}"


def _things(value: Any) -> list[dict[str, Any]]:
    return [item for item in _items(value) if isinstance(item, dict) and "name" in item]


def _items(value: Any) -> list[Any]:
    if isinstance(value, dict):
        return list(value.values())
    return list(value) if isinstance(value, list | tuple) else []


def _is_nested(value: Any) -> bool:
    return any(item and isinstance(item, dict | list) for item in _items(value))


def _inline(value: Any) -> str:
    if isinstance(value, dict):
        texts = ((key, _inline(item)) for key, item in value.items())
        return ", ".join(f"{_spaced(key)} {text}" for key, text in texts if text)
    if isinstance(value, list | tuple):
        return ", ".join(map(_inline, value))
    return "yes" if value is True else "" if value is None or value is False else str(value)


def _spaced(key: object) -> str:
    return str(key).replace("_", " ")
