"""The talents of runners and sysops that bear on other checks."""

from collections.abc import Iterator
from functools import partial

from nightdeck.engine.events import EVERYONE, only, tell
from nightdeck.engine.requests import Option
from nightdeck.engine.sums import Term
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.combat.harm import strain
from nightdeck.games.beanstalk.effects import Effect, Modifier, Named
from nightdeck.games.beanstalk.network.programs import alert, guarded_by
from nightdeck.games.beanstalk.network.state import Breaker, Ice
from nightdeck.games.beanstalk.network.windows import (
    Guarding,
    Hosting,
    Intruded,
    Overriding,
    Tracing,
)
from nightdeck.games.beanstalk.pools import SkillCheck
from nightdeck.games.beanstalk.quickhack.awareness import suffer_unseen
from nightdeck.games.beanstalk.rolling import Tweak
from nightdeck.games.beanstalk.spends import Spend, Symbols, threat
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.stats import characteristic
from nightdeck.games.beanstalk.talents.orders import agrees
from nightdeck.games.beanstalk.talents.use import can_use, pay_for, price
from nightdeck.games.beanstalk.talents.windows import (
    Preparing,
    SpendingAgainst,
    Targeted,
    passive,
    reaction,
)
from nightdeck.games.beanstalk.timers import end_of_next_turn
from nightdeck.names import slug

STYLE = Modifier(success=2, threat=2)


def _is_custom_code(scene: Scene, owner: Character, program: Breaker | Ice) -> bool:
    """An owner who has chosen nothing that they hold is taken to mean their first program."""
    owned: list[Breaker | Ice] = [*owner.rig.breakers.values()] if owner.rig else []
    owned += [ice for system in guarded_by(scene, owner.id) for ice in system.ice.values()]
    names = {slug(name) for name in owner.chosen.get("custom-code", ())}
    chosen = [each for each in owned if names & {each.kind, slug(each.name)}]
    return (chosen or owned)[0] is program


@passive("custom-code", Overriding)
def custom_icebreaker(attempt: Overriding, ranks: int) -> Named | None:
    custom = _is_custom_code(attempt.scene, attempt.runner, attempt.breaker)
    return ("Custom Code", Modifier(advantage=1)) if custom else None


@passive("custom-code", Guarding)
def custom_ice(guarding: Guarding, ranks: int) -> Named | None:
    custom = guarding.ice and _is_custom_code(guarding.scene, guarding.sysop, guarding.ice)
    return ("Custom Code", Modifier(threat=1)) if custom else None


@passive("custom-rig", Hosting)
def custom_rig(rig: Hosting, ranks: int) -> Term:
    return "Custom Rig", ranks


def _defenses(scene: Scene, defender: Character) -> Named:
    if defender.rank("defensive-sysops-improved") and scene.published("defensive-sysops-improved"):
        return "Defensive Sysops", Modifier(failure=1, threat=1)
    return "Defensive Sysops", Modifier(setback=2)


@passive("defensive-sysops", Guarding)
def defend_a_system(guarding: Guarding, ranks: int) -> Named:
    return _defenses(guarding.scene, guarding.sysop)


@passive("defensive-sysops", Targeted)
def defend_ones_own_computer(check: Targeted, ranks: int) -> Named | None:
    return (
        _defenses(check.scene, check.target) if check.target and "hacking" in check.tags else None
    )


@reaction("defensive-sysops", Intruded)
async def notice_the_intruder(intrusion: Intruded, ranks: int) -> None:
    if intrusion.holder.able:
        alert(intrusion.symbols.scene, intrusion.system, intrusion.symbols.roller)


async def _bite_back(defender: Character, symbols: Symbols) -> None:
    """Neither side is named to the other, since either may be a secret."""
    scene, hacker, check = symbols.scene, symbols.roller, symbols.check
    failed = check and check.skill == "hacking" and not symbols.result.passed
    if not failed or scene.published("defensive-sysops-improved"):
        return
    tell(only(defender), lambda: f"{defender.name}'s defenses bite back at a hacker.")
    feedback = characteristic(defender, "intellect")
    if unseen := symbols.audience != EVERYONE and hacker.insiders != EVERYONE:
        await suffer_unseen(scene, hacker, feedback, "feedback")
    else:
        strain(scene, hacker, feedback, "feedback")
    staggered = Effect("Staggered", "staggered", timer=end_of_next_turn(hacker), unseen=unseen)
    stagger = partial(hacker.effects.append, staggered)
    spend = Spend("stagger", "Staggered by the feedback", threat(2), stagger)
    if hacker.able and defender.able and (cost := symbols.charge(spend.price)):
        option = Option("stagger", "Stagger them for a round", str(cost))
        question = "Defensive Sysops: a hack has failed."
        if await agrees(scene, defender, "defensive-sysops-improved", question, option):
            await symbols.buy(spend)


@reaction("defensive-sysops-improved", Intruded)
async def punish_an_intruder(intrusion: Intruded, ranks: int) -> None:
    await _bite_back(intrusion.holder, intrusion.symbols)


@reaction("defensive-sysops-improved", SpendingAgainst)
async def punish_an_attacker(against: SpendingAgainst, ranks: int) -> None:
    await _bite_back(against.holder, against.symbols)


@passive("nethunter", Tracing)
def nethunter(trace: Tracing, ranks: int) -> Term:
    return "Nethunter", 1


@passive("distinctive-style", Preparing)
def distinctive_style(preparing: Preparing, ranks: int) -> Iterator[Tweak]:
    """Unlike other talents it is not announced, since the hacker may be unseen."""
    scene, hacker = preparing.scene, preparing.roller
    talent = hacker.talent("distinctive-style")

    def take(check: SkillCheck) -> SkillCheck:
        pay_for(scene, hacker, talent)
        return check.plus((talent.name, STYLE))

    affordable = partial(can_use, scene, hacker, talent)
    if preparing.check.skill == "hacking" and affordable():
        option = Option("distinctive-style", f"{talent.name}: {STYLE}", price(talent))
        yield Tweak(option.id, hacker, option, take, affordable)
