"""Scenes and systems to start from. Every number here is Nightdeck's own."""

from itertools import count, cycle
from random import Random

from nightdeck.content.data import load_table
from nightdeck.engine.state import Record
from nightdeck.games.beanstalk.catalog import ICE
from nightdeck.games.beanstalk.editor.rebuilding import add_ice, add_subsystem, add_system
from nightdeck.games.beanstalk.network.state import System
from nightdeck.games.beanstalk.scenario import BeanstalkScenario, CharacterEntry
from nightdeck.games.beanstalk.state import Character, Characteristics, Scene
from nightdeck.names import slug


class Recipe(Record):
    name: str
    subsystems: list[str]
    prize: str
    count: int
    ice: int
    rarity: int


RECIPES = load_table("nightdeck.games.beanstalk", "sketches", Recipe)


def blank() -> Scene:
    party = list(load_table("nightdeck.games.beanstalk", "blank", CharacterEntry).values())
    scene = BeanstalkScenario(game="beanstalk", title="A new run", party=party).build()
    add_system(scene, "Server")
    return scene


def stock_sysop() -> Character:
    return Character(
        id="sysop",
        name="Sysop",
        kind="rival",
        side="opposition",
        secret=True,
        characteristics=Characteristics(intellect=3),
        skills={"sysops": 2, "hacking": 1},
        wound_threshold=10,
        zone=None,
    )


def sketch(scene: Scene, level: int, seed: int) -> None:
    """The first sub-system is left open, and the ice is dealt out from the prize on.

    The prize becomes the goal of a scene that has none.
    """
    recipe, random = RECIPES[str(level)], Random(seed)
    system = _empty_system(scene, recipe.name)
    system.difficulty = level
    names = [*random.sample(recipe.subsystems, recipe.count), recipe.prize]
    _, *guarded, prize = [add_subsystem(system, name).id for name in names]
    if not scene.goal.can_be_won:
        scene.goal.commands.append((system.id, prize))
    kinds = [id for id, ice in ICE.items() if ice.rarity <= recipe.rarity]
    posts = cycle([prize, *guarded])
    for kind in random.sample(kinds, recipe.ice):
        add_ice(scene, system, kind, [next(posts)])


def _empty_system(scene: Scene, name: str) -> System:
    """The newest system, if the GM has not begun on it, or else a new one."""
    newest = next(reversed(scene.systems.values()), None)
    if newest and not newest.subsystems:
        return newest
    taken = scene.systems.keys() | scene.characters.keys() | scene.reserves.keys()
    names = (f"{name} {n}" if n > 1 else name for n in count(1))
    return add_system(scene, next(name for name in names if slug(name) not in taken))
