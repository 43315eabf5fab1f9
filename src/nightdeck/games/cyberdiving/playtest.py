"""What bots need to playtest a dive."""

from nightdeck.engine.state import GM
from nightdeck.engine.tactics import Playtest, Tally
from nightdeck.games.cyberdiving.divers import PARTY
from nightdeck.games.cyberdiving.state import Dive
from nightdeck.games.cyberdiving.tactics import RouteFollower


def up(dive: Dive) -> list[str]:
    """Players who have yet to jack in, whoever's turn it is, and then the GM to restart a clock."""
    divers = dive.divers.values()
    waiting = [d.id for d in divers if d.player and not d.inside and d.left_at is None]
    return [*waiting, *([dive.acting] if dive.actor(dive.acting) else []), GM]


def tally(start: Dive, end: Dive) -> Tally:
    party = [diver for diver in end.divers.values() if diver.team == PARTY]
    hp_lost = sum(diver.damage - start.divers[diver.id].damage for diver in party)
    return Tally({"seconds": end.second - max(0, start.second - 1), "hp_lost": hp_lost})


PLAYTEST = Playtest(up=up, tally=tally, bots={"aggressive": RouteFollower()})
