"""What a table keeps beside its game. It is part of a save, and no undo touches it."""

from typing import Annotated

from msgspec import Meta

from nightdeck.engine.events import GM_ONLY, Audience, Event
from nightdeck.engine.state import GM, Name, Record
from nightdeck.errors import Impossible

MOST_MEGABYTES, MOST_MEGAPIXELS = 20, 50
"""Of an uploaded picture: a phone's camera at its fullest."""
MOST_HANDOUTS = 200
MOST_TITLE = 60
MOST_NOTES = 40_000
Notes = Annotated[str, Meta(max_length=MOST_NOTES)]


class Handout(Record):
    title: Name
    audience: Audience = GM_ONLY


class Sharing(Record):
    """A picture is only an id here. Its bytes are the store's."""

    notes: Notes = ""
    handouts: dict[str, Handout] = {}
    """By picture."""
    showing: dict[str, str] = {}
    """The handout that is up on each seat's screen."""
    portraits: dict[str, str] = {}
    """By piece."""
    unread: dict[str, list[Event]] = {}
    """The latest whispers to each seat, until it answers them or puts them away."""
    nights: list[Name] = []
    """What each marked night is called. The log has where they begin."""
    nights_moved: dict[int, int] = {}
    """The position in the log at which a night begins instead, by its number."""
    inviting: bool = False
    """The shared screen shows the code to join."""

    def pictures(self) -> set[str]:
        return {*self.handouts, *self.portraits.values()}

    def opened_by(self, seat: str) -> "Sharing":
        """All of it, which is for the GM alone to read or change."""
        if seat != GM:
            raise Impossible("Only the GM can do that.")
        return self
