"""Every way in which Nightdeck says no. The message is written for the person who asked."""


class BadInput(ValueError):
    """What was asked for cannot be done, and nothing has changed."""


class Objection(BadInput):
    """The rules forbid this. The GM can allow it."""


class Impossible(BadInput):
    """Nobody can allow this: a missing target, a stale prompt, somebody else's character."""


class Clash(BadInput):
    """An edit does not fit the action that is open. The GM keeps one of the two."""


class TooCostly(BadInput):
    """Exact odds would take too long or too much memory. A sampled estimate would not."""


class PlayFailed(RuntimeError):
    """A simulated play raised an error, which is a bug in the rules or in a bot."""
