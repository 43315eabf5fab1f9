"""Cybersteel: every kind of tap on the largest hex map, over unlike ground, in processor time."""

import statistics
import time
from collections import defaultdict
from contextlib import suppress
from random import Random

from benchmarks.server import collecting_as_it_does
from nightdeck.engine.table import Table
from nightdeck.errors import BadInput
from nightdeck.games.cybersteel.board.hexes import at_offset, name_of
from nightdeck.games.cybersteel.board.state import LARGEST
from nightdeck.games.cybersteel.game import GAME
from tests.games.cybersteel.pages import screen
from tests.games.cybersteel.tables import foe, operator, put

CREW = {"mara": "medium", "ilse": "medium", "oren": "large", "tug": "massive"}
FOES = 96
GROUNDS = {
    "open": ".",
    "scattered": "." * 17 + "#o,",
    "dense": "." * 14 + "####+%o=,!",
    "smoky": "." * 30 + "%%%%o=+",
    "rooms": "." * 30 + "o,",
    "ambush": "." * 17 + "#o%",
    "giants": "." * 17 + "#o,",
}
"""In the ambush most foes are Hidden or secret. Among the giants, all are Large or larger."""


def battlefield(ground, random):
    def symbol(x, y):
        is_wall = ground == "rooms" and (
            (x % 10 == 0 and y % 10 < 6) or (y % 10 == 0 and x % 10 < 6)
        )
        return "#" if is_wall else random.choice(GROUNDS[ground])

    rows = [[symbol(x, y) for x in range(LARGEST)] for y in range(LARGEST)]
    plots = [(x, y) for x in range(1, LARGEST - 5, 5) for y in range(2, LARGEST - 4, 4)]
    sizes = [*CREW.values()] + [
        random.choice(["large", "gargantuan", "massive"]) if ground == "giants" else "medium"
        for _ in range(FOES)
    ]
    spots = random.sample(plots, len(sizes))
    for (x, y), size in zip(spots, sizes, strict=True):
        for down in range(1 if size == "medium" else 4):
            for along in range(1 if size == "medium" else 4):
                rows[y + down][x + along + down // 2] = "."
    names = [name_of(at_offset(*spot)) for spot in spots]
    kit = {"durability": 900, "weapons": ["bolt-rifle", "machete"]}
    talents = ["frag-grenade", "rail-cannon"]
    crew = [operator(id.title(), size=size, talents=talents, **kit) for id, size in CREW.items()]
    foes = [
        foe("Ganger", names[n], size=sizes[n], secret=ground == "ambush" and n % 4 == 3, **kit)
        for n in range(len(CREW), len(sizes))
    ]
    map = {"rows": "\n".join("".join(row) for row in rows), "entry": names[: len(CREW)]}
    stage = {"name": "Yard", "map": map, "opposition": foes}
    file = {"game": "cybersteel", "title": ground, "crew": crew, "scenes": [stage]}
    table = Table.start(GAME, GAME.read_scenario(file).build(), seed=1)
    for each in list(table.state.characters.values())[len(CREW) :: 2] if ground == "ambush" else ():
        put(table, each.id, "hidden")
    return table


class Taps:
    """An action draws all five screens. Opening something draws the one that it is opened on."""

    def __init__(self, table, random):
        self.table, self.random, self.took = table, random, defaultdict(list)

    def draw(self, seat, **ui):
        return screen(self.table, seat, **ui)

    def timed(self, name, work):
        started = time.process_time()
        work()
        self.took[name].append(1000 * (time.process_time() - started))

    def do(self, name, command, *arguments):
        def work():
            with suppress(BadInput):  # A refusal is a tap too.
                command(*arguments)
            for seat in ("gm", *CREW):
                self.draw(seat)

        self.timed(name, work)

    def act(self, name, action, who="gm", **arguments):
        self.do(name, self.table.gm.force, action, who, arguments)
        while prompts := self.table.gm.prompts:
            if prompts[0].can_roll:
                self.do("A roll or a choice", self.table.gm.rolls)
            else:
                self.do("A roll or a choice", self.table.gm.chooses, prompts[0].options[-1].id)

    def look(self, name, seat, **ui):
        self.timed(name, lambda: self.draw(seat, **ui))

    def anywhere(self):
        return name_of(at_offset(*(self.random.randrange(LARGEST) for _ in "xy")))

    def a_foe(self, seat):
        foes = self.table.seat(seat).view.cards_of("opposition")
        return self.random.choice([card.id for card in foes if card.located and not card.secret])

    def prepare(self):
        for id in CREW:
            self.look("Picking a hex", id, hex=(to := self.anywhere()))
            self.act("A move across the map", "move", id, to=to)
        self.act("Placing a token", "place", character=self.a_foe("gm"), to=self.anywhere())
        self.act("Painting", "paint", terrain="cover", hexes=self.anywhere())
        self.act("Resizing", "resize_map", columns=LARGEST, rows=LARGEST - 1)
        self.act("Resizing", "resize_map", columns=LARGEST, rows=LARGEST)

    def take_turn(self, id):
        seat = id if id in CREW else "gm"
        self.act("Taking a turn", "take_turn", id)
        self.look("Picking a hex", seat, hex=self.anywhere())
        if reachable := sorted(self.table.gm.view.cards[id].reachable):
            self.act("A move", "move", id, to=self.random.choice(reachable))
        self.look(f"Range bands, {CREW.get(id, 'a foe')}", seat, power="bolt-rifle")
        target = self.a_foe(seat) if id in CREW else self.random.choice(list(CREW))
        if id in CREW:
            self.look("Aiming an area", seat, power="rail-cannon", hex=self.anywhere())
            self.look("Opening a card", seat, on=id)
        self.look("Opening a card", seat, on=target)
        self.act("An attack", "attack", id, target=target, weapon="bolt-rifle")
        self.do("Undo", self.table.gm.undo)
        self.act("Ending a turn", "end_turn", id)

    def play(self, rounds):
        for _ in range(rounds):
            self.prepare()
        self.act("A new round", "start_fight")
        for _ in range(rounds):
            for id in CREW:
                self.take_turn(id)
                self.look("Opening a card", "gm", on=(other := self.a_foe("gm")))
                self.take_turn(other)
            self.act("A new round", "next_round")
        return self.took


def played(ground, seed, rounds=3):
    random = Random(seed)
    return Taps(battlefield(ground, random), random).play(rounds)


@collecting_as_it_does()
def main():
    played("scattered", seed=0, rounds=1)  # Templates are compiled at their first use.
    took = {ground: played(ground, seed=1) for ground in GROUNDS}
    print(f"{'ms, median / slowest':24}" + "".join(f"{ground:>11}" for ground in took))
    for tap in took["open"]:
        cells = (f"{statistics.median(t[tap]):.0f} / {max(t[tap]):.0f}" for t in took.values())
        print(f"{tap:24}" + "".join(f"{cell:>11}" for cell in cells))
