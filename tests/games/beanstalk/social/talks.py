"""A talk between Kade and the Guard, unless a test casts others."""

from tests.games.beanstalk.tables import does, nemesis, pc, rolls, scene

DRIVES = {"strength": "Loyal", "flaw": "Vain", "desire": "A pension", "fear": "Heights"}


def talk(*cast, **scenario):
    table = scene(*cast or [pc(), nemesis(motivations=DRIVES)], **scenario)
    if not table.state.talking:
        table.gm.act("begin_talk")
    return table


def speaks(table, skill="charm", *, who="kade", target="guard", action="wear_down"):
    does(table, who, action, target=target)
    table.gm.chooses(skill)


def wears_down(table, net, *choices, **cast):
    speaks(table, **cast)
    rolls(table, net, *choices)
