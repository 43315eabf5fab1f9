"""How big a favor a job is: by the book's examples, unless a faction sees it otherwise."""

from functools import cache

from nightdeck.engine.state import Record
from nightdeck.games.beanstalk.catalog import table
from nightdeck.games.beanstalk.favors.state import SIZES, Size
from nightdeck.games.beanstalk.state import Scene
from nightdeck.names import find, slug


class Yardstick(Record):
    worth: str
    jobs: list[str]


@cache
def yardsticks() -> dict[str, Yardstick]:
    return table("favors", Yardstick)


def jobs(scene: Scene, contact: str = "") -> dict[str, Size]:
    """A faction's customs hold for any contact whose name has the faction's in it."""
    sized = {slug(job): (job, size) for size in SIZES for job in yardsticks()[size].jobs}
    for custom in scene.customs:
        if f"-{slug(custom.faction)}-" in f"-{slug(contact)}-":
            sized[slug(custom.job)] = custom.job, custom.size
    return dict(sized.values())


def size_of(scene: Scene, job: str, contact: str) -> Size:
    """`job` is one of the `jobs`, or just a size."""
    sizes = {size: size for size in SIZES} | jobs(scene, contact)
    return sizes[find("job", job, sizes)]
