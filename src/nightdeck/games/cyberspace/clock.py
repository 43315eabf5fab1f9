"""One card after another, until somebody has to decide something."""

from nightdeck.engine.events import EVERYONE, TICK, tell
from nightdeck.engine.requests import Option, offer
from nightdeck.games.cyberspace import dealing, ending, slots, staff, turns
from nightdeck.games.cyberspace.alterations import alter
from nightdeck.games.cyberspace.cards import JOKERS
from nightdeck.games.cyberspace.catalog import LOADS
from nightdeck.games.cyberspace.combat import body, harm
from nightdeck.games.cyberspace.combat.ejection import dump, end_spell
from nightdeck.games.cyberspace.figures import Figure, Ice, Person
from nightdeck.games.cyberspace.ice import behaviour, contact, release
from nightdeck.games.cyberspace.knowledge import Belief
from nightdeck.games.cyberspace.learning import brief, look_around
from nightdeck.games.cyberspace.modifiers import resisting
from nightdeck.games.cyberspace.network import orders
from nightdeck.games.cyberspace.personas import Persona
from nightdeck.games.cyberspace.rolls import is_played, make
from nightdeck.games.cyberspace.security import alerts
from nightdeck.games.cyberspace.state import ROUND_SECONDS, Run, Slot
from nightdeck.games.cyberspace.telling import say
from nightdeck.games.cyberspace.trials import Trial


def awaited(run: Run) -> Figure | None:
    """Whose card is up, if a person has to play it."""
    slot = run.slot
    figure = run.figure(slot.who) if slot and slot.begun else None
    if slot and figure and is_played(run, figure) and not turns.is_used_up(run, figure, slot):
        return None if figure.down else figure
    return None


async def play_on(run: Run) -> None:
    for persona in run.inside():
        if persona.down or persona.body.down:
            await dump(run, persona, "they are incapacitated")
    ending.decide(run)
    while True:
        while slot := run.slot:
            if not await _play(run, slot):
                return
            if run.slot is slot:
                _end_card(run, slot)
        if run.order:
            await end_round(run)
        if not _will_stop_again(run):
            return
        await begin_round(run)


def _will_stop_again(run: Run) -> bool:
    """Rounds go by only toward a player's card, or toward an outcome once all are out."""
    if inside := [persona for persona in run.party() if persona.at]:
        return any(dealing.is_dealt_in(run, persona) for persona in inside)
    return not run.outcome and ending.awaits_orders(run)


async def begin_round(run: Run) -> None:
    run.round += 1
    run.slowed, run.choked = False, {}
    tell(EVERYONE, lambda: f"Round {run.round}", heading=True, mark=TICK)
    if run.next_load:
        alter(run.network, "load", run.next_load)
        run.next_load = None
        tell(EVERYONE, lambda: f"The network is now at {LOADS[run.network.load].name.lower()}.")
    for persona in run.personas.values():
        await body.recover(run, persona)
    staff.arrivals(run)
    await dealing.deal(run)


async def end_round(run: Run) -> None:
    run.order, run.played = [], 0
    await orders.carry_out_due(run)
    alerts.pass_time(run, ROUND_SECONDS)
    ending.decide(run)


async def _play(run: Run, slot: Slot) -> bool:
    """Play as much of a card as plays itself. Returns whether the order can move on."""
    figure = run.figure(slot.who)
    if slot.who == run.network.id:
        await staff.network_plays(run)
    if figure is None or figure.down or slot.over:
        return True
    if not slot.begun:
        slot.begun = True
        await _begin_card(run, figure, slot)
        await _offer_to_cut_in(run, figure, slot)
        if run.slot is not slot:
            return True
    if is_played(run, figure):
        return turns.is_used_up(run, figure, slot)
    await play_itself(run, figure, slot)
    return True


async def play_itself(run: Run, figure: Figure, slot: Slot) -> None:
    match figure:
        case Ice() if not slot.over:
            await behaviour.play_card(run, figure, slot)
        case Persona() if not slot.over:
            await staff.administrator_plays(run, figure, slot)
        case Person():
            await staff.guard_plays(run, figure, slot)
    slot.over = True


async def _begin_card(run: Run, figure: Figure, slot: Slot) -> None:
    if figure.wounds and harm.ice_has(run, figure, "regeneration"):
        await _regenerate(run, figure)
    if figure.paralysed:
        figure.paralysed -= 1
        say(run, lambda name: f"{name(figure)} is paralysed, and loses the {slot.card}.", figure)
        if isinstance(figure, Persona):
            figure.session.body_held &= figure.paralysed > 0
        slot.over = True
    elif isinstance(figure, Person) and figure.stalled:
        figure.stalled -= 1
        say(run, lambda _: f"{figure.name} is kept busy.", figure)
        slot.over = True
    elif figure.shaken:
        await harm.recover(run, figure, slot)
    if isinstance(figure, Ice) and not slot.over:
        await contact.look_about(run, figure)


async def _regenerate(run: Run, figure: Figure) -> None:
    if all(earlier.who != figure.id for earlier in run.order[: run.played]):
        result = await make(run, figure, Trial("vigor", "Regeneration", (), "reflex"))
        harm.heal(run, figure, min(harm.MOST_HEALED, result.successes))


async def _offer_to_cut_in(run: Run, foe: Figure, slot: Slot) -> None:
    """A foe's card plays itself, so whoever is on Hold beside it is asked (ruling interrupt)."""
    if foe.friendly or slot.over or is_played(run, foe):
        return
    for holder in run.characters():
        if holder.held and holder.player and holder.at == foe.at and Belief(run).sees(foe):
            question = f"{Belief(run).name(foe)} is about to act."
            if await offer(holder, question, Option("cut-in", f"Play the {holder.held} first")):
                await interrupt(run, holder, foe)
                return


async def interrupt(run: Run, holder: Figure, foe: Figure) -> None:
    first = holder.held in JOKERS
    if not first:
        trial = Trial("agility", "Interrupt", (), "reflex", foe=resisting(run, foe, "agility"))
        first = (await make(run, holder, trial)).success
    when = "before" if first else "straight after"
    say(run, lambda name: f"{name(holder)} acts {when} {name(foe)}.", holder)
    turns.cut_in(run, holder, first=first)


def _end_card(run: Run, slot: Slot) -> None:
    """Powers run out by their caster's cards, of which a held one is counted once."""
    for spell in run.spells:
        if spell.caster == slot.who and spell.cards is not None and not slot.held:
            spell.cards = max(0, spell.cards - 1)
            if not spell.cards:
                caster, power = run.personas[spell.caster], run.software(spell.power)
                say(run, lambda _: f"{caster.name}'s {power.name} ends.", caster)
                end_spell(run, spell)
    run.played += 1


def moment(run: Run) -> str:
    return f"{run.number}.{run.round}"


def settle(run: Run) -> None:
    brief(run)
    for persona in run.personas.values():
        slots.fit_programs(run, persona)
    # Until play begins, ICE that stands in a node follows any change to its design's class.
    for ice in () if run.round else run.running():
        release.fit_to_class(run, ice)
    settle_move(run)


def settle_move(run: Run) -> None:
    for persona in run.party():
        look_around(run, persona)
    ending.decide(run)
