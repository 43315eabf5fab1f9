"""What a talent offers beside a roll, and among its spends."""

from collections.abc import Awaitable, Callable, Iterator
from functools import partial

from nightdeck.engine.requests import Option
from nightdeck.games.beanstalk.catalog import Talent
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.effects import Modifier
from nightdeck.games.beanstalk.pools import SkillCheck
from nightdeck.games.beanstalk.rolling import Tweak
from nightdeck.games.beanstalk.spends import Price, Spend, Symbols
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.talents.use import can_use, pay_for, terms, times, use_talent
from nightdeck.names import slug


def talent_tweak(
    scene: Scene,
    user: Character,
    talent: Talent,
    gain: str,
    change: Modifier | Callable[[SkillCheck], SkillCheck],
    *,
    way: str = "",
    cost: str = "",
) -> Iterator[Tweak]:
    """One, if the talent can be used. `way` tells it from other ways to use the same talent."""

    def take(check: SkillCheck) -> SkillCheck:
        use_talent(scene, user, talent)
        return check.plus((talent.name, change)) if isinstance(change, Modifier) else change(check)

    affordable = partial(can_use, scene, user, talent)
    if affordable():
        id = slug(talent.name)
        option = Option(slug(f"{id} {way}"), f"{talent.name}: {gain}", cost or terms(talent))
        yield Tweak(id, user, option, take, affordable, talent.like or id, talent.strain)


def symbols_for_strain(
    scene: Scene, user: Character, rule: str, symbol: str, when: str = ""
) -> Iterator[Tweak]:
    """Up to one symbol a rank, each at the talent's price in strain."""
    talent = user.talent(rule)
    for n in range(1, user.rank(rule) + 1):
        dice, priced = Modifier(**{symbol: n}), times(talent, n)
        yield from talent_tweak(scene, user, priced, f"{dice}{when}", dice, way=str(n))


def was_used_on(check: SkillCheck, talent: Talent) -> bool:
    return any(source == talent.name for source, _ in check.modifiers)


def talent_spend(
    symbols: Symbols,
    rule: str,
    gain: str,
    cost: Price,
    apply: Callable[[], Awaitable[None] | None],
) -> Iterator[Spend]:
    """What a talent lets the symbols of its holder's check buy, once."""
    scene, user, talent = symbols.scene, symbols.roller, symbols.roller.talent(rule)

    def pay_and_apply() -> Awaitable[None] | None:
        pay_for(scene, user, talent)
        return apply()

    if can_use(scene, user, talent):
        yield Spend(rule, f"{talent.name}: {gain}", cost, pay_and_apply, once=True)
