"""What each of a diver's bots does with its turn (ruling bots)."""

from collections.abc import Iterable
from typing import TypeVar

from nightdeck.games.cyberdiving import hitting
from nightdeck.games.cyberdiving.catalog import TOUCH
from nightdeck.games.cyberdiving.data_rooms import copy_packet, is_open
from nightdeck.games.cyberdiving.figures import Bot, Figure, Firewall, SystemObject
from nightdeck.games.cyberdiving.harm import Blow, heal, is_standing, land, remove
from nightdeck.games.cyberdiving.ice import moving
from nightdeck.games.cyberdiving.rolls import dice, throw
from nightdeck.games.cyberdiving.sight import report, seen_by, sees, team_of
from nightdeck.games.cyberdiving.state import Dive

F = TypeVar("F", bound=Figure)
DECOY_FEET = 30


async def take_turn(dive: Dive, bot: Bot) -> None:
    owner, steps = dive.divers[bot.owner], moving.steps_of(bot) * ("move" not in dive.spent)
    if (target := _errand(dive, bot)) is None:
        # Its owner's deck runs it, so it comes along wherever they go.
        if owner.exposed and not moving.way_to(dive, bot, owner.at):
            bot.at = owner.at
        await moving.close_on(
            dive, bot, owner, DECOY_FEET if bot.kind == "ghost-bot" else TOUCH, steps
        )
        return
    able = not (bot.actions_lost(dive.second) or "attack" in dive.spent)
    if await moving.close_on(dive, bot, target, TOUCH, steps) and able:
        await work_on(dive, bot, target)


def _errand(dive: Dive, bot: Bot) -> Figure | None:
    team = team_of(dive, bot)
    if bot.profile.fights:
        hunted = (ice for ice in dive.awake if bot.quarry in (None, ice.profile.family))
        return _nearest(dive, bot, (i for i in hunted if i.profile.hp and sees(dive, team, i)))
    if bot.kind == "repair-bot":
        hurt = (f for f in seen_by(dive, team) if f.damage and is_standing(dive, f))
        friends = (
            f for f in hurt if team_of(dive, f) == team or isinstance(f, SystemObject | Firewall)
        )
        return _nearest(dive, bot, friends)
    if bot.kind == "memory-hog":
        stores = (
            f for f in dive.objects.values() if f.data and not f.ruined and sees(dive, team, f)
        )
        return dive.objects.get(bot.attached_to) or _nearest(dive, bot, stores)
    return None


def _nearest(dive: Dive, bot: Bot, figures: Iterable[F]) -> F | None:
    ways = ((moving.way_to(dive, bot, figure.at), figure) for figure in figures)
    reachable = [(way.feet[bot.at], figure) for way, figure in ways if way]
    return min(reachable, key=lambda pair: pair[0])[1] if reachable else None


async def work_on(dive: Dive, bot: Bot, target: Figure) -> None:
    owner = dive.divers[bot.owner]
    if bot.profile.fights:
        await _attack(dive, bot, target)
    elif bot.kind == "repair-bot":
        heal(dive, target, await throw(dive, owner, dice(bot.profile.name, "1d6", times=bot.rank)))
    elif isinstance(target, SystemObject):
        if not bot.attached_to:
            report(dive, bot, f"{bot.name} latches on to {target.name}.", target)
        bot.attached_to = target.id
        if is_open(dive, owner, target):
            copy_packet(dive, owner, target)


async def _attack(dive: Dive, bot: Bot, target: Figure) -> None:
    owner, profile = dive.divers[bot.owner], bot.profile
    terms = [(profile.name, profile.attack + profile.attack_per_rank * bot.rank)]
    if await hitting.attack(dive, bot, target, terms) < 0:
        return
    damage = await throw(dive, owner, dice(profile.name, "1d6", times=bot.rank, name="bot-damage"))
    await land(dive, target, Blow(damage, bot))
    if bot.kind == "crash-bot" and is_standing(dive, bot):
        report(dive, bot, f"{bot.name} is spent.")
        remove(dive, bot)
        if program := owner.programs.get(bot.program):
            program.spent = True
