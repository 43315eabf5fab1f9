"""Everything that lasts "until the end of" something runs on one kind of timer."""

from nightdeck.engine.events import only, tell
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.effects import Timer
from nightdeck.games.beanstalk.network.knowledge import strength
from nightdeck.games.beanstalk.network.state import Ice, System
from nightdeck.games.beanstalk.state import Scene


def end_of_next_turn(character: Character) -> Timer:
    return Timer(2 if character.turn else 1, character.id)


def end_of_round() -> Timer:
    return Timer(1)


def end_of_next_round() -> Timer:
    return Timer(2)


def time_left(scene: Scene, timer: Timer) -> str:
    under_way = not timer.of or scene.characters[timer.of].turn is not None
    unit, more = "turn" if timer.of else "round", timer.turns - under_way
    if more > 1:
        return f"for {more} more {unit}s"
    return f"through {'next' if more else 'this'} {unit}"


def tick(scene: Scene, of: str) -> None:
    """A turn of the character `of` has ended or, with nobody named, a round."""

    def runs_out(timer: Timer | None) -> bool:
        if timer is None or timer.of != of:
            return False
        timer.turns = max(0, timer.turns - 1)
        return not timer.turns

    for character in scene.characters.values():
        if character.effects:
            character.effects = [e for e in character.effects if not runs_out(e.timer)]
        for suffered in character.injuries:
            runs_out(suffered.fatal_in)
        for breaker in character.rig.breakers.values() if character.rig else ():
            if breaker.honed and runs_out(breaker.honed):
                breaker.honed = None
    for system in scene.systems.values():
        for ice in [i for i in system.ice.values() if i.talked_down or i.reinforced or i.down]:
            for talk in list(filter(runs_out, ice.talked_down)):
                _talk_wears_off(system, ice, talk)
            if runs_out(ice.reinforced):
                ice.reinforced = None
            if runs_out(ice.down):
                ice.down = None
                if not (scene.switched("ice-return") or ice.sealed):
                    raise_ice(scene, system, ice)


def _talk_wears_off(system: System, ice: Ice, talk: Timer) -> None:
    """Runners know that it does, so the strength that they remember goes back up too."""
    weakened = strength(ice).value
    ice.talked_down.remove(talk)
    regained = strength(ice).value - weakened
    for run in system.runs.values():
        if ice.id in run.known:
            run.known[ice.id] = min(ice.strength, run.known[ice.id] + regained)


def raise_ice(scene: Scene, system: System, ice: Ice) -> None:
    """Ice comes back up. Runners inside who know it see that it has."""
    ice.active, ice.down, ice.sealed = True, None, False
    runs = system.runs.items()
    watching = [scene.characters[id] for id, run in runs if run.inside and ice.id in run.known]
    if ice.up:
        tell(only(*watching), lambda: f"{ice.name} is back up.")
