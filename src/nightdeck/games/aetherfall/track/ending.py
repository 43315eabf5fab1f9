"""How a chase or a fight comes to an end."""

from nightdeck.engine.events import EVERYONE, tell
from nightdeck.games.aetherfall import rolls, sheet, zones
from nightdeck.games.aetherfall.characters import Character
from nightdeck.games.aetherfall.checks import PercentileCheck
from nightdeck.games.aetherfall.opposed import OpposedCheck, opposed_check
from nightdeck.games.aetherfall.state import Runner, Scene, Side, Track
from nightdeck.games.aetherfall.track import places
from nightdeck.names import listed

CAPS = {"fifteen": 15, "twelve": 12, "twenty": 20}


def cap(scene: Scene) -> int:
    return CAPS[scene.reading("chase-cap")]


def names(scene: Scene, runners: list[Runner]) -> str:
    return listed(scene.characters[runner.id].name for runner in runners)


def finish(scene: Scene, track: Track, winner: Side | None, how: str) -> None:
    if winner:
        rivals = (id for id, runner in track.runners.items() if runner.side == "opposition")
        scene.results |= dict.fromkeys(rivals, winner == "party")
    scene.track = None
    tell(EVERYONE, lambda: how, heading=True)


def catch(scene: Scene, track: Track, pursuer: Runner, quarry: Runner) -> None:
    how = f"{names(scene, [pursuer])} catches {names(scene, [quarry])}, at Close range"
    catcher, caught = scene.characters[pursuer.id], scene.characters[quarry.id]
    if catcher.zone != caught.zone:
        zones.enter(scene, [catcher], scene.zones[caught.zone])
    finish(scene, track, pursuer.side, how)


def escape(scene: Scene, track: Track) -> None:
    fleeing = [runner for runner in places.running(track) if runner.side == track.quarry]
    how = f"{names(scene, fleeing)} {'gets' if len(fleeing) == 1 else 'get'} away"
    finish(scene, track, track.quarry, how)


def drop_the_fallen(scene: Scene) -> None:
    if not (track := scene.track):
        return
    for runner in places.running(track):
        if sheet.is_down(scene.characters[runner.id]):
            places.take_out(runner)
    if not places.has_two_sides(track):
        left = places.running(track)
        over = f"The {'chase' if track.quarry else 'fight'} is over"
        finish(scene, track, left[0].side if left else None, over)


def judge_gap(scene: Scene, *, pursuer_acted: bool = False) -> None:
    """Once moves have been netted, see whether anybody is caught or gone."""
    drop_the_fallen(scene)
    if not (track := scene.track):
        return
    places.line_up(track)
    if not track.quarry:
        return
    gap = places.gap(track)
    if gap == places.CLOSE and scene.switched("catch"):
        catch(scene, track, *places.nearest_pair(track))
    elif gap > places.DISTANT and (
        not scene.switched("escape") or (track.escaping and pursuer_acted)
    ):
        escape(scene, track)
    else:
        track.escaping = gap > places.DISTANT


def leave_if_clear(scene: Scene, track: Track, runner: Runner) -> None:
    """Ruling flight."""
    if places.clearance(track, runner) > places.DISTANT:
        places.take_out(runner)
        tell(EVERYONE, lambda: f"{names(scene, [runner])} flees the fight.")


def chase_skill(scene: Scene, character: Character) -> str:
    return "piloting" if scene.vehicle(character.vehicle).piloted else "athletics"


def _final_sides(scene: Scene, track: Track) -> list[tuple[Character, PercentileCheck]]:
    pair = [scene.characters[runner.id] for runner in places.nearest_pair(track)]
    return [
        (
            each,
            sheet.skill_check(
                scene, each, chase_skill(scene, each), name="chase", about="Final check"
            ),
        )
        for each in pair
    ]


def final_odds(scene: Scene, track: Track) -> OpposedCheck:
    return opposed_check(scene.rulings, *(check for _, check in _final_sides(scene, track)))


async def final_check(scene: Scene, track: Track) -> None:
    """A pursuer who wins it catches the quarry at any gap (ruling chase-cap)."""
    pursuer, quarry = places.nearest_pair(track)
    tell(EVERYONE, lambda: f"It comes down to {names(scene, [pursuer, quarry])}.")
    result = await rolls.oppose(scene, *_final_sides(scene, track))
    while result.winner is None and scene.switched("cap-both-fail"):
        tell(EVERYONE, lambda: "Both fail, and roll again.")
        result = await rolls.oppose(scene, *_final_sides(scene, track))
    if result.winner == "acting":
        catch(scene, track, pursuer, quarry)
    else:
        escape(scene, track)
