"""A runner's turn: get in, take the right icebreaker to the ice, and command what lies behind."""

from collections.abc import Iterator

from nightdeck.games.beanstalk.bots.actor import Actor, Move
from nightdeck.games.beanstalk.network.knowledge import UNKNOWN
from nightdeck.games.beanstalk.network.lanes import IceView, Lane
from nightdeck.games.beanstalk.network.rig_view import BreakerView, RigView
from nightdeck.games.beanstalk.network.views import SystemView
from nightdeck.games.beanstalk.turns import SECOND_MANEUVER_STRAIN
from nightdeck.games.beanstalk.views.cards import Card
from nightdeck.games.beanstalk.wear import DAMAGE_STEPS, MAJOR

_UNUSABLE = DAMAGE_STEPS[MAJOR:]
_SAVES_THE_ATTEMPT = {
    "barrier": ("corroder",),
    "code-gate": ("yog", "gordian-blade", "remora"),
    "sentry": ("remora", "garrote-silence"),
}


def run(me: Actor, system: SystemView) -> Move:
    rig = me.sheet.rig
    assert rig
    if me.card.turn and me.card.turn.upkeep_due and (upkeep := me.does("maintain_crypsis")):
        return upkeep
    if rig.damage in _UNUSABLE:
        return me.does("repair", thing="rig")
    if system.terminal not in (None, me.card.zone):
        return me.does("go_shallow") if rig.deep else _walk_to_terminal(me, system)
    lanes = sorted(_lanes_left(system), key=lambda lane: (not lane.runners, _depth(lane)))
    if not system.inside:
        return me.does("access_system", system=system.id) or _prepare(me, rig, system, lanes)
    return (
        _command(me, system, lanes)
        or _break_ice(me, rig, system, lanes)
        or _prepare(me, rig, system, lanes)
    )


def system_to_run(me: Actor) -> SystemView | None:
    """One that the goal needs or, once there is nobody to fight, any with something left in it."""
    rig = me.sheet.rig
    if not rig or rig.damage == DAMAGE_STEPS[-1]:
        return None
    systems = [s for s in me.view.systems.values() if not (s.guarding or s.damage in _UNUSABLE)]
    if wanted := next((system for system in systems if system.wanted), None):
        return wanted
    unfinished = (s for s in systems if _lanes_left(s) or not (s.lanes or s.inside))
    return None if me.foes else next(unfinished, None)


def _lanes_left(system: SystemView) -> list[Lane]:
    left = [lane for lane in system.lanes if not lane.commanded]
    if not system.wanted:
        return left
    return [lane for lane in left if lane.wanted] or [lane for lane in left if lane.name == UNKNOWN]


def _depth(lane: Lane) -> int:
    return sum(ice.active for ice in lane.layers)


def _next_ice(lanes: list[Lane]) -> tuple[Lane, IceView] | None:
    shut = (lane for lane in lanes if not lane.open)
    return next(((lane, ice) for lane in shut for ice in lane.layers if ice.active), None)


def _command(me: Actor, system: SystemView, lanes: list[Lane]) -> Move:
    """Broken ice comes back, so a command is worth whatever its maneuver costs."""
    for lane in lanes:
        action = "attempt_access" if lane.name == UNKNOWN else "enact_command"
        if lane.open and (move := me.does(action, system=system.id, subsystem=lane.id)):
            return move
    return None


def _break_ice(me: Actor, rig: RigView, system: SystemView, lanes: list[Lane]) -> Move:
    if not me.has_action or not (ahead := _next_ice(lanes)):
        return None
    lane, ice = ahead
    breaker = _breaker_for(me, rig, ice)
    if breaker and not breaker.active:
        # Without the right icebreaker, known ice is not worth the action.
        worth_it = me.maneuvers or ice.met
        if worth_it and (activate := me.does("activate_breaker", breaker=breaker.id)):
            return activate
    there = {"system": system.id, "subsystem": lane.id}
    talk = me.does_if_free("talk_to_heimdall", **there) if ice.met else None
    return talk or me.does("attempt_access", **there)


def _prepare(me: Actor, rig: RigView, system: SystemView, lanes: list[Lane]) -> Move:
    """A maneuver that is left over goes toward the next turn."""
    if not me.free_maneuvers:
        return None
    breaker = _breaker_for(me, rig, ahead[1]) if (ahead := _next_ice(lanes)) else None
    if breaker and not breaker.active:
        return me.does("activate_breaker", breaker=breaker.id)
    if me.foes and not rig.deep and (cover := me.does("take_cover")):
        return cover
    return me.does("go_deep") if me.temper.bold and not me.foes and system.inside else None


def _breaker_for(me: Actor, rig: RigView, ice: IceView) -> BreakerView | None:
    """For unmet ice a bold runner keeps what is active. Another prepares for a code gate, since
    those throw out a runner who guesses wrong."""
    type = ice.type or ("" if me.temper.bold else "code-gate")
    usable = [b for b in rig.breakers if b.status != "spent" and b.status not in _UNUSABLE]
    fitting = [breaker for breaker in usable if type in breaker.affects]
    if not ice.met and not fitting:
        fitting = [breaker for breaker in usable if breaker.active] or usable
    # Sagittarius A* may eat the system that the runner came for.
    return max(fitting, key=lambda b: (b.kind != "sagittarius-a", b.strength), default=None)


def _walk_to_terminal(me: Actor, system: SystemView) -> Move:
    """A move is toward or away from somebody, so it needs a landmark."""
    here, terminal = me.card.zone, system.terminal
    if here is None or terminal is None:
        return None

    def way_from(landmark: Card) -> str:
        if landmark.zone is None or landmark is me.card:
            return ""
        if landmark.zone == here:
            return "away" if terminal < here else ""
        return "closer" if (landmark.zone > here) == (terminal > here) else "away"

    moves = (me.does("move", target=c.id, way=way_from(c)) for c in me.view.cards.values())
    return next(filter(None, moves), None)


def spends(me: Actor, offered: list[str]) -> Iterator[str]:
    """What the Advantage and Triumph of a check on the Network should buy, the best first."""
    # Thorough Override is offered exactly when the ice is about to break.
    if "thorough" in offered:
        yield from ("torch", "shutdown")
        turn = me.card.turn
        if len(_ice_ahead(me)) > 1:
            yield "thorough"
        elif turn and not (turn.free_commands or me.free_maneuvers):
            yield "quick"
    elif any(id in offered for saves in _SAVES_THE_ATTEMPT.values() for id in saves):
        for ice in _ice_ahead(me)[:1]:
            yield from _SAVES_THE_ATTEMPT.get(ice.type, ())
    yield from ("scout", "back-door", "athena")
    if "recover" in offered and not me.can_spare(SECOND_MANEUVER_STRAIN):
        yield "recover"
    if not me.temper.bold:
        yield from ("blur", "cover")
    yield "opportunity"


def _ice_ahead(me: Actor) -> list[IceView]:
    lanes = (lane for system in me.view.systems.values() for lane in system.lanes if lane.runners)
    return [ice for lane in lanes for ice in lane.layers if ice.active]
