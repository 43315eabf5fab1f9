"""What each function of ICE does with a card (ruling ice-hunt)."""

from collections.abc import Awaitable, Callable

from nightdeck.engine.events import GM_ONLY, tell
from nightdeck.games.cyberspace import barriers, movement, sheet, turns
from nightdeck.games.cyberspace.combat.attacks import attack
from nightdeck.games.cyberspace.combat.harm import ice_has
from nightdeck.games.cyberspace.figures import Figure, Ice
from nightdeck.games.cyberspace.ice import contact, release
from nightdeck.games.cyberspace.knowledge import Facts
from nightdeck.games.cyberspace.modifiers import resisting
from nightdeck.games.cyberspace.network import orders
from nightdeck.games.cyberspace.personas import Persona
from nightdeck.games.cyberspace.rolls import make
from nightdeck.games.cyberspace.security import accounts
from nightdeck.games.cyberspace.state import Order, Run, Slot
from nightdeck.games.cyberspace.telling import say
from nightdeck.games.cyberspace.trials import Trial

Found = Callable[[], object]


async def walk(run: Run, figure: Figure, slot: Slot, to: str, until: Found = bool) -> None:
    """Move toward a node for as long as the card allows, unless something turns up first."""
    while figure.at != to and turns.moves_left(run, figure, slot) and not (until() or slot.over):
        if not (way_on := barriers.next_step(run, figure, to)):
            return
        next_node = to if ice_has(run, figure, "burrowing") else way_on
        if not await movement.step(run, figure, next_node):
            await movement.push_on(run, figure, next_node)
            return
        slot.moves += 1


def _latest_first(run: Run, personas: list[Persona]) -> list[Persona]:
    offenders = list(run.alert.reports)
    return sorted(personas, key=lambda p: -offenders.index(p.id) if p.id in offenders else 1)


def _in_sight(run: Run, ice: Ice) -> list[Persona]:
    here = (p for p in contact.intruders_at(run, ice.at) if p.session.account)
    return _latest_first(run, [p for p in here if contact.perceives(run, ice, p)])


async def _hunt(run: Run, ice: Ice, slot: Slot, found: Found) -> None:
    """Go to the latest report. One that turns out to be stale is forgotten."""
    reports = run.alert.reports
    for id in [id for id, at in reports.items() if at == ice.at != run.personas[id].at]:
        del reports[id]
    if reports:
        await walk(run, ice, slot, next(reversed(reports.values())), found)


def _prey(run: Run, ice: Ice) -> Figure | None:
    """A suspended account or, failing that, ICE of the other side."""
    others = (other for other in Facts(run).figures_at(ice.at) if other.friendly != ice.friendly)
    if ice.master:
        return next(others, None)
    suspended = (persona for persona in _in_sight(run, ice) if persona.session.suspended)
    return next(suspended, None) or next((o for o in others if isinstance(o, Ice)), None)


async def _combat(run: Run, ice: Ice, slot: Slot) -> None:
    if ice.master:
        await walk(run, ice, slot, run.personas[ice.master].at, lambda: _prey(run, ice))
    else:
        await _hunt(run, ice, slot, lambda: _prey(run, ice))
    if (target := _prey(run, ice)) and turns.can_act(run, ice, slot):
        await attack(run, ice, target)


async def _discovery(run: Run, ice: Ice, slot: Slot) -> None:
    def suspects() -> list[Persona]:
        unprobed = (p for p in _in_sight(run, ice) if p.id not in ice.probed)
        return [p for p in unprobed if not (p.session.suspended or p.valid_account)]

    if ice.quarry and turns.can_act(run, ice, slot):
        accounts.suspend(run, run.personas[ice.quarry])
        ice.quarry = ""
        return
    await _hunt(run, ice, slot, suspects)
    if (found := suspects()) and turns.can_act(run, ice, slot):
        persona, foe = found[0], resisting(run, ice, "notice")
        ice.probed.append(persona.id)
        say(run, lambda name: f"{name(ice)} probes {persona.name}'s account.", persona)
        trial = Trial("lockpicking", "Withstand the probe", (), "challenge", foe=foe)
        if (await make(run, persona, trial)).failed:
            say(run, lambda name: f"{name(ice)} sees through it, and will suspend it.", persona)
            ice.quarry = persona.id
            accounts.flag(run, persona)
            accounts.report(run, persona)


async def _ghost(run: Run, ice: Ice, slot: Slot) -> None:
    def marked() -> list[Persona]:
        return [p for p in _in_sight(run, ice) if p.id in run.alert.reports]

    if not marked():
        await _hunt(run, ice, slot, marked)
    elif not ice.shaken:
        ice.quarry = marked()[0].id
        turns.hold(ice, slot)
        tell(GM_ONLY, lambda: f"{ice.name} holds its card, to follow {marked()[0].name}.")


async def _tracker(run: Run, ice: Ice, slot: Slot) -> None:
    reported = (run.personas[id] for id in reversed(run.alert.reports))
    untraced = (p for p in reported if p.session.entry not in run.alert.traced)
    if not ice.quarry and (quarry := next((p for p in untraced if p.session.suspended), None)):
        start = run.alert.reports[quarry.id]
        await walk(run, ice, slot, start)
        ice.quarry = quarry.id if ice.at == start and quarry.at else ""
    if ice.quarry and turns.can_act(run, ice, slot):
        await _track(run, ice, run.personas[ice.quarry])


async def _track(run: Run, ice: Ice, quarry: Persona) -> None:
    entry = quarry.session.entry
    if way_on := barriers.next_step(run, ice, entry):
        if ice.detours:
            ice.detours -= 1
        else:
            result = await make(run, ice, Trial("investigation", f"Track {quarry.name}"))
            if not result.success:
                return
            # Neither the way that it came nor the right one is a wrong turning.
            wrong_turnings = min(len(run.network.links_at[ice.at]) - 2, sheet.MOST_PENALTY)
            ice.detours = 0 if result.raises else max(0, wrong_turnings)
        if not ice.detours:
            await movement.step(run, ice, way_on)
    if ice.at == entry:
        ice.quarry = ""
        run.alert.traced.append(entry)
        tell(GM_ONLY, lambda: f"{ice.name} traces {quarry.name} to {run.node_of(ice).name}.")
        repairers = [id for id, design in run.designs.items() if design.function == "repair"]
        if repairers and not any(other.design in repairers for other in run.running()):
            release.release_near(run, repairers[0], entry)


async def _repair(run: Run, ice: Ice, slot: Slot) -> None:
    network = run.network
    traced = (id for id in run.alert.traced if network.nodes[id].active)
    ways_in = [id for id in traced if not orders.pending(run, "deactivate", id)]
    if (job := network.nearest(ice.at, [*ways_in, *run.tampered])) is None:
        return
    await walk(run, ice, slot, job)
    if ice.at != job or not turns.can_act(run, ice, slot):
        return
    node = network.nodes[job]
    if not (await make(run, ice, Trial("lockpicking", f"Repair {node.name}"))).success:
        return
    if job in ways_in:
        await orders.shut_down(run, node)
        for link in network.links_at[job][:1]:  # It is not to go down with the node.
            await movement.step(run, ice, link.other_end(job))
        return
    run.tampered.remove(job)
    for data in Facts(run).data_in(job):
        data.filtered = False
    if not node.active:
        orders.place(run, Order(what="activate", node=job, due=run.round + 1, by=network.id))
    say(run, lambda name: f"{name(ice)} puts {name(node)} back as it was.", ice)


def _spawn(run: Run, ice: Ice, slot: Slot) -> None:
    design = run.design_of(ice)
    if not design.has("spawning") or ice.spawned or ice.master or not _prey(run, ice):
        return
    on_the_spot = "spawning" in design.advanced
    if on_the_spot and not turns.can_act(run, ice, slot):
        return
    ice.spawned = True
    if copy := release.release_near(run, ice.design, ice.at, ice.at if on_the_spot else ""):
        copy.spawned, slot.acted = True, on_the_spot
        say(run, lambda name: f"{name(copy)} is the spawn of {name(ice)}.", copy)


_FUNCTIONS: dict[str, Callable[[Run, Ice, Slot], Awaitable[None]]] = {
    "combat": _combat,
    "discovery": _discovery,
    "ghost": _ghost,
    "tracker": _tracker,
    "repair": _repair,
}


async def play_card(run: Run, ice: Ice, slot: Slot) -> None:
    _spawn(run, ice, slot)
    await _FUNCTIONS["combat" if ice.master else run.design_of(ice).function](run, ice, slot)
