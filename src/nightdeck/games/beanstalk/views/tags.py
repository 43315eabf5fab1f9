"""What a character is under, in the words of their card."""

from collections.abc import Iterator

from nightdeck.engine.cards import Tag
from nightdeck.games.beanstalk.catalog import CONDITIONS, INJURIES
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.effects import NO_CHANGE, Effect
from nightdeck.games.beanstalk.social.views import stance_tag
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.timers import time_left
from nightdeck.names import counted


def tags_of(scene: Scene, character: Character, inside: bool) -> Iterator[Tag]:
    if scene.talking and character.stance != "firm":
        yield stance_tag(character)
    for suffered in character.injuries:
        injury = INJURIES[suffered.injury]
        lowered = f" It is {suffered.lowers.title()}." if suffered.lowers else ""
        limb = f" It is their {suffered.limb}." if suffered.limb else ""
        wait = f" Next try in {counted(suffered.retry_in, 'night')}." if suffered.retry_in else ""
        yield Tag(injury.name, injury.summary + lowered + limb + wait, serious=True)
    for effect in character.effects:
        # What a sysop brings on themselves on the Network is not for the room to see.
        if inside or (effect.status and not effect.unseen):
            yield _effect_tag(scene, effect)
    if character.aimed:
        yield Tag("Called shot" if character.called_shot else "Aiming", f"Aimed {character.aimed}")
    if character.stride:
        yield Tag("On the move", "Part of the way to the next range band.")
    if vehicle := scene.traffic.carrying(character.id):
        yield Tag(
            f"{vehicle.name}: {vehicle.crew[character.id]}", "Aboard, and goes where it goes."
        )
    if character.mounted:
        yield Tag("Mounted")
    if character.deep:
        yield Tag("Deep", "Only Network actions and maneuvers.")


def _effect_tag(scene: Scene, effect: Effect) -> Tag:
    condition = CONDITIONS.get(effect.status or "")
    dice = "" if effect.dice == NO_CHANGE else str(effect.dice)
    name = condition.name if condition else f"{dice} next" if effect.once else effect.source
    what = condition.summary if condition else f"{effect.source}.{dice and f' {dice}.'}"
    lasts = f" Lasts {time_left(scene, effect.timer)}." if effect.timer else ""
    return Tag(name, (what + lasts).strip())
