"""What the tests of gear share."""

from nightdeck.games.beanstalk import Pool
from tests.games.beanstalk.tables import does, offer, pc, pool_of, rival, scene, the


def alone(*others, rulings=(), own=None, market=None, **entry):
    """Kade, with no weapon unless given one, outside any encounter."""
    cast = pc(**{"weapons": []} | entry), *others, rival()
    return scene(*cast, rulings=rulings, own=own or {}, market=market or {})


def gear(table, who="kade"):
    return table.gm.view.cards[who].sheet.gear


def has(table, who="kade"):
    return {thing.id: thing.count for thing in gear(table, who).things}


def wear(table, item, who="kade"):
    return next(thing.wear for thing in gear(table, who).things if thing.id == item)


def purchase(table, item, count=1, action="buy", who="kade"):
    return offer(table, who, action).filled_in(item=item, count=count)


def search_pool(table, item):
    check = purchase(table, item).check
    return check and pool_of(check)


def buys(table, item, count=1, who="kade"):
    does(table, who, "buy", item=item, count=count)


def purse(table, who="kade"):
    return the(table, who).credits


def average(**dice):
    """The pool of an untrained Average check, with these dice changed."""
    return Pool(**{"ability": 2, "difficulty": 2} | dice)
