"""Where a talent stands in the pyramid, by this table's rulings."""

from nightdeck.games.beanstalk.state import Scene

_SUPREME = ("inspiring-rhetoric-supreme", "scathing-tirade-supreme")
_PUBLISHED_RHETORIC_TIER = 3


def tier_of(scene: Scene, id: str) -> int:
    """The tier of its first rank."""
    if id == "inspiring-rhetoric-improved" and scene.switched("rhetoric-tier"):
        return _PUBLISHED_RHETORIC_TIER
    return scene.talents[id].tier


def prerequisite_of(scene: Scene, id: str) -> str:
    """The id of the talent that must be held first, if there is one."""
    required = scene.talents[id].requires
    if id in _SUPREME and scene.switched("supreme-chain"):
        return scene.talents[required].requires
    return required
