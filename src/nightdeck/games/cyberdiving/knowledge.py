"""What a crew has learned of a site."""

from nightdeck.engine.state import Record


def drop(id: str, *lists: list[str]) -> None:
    for ids in lists:
        ids[:] = [other for other in ids if other != id]


class Knowledge(Record, omit_defaults=True):
    """What a crew has learned. Its members talk, so they share it."""

    places: dict[str, str] = {}
    """In the order learned, each with the place that it was learned from."""
    links: list[str] = []
    seen: list[str] = []
    """The places that have been in sight."""
    visited: list[str] = []
    searched: list[str] = []
    met: dict[str, int] = {}
    """The second in which each ICE or diver was last in sight."""
    noticed: list[str] = []
    """Figures that were hidden from them, and are no longer."""
    overlooked: list[str] = []
    scanned: list[str] = []
    tagged: list[str] = []
    levels: dict[str, int] = {}
    """Each firewall's level when they read it."""
    backdoors: list[str] = []
    decrypted: list[str] = []
    packets: dict[str, int] = {}
    harm: dict[str, tuple[int, bool]] = {}
    """A fixture's damage, and whether it was ruined, when they last saw it."""
    corrupted: list[str] = []
    """The places that they have seen a Black Nuke's corruption in, or set one off in."""
    brought_down: list[str] = []
    """The job's targets that were down when they last saw them."""
    unguarded: bool = False
    """They have seen the Authentication Server out, and have not learned that it is back."""

    def forget(self, figure: str) -> None:
        """Whatever comes back under the same id has to be found afresh."""
        drop(figure, self.noticed, self.overlooked, self.scanned, self.tagged, self.decrypted)
        drop(figure, self.brought_down)
        for learned in self.levels, self.packets, self.harm:
            learned.pop(figure, None)
