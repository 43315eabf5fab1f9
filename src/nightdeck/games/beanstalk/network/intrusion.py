"""A runner's Hacking check against a system, with whatever its sysops bring to it."""

from nightdeck.engine.events import EVERYONE, only
from nightdeck.games.beanstalk.catalog import EASY
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.effects import Modifier, Named
from nightdeck.games.beanstalk.network.programs import sysops_of
from nightdeck.games.beanstalk.network.state import Ice, Run, System
from nightdeck.games.beanstalk.network.windows import Guarding, Intruded
from nightdeck.games.beanstalk.pools import SkillCheck, difficulty
from nightdeck.games.beanstalk.spends import Symbols, roll_symbols
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.talents.windows import answers, react

RESISTS = "The system resists"
"""Stands for a source whose name would give a sysop away."""


def security(system: System, run: Run) -> list[Named]:
    """How hard a system is to get into, for this runner."""
    back_door = run.back_door and system.difficulty > EASY
    modifiers = [difficulty(EASY, "back door") if back_door else difficulty(system.difficulty)]
    if run.locked_out and not run.disguised:
        modifiers.append(("Locked out before", Modifier(difficulty=2)))
    return modifiers


def defended(scene: Scene, system: System, check: SkillCheck, ice: Ice | None = None) -> SkillCheck:
    """With the sysops' talents, which a runner cannot foresee. Two of a kind count as one."""
    talents = {
        talent: (talent if sysop.insiders == EVERYONE else RESISTS, dice)
        for sysop in sysops_of(scene, system)
        for talent, dice in answers(sysop, Guarding(scene, sysop, ice))
    }
    return check.plus(*talents.values())


async def intrude(scene: Scene, runner: Character, system: System, check: SkillCheck) -> Symbols:
    """Roll a check that is already `defended`. Gives what is left to spend."""
    symbols = await roll_symbols(scene, runner, check, only(runner))
    system.runs.setdefault(runner.id, Run())
    for sysop in sysops_of(scene, system):
        await react(sysop, Intruded(symbols, sysop, system))
    return symbols
