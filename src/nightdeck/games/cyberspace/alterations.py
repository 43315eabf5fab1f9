"""What play changes of the scene as the GM built it, so that a saved file can put that back."""

from typing import Annotated, Any, Protocol

from nightdeck.engine.state import FIXED

Plain = bool | int | str | None
Altered = Annotated[dict[str, tuple[Plain, Plain]], FIXED]
"""By field, the value that it was built with and the one that play left."""


class Alterable(Protocol):
    altered: Altered


def alter(thing: Alterable, field: str, value: Plain) -> None:
    thing.altered[field] = as_built(thing).get(field, getattr(thing, field)), value
    setattr(thing, field, value)


def as_built(thing: Alterable) -> dict[str, Any]:
    """The earlier values of the altered fields. One that the GM has edited since is left out."""
    altered = thing.altered.items()
    return {field: built for field, (built, left) in altered if getattr(thing, field) == left}
