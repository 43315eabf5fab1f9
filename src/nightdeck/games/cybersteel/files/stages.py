"""The scenes that a file would hold of an operation: the one in hand, and those yet to open."""

from nightdeck.games.cybersteel.state import Prepared, Scene
from nightdeck.names import slug


class Stages(dict[str, Prepared]):
    def __init__(self, scene: Scene) -> None:
        operation = scene.operation
        current = operation.scenes.get(operation.current)
        self[operation.current] = Prepared(
            id=operation.current,
            name=current.name if current else scene.title if slug(scene.title) else "The scene",
            briefing=scene.briefing,
            notes=scene.notes,
            goal=scene.goal,
            board=scene.board,
            cast=scene.characters,
            surprised=scene.surprised,
        )
        self.update({id: each for id, each in operation.scenes.items() if not each.result})
        self._lone = not operation.current

    def has(self, id: str) -> bool:
        """Whether what belongs to this scene, or with none to all, is still to be played."""
        return self._lone or not id or id in self

    def name(self, id: str) -> str:
        return self[id].name if id and id in self else ""

    def objective(self, id: str, objective: str) -> str:
        """The GM may have typed one that no scene has."""
        stages = [self[id]] if self.name(id) else self.values()
        return objective if any(objective in each.goal.objectives for each in stages) else ""
