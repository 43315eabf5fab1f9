"""A view as a few lines of text, for the terminal."""

from collections.abc import Iterator

from nightdeck.games.cyberspace.views.cards import Card
from nightdeck.games.cyberspace.views.scene import View
from nightdeck.names import counted


def describe(view: View) -> Iterator[str]:
    alert = view.alert
    level = f"Alert level {alert.level}{'+' * alert.stale}." if alert.level else "In alert."
    clock = f"Round {view.round}." if view.round else "Not begun."
    yield f"{clock} {level if alert.raised else 'No alert.'} {view.load}."
    if turns := [f"{turn.card} {turn.name}" for turn in view.order if not turn.past]:
        yield f"Cards: {', '.join(turns)}."
    for card in view.cast:
        yield _line(card)
        if (console := view.consoles.get(card.id)) and card.id == view.acting and console.inside:
            here = view.nodes[console.node]
            ways = (f"{view.nodes[id].name} ({view.nodes[id].what})" for id in here.next_door)
            yield f"  Here: {here.what}. Links: {', '.join(ways) or 'none known'}."
            yield f"  Left: {counted(console.moves, 'move')}{', or an action' * console.can_act}."
    for order in view.pending:
        yield f"{order.text}: after round {order.due}."


def _line(card: Card) -> str:
    facts = [
        card.where or ("outside" if card.kind == "personas" else "in the flesh"),
        *(f"{meter.label} {meter.value}/{meter.most}" for meter in card.meters if meter.value),
        counted(card.bennies, "Benny", "Bennies") if card.bennies else "",
        f"holding the {card.held}" if card.held else "",
        *(tag.name for tag in card.tags),
    ]
    return f"{card.name}: {', '.join(filter(None, facts))}"
