"""A persona's roll and all that follows from it, in order (ruling fallout-order)."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from nightdeck.games.cyberspace import sheet
from nightdeck.games.cyberspace.checks import USUAL_TARGET, Result
from nightdeck.games.cyberspace.figures import Figure
from nightdeck.games.cyberspace.knowledge import outlook
from nightdeck.games.cyberspace.modifiers import trait_of
from nightdeck.games.cyberspace.personas import Persona
from nightdeck.games.cyberspace.rolls import make
from nightdeck.games.cyberspace.security import accounts, alerts
from nightdeck.games.cyberspace.state import Run
from nightdeck.games.cyberspace.telling import say
from nightdeck.games.cyberspace.trials import Trial

RISKY_PENALTY = -2
UNROLLED = Result("success", USUAL_TARGET)


def is_rolled(persona: Persona, trial: Trial) -> bool:
    return not (trial.unrolled or accounts.is_valid(persona, trial.routine))


async def attempt(run: Run, figure: Figure, trial: Trial) -> Result:
    """A success that a failed challenge has undone comes back as a failure."""
    if not (isinstance(figure, Persona) and figure.at):
        return await make(run, figure, trial)
    result, challenge = UNROLLED, ""
    if is_rolled(figure, trial):
        alerts.feel_out(run, figure, trial)
        warned = replace(trial, would_alert=partial(_would_alert, run, figure, trial))
        result = await make(run, figure, warned)
        challenge = _why_challenged(run, figure, trial, result)
        _remember(run, figure, trial, result)
    if await _fall_out(run, figure, trial, result, challenge) or not result.success:
        return result
    say(run, lambda _: f"The failed challenge undoes what {figure.name} was doing.", figure)
    return replace(result, outcome="failure", raises=0)


async def illegal_command(run: Run, persona: Persona, trial: Trial) -> None:
    """The player is told no more than that it was illegal (ruling illegal-command)."""
    say(run, lambda _: f"{persona.name}'s command is illegal, and fails.", persona)
    await _fall_out(run, persona, trial, Result("failure", 0), "an illegal command")


def _why_challenged(run: Run, persona: Persona, trial: Trial, result: Result) -> str:
    if result.skill_die_one:
        return "a 1 on the skill die"
    if result.outcome != "failure" or not trial.is_against_network:
        return ""
    amounts = [amount for _, amount in trait_of(run, persona, trial).modifiers]
    counted = amounts if run.reads("minus-two", "net") else [n for n in amounts if n < 0]
    return f"failing at {RISKY_PENALTY} or worse" if sum(counted) <= RISKY_PENALTY else ""


def _remember(run: Run, persona: Persona, trial: Trial, result: Result) -> None:
    session = persona.session
    alerts.wear_bluff(persona, trial)
    session.support.pop(trial.skill, None)
    for member in run.group.members if run.group else ():
        run.personas[member].session.failures.pop(support_key(persona.id, trial.skill), None)
    if result.success:
        session.failures.pop(trial.retry, None)
        if trial.command and trial.node and trial.node.id not in session.accepted:
            session.accepted.append(trial.node.id)
    elif trial.retry and result.failed:
        failures = session.failures.get(trial.retry, 0)
        session.failures[trial.retry] = min(failures + 1, sheet.MOST_PENALTY)


def support_key(who: str, skill: str) -> str:
    return f"support {who} {skill}"


def _why_alerted(run: Run, persona: Persona, trial: Trial, result: Result) -> Iterator[str]:
    if result.critical:
        yield "a critical failure"
    elif result.failed and trial.is_against_network:
        node, contested = trial.node, trial.foe is not None
        forgiving = trial.quiet or (node and node.type in ("a", "s") and not contested)
        if trial.alarm:
            yield trial.alarm
        elif trial.skill == "lockpicking" and not forgiving:
            yield "failed Lockpicking"
        if node and node.is_gateway:
            yield "a failure in an x-Node"
        if persona.rights != "user" and (contested or not run.reads("admin-failure", "contests")):
            yield "a failure while holding higher rights"
    yield from trial.trips


def _would_alert(run: Run, persona: Persona, trial: Trial, result: Result) -> bool:
    node = trial.node and outlook(run, persona).node(trial.node.id)
    return any(_why_alerted(run, persona, replace(trial, node=node, trips=()), result))


async def _fall_out(
    run: Run, persona: Persona, trial: Trial, result: Result, challenge: str
) -> bool:
    """Whether the account came through any challenge."""
    if accounts.is_staff(persona):
        return True
    reasons = list(_why_alerted(run, persona, trial, result))
    preset = alerts.preset(run, persona) if result.failed else 0
    if result.critical:
        accounts.suspend(run, persona)
    stood: bool | None = None
    for why in reasons if run.reads("alert-stack", "each") else reasons[:1]:
        passed = await alerts.raise_alert(run, persona, why, at_least=preset)
        stood = passed if stood is None else stood
    if stood is None and challenge:
        return await alerts.challenge(run, persona, challenge)
    return stood is not False
