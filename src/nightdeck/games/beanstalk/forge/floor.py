"""What an archetype and a career give free, and how a draft follows a change of them."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

from msgspec import Struct

from nightdeck.games.beanstalk.catalog import CHARACTERISTICS
from nightdeck.games.beanstalk.characters import Character, Characteristics
from nightdeck.games.beanstalk.forge import xp
from nightdeck.games.beanstalk.forge.catalog import ARCHETYPES, CAREERS, Archetype
from nightdeck.games.beanstalk.forge.state import Build, Trait
from nightdeck.games.beanstalk.forge.traits import HIGHEST_LEVEL, ids_of, shift
from nightdeck.games.beanstalk.state import Scene

Source = Literal["archetype", "career"]


class FreePicks(Struct):
    """The skills in which an archetype or a career lets a character take free ranks."""

    giver: str
    most: int
    ranks: int
    among: list[str]
    picked: list[str]
    set_aside: list[str]
    """Picked under another archetype or career. They count again on going back to it."""


def free_picks(scene: Scene, build: Build) -> dict[Source, FreePicks]:
    def picks(giver: str, most: int, ranks: int, among: list[str], made: list[str]) -> FreePicks:
        picked = [id for id in made if id in among][:most]
        return FreePicks(giver, most, ranks, among, picked, [s for s in made if s not in picked])

    offered: dict[Source, FreePicks] = {}
    career = CAREERS.get(build.career or "")
    if career:
        offered["career"] = picks(career.name, career.picks, 1, career.skills, build.career_picks)
    if archetype := ARCHETYPES.get(build.archetype or ""):
        barred = career.skills if career and archetype.non_career else ()
        among = [id for id in scene.skills if id not in barred]
        offered["archetype"] = picks(
            archetype.name, archetype.picks, archetype.pick_ranks, among, build.archetype_picks
        )
    return offered


def floor(scene: Scene, build: Build) -> Counter[tuple[Trait, str]]:
    """The level that each thing starts from, before any XP."""
    levels: Counter[tuple[Trait, str]] = Counter()
    archetype, average = ARCHETYPES.get(build.archetype or ""), Characteristics()
    for name in CHARACTERISTICS:
        score = archetype.characteristics[name] if archetype else getattr(average, name)
        levels["characteristic", name] = score
    if archetype:
        levels.update({("skill", id): ranks for id, ranks in archetype.skills.items()})
        levels.update(("talent", id) for id in archetype.abilities)
    for picks in free_picks(scene, build).values():
        levels.update({("skill", id): picks.ranks for id in picks.picked})
    return levels


@contextmanager
def reworking(scene: Scene, character: Character) -> Iterator[Build]:
    """Around any change to a build.

    In a draft, what was bought rides up or down on its floor and is priced afresh (the ruling
    "draft-order"). What the GM gave stays as it is.
    """
    build = xp.open_build(character)
    before = floor(scene, build)
    yield build
    if not build.draft:
        return
    moved = floor(scene, build)
    moved.subtract(before)
    for (trait, id), by in moved.items():
        shift(scene, character, trait, id, by)
    for purchase in build.purchases:
        purchase.level = max(
            1, min(HIGHEST_LEVEL, purchase.level + moved[purchase.of, purchase.id])
        )
        if purchase.id in ids_of(scene, purchase.of):
            purchase.xp = xp.price(scene, character, purchase.of, purchase.id, purchase.level)
    if archetype := ARCHETYPES.get(build.archetype or ""):
        set_thresholds(character, archetype)


def set_thresholds(character: Character, archetype: Archetype) -> None:
    character.wound_threshold = archetype.wounds + character.characteristics.brawn
    character.strain_threshold = archetype.strain + character.characteristics.willpower
