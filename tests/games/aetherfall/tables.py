"""Small scenes in which every die waits to be stated."""

import tomli_w

from nightdeck.content.scenarios import read
from nightdeck.engine.table import Table


def scene(*rulings, kael=None, finch=None, baseline=0, **keys):
    """Kael, of the party, and Finch, an NPC, in the Street. Beside it is the Barrow, at +3."""
    data = {
        "game": "aetherfall",
        "title": "Test",
        "rulings": rulings,
        "all_dice_wait": True,
        "house": {"complication_every": 0},
        "zones": [{"name": "Street", "baseline": baseline}, {"name": "Barrow", "baseline": 3}],
        "party": [{"name": "Kael", **(kael or {})}],
        "npcs": [{"name": "Finch", **(finch or {})}],
    }
    return Table.start(*read("test", tomli_w.dumps(data | keys).encode()), seed=0)


def chase(*rulings, gap="near", **keys):
    track = {"against": ["Finch"], "quarry": "opposition", "gap": gap}
    return scene(*rulings, track=track, goal={"beat": ["Finch"]}, **keys)


def fight(*rulings, gap="near", **keys):
    return scene(
        *rulings, track={"against": ["Finch"], "gap": gap}, goal={"beat": ["Finch"]}, **keys
    )


def rolls(table, *dice):
    """State the result of each roll that is asked for, in order."""
    for die in dice:
        table.gm.rolls(str(die))


def declare(table, kael=None, finch=None):
    """Each is an action's name, or its name and its targets."""
    for who, action in {"kael": kael, "finch": finch}.items():
        if action:
            name, targets = (action, {}) if isinstance(action, str) else action
            table.gm.act(name, who, **targets)


def told(table, seat="gm"):
    return "\n".join(line.text for line in reversed(table.seat(seat).feed()))


def asked(table):
    return table.gm.prompts[0].question


def chances(table):
    """In percent, of the roll that is waiting."""
    return {name: 100 * chance for name, chance in table.gm.prompts[0].check.chances}


def net(table, zone="street"):
    return table.gm.view.zones[zone].gauge.net


def track(table):
    return table.gm.view.track


def due(table):
    return {id: lane.due for id, lane in track(table).lanes.items()}
