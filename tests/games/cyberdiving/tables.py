"""Small dives to test on, and the table talk that moves them along.

Unless a test says otherwise, Kira has WIL 8 (40 HP, Dodge +17), Cyberdiving and Cyberstealth 14,
other skills 12, two actions and a Power 12 deck, and stands at A in a level 3 site whose places
A to E lie in a row, 30 ft apart. Every roll waits, so a test states all the dice that fall.
"""

from itertools import pairwise

from nightdeck.engine.schema import conform
from nightdeck.engine.table import Table
from nightdeck.games.cyberdiving.game import GAME

OWN_INTERFACE = {"name": "Plain", "like": "cortex-mk3", "wil": 0, "dex": 0, "initiative": 0}


def program(kind, rank=None, *, running=None, **entry):
    return {"kind": kind, "rank": rank, "running": running} | entry


def on(kind, rank=1, **entry):
    """A program that is owned and running at a Rank."""
    return program(kind, rank, running=rank, **entry)


def diver(*programs, name="Kira", **entry):
    stats = {"int": 8, "wil": 8, "dex": 8, "ref": 5} | entry.pop("stats", {})
    skills = {"cyberdiving": 14, "hacking": 12, "melee": 12, "ranged": 12, "stealth": 14}
    usual = {"interface": "Plain", "deck": "asx-omni", "programs": list(programs)}
    return (
        usual | entry | {"name": name, "stats": stats, "skills": skills | entry.get("skills", {})}
    )


def ice(kind, at="A", post="guard", **entry):
    """It is named after its type, so a Greater Scorpion's id is "scorpion"."""
    name = kind.removeprefix("greater-").removeprefix("epic-").replace("-", " ").title()
    return {"kind": kind, "at": at, "post": post, "name": name} | entry


def hunter(kind, at="A", **entry):
    """ICE that has already detected Kira."""
    return ice(kind, at, "search", hunts=["Kira"], **entry)


def row(*names, feet=30):
    """Places that the divers know, each linked to the next."""
    return {
        "places": [{"name": name, "mapped": True} for name in names],
        "links": [{"from": a, "to": b, "feet": feet} for a, b in pairwise(names)],
    }


def build(*divers, **scenario):
    own = scenario.pop("own", {})
    data = {
        "game": "cyberdiving",
        "title": "A test",
        "level": 3,
        "divers": list(divers or [diver()]),
        "own": own | {"interface": [OWN_INTERFACE, *own.get("interface", [])]},
        **row("A", "B", "C", "D", "E"),
    }
    return conform(data | scenario, GAME.scenario).build()


def ready(*divers, **scenario):
    """A table at which nobody has jacked in."""
    state = build(*divers, **scenario)
    state.site_dice_wait = True
    for each in state.divers.values():
        each.waits_for = "every-roll"
    return Table.start(GAME, state, seed=1)


def dive(*divers, **scenario):
    """Kira has jacked in. It is her turn in second 1, unless there are rolls to make first."""
    table = ready(*divers, **scenario)
    table.seat("kira").act("jack_in")
    return table


def asked(table):
    """The title of the roll that the table is waiting for, if any."""
    return next((prompt.question for prompt in table.gm.prompts), "")


def rolls(table, *stated):
    """Each roll in turn: a word of its title, and what its dice alone add up to."""
    for title, net in zip(stated[::2], stated[1::2], strict=True):
        assert title in asked(table), f"the table awaits {asked(table)!r}, not {title!r}"
        table.gm.rolls(str(net))
    return table


def fight(foe, *divers, **scenario):
    """Kira has won the initiative against ICE that is hunting her, and it is her turn."""
    table = dive(*divers, ice=[foe, *scenario.pop("ice", [])], **scenario)
    return rolls(table, "Initiative", 6, "Initiative", 1)


def told(table, seat="gm"):
    """All that a seat has been told, oldest first."""
    return "\n".join(line.text for line in reversed(table.seat(seat).feed()) if not line.struck)
