"""The names that the editor and the generator give to things, from `data/`."""

from itertools import pairwise
from typing import Literal

from nightdeck.engine.state import Record
from nightdeck.games.cyberspace.catalog import DistanceId, table
from nightdeck.names import slug


class NodeWords(Record):
    name: str
    """For a new one."""
    gloss: str
    cues: list[str]
    """Words in a name that suggest this kind."""


class Wing(Record, kw_only=True):
    """An s-Node and what it runs."""

    server: str
    stores: list[str] = []
    devices: list[str] = []
    world: str = ""
    """A virtual reality."""
    distance: DistanceId | None = None

    @property
    def stem(self) -> str:
        """What its gate and its relay are named after."""
        return self.server.split()[0]


class Job(Record):
    verb: Literal["copy", "edit", "delete"]
    data: str
    contents: str


class Purpose(Record, kw_only=True):
    name: str
    owners: list[str]
    way_in: str
    front: Wing
    vault: Wing
    """The job is in one of its stores."""
    sides: list[Wing]
    decoys: list[str]
    """Names for traps."""
    jobs: list[Job]


NODE_WORDS = table("generated/nodes", NodeWords)
ICE_NAMES = table("generated/ice", list[str])
PURPOSES = table("generated/purposes", Purpose)


def kind_named(name: str) -> str:
    """The last cue decides, so a "Camera server" is a server. A pair beats its second word."""
    pairs = pairwise(["", *slug(name).split("-")])
    for word in reversed([cue for first, last in pairs for cue in (last, f"{first}-{last}")]):
        for kind, words in NODE_WORDS.items():
            if word in words.cues or word.removesuffix("s") in words.cues:
                return kind
    return "s"
