"""Starting gear, by kind."""

from nightdeck.games.beanstalk.catalog import Goods
from nightdeck.games.beanstalk.entries import Own
from nightdeck.games.beanstalk.gear.giving import wares
from nightdeck.games.beanstalk.state import Scene


def shelves(own: Own) -> dict[str, dict[str, Goods]]:
    found: dict[str, dict[str, Goods]] = {}
    for id, goods in wares(own).items():
        found.setdefault(type(goods).__name__.removesuffix("Profile"), {})[id] = goods
    return found


def profile_of(scene: Scene, goods: Goods) -> str:
    return goods.summary
