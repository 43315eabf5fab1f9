"""A diver's derived numbers, each with what it is made of."""

from collections.abc import Callable
from typing import Literal

from nightdeck.engine.sums import Sum, Term
from nightdeck.games.cyberdiving.catalog import OBJECTS, TOUCH
from nightdeck.games.cyberdiving.checks import dodge_terms, stat_bonus
from nightdeck.games.cyberdiving.divers import Derived, Diver
from nightdeck.games.cyberdiving.figures import (
    HP_PER_RANK,
    Bomb,
    Bot,
    Figure,
    Firewall,
    Ice,
    Lock,
    SystemObject,
)
from nightdeck.games.cyberdiving.gear import Program
from nightdeck.games.cyberdiving.site.plan import Spot
from nightdeck.games.cyberdiving.software import AttackSoftware, MeleeWeapon, Movement, Passive
from nightdeck.games.cyberdiving.state import Dive

Skill = Literal["cyberdiving", "hacking", "melee", "ranged", "stealth"]
SKILLS: dict[Skill, tuple[str, str]] = {
    "cyberdiving": ("Cyberdiving", "int"),
    "hacking": ("VR Hacking", "int"),
    "melee": ("VR Melee", "wil"),
    "ranged": ("VR Ranged", "dex"),
    "stealth": ("Cyberstealth", "dex"),
}
TOXIN = 2
LIGHTCYCLE_DODGE = 2
NO_FLY_FROM = 2


def stat(dive: Dive, diver: Diver, name: str) -> int:
    """A stat as it is in cyberspace (ruling interface-mods)."""
    interface = diver.interface.profile
    if dive.reads("interface-mods", "ref-and-perception"):
        changes = {"ref": interface.wil}
    else:
        changes = {"wil": interface.wil, "dex": interface.dex}
    changes["int"] = -diver.int_lost
    score: int = getattr(diver.stats, name)
    return max(1, score + changes.get(name, 0))


def bonus(dive: Dive, diver: Diver, name: str) -> Term:
    return f"{name.upper()} bonus", stat_bonus(dive.rulings, stat(dive, diver, name))


def skill(dive: Dive, diver: Diver, id: Skill) -> Term:
    """A skill includes its stat, so it moves with it."""
    name, its_stat = SKILLS[id]
    moved = stat(dive, diver, its_stat) - getattr(diver.stats, its_stat)
    return name, getattr(diver.skills, id) + moved


def on_every_roll(diver: Diver) -> list[Term]:
    return [("Toxin", -TOXIN)] if diver.has("toxin") else []


def benefits(diver: Diver, per_rank: Callable[[Passive], int]) -> list[Term]:
    """What running defences and add-ons give of one thing."""
    running = diver.running(Passive)
    return [(program.name, per_rank(it) * rank) for program, it, rank in running if per_rank(it)]


def benefit(diver: Diver, per_rank: Callable[[Passive], int]) -> int:
    return sum([per_rank(it) * rank for _, it, rank in diver.running(Passive)])


def may_fly(dive: Dive, diver: Diver, *spots: Spot) -> bool:
    layers = map(dive.site.layer_of, spots)
    return all(layer.number < NO_FLY_FROM or diver.truly_holds(layer.tier) for layer in layers)


def runs_flight(diver: Diver) -> bool:
    return any(program.flies for _, program, _ in diver.running(Movement))


def can(dive: Dive, diver: Diver, ability: Callable[[Movement], bool], *spots: Spot) -> bool:
    """Flight does nothing where it is forbidden (ruling layers)."""
    able = (program for _, program, _ in diver.running(Movement) if ability(program))
    return any(not program.flies or may_fly(dive, diver, *spots) for program in able)


def bot_rank(dive: Dive, diver: Diver, kind: str) -> int:
    return sum(
        [bot.rank for bot in dive.bots.values() if bot.owner == diver.id and bot.kind == kind]
    )


def floors_under(dive: Dive, diver: Diver) -> list[Ice]:
    """The Sticky Floors and Tar Pits that they are standing in."""
    if not (dive.floors and diver.exposed):
        return []
    floors = [ice for ice in dive.floors if dive.within(TOUCH, diver.at, ice.at)]
    return [] if floors and can(dive, diver, lambda it: it.hovers, diver.at) else floors


def stickiness(dive: Dive, diver: Diver) -> list[Term]:
    return [(ice.look, -ice.profile.penalty) for ice in floors_under(dive, diver)]


def _derived(diver: Diver, name: Derived, *terms: Term) -> Sum:
    return Sum.of(terms, diver.overrides.get(name))


def avatar_hp(dive: Dive, diver: Diver) -> Sum:
    wil = stat(dive, diver, "wil")
    plus_five = dive.reads("avatar-hp", "plus-five")
    base = ("from WIL + 5", wil + 5) if plus_five else ("from WIL x 5", wil * 5)
    # A form keeps its size while it is suppressed, or being stunned could be fatal.
    extra = [
        (program.name, form.hp * program.running)
        for program in diver.programs.values()
        if program.running and isinstance(form := program.profile, Passive) and form.hp
    ]
    return _derived(diver, "hp", base, *extra)


def hardware_firewall(diver: Diver) -> int:
    return max(diver.deck.profile.firewall, diver.deck.mods.get("hardware-firewall", 0))


def dodge(dive: Dive, diver: Diver, *, against_ice: bool = True) -> Sum:
    firewalled = against_ice and not dive.reads("deck-features", "damage")
    riding = diver.session.on_lightcycle and diver.moving
    return _derived(
        diver,
        "dodge",
        *dodge_terms(dive.rulings, skill(dive, diver, "cyberdiving")[1], stat(dive, diver, "wil")),
        ("Hardware Firewall", hardware_firewall(diver) * firewalled),
        *((program.name, weapon.dodge) for program, weapon, _ in diver.running(MeleeWeapon)),
        *benefits(diver, lambda it: it.dodge),
        ("Lightcycle", LIGHTCYCLE_DODGE * riding),
        ("Frozen", -diver.amount("frozen")),
        *stickiness(dive, diver),
    )


def perception(dive: Dive, diver: Diver) -> Sum:
    sharpened = dive.reads("interface-mods", "ref-and-perception")
    return _derived(
        diver,
        "perception",
        skill(dive, diver, "cyberdiving"),
        ("Interface", diver.interface.profile.dex * sharpened),
        *benefits(diver, lambda it: it.perception),
        ("Dimmed", -diver.amount("dimmed")),
    )


def initiative(dive: Dive, diver: Diver) -> Sum:
    deck = diver.deck.profile
    level = deck.ai_slot or (0 if dive.reads("deck-tl", "zero") else deck.tech_level)
    return _derived(
        diver,
        "initiative",
        bonus(dive, diver, "ref"),
        ("Deck Tech Level", level),
        ("Hardwired Cortex", diver.interface.profile.initiative),
        ("Overclocking", diver.deck.mods.get("overclocking", 0)),
    )


def _co_processor(dive: Dive, diver: Diver) -> int:
    """The Tech Level that an AI runs at. A person's is 0."""
    host = dive.divers.get(diver.ai_of)
    return host.deck.mods.get("ai-co-processor", 0) if host else 0


def actions(dive: Dive, diver: Diver) -> Sum:
    level = _co_processor(dive, diver) or diver.interface.profile.tech_level
    return _derived(diver, "actions", (f"from Tech Level {level}", (level + 1) // 2))


def power(dive: Dive, diver: Diver) -> Sum:
    if diver.ai_of:
        return _derived(diver, "power", ("Co-processor", 2 * _co_processor(dive, diver)))
    return _derived(diver, "power", ("Deck", diver.deck.profile.power))


def storage(diver: Diver) -> Sum:
    upgrades = int("memory-upgrades" in diver.deck.mods)
    deck = diver.deck.profile.storage
    return _derived(diver, "storage", ("Deck", deck), ("Memory Upgrades", upgrades))


def weapons_draw_power(dive: Dive) -> bool:
    return dive.reads("weapon-power", "costs-rank")


def draw(dive: Dive, program: Program, rank: int) -> int:
    return program.draw(rank, weapons_draw_power=weapons_draw_power(dive))


def spare_power(dive: Dive, diver: Diver) -> int:
    load = sum(draw(dive, p, p.running) for p in diver.programs.values() if p.running)
    return power(dive, diver).value - load - diver.turn.spike


def is_sustained(program: Program) -> bool:
    """It runs for as long as it is switched on, and not once."""
    match program.profile:
        case Passive() as form:
            return not form.cosmetic
        case Movement() as it:
            return it.climbs or it.jumps or it.hovers or it.flies
    return isinstance(program.profile, AttackSoftware)


def most_hp(dive: Dive, figure: Figure) -> int:
    """0 for what cannot be destroyed."""
    match figure:
        case Diver():
            return max(1, avatar_hp(dive, figure).value)
        case Ice():
            return figure.profile.hp
        case Bot() | Bomb():
            return HP_PER_RANK * figure.rank
        case SystemObject() | Firewall():
            return OBJECTS[figure.kind].hp
    assert isinstance(figure, Lock)
    return figure.hp


def hp_left(dive: Dive, figure: Figure) -> int:
    return max(0, most_hp(dive, figure) - figure.damage)
