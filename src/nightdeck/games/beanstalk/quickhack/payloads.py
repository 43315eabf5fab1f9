"""The Quickhack talents whose effect is not a weapon quality."""

from collections.abc import Awaitable, Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from nightdeck.engine.events import tell
from nightdeck.engine.requests import Option, ask, pick
from nightdeck.games.beanstalk.catalog import INJURIES
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.checks import opposition, skill_check
from nightdeck.games.beanstalk.combat.afflictions import for_rounds
from nightdeck.games.beanstalk.combat.attack_check import ATTACK
from nightdeck.games.beanstalk.combat.moving import Move
from nightdeck.games.beanstalk.effects import Effect, Modifier
from nightdeck.games.beanstalk.gear.belongings import Belonging, damage, damageable
from nightdeck.games.beanstalk.quickhack import awareness, lasting
from nightdeck.games.beanstalk.quickhack.decks import PAYLOADS
from nightdeck.games.beanstalk.quickhack.puppet import strings
from nightdeck.games.beanstalk.spends import narrate, roll_symbols
from nightdeck.games.beanstalk.timers import end_of_next_turn
from nightdeck.names import counted

if TYPE_CHECKING:
    from nightdeck.games.beanstalk.quickhack.hack import Hack

Deliver = Callable[[], Awaitable[None] | None]


def on_offer(hack: "Hack") -> Iterator[tuple[str, str, Deliver]]:
    """Each one that the hacker has and that could do something: its id, what it does, and how."""
    target, ratings = hack.target, hack.ratings
    if accurate := ratings.get("expose"):
        rounds = PAYLOADS["expose"].rounds + hack.weapon.rating("buffer")
        label = f"attacks on them are Accurate {accurate} for {counted(rounds, 'round')}"
        yield "expose", label, partial(_expose, target, accurate, rounds)
    if "forget" in ratings:
        yield "forget", "they forget a failed check of last round", partial(_forget, hack)
    if "lure" in ratings and _paths(hack):
        yield "lure", "they move where you choose", partial(_lure, hack)
    if "break-cyberware" in ratings:
        yield "break-cyberware", "damage an implant", partial(_break_cyberware, hack)
    if "pain-override" in ratings and lasting.painful_injuries(target):
        yield "pain-override", "they can ignore a Critical Injury", partial(_override_pain, hack)
    if "false-memory" in ratings:
        yield "false-memory", "rewrite one detail", partial(_false_memory, hack)
    if "puppet" in ratings and not target.has("puppet"):
        yield "puppet", "you dictate their next turn", partial(_puppet, target, hack.attacker)
    if "system-reset" in ratings:
        shut_down = partial(lasting.shut_down, target, hack.attacker)
        yield "system-reset", "they fall unconscious", shut_down


def _expose(target: Character, accurate: int, rounds: int) -> None:
    glitch = Effect("Glitching", dice=Modifier(boost=accurate), on=[ATTACK, "quickhack"])
    glitch.incoming, glitch.timer = True, for_rounds(target, rounds)
    target.effects.append(glitch)


async def _forget(hack: "Hack") -> None:
    said = await narrate(hack.attacker, "Which failed check is forgotten?")
    tell(hack.audience, lambda: f"{hack.target.name} forgets: {said or 'a failed check.'}")


def _paths(hack: "Hack") -> list[Move]:
    scene, target = hack.scene, hack.target
    moves = () if target.has("immobilized") else Move.options(scene, target.id)
    return [move for move in moves if not any(move.rule_objections(scene, target))]


async def _lure(hack: "Hack") -> None:
    scene, target = hack.scene, hack.target
    for _ in range(hack.ratings["lure"]):
        if paths := [(Option(f"{m.way}-{m.target}", m.label(scene)), m) for m in _paths(hack)]:
            move = await pick(hack.attacker, "lure", f"Where does {target.name} go?", paths)
            target.lose_aim()
            await move.resolve(scene, target)


def cyberware(target: Character) -> list[Belonging]:
    return [each for each in damageable(target) if each.implanted]


async def _break_cyberware(hack: "Hack") -> None:
    """What they have implanted is shown only once this is paid for."""
    if implants := [(Option(each.id, each.name), each) for each in cyberware(hack.target)]:
        implant = await pick(hack.attacker, "implant", "Which implant?", implants)
        damage(hack.target, implant, hack.ratings["break-cyberware"])


async def _override_pain(hack: "Hack") -> None:
    injuries = [(Option(id, INJURIES[id].name), id) for id in lasting.painful_injuries(hack.target)]
    injury = await pick(hack.attacker, "injury", "Which injury?", injuries)
    lasting.override_pain(hack.target, injury)


async def _false_memory(hack: "Hack") -> None:
    scene, hacker, target = hack.scene, hack.attacker, hack.target
    details = [Option("write", "The new detail", takes_note=True)]
    if hack.alerted or awareness.has_noticed(target, hacker):
        details.insert(0, Option("unnoticed", "That they were never hacked"))
    detail = await ask(hacker, "memory", f"What does {target.name} now remember?", details)
    if scene.switched("false-memory") or await _overcomes_discipline(hack):
        if detail.id == "unnoticed":
            hack.alerted = False
            awareness.forget(target, hacker)
        told = detail.note or "nothing amiss."
        tell(hack.audience, lambda: f"{target.name} now remembers: {told}")
    else:
        tell(hack.audience, lambda: f"{target.name}'s memory holds.")


async def _overcomes_discipline(hack: "Hack") -> bool:
    scene, hacker = hack.scene, hack.attacker
    discipline = opposition(scene, hack.target, "discipline")
    check = skill_check(scene, hacker, "hacking", discipline, title="False Memory")
    symbols = await roll_symbols(scene, hacker, check, hack.audience)
    await symbols.spend(lambda: hack.table_spends(symbols))
    return symbols.result.passed


def _puppet(target: Character, hacker: Character) -> None:
    control = strings(hacker)
    control.timer = end_of_next_turn(target)
    target.effects.append(control)
