"""What follows from any action or edit."""

from nightdeck.engine.events import EVERYONE, tell
from nightdeck.games.aetherfall import namesakes, sheet
from nightdeck.games.aetherfall.state import COUNTS_A_MINUTE, Scene
from nightdeck.games.aetherfall.track import ending, places


def moment(scene: Scene) -> str:
    return f"{scene.night}/{scene.clock}"


def settle(scene: Scene) -> None:
    for each in list(scene.characters.values()):
        each.faults = {id: fault for id, fault in each.faults.items() if id in each.weapons}
        if each.player or scene.runner(each.id):
            each.secret = False
        if each.secret:
            each.renamed_in_secret = namesakes.is_typed_over(each)
        elif namesakes.has_working_name(each):
            namesakes.reveal(scene, each)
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
    results = [is_beaten(scene, id) for id in goal.beat]
    if all(results) and (not goal.reach or scene.zones[goal.reach].entered_on):
        return "won"
    lost = False in results or is_late(scene) or all(map(sheet.is_down, scene.party()))
    return "lost" if lost else ""


def is_beaten(scene: Scene, npc: str) -> bool | None:
    """Nothing, until they are down or a chase or a fight with them is decided."""
    return sheet.is_down(scene.characters[npc]) or scene.results.get(npc)


def is_late(scene: Scene) -> bool:
    return 0 < scene.goal.minutes * COUNTS_A_MINUTE <= scene.clock
