"""What the target of a Quickhack knows: that it is happening, and then who is doing it."""

from collections.abc import Iterable
from typing import ClassVar, Self

from nightdeck.engine.events import tell
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.combat.harm import SLUMPED, mark_strain, withstand, would_fell
from nightdeck.games.beanstalk.combat.ranges import reveal
from nightdeck.games.beanstalk.effects import Effect, Status
from nightdeck.games.beanstalk.social.composure import STRAIGHT_FACE
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.turns import Maneuver

_FELT, _MASKED, _KNOWN = "hacked", "hacked-from-cover", "hacker-known"
_UNSEEN_HARM = "unseen-harm"


def _stage(victim: Character, hacker: Character) -> str:
    stages = (e.rule for e in victim.effects if e.by == hacker.id)
    return next((stage for stage in stages if stage in (_FELT, _MASKED, _KNOWN)), "")


def has_noticed(victim: Character, hacker: Character) -> bool:
    return bool(_stage(victim, hacker))


def has_identified(victim: Character, hacker: Character) -> bool:
    return _stage(victim, hacker) == _KNOWN


def forget(victim: Character, hacker: Character) -> None:
    if stage := _stage(victim, hacker):
        victim.effects = [e for e in victim.effects if (e.rule, e.by) != (stage, hacker.id)]


def notice(victim: Character, hacker: Character, *, covered: bool) -> None:
    """The latest hack that they felt decides whether its source can be found."""
    if has_identified(victim, hacker):
        return
    if not has_noticed(victim, hacker):
        tell(victim.witnesses, lambda: f"{victim.name} knows that somebody is hacking them.")
    forget(victim, hacker)
    victim.effects.append(Effect("Being hacked", rule=_MASKED if covered else _FELT, by=hacker.id))


def looks_hurt(character: Character) -> bool:
    """Wounds that would give a hacker away do not show, until something else changes them."""
    unseen = character.under(_UNSEEN_HARM) if character.effects else None
    return character.wounds not in (0, unseen and unseen.amount)


async def suffer_unseen(scene: Scene, hacker: Character, amount: int, cause: str) -> None:
    """Strain that would give a hacker away. One whom it fells slumps (the ruling "unseen-harm")."""
    looked_unhurt, was_unseen = not looks_hurt(hacker), hacker.unseen
    hacker.unseen = True
    if not scene.talking:
        amount = await withstand(scene, hacker, amount, as_strain=True)
    falls = hacker.able and would_fell(hacker, amount, as_strain=True)
    if falls and not (hacker.secret or scene.talking or hacker.under(SLUMPED)):
        helpless: list[Status | None] = ["staggered", "immobilized"]
        for status in helpless if hacker.members == 1 else [None]:
            hacker.effects.append(Effect("Slumped", status, rule=SLUMPED, unseen=True))
    mark_strain(scene, hacker, amount, cause)
    hacker.unseen = was_unseen
    if looked_unhurt and hacker.wounds:
        hacker.shed(_UNSEEN_HARM)
        hacker.effects.append(Effect("Looks unhurt", rule=_UNSEEN_HARM, amount=hacker.wounds))


def identify(victim: Character, hacker: Character) -> None:
    forget(victim, hacker)
    victim.effects.append(Effect(f"Hacked by {hacker.name}", rule=_KNOWN, by=hacker.id))
    reveal(hacker)
    hacker.lose("hidden")
    hacker.shed(_UNSEEN_HARM, SLUMPED, STRAIGHT_FACE)
    hacker.unseen = False
    for effect in hacker.effects:
        effect.unseen = False
    tell(victim.witnesses, lambda: f"{victim.name} finds the hacker: it is {hacker.name}.")


class IdentifyHacker(Maneuver):
    """It is offered whether or not the hacker covered their tracks, so as to tell nothing."""

    online: ClassVar[bool] = True
    needs_encounter: ClassVar[bool] = False

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        victim = state.characters[who]
        return [cls(who)] if any(e.rule in (_FELT, _MASKED) for e in victim.effects) else []

    def label(self, state: Scene) -> str:
        return "Identify the hacker"

    async def resolve(self, scene: Scene, actor: Character) -> None:
        hackers = [each for each in scene.characters.values() if _stage(actor, each) == _FELT]
        for hacker in hackers:
            identify(actor, hacker)
        if not hackers:
            tell(actor.witnesses, lambda: f"{actor.name} looks for the source, but it is hidden.")
