"""Names for newcomers, which give no secret away.

What is secret gets a call sign, since "Guard 3" would tell of a Guard 2 once it was revealed.
What is open is numbered as if nothing were secret, and a secret namesake makes way.
"""

import re
from collections.abc import Callable, Collection

from nightdeck.games.beanstalk.state import Scene
from nightdeck.names import call_signs, open_name, slug


def stem(name: str) -> str:
    """Without any number or call sign."""
    return re.sub(r" [A-Z]?[0-9]+$", "", name)[:50]


def secret_name(scene: Scene, name: str, taken: Collection[str]) -> str:
    signs = call_signs(scene.title, scene.notes, name)
    names = (f"{stem(name)} {sign}" for sign in signs)
    return next(each for each in names if slug(each) not in taken)


def shown_name(
    scene: Scene,
    name: str,
    taken: Collection[str],
    hidden: Collection[str],
    rename: Callable[[str, str], None],
) -> str:
    """One of the `hidden` ids that is in the way goes to `rename`, with its new name."""

    def make_way(id: str, _: str) -> None:
        rename(id, secret_name(scene, name, taken))

    free = slug(name) not in taken or slug(name) in hidden
    return open_name(name if free else stem(name), taken.__contains__, hidden, make_way)
