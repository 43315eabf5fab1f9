"""The die that somebody rolls at a trial, and every modifier that bears on it."""

from collections.abc import Iterator

from nightdeck.engine.sums import Term
from nightdeck.games.cyberspace import sheet
from nightdeck.games.cyberspace.attempts import Attempt
from nightdeck.games.cyberspace.catalog import (
    ATTRIBUTES,
    BANDWIDTHS,
    DISTANCES,
    EDGES,
    ICE_FUNCTIONS,
    RIGHTS,
    Rights,
)
from nightdeck.games.cyberspace.checks import Trait
from nightdeck.games.cyberspace.figures import MOST_WOUNDS, Figure, Ice
from nightdeck.games.cyberspace.knowledge import Belief, way_from_deck
from nightdeck.games.cyberspace.network.plan import Node
from nightdeck.games.cyberspace.personas import Persona, Program
from nightdeck.games.cyberspace.security.accounts import rights_in
from nightdeck.games.cyberspace.state import Run
from nightdeck.games.cyberspace.trials import Foe, Trial

RIGHTS_BONUS: dict[Rights, int] = {"user": 0, "admin": 1, "super-admin": 2}
FLAGGED, SUSPENDED = -1, -2
RESTRICTED = -2
MONTHS_FRESH, MONTHS_STALE = 3, 6
BIOMETRIC_SKILLS = "lockpicking", "stealth", "investigation"


def resisting(run: Run, figure: Figure, skill: str, *terms: Term) -> Foe:
    trial = Trial(skill, "", terms, "reflex")
    return Foe(figure, trait_of(run, figure, trial), skill.removeprefix(sheet.OWN).title())


def trait_of(run: Run, figure: Figure, trial: Trial) -> Trait:
    sides = trial.die or sheet.die(run, figure, trial.skill)
    inside = figure.at and not trial.in_the_flesh
    wounds = figure.body.wounds if isinstance(figure, Persona) and not inside else figure.wounds
    terms = [
        ("Untrained", 0 if sides else sheet.UNTRAINED),
        ("Sheet", 0 if trial.die else sheet.modifier(figure, trial.skill)),
        *trial.terms,
        ("Wounds", -min(wounds, MOST_WOUNDS)),
        sheet.joker(run, figure),
    ]
    if isinstance(figure, Ice):
        terms += _of_ice(run, figure, trial)
    elif isinstance(figure, Persona):
        terms += _of_deck(figure, trial)
        if inside:
            terms += _of_way_in(run, figure, trial)
        if inside and trial.nature != "reflex":
            terms += _of_session(run, figure, trial)
            terms += _of_node(run, figure, trial)
    if run.spells and figure.at:
        terms.append(("Light", run.boon("light", figure.at) * (trial.skill == "notice")))
        terms.append(("Entangled", -run.boon("entangle", figure.id) * bool(trial.parry_of)))
    return Trait(sides or sheet.LEAST, tuple([t for t in terms if t[1]]), figure.wild_card)


def attempt_of(run: Run, figure: Figure, trial: Trial) -> Attempt:
    secret = trial.foe.who if trial.foe else trial.parry_of
    return Attempt(
        trial.skill.removeprefix(sheet.OWN),
        trial.title,
        trait_of(run, figure, trial),
        trial.target,
        wins_ties=isinstance(figure, Persona) and run.reads("contest-tie", "persona-wins"),
        benny_on_critical=not run.reads("critical", "no-benny"),
        foe=trial.foe.trait if trial.foe else None,
        veiled=figure.player and secret is not None and not Belief(run).knows_die(secret),
        ones_matter=isinstance(figure, Persona) and bool(figure.at) and trial.nature == "action",
        notes=(*trial.notes, *reminders_at(figure, trial.skill)),
    )


def reminders_at(figure: Figure, trait: str) -> Iterator[str]:
    for reminder, amount in sheet.reminders(figure, trait):
        may_add = f"{amount:+} where it applies." if amount else ""
        yield f"{reminder.name}: {may_add} {reminder.text}".replace("  ", " ").rstrip(": ")


def _of_ice(run: Run, ice: Ice, trial: Trial) -> Iterator[Term]:
    design = run.design_of(ice)
    function = ICE_FUNCTIONS[design.function]
    if trial.skill == function.skill:
        yield function.name, 1
    elif run.network.load == "light" and trial.skill not in ATTRIBUTES:
        yield "Light load", 1
    yield "Upkeep", 0 if design.outside else run.network.upkeep
    if trial.nature != "reflex":
        links = (link for link, _ in run.network.path(ice.source, ice.at) if not link.spares_ice)
        yield "Bandwidth", min((BANDWIDTHS[link.bandwidth].modifier for link in links), default=0)


def condition(persona: Persona, program: Program) -> int:
    """What a program's age and its last refresh add to it (ruling refresh)."""
    age = -2 if program.months >= MONTHS_STALE else -1 if program.months > MONTHS_FRESH else 0
    refreshed = program.refreshed or 0
    return max(0, refreshed) + min(age, refreshed, persona.bugs, 0)


def freshness(persona: Persona, program: Program) -> Term:
    amount = condition(persona, program)
    return "Fresh code" if amount > 0 else "Stale code", amount


def _of_deck(persona: Persona, trial: Trial) -> Iterator[Term]:
    skill = trial.skill
    if program := persona.programs.get(trial.program or skill):
        yield freshness(persona, program)
    if persona.edges:
        for edge, chosen in (
            ("hacker", persona.hacker_skill),
            ("improved-hacker", persona.improved_skill),
        ):
            if skill == chosen and persona.has(edge):
                yield EDGES[edge].name, EDGES[edge].amount
        if skill == "lockpicking":
            yield "One with the Matrix", sheet.charm(persona)


def connection(run: Run, persona: Persona) -> list[Term]:
    """The penalties of the way back to the deck, which its hacker feels (ruling path)."""
    session, bandwidth, lag = persona.session, 0, 0
    for link, node in way_from_deck(run, persona):
        bandwidth = min(bandwidth, BANDWIDTHS[link.bandwidth].modifier)
        lag += DISTANCES[node.distance].modifier if node.type == "l" else 0
    access = sheet.access(run, run.network.nodes[session.entry])
    makeshift = access.name, 0 if session.clean_tap else access.every_roll
    return [makeshift, ("Bandwidth", bandwidth), ("Lag", lag)]


def _of_way_in(run: Run, persona: Persona, trial: Trial) -> Iterator[Term]:
    """Even a reflex has these, though only makeshift access hits one of an attribute."""
    makeshift, *slowness = connection(run, persona)
    yield makeshift
    if trial.nature != "reflex" or trial.skill.removeprefix(sheet.OWN) not in ATTRIBUTES:
        yield from slowness
    yield "Bluffing", int(persona.session.mode == "bluffing" and trial.skill == "stealth")


def strangeness(run: Run, figure: Figure) -> Term:
    """The penalty of a virtual reality with laws of its own."""
    lost = isinstance(figure, Persona) and figure.session.in_vr and not figure.session.adjusted
    if not (lost and figure.at) or run.spell("environmental-protection", figure.id):
        return "Strange world", 0
    return "Strange world", -run.node_of(figure).strangeness


def biometric(node: Node, skill: str) -> Term:
    checked = node.type == "xb" and skill in BIOMETRIC_SKILLS
    return "Biometric check", (sheet.LEAST - node.die) * checked


def _of_session(run: Run, persona: Persona, trial: Trial) -> Iterator[Term]:
    session, skill = persona.session, trial.skill
    if session.suspended:
        yield "Suspended", SUSPENDED
    if session.flagged and (not session.suspended or run.reads("account-penalty", "stack")):
        yield "Flagged", FLAGGED
    if trial.nature == "action":
        yield strangeness(run, persona)
        yield "Support", session.support.get(skill, 0)
        yield "Trying again", -session.failures.get(trial.retry, 0)
    if not session.account:
        return
    if skill == "lockpicking":
        access = sheet.access(run, run.network.nodes[session.entry])
        yield access.name, access.lockpicking
    if session.mode == "bluffing":
        yield "Bluff wearing thin", -session.scrutinies * is_scrutiny(trial)
    elif session.mode == "impersonating":
        yield "Impersonating", int(not (trial.foe or trial.parry_of))
        yield "Keeping in character", -int(trial.command)


def is_scrutiny(trial: Trial) -> bool:
    return bool(trial.foe and trial.node and trial.node.is_gateway)


def _of_node(run: Run, persona: Persona, trial: Trial) -> Iterator[Term]:
    if trial.node or trial.foe:
        yield biometric(trial.within or run.node_of(persona), trial.skill)
    if (node := trial.node) is None:
        return
    rights = rights_in(run, persona, node)
    yield RIGHTS[rights], RIGHTS_BONUS[rights]
    if node.restricted and trial.command and node.id not in persona.session.accepted:
        yield "Restricted node", RESTRICTED
