"""Small scenes with vehicles in them.

Unless a test says otherwise, Kade flies Ours and the Guard flies Theirs, at medium range. Both are
Test Rigs: silhouette 2, top speed 4, handling 0, no defense or armor, thresholds of 10, and an
Autocannon (planetary damage 3, Crit 3, long range, forward arc).
"""

from tests.games.beanstalk.tables import does, fight, pc, rival, rolls, scene

RIG = {"like": "shrike", "handling": 0, "armor": 0, "seats": 6}
RIG |= {"hull_threshold": 10, "strain_threshold": 10}


def setting(ours=None, theirs=None, *, crew=None, their_crew=None, speed=0, their_speed=0):
    """The scenario's keys. `ours` and `theirs` change the two profiles."""
    models = [
        RIG | {"name": "Our Rig"} | (ours or {}),
        RIG | {"name": "Their Rig"} | (theirs or {}),
    ]
    crew = {"Kade": "pilot"} if crew is None else crew
    their_crew = {"Guard": "pilot"} if their_crew is None else their_crew
    return {
        "own": {"vehicle": models},
        "vehicles": [
            {"kind": "Our Rig", "name": "Ours", "crew": crew, "speed": speed, "side": "party"},
            {"kind": "Their Rig", "name": "Theirs", "crew": their_crew, "speed": their_speed}
            | {"zone": "Hall"},
        ],
    }


def _at(start, cast, given):
    keys = ("ours", "theirs", "crew", "their_crew", "speed", "their_speed")
    ours = {key: given.pop(key) for key in keys if key in given}
    return start(*cast or [pc(), rival()], **setting(**ours), **given)


def duel(*cast, **given):
    """Round 1, on Kade's turn."""
    return _at(fight, cast, given)


def lull(*cast, **given):
    return _at(scene, cast, given)


def crewed(kade=None, post="passenger", **given):
    """Kade, whose turn it is, rides with Juno at the controls."""
    crew = {"Kade": post, "Juno": "pilot"}
    return duel(kade or pc(), pc("Juno"), rival(), crew=crew, **given)


def pursuit(*cast, **given):
    """Ours runs at speed 3, with Theirs at medium range behind it at the same speed."""
    usual = {"speed": 3, "their_speed": 3, "chase": {"quarry": "Ours"}, "goal": {"chase": True}}
    return duel(*cast or [pc(zone="Stairs"), rival()], **usual | given)


def ours(table):
    return table.state.traffic.vehicles["ours"]


def theirs(table):
    return table.state.traffic.vehicles["theirs"]


def edit(table, vehicle, **values):
    for name, value in values.items():
        table.gm.edit(f"traffic.vehicles.{vehicle}.{name}", value)


def hits(vehicle):
    return [harm.hit for harm in vehicle.harms]


def give_hit(table, vehicle, hit):
    table.gm.act("critical_hit", vehicle=vehicle, hit=hit)


def fires(table, net, *choices, who="kade", target="theirs", **targets):
    does(table, who, "fire", target=target, **{"auto_fire": False} | targets)
    rolls(table, net, *choices)


def tries(table, action, net, *choices, who="kade", **targets):
    does(table, who, action, **targets)
    rolls(table, net, *choices)


def pass_to(table, who):
    """Everyone passes until this character's next turn, and every forced move is a circle."""
    acted = table.state.round, table.state.characters[who].last_acted
    for _ in range(50):
        cast = table.state.characters
        if table.gm.busy:
            table.gm.skip()
        elif cast[who].turn and (table.state.round, cast[who].last_acted) != acted:
            return
        elif acting := [id for id, c in cast.items() if c.turn]:
            does(table, acting[0], "end_turn")
        else:
            ready = table.gm.view.claimants
            does(table, who if who in ready else ready[0], "take_turn")
    raise AssertionError(f"{who} never has a turn")
