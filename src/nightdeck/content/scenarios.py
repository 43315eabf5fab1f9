"""Scenarios: the ones that ship with each game, and the GM's own TOML files."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from os import PathLike
from pathlib import Path
from typing import Any

import msgspec

from nightdeck.content.games import find_game, game_ids, playable_ids
from nightdeck.content.shipped import shipped_files
from nightdeck.content.text import decode, read_bytes
from nightdeck.content.toml import check_limits, parse
from nightdeck.engine.export import scenario_data
from nightdeck.engine.game import Game
from nightdeck.engine.rulings import switched
from nightdeck.engine.schema import Misplaced, at, conform
from nightdeck.engine.table import Table
from nightdeck.errors import BadInput
from nightdeck.names import find, slug

_AS_WRITTEN: Mapping[str, object] = {}


def load(
    scenario: str | PathLike[str],
    *,
    seed: int | None = None,
    rulings: Iterable[str] = (),
    changes: Mapping[str, object] = _AS_WRITTEN,
) -> Table[Any]:
    """A table at the start of a scenario: an id such as "beanstalk/first-night", or a file.

    Each of `rulings` is "ID" for a ruling's other reading, or "ID=NAME". `changes` gives other
    values for keys of the file, by dotted paths such as "opposition.guard-squad.members".
    """
    path = Path(scenario)
    if _names_a_file(path):
        game, state = _build(str(path), _data(str(path), read_bytes(path)), changes)
    else:
        game, state = read_shipped(path.as_posix(), changes)
    state.rulings |= switched(game.rulings, rulings)
    return Table.start(game, state, seed)


def _names_a_file(path: Path) -> bool:
    with suppress(OSError):
        return bool(path.suffix) or path.is_absolute() or (path.exists() and not path.is_dir())
    return True


def read_shipped(id: str, changes: Mapping[str, object] = _AS_WRITTEN) -> tuple[Game[Any], Any]:
    game = slug(id.partition("/")[0])
    known = shipped_files([game] if game in game_ids() else game_ids())
    id = find("scenario", id, known)
    return _build(id, parse(id, known[id].read_text(encoding="utf-8")), changes)


def read(name: str, content: bytes) -> tuple[Game[Any], Any]:
    """The game and starting state of a scenario file. A refusal names the file and the place."""
    return _build(name, _data(name, content))


def _data(name: str, content: bytes) -> dict[str, Any]:
    return parse(name, decode(name, content))


def write(game: Game[Any], state: Any) -> tuple[str, str]:
    """The name and text of a file for a scene. One that would not load again is refused."""
    data, name = scenario_data(game, state), "This scene cannot be saved as it stands"
    text = as_toml(data)
    check_limits(name, text)
    _build(name, data)
    return f"{slug(state.title) or 'scenario'}.toml", text


def as_toml(data: Mapping[str, Any]) -> str:
    import tomli_w

    return tomli_w.dumps(data, multiline_strings=True, indent=2)


def _build(
    name: str, data: dict[str, Any], changes: Mapping[str, object] = _AS_WRITTEN
) -> tuple[Game[Any], Any]:
    try:
        for path, value in changes.items():
            with at(path[:80]):
                _change(data, path.split("."), value)
        game = _game_of(data)
        scenario = game.read_scenario(data)
        with at():
            state = scenario.build()
        state.summary = scenario.summary
        with at("rulings"):
            state.rulings = switched(game.rulings, scenario.rulings)
        with at():
            _check_playable(game, state)
    except Misplaced as error:
        raise BadInput(f"{name}: {_signposted(error, data)}") from None
    return game, state


def _change(holder: Any, steps: list[str], value: object) -> None:
    """An item of a list goes by its name, its kind or its position. A missing key is added."""
    for depth, step in enumerate(steps, 1):
        key: str | int
        if isinstance(holder, list):
            names = [_lookup(item, "name") or _lookup(item, "kind") or item for item in holder]
            places = {slug(str(name)): n for n, name in reversed(list(enumerate(names)))}
            places |= {str(n): n for n in range(len(holder))}
            key = places[find("entry", step, places)]
        elif isinstance(holder, dict):
            key = next((known for known in holder if slug(known) == slug(step)), step)
            holder.setdefault(key, {})
        else:
            raise BadInput(f"there is no {step!r} to change")
        if depth == len(steps):
            holder[key] = value
        holder = holder[key]


def _check_playable(game: Game[Any], state: Any) -> None:
    """A state that a save could not bring back would otherwise fail in the middle of play."""
    twin = game.decode(msgspec.json.encode(state))
    game.settle(twin)
    if twin.outcome:
        raise BadInput(f"the scene is {twin.outcome} before it begins; check its goal and its cast")


def _game_of(data: dict[str, Any]) -> Game[Any]:
    with at("game"):
        if (id := _lookup(data, "game")) is None:
            raise BadInput(f'missing; begin the file with game = "{playable_ids()[0]}"')
        return find_game(conform(id, str))


def _signposted(error: Misplaced, data: Any) -> Misplaced:
    """Name the entries along the way, since a position alone is hard to find in a long file."""
    place: list[str | int] = []
    for step in error.place:
        data = _lookup(data, step)
        name = _lookup(data, "name")
        if isinstance(step, int) and isinstance(name, str) and name:
            step = f"#{step + 1} {name[:60]!r}"
        place.append(step)
    return Misplaced(tuple(place), error.problem)


def _lookup(data: Any, step: str | int) -> Any:
    if isinstance(step, int):
        return data[step] if isinstance(data, list) and step < len(data) else None
    found = data.items() if isinstance(data, dict) else ()
    return next((value for key, value in found if slug(key) == slug(step)), None)
