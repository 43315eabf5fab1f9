"""This topic's actions, in the order in which a page lists them."""

from nightdeck.engine.actions import Action
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.vehicles import (
    barrages,
    boarding,
    crew,
    gm_tools,
    gunnery,
    maneuvers,
    repair,
    stunts,
    talents,
    tractor,
)

ACTIONS: tuple[type[Action[Scene]], ...] = (
    *(maneuvers.ForcedMove, tractor.BreakAway),
    *(gunnery.Fire, gunnery.FireAtPerson, gunnery.AttackVehicle, gunnery.ReadyWeapon),
    *(barrages.BlanketBarrage, barrages.ConcentratedBarrage),
    *(stunts.GainTheAdvantage, stunts.DangerousDriving, stunts.Ram),
    *(maneuvers.Reposition, maneuvers.Accelerate, maneuvers.Evade, maneuvers.BraceForImpact),
    *(maneuvers.Decelerate, tractor.ReelIn, tractor.LetGo),
    *(talents.HandOnTheThrottle, talents.DeterminedDriver),
    *(talents.FullThrottle, talents.OffensiveDriving),
    *(repair.FightTheFire, repair.DamageControl, repair.EmergencyRepairs, repair.ManualRepairs),
    *(repair.RepairCriticalHit, repair.RepairComponent, repair.PayForRepairs),
    *(crew.Copilot, crew.PlotCourse, crew.BoostDefenses, crew.FireDiscipline, crew.ClearTheComms),
    *(crew.ScanTheEnemy, crew.HackEnemysSystems, crew.Jamming, crew.InterceptProjectiles),
    *(boarding.Board, boarding.GetOff, boarding.FetchVehicle),
    *(gm_tools.AddVehicle, gm_tools.Crew, gm_tools.BeginChase, gm_tools.CallOffChase),
    *(gm_tools.Collide, gm_tools.CriticalHit, gm_tools.Compromise),
    *(gm_tools.FitWeapon, gm_tools.RemoveWeapon, gm_tools.RemoveVehicle),
)
