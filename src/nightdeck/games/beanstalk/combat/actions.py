"""This topic's actions, in the order in which a page lists them."""

from nightdeck.engine.actions import Action
from nightdeck.games.beanstalk.combat import (
    attacks,
    maneuvers,
    ranges,
    talents,  # noqa: F401 - it registers its rules
)
from nightdeck.games.beanstalk.state import Scene

ACTIONS: tuple[type[Action[Scene]], ...] = (
    *(attacks.Attack, attacks.AutoFire, ranges.Move),
    *(maneuvers.Aim, maneuvers.TakeCover, maneuvers.Draw, maneuvers.Reload, maneuvers.Prepare),
    *(maneuvers.StandUp, maneuvers.Assist, maneuvers.GuardedStance, maneuvers.CallShot),
    *(maneuvers.DropProne, maneuvers.Stow, maneuvers.Mount, maneuvers.Interact, attacks.UseSkill),
)
