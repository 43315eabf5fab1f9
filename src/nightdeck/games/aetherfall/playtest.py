"""What bots need to playtest a scene: whose move it is, what to measure, and what to vary."""

from collections.abc import Iterator

from nightdeck.engine.state import GM
from nightdeck.engine.tactics import Dial, Playtest, Tally
from nightdeck.games.aetherfall import ranges, sheet, upkeep
from nightdeck.games.aetherfall.actions.base import others_here
from nightdeck.games.aetherfall.actions.devices import SetUp
from nightdeck.games.aetherfall.actions.staging import StartFight
from nightdeck.games.aetherfall.bots.bot import AGGRESSIVE, CAUTIOUS
from nightdeck.games.aetherfall.characters import Character
from nightdeck.games.aetherfall.state import Scene
from nightdeck.games.aetherfall.track import places
from nightdeck.names import listed

EXTREME_BASELINE = 25


def up(scene: Scene) -> Iterator[str]:
    """Whoever has to declare. Off the track, the party, unless it has just met a foe."""
    if scene.track:
        yield from (character.id for character in places.due_to_declare(scene))
    elif not (foes := [npc for npc in StartFight.challengers(scene) if _is_foe(scene, npc)]):
        yield from (member.id for member in scene.party())
    elif all(foe.secret and foe.zone == scene.goal.reach for foe in foes):
        # One who lurks in the goal's zone leaves time to set up devices there.
        yield from (each.id for each in others_here(scene, foes[0]) if SetUp.aims(scene, each))
    yield GM


def _is_foe(scene: Scene, npc: Character) -> bool:
    return npc.disposition == "hostile" or npc.id in scene.goal.beat


def tally(start: Scene, end: Scene) -> Tally:
    pairs = [(start.characters[member.id], member) for member in end.party()]
    measures = {
        "counts": end.clock - start.clock,
        "wounds": sum(now.wounds - then.wounds for then, now in pairs),
        "wild_effects": sum(
            sum(now.wild_effects.values()) - sum(then.wild_effects.values()) for then, now in pairs
        ),
    }
    fallen = (now for then, now in pairs if sheet.is_down(now) and not sheet.is_down(then))
    downs = [(member.name, member.last_hurt_by) for member in fallen]
    return Tally(measures, downs, _failure(end) if end.outcome == "lost" else "")


def _failure(scene: Scene) -> str:
    if upkeep.is_late(scene):
        return "out of time"
    return f"beaten in {scene.zones[scene.party()[0].zone].name}"


def left_out(scene: Scene) -> Iterator[str]:
    if not (scene.goal.beat or scene.goal.reach):
        yield "The scene has no goal, so no play of it is won or lost."
    yield "Damage is rolled on our stand-in dice, with no armour, and casting costs no exhaustion."
    yield "Nobody talks, plays a dirty trick or attacks in a chase."
    for character in scene.characters.values():
        if devices := [it.name for it in character.devices.values() if not it.sustained]:
            yield f"{character.name} never uses {listed(devices)}."


def dials(scene: Scene) -> dict[str, Dial]:
    found = {}
    for id, character in scene.characters.items():
        for skill in character.targets:
            dial = Dial(f"{character.name}'s {scene.skill(skill).name} target", 10, 100)
            found[f"characters.{id}.targets.{skill}"] = dial
        for skill in character.skills:
            dial = Dial(f"{character.name}'s {scene.skill(skill).name} level", 0, ranges.LEVEL.most)
            found[f"characters.{id}.skills.{skill}"] = dial
    for id, zone in scene.zones.items():
        dial = Dial(f"Baseline of {zone.name}", -EXTREME_BASELINE, EXTREME_BASELINE)
        found[f"zones.{id}.baseline"] = dial
    return found


PLAYTEST = Playtest(
    up=up,
    tally=tally,
    bots={"aggressive": AGGRESSIVE, "cautious": CAUTIOUS},
    left_out=left_out,
    dials=dials,
)
