"""Names that say nothing of who is still secret.

Those whom the players know are numbered as if no secret namesake existed. So a secret NPC's number
is only a working name, and it is named afresh, as a newcomer, when it is revealed.
"""

import re

from nightdeck.engine.events import GM_ONLY, tell
from nightdeck.engine.state import GM
from nightdeck.games.aetherfall.characters import Character
from nightdeck.games.aetherfall.state import Scene
from nightdeck.names import open_name, slug


def name_for(scene: Scene, name: str, *, secret: bool, own: str = "") -> str:
    """With the first free number. `own` is the id that it has already, if it is no newcomer."""

    def make_way(id: str, working_name: str) -> None:
        if id != own:
            namesake = scene.characters[id]
            namesake.called = unnumbered(namesake)
            _rename(scene, namesake, working_name)

    hidden = () if secret else [own, *(id for id, each in scene.characters.items() if each.secret)]
    return open_name(name, {GM, *scene.characters}.__contains__, hidden, make_way)


def unnumbered(npc: Character) -> str:
    return re.sub(r"(?<=\w) [0-9]+$", "", _true_name(npc))


def is_typed_over(npc: Character) -> bool:
    return slug(npc.name) not in (npc.id, "")


def _true_name(npc: Character) -> str:
    """A name that the GM has typed over the working one stands."""
    return npc.called if npc.called and not is_typed_over(npc) else npc.name


def has_working_name(npc: Character) -> bool:
    return bool(npc.called) or npc.renamed_in_secret


def reveal(scene: Scene, npc: Character) -> None:
    npc.secret = False
    if has_working_name(npc):
        name = name_for(scene, _true_name(npc), secret=False, own=npc.id)
        npc.called, npc.renamed_in_secret = "", False
        _rename(scene, npc, name)


def _rename(scene: Scene, npc: Character, name: str) -> None:
    if name != npc.name:
        tell(GM_ONLY, lambda: f"The secret {npc.name} is now {name}.")
    old, new = npc.id, slug(name)
    npc.id, npc.name = new, name
    scene.note_new_id(old, new)
    scene.characters = {each.id: each for each in scene.characters.values()}
    scene.goal.beat = [new if id == old else id for id in scene.goal.beat]
    scene.results = {new if id == old else id: won for id, won in scene.results.items()}
    if scene.track:
        scene.track.runners.pop(old, None)  # A secret one has dropped out already.
