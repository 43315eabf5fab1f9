"""Bots Overload while it is safe, and contain a zone where that is the objective."""

from nightdeck.engine.tactics import Outlook, Question
from nightdeck.games.cybersteel.bots.actor import Actor, Move, Tactics
from nightdeck.games.cybersteel.bots.fighting import head_for
from nightdeck.games.cybersteel.state import Scene


class MythosTactics(Tactics):
    def move(self, me: Actor) -> Move:
        mythos = me.view.mythos
        for zone in mythos.zones.values() if mythos.to_contain else ():
            if zone.contained or not zone.wanted:
                continue
            hard_pressed = any(hexes <= 1 for hexes in me.ranges.values())
            if not (hard_pressed or (me.foes and me.id not in zone.trained)):
                if me.id in zone.inside:
                    return me.does("stabilize_nexus", zone=zone.id)
                return head_for(me, zone.hexes) or me.does("cross_zone", zone=zone.id)
        return None

    def answer(self, seat: Outlook[Scene], question: Question) -> str | None:
        if question.name == "overload":
            return "overload" if question.options[0].id == "overload" else "normal"
        return None


TACTICS = MythosTactics()
