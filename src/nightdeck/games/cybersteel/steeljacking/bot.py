"""A Steeljack's bot keeps its links up, fights in its mech, and Hijacks what it can reach."""

from nightdeck.games.cybersteel.bots.actor import Actor, Move, Tactics
from nightdeck.games.cybersteel.bots.fighting import fight
from nightdeck.games.cybersteel.ghosting.views import HinView


class SteeljackTactics(Tactics):
    def move(self, me: Actor) -> Move:
        if not (me.view.round and me.view.steeljacking.has_install(me.id)):
            return None
        hins = me.view.ghosting.hins.values()
        inside = next((hin for hin in hins if hin.machine and me.id in hin.ghosts), None)
        return (
            _relink(me) or _use_machines(me) or (_hijack(me, inside) if inside else _break_in(me))
        )


def _relink(me: Actor) -> Move:
    for group in me.view.steeljacking.groups.values() if me.has_maneuver else ():
        move = None
        if not group.operator:
            move = me.does("link_machine", machine=group.id, mode="remote")
        elif group.operator == me.id and group.is_mech:
            move = me.does("take_control", machine=group.id, control="full-jack")
        if move:
            return move
    return None


def _use_machines(me: Actor) -> Move:
    """A mech, or a machine that it has gone to the trouble of taking, comes before its own gun."""
    groups = me.view.steeljacking.groups.values() if me.has_main else ()
    mine = (g for g in groups if g.operator == me.id and (g.taken or g.is_mech))
    return next(filter(None, (fight(Actor(me.seat, g.id, me.temper)) for g in mine)), None)


def _break_in(me: Actor) -> Move:
    """Only the cautious bother, and only with a machine that nobody has been thrown out of."""
    if me.temper.bold or not (me.has_maneuver and me.has_main):
        return None
    tried = [hin.machine for hin in me.view.ghosting.hins.values()]
    machines = (foe for foe in me.foes if foe.is_machine and foe.id not in tried)
    return next(filter(None, (me.does("jack_in", machine=foe.id) for foe in machines)), None)


def _hijack(me: Actor, hin: HinView) -> Move:
    if me.view.cards[hin.machine].side == me.card.side:
        return None
    if hin.stage == "Lockdown":
        return me.does("disconnect", exit="emergency")
    return me.does("breach") or me.does("hijack", anchor="autopilot")


TACTICS = SteeljackTactics()
