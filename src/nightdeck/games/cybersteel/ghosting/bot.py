"""A bot's run: in by the easiest way, Scan until an objective shows, meet it, and get out."""

from nightdeck.engine.tactics import Outlook, Question
from nightdeck.games.cybersteel.bots.actor import Actor, Move, Tactics
from nightdeck.games.cybersteel.ghosting.views import AnchorView, HinView, LocationView
from nightdeck.games.cybersteel.state import Scene

_QUIETEST = ("decrypt", "override", "loop", "redirect", "hijack", "inject", "seize", "crash")


class GhostTactics(Tactics):
    def move(self, me: Actor) -> Move:
        hins = [hin for hin in me.view.ghosting.hins.values() if not hin.machine]
        if not hins:
            return None
        if inside := next((hin for hin in hins if me.id in hin.ghosts), None):
            return _work(me, inside)
        if all(me.view.checklist.values()):
            return None
        fresh = (hin for hin in hins if not (hin.ghosts or hin.aftermath))
        ways = (me.does("connect", hin=hin.id) for hin in fresh) if _is_the_one(me) else ()
        return next(filter(None, ways), None)

    def answer(self, seat: Outlook[Scene], question: Question) -> str | None:
        """It keeps up the latest thing. Defenders take their first option: Trace, then attack."""
        return question.options[-1].id if question.name == "sustain" else None


def _is_the_one(me: Actor) -> bool:
    """A Ghost goes in if the crew has one standing, and otherwise whoever can."""
    ghosts = [c.id for c in me.allies if c.able and c.id in me.view.ghosting.specialists]
    return not ghosts or me.id in ghosts


def _work(me: Actor, hin: HinView) -> Move:
    ghost = hin.ghosts[me.id]
    if me.has_maneuver and (upkeep := me.does("keep_up")):
        return upkeep
    wanted = [(p, a) for p in hin.locations for a in p.anchors if a.objective]
    unscanned = [place for place in hin.locations if not place.scanned]
    finished = all(me.view.checklist.values()) or (ghost.location and not (wanted or unscanned))
    if finished:
        return _leave(me, hin)
    if me.view.round and not me.has_main:
        return None
    if not ghost.location:
        return me.does("breach")
    place, anchor = wanted[0] if wanted else (_nearest(unscanned, ghost.location), None)
    if place.id != ghost.location:
        move = me.does("go_to", location=place.id) or me.does("override_route")
    else:
        move = _meet(me, anchor) if anchor else me.does("scan")
    return move or (None if me.view.round else _leave(me, hin))


def _nearest(places: list[LocationView], here: str) -> LocationView:
    return min(places, key=lambda place: (place.id != here, place.sealed))


def _meet(me: Actor, anchor: AnchorView) -> Move:
    verbs = ["override"] if anchor.sealed else [anchor.needs] if anchor.needs else _QUIETEST
    tries = (me.does(verb.replace("-", "_"), anchor=anchor.id) for verb in ("verify-file", *verbs))
    return next(filter(None, tries), None)


def _leave(me: Actor, hin: HinView) -> Move:
    ghost = hin.ghosts[me.id]
    if ghost.tether >= ghost.tether_limit:
        return me.does("disconnect", exit="emergency")
    exits = (me.does("disconnect", exit=exit) for exit in ("transfer", "false-route", "clean"))
    return next(filter(None, exits), None)


TACTICS = GhostTactics()
