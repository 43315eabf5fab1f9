"""What sets a bomb off, and what each kind does (ruling bombs)."""

from nightdeck.engine.events import tell
from nightdeck.games.cyberdiving.catalog import TOUCH
from nightdeck.games.cyberdiving.charting import learn_corruption
from nightdeck.games.cyberdiving.combat import hitting
from nightdeck.games.cyberdiving.combat.absorption import Blow
from nightdeck.games.cyberdiving.combat.harm import hurt, is_standing, land, remove
from nightdeck.games.cyberdiving.deck import keep_one_hp
from nightdeck.games.cyberdiving.divers import Diver
from nightdeck.games.cyberdiving.figures import Bomb, Bot, Figure, Firewall, Ice, Trigger
from nightdeck.games.cyberdiving.rolls import SITE, dice, pick_at_random, say, throw
from nightdeck.games.cyberdiving.sight import sees, team_of, witnesses
from nightdeck.games.cyberdiving.site.plan import Spot
from nightdeck.games.cyberdiving.state import Dive
from nightdeck.names import slug

TN_PER_RANK = 3
MINE_ATTACK = 4
PURGE_PERCENT_PER_RANK = 20


async def spring(dive: Dive, trigger: Trigger, spot: Spot, *, by: Diver | None = None) -> None:
    """Set off the bombs that are waiting for this."""
    for bomb in list(dive.bombs.values()):
        if _waits_for(dive, bomb, trigger, spot) and (by is None or _is_meant_for(bomb, by)):
            await burst(dive, bomb)


def _is_meant_for(bomb: Bomb, diver: Diver) -> bool:
    """The one avatar that it names or, if it names none, any but its own crew's."""
    return slug(bomb.avatar) == slug(diver.name) if bomb.avatar else diver.team != bomb.team


async def spring_under(dive: Dive, waking: Ice) -> None:
    """A bomb on a sleeper goes off when that one wakes, and sleeps through its neighbours."""
    for bomb in list(dive.bombs.values()):
        host = dive.ice.get(bomb.on)
        if host and host.state == "dormant":
            due = host is waking and not bomb.bursts
        else:
            due = _waits_for(dive, bomb, "ice-activates", waking.at)
        if due:
            await burst(dive, bomb)


def _waits_for(dive: Dive, bomb: Bomb, trigger: Trigger, spot: Spot) -> bool:
    return bomb.trigger == trigger and not bomb.bursts and dive.within(TOUCH, bomb.at, spot)


async def tick(dive: Dive) -> None:
    for bomb in list(dive.bombs.values()):
        if bomb.bursts:
            due = bomb.last_burst < dive.second
        else:
            due = bomb.trigger == "timer" and dive.second >= bomb.planted + bomb.fuse
        if due:
            await burst(dive, bomb)


async def burst(dive: Dive, bomb: Bomb) -> None:
    """One second's worth of a bomb, which for most is all of it."""
    if not is_standing(dive, bomb):
        return
    profile = bomb.profile
    if not bomb.bursts:
        bomb.secret = False
        tell(witnesses(dive, bomb), lambda: f"{bomb.name} goes off.")
    bomb.bursts, bomb.last_burst = bomb.bursts + 1, dive.second
    if not profile.lingers or bomb.bursts >= bomb.rank:
        remove(dive, bomb)
    if profile.damage:
        await (_shoot if profile.shoots else _blast)(dive, bomb)
    if profile.wipes:
        for diver in _caught(dive, bomb):
            if isinstance(diver, Diver):
                await _wipe(dive, bomb, diver)
    if profile.cracks and (firewall := dive.firewalls.get(bomb.on)):
        await _crack(dive, bomb, firewall)
    if profile.nukes:
        await _cascade(dive, bomb)


def _caught(dive: Dive, bomb: Bomb) -> list[Figure]:
    """Nearest first. With no radius, a bomb hits only what it is planted on."""
    if not bomb.profile.radius:
        return [target] if (target := dive.figure(bomb.on)) else []
    feet = dive.around(bomb.at, bomb.profile.radius).feet
    caught = [f for f in dive.figures() if f.at in feet and f is not bomb and is_standing(dive, f)]
    return sorted(caught, key=lambda figure: feet[figure.at])


async def _damage(dive: Dive, bomb: Bomb, *, in_secret: bool = False) -> int:
    check = dice(bomb.profile.name, bomb.profile.damage, times=bomb.rank, name="bomb")
    multiplies = bomb.profile.aimed and dive.reads("bombs", "gm-multiplier")
    multiplier = dive.house.location_multiplier if multiplies else 1
    return await throw(dive, SITE if in_secret else dive.divers[bomb.owner], check) * multiplier


async def _blast(dive: Dive, bomb: Bomb) -> None:
    profile, amount = bomb.profile, await _damage(dive, bomb)
    for figure in _caught(dive, bomb):
        # A subdual blast is for avatars and ICE. The Cracker's own firewall takes it too.
        if profile.subdual and not (isinstance(figure, Diver | Ice | Bot) or figure.id == bomb.on):
            continue
        dodged = await _dodges(dive, figure, bomb)
        if not (dodged and profile.dodge == "avoids"):
            await hurt(dive, figure, _blow(bomb, amount // 2 if dodged else amount))


def _blow(bomb: Bomb, amount: int) -> Blow:
    return Blow(amount, bomb, subdual=bomb.profile.subdual, overflows=bomb.profile.nukes)


async def _dodges(dive: Dive, figure: Figure, bomb: Bomb) -> bool:
    allowed = bomb.profile.dodge != "no" and is_standing(dive, figure)
    return allowed and await hitting.dodges_blast(dive, figure, difficulty(bomb))


def difficulty(bomb: Bomb) -> int:
    """Of dodging it, and of disarming it."""
    return TN_PER_RANK * bomb.rank


async def _shoot(dive: Dive, bomb: Bomb) -> None:
    def is_quarry(figure: Figure) -> bool:
        if isinstance(figure, Ice):
            return bomb.quarry != "avatars" and figure.awake and bool(figure.profile.hp)
        avatar = isinstance(figure, Diver | Bot) and team_of(dive, figure) != bomb.team
        return avatar and bomb.quarry != "ice"

    if target := next(filter(is_quarry, _caught(dive, bomb)), None):
        terms = [(bomb.name, bomb.rank + MINE_ATTACK)]
        if (await hitting.attack(dive, bomb, target, terms, what="fires at")).hits:
            # Its owner's roll would tell them that something is there.
            amount = await _damage(dive, bomb, in_secret=not sees(dive, bomb.team, target))
            await land(dive, target, _blow(bomb, amount))


async def _wipe(dive: Dive, bomb: Bomb, diver: Diver) -> None:
    diver.interrupt()
    if await _dodges(dive, diver, bomb):
        return
    percent = await throw(dive, SITE, dice("Percent wiped", "1d20", times=bomb.rank))
    stored = [program for program in diver.programs.values() if program.usable]
    for _ in range(len(stored) * min(100, percent) // 100):
        program = stored.pop(await pick_at_random(dive, "Wiped", [p.name for p in stored]))
        program.wiped, program.running, program.planned = True, 0, 0
        say(dive, diver, lambda: f"{diver.name}'s {program.name} dissolves.")
    keep_one_hp(dive, diver)
    diver.session.on_lightcycle &= diver.stored("lightcycle") is not None


async def _crack(dive: Dive, bomb: Bomb, firewall: Firewall) -> None:
    firewall.levels_lost = min(firewall.level, firewall.levels_lost + bomb.rank)
    if firewall.id in (levels := dive.crews[bomb.team].levels):
        levels[firewall.id] = firewall.scanning_level
    owner = dive.divers[bomb.owner]
    say(dive, owner, lambda: f"{firewall.name} is weakened.")
    if await throw(dive, owner, dice("Purge", "1d100")) <= PURGE_PERCENT_PER_RANK * bomb.rank:
        dive.site.links[firewall.link].log.clear()
        say(dive, owner, lambda: "Its log is purged.")


async def _cascade(dive: Dive, bomb: Bomb) -> None:
    dive.corrupted.append((bomb.at, bomb.profile.radius))
    owner = dive.divers[bomb.owner]
    learn_corruption(dive.crew(owner), bomb.at)
    amount = await throw(dive, owner, dice("Null cascade", "1d10", times=bomb.rank))
    for firewall in dive.firewalls.values():
        await hurt(dive, firewall, Blow(amount, bomb))
