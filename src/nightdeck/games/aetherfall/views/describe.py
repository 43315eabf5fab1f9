"""A view as a few lines of text, for the terminal."""

from collections.abc import Iterator

from nightdeck.games.aetherfall.views.cards import Card
from nightdeck.games.aetherfall.views.scene import View


def describe(view: View) -> Iterator[str]:
    if track := view.track:
        yield f"Count {track.count}. The gap is {track.gap_name}."
    else:
        yield f"Minute {view.minute}. The Ledger is {view.society.steps[view.society.ledger]}."
    for id, zone in view.zones.items():
        if here := [card for card in view.cards.values() if card.zone == id]:
            yield f"{zone.name}, {zone.gauge.leaning}:" if zone.gauge else f"{zone.name}:"
            yield from (f"  {_line(view, card)}" for card in here)
    if view.out_of_sight:
        yield "Out of sight:"
        yield from (f"  {_line(view, card)}" for card in view.out_of_sight)


def _line(view: View, card: Card) -> str:
    facts = [f"{meter.label} {meter.value}/{meter.most}" for meter in card.meters if meter.value]
    facts += [f"{name} {number}" for name, number in card.readings.items()]
    facts += [tag.name for tag in card.tags]
    if view.track and (lane := view.track.lanes.get(card.id)) and lane.doing:
        facts.append(f"{lane.doing} at {lane.due}")
    return f"{card.name}: {', '.join(facts)}" if facts else card.name
