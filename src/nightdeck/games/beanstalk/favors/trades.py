"""Asking for a favor, calling one in, and paying one back. The GM answers for the other party."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import ClassVar, Self

from nightdeck.engine.events import EVERYONE, tell
from nightdeck.engine.requests import Option, ask, offer, pick
from nightdeck.engine.state import THE_GM
from nightdeck.games.beanstalk.catalog import SKILLS
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.checks import opposing, opposition, skill_check
from nightdeck.games.beanstalk.effects import Named
from nightdeck.games.beanstalk.favors import ledger
from nightdeck.games.beanstalk.favors.bookkeeping import OnLedger
from nightdeck.games.beanstalk.favors.sizes import size_of, yardsticks
from nightdeck.games.beanstalk.favors.state import SIZES, Favor, Short, Size, Way
from nightdeck.games.beanstalk.social.menu import social_spends
from nightdeck.games.beanstalk.spends import Spend, roll_symbols, threat
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.turns import TurnAction
from nightdeck.names import slug

ANGER = threat(4)
_BEST = 5
_PRICE = re.compile(r"[^\d.-]*([0-9]{1,9})\s*(?:cr[a-z]*|\u20a1)?[.!\s]*", re.IGNORECASE)
"""It takes no other word after the number, or "2k" and "2 grand" would be 2 credits."""

_CASH = Option("cash", "They want credits: type how many", takes_note=True)
_NOT_NOW = Option("decline", "Not now")


def _news(text: str) -> None:
    tell(EVERYONE, lambda: text)


def _wanted(size: Size, job: str, details: str) -> str:
    what = "; ".join(filter(None, ["" if job in SIZES else job, details]))
    return f"a {size} favor ({what})" if what else f"a {size} favor"


async def _terms(question: str, size: Size, *options: Option) -> tuple[str, int]:
    """The GM's answer and, if it is cash, how much. The book has no price list for work."""
    question += f" A gift of that size is worth {yardsticks()[size].worth}."
    hint = ""
    while True:
        chosen = await ask(THE_GM, "terms", hint + question, [*options, _CASH, _NOT_NOW])
        price = _PRICE.fullmatch(chosen.note.replace(",", ""))
        if price or chosen.id != _CASH.id:
            return chosen.id, int(price[1]) if price else 0
        hint = "Give the price as one whole number. "


async def _pays(payer: Character, contact: str, price: int) -> bool:
    demand = f"{contact} wants {price:,} credits."
    if price > payer.credits:
        _news(f"{demand} {payer.name} has only {payer.credits:,}.")
        return False
    if not await offer(payer, demand, Option("pay", "Pay", f"{price:,} credits")):
        _news(f"{demand} {payer.name} will not pay.")
        return False
    payer.credits -= price
    _news(f"{payer.name} pays {contact} {price:,} credits.")
    return True


def _lines(scene: Scene, who: str, way: Way) -> list[str]:
    return [id for id, favor in scene.characters[who].favors.favors.items() if favor.way == way]


class AskFavor(OnLedger):
    """Of somebody who owes nothing, such as a person for hire."""

    contact: Short = ""
    job: Short = "small"
    details: Short = ""

    def label(self, state: Scene) -> str:
        return "Ask for a favor"

    def objections(self, state: Scene) -> Iterator[str]:
        asker = state.characters[self.who]
        if not asker.able:
            yield f"{asker.name} can ask for nothing until they are back in the scene."

    async def perform(self, state: Scene) -> None:
        asker, contact = state.characters[self.who], ledger.named(self.contact)
        size = size_of(state, self.job, contact)
        ledger.check_room(asker)
        asked = f"{asker.name} asks {contact} for {_wanted(size, self.job, self.details)}."
        _news(asked)
        owe = Option("owe", f"They do it, and are owed a {size} favor")
        swap = Option("swap", f"They swap it for a {size} favor here and now")
        answer, price = await _terms(asked, size, owe, swap)
        if answer == owe.id:
            ledger.write(asker, Favor("owing", size, contact, self.details))
        elif answer == swap.id:
            _news(f"{asker.name} and {contact} swap {size} favors, and are even.")
        elif answer == _NOT_NOW.id:
            _news(f"{contact} will not do it.")
        elif await _pays(asker, contact, price):
            _news(f"{contact} does the job.")


class Repay(OnLedger):
    favor: str
    details: Short = ""

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        return [cls(who, id) for id in _lines(state, who, "owing")]

    def label(self, state: Scene) -> str:
        return f"Repay {state.characters[self.who].favors.favors[self.favor].contact}"

    async def perform(self, state: Scene) -> None:
        debtor = state.characters[self.who]
        favor = debtor.favors.favors[self.favor]
        offered = f"{debtor.name} offers {favor.contact} {_wanted(favor.size, '', self.details)}."
        _news(offered)
        answer, price = await _terms(offered, favor.size, Option("agree", "That settles it"))
        if answer == _NOT_NOW.id:
            _news("The debt stands.")
        elif answer != _CASH.id or await _pays(debtor, favor.contact, price):
            ledger.close(debtor, self.favor, "Paid off")


class CallIn(OnLedger, TurnAction):
    """For a job of the size that is owed, unless another is named."""

    favor: str
    job: Short = ""
    details: Short = ""

    needs_encounter: ClassVar[bool] = False

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        return [cls(who, id) for id in _lines(state, who, "owed")]

    def label(self, state: Scene) -> str:
        return f"Call in the favor from {self._favor(state).contact}"

    def cost(self, state: Scene) -> str:
        return super().cost(state) if state.round else ""

    def rule_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        favor = self._favor(scene)
        if favor.until == "session" and self._size(scene) != favor.size:
            yield f"This favor is a courtesy, not a debt to trade on. Ask for a {favor.size} one."

    async def resolve(self, scene: Scene, actor: Character) -> None:
        favor, size = self._favor(scene), self._size(scene)
        wanted = _wanted(size, self.job, self.details)
        asked = f"{ledger.in_words(actor, favor)}, and is asked for {wanted}."
        skill = await _skill_needed(actor, favor.size, size)
        _news(asked)
        against = f"{SKILLS[skill].name} against {_resisted_with(skill)}" if skill else ""
        go_on = Option("roll", f"Roll {against}") if skill else Option("agree", "They do it")
        if (await ask(THE_GM, "favor", asked, [go_on, _NOT_NOW])).id != go_on.id:
            _news(f"{favor.contact} cannot help just now, and the debt stands.")
        elif skill:
            await self._trade(scene, actor, skill)
        else:
            ledger.close(actor, self.favor, "Done, and paid off")

    async def _trade(self, scene: Scene, actor: Character, skill: str) -> None:
        favor, trading_up = self._favor(scene), skill == "charm"
        debtor = next((c for c in scene.foes(actor) if slug(c.name) == slug(favor.contact)), None)
        resistance = await _resistance(scene, debtor, favor.contact, skill)
        title = f"{'Trade up with' if trading_up else 'String along'} {favor.contact}"
        check = skill_check(
            scene, actor, skill, resistance, name="favor", title=title, target=debtor
        )
        symbols = await roll_symbols(scene, actor, check)
        result = symbols.result

        label = f"{favor.contact} is angry, and wipes the debt"
        anger = [] if result.passed else [Spend("anger", label, ANGER, once=True)]
        await symbols.spend(lambda: chain(anger, social_spends(symbols, debtor, remarks=False)))

        if "anger" in symbols.bought:
            ledger.close(actor, self.favor, "Nothing is done, and this is wiped out")
        elif trading_up and not result.passed:
            _news(f"{favor.contact} refuses, and still owes the {favor.size} favor.")
        elif result.passed and not trading_up:
            _news(f"{favor.contact} does it, and still owes the {favor.size} favor.")
        else:
            ledger.close(actor, self.favor, "Done, and paid off")

    def _favor(self, scene: Scene) -> Favor:
        return self.actor(scene).favors.favors[self.favor]

    def _size(self, scene: Scene) -> Size:
        favor = self._favor(scene)
        return size_of(scene, self.job or favor.size, favor.contact)


def _resisted_with(skill: str) -> str:
    return SKILLS[SKILLS[skill].opposed_by].name


async def _skill_needed(asker: Character, owed: Size, wanted: Size) -> str:
    """None for an equal trade, nor for somebody who is content with less."""
    if SIZES.index(wanted) >= SIZES.index(owed):
        return "" if wanted == owed else "charm"
    choices = [
        (Option("string-along", f"Keep them owing the {owed} favor", "Coercion"), "coercion"),
        (Option("even", "Call it even", "no check"), ""),
    ]
    return await pick(asker, "string-along", "That is less than you are owed.", choices)


async def _resistance(scene: Scene, debtor: Character | None, contact: str, skill: str) -> Named:
    """From the sheet of somebody in the scene. For anybody else, the GM states the numbers."""
    if debtor:
        return opposition(scene, debtor, SKILLS[skill].opposed_by)
    resisting = SKILLS[SKILLS[skill].opposed_by]

    async def stated(name: str, question: str, least: int) -> int:
        numbers = [(Option(str(n), str(n)), n) for n in range(least, _BEST + 1)]
        return await pick(THE_GM, name, question, numbers)

    score = await stated("score", f"What is {contact}'s {resisting.characteristic.title()}?", 1)
    ranks = await stated("ranks", f"How many ranks of {resisting.name}?", 0)
    return opposing(f"{contact}'s {resisting.name}", score, ranks)
