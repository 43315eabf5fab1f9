"""A scene as the data of a scenario file."""

from typing import Any

from msgspec.structs import replace

from nightdeck.engine.catalog import own_entries
from nightdeck.engine.game import Game
from nightdeck.engine.maps import Cartographer
from nightdeck.engine.schema import written
from nightdeck.engine.state import S
from nightdeck.errors import BadInput


def cartographer_of(game: Game[S]) -> Cartographer[S]:
    if game.cartographer is None:
        raise BadInput(f"{game.title} has no map to edit")
    return game.cartographer


def scenario_data(game: Game[S], state: S) -> dict[str, Any]:
    """The game's own scenario, with the keys that every game shares filled in."""
    if game.as_scenario is None:
        raise BadInput(f"{game.title} cannot write a scene as a file")
    readings = state.rulings.items()
    scenario = replace(
        game.as_scenario(state),
        summary=state.summary,
        rulings=[f"{id}={name}" for id, name in readings if name != game.rulings[id].default],
        own=own_entries(state).as_written(game.catalog),
    )
    data: dict[str, Any] = written(scenario)
    return data
