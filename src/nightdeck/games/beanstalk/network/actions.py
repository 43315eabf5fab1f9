"""This topic's actions, in the order in which a page lists them."""

from nightdeck.engine.actions import Action
from nightdeck.games.beanstalk.editor.sketches import AddServer
from nightdeck.games.beanstalk.network import (
    duty,
    ghost,
    one_check,
    rig,
    runner,
    subsystems,
    sysop,
    talent_actions,
    talents,  # noqa: F401 - it registers its rules
)
from nightdeck.games.beanstalk.state import Scene

ACTIONS: tuple[type[Action[Scene]], ...] = (
    *(runner.AccessSystem, subsystems.AttemptAccess, subsystems.EnactCommand),
    *(subsystems.TalkToHeimdall, runner.BurnSystem, one_check.OneCheckRun),
    *(rig.ActivateBreaker, rig.MaintainCrypsis, rig.GoDeep, rig.GoShallow, rig.Repair),
    one_check.QuickRun,
    *(sysop.Sweep, sysop.TraceUser, sysop.Lockout, sysop.BurnRunner),
    *(sysop.ActivateIce, sysop.Reinforce),
    *(talent_actions.NetWarrior, talent_actions.WebOfKnowledge),
    *(talent_actions.Snare, talent_actions.SpringSnare, ghost.GhostInTheMachine),
    *(AddServer, duty.SetDuty),
)
