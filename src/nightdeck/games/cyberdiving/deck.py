"""What a deck can hold, what it costs, and how its Power is shared out."""

from collections.abc import Iterator
from itertools import count

from nightdeck.engine.catalog import kind_and_own
from nightdeck.games.cyberdiving import sheet
from nightdeck.games.cyberdiving.catalog import DECK_MODS
from nightdeck.games.cyberdiving.divers import Diver
from nightdeck.games.cyberdiving.gear import Program
from nightdeck.games.cyberdiving.software import (
    EFFECTS,
    SHELVES,
    SOFTWARE,
    USUAL_EFFECT,
    AttackSoftware,
    BombProfile,
    Enchantment,
    MeleeWeapon,
    Movement,
    Passive,
    RangedForm,
)
from nightdeck.games.cyberdiving.state import Dive
from nightdeck.names import slug


def new_program(
    dive: Dive, diver: Diver, entry: str, rank: int | None, effect: str | None
) -> Program:
    """It has the id of the stored one that it would replace, if any, and runs as that did.

    A deck can hold one ranged form with several effects, and any number of what is used up.
    """
    kind, own = kind_and_own("program", entry, SOFTWARE, dive.own.software)
    profile = own or SOFTWARE[kind]
    effect = (effect or USUAL_EFFECT) if isinstance(profile, RangedForm) else None
    id = "-".join(filter(None, [slug(own.name) if own else kind, effect]))
    if isinstance(profile, BombProfile) or kind == "snipe":
        copies = (f"{id}-{n}" if n > 1 else id for n in count(1))
        id = next(copy for copy in copies if copy not in diver.programs)
    program = Program(id, kind, rank or profile.ranks[0], own, effect)
    if earlier := diver.programs.get(id):
        program.running = program.planned = min(earlier.planned, program.rank)
    return program


def ranks_of(program: Program) -> range:
    """It runs at the Rank owned or lower, unless it comes in only one."""
    return range(min(program.profile.ranks[0], program.rank), program.rank + 1)


def program_price(program: Program) -> int:
    black = program.effect and EFFECTS[program.effect].black
    return program.profile.price_at(program.rank) * (program.rank if black else 1)


def mod_price(diver: Diver, mod: str) -> int:
    price = DECK_MODS[mod].price + DECK_MODS[mod].price_per_level * diver.deck.mods[mod]
    return price // 2 if diver.deck.profile.half_price_mods else price


def price(diver: Diver) -> int:
    """The book gives decks and interfaces no price."""
    mods = sum(mod_price(diver, mod) for mod in diver.deck.mods)
    return mods + sum(map(program_price, diver.programs.values()))


def slots_used(diver: Diver) -> int:
    profiles = (program.profile for program in diver.programs.values())
    return sum(not (isinstance(profile, Passive) and profile.cosmetic) for profile in profiles)


def faults(dive: Dive, diver: Diver) -> Iterator[str]:
    """What makes a loadout impossible. Illegal software is only a crime."""
    if (used := slots_used(diver)) > (storage := sheet.storage(diver).value):
        yield f"Each program takes a slot: that is {used}, and the deck's Storage is {storage}."
    forms = []
    for program in diver.programs.values():
        ranks = program.profile.ranks
        if program.rank not in ranks:
            span = f"Ranks {ranks[0]} to {ranks[-1]}" if len(ranks) > 1 else f"Rank {ranks[0]}"
            yield f"{program.name} comes only in {span}."
        if isinstance(program.profile, Passive):
            if program.kind in forms:
                yield f"A deck runs one of each form, and {program.name} is a second."
            forms.append(program.kind)
    for id, level in diver.deck.mods.items():
        mod = DECK_MODS[id]
        if not mod.lowest <= level <= mod.highest:
            span = f"{mod.lowest} to {mod.highest}" if mod.lowest < mod.highest else str(mod.lowest)
            yield f"{mod.name} comes only in Tech Level {span}."
    slot = diver.deck.profile.ai_slot
    if diver.deck.mods.get("ai-co-processor", 0) > slot:
        yield f"A co-processor needs an AI slot of its own Tech Level, and this deck's is {slot}."
    yield from host_faults(dive, diver.ai_of)


def host_faults(dive: Dive, host_id: str) -> Iterator[str]:
    host = dive.divers.get(host_id)
    if host and "ai-co-processor" not in host.deck.mods:
        yield f"An AI needs an AI Avatar Co-Processor in {host.name}'s deck."


def _rivals_of(diver: Diver, program: Program) -> list[Program]:
    """Those that it would replace, since one weapon is active, with one enchantment."""
    if not isinstance(program.profile, MeleeWeapon | Enchantment):
        return []
    others = (other for other in diver.programs.values() if other.id != program.id)
    return [other for other in others if type(other.profile) is type(program.profile)]


def plan_with(diver: Diver, program: Program, rank: int) -> dict[str, int]:
    """Next second's Ranks, with one changed."""
    plan = {id: other.planned for id, other in diver.programs.items()}
    if rank:
        plan |= {other.id: 0 for other in _rivals_of(diver, program)}
    return plan | {program.id: rank}


def plan_faults(dive: Dive, diver: Diver, plan: dict[str, int]) -> Iterator[str]:
    running = [diver.programs[id] for id, rank in plan.items() if rank]
    load = sum(sheet.draw(dive, program, plan[program.id]) for program in running)
    if load > (power := sheet.power(dive, diver).value):
        yield f"That would draw {load} Power, and the deck has {power}."
    for program in running:
        excludes = program.profile.excludes if isinstance(program.profile, Passive) else ""
        for other in running:
            if other.kind == excludes:
                yield f"{program.name} cannot run with {other.name}."


def all_faults(dive: Dive, diver: Diver) -> list[str]:
    """Of the loadout and of what is set to run."""
    plan = {id: program.planned for id, program in diver.programs.items()}
    return [*faults(dive, diver), *plan_faults(dive, diver, plan)]


def short_of_power(dive: Dive, diver: Diver, needed: int) -> Iterator[str]:
    if needed > (spare := max(0, sheet.spare_power(dive, diver))):
        yield f"That needs {needed} spare Power, and there is {spare}."


def highest_rank(dive: Dive, diver: Diver, program: Program) -> int:
    """A Lock stops movement programs. Under a Net the others run on, but none starts."""
    if not program.usable or (isinstance(program.profile, Movement) and dive.lock_on(diver)):
        return 0
    return program.running if diver.has("netted") else program.rank


def changes_at_once(dive: Dive, diver: Diver, program: Program, rank: int) -> bool:
    """In mid-second, Power can only go from defence to attack or movement (ruling actions)."""
    replaced = [other for other in _rivals_of(diver, program) if rank and other.running]
    freed = sum(sheet.draw(dive, each, each.running) for each in (program, *replaced))
    affordable = sheet.draw(dive, program, rank) <= freed + max(0, sheet.spare_power(dive, diver))
    if not affordable or rank > highest_rank(dive, diver, program):
        return False
    if not diver.turn.begun:
        return True
    if rank < program.running:
        return program.kind in SHELVES["defence"]
    return isinstance(program.profile, AttackSoftware | Movement) and not replaced


def set_power(dive: Dive, diver: Diver, program: Program, rank: int) -> None:
    at_once = changes_at_once(dive, diver, program, rank)
    for id, planned in plan_with(diver, program, rank).items():
        diver.programs[id].planned = planned
    if at_once:
        for other in _rivals_of(diver, program) if rank else ():
            other.running = 0
        program.running = rank
        keep_one_hp(dive, diver)


def take_up_plan(dive: Dive, diver: Diver) -> None:
    """The start of a second."""
    for program in diver.programs.values():
        planned = program.planned
        program.running = planned and min(planned, highest_rank(dive, diver, program))
    if diver.has("deck-stunned"):
        diver.session.on_lightcycle = False
    keep_one_hp(dive, diver)


def keep_one_hp(dive: Dive, diver: Diver) -> None:
    """Shrinking an Enlarged Form is never fatal, and regrowing it is no cure (ruling buffers)."""
    session = diver.session
    if not (diver.damage or session.form_damage):
        return
    if sheet.benefit(diver, lambda it: it.hp):
        diver.damage, session.form_damage = diver.damage + session.form_damage, 0
    spared = max(0, diver.damage - (sheet.most_hp(dive, diver) - 1))
    diver.damage -= spared
    session.form_damage += spared
