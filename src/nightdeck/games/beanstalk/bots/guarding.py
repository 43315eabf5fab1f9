"""A sysop's turn: sweep until a runner is found, trace them, and lock them out."""

from nightdeck.games.beanstalk.bots.actor import Actor, Move

SPENDS = "backup", "exploit", "trace", "dynamic", "opportunity"
"""Best first."""


def guard(me: Actor) -> Move:
    """The GM's seat sees every runner, but the sysop acts only on those who have been noticed."""
    if not me.card.on_duty:
        return None
    systems = [system for system in me.view.systems.values() if me.id in system.sysops]
    for system in systems:
        for run in system.runs:
            if run.noticed and run.inside:
                action = "lockout" if run.traces >= me.temper.traces_wanted else "trace_user"
                return (
                    me.does_if_free("activate_ice", system=system.id)
                    or me.does_if_free("reinforce", system=system.id)
                    or me.does(action, system=system.id, runner=run.runner)
                )
    if me.foes and me.sheet.gear.weapons:
        return None
    return me.does("sweep", system=me.seat.random.choice(systems).id) or me.does("repair")
