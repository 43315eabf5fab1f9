"""The Break Ice check, and the comparison of strengths that follows it."""

from collections.abc import Iterator
from functools import partial

from nightdeck.engine.sums import Sum
from nightdeck.games.beanstalk.catalog import AVERAGE
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.dice import Result
from nightdeck.games.beanstalk.effects import Modifier, Named
from nightdeck.games.beanstalk.network.intrusion import defended
from nightdeck.games.beanstalk.network.knowledge import strength
from nightdeck.games.beanstalk.network.programs import network_check, penalty
from nightdeck.games.beanstalk.network.state import Breaker, Ice, Run, System
from nightdeck.games.beanstalk.network.windows import Overriding
from nightdeck.games.beanstalk.pools import SkillCheck, Stake, difficulty
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.talents.windows import answers

_TOTALS_SHOWN = 4


def breakers_against(runner: Character, ice: Ice) -> list[Breaker]:
    """The active icebreakers that affect this type of ice, strongest first."""
    running = runner.rig.running if runner.rig else []
    return [breaker for breaker in running if ice.profile.type in breaker.profile.affects]


def best_against(runner: Character, ice: Ice) -> Breaker | None:
    return next(iter(breakers_against(runner, ice)), None)


def override(breaker: Breaker | None, result: Result) -> Sum:
    terms = [("Success", result.successes)]
    if breaker:
        terms.append((breaker.name, breaker.strength))
    return Sum.of(terms)


def overrides(breaker: Breaker | None, result: Result, ice_strength: int) -> bool:
    """Equal is not enough."""
    return result.passed and override(breaker, result).value > ice_strength


def break_check(
    scene: Scene, runner: Character, system: System, ice: Ice, breaker: Breaker | None
) -> SkillCheck:
    """The check against ice that the runner is facing, and so knows all about."""
    check = _against(scene, runner, system, ice, strength(ice).value, breaker)
    # Only a sysop can buy Dynamic Code, so its name would give one away.
    check = check.plus(("The ice resists", Modifier(setback=ice.dynamic_code)))
    return defended(scene, system, check, ice)


def expected_check(scene: Scene, runner: Character, system: System, ice: Ice) -> SkillCheck:
    """The check as the runner can foresee it: from memory, or from no knowledge at all."""
    known = system.run(runner.id).known
    if ice.id in known:
        return _against(scene, runner, system, ice, known[ice.id], best_against(runner, ice))
    breaker = next(iter(runner.rig.running), None) if runner.rig else None
    check = network_check(scene, runner, system, "hacking", "Break Ice", difficulty(AVERAGE))
    check = check.plus(*penalty(breaker)) if breaker else check
    return check.staking(*_override_totals(breaker))


def _against(
    scene: Scene,
    runner: Character,
    system: System,
    ice: Ice,
    ice_strength: int,
    breaker: Breaker | None,
) -> SkillCheck:
    modifiers = [difficulty(AVERAGE), *_history(scene, system.run(runner.id), ice)]
    if breaker:
        modifiers += [*penalty(breaker), *answers(runner, Overriding(scene, runner, breaker))]
    check = network_check(scene, runner, system, "hacking", f"Break Ice: {ice.name}", *modifiers)
    return check.staking(
        Stake("Breaks it", lambda result: overrides(breaker, result, ice_strength))
    )


def _history(scene: Scene, run: Run, ice: Ice) -> Iterator[Named]:
    if ice.kind == "heimdall":
        yield "Heimdall remembers", Modifier(threat=run.encounters.get(ice.id, 0))
    if ice.has_learned:
        threat = scene.switched("syn-penalty")
        yield "Syn has learned", Modifier(threat=2) if threat else Modifier(failure=2)
    yield "Garrote's opening", Modifier(success=run.openings.get(ice.id, 0))


def _override_totals(breaker: Breaker | None) -> Iterator[Stake]:
    for successes in range(1, _TOTALS_SHOWN + 1):
        label = f"Override {successes}+"
        if breaker:
            total = override(breaker, Result(successes)).value
            label = f"Override {total}+ ({successes}+ if {breaker.name} is the wrong type)"
        yield Stake(label, partial(_at_least, successes))


def _at_least(successes: int, result: Result) -> bool:
    return result.successes >= successes
