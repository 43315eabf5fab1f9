"""A toy game with numbered dice, cards and a clock, to test the engine apart from any book.

Ann, Bob and Cy are players. The guard is the GM's, and so is the ghost, of whom no player knows.
"""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Annotated, ClassVar

import msgspec

from nightdeck.dice.die import Die, d
from nightdeck.engine import requests
from nightdeck.engine.actions import Action, LooseCheck, PlainCheck
from nightdeck.engine.checks import Check, DiceCheck
from nightdeck.engine.edits import Edit
from nightdeck.engine.events import EVERYONE, GM_ONLY, Part, only, tell
from nightdeck.engine.game import Game, Scenario
from nightdeck.engine.requests import (
    Ask,
    Chosen,
    Option,
    Roll,
    ask,
    ask_together,
    draw_hand,
    offer,
    roll,
    roll_or_choose,
    roll_together,
)
from nightdeck.engine.rulings import Ruling
from nightdeck.engine.schema import one_of
from nightdeck.engine.state import GM, Count, Id, Line, Name, Record, State
from nightdeck.engine.table import Table
from nightdeck.engine.tactics import Playtest, Tally
from nightdeck.errors import BadInput

Tool = Annotated[str, one_of("tool", ["crowbar", "lock-pick"])]


class Figure(Record):
    id: Id
    name: Name
    seat: Id
    hurt: Count = 0
    dice: Count = 2
    tired: bool = False
    hidden: bool = False
    hex: tuple[int, int] = (0, 0)
    cards: list[str] = []
    tools: dict[Tool, Count] = {}


class Caper(State, kw_only=True):
    figures: dict[str, Figure]
    clock: Count = 0
    luck: Count = 1
    chill: Count = 0
    code: Line = "1234"
    deck: list[str] = []
    alarms: dict[int, bool] = {}
    winner: Line = ""


@dataclass(frozen=True)
class Pool(Check[int]):
    """Six-sided dice, added up against a target. A six rolls again."""

    name: str
    title: str
    count: int
    target: int = 7
    knobs: ClassVar = {"dice": "Dice", "target": "Target"}

    def dice(self):
        return [d(6)] * self.count

    def roll(self, throw):
        total, left = 0, self.count
        while left:
            face = throw(d(6))
            total += face
            left -= face != 6
        return total

    def read(self, net):
        if not net.isdecimal():
            raise BadInput("give the total as a number")
        return int(net)

    def doubt(self, net):
        return "That is less than one a die." if self.read(net) < self.count else ""

    def passed(self, result):
        return result >= self.target

    def parts(self):
        return [Part("Skill", f"{self.count}d6")]

    def chances(self, seat):
        return [("No six", Fraction(5, 6) ** self.count)]

    def adjusted(self, knobs):
        count = self.count + knobs.get("dice", 0)
        if count < 1:
            raise BadInput("a roll needs a die")
        return replace(self, count=count, target=self.target + knobs.get("target", 0))


class Move(Action[Caper]):
    def label(self, state):
        return type(self).__name__


class Strike(Move):
    """Roll to hit; the target may duck; roll a d4 for harm."""

    target: str

    @classmethod
    def options(cls, state, who):
        return [cls(who, id) for id, f in state.figures.items() if id != who and not f.hidden]

    def label(self, state):
        return f"Strike {state.figures[self.target].name}"

    def objections(self, state):
        if state.figures[self.who].tired:
            yield "You are tired."

    def preview(self, state, seat):
        return Pool("strike", "Strike", state.figures[self.who].dice)

    async def perform(self, state):
        me, target = state.figures[self.who], state.figures[self.target]
        me.tired = True
        check = self.preview(state, me.seat)
        while True:
            friends = [f for f in state.figures.values() if f.id == "cy" and state.luck]
            first = [(friend, Option("help", "Add a die", "1 luck")) for friend in friends]
            answer = await roll_or_choose(Roll(me, check, EVERYONE, first))
            if not isinstance(answer, Chosen):
                break
            state.luck -= 1
            check = replace(check, count=check.count + 1)
        if answer.check.passed(answer.result):
            ducks = await offer(target, "Duck?", Option("duck", "Duck"))
            harm = await roll(me, DiceCheck("harm", "Harm", "d4", (("Duck", -ducks),)), EVERYONE)
            target.hurt += harm
            tell(EVERYONE, lambda: f"{target.name} takes {harm}.")


class Rest(Move):
    async def perform(self, state):
        state.figures[self.who].tired = False
        state.clock += 1
        tell(EVERYONE, lambda: f"The clock shows {state.clock}.")


class Hop(Move):
    to: tuple[int, int]

    @classmethod
    def options(cls, state, who):
        return [cls(who, (1, 0)), cls(who, (-1, 0))]

    async def perform(self, state):
        figure = state.figures[self.who]
        await offer(figure, "Quietly?", Option("quiet", "Quietly"))
        figure.hex = self.to


class Draw(Move):
    async def perform(self, state):
        figure = state.figures[self.who]
        top = requests.Draw("card", "card", Die("card", tuple(state.deck)))
        (card,) = await draw_hand(figure, top, EVERYONE, automatic=False)
        state.deck.remove(card)
        figure.cards.append(card)


class Crack(Move):
    """The others see that it is done, but not the code or the dice."""

    can_retract: ClassVar[bool] = False

    async def perform(self, state):
        me = state.figures[self.who]
        tell(only(me), lambda: f"The code is {state.code}.", others=lambda: "The safe clicks.")
        await roll(me, Pool(f"crack-{state.code}", "Crack", 1), only(me))


class Pilfer(Move):
    """Nobody else knows of it at all."""

    def objections(self, state):
        if state.clock:
            yield "It is too late for that."

    async def perform(self, state):
        me = state.figures[self.who]
        me.cards.append(f"purse of {await roll(me, Pool('pilfer', 'Pilfer', 1), only(me))}")


class Haunt(Move):
    """The ghost rolls, and then chooses. It can feed only while the players have luck."""

    @classmethod
    def options(cls, state, who):
        return [cls(who)] if state.figures[who].hidden else []

    def objections(self, state):
        if state.clock:
            yield "The cock has crowed."

    async def perform(self, state):
        ghost = state.figures[self.who]
        tell(GM_ONLY, lambda: "The ghost stirs.")
        ways = [Option("feed", "Feed")] * bool(state.luck) + [Option("moan", "Moan")]
        await ask(ghost, "way", "How?", ways)
        first = [(state.figures["cy"], Option("pray", "Pray"))]
        rolled = await roll_or_choose(Roll(ghost, Pool("haunt", "Haunt", 1), GM_ONLY, first))
        state.chill += rolled.result


class Listen(Move):
    """A blind roll: only the GM sees how it fell."""

    async def perform(self, state):
        await roll(state.figures[self.who], Pool("listen", "Listen", 1), GM_ONLY)


class Trip(Move):
    """A rule with a bug, which strikes after it has changed the state."""

    async def perform(self, state):
        me = state.figures[self.who]
        me.hurt += 1
        tell(EVERYONE, lambda: f"{me.name} stumbles.")
        if state.clock or await offer(me, "Fall?", Option("fall", "Fall")):
            raise KeyError("floor")


class Wish(Move):
    """A player's edit."""

    is_edit: ClassVar[bool] = True

    def objections(self, state):
        if not state.luck:
            yield "There is no luck left."

    async def perform(self, state):
        state.luck = max(0, state.luck - 1)
        tell(EVERYONE, lambda: "A wish is made.")


class Heal(Edit[Caper]):
    patient: str

    @classmethod
    def options(cls, state, who):
        return [cls(who, id) for id, figure in state.figures.items() if figure.hurt]


class Vote(Move):
    """The players are asked at once."""

    by_gm: ClassVar[bool] = True

    async def perform(self, state):
        sides = [Option("aye", "Aye"), Option("nay", "Nay")]
        asked = [Ask(f, "vote", "Go on?", sides) for f in state.figures.values() if f.seat != GM]
        state.winner = " ".join(chosen.id for chosen in await ask_together(asked))


class Race(Move):
    """Everyone rolls at once."""

    by_gm: ClassVar[bool] = True

    async def perform(self, state):
        figures = list(state.figures.values())
        check = Pool("race", "Race", 1)
        rolls = [Roll(f, check, GM_ONLY if f.hidden else EVERYONE) for f in figures]
        totals = dict(zip(state.figures, await roll_together(rolls), strict=True))
        state.winner = max((f.id for f in figures if not f.hidden), key=totals.get)
        tell(EVERYONE, lambda: f"The race goes to {state.winner}.")


class Loose(LooseCheck[Caper]):
    dice: Annotated[int, msgspec.Meta(ge=1, le=9)] = 1

    def request(self, state, seat):
        return Roll(state.figures[self.who], Pool("loose", "Guess", self.dice), EVERYONE)


def view(state, seat):
    shown = [f for f in state.figures.values() if seat == GM or not f.hidden]
    return {"clock": state.clock, "luck": state.luck, "hurt": {f.id: f.hurt for f in shown}}


def settle(state):
    if state.figures["guard"].hurt >= 10:
        state.outcome = "won"


def carry_over(old, new):
    new.figures |= {id: figure for id, figure in old.figures.items() if figure.seat != GM}


GAME = Game(
    id="caper",
    title="Caper",
    package=__name__,
    state=Caper,
    scenario=Scenario,
    actions=(Strike, Rest, Hop, Draw, Crack, Pilfer, Haunt, Listen, Trip, Wish, Heal, Race, Vote),
    loose_check=Loose,
    plain_check=PlainCheck,
    catalog={},
    rulings={
        "ties": Ruling("Who wins a tie?", {"first": "The first.", "last": "The last."}),
        "sixes": Ruling("Do sixes roll again?", {"again": "They do."}),
    },
    pieces=lambda state: state.figures,
    view=view,
    describe=lambda view: [str(view)],
    moment=lambda state: str(state.clock),
    settle=settle,
    playtest=Playtest(up=lambda state: state.figures, tally=lambda start, end: Tally({})),
    carry_over=carry_over,
)


def scene(title="The vault", *, ghost=True):
    figures = [Figure(name.lower(), name, name.lower()) for name in ("Ann", "Bob", "Cy")]
    figures.append(Figure("guard", "Guard", GM))
    if ghost:
        figures.append(Figure("ghost", "Ghost", GM, hidden=True))
    deck = ["ace of cups", "two of swords", "the fool"]
    return Caper(title=title, figures={f.id: f for f in figures}, deck=deck, alarms={1: False})


def start(seed=1, *, ghost=True):
    return Table.start(GAME, scene(ghost=ghost), seed)


def hit_guard(table, harm=3):
    """A whole action by Ann: 4 and 5 to hit, no duck, and the stated harm."""
    ann = table.seat("ann")
    ann.act("strike", target="guard")
    ann.rolls(d6=[4, 5])
    table.gm.chooses("decline")
    ann.rolls(d4=[harm])


def hurt(table, who="guard"):
    return table.state.figures[who].hurt


def told(seat):
    """The lines of a seat's feed that stand, oldest first."""
    return [line.text for line in reversed(seat.feed()) if not line.struck]


def struck(seat):
    return [line.text for line in reversed(seat.feed()) if line.struck]


def last_faces(seat):
    return next(line.roll.faces for line in seat.feed() if line.roll and not line.struck)


def saved(table):
    timeline = table.timeline
    return msgspec.json.encode((timeline.save, timeline.history, timeline.log.entries, table.state))
