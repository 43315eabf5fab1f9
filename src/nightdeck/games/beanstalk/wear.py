"""The damage track, which gear, programs and hosts share."""

from typing import Annotated

from msgspec import Meta

from nightdeck.games.beanstalk.effects import Modifier

DAMAGE_STEPS = ("undamaged", "minor damage", "moderate damage", "major damage", "destroyed")
MINOR, MODERATE, MAJOR, DESTROYED = range(1, 5)
DAMAGE_PENALTY = {MINOR: Modifier(setback=1), MODERATE: Modifier(difficulty=1)}

Damage = Annotated[int, Meta(ge=0, le=DESTROYED, title="Damage (3 is major, 4 destroyed)")]


def damage_in_words(steps: int) -> str:
    """Nothing, for what is undamaged."""
    return DAMAGE_STEPS[steps] if steps else ""
