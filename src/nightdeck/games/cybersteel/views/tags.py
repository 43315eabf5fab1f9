"""What a combatant is under, in words for its card."""

from collections.abc import Iterator

from nightdeck.engine.cards import Tag
from nightdeck.games.cybersteel.board import places
from nightdeck.games.cybersteel.catalog import COMPONENTS, INJURIES
from nightdeck.games.cybersteel.combat.injuries import cure_name
from nightdeck.games.cybersteel.combatants import DEATH_MARKS, Combatant
from nightdeck.games.cybersteel.effects import COMMANDS, CONDITIONS, DURATIONS, Effect
from nightdeck.games.cybersteel.rolls.edges import NAMES
from nightdeck.games.cybersteel.state import Scene


def tags(scene: Scene, combatant: Combatant) -> Iterator[Tag]:
    """Anybody can see these."""
    if combatant.dying:
        marks = f"Stability {combatant.stability_marks}, Death {combatant.death_marks}"
        yield Tag("Dying", f"{marks}. The first to reach {DEATH_MARKS} settles it.", serious=True)
    elif combatant.vulnerable and not combatant.down:
        zone = CONDITIONS["critical" if combatant.critical else "vulnerable"]
        yield Tag(zone.name, zone.summary, serious=True)
    for suffered in combatant.injuries:
        injury, cure = INJURIES[suffered.injury], cure_name(combatant, suffered.cure)
        yield Tag(injury.name, f"{injury.summary} Cured by {cure}.", serious=True)
    for id, state in combatant.components.items():
        yield Tag(f"{COMPONENTS[id].name} {state}", COMPONENTS[id].summary, serious=True)
    if combatant.effects:
        yield from _effects(combatant)
    if scene.round <= 1 and scene.surprised == combatant.side:
        yield Tag("Surprised", "No reactions in the first round, and attacks on it gain Edge.")
    if combatant.aim:
        yield Tag("Aiming", "Edge on the next ranged attack at that target.")
    if combatant.aboard:
        yield Tag(f"In {places.carrier(scene, combatant).name}")
    if combatant.cover != "none" and not scene.board.rows:
        yield Tag(combatant.cover.title())


def _effects(combatant: Combatant) -> Iterator[Tag]:
    """One of each name, and none that an injury's own tag stands for."""
    injuries = [INJURIES[suffered.injury].name for suffered in combatant.injuries]
    for effect in {e.name: e for e in combatant.effects if e.name not in injuries}.values():
        yield Tag(effect.name, " ".join(_explained(effect)))


def _explained(effect: Effect) -> Iterator[str]:
    if effect.command:
        yield COMMANDS[effect.command].summary
    elif effect.condition:
        yield CONDITIONS[effect.condition].summary
    elif effect.once:
        yield f"{NAMES[effect.rule.edge]} on its next roll."
    yield DURATIONS[effect.lasts]
    if effect.condition and effect.source not in ("", CONDITIONS[effect.condition].name):
        yield f"From {effect.source}."
