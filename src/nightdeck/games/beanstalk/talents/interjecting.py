"""Talents that bear on somebody else's roll.

A wait for the GM would tell the players that an adversary has one, even if it went unused. So an
adversary's is an option beside the roll, which does not wait (the ruling "adversary-reactions").
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from msgspec import structs

from nightdeck.engine.events import EVERYONE, tell
from nightdeck.engine.requests import Option, ask
from nightdeck.games.beanstalk.checks import SkillCheck
from nightdeck.games.beanstalk.rolling import Tweak
from nightdeck.games.beanstalk.state import Character, Scene
from nightdeck.games.beanstalk.talents.use import can_use
from nightdeck.games.beanstalk.talents.windows import AboutToRoll


def is_discreet(scene: Scene, holder: Character) -> bool:
    """Whether the table must not be seen to wait for them."""
    return holder.insiders != EVERYONE and not scene.switched("adversary-reactions")


async def interject(it: AboutToRoll, rule: str, question: str, ways: Iterable[Tweak]) -> None:
    """Let the holder change the check in one of these ways."""
    holder, by_id = it.holder, {way.option.id: way for way in ways}
    if is_discreet(it.scene, holder):
        it.tweaks += [_named_for(holder, way) for way in by_id.values()]
    elif by_id:
        options = [*(way.option for way in by_id.values()), Option("decline", "No")]
        if way := by_id.get((await ask(holder, rule, question, options)).id):
            it.check = way.take(it.check)


def _named_for(holder: Character, way: Tweak) -> Tweak:
    """Several adversaries may have the same talent."""
    id, label = f"{way.option.id}-{holder.id}", f"{holder.name}, {way.option.label}"
    return structs.replace(way, option=replace(way.option, id=id, label=label))


def standing_order(
    scene: Scene, holder: Character, rule: str, order: str, cost: str = ""
) -> Iterator[Tweak]:
    """The GM settles beside the roll what would be asked after it. Nothing is paid yet."""
    talent, id = holder.talent(rule), f"{rule}-{holder.id}"
    label = f"{holder.name}, {talent.name}: {order}"

    def take(check: SkillCheck) -> SkillCheck:
        tell(holder.insiders, lambda: f"{label}.")
        return replace(check, tags=check.tags | {id})

    if is_discreet(scene, holder) and can_use(scene, holder, talent):
        yield Tweak(id, holder, Option(id, label, cost), take)


def was_ordered(check: SkillCheck | None, holder: Character, rule: str) -> bool:
    return check is not None and f"{rule}-{holder.id}" in check.tags
