"""The order in which a bot considers what to do, and its two tempers."""

from nightdeck.engine.state import GM
from nightdeck.engine.tactics import Bot, Outlook, Question
from nightdeck.games.cybersteel.bots.actor import Actor, Move, Tactics, Temper
from nightdeck.games.cybersteel.bots.fighting import fight
from nightdeck.games.cybersteel.campaign import bot as campaign
from nightdeck.games.cybersteel.ghosting import bot as ghosting
from nightdeck.games.cybersteel.mythos import bot as mythos
from nightdeck.games.cybersteel.social import bot as social
from nightdeck.games.cybersteel.state import Scene
from nightdeck.games.cybersteel.steeljacking import bot as steeljacking

PROCEDURES: tuple[Tactics, ...] = tuple(
    package.TACTICS for package in (social, ghosting, steeljacking, mythos, campaign)
)
_AT_ONCE = ("area", "redirect")
"""The questions whose last option is the one to take."""


class Tactician(Bot):
    def __init__(self, temper: Temper) -> None:
        self.temper = temper

    def act(self, seat: Outlook[Scene], who: str) -> Move:
        if who == GM:
            return _direct(seat)
        me = Actor(seat, who, self.temper)
        if me.view.round and not me.card.turn:
            return _villain_action(me) or me.does("take_turn")
        if not me.view.round and me.card.health != "hurt" and (rest := me.does("catch_breath")):
            return rest
        for tactics in PROCEDURES if me.card.is_operator else ():
            if move := tactics.move(me):
                return move
        return (fight(me) or _machines_fight(me) or me.does("end_turn")) if me.view.round else None

    def answer(self, seat: Outlook[Scene], question: Question) -> str | None:
        for tactics in PROCEDURES:
            if answer := tactics.answer(seat, question):
                return answer
        taken = not (question.before_a_roll or question.name in _AT_ONCE)
        return question.options[0].id if taken else None


def _machines_fight(me: Actor) -> Move:
    """With whatever their controller could find no use for."""
    machines = me.view.machines_of(me.id) if me.has_main else ()
    moves = (fight(Actor(me.seat, machine.id, me.temper)) for machine in machines)
    return next(filter(None, moves), None)


def _villain_action(me: Actor) -> Move:
    if not (me.view.villain_window and me.card.able and me.sheet.villain_actions):
        return None
    actions = (me.does("villain_action", target=each.id) for each in (me.card, *me.foes))
    return next(filter(None, actions), None)


def _direct(seat: Outlook[Scene]) -> Move:
    for tactics in PROCEDURES:
        if move := tactics.direct(seat):
            return move
    view = seat.view
    if view.result or not view.checklist:
        foes = any(c.side == "opposition" and c.able and not c.secret for c in view.cards.values())
        if view.result or not foes:
            onward = seat.first(GM, "open_scene")
            return onward or (seat.first(GM, "end_operation") if view.scenes else None)
    return seat.first(GM, "next_round") or seat.first(GM, "start_fight")


AGGRESSIVE = Tactician(Temper(bold=True, breathes_at=1 / 3))
CAUTIOUS = Tactician(Temper(bold=False, breathes_at=2 / 3))
