"""Telling each side what happens, in the names that it knows."""

from collections.abc import Callable

from nightdeck.engine.events import EVERYONE, GM_ONLY, is_heard, tell
from nightdeck.games.cyberspace.figures import Figure
from nightdeck.games.cyberspace.knowledge import Belief, Facts, Named
from nightdeck.games.cyberspace.state import Run

Namer = Callable[[Named], str]


def say(run: Run, text: Callable[[Namer], str], *about: Figure) -> None:
    """Tell the GM in true names, and the players in theirs if they see anyone it is `about`."""
    if not is_heard():
        return
    truth, belief = text(Facts(run).name), Belief(run)
    if about and not any(map(belief.sees, about)):
        tell(GM_ONLY, lambda: truth)
    elif (plain := text(belief.name)) == truth:
        tell(EVERYONE, lambda: truth)
    else:
        tell(GM_ONLY, lambda: truth, others=lambda: plain)


def tell_own_side(figure: Figure, text: Callable[[], str]) -> None:
    tell(EVERYONE if figure.player else GM_ONLY, text)
