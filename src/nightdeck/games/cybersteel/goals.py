"""A scene's goal, and whether it is won or lost."""

from collections.abc import Iterator

from nightdeck.engine.events import EVERYONE, tell
from nightdeck.games.cybersteel.state import Scene


def checklist(scene: Scene) -> Iterator[tuple[str, bool]]:
    goal = scene.goal
    yield from goal.objectives.items()
    if goal.defeat_opposition:
        beaten = not any(c.side == "opposition" and c.able for c in scene.present())
        yield "Defeat the opposition", beaten
    if goal.survive and goal.rounds:
        yield f"Last {goal.rounds} rounds", scene.round > goal.rounds


def achieve(scene: Scene, objective: str) -> None:
    """Tick an objective, if this scene has one of that name."""
    if scene.goal.objectives.get(objective) is False:
        scene.goal.objectives[objective] = True
        tell(EVERYONE, lambda: f"Objective met: {objective}.")


def crew_is_down(scene: Scene) -> bool:
    operators = scene.operators()
    return bool(operators) and not any(each.able for each in operators)


def judge(scene: Scene) -> None:
    goal, operation, before = scene.goal, scene.operation, scene.result
    if goal.can_be_won and all(met for _, met in checklist(scene)):
        scene.result = "won"
    elif crew_is_down(scene) or 0 < goal.rounds < scene.round:
        scene.result = "lost"
    elif scene.round or not (before == "lost" or goal.survive):
        scene.result = ""
    if scene.result and scene.result != before:
        operation.routed = crew_is_down(scene)
        words = [f"The scene is {scene.result}.", *goal.last_words(scene.result)]
        tell(EVERYONE, lambda: " ".join(words))
    if operation.current:
        operation.scenes[operation.current].result = scene.result or "played"
    else:
        scene.outcome = scene.result
