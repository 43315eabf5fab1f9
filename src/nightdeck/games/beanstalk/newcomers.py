"""Bringing somebody into a scene that is under way."""

from copy import deepcopy
from functools import partial

from nightdeck.engine.events import GM_ONLY, tell
from nightdeck.engine.state import GM
from nightdeck.errors import Impossible
from nightdeck.games.beanstalk.adversaries.mentions import redirect
from nightdeck.games.beanstalk.characters import USUAL_GROUP, Character
from nightdeck.games.beanstalk.listing import MOST_LISTED
from nightdeck.games.beanstalk.naming import secret_name, shown_name
from nightdeck.games.beanstalk.recovery import shake_off_encounter
from nightdeck.games.beanstalk.rounds import give_slot
from nightdeck.games.beanstalk.state import Scene
from nightdeck.names import slug


def unharmed(adversary: Character) -> Character:
    """A copy to which nothing has happened yet."""
    twin = deepcopy(adversary)
    shake_off_encounter(twin)
    twin.wounds, twin.strain, twin.injuries, twin.doses, twin.used = 0, 0, [], 0, {}
    twin.out_from_wounds = twin.out_from_strain = twin.left = False
    twin.stance, twin.learned, twin.misread, twin.seen_using = "firm", [], {}, []
    twin.members = USUAL_GROUP if twin.kind == "minions" else 1
    disarmed = not any(weapon.in_hand for weapon in twin.weapons.values())
    for n, weapon in enumerate(w for w in twin.weapons.values() if not w.stashed):
        weapon.empty, weapon.shots_fired, weapon.fired, weapon.wear = False, 0, None, 0
        weapon.in_hand |= disarmed and n == 0
    return twin


def join(scene: Scene, newcomer: Character, members: int | None = None) -> None:
    if len(scene.characters) >= MOST_LISTED:
        raise Impossible(f"A scene holds {MOST_LISTED} characters. Remove one first.")
    newcomer.name = _name_for(scene, newcomer)
    newcomer.id = slug(newcomer.name)
    if members and newcomer.kind == "minions":
        newcomer.members = members
    scene.characters[newcomer.id] = newcomer
    give_slot(scene, newcomer)
    tell(newcomer.witnesses, lambda: f"Joining the scene: {newcomer.name}.")


def _name_for(scene: Scene, newcomer: Character) -> str:
    name = newcomer.name
    taken = {"", GM, *scene.characters, *scene.systems, *scene.traffic.vehicles}
    # Somebody who has been renamed keeps their id, and holds the new name too.
    taken |= {slug(c.name) for c in scene.characters.values() if newcomer.secret or not c.secret}
    if not newcomer.secret:
        hidden = [id for id, character in scene.characters.items() if character.secret]
        return shown_name(scene, name, taken, hidden, partial(_rename, scene))
    one_of_a_kind = newcomer.kind == "nemesis" and slug(name) not in taken
    return name if one_of_a_kind else secret_name(scene, name, taken)


def _rename(scene: Scene, id: str, name: str) -> None:
    namesake = scene.characters[id]
    tell(GM_ONLY, lambda: f"The secret {namesake.name} is now {name}.")
    namesake.name = name
    redirect(scene, id, slug(name))
