"""What one card allows: a move and an action, or two moves."""

from nightdeck.games.cyberspace.figures import Figure, Person
from nightdeck.games.cyberspace.personas import Persona
from nightdeck.games.cyberspace.state import Run, Slot

MOVES = 2


def moves_left(run: Run, figure: Figure, slot: Slot) -> int:
    if isinstance(figure, Person):
        return 0
    no_action = slot.acted or slot.dazed or figure.shaken
    if isinstance(figure, Persona) and figure.session.suspended:
        return int(not (slot.moves or no_action))
    return max(0, MOVES + run.boon("speed", figure.id) - no_action - slot.moves)


def has_action(run: Run, figure: Figure, slot: Slot) -> bool:
    """Whether one is left, if the figure is fit to take it."""
    return not slot.acted and slot.moves < MOVES + run.boon("speed", figure.id)


def can_act(run: Run, figure: Figure, slot: Slot) -> bool:
    return has_action(run, figure, slot) and not (figure.shaken or slot.dazed or slot.over)


def is_used_up(run: Run, figure: Figure, slot: Slot) -> bool:
    return slot.over or not (has_action(run, figure, slot) or moves_left(run, figure, slot))


def hold(figure: Figure, slot: Slot) -> None:
    figure.held, slot.over = slot.card, True


def cut_in(run: Run, figure: Figure, *, first: bool = True) -> None:
    """A held card goes back into the order, before or after the one that is up."""
    run.order.insert(run.played + (not first), Slot(figure.held, figure.id, begun=True, held=True))
    figure.held = ""
