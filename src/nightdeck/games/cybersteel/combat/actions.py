"""This topic's actions, in the order in which a page lists them."""

from nightdeck.engine.actions import Action
from nightdeck.games.cybersteel.combat import (
    attacks,
    care,
    grapples,
    hiding,
    maneuvers,
    mapless,
    moving,
    strikes,
    talents,
    vehicles,
)
from nightdeck.games.cybersteel.state import Scene

ACTIONS: tuple[type[Action[Scene]], ...] = (
    *(attacks.Attack, attacks.FireBurst, talents.UseTalent, talents.UseArea),
    *(talents.FireTalent, talents.FireArea),
    *(talents.VillainAction, attacks.CalledShot, strikes.Suppress),
    *(moving.Move, moving.Shift, mapless.Reposition, mapless.StateRange),
    *(moving.Disengage, vehicles.Embark),
    *(maneuvers.TakeAim, maneuvers.AidAttack, grapples.Shove, grapples.Grab, grapples.Release),
    *(maneuvers.Defend, maneuvers.Sustain, maneuvers.StandUp, maneuvers.DropProne),
    maneuvers.BreakFree,
    *(maneuvers.Extinguish, maneuvers.CoolDown, maneuvers.Reload, hiding.Hide, hiding.Search),
    *(care.CatchBreath, care.FirstAid, care.FieldRepair, care.Verify),
)
