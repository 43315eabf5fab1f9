"""The two short ways to write an adversary in a scenario file: `like` and `packages`."""

from collections.abc import Mapping
from typing import Annotated, Any

from msgspec import Meta

from nightdeck.engine.schema import at, conform, written
from nightdeck.errors import BadInput
from nightdeck.games.beanstalk.adversaries.catalog import READY, Keys, packages
from nightdeck.games.beanstalk.adversaries.design import built, power_of, usual_name
from nightdeck.games.beanstalk.adversaries.state import Tier
from nightdeck.games.beanstalk.listing import once_each
from nightdeck.names import find, slug

PackageNames = Annotated[list[str], Meta(max_length=100)]

_MERGED = ("characteristics", "skills", "talents", "motivations", "gear")
_RATED = {
    *("kind", "characteristics", "skills", "talents"),
    *("wound_threshold", "strain_threshold", "weapons", "armor"),
}
"""Changing one of these leaves the power that was built behind."""


def with_adversaries_spelled_out(scenario: Mapping[str, Any]) -> dict[str, Any]:
    """Whatever is malformed is passed on, for the reader of scenarios to complain of."""
    whole = dict(scenario)
    for key, entries in scenario.items():
        if slug(key) in ("opposition", "reserves") and isinstance(entries, list):
            whole[key] = []
            for n, entry in enumerate(entries):
                with at(slug(key), n):
                    whole[key].append(spelled_out(entry) if isinstance(entry, dict) else entry)
    return whole


def spelled_out(given: Keys) -> Keys:
    if not any(slug(key) in ("like", "packages") for key in given):
        return given
    changes = {slug(key).replace("-", "_"): value for key, value in given.items()}
    if "like" in changes:
        if "packages" in changes:
            raise BadInput("give 'like' or 'packages', not both")
        with at("like"):
            ready = READY[find("adversary", conform(changes.pop("like"), str), READY)]
        return _changed(spelled_out(ready.sheet.keys), changes)

    if "kind" not in changes:
        raise BadInput("'kind' is missing; packages build minions, a rival or a nemesis")
    with at("kind"):
        tier = conform(changes.pop("kind"), Tier)
    with at("packages"):
        ids = package_ids(changes.pop("packages"))
    named = {"name": usual_name(tier, ids), "kind": tier, "power": written(power_of(ids))}
    return _changed(named | built(tier, ids), changes)


def stays_built(keys: Keys) -> bool:
    """Whether an entry has packages, and nothing that leaves their power behind."""
    return "packages" in keys and not (_RATED - {"kind"}) & keys.keys()


def package_ids(names: object) -> list[str]:
    ids = [find("package", name, packages()) for name in conform(names, PackageNames)]
    once_each(ids)
    return ids


def _changed(model: Keys, changes: Keys) -> Keys:
    keys = dict(model)
    if _RATED & changes.keys():
        keys.pop("power", None)
    if "weapons" in changes:
        keys.pop("in_hand", None)
    for key, value in changes.items():
        merges = key in _MERGED and isinstance(value, dict)
        keys[key] = _respelled(keys.get(key, {})) | _respelled(value) if merges else value
    return keys


def _respelled(keys: Keys) -> Keys:
    return {slug(key): value for key, value in keys.items()}
