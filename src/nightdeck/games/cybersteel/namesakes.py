"""Names that say nothing of what the players have not met.

What they know of is numbered as if no secret namesake existed. So whatever is secret has only a
working name, and is named afresh, as a newcomer, when it is revealed.
"""

from collections.abc import Collection, Iterable

from nightdeck.engine.events import GM_ONLY, tell
from nightdeck.engine.state import GM
from nightdeck.errors import BadInput
from nightdeck.games.cybersteel.combatants import Combatant, Side
from nightdeck.games.cybersteel.ghosting.state import Hin
from nightdeck.games.cybersteel.mythos.state import Zone
from nightdeck.games.cybersteel.renaming import Site, rename_combatant, rename_site
from nightdeck.games.cybersteel.state import Scene
from nightdeck.names import numbered, open_name, slug


def free_name(name: str, taken: Iterable[str]) -> str:
    if not slug(name):
        raise BadInput(f"{name!r} needs a letter or a digit")
    return numbered(name, {GM, *taken}.__contains__)


def name_combatant(
    scene: Scene,
    name: str,
    side: Side,
    *,
    secret: bool,
    reserved: Collection[str] = (),
    own: str = "",
) -> str:
    """`own` is the id that it has already, if it is no newcomer."""
    # The crew goes on to later scenes, where it would take the place of a namesake.
    later = scene.operation.scenes.values() if side == "crew" else ()
    casts = [scene.characters, *(stage.cast for stage in later)]
    taken = {GM, *reserved, *(id for cast in casts for id in cast if id != own)}
    if secret or not slug(name):
        return free_name(name, taken)
    known = {GM, *reserved, *(id for id, each in scene.characters.items() if not each.secret)}

    def make_way(old: str, new_name: str) -> None:
        for namesake in [cast[old] for cast in casts if old in cast]:
            _step_aside(namesake, new_name)
        rename_combatant(scene, old, new_name, later)
        if (plan := scene.campaign.plan) and old in plan.reinforcements:
            plan.reinforcements.append(slug(new_name))

    return open_name(name, taken.__contains__, taken - known, make_way)


def name_site(
    scene: Scene, name: str, sites: dict[str, Site], *, secret: bool, own: str = ""
) -> str:
    """The same for a Nexus zone or a HIN."""
    taken = {GM, *sites} - {own}
    if secret or not slug(name):
        return free_name(name, taken)
    unmet = {id for id, site in sites.items() if _is_unmet(scene, site)}

    def make_way(old: str, new_name: str) -> None:
        _step_aside(sites[old], new_name)
        rename_site(scene, sites, old, new_name)

    return open_name(name, taken.__contains__, unmet, make_way)


def introduce(scene: Scene, combatant: Combatant) -> None:
    """It has just stopped being secret."""
    name = name_combatant(
        scene, true_name(combatant), combatant.side, secret=False, own=combatant.id
    )
    _drop_working_name(combatant, name)
    rename_combatant(scene, combatant.id, name)


def introduce_the_rest(scene: Scene) -> None:
    """Whatever an edit, or the opening of its scene, has shown."""
    for combatant in [c for c in scene.characters.values() if c.called and not c.secret]:
        introduce(scene, combatant)
    _introduce_sites(scene, scene.ghosting.hins)
    _introduce_sites(scene, scene.mythos.zones)


def _introduce_sites(scene: Scene, sites: dict[str, Site]) -> None:
    for site in [each for each in sites.values() if each.called and not _is_unmet(scene, each)]:
        name = name_site(scene, true_name(site), sites, secret=False, own=site.id)
        _drop_working_name(site, name)
        rename_site(scene, sites, site.id, name)


def _is_unmet(scene: Scene, site: Zone | Hin) -> bool:
    """To the players, one of a later scene is as good as secret."""
    stage = scene.operation.scenes.get(site.scene)
    return site.secret or bool(stage and not stage.result)


def true_name(secret: Combatant | Zone | Hin) -> str:
    """A name that the GM has typed over the working one stands."""
    name = secret.name if slug(secret.name) != secret.id else secret.called or secret.name
    return name if slug(name) else "Stranger"


def _step_aside(namesake: Combatant | Zone | Hin, name: str) -> None:
    namesake.called = true_name(namesake)
    tell(GM_ONLY, lambda: f"The namesake that the players do not know of is now {name}.")


def _drop_working_name(shown: Combatant | Zone | Hin, name: str) -> None:
    shown.called = ""
    if name != shown.name:
        tell(GM_ONLY, lambda: f"{shown.name} is known to the players as {name}.")
