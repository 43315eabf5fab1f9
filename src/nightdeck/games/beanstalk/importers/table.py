"""Putting characters, adversaries and networks on a table, and taking them off one."""

from collections.abc import Iterable, Iterator
from copy import deepcopy

from msgspec.structs import replace

from nightdeck.engine.events import GM_ONLY, only, tell
from nightdeck.engine.importing import Kind, Outline, Totals
from nightdeck.engine.schema import at
from nightdeck.engine.state import GM
from nightdeck.errors import Impossible
from nightdeck.games.beanstalk import export, stats
from nightdeck.games.beanstalk.adversaries.casting import usual_zone
from nightdeck.games.beanstalk.book import Own
from nightdeck.games.beanstalk.cast import REMOTE, AdversaryEntry, CharacterEntry, make_character
from nightdeck.games.beanstalk.catalog import CHARACTERISTICS
from nightdeck.games.beanstalk.characters import Character, Motivations
from nightdeck.games.beanstalk.editor.rebuilding import check_room, remove_system
from nightdeck.games.beanstalk.favors.state import Ledger
from nightdeck.games.beanstalk.forge import xp
from nightdeck.games.beanstalk.forge.finishing import join_party
from nightdeck.games.beanstalk.forge.party import LARGEST_PARTY, party
from nightdeck.games.beanstalk.network.scenario import MOST_SYSTEMS, SystemEntry, make_system
from nightdeck.games.beanstalk.newcomers import unharmed
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.stats import derived
from nightdeck.games.beanstalk.views.sheet import Sheet
from nightdeck.names import listed, new_id, slug

_SHEET = (
    *("name", "characteristics", "skills", "talents", "own_talents", "reminders", "power"),
    *("wound_threshold", "strain_threshold", "innate", "overrides", "silhouette", "bioroid"),
    *("weapons", "armor", "rig", "decks", "items", "kit"),
)
"""What a file replaces when it is imported again."""


def made(scene: Scene, entry: CharacterEntry) -> Character:
    """A zone belongs to the scene that the entry came from."""
    with at("name"):
        id = new_id(entry.name, [GM])
    if entry.zone and slug(entry.zone) != REMOTE:
        entry = replace(entry, zone=None)
    return make_character(entry, id, scene)


def _totals(entry: CharacterEntry, own: Own) -> Totals:
    scene = Scene(title="Import", own=own)
    return totals_of(scene, made(scene, entry))


def totals_of(scene: Scene, character: Character) -> Totals:
    totals: Totals = {name: stats.characteristic(character, name) for name in CHARACTERISTICS}
    totals |= {name: total.value for name, total in derived(scene, character).items()}
    if not character.strain_threshold:
        totals["strain_threshold"] = None
    return totals


def _outline(entry: CharacterEntry, own: Own) -> Outline:
    scene = Scene(title="Import", own=own)
    character = made(scene, entry)
    sheet, talents = Sheet(scene, character), scene.talents
    group = character.kind == "minions"
    skills = [f"{each.name} {each.ranks}" for each in sheet.skills if each.ranks and not group]
    grouped = [each.name for each in sheet.skills if group and character.skills.get(each.id)]
    return {
        "Skills": skills,
        f"Skills as a group of {character.members}": grouped,
        "Talents": [
            talents[id].name + f" {n}" * talents[id].ranked for id, n in character.talents.items()
        ],
        "Weapons": [f"{each.name} (damage {each.damage})" for each in sheet.gear.weapons],
        "Armor": [character.armor.name] if entry.armor else [],
    }


def _namesake(cast: Iterable[Character], name: str) -> Character | None:
    """A character who has been renamed keeps their id, so it is names that are compared."""
    return next((each for each in cast if slug(each.name) == slug(name)), None)


def _update(old: Character, new: Character) -> None:
    """All that play has done to them stays, and so does whatever the file is silent about."""
    for name in _SHEET:
        setattr(old, name, deepcopy(getattr(new, name)))
    kept = {id: picks for id, picks in old.chosen.items() if old.rank(id) and id != "dedication"}
    old.chosen = kept | new.chosen
    old.orders = {id: order for id, order in old.orders.items() if old.rank(id)} | new.orders
    old.concept, old.notes = new.concept or old.concept, old.notes or new.notes
    keeps_accounts = xp.total(build := xp.build_of(new)) > 0
    if keeps_accounts or new.credits:
        old.credits = new.credits
    if keeps_accounts or old.draft or not old.build:
        old.build = new.build
    else:
        old.build.archetype = build.archetype or old.build.archetype
        old.build.career = build.career or old.build.career
    if new.motivations != Motivations() or new.kind == "minions":
        old.motivations = replace(new.motivations)
    if new.favors != Ledger():
        old.favors = deepcopy(new.favors)


def _admit_character(scene: Scene, entry: CharacterEntry) -> None:
    new, members = made(scene, entry), party(scene).values()
    if old := _namesake(members, new.name):
        was_draft = old.draft
        _update(old, new)
        tell(only(old), lambda: f"{old.name}'s sheet is updated.")
        if was_draft and not old.draft:
            old.left = False
            join_party(scene, old)
        return
    check_room(members, "characters to a party", LARGEST_PARTY)
    if new.id in (*scene.characters, *scene.systems, *scene.traffic.vehicles):
        raise Impossible(f"Something else here is called {new.name}. Change one of the names.")
    if new.zone is not None:
        new.zone = next((each.zone for each in members if each.zone is not None), 0)
    scene.characters[new.id] = new
    if not new.draft:
        join_party(scene, new)


def _admit_adversary(scene: Scene, entry: AdversaryEntry) -> None:
    """It waits in reserve, so that the players learn nothing, and is kept for later scenes."""
    new = made(scene, entry)
    if new.zone is not None:
        new.zone = usual_zone(scene)
    foes = (each for each in scene.characters.values() if each.side == "opposition")
    if onstage := _namesake(foes, new.name):
        _recast(onstage, new)
    fresh = unharmed(new)
    fresh.members, fresh.secret, fresh.zone = new.members, False, None if new.zone is None else 0
    for shelf, adversary in ((scene.reserves, new), (scene.kept, fresh)):
        if old := _namesake(shelf.values(), new.name):
            _recast(old, adversary)
            old.members = adversary.members
        else:
            check_room(shelf, "adversaries in reserve, and as many of your own")
            shelf[new_id(new.name, shelf)] = adversary
    where = "updated in the scene and in reserve" if onstage else "in reserve"
    tell(GM_ONLY, lambda: f"{new.name} is {where}, and among your own adversaries.")


def _recast(old: Character, new: Character) -> None:
    _update(old, new)
    if old.kind != new.kind:
        old.kind, old.members = new.kind, new.members
        if not old.takes_strain:
            old.strain, old.out_from_strain = 0, False


def _characters(scene: Scene) -> Iterator[CharacterEntry]:
    return (CharacterEntry(**export.alone(scene, each)) for each in party(scene).values())


def _adversaries(scene: Scene) -> list[AdversaryEntry]:
    """Of those with one name, the one that is nearest to play."""
    cast = (*scene.kept.values(), *scene.reserves.values(), *scene.characters.values())
    by_name = {slug(each.name): each for each in cast if each.kind != "player"}
    return [AdversaryEntry(**export.alone(scene, each)) for each in by_name.values()]


def _network_totals(entry: SystemEntry, own: Own) -> Totals:
    system = make_system(replace(entry, sysops=[], terminal=None), Scene(title="Import", own=own))
    counts = {"subsystems": len(system.subsystems), "ice": len(system.ice)}
    return {"difficulty": system.difficulty, **counts}


def _admit_network(scene: Scene, entry: SystemEntry) -> None:
    goal = scene.goal.commands
    if old := next((s for s in scene.systems.values() if slug(s.name) == slug(entry.name)), None):
        remove_system(scene, old)
    check_room(scene.systems, "systems", MOST_SYSTEMS)
    absent = [name for name in entry.sysops if slug(name) not in scene.characters]
    if entry.terminal and slug(entry.terminal) not in map(slug, scene.zones):
        absent.append(entry.terminal)
        entry = replace(entry, terminal=None)
    system = make_system(replace(entry, sysops=[s for s in entry.sysops if s not in absent]), scene)
    scene.systems[system.id] = system
    scene.goal.commands = [
        (host, id)
        for host, id in goal
        if host in scene.systems and id in scene.systems[host].subsystems
    ]
    without = f" It does without {listed(absent)}, which this scene lacks." if absent else ""
    tell(GM_ONLY, lambda: f"{system.name} is {'replaced' if old else 'on the Network'}.{without}")


_CORRECTABLE = ("name", "totals", "skills", "talents")
KINDS: dict[str, Kind[Scene]] = {
    "character": Kind(
        entry=CharacterEntry,
        totals=_totals,
        outline=_outline,
        admit=_admit_character,
        held=_characters,
        correctable=_CORRECTABLE,
    ),
    "adversary": Kind(
        entry=AdversaryEntry,
        totals=_totals,
        outline=_outline,
        admit=_admit_adversary,
        held=_adversaries,
        correctable=(*_CORRECTABLE, "kind", "members"),
    ),
    "network": Kind(
        entry=SystemEntry,
        totals=_network_totals,
        admit=_admit_network,
        held=lambda scene: [export.system_entry(scene, each) for each in scene.systems.values()],
        correctable=("name", "difficulty"),
    ),
}
