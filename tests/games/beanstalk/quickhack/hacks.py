"""Juno rolls 2 Proficiency and 1 Ability. A target's Sysops is 2 Difficulty, and its soak 2."""

from tests.games.beanstalk.tables import chooses, does, fight, pc, rival, rolls


def hacker(*talents, make=pc, name="Juno", **entry):
    held = dict.fromkeys(["quickhack", *talents], 1)
    usual = {"skills": {"hacking": 2}, "talents": held, "gear": {"Test Deck": 1}, "weapons": []}
    return make(name, intellect=3, **usual | entry)


def ported(make=rival, *name, **entry):
    return make(*name, **entry | {"gear": {"neuroport": 1} | entry.get("gear", {})})


def duel(*cast, deck=None, start=fight, **scenario):
    """The Test Deck has damage 4 and Crit 4, and reaches medium range."""
    profile = {"name": "Test Deck", "like": "street-deck", "range": "medium"} | (deck or {})
    cast = cast if len(cast) > 1 else [*(cast or [hacker()]), ported()]
    return start(*cast, own={"deck": [profile]}, **scenario)


def aims(table, target="guard", *, quiet=False, who="juno"):
    does(table, who, "quiet_quickhack" if quiet else "quickhack", target=target)
    if table.state.characters[who].kind == "player" != table.state.characters[target].kind:
        chooses(table, "commit")


def hacks(table, net, *choices, **how):
    aims(table, **how)
    rolls(table, net, *choices)
    return table


def tags(table, who, seat="gm"):
    return [tag.name for tag in table.seat(seat).view.cards[who].tags]
