"""A persona, an ICE or a person as a card, with no more on it than the seat may know."""

from collections.abc import Iterator

from msgspec import Struct

from nightdeck.engine.cards import Meter, Tag
from nightdeck.games.cyberspace.catalog import RIGHTS
from nightdeck.games.cyberspace.figures import MOST_WOUNDS, Figure, Ice, Person
from nightdeck.games.cyberspace.knowledge import Belief, Facts
from nightdeck.games.cyberspace.modifiers import FLAGGED, SUSPENDED
from nightdeck.games.cyberspace.network.plan import Node
from nightdeck.games.cyberspace.personas import Persona
from nightdeck.games.cyberspace.state import Run
from nightdeck.games.cyberspace.wording import defences, ice_facts

KINDS: dict[type[Figure], str] = {Persona: "personas", Ice: "ice", Person: "people"}


class Card(Struct, kw_only=True):
    id: str
    """Its handle, which is also the subject of the actions on it."""
    name: str
    kind: str
    """Its table in the run: personas, ice or people."""
    side: str
    what: str = ""
    node: str = ""
    """The handle of the node that it is in."""
    where: str = ""
    out: bool = False
    hand: list[str] = []
    """The action cards that it has yet to play this round."""
    held: str = ""
    bennies: int | None = None
    meters: list[Meter] = []
    tags: list[Tag] = []
    details: list[str] = []
    # For the GM alone.
    secret: bool = False
    by_hand: bool | None = None
    path: str = ""


def path_of(figure: Figure) -> str:
    return f"{KINDS[type(figure)]}.{figure.id}"


def side_of(figure: Figure) -> str:
    return "party" if figure.friendly else "opposition"


def card_of(facts: Facts, figure: Figure) -> Card:
    run, is_gm = facts.run, facts.is_gms
    card = Card(
        id=facts.handle(figure),
        name=facts.name(figure),
        kind=KINDS[type(figure)],
        side=side_of(figure),
        out=figure.down,
        hand=[s.card for s in run.order[run.played :] if s.who == figure.id and not s.over],
        held=figure.held,
        tags=[] if figure.down else list(_tags(facts, figure, openly=is_gm or figure.player)),
    )
    if figure.at:
        card.node, card.where = facts.handle(run.node_of(figure)), facts.name(run.node_of(figure))
    if isinstance(figure, Ice):
        card.what, *card.details = list(ice_facts(facts, figure)) or ["Not examined."]
    elif isinstance(figure, Persona | Person) and (is_gm or figure.player):
        card.what = figure.concept
    if isinstance(figure, Persona) and (is_gm or figure.id in run.known.sized_up):
        card.details = [defences(run, figure)]
    if is_gm or figure.player:
        card.bennies = figure.bennies
    if figure.wounds or (figure.wild_card and (is_gm or figure.player)):
        card.meters = [Meter("Wounds", min(figure.wounds, MOST_WOUNDS), MOST_WOUNDS)]
    if is_gm:
        card.secret, card.path = not Belief(run).sees(figure), path_of(figure)
        card.by_hand = None if figure.player else figure.by_hand
        card.details += _for_the_gm(run, figure)
    return card


def _for_the_gm(run: Run, figure: Figure) -> Iterator[str]:
    if isinstance(figure, Ice):
        yield f"It runs on {run.network.nodes[figure.source].name}."
        if figure.quarry:
            yield f"It is after {run.personas[figure.quarry].name}."
        if flaw := run.design_of(figure).flaw:
            yield f"Its Feature is yours to play: {flaw}"
    elif isinstance(figure, Persona) and figure.called_at and not figure.has_run:
        yield f"Logs in at alert level {figure.called_at}."
    elif isinstance(figure, Person) and not figure.present:
        if figure.arrives is not None:
            yield f"Arrives in round {figure.arrives}."
        elif figure.called_at:
            yield f"Is called at alert level {figure.called_at}."


def _tags(facts: Facts, figure: Figure, *, openly: bool) -> Iterator[Tag]:
    run = facts.run
    if isinstance(figure, Persona) and openly:
        yield from _of_account(facts, figure)
    if figure.shaken:
        stunned = figure.stunned_until >= run.round > 0
        until = f"No recovery until after round {figure.stunned_until}." if stunned else ""
        yield Tag(
            "Shaken", until or "One move and no action, until a Spirit roll or a Benny.", True
        )
    if figure.paralysed:
        yield Tag("Paralysed", f"Loses {figure.paralysed} more cards.", True)
    if figure.infected:
        yield Tag("Infected", "Every die is lowered until it leaves the network.", True)
    if figure.hidden:
        yield Tag("Hidden", "Until it acts or is found.")
    if isinstance(figure, Person) and figure.stalled:
        yield Tag("Stalled", f"Loses {figure.stalled} more cards.")
    if isinstance(figure, Person) and figure.standing_by:
        yield Tag("Standing by", "Takes no cards until a guard comes.")
    yield from spell_tags(facts, figure)


def spell_tags(facts: Facts, thing: Node | Figure) -> Iterator[Tag]:
    """A hacker feels the other side's power, but not whose it is or how long it lasts."""
    run = facts.run
    for spell in run.spells_on(thing):
        caster = run.personas[spell.caster]
        is_known = caster.player or facts.is_gms
        if is_known or (isinstance(thing, Figure) and thing.player):
            amount = f"{spell.trait.title()} {spell.amount:+}. ".lstrip() if spell.amount else ""
            is_timed = is_known and spell.cards is not None
            lasts = f"For {spell.cards} more of {caster.name}'s cards." * is_timed
            yield Tag(run.software(spell.power).name, f"{amount}{lasts}".strip())


def _of_account(facts: Facts, persona: Persona) -> Iterator[Tag]:
    run, session = facts.run, persona.session
    if session.account:
        nodes = ", ".join(facts.name(run.network.nodes[id]) for id in session.admin_of)
        yield Tag(RIGHTS[persona.rights], f"Admin of {nodes}." if nodes else "")
    elif persona.at:
        yield Tag("No account", "It cannot leave the way in until it logs in.")
    if session.suspended:
        effects = f"{SUSPENDED} to actions. Every exit is contested, and ICE attacks."
        yield Tag("Suspended", effects, True)
    elif session.flagged:
        yield Tag("Flagged", f"{FLAGGED} to actions, until the alert is over.", True)
    if run.group and persona.id in run.group.members:
        yield Tag("Group", "Its members can support each other.")
    if session.mode != "hacking":
        yield Tag(session.mode.title())
    for skill, amount in session.support.items():
        yield Tag(f"Support {amount}", f"+{amount} to the next {skill.title()} roll.")
    marks = {
        "In VR": session.in_vr,
        "Nakid": persona.nakid and persona.mech,
        "Caught": persona.caught,
    }
    yield from (Tag(name) for name, is_so in marks.items() if is_so)
