"""This topic's actions, in the order in which a page lists them."""

from nightdeck.engine.actions import Action
from nightdeck.games.beanstalk.combat import (
    attacks,
    escapes,
    handling,
    maneuvers,
    moving,
    talents,
    two_weapons,
)
from nightdeck.games.beanstalk.state import Scene

ACTIONS: tuple[type[Action[Scene]], ...] = (
    *(escapes.PutOutFire, escapes.BreakFree),
    *(attacks.Attack, attacks.AutoFire, two_weapons.AttackWithTwo, moving.Move),
    *talents.ACTIONS,
    *(maneuvers.Aim, maneuvers.TakeCover, handling.Draw, handling.Reload, handling.Prepare),
    *(maneuvers.StandUp, maneuvers.Assist, maneuvers.GuardedStance, maneuvers.CallShot),
    *(maneuvers.DropProne, handling.Stow, maneuvers.Mount, maneuvers.Interact, attacks.UseSkill),
    moving.MarkTerrain,
)
