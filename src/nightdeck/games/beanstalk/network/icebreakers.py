"""What each icebreaker does besides adding its strength."""

from collections.abc import Iterator
from functools import partial

from nightdeck.engine.events import only, tell
from nightdeck.engine.requests import Option, offer, pick
from nightdeck.engine.state import THE_GM
from nightdeck.games.beanstalk import story_points
from nightdeck.games.beanstalk.characters import Character, other
from nightdeck.games.beanstalk.effects import Modifier, Named
from nightdeck.games.beanstalk.network.attempt import Attempt
from nightdeck.games.beanstalk.network.ice import harm_breaker, intact_breakers
from nightdeck.games.beanstalk.network.knowledge import identify, layer_options, strength
from nightdeck.games.beanstalk.network.programs import damage, drop_lost_links
from nightdeck.games.beanstalk.network.spends import unidentified
from nightdeck.games.beanstalk.network.state import HONED_STRENGTH, Breaker, Ice, System
from nightdeck.games.beanstalk.spends import Spend, Symbols, advantage, threat
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.timers import end_of_next_turn
from nightdeck.games.beanstalk.wear import DESTROYED


def _running(runner: Character) -> dict[str, Breaker]:
    return {breaker.kind: breaker for breaker in runner.rig.running} if runner.rig else {}


def spends_while_active(runner: Character, system: System) -> Iterator[Spend]:
    """What the active icebreakers offer on any of the runner's Network checks."""
    run, running = system.runs[runner.id], _running(runner)

    async def study() -> None:
        identify(runner, run, await pick(runner, "ice", "Which ice?", unidentified(system, run)))

    if "athena" in running and run.inside and any(unidentified(system, run)):
        yield Spend("athena", "Athena: identify a piece of ice", advantage(2), study)
    if breaker := running.get("gordian-blade"):
        label = f"Gordian Blade: strength {HONED_STRENGTH} through next turn"
        hone = partial(setattr, breaker, "honed", end_of_next_turn(runner))
        yield Spend("gordian-blade", label, advantage(2), hone, once=True)


def spends_on(attempt: Attempt) -> Iterator[Spend]:
    """What the active icebreaker offers on a Break Ice check."""
    ice = attempt.ice

    def mark(flag: str) -> partial[None]:
        return partial(setattr, attempt, flag, True)

    if "corroder" in _running(attempt.runner) and strength(ice).value > 1:
        corrode = partial(setattr, ice, "corroded", ice.corroded + 1)
        yield Spend("corroder", "Corroder: the ice loses 1 strength", advantage(2), corrode)
    match attempt.breaker and attempt.breaker.kind:
        case "torch" if attempt.breaks and not attempt.sealed:
            yield Spend("torch", "Torch: the ice stays down", advantage(1), mark("sealed"))
        case "yog" if not attempt.breaks:
            yield Spend("yog", "Yog.0: override the code gate", advantage(3), mark("forced"))
        case "remora" if not attempt.breaks and not attempt.evaded:
            yield Spend("remora", "Remora: escape the fail line", advantage(3), mark("evaded"))
        case "garrote" if attempt.scene.switched("garrote"):
            if not attempt.breaks and not attempt.silenced:
                label = "Garrote: silence the sentry"
                yield Spend("garrote-silence", label, advantage(1), mark("silenced"))
            openings = attempt.run.openings
            open_up = partial(openings.__setitem__, ice.id, openings.get(ice.id, 0) + 1)
            label = "Garrote: a Success on the next attempt"
            yield Spend("garrote-opening", label, advantage(1), open_up)


async def femme_fatale_breaks(scene: Scene, runner: Character) -> bool:
    if "femme-fatale" in runner.used or not story_points.held(scene, runner.side):
        return False
    option = Option("femme-fatale", "Break it without a check", story_points.COST)
    if not await offer(runner, "Femme Fatale can talk her way past this sentry.", option):
        return False
    runner.used["femme-fatale"] = "encounter"
    story_points.spend(scene, runner.side)
    return True


async def femme_fatale_betrays(scene: Scene, runner: Character) -> list[Named]:
    if "femme-fatale-betrayal" in runner.used or not story_points.held(scene, other(runner.side)):
        return []
    option = Option("betray", "Add a Despair to the check", story_points.COST)
    if not await offer(THE_GM, "Femme Fatale has her own plans.", option):
        return []
    runner.used["femme-fatale-betrayal"] = "encounter"
    story_points.spend(scene, other(runner.side))
    return [("Femme Fatale", Modifier(despair=1))]


async def sagittarius_feeds(attempt: Attempt, symbols: Symbols) -> None:
    """Its two spends cannot be declined, so they come before any other."""
    runner, system = attempt.runner, attempt.system

    async def swallow_ice() -> None:
        others = [ice for ice in system.ice.values() if ice.up and ice is not attempt.ice]
        seen = [(o, ice) for o, ice in layer_options(system, attempt.run) if ice in others]
        if seen:
            destroy(runner, await pick(runner, "ice", "Which ice is destroyed?", seen))
        elif others:
            others[0].damage = DESTROYED
        else:
            damage(runner, system, DESTROYED)
            drop_lost_links(attempt.scene)

    if symbols.charge(advantage(1)):
        await symbols.buy(Spend("sagittarius", "Sagittarius A* feeds", advantage(1), swallow_ice))
    others = [breaker for breaker in intact_breakers(runner) if breaker is not attempt.breaker]
    if others and symbols.charge(threat(1)):
        swallow = partial(harm_breaker, runner, others, DESTROYED)
        await symbols.buy(Spend("sagittarius", "Sagittarius A* turns inward", threat(1), swallow))


def destroy(runner: Character, ice: Ice) -> None:
    ice.damage = DESTROYED
    tell(only(runner), lambda: "A piece of ice is destroyed.")


def after_attempt(runner: Character, breaker: Breaker) -> None:
    if breaker.kind == "faerie":
        breaker.active, breaker.spent = False, True
        tell(only(runner), lambda: f"{breaker.name} is spent for this encounter.")
    if breaker.kind == "crypsis" and runner.turn:
        runner.turn.upkeep_due = True
        tell(
            only(runner),
            lambda: f"{breaker.name} needs a maneuver this turn, or it will be damaged.",
        )
