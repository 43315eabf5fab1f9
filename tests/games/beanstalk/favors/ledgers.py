"""A character with favors in their ledger."""

from tests.games.beanstalk.tables import pc, rival, scene, the


def with_favor(way, size, contact="Rico", *others, **kade):
    """The one line has the id "it"."""
    ledger = {"favors": {"it": {"way": way, "size": size, "contact": contact}}}
    return scene(pc(favors=ledger, **kade), *others or [rival()])


def ledger(table, who="kade"):
    return [(f.way, f.size, f.contact) for f in the(table, who).favors.favors.values()]


def points(table):
    return table.state.story_points.party, table.state.story_points.opposition
