"""A file's `like`, spelled out into the keys that it stands for."""

from collections.abc import Mapping
from typing import Any

from nightdeck.engine.schema import at, conform, written
from nightdeck.games.cybersteel.stat_blocks import StatBlock
from nightdeck.names import find, slug

_MERGED = ("attributes", "skills", "ranks", "gear", "link", "jack", "attunement")


def respelled(keys: Mapping[str, Any]) -> dict[str, Any]:
    return {slug(key).replace("-", "_"): value for key, value in keys.items()}


def spell_out(holder: dict[str, Any], key: str, blocks: Mapping[str, StatBlock]) -> None:
    if isinstance(entries := holder.get(key), list):
        holder[key] = []
        for n, entry in enumerate(entries):
            with at(key, n):
                holder[key].append(_like(entry, blocks) if isinstance(entry, dict) else entry)


def _like(entry: Mapping[str, Any], blocks: Mapping[str, StatBlock]) -> dict[str, Any]:
    """A ready stat block, with whatever else the entry says in place of its own."""
    changes = respelled(entry)
    if "like" not in changes:
        return changes
    with at("like"):
        block = blocks[find("stat block", conform(changes.pop("like"), str), blocks)]
    keys = {"name": block.usual_name, "concept": block.summary, **written(block.stats)}
    keys |= {"model": block.model, "notes": block.notes}
    for key, value in changes.items():
        merges = key in _MERGED and isinstance(value, dict)
        keys[key] = respelled(keys.get(key, {})) | respelled(value) if merges else value
    return keys
