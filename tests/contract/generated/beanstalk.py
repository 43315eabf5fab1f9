"""Characters forged at random, who between them hold every talent and every quality.

Each is a player's in one scene, and a nemesis in another.
"""

from collections import defaultdict
from copy import deepcopy
from itertools import chain, product
from random import Random

import nightdeck
from nightdeck.engine.table import Table
from nightdeck.games.beanstalk.book import CATALOG, Own
from nightdeck.games.beanstalk.forge.catalog import ARCHETYPES, CAREERS, DEBTS
from nightdeck.games.beanstalk.game import GAME
from nightdeck.games.beanstalk.gear.catalog import DeckProfile
from nightdeck.games.beanstalk.gear.giving import wares
from nightdeck.games.beanstalk.gear.shop import SHELVES
from nightdeck.games.beanstalk.newcomers import join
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
    parties = [[c for c in s.characters.values() if c.kind == "player"] for s in made.values()]
    for scene, party in zip(made.values(), [*parties[1:], parties[0]], strict=True):
        _turn_against(scene, deepcopy(party))
    return made


def _turn_against(scene, forged):
    zone = next(c.zone for c in scene.present() if c.side == "opposition")
    for character in forged:
        character.kind, character.side, character.zone = "nemesis", "opposition", zone
        character.name, character.build = f"Rogue {character.name}", None
        join(scene, character, None)


def _dealt(ids, hands, random):
    random.shuffle(ids)
    return [ids[n::hands] for n in range(hands)]


def filled_in_offers(table, random):
    """Buttons of the shop and the forge, each with the table that shows it.

    One character is the table's first, and one is taken from a blank draft to a finished one.
    """
    veteran = next(iter(table.seats))
    table.gm.edit(f"characters.{veteran}.credits", 3000)
    for shelf in SHELVES:
        stock = table.seat(veteran).view.cards[veteran].sheet.gear.shop(shelf).wares
        for ware in [ware for ware in stock if ware.stocked][:1]:
            yield table, _filled(table, veteran, "buy_from_stock", item=ware.id)
        for name, ware in product(("buy", "haggle"), random.sample(stock, min(2, len(stock)))):
            yield table, _filled(table, veteran, name, item=ware.id, count=random.randint(1, 2))
    yield from _on_the_bench(table, veteran, random)

    table.gm.act("add_character", name="Dee")
    yield from _on_the_bench(table, "dee", random)
    for name, inputs in {
        "choose_archetype": {"archetype": random.choice(list(ARCHETYPES))},
        "choose_career": {"career": random.choice(list(CAREERS))},
        "take_debt": {"debt": random.choice(list(DEBTS)), "faction": "Jinteki"},
        "enter_cash": {"rolled": random.randint(1, 100)},
        "describe": {"field": "fear", "text": "Heights"},
        "raise_characteristic": {"id": "cunning"},
        "raise_skill": {"id": "stealth"},
        "take_talent": {"id": "knack-for-it"},
        "choose_with_talent": {"talent": "knack-for-it", "pick": "stealth"},
        "pack": {"item": "pistol"},
    }.items():
        yield table, _filled(table, "dee", name, **inputs)
        table.seat("dee").act(name, **inputs)
    yield from _on_the_bench(table, "dee", random)
    yield table, _filled(table, "dee", "type_in", name="Dee", talents="Grit 2", gear="Pistol")


def _filled(table, who, action, /, **inputs):
    return next(o for o in table.seat(who).offers() if o.name == action).filled_in(**inputs)


def _on_the_bench(table, who, random):
    """Two of each sort of button, allowed or refused, as the player and as the GM for free."""
    for seat in who, "gm":
        bench = table.seat(seat).view.forge.bench(who, free=True)
        rows = [*bench.characteristics, *chain(*bench.skills.values()), *bench.kit]
        rows += [row for tier in bench.pyramid for row in bench.talents(tier)]
        if bench.draft or bench.free:
            rows += [row for shelf in bench.shelves for row in bench.wares(shelf)]
        moves = [move for row in rows for move in (row.up, row.down) if move]
        moves += [bench.pick(source, picks.among[0]) for source, picks in bench.picks.items()]
        sorts = defaultdict(list)
        for move in moves:
            sorts[move.name, move.inputs.get("trait"), not move.refusal].append(move)
        for same in sorts.values():
            yield from ((table, move) for move in random.sample(same, min(2, len(same))))
