"""Range bands and engagement. Zones lie in a line, a band apart (the ruling "zones")."""

from typing import get_args

from nightdeck.engine.events import tell
from nightdeck.games.beanstalk.catalog import Band
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.state import Scene

BANDS: tuple[Band, ...] = get_args(Band)
ENGAGED, SHORT, MEDIUM, LONG, EXTREME, STRATEGIC = range(6)


def engaged_with(scene: Scene, character: Character) -> list[Character]:
    for group in scene.engagements:
        if character.id in group:
            near = [c for c in scene.characters.values() if c.id in group and c is not character]
            return [c for c in near if c.zone == character.zone and not (c.secret or c.left)]
    return []


def engaged_foes(scene: Scene, character: Character) -> list[Character]:
    return [c for c in engaged_with(scene, character) if c.side != character.side and c.able]


def within_sight(scene: Scene, character: Character) -> list[Character]:
    """The others who are bodily in the scene, if the character is."""
    others = (c for c in scene.present() if c is not character and c.zone is not None)
    return [] if character.zone is None else list(others)


def on_foot(scene: Scene, character: Character) -> bool:
    return character.zone is not None and not scene.traffic.carrying(character.id)


def distance(scene: Scene, one: Character, another: Character) -> int:
    """The range between two characters, as an index of `BANDS`."""
    if one is another:
        return ENGAGED
    if one.zone == another.zone and not (another.secret or another.left):
        for group in scene.engagements:
            if one.id in group and another.id in group:
                return ENGAGED
    return range_between(one.zone, another.zone)


def range_between(one: int | None, another: int | None) -> int:
    """Of two zones, as an index of `BANDS`."""
    if one is None or another is None:
        return STRATEGIC
    return min(STRATEGIC, SHORT + abs(one - another))


def disengage(scene: Scene, character: Character) -> None:
    groups = ([id for id in ids if id != character.id] for ids in scene.engagements)
    scene.engagements = [ids for ids in groups if len(ids) > 1]


def engage(scene: Scene, character: Character, target: Character) -> None:
    disengage(scene, character)
    character.zone = target.zone
    if group := next((ids for ids in scene.engagements if target.id in ids), None):
        group.append(character.id)
    else:
        scene.engagements.append([target.id, character.id])


def reveal(character: Character) -> None:
    if character.secret:
        character.secret = False
        tell(character.witnesses, lambda: f"{character.name} appears.")
