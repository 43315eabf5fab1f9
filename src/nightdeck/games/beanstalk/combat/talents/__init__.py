"""The talents of a fight. Importing a module registers its rules."""

from nightdeck.games.beanstalk.combat.talents import (  # noqa: F401
    defending,
    footwork,
    grappling,
    luck,
    melee,
    shooting,
    teamwork,
)

ACTIONS = (
    *(melee.Berserk, grappling.Takedown, grappling.MartialWeaponsMaster, melee.DualWielder),
    *(shooting.HamstringShot, shooting.EagleEyes),
    *(defending.DefensiveStance, defending.SideStep, defending.BodyGuard),
    *(teamwork.CoordinatedAssault, teamwork.SuppressingFire),
    *(footwork.Nimble, footwork.Parkour, footwork.ParkourImproved),
)
