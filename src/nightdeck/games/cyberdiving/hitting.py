"""Whether an attack lands: Dodge, WIL saves, and what ICE adds to its rolls."""

from collections.abc import Sequence

from nightdeck.engine.state import Piece
from nightdeck.engine.sums import Term, added_up
from nightdeck.games.cyberdiving import sheet
from nightdeck.games.cyberdiving.checks import (
    Contest,
    D20Check,
    FixedDodge,
    RollHigh,
    dodge_check,
    veiled,
)
from nightdeck.games.cyberdiving.divers import Diver
from nightdeck.games.cyberdiving.figures import Bot, Figure, Ice
from nightdeck.games.cyberdiving.rolls import dice, passes, say, throw
from nightdeck.games.cyberdiving.sight import is_hidden, report, reveal, team_of
from nightdeck.games.cyberdiving.software import MeleeWeapon
from nightdeck.games.cyberdiving.state import Dive

BOT_DODGE, BOT_SAVE = 10, 2
ICE_SAVES = {"base": 2, "greater": 4, "epic": 6}
TAG, SLOWED_SITE, HOG_RADIUS = 2, 2, 20
ALWAYS = 99
"""The margin of a hit that needs no roll."""


def on_ice_rolls(dive: Dive) -> list[Term]:
    return [("Slowed site", -SLOWED_SITE)] if "processing-node" in dive.alarm.lost else []


def tag_bonus(dive: Dive, ice: Ice, target: Figure | None) -> int:
    shared = not ice.profile.tags and "security-hub" not in dive.alarm.lost
    return TAG if target and target.has("tagged") and shared else 0


def _against(dive: Dive, ice: Ice, target: Figure | None) -> list[Term]:
    """What counts for both its Perception and its Attack."""
    hogs = (bot for bot in dive.bots.values() if bot.attached_to)
    return [
        *on_ice_rolls(dive),
        ("Probe's tag", tag_bonus(dive, ice, target)),
        *(("Memory Hog", -hog.rank) for hog in hogs if dive.within(HOG_RADIUS, hog.at, ice.at)),
    ]


def base_perception(ice: Ice) -> int:
    """A Zapper has none printed (ruling ice-attack)."""
    return ice.profile.perception or ice.profile.dodge + 2


def ice_perception(dive: Dive, ice: Ice, diver: Diver) -> list[Term]:
    counts_twice = not dive.reads("add-ons", "once")
    return [
        ("Perception", base_perception(ice)),
        *_against(dive, ice, diver),
        ("Dimmed", -ice.amount("dimmed")),
        ("Ghost Bot", -sheet.bot_rank(dive, diver, "ghost-bot")),
        ("Micro-Form", -sheet.benefit(diver, lambda it: it.hard_to_see) * counts_twice),
    ]


def ice_attack(dive: Dive, ice: Ice, target: Figure | None = None) -> list[Term]:
    from_dodge = dive.reads("ice-attack", "dodge-plus-two")
    attack = ice.profile.dodge + 2 if from_dodge else base_perception(ice)
    return [("Attack", attack), *_against(dive, ice, target)]


def ice_initiative(dive: Dive, figure: Figure) -> list[Term]:
    slowed = on_ice_rolls(dive) if isinstance(figure, Ice) else []
    return [("Bonus", dive.house.ice_initiative), *slowed]


def fixed_dodge(figure: Figure) -> int | None:
    """None for what is hit without a roll."""
    if isinstance(figure, Bot):
        return BOT_DODGE - figure.amount("frozen")
    if isinstance(figure, Ice) and figure.awake and figure.profile.dodge:
        return figure.profile.dodge - figure.amount("frozen")
    return None


def dodge_terms(dive: Dive, diver: Diver, *, against_ice: bool) -> list[Term]:
    dodge = sheet.dodge(dive, diver, against_ice=against_ice)
    return [*dodge.counted, *sheet.on_every_roll(diver)]


def can_dodge(dive: Dive, target: Figure, attacker: Figure | None = None) -> bool:
    if not isinstance(target, Diver):
        return fixed_dodge(target) is not None
    if isinstance(attacker, Ice) and attacker.profile.ignores == "everything":
        return False
    hostile = attacker is not None and team_of(dive, attacker) != target.team
    unaware = attacker is not None and hostile and is_hidden(dive, target.team, attacker)
    return not (unaware or target.has("netted") or target.session.unconscious)


def grip(target: Figure) -> Term:
    return "Gripped", target.amount("gripped")


def come_under_attack(dive: Dive, target: Figure, attacker: Figure | None) -> None:
    """Attacking shows the attacker to its target, with no flag (ruling ice-stealth)."""
    target.shed("gripped")
    if isinstance(target, Diver):
        target.turn.was_attacked = True
        target.interrupt()
    if attacker is None:
        return
    reveal(dive, attacker, team_of(dive, target))
    if isinstance(target, Ice) and target.awake and isinstance(attacker, Diver | Bot):
        target.backed_off |= target.profile.backs_off == "when-attacked"
        if target.profile.perceives and attacker.id not in target.detected:
            target.detected.append(attacker.id)
            target.state = "search"


async def attack(
    dive: Dive, by: Piece, target: Figure, terms: Sequence[Term], *, what: str = "attacks"
) -> int:
    """An attack by anything but a diver. Returns by how much it hits; below 0 is a miss."""
    attacker = by if isinstance(by, Figure) else None
    dodges, terms = can_dodge(dive, target, attacker), [*terms, grip(target)]
    come_under_attack(dive, target, attacker)
    if attacker:
        report(dive, target, f"{by.name} {what} {target.name}.", attacker)
    if not dodges:
        return ALWAYS
    total = await throw(dive, by, dice("Attack", "1d20", *terms))
    return await margin(dive, total, target, from_ice=isinstance(by, Ice))


async def margin(dive: Dive, total: int, target: Figure, *, from_ice: bool) -> int:
    """By how much an attack's total gets past a target's Dodge."""
    if not isinstance(target, Diver):
        dodge = fixed_dodge(target)
        by = ALWAYS if dodge is None else total - dodge
        if by < 0:
            report(dive, target, f"{target.name} is missed.")
        return by
    check = dodge_check(dive.rulings, *dodge_terms(dive, target, against_ice=from_ice), attack=0)
    if isinstance(check, FixedDodge):
        result = check.against(total)
        say(dive, target, f"{target.name}'s Dodge: {check.describe(result)}.")
        return result.against - result.total
    result = await throw(dive, target, check.facing(total))
    return result.against - result.total - 1


def attack_check(
    dive: Dive, diver: Diver, target: Figure, title: str, *terms: Term
) -> D20Check | None:
    """A diver's attack roll, or none if the target has no Dodge."""
    terms = (*terms, *sheet.on_every_roll(diver), grip(target))
    if isinstance(target, Diver):
        dodge: int | None = added_up(dodge_terms(dive, target, against_ice=False))
        opposed = not dive.reads("dodge", "fixed")
    else:
        dodge, opposed = fixed_dodge(target), dive.reads("dodge", "rolled")
    if dodge is None:
        return None

    def against(dodge: int) -> D20Check:
        if opposed:
            return Contest("attack", title, terms, dodge, diver_wins_ties=False)
        return RollHigh("attack", title, terms, dodge)

    if isinstance(target, Bot) or (
        isinstance(target, Ice) and target.id in dive.crew(diver).scanned
    ):
        return against(dodge)
    return veiled(against(dodge), {f"Against Dodge {n}": against(n) for n in (10, 15, 20)})


async def diver_hits(dive: Dive, diver: Diver, target: Figure, check: D20Check | None) -> bool:
    dodges = can_dodge(dive, target, diver)
    come_under_attack(dive, target, diver)
    if check is None or not dodges:
        return True
    if isinstance(target, Diver):
        total = await throw(dive, diver, dice(check.title, "1d20", *check.modifiers), chosen=True)
        hit = await margin(dive, total, target, from_ice=False) >= 0
        say(dive, diver, f"{target.name} {'is hit' if hit else 'dodges'}.")
        return hit
    return await passes(dive, diver, check, chosen=True)


def deflects(dive: Dive, target: Figure) -> bool:
    """A Combat Staff turns aside the first melee hit of each second."""
    if not isinstance(target, Diver) or target.session.unconscious:
        return False
    staff = any(weapon.deflects for _, weapon, _ in target.running(MeleeWeapon))
    if deflected := staff and target.turn.first("deflected"):
        report(dive, target, f"{target.name} turns the blow aside.")
    return deflected


async def saves(dive: Dive, figure: Figure, target_number: int) -> bool:
    """A WIL save. What has no will is not affected (ruling checks)."""
    match figure:
        case Diver():
            terms = [sheet.bonus(dive, figure, "wil"), *sheet.on_every_roll(figure)]
        case Ice():
            terms = [("Tier", ICE_SAVES[figure.profile.tier]), *on_ice_rolls(dive)]
        case Bot():
            terms = [("Bot", BOT_SAVE)]
        case _:
            return True
    return await passes(dive, figure, RollHigh("save", "WIL save", tuple(terms), target_number))


async def dodges_blast(dive: Dive, figure: Figure, target_number: int) -> bool:
    if not can_dodge(dive, figure):
        return False
    if not isinstance(figure, Diver):
        return (fixed_dodge(figure) or 0) >= target_number
    terms = dodge_terms(dive, figure, against_ice=False)
    if dive.reads("dodge", "fixed"):
        return added_up(terms) >= target_number
    return await passes(dive, figure, RollHigh("dodge", "Dodge", tuple(terms), target_number))
