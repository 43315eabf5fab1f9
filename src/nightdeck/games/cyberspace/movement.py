"""Leaving a node, and what waits in the next (ruling exit-roll)."""

from collections.abc import Iterator

from nightdeck.games.cyberspace import barriers, sheet, traps, turns
from nightdeck.games.cyberspace.catalog import NODE_TYPES, RANK
from nightdeck.games.cyberspace.combat.attacks import breaks
from nightdeck.games.cyberspace.figures import Figure, Ice
from nightdeck.games.cyberspace.ice import contact
from nightdeck.games.cyberspace.knowledge import UNKNOWN, Belief, Facts
from nightdeck.games.cyberspace.learning import look_around
from nightdeck.games.cyberspace.network.plan import Link, Node
from nightdeck.games.cyberspace.personas import Persona
from nightdeck.games.cyberspace.rolls import make
from nightdeck.games.cyberspace.security import accounts, alerts
from nightdeck.games.cyberspace.security.fallout import attempt
from nightdeck.games.cyberspace.state import Run, Spell
from nightdeck.games.cyberspace.telling import say
from nightdeck.games.cyberspace.trials import Trial, opponent
from nightdeck.names import listed

UNEXAMINED = "This node has not been examined. Leaving it may take no roll, or a harder one."


def exit_trial(facts: Facts, persona: Persona) -> Trial:
    run, node = facts.run, facts.node(persona.at)
    trial = Trial("stealth", "Leave the node", node=node, routine="user", retry=f"exit {node.id}")
    unknown = node.type == UNKNOWN
    guarded = not unknown and NODE_TYPES[node.type].guards_exit
    strict = node.is_gateway and run.reads("exit-roll", "contested")
    if persona.session.suspended or (guarded and (facts.level or strict)):
        trial.foe = opponent(facts, node)
    calm = not (facts.level or persona.session.suspended or unknown)
    waved_on = calm and (not guarded or _is_pre_authenticated(facts, persona, node))
    trial.unrolled = waved_on or not node.active
    trial.notes = (UNEXAMINED,) if unknown else ()
    return trial


def _is_pre_authenticated(facts: Facts, persona: Persona, node: Node) -> bool:
    """Ruling secure-entry."""
    entry = facts.node(persona.session.entry)
    compared = facts.knows_die(node) and facts.knows_die(entry)
    secure = sheet.access(facts.run, entry).secure
    return secure and node.is_gateway and compared and node.die < entry.die


def _is_held_by_gateway(run: Run, persona: Persona) -> bool:
    """Ruling level-four."""
    node, level = run.node_of(persona), run.alert.level
    if not (node.is_gateway and node.active and level >= alerts.CLOSES):
        return False
    its_admin = run.reads("level-four", "its-admin")
    rights = accounts.rights_in(run, persona, node) if its_admin else persona.rights
    return RANK[rights] < RANK["super-admin" if level >= alerts.SHUTS_DOWN else "admin"]


def restraints(run: Run, persona: Persona) -> Iterator[str]:
    if run.spell("entangle", persona.id):
        yield f"{persona.name} is entangled, and must break free first."


def obstacles(facts: Facts, persona: Persona, to: str) -> Iterator[str]:
    """What keeps a persona from even trying to leave for a node."""
    yield from restraints(facts.run, persona)
    if barriers.bars(facts, persona, to) and not facts.run.spell("burrow", persona.id):
        yield f"{barriers.WAY_BACK} It can be attacked."


def wall_against(run: Run, figure: Figure, to: str) -> Spell | None:
    """A Barrier that the other side has cast on either node."""
    walls = filter(None, (run.spell("barrier", figure.at), run.spell("barrier", to)))
    return next((w for w in walls if run.personas[w.caster].friendly != figure.friendly), None)


def escape_trial(run: Run, figure: Figure) -> Trial:
    trait = max(("strength", "agility"), key=lambda each: sheet.attribute(run, figure, each))
    return Trial(trait, "Break free", (), "reflex")


async def force_a_way(run: Run, figure: Figure, to: str) -> None:
    """Deal with whichever power has stopped a move."""
    if run.spell("entangle", figure.id):
        if (await make(run, figure, escape_trial(run, figure))).success:
            run.spells = [s for s in run.spells if (s.rule, s.on) != ("entangle", figure.id)]
            say(run, lambda name: f"{name(figure)} breaks free.", figure)
    elif (wall := wall_against(run, figure, to)) and await breaks(run, figure, wall.amount):
        run.spells = [spell for spell in run.spells if spell is not wall]


async def push_on(run: Run, figure: Figure, to: str) -> None:
    """A power has stopped a move. Fighting it takes the card's action, if that is left."""
    slot = run.slot_of(figure.id)
    if slot and not turns.can_act(run, figure, slot):
        say(run, lambda name: f"A power holds {name(figure)} back.", figure)
        return
    if slot:
        slot.acted = True
    await force_a_way(run, figure, to)


async def leaves(run: Run, persona: Persona) -> bool:
    node = run.node_of(persona)
    if _is_held_by_gateway(run, persona):
        if persona.player:
            run.known.alert = max(run.known.alert, alerts.CLOSES)
        say(run, lambda name: f"The alert has closed {name(node)} on {persona.name}.", persona)
        return False
    if (await attempt(run, persona, exit_trial(Facts(run), persona))).success:
        return True
    say(run, lambda name: f"{persona.name} stays in {name(node)}.", persona)
    return False


async def enters_tunnel(run: Run, persona: Persona, link: Link) -> bool:
    if not link.tunnel or link.owner == persona.id or RANK[persona.rights] > RANK[link.tunnel]:
        return True
    trial = Trial("stealth", "Enter the tunnel", node=run.node_of(persona), retry=link.id)
    return (await attempt(run, persona, trial)).success


def _is_held_back(run: Run, figure: Figure, to: str) -> bool:
    return bool(run.spell("entangle", figure.id) or wall_against(run, figure, to))


def _can_follow(run: Run, ice: Ice, to: str) -> bool:
    return not (_is_held_back(run, ice, to) or barriers.bars(Facts(run), ice, to))


async def arrive(run: Run, movers: list[Persona], node: Node) -> None:
    """They come from one node together. A Ghost on Hold there follows."""
    left = movers[0].at
    for persona in movers:
        persona.at, persona.hidden, persona.session.in_vr = node.id, False, False
        persona.session.came_from, persona.session.accepted = left, []
        look_around(run, persona)
    names = listed(persona.name for persona in movers)
    say(run, lambda name: f"{names} move{'' if movers[1:] else 's'} to {name(node)}.", *movers)
    for persona in movers:
        traps.spring(run, persona, node)
    for ice in run.running():
        followed = next((p for p in movers if p.id == ice.quarry), None)
        if followed and ice.held and ice.at == left and _can_follow(run, ice, node.id):
            ice.came_from, ice.at, ice.held = left, node.id, ""
            accounts.report(run, followed)
            say(run, lambda name: f"{name(ice)} follows {followed.name}.", ice)
        elif ice.at == node.id:
            say(run, lambda name: f"{name(ice)} is here.", ice)
    for ice in run.running():
        for persona in movers:
            if ice.at == persona.at and not accounts.is_staff(persona):
                await contact.meet(run, ice, persona)


async def step(run: Run, figure: Figure, to: str) -> bool:
    """A move by ICE or by the network's own staff, which never roll to leave."""
    if _is_held_back(run, figure, to):
        return False
    node = run.network.nodes[to]
    if isinstance(figure, Persona):
        await arrive(run, [figure], node)
        return True
    assert isinstance(figure, Ice)
    watchers = contact.intruders_at(run, to)
    seen_leaving = Belief(run).sees(figure)
    figure.came_from, figure.at = figure.at, to
    for persona in watchers:
        look_around(run, persona)
    about = () if seen_leaving else (figure,)
    say(run, lambda name: f"{name(figure)} moves to {name(node)}.", *about)
    for persona in watchers:
        await contact.meet(run, figure, persona)
    return True
