"""The order in which a bot considers what to do, and its two tempers."""

from nightdeck.engine.state import GM
from nightdeck.engine.tactics import Bot, Outlook, Question
from nightdeck.games.beanstalk.bots import choices, talents
from nightdeck.games.beanstalk.bots.actor import Actor, Move, Temper
from nightdeck.games.beanstalk.bots.driving import drive, is_aboard
from nightdeck.games.beanstalk.bots.fighting import fight
from nightdeck.games.beanstalk.bots.first_aid import give_aid
from nightdeck.games.beanstalk.bots.guarding import guard
from nightdeck.games.beanstalk.bots.quickhacking import quickhack
from nightdeck.games.beanstalk.bots.running import run, system_to_run
from nightdeck.games.beanstalk.bots.talking import listener_for, talk
from nightdeck.games.beanstalk.state import Scene


class Tactician(Bot):
    def __init__(self, temper: Temper) -> None:
        self.temper = temper

    def act(self, seat: Outlook[Scene], who: str) -> Move:
        if who == GM:
            return seat.first(GM, "next_round") or _open_the_scene(seat)
        if claim := seat.first(who, "take_turn"):
            return claim
        me = Actor(seat, who, self.temper)
        if not me.card.turn:
            return None
        # Janus lets nobody end a turn without trying it again.
        return _best_move(me) or me.does("end_turn") or me.does("attempt_access")

    def answer(self, seat: Outlook[Scene], question: Question) -> str | None:
        return choices.answer(seat, question, self.temper)


def _open_the_scene(seat: Outlook[Scene]) -> Move:
    """A goal that needs a fight or a run as well as talk needs initiative."""
    only_talk = len(seat.view.checklist) == sum(c.to_persuade for c in seat.view.cards.values())
    rounds = seat.first(GM, "begin_rounds") if only_talk else None
    return rounds or seat.first(GM, "roll_initiative")


def _best_move(me: Actor) -> Move:
    if aid := talents.incidental(me) or give_aid(me):
        return aid
    if is_aboard(me):
        return drive(me)
    system = system_to_run(me) if me.card.side == "party" else None
    return run(me, system) if system else guard(me) or _talk_or_fight(me)


def _talk_or_fight(me: Actor) -> Move:
    if me.view.talking and not me.card.in_the_talk:
        return None
    listener = listener_for(me) if me.view.talking else None
    return talk(me, listener) if listener else quickhack(me) or fight(me)


AGGRESSIVE = Tactician(Temper(bold=True, strain_kept=2, patches_at=3, traces_wanted=2))
CAUTIOUS = Tactician(Temper(bold=False, strain_kept=5, patches_at=6, traces_wanted=4))
