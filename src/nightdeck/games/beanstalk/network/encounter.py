"""Encountering ice, in the book's order: learn what it is, try to break it, take what comes."""

from collections.abc import Iterator
from functools import partial

from nightdeck.engine.events import only, tell
from nightdeck.engine.requests import Option, offer, pick
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.dice import Result
from nightdeck.games.beanstalk.network import icebreakers
from nightdeck.games.beanstalk.network.attempt import Attempt
from nightdeck.games.beanstalk.network.break_check import break_check, breakers_against, override
from nightdeck.games.beanstalk.network.ice import (
    set_off_triggers,
    suffer_fail_line,
    take_down,
    triggers,
)
from nightdeck.games.beanstalk.network.intrusion import intrude
from nightdeck.games.beanstalk.network.knowledge import identify, strength
from nightdeck.games.beanstalk.network.spends import runner_spends
from nightdeck.games.beanstalk.network.state import Breaker, Ice, System
from nightdeck.games.beanstalk.spends import TRIUMPH, Spend, Symbols, advantage
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.turns import (
    finish_action,
    maneuver_objections,
    use_action,
    use_maneuver,
)


async def encounter(
    scene: Scene, runner: Character, system: System, ice: Ice, *, as_action: bool
) -> None:
    run = system.runs[runner.id]
    identify(runner, run, ice)
    if ice.kind == "enigma" and not await _study(scene, runner):
        return
    if as_action:
        use_action(runner)
    run.held_by = ""

    breaker = await _choose_breaker(runner, ice)
    attempt = Attempt(scene, runner, system, ice, breaker, Result())
    if ice.kind == "tollbooth" and await _pay_toll(scene, runner):
        attempt.forced, attempt.breaker = True, None
    elif breaker and breaker.kind == "femme-fatale":
        attempt.forced = await icebreakers.femme_fatale_breaks(scene, runner)
    if not attempt.forced:
        await _roll_and_spend(attempt)

    run.known[ice.id] = strength(ice).value
    run.encounters[ice.id] = run.encounters.get(ice.id, 0) + 1
    run.broke_in_round = scene.round if as_action and attempt.breaks else 0
    await _conclude(attempt)
    if attempt.breaker:
        icebreakers.after_attempt(runner, attempt.breaker)
    if as_action:
        finish_action(scene, runner)


async def _choose_breaker(runner: Character, ice: Ice) -> Breaker | None:
    """Two that are active do not add up (the ruling "two-breakers")."""
    fitting = breakers_against(runner, ice)
    options = [(Option(b.id, b.name, f"strength {b.strength}"), b) for b in fitting]
    return await pick(runner, "breaker", "Which icebreaker?", options) if fitting else None


def study_objections(runner: Character) -> Iterator[str]:
    if runner.turn and any(maneuver_objections(runner, online=True, keep_action=True)):
        yield "Enigma takes a maneuver to study, and there is none to spare."


async def _study(scene: Scene, runner: Character) -> bool:
    if objection := next(study_objections(runner), ""):
        tell(only(runner), lambda: objection)
        return False
    await use_maneuver(scene, runner, online=True, keep_action=True)
    tell(only(runner), lambda: f"{runner.name} spends a maneuver studying it.")
    return runner.able


async def _pay_toll(scene: Scene, runner: Character) -> bool:
    toll = scene.house.toll
    option = Option("pay", "Pay, and pass without a check", f"{toll} credits")
    if runner.credits < toll or not await offer(runner, "Tollbooth asks for its fee.", option):
        return False
    runner.credits -= toll
    return True


async def _roll_and_spend(attempt: Attempt) -> None:
    scene, runner, ice = attempt.scene, attempt.runner, attempt.ice
    kind = attempt.breaker.kind if attempt.breaker else ""
    check = break_check(scene, runner, attempt.system, ice, attempt.breaker)
    if kind == "femme-fatale":
        check = check.plus(*await icebreakers.femme_fatale_betrays(scene, runner))
    symbols = await intrude(scene, runner, attempt.system, check)
    attempt.result = symbols.result
    ice.dynamic_code = 0
    attempt.run.openings.pop(ice.id, None)

    if not scene.switched("ice-threat"):
        await set_off_triggers(attempt, symbols)
    if kind == "sagittarius-a":
        await icebreakers.sagittarius_feeds(attempt, symbols)
    await symbols.spend(partial(_menu, attempt, symbols), partial(_standing, attempt))


def _menu(attempt: Attempt, symbols: Symbols) -> Iterator[Spend]:
    yield from icebreakers.spends_on(attempt)
    yield from icebreakers.spends_while_active(attempt.runner, attempt.system)
    if attempt.breaks and not attempt.sealed:
        longer = partial(setattr, attempt, "extra_rounds", attempt.extra_rounds + 1)
        yield Spend("thorough", "Thorough Override: down one more round", advantage(1), longer)
        seal = partial(setattr, attempt, "sealed", True)
        yield Spend("shutdown", "Hard Shutdown: the ice stays down", TRIUMPH, seal)
    if attempt.scene.switched("ice-threat"):
        yield from triggers(attempt)
    yield from runner_spends(symbols, attempt.system)


def _standing(attempt: Attempt) -> str:
    """The comparison of strengths, in words."""
    ice = attempt.ice
    verdict = f"{ice.name} {'breaks' if attempt.breaks else 'holds'}"
    if attempt.forced or not attempt.result.passed:
        return f"{verdict}."
    total = override(attempt.breaker, attempt.result)
    return f"{verdict}: override {total.value} ({total}) against strength {strength(ice).value}."


async def _conclude(attempt: Attempt) -> None:
    runner, ice, breaks = attempt.runner, attempt.ice, attempt.breaks
    plainly = f"{runner.name} {'breaks through' if breaks else 'fails against'} a piece of ice."
    tell(
        only(runner), lambda: _standing(attempt), others=None if runner.secret else lambda: plainly
    )
    if not breaks:
        await suffer_fail_line(attempt)
        if ice.profile.lets_through and ice.up and not attempt.run.held_by:
            attempt.run.slipped_past.append(ice.id)
    elif attempt.breaker and attempt.breaker.kind == "sagittarius-a":
        icebreakers.destroy(runner, ice)
    else:
        take_down(runner, ice, attempt.extra_rounds)
        if attempt.sealed:
            ice.sealed, ice.down = True, None
