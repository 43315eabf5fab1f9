"""Scenes and systems to start from. Every number here is Nightdeck's own."""

from collections.abc import Iterable
from functools import partial
from itertools import cycle
from random import Random
from typing import Annotated, Self

from msgspec import Meta

from nightdeck.engine.edits import Edit
from nightdeck.engine.events import only, tell
from nightdeck.engine.state import Record
from nightdeck.games.beanstalk.cast import CharacterEntry
from nightdeck.games.beanstalk.catalog import DIFFICULTIES, ICE, table
from nightdeck.games.beanstalk.characters import Character, Characteristics
from nightdeck.games.beanstalk.editor.rebuilding import (
    add_ice,
    add_subsystem,
    add_system,
    rename_system,
)
from nightdeck.games.beanstalk.naming import shown_name
from nightdeck.games.beanstalk.network.programs import SYSTEM_EXAMPLES
from nightdeck.games.beanstalk.network.scenario import MOST_SYSTEMS
from nightdeck.games.beanstalk.network.state import System
from nightdeck.games.beanstalk.newcomers import join
from nightdeck.games.beanstalk.scenario import BeanstalkScenario
from nightdeck.games.beanstalk.state import Scene
from nightdeck.names import counted


class Recipe(Record):
    name: str
    subsystems: list[str]
    prize: str
    count: int
    ice: int
    rarity: int
    sysop: bool = False


RECIPES = list(table("sketches", Recipe).values())
"""By difficulty."""


def blank() -> Scene:
    party = list(table("blank", CharacterEntry).values())
    scene = BeanstalkScenario(game="beanstalk", title="A new run", party=party).build()
    add_system(scene, "Server")
    return scene


def hire_sysop(scene: Scene, system: System) -> None:
    sysop = Character(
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
    join(scene, sysop)
    system.sysops.append(sysop.id)


def sketch(scene: Scene, level: int, seed: int) -> None:
    """Fill the newest system, if the GM has not begun on it, or else a new one.

    The prize becomes the goal of a scene that has none.
    """
    newest = next(reversed(scene.systems.values()), None)
    system = newest if newest and not newest.subsystems else _new_system(scene, level)
    prize = _furnish(scene, system, level, seed)
    if not scene.goal.can_be_won:
        scene.goal.commands.append((system.id, prize))


class AddServer(Edit[Scene]):
    """A whole system in one tap, for when the players hack what the GM has not drawn."""

    difficulty: int
    seed: Annotated[int, Meta(ge=0, le=2**53)] = 0
    """It travels with the edit, so that a replay makes the same server."""

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        room = len(state.systems) < MOST_SYSTEMS
        return [cls(who, level) for level in range(len(DIFFICULTIES)) if room]

    def subject(self) -> str:
        return "new-server"

    def label(self, state: Scene) -> str:
        return f"Add a server: {DIFFICULTIES[self.difficulty]}"

    def cost(self, state: Scene) -> str:
        """What it comes with."""
        recipe = RECIPES[self.difficulty]
        ice = counted(recipe.ice, "piece") + " of ice" if recipe.ice else "no ice"
        return f"{SYSTEM_EXAMPLES[self.difficulty]}. It has {ice}{' and a sysop' * recipe.sysop}."

    async def perform(self, state: Scene) -> None:
        system = _new_system(state, self.difficulty)
        _furnish(state, system, self.difficulty, self.seed)
        runners = (character for character in state.characters.values() if character.rig)
        tell(only(*runners), lambda: f"A system is within reach: {system.name}.")
        if RECIPES[self.difficulty].sysop:
            hire_sysop(state, system)


def _new_system(scene: Scene, level: int) -> System:
    taken = scene.systems.keys() | scene.characters.keys() | scene.reserves.keys()
    hidden = [id for id, system in scene.systems.items() if system.secret]
    name = shown_name(scene, RECIPES[level].name, taken, hidden, partial(rename_system, scene))
    return add_system(scene, name)


def _furnish(scene: Scene, system: System, level: int, seed: int) -> str:
    """The first sub-system is left open, and the ice is dealt out from the prize on.

    Gives the prize's id.
    """
    recipe, random = RECIPES[level], Random(seed)
    system.difficulty = level
    names = [*random.sample(recipe.subsystems, recipe.count), recipe.prize]
    _, *guarded, prize = [add_subsystem(system, name).id for name in names]
    kinds = [id for id, ice in ICE.items() if ice.rarity <= recipe.rarity]
    posts = cycle([prize, *guarded])
    for kind in random.sample(kinds, recipe.ice):
        add_ice(scene, system, kind, [next(posts)])
    return prize
