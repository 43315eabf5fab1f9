"""What bots need to playtest a scene."""

from collections.abc import Iterator

from nightdeck.engine.state import GM
from nightdeck.engine.tactics import Dial, Playtest
from nightdeck.games.beanstalk.bots.tactician import AGGRESSIVE, CAUTIOUS
from nightdeck.games.beanstalk.bots.talents import SET_OFF
from nightdeck.games.beanstalk.catalog import FORMIDABLE
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.combat.ranges import engaged_foes
from nightdeck.games.beanstalk.network.spends import describe
from nightdeck.games.beanstalk.rounds import acting, claimants
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.talents.use import TalentUse
from nightdeck.games.beanstalk.tally import tally
from nightdeck.games.beanstalk.vehicles.stats import in_sight

_AFTER_THE_SCENE = ("desperate-recovery",)


def up(scene: Scene) -> Iterator[str]:
    """A secret turn goes first, since it holds nobody up and would be left behind."""
    yield from [c.id for c in scene.characters.values() if c.turn and c.secret]
    if current := acting(scene):
        yield current.id
    elif not _played_out(scene):
        waiting = claimants(scene)
        if len(waiting) > 1 and not scene.any_order:
            waiting.sort(key=lambda c: _urgency(scene, c), reverse=True)
        yield from [character.id for character in waiting] or [GM]


def _urgency(scene: Scene, character: Character) -> tuple[bool, int]:
    """A side offers its slot first to whoever is in a melee, and then to its heaviest weapon.

    This is settled here, and not by bots that wait for each other, as a seat may be a person's.
    """
    damage = max((w.damage for w in character.weapons.values() if w.in_hand), default=0)
    return bool(engaged_foes(scene, character)), damage


def _played_out(scene: Scene) -> bool:
    """A scene that cannot be won stops once there is nobody to fight and nothing to command."""
    if scene.goal.can_be_won or not scene.round:
        return False
    foes = (c for c in scene.present() if c.side == "opposition" and c.zone is not None)
    systems = (system for system in scene.systems.values() if not system.secret)
    subsystems = (s for system in systems for s in system.subsystems.values())
    left = (s for s in subsystems if not s.commanded and s.purpose != "secret")
    return not any(foe.able for foe in foes) and not any(left)


def _left_to_people(family: type[TalentUse]) -> Iterator[str]:
    """The talents that must be set off, and that no bot sets off."""
    for kind in family.__subclasses__():
        if hasattr(kind, "rule") and kind.rule not in SET_OFF:
            yield kind.rule
        yield from _left_to_people(kind)


def left_out(scene: Scene) -> Iterator[str]:
    if not scene.goal.can_be_won:
        yield "Winning: the scene has no goal"
    unused = {*_AFTER_THE_SCENE, *_left_to_people(TalentUse)}
    for character in scene.characters.values():
        for id, talent, _ in character.held_talents():
            if talent.automation != "automatic" or (talent.like or id) in unused:
                yield f"{character.name}'s {talent.name}"
    yield from (f"Bringing in {reserve.name}" for reserve in scene.reserves.values())
    for system in scene.systems.values():
        hidden = [s.name for s in system.subsystems.values() if s.purpose == "secret"]
        yield from (f"Revealing {name}" for name in ([system.name] if system.secret else hidden))
    yield "Most of what talents offer just before a roll"
    yield "Narrated spends, and Boost or Setback for the surroundings"
    if scene.goal.persuade:
        yield "What is said: any skill fits, a known facet always helps, and no words misfire"
        yield "Offers, one-check deals, misread facets and settling for less than the goal"
        yield "Coming to blows before the talk is won"
    else:
        yield "Talk, surrender and retreat"
    yield "First aid, and treating Critical Injuries"
    yield "Assist, called shots, guarded stances and dropping prone"
    if scene.traffic.vehicles:
        yield "Boarding, barrages, and crew actions other than repairs and Copilot"
        yield "Major collisions: a failed stunt is a minor one or, twice as often, off course"
    if scene.systems:
        yield "What a command does to the fight"
        yield "Burning a rig or a system, and disguising a signature"


def dials(scene: Scene) -> dict[str, Dial]:
    found = {}
    for id, foe in scene.characters.items():
        if foe.side == "opposition" and foe.zone is not None and foe.able:
            if scene.traffic.carrying(id):
                continue
            if scene.goal.persuade and foe.takes_strain:
                label, now = f"{foe.name}: strain threshold", foe.strain_threshold
                found[f"characters.{id}.strain_threshold"] = _dial(label, 5, 30, now)
            elif foe.kind == "minions":
                label = f"{foe.name}: how many"
                found[f"characters.{id}.members"] = _dial(label, 1, 10, foe.members)
            else:
                label, now = f"{foe.name}: wound threshold", foe.wound_threshold
                found[f"characters.{id}.wound_threshold"] = _dial(label, 5, 30, now)
    for id, system in scene.systems.items():
        found[f"systems.{id}.difficulty"] = Dial(f"{system.name}: difficulty", 0, FORMIDABLE)
        for ice in system.ice.values():
            label = f"{describe(system, ice)}: strength"
            found[f"systems.{id}.ice.{ice.id}.strength"] = _dial(label, 1, 12, ice.strength)
    for vehicle in in_sight(scene):
        path, name = f"traffic.vehicles.{vehicle.id}", vehicle.name
        hull, strain = vehicle.hull_threshold, vehicle.strain_threshold
        found[f"{path}.hull_threshold"] = _dial(f"{name}: hull threshold", 2, 20, hull)
        found[f"{path}.strain_threshold"] = _dial(f"{name}: system strain threshold", 2, 20, strain)
    if scene.traffic.chase:
        found["traffic.terrain"] = _dial("Setback from the terrain", 0, 4, scene.traffic.terrain)
    if scene.goal.rounds:
        found["goal.rounds"] = _dial("Rounds allowed", 3, 15, scene.goal.rounds)
    return found


def _dial(label: str, low: int, high: int, now: int) -> Dial:
    return Dial(label, min(low, now), max(high, now))


PLAYTEST = Playtest(
    up=up,
    tally=tally,
    bots={"aggressive": AGGRESSIVE, "cautious": CAUTIOUS},
    left_out=left_out,
    dials=dials,
    targeting=("whom", "ice", "subsystem", "facet", "course", "mount"),
)
