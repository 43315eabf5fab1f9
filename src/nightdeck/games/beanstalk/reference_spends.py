"""The tables of spends for the reference, read off the menus that a roll offers.

A menu lists only what could be bought just then, so these stage a moment when all of it could.
"""

from collections.abc import Iterable

from nightdeck.content.scenarios import read_shipped
from nightdeck.engine.events import EVERYONE
from nightdeck.engine.topics import Rows
from nightdeck.games.beanstalk.characters import Character, Turn
from nightdeck.games.beanstalk.combat.strike import Strike
from nightdeck.games.beanstalk.dice import Result
from nightdeck.games.beanstalk.effects import Effect
from nightdeck.games.beanstalk.gear.catalog import WeaponProfile
from nightdeck.games.beanstalk.gear.state import make_weapon
from nightdeck.games.beanstalk.network.spends import runner_spends, sysop_spends
from nightdeck.games.beanstalk.network.state import Run
from nightdeck.games.beanstalk.social.menu import social_spends
from nightdeck.games.beanstalk.spends import Spend, Symbols, general_spends
from nightdeck.games.beanstalk.state import Scene

_SOME_OF_EACH = Result(success=1, triumph=1, despair=1)


def spend_tables() -> dict[str, Rows]:
    _, scene = read_shipped("beanstalk/first-night")
    roller = next(c for c in scene.characters.values() if c.side == "party" and c.rig)
    roller.name, roller.strain, roller.turn = "The roller", 1, Turn()
    roller.effects.append(Effect("In cover", "in-cover"))

    symbols = Symbols(scene, roller, _SOME_OF_EACH, EVERYONE)

    system = next(iter(scene.systems.values()))
    run = system.runs[roller.id] = Run(inside=True, mapped=True)
    as_runner = list(runner_spends(symbols, system))
    run.noticed = True
    as_sysop = list(sysop_spends(symbols, system))
    run.back_door = True
    as_sysop += sysop_spends(symbols, system)
    return {
        "spends": _rows(general_spends(scene, roller)),
        "combat-spends": _rows(_after_a_hit(scene, roller)),
        "social-spends": _rows(_in_a_talk()),
        "runner-spends": _rows(as_runner),
        "sysop-spends": _rows(as_sysop),
    }


def _after_a_hit(scene: Scene, roller: Character) -> Iterable[Spend]:
    plain = WeaponProfile(name="weapon", skill="ranged-light", damage=0, crit=0)
    target, weapon = scene.foes(roller)[0], make_weapon("plain", plain, in_hand=True)
    target.weapons = {weapon.id: weapon}
    return Strike(scene, roller, weapon, target, _SOME_OF_EACH, auto_fire=False, hits=1).menu()


def _in_a_talk() -> Iterable[Spend]:
    _, scene = read_shipped("beanstalk/last-call")
    speaker = next(c for c in scene.characters.values() if c.side == "party")
    listener = scene.foes(speaker)[0]
    speaker.name, speaker.strain, listener.name, scene.round = "The speaker", 1, "the listener", 1
    return social_spends(Symbols(scene, speaker, _SOME_OF_EACH, EVERYONE), listener, remarks=True)


def _rows(spends: Iterable[Spend]) -> Rows:
    prices = {spend.label: spend.price for spend in spends}
    order = sorted(prices.items(), key=lambda row: (not row[1].good, row[1].special, row[1].plain))
    return [("Cost", "What it buys"), *((str(price), label) for label, price in order)]
