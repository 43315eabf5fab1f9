"""Sight and movement worked out a hex at a time, as a GM would with a ruler."""

from heapq import heappop, heappush

from nightdeck.games.cybersteel.board import hexes

# The book's costs with no Reflex, from a standing start. With a running one, a drop costs 3.
COSTS = {".": 1, "%": 1, "!": 1, ",": 2, "o": 2, "=": 2, "v": 5}


def symbols_of(rows):
    return {hexes.at_offset(x, y): s for y, row in enumerate(rows) for x, s in enumerate(row)}


def sight(symbols, start, end):
    """Blocked, unseen, Banes of Cover, and concealed."""

    def along(side):
        line = [symbols.get(hex, ".") for hex in [*hexes.between(start, end, side), end]]
        shelter = line[-2:] if len(line) > 1 else []
        cover = 2 if "=" in shelter else 1 if "o" in shelter else 0
        return "#" in line or "+" in line, "#" in line, cover, "%" in line

    (blocked, unseen, cover, concealed), worse = sorted([along(1), along(-1)])
    grazes = worse[0] and not blocked
    return blocked, unseen, max(cover, grazes), concealed


def ways(symbols, start, across, most, barred):
    """Each hex's cost and the hex before it. The cheapest come first, and of those the safest."""
    found, queue = {}, [(0, 0, start, None)]
    while queue:
        spent, hazards, hex, before = heappop(queue)
        if hex in found:
            continue
        found[hex], costs = (spent, before), COSTS | {"v": 3} if spent else COSTS
        for onward in set(hexes.neighbours(hex)) - barred:
            under = [symbols.get(each) for each in hexes.footprint(onward, across)]
            cost = max(costs.get(symbol, most + 1) for symbol in under)
            if spent + cost <= most:
                heappush(queue, (spent + cost, hazards + ("!" in under), onward, hex))
    return found


def way_to(ways, end):
    """With the hex that it starts from."""
    before = ways[end][1]
    return [*way_to(ways, before), end] if before else [end]
