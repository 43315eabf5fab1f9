"""Sites with an inside, and ways of looking at a dive in one."""

from tests.games.cyberdiving.tables import dive


def tower(credential=None, *, layer=1, places=None, **door):
    """A is public. B lies 10 ft up, through the `door`, with C and D 30 and 230 ft beyond it."""
    inside = ({"name": name, "layer": layer} for name in "BCD")
    return {
        "layers": [{"number": layer, "name": "Inside", "credential": credential}],
        "places": [
            place | {"mapped": True} | (places or {}).get(place["name"], {})
            for place in ({"name": "A"}, *inside)
        ],
        "links": [
            {"from": "A", "to": "B"} | door,
            {"from": "B", "to": "C"},
            {"from": "C", "to": "D", "feet": 200},
        ],
    }


def seated(*divers, **scenario):
    """A dive, and Kira's seat at it."""
    table = dive(*divers, **scenario)
    return table, table.seat("kira")


def avatar(table, id="kira"):
    return table.state.divers[id]


def where(table, id="kira"):
    """Such as "B", or "10 ft from C" on the way there."""
    return table.state.site.where(table.state.figure(id).at)


def threat(table):
    return table.state.alarm.threat


def already_at(table, level):
    """Threat that the site has long since answered."""
    table.gm.edit("alarm.threat", level)
    table.gm.edit("alarm.answered", level)


def offer(seat, name, **targets):
    """An action as the seat is shown it, or None if it is not there."""
    offers = (each for each in seat.offers() if each.name == name)
    return next((each for each in offers if targets.items() <= each.targets.items()), None)


def odds(seat):
    """What the seat is told of its chances in the roll that it owes."""
    return dict(seat.prompts[0].check.chances)


def pass_seconds(seat, seconds):
    for _ in range(seconds):
        seat.act("end_turn")
