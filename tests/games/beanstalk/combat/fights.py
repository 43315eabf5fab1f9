"""Short ways to set up and read a fight."""

from tests.games.beanstalk.tables import does, fight, gun, nemesis, options, pc, the


def armed(qualities, *others, **scenario):
    """Kade has a gun of damage 6 and Crit 3 with these qualities."""
    return fight(pc(weapons=[gun(qualities=qualities)]), *others or [nemesis()], **scenario)


def menu_after(table, net, action="attack"):
    """Kade attacks the Guard with the first weapon carried."""
    weapon = next(iter(the(table, "kade").weapons), "unarmed")
    does(table, "kade", action, weapon=weapon, target="guard")
    table.gm.rolls(net)
    return options(table.gm)


def wounds(table, who="guard"):
    return the(table, who).wounds


def points(table):
    """The players' Story Points, and the GM's."""
    return tuple(table.gm.view.story_points.values())
