"""Alerts and challenges. Each can lead to the other, and nothing interrupts either."""

from msgspec.structs import replace

from nightdeck.engine.events import EVERYONE, GM_ONLY, tell
from nightdeck.engine.sums import Term
from nightdeck.games.cyberspace import sheet
from nightdeck.games.cyberspace.alterations import alter
from nightdeck.games.cyberspace.figures import Figure
from nightdeck.games.cyberspace.ice.release import answer_alert
from nightdeck.games.cyberspace.knowledge import Facts
from nightdeck.games.cyberspace.learning import learn
from nightdeck.games.cyberspace.modifiers import is_scrutiny, trait_of
from nightdeck.games.cyberspace.network import orders
from nightdeck.games.cyberspace.personas import Persona
from nightdeck.games.cyberspace.rolls import make
from nightdeck.games.cyberspace.security import accounts
from nightdeck.games.cyberspace.state import Run
from nightdeck.games.cyberspace.telling import say
from nightdeck.games.cyberspace.trials import Foe, Trial, opponent, system

FLAGS, SUSPENDS, CLOSES, SHUTS_DOWN = 2, 3, 4, 5
MINUTES_A_LEVEL = 30
THOROUGH = -1
MOST_LOGGED = 50
MESSAGES = {
    1: "a text goes to the technician on duty",
    2: "a message goes to an administrator",
    3: "a priority message goes out",
    4: "an emergency message goes out",
    5: "an emergency message goes out",
}


async def raise_alert(
    run: Run, offender: Persona | None, why: str, *, at_least: int = 0
) -> bool | None:
    """Returns how the level 1 challenge went, if there was one (ruling alert-repeat)."""
    alert, levels = run.alert, run.network.alert_levels
    wanted = max(alert.level + 1, at_least)
    level = next((each for each in levels if each >= wanted), max(alert.level, levels[-1]))
    if level != alert.level:
        for ice in run.ice.values():
            ice.vetted, ice.probed = [], []
    alert.level, alert.since, alert.highest = level, run.seconds, max(alert.highest, level)
    _announce(run, offender, why)

    if offender:
        accounts.report(run, offender)
        await _punish(run, offender)
    for persona in run.inside() if level >= CLOSES else ():
        if persona.session.account and persona.rights == "user" and not accounts.is_staff(persona):
            accounts.suspend(run, persona)
    answer_alert(run, offender.at if offender else next(iter(run.network.nodes)))
    _call_guards(run)
    if level >= SHUTS_DOWN:
        await _shut_everything_down(run)
    if offender and offender.session.account and not offender.session.challenged:
        offender.session.challenged = True
        return await challenge(run, offender, "the alert", ("Thorough check", THOROUGH))
    return None


def _announce(run: Run, offender: Persona | None, why: str) -> None:
    alert = run.alert
    who = f" ({offender.name}, in {run.node_of(offender).name})" if offender else ""
    alert.log = [*alert.log[1 - MOST_LOGGED :], f"Round {run.round}: {why}{who}."]
    cause = f", for {why}" if offender and offender.player else ""
    shown = f" The network is at level {alert.level}." if run.house.alerts_shown else ""
    tell(
        GM_ONLY,
        lambda: f"Alert level {alert.level}, for {why}{who}: {MESSAGES[alert.level]}.",
        others=lambda: f"An alert is raised{cause}.{shown}",
    )


async def _punish(run: Run, offender: Persona) -> None:
    if run.alert.level >= SUSPENDS:
        accounts.suspend(run, offender)
    if run.alert.level >= FLAGS:
        accounts.flag(run, offender)
    if run.alert.level >= SUSPENDS and offender.rights != "user":
        say(run, lambda _: f"The network tries to demote {offender.name}.", offender)
        trial = Trial("", "Resist demotion", (), "challenge", foe=system(run, run.network))
        if (await make(run, offender, _with_better_skill(run, offender, trial))).failed:
            offender.session.admin_of, offender.session.super_admin = [], False
            say(run, lambda _: f"{offender.name} is demoted to User.", offender)


def _with_better_skill(run: Run, figure: Figure, trial: Trial) -> Trial:
    def average(option: Trial) -> int:
        trait = trait_of(run, figure, option)
        return trait.sides // 2 + trait.modifier

    return max((replace(trial, skill=skill) for skill in ("lockpicking", "stealth")), key=average)


def _call_guards(run: Run) -> None:
    for guard in run.people.values():
        called = guard.called_at and guard.called_at <= run.alert.level
        if called and not guard.present and guard.arrives is None:
            alter(guard, "arrives", run.round + run.house.response)
            tell(GM_ONLY, lambda: f"{guard.name} is called, and arrives in round {guard.arrives}.")


async def _shut_everything_down(run: Run) -> None:
    network = run.network
    await shed_nodes(run, emergency=True)
    for node in [network.nodes[network.master]] if network.master else network.nodes.values():
        await orders.shut_down(run, node)


async def shed_nodes(run: Run, *, emergency: bool = False) -> None:
    for node in run.network.nodes.values():
        if not node.essential:
            await orders.shut_down(run, node, emergency=emergency)


async def challenge(
    run: Run, persona: Persona, why: str, *terms: Term, by: Foe | None = None
) -> bool:
    """Whether the account stands. It comes from the node that the persona is in, or from ICE."""
    node = run.node_of(persona)
    if accounts.is_valid(persona, "user") or not (by or node.active):
        return True
    trial = Trial("lockpicking", "Challenge", terms, "challenge", None if by else node, by)
    if not by and (run.alert.level or run.reads("challenge-calm", "contested")):
        trial.foe = opponent(Facts(run), node)
    if run.reads("challenge-chain", "stealth"):
        trial = _with_better_skill(run, persona, trial)
    who = by.who if by and isinstance(by.who, Figure) else node
    say(run, lambda name: f"{name(who)} challenges {persona.name}, for {why}.", persona)
    feel_out(run, persona, trial)
    result = await make(run, persona, trial)
    wear_bluff(persona, trial)
    if not result.failed:
        say(run, lambda _: f"{persona.name}'s account stands.", persona)
        return True
    if result.critical:
        accounts.suspend(run, persona)
    await raise_alert(run, persona, "a failed challenge", at_least=preset(run, persona))
    return False


def preset(run: Run, persona: Persona) -> int:
    """The least level that this account's failure brings (ruling super-failure)."""
    return run.network.super_alert if persona.session.super_admin else 0


def feel_out(run: Run, persona: Persona, trial: Trial) -> None:
    """A roll shows its sum, and with it whatever the node adds."""
    if persona.player and trial.node:
        learn(run, trial.node, "features")


def wear_bluff(persona: Persona, trial: Trial) -> None:
    if persona.session.mode == "bluffing" and is_scrutiny(trial):
        persona.session.scrutinies = min(persona.session.scrutinies + 1, sheet.MOST_PENALTY)


def seconds_left(run: Run) -> int:
    """Until time next lowers the alert (ruling alert-end)."""
    levels = 1 if run.reads("alert-end", "by-levels") else run.alert.level
    return run.alert.since + 60 * MINUTES_A_LEVEL * levels - run.seconds


def pass_time(run: Run, seconds: int) -> None:
    run.seconds += seconds
    alert = run.alert
    while alert.level and (left := seconds_left(run)) <= 0:
        if alert.level == 1 or not run.reads("alert-end", "by-levels"):
            calm(run)
        else:
            alert.level, alert.since = alert.level - 1, run.seconds + left
    if not alert.level:
        alert.since = run.seconds  # So that a level which the GM sets by hand lasts in full.


def calm(run: Run) -> None:
    run.alert.level = run.known.alert = 0
    for persona in run.personas.values():
        persona.session.flagged = persona.session.challenged = False
    tell(EVERYONE, lambda: "The alert is over. Flags are lifted; suspensions and ICE stay.")
