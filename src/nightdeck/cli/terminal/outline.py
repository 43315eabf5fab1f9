"""Any game's view as text. It knows the shapes of plain data, and nothing of what they mean."""

from collections.abc import Iterator
from typing import Any

from nightdeck.errors import BadInput
from nightdeck.names import find, slug

_LONGEST_FACT = 16
"""Longer text is a description."""


def prose(view: dict[str, Any]) -> Iterator[str]:
    """The descriptions in a view, such as a briefing."""
    for key, value in view.items():
        if isinstance(value, str) and len(value) > _LONGEST_FACT and key != "title":
            yield f"{_spaced(key).capitalize()}: {value}"


def part(view: dict[str, Any], path: str) -> Any:
    """What a dotted path names. Its first step can be any named thing in the view."""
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


def _unnamed(thing: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in thing.items() if key not in ("id", "name")}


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
