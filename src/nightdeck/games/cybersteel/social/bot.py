"""Bots press a petition with their best Skills, until it is granted or two approaches close."""

from nightdeck.engine.state import GM
from nightdeck.engine.tactics import Outlook
from nightdeck.games.cybersteel.bots.actor import Actor, Move, Tactics
from nightdeck.games.cybersteel.campaign.bot import groundworker, likeliest
from nightdeck.games.cybersteel.social.views import PetitionView
from nightdeck.games.cybersteel.state import Scene

PATIENCE = 2
"""Closed approaches that the GM's bot lets an NPC sit through."""


def _hopeless(petition: PetitionView) -> bool:
    return not petition.approaches or len(petition.closed) >= PATIENCE


class SocialTactics(Tactics):
    def move(self, me: Actor) -> Move:
        for each in () if me.view.round else me.view.social.petitions:
            if each.best_placed == me.id and not (_hopeless(each) or groundworker(me.view)):
                fresh = me.does("bring_something_new", petition=each.id)
                return fresh or likeliest(me, me.seat.allowed(me.id, "exchange", petition=each.id))
        return None

    def direct(self, seat: Outlook[Scene]) -> Move:
        for each in seat.view.social.petitions:
            if each.position == "committed":
                return seat.first(GM, "record_agreement", petition=each.id)
            if each.decides_the_scene and not seat.view.round:
                return seat.first(GM, "refuse", petition=each.id)
        return None


TACTICS = SocialTactics()
