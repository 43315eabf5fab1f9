"""The talents of runners and sysops."""

from nightdeck.engine.sums import Term
from nightdeck.games.beanstalk.network.windows import Hosting, Tracing
from nightdeck.games.beanstalk.talents.windows import passive


@passive("custom-rig", Hosting)
def custom_rig(rig: Hosting, ranks: int) -> Term:
    return "Custom Rig", ranks


@passive("nethunter", Tracing)
def nethunter(trace: Tracing, ranks: int) -> Term:
    return "Nethunter", 1
