"""What follows from any action or edit, and what outlives a scene."""

from nightdeck.engine.events import EVERYONE, tell
from nightdeck.errors import BadInput
from nightdeck.games.aetherfall import namesakes, sheet
from nightdeck.games.aetherfall.state import COUNTS_A_MINUTE, Runner, Scene
from nightdeck.games.aetherfall.track import ending, places


def moment(scene: Scene) -> str:
    return f"{scene.night}/{scene.clock}"


def settle(scene: Scene) -> None:
    for character in scene.characters.values():
        if character.secret and (character.player or scene.runner(character.id)):
            character.secret = False
    for shown in [each for each in scene.characters.values() if each.called and not each.secret]:
        namesakes.reveal(scene, shown)
    ending.drop_the_fallen(scene)
    settle_move(scene)


def settle_move(scene: Scene) -> None:
    """Only an edit makes anybody secret, and the count drops the fallen as it runs on."""
    if scene.track:
        places.line_up(scene.track)
    if not scene.outcome and (outcome := _outcome(scene)):
        scene.outcome = outcome
        tell(EVERYONE, lambda: f"The scene is {outcome}", heading=True)
        for words in scene.goal.last_words(outcome):
            tell(EVERYONE, lambda: words)


def _outcome(scene: Scene) -> str:
    """A scene with no goal goes on for as long as the GM likes."""
    goal = scene.goal
    if not (goal.beat or goal.reach):
        return ""
    results = [sheet.is_down(scene.characters[id]) or scene.results.get(id) for id in goal.beat]
    if all(results) and (not goal.reach or scene.zones[goal.reach].entered_on):
        return "won"
    lost = False in results or is_late(scene) or all(map(sheet.is_down, scene.party()))
    return "lost" if lost else ""


def is_late(scene: Scene) -> bool:
    return 0 < scene.goal.minutes * COUNTS_A_MINUTE <= scene.clock


def carry_over(old: Scene, new: Scene) -> None:
    """The party and its Society take the place of the scenario's. NPCs remember the party."""
    party, start = old.party() or new.party(), new.party()[0]
    npcs = {id: npc for id, npc in new.characters.items() if not npc.player}
    if clash := next((member for member in party if member.id in npcs), None):
        raise BadInput(f"the new scene has an NPC called {clash.name!r}")
    new.acquaintances = old.acquaintances | {
        id: npc.disposition for id, npc in old.characters.items() if not npc.player
    }
    for id, npc in npcs.items():
        npc.disposition = new.acquaintances.pop(id, npc.disposition)
    for member in party:
        member.zone, member.vehicle = start.zone, start.vehicle
        for device in member.devices.values():
            device.put_away()
    new.characters = {member.id: member for member in party} | npcs
    for zone in new.zones.values():
        zone.entered_on = old.night * (zone.id == start.zone)
    if track := new.track:
        band = track.runners[start.id].band
        runners = {member.id: Runner(member.id, "party", band) for member in party}
        track.runners = runners | {id: each for id, each in track.runners.items() if id in npcs}
    new.society, new.night, new.consequences = old.society, old.night, old.consequences
    new.all_dice_wait = old.all_dice_wait
    new.balance_shown &= old.balance_shown
