"""This topic's actions, in the order in which a page lists them."""

from nightdeck.engine.actions import Action
from nightdeck.games.beanstalk.network import (
    rig,
    runner,
    sysop,
    talents,  # noqa: F401 - it registers its rules
)
from nightdeck.games.beanstalk.state import Scene

ACTIONS: tuple[type[Action[Scene]], ...] = (
    *(runner.AccessSystem, runner.AttemptAccess, runner.EnactCommand),
    *(runner.TalkToHeimdall, runner.BurnSystem),
    *(rig.ActivateBreaker, rig.MaintainCrypsis, rig.GoDeep, rig.GoShallow, rig.Repair),
    *(sysop.Sweep, sysop.TraceUser, sysop.Lockout, sysop.BurnRunner),
    *(sysop.ActivateIce, sysop.Reinforce),
)
