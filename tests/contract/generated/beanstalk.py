"""Parties forged at random, who between them hold every talent and every quality."""

from random import Random

import nightdeck
from nightdeck.engine.table import Table
from nightdeck.games.beanstalk.entries import CATALOG, Own
from nightdeck.games.beanstalk.game import GAME
from nightdeck.games.beanstalk.gear.catalog import DeckProfile
from nightdeck.games.beanstalk.gear.giving import wares
from tests.games.beanstalk.forge.random_builds import random_build

SCENES = {"fight": "first-night", "talk": "last-call", "chase": "hot-cargo"}
NAMES = "Ada", "Bo", "Cy"
_ENOUGH_XP = 900


def states(seed=0):
    """Each of `SCENES`, by name, with a party of its own."""
    random = Random(seed)
    goods = wares(Own())
    special = [id for id, each in goods.items() if getattr(each, "qualities", None)]
    hands = len(SCENES) * len(NAMES)
    talents, gear = (_dealt(list(ids), hands, random) for ids in (CATALOG["talent"], special))
    decks = [id for id, each in goods.items() if isinstance(each, DeckProfile)]

    made = {}
    for name, scenario in SCENES.items():
        table = Table.start(GAME, GAME.empty_campaign("Random"), seed)
        for character in NAMES:
            wanted = talents.pop()
            id = random_build(table, random, _ENOUGH_XP, name=character, wanted=wanted)
            for item in (*gear.pop(), random.choice(decks), "portable-rig", "backpack"):
                table.gm.force("give", None, {"character": id, "item": item})
        table.gm.next_scene(nightdeck.load(f"beanstalk/{scenario}").state)
        for id, character in table.state.characters.items():
            if character.side == "opposition":
                table.gm.force("give", None, {"character": id, "item": "neuroport"})
        made[name] = table.state
    return made


def _dealt(ids, hands, random):
    random.shuffle(ids)
    return [ids[n::hands] for n in range(hands)]
