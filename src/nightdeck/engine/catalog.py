"""What every catalogue entry says of itself."""

from typing import Literal

from nightdeck.engine.state import Record


class Entry(Record, kw_only=True):
    name: str
    summary: str = ""
    automation: Literal["automatic", "prompted", "reminder"] = "automatic"
    """Whether the engine applies it, offers and counts it, or only shows it."""
    ours: bool = False
    """Its numbers are Nightdeck's own, because the book prints none."""
