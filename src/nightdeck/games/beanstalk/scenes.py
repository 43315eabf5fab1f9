"""How a scene is won or lost, and what outlives it."""

from collections.abc import Iterator

from nightdeck.engine.edits import fill_in
from nightdeck.engine.events import EVERYONE, tell
from nightdeck.errors import BadInput
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.combat.harm import calm_down, update_condition
from nightdeck.games.beanstalk.combat.ranges import disengage
from nightdeck.games.beanstalk.favors import ledger
from nightdeck.games.beanstalk.gear import upkeep as gear
from nightdeck.games.beanstalk.network.programs import drop_lost_links
from nightdeck.games.beanstalk.recovery import shake_off_encounter
from nightdeck.games.beanstalk.rounds import keep_order
from nightdeck.games.beanstalk.social.composure import agrees_to, end_talk, in_the_talk
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.vehicles import chase
from nightdeck.games.beanstalk.vehicles import upkeep as vehicles


def moment(scene: Scene) -> str:
    return f"{scene.encounters}.{scene.round}"


def settle(scene: Scene) -> None:
    gear.settle(scene)
    for character in scene.everyone() if scene.own.talent else ():
        scene.copy_own_talents(character)
    for character in scene.characters.values():
        update_condition(scene, character)
    ledger.lapse(scene)
    drop_lost_links(scene)
    vehicles.settle(scene)
    keep_order(scene)
    if not scene.outcome and (outcome := _outcome(scene)):
        scene.outcome = outcome
        tell(EVERYONE, lambda: f"The scene is {outcome}", heading=True)
        for words in scene.goal.last_words(outcome):
            tell(EVERYONE, lambda: words)


def checklist(scene: Scene) -> Iterator[tuple[str, bool]]:
    """Each part of the goal, and whether it is met."""
    for system, id in scene.goal.commands:
        subsystem = scene.systems[system].subsystems[id]
        yield f"Command {subsystem.name}", subsystem.commanded
    for id, terms in scene.goal.persuade.items():
        listener = scene.characters[id]
        yield f"Bring {listener.name} to {terms}", agrees_to(listener, terms)
    if scene.goal.defeat_opposition:
        yield "Defeat the opposition", _opposition_is_beaten(scene)
    if scene.goal.chase:
        yield chase.aim(scene), chase.winner(scene) == "party"


def _opposition_is_beaten(scene: Scene) -> bool:
    """Only those who have shown themselves in the flesh count, and there must be some."""
    known = (c for c in scene.characters.values() if c.side == "opposition" and not c.secret)
    foes = [foe for foe in known if foe.zone is not None]
    return bool(foes) and not any(foe.able for foe in foes)


def _goal_is_met(scene: Scene) -> bool:
    for _, met in checklist(scene):
        if not met:
            return False
    return scene.goal.can_be_won


def _outcome(scene: Scene) -> str:
    if party_is_down(scene):
        return "lost"
    if _goal_is_met(scene):
        return "won"
    if scene.goal.chase and chase.winner(scene) == "opposition":
        return "lost"
    if scene.goal.persuade and talk_has_failed(scene):
        return "lost"
    return "lost" if 0 < scene.goal.rounds < scene.round else ""


def talk_has_failed(scene: Scene) -> bool:
    """Somebody has yet to be talked round, and is past hearing or has nobody left to hear."""
    cast = scene.characters
    left = [cast[id] for id, terms in scene.goal.persuade.items() if not agrees_to(cast[id], terms)]
    if not left:
        return False
    speakers = (c for c in scene.present() if c.kind == "player" and in_the_talk(c))
    return any(c.dead or not c.members for c in left) or (scene.talking and not any(speakers))


def party_is_down(scene: Scene) -> bool:
    fallen = False
    for c in scene.characters.values():
        if c.side == "party" and not (c.owner or c.left or c.secret):
            if not c.down:
                return False
            fallen = True
    return fallen


def carry_over(old: Scene, new: Scene) -> None:
    """The campaign's characters take the place of the scenario's, wounds and all."""
    end_talk(old)
    party = {c.id: c for c in old.characters.values() if _goes_on(c)}
    for character in party.values():
        calm_down(old, character)
        shake_off_encounter(character)
        character.stance, character.learned, character.misread = "firm", [], {}
        character.zone = _starting_zone(new, character)
        character.left = character.draft or (character.left and character.dead)
    others = {id: c for id, c in new.characters.items() if c.side != "party"}
    if clash := party.keys() & others.keys():
        raise BadInput(f"the new scene has an adversary called {party[clash.pop()].name}")
    for stand_in in [c for id, c in new.characters.items() if id not in party | others]:
        disengage(new, stand_in)
    new.characters = party | others
    for system in new.systems.values():
        system.sysops = [id for id in system.sysops if id in new.characters]
    new.journal, new.kept = old.journal, new.kept | old.kept
    new.customs = [*(c for c in old.customs if c not in new.customs), *new.customs]
    new.budget.challenge = new.budget.challenge or old.budget.challenge
    fill_in(new.market, old.market, "stocked", "haggle")
    vehicles.carry_over(old, new)
    new.story_points = old.story_points
    new.encounters = new.earlier_encounters = old.encounters + 1


def _goes_on(character: Character) -> bool:
    """A companion that is only down can be mended, so it comes too."""
    is_companion = bool(character.owner) and character.alive and not character.left
    return character.kind == "player" or is_companion


def _starting_zone(scene: Scene, character: Character) -> int | None:
    """That of their namesake in the scenario, or else of its first who is there in the flesh."""
    start = {c.id: c.zone for c in scene.characters.values() if c.kind == "player"}
    usual = next((zone for zone in start.values() if zone is not None), 0)
    zone = start.get(character.owner or character.id, usual)
    return usual if zone is None and character.owner else zone
