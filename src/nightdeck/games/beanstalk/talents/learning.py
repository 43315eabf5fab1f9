"""The talents of finding things out, and of putting what one knows to use."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import ClassVar

from msgspec import structs

from nightdeck.engine.events import GM_ONLY, tell
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.checks import skill_check
from nightdeck.games.beanstalk.combat.afflictions import this_turn
from nightdeck.games.beanstalk.effects import Effect, Modifier
from nightdeck.games.beanstalk.pools import SkillCheck
from nightdeck.games.beanstalk.rolling import Tweak
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.stats import training
from nightdeck.games.beanstalk.talents.tweaks import talent_tweak, was_used_on
from nightdeck.games.beanstalk.talents.use import TalentUse
from nightdeck.games.beanstalk.talents.windows import JustRolled, Preparing, passive, reaction
from nightdeck.names import counted

CREDITS_A_DIE = 50
_SEARCHING = Modifier(upgrade_ability=2, upgrade_difficulty=1)


@passive("bought-info", Preparing)
def bought_info(it: Preparing, ranks: int) -> Iterator[Tweak]:
    if "knowledge" not in it.check.tags:
        return
    buyer, talent = it.roller, it.roller.talent("bought-info")
    credits = CREDITS_A_DIE * (it.check.pool.difficulty + it.check.pool.challenge)

    def buy(check: SkillCheck) -> SkillCheck:
        buyer.credits -= credits
        tell(buyer.insiders, lambda: f"{buyer.name} pays {counted(credits, 'credit')}.")
        return replace(check, modifiers=((talent.name, Modifier(success=1)),))

    if credits <= buyer.credits:
        cost = counted(credits, "credit")
        yield from talent_tweak(it.scene, buyer, talent, "1 Success, no roll", buy, cost=cost)


class NetSearch(TalentUse):
    """On a turn it takes a maneuver. With no turns to count, it is offered at the roll."""

    rule: ClassVar[str] = "net-search"
    online: ClassVar[bool] = True

    @classmethod
    def uses(cls, scene: Scene, holder: Character) -> list["NetSearch"]:
        return [cls(holder.id)] if scene.round else []

    def rule_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        if actor.under("searching"):
            yield f"{actor.name} has searched already, and can now make the Knowledge check."

    async def resolve(self, scene: Scene, actor: Character) -> None:
        found = Effect(self.entry(scene).name, dice=_SEARCHING, on=["knowledge"], once=True)
        found.rule, found.timer = "searching", this_turn(actor)
        actor.effects.append(found)


@passive("net-search", Preparing)
def net_search(it: Preparing, ranks: int) -> Iterator[Tweak]:
    if "knowledge" in it.check.tags and not it.scene.round:
        talent = it.roller.talent("net-search")
        yield from talent_tweak(it.scene, it.roller, talent, str(_SEARCHING), _SEARCHING)


@reaction("net-search", JustRolled)
async def misinformed(rolled: JustRolled, ranks: int) -> None:
    searcher, result = rolled.holder, rolled.result
    searched = searcher is rolled.roller and was_used_on(
        rolled.check, searcher.talent("net-search")
    )
    if searched and result.despair:
        rolled.result = result._replace(despair=result.despair - 1)
        lie = f"1 Despair must go on this: tell {searcher.name} something convincing, and false."
        tell(
            GM_ONLY, lambda: lie, others=None if searcher.secret else lambda: "1 Despair is spent."
        )


@passive("applied-research", Preparing)
def applied_research(it: Preparing, ranks: int) -> Iterator[Tweak]:
    """Only a Knowledge skill with better dice than the check's own is offered."""
    scene, scholar, talent = it.scene, it.roller, it.roller.talent("applied-research")
    uses = sum(id.startswith("applied-research:") for id in scholar.used)

    def apply(skill: str, check: SkillCheck) -> SkillCheck:
        if talent.once_per:
            scholar.used[f"applied-research:{uses + 1}"] = talent.once_per
        return _with_skill(scene, scholar, check, skill)

    if not it.check.skill or "knowledge" in it.check.tags:
        return
    # Only the last rank's use marks the talent itself as used.
    priced = talent if uses + 1 >= ranks else structs.replace(talent, once_per=None)
    usual = sorted(training(scene, scholar, it.check.skill))
    for id, skill in scene.skills.items():
        if skill.group == "knowledge":
            low, high = sorted(training(scene, scholar, id))
            if low > usual[0] or high > usual[1]:
                gain, left = f"roll {skill.name}", f"{counted(ranks - uses, 'use')} left"
                change = partial(apply, id)
                yield from talent_tweak(scene, scholar, priced, gain, change, way=id, cost=left)


def _with_skill(scene: Scene, roller: Character, check: SkillCheck, skill: str) -> SkillCheck:
    """All that came with the old skill and its characteristic gives way. The task's own stays."""
    target = scene.characters.get(check.target)
    old, new = (
        skill_check(scene, roller, id, name=check.name, target=target)
        for id in (check.skill, skill)
    )
    task = [modifier for modifier in check.modifiers[1:] if modifier not in old.modifiers]
    return replace(check, modifiers=(*new.modifiers, *task))
