"""The talents that stop a foe with words: a bribe, a plea, or a remark that draws blood."""

from collections.abc import Iterable, Iterator
from typing import ClassVar, Self

from nightdeck.engine.events import EVERYONE, tell
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.checks import opposition, skill_check
from nightdeck.games.beanstalk.combat.afflictions import for_rounds
from nightdeck.games.beanstalk.combat.criticals import suffer_wounds
from nightdeck.games.beanstalk.combat.ranges import BANDS, MEDIUM, SHORT
from nightdeck.games.beanstalk.effects import Effect
from nightdeck.games.beanstalk.social.exchange import (
    approach,
    heeds,
    needle,
    speak,
    spend_after,
    within_earshot,
)
from nightdeck.games.beanstalk.social.talk import SocialTalent
from nightdeck.games.beanstalk.spends import Symbols
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.stats import characteristic
from nightdeck.games.beanstalk.talents.checks import named_check
from nightdeck.games.beanstalk.talents.windows import AboutToRoll, reaction
from nightdeck.games.beanstalk.timers import end_of_next_turn
from nightdeck.names import counted


class _Barb(SocialTalent):
    target: str

    reach: ClassVar[int] = SHORT
    can_retract: ClassVar[bool] = False

    @classmethod
    def uses(cls, scene: Scene, holder: Character) -> Iterable[Self]:
        return [cls(holder.id, foe.id) for foe in scene.foes(holder)]

    def subject(self) -> str:
        return self.target or self.who

    def label(self, state: Scene) -> str:
        name = super().label(state)
        return f"{name}: {state.characters[self.target].name}" if self.target else name

    def within_reach(self, scene: Scene, actor: Character) -> list[Character]:
        foes = [scene.characters[self.target]] if self.target else scene.foes(actor)
        return [foe for foe in foes if within_earshot(scene, actor, foe, self.reach)]

    def rule_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        yield from super().rule_objections(scene, actor)
        if not self.within_reach(scene, actor):
            yield f"It reaches {BANDS[self.reach]} range. Move closer first."

    async def against_discipline(self, scene: Scene, skill: str) -> Symbols:
        actor, foe, title = self.actor(scene), scene.characters[self.target], self.label(scene)
        resolve = opposition(scene, foe, "discipline")
        check = skill_check(scene, actor, skill, resolve, name=self.rule, title=title, target=foe)
        return await speak(scene, actor, check)


class Counteroffer(_Barb):
    rule: ClassVar[str] = "counteroffer"

    async def resolve(self, scene: Scene, actor: Character) -> None:
        foe, name = scene.characters[self.target], self.entry(scene).name
        symbols = await self.against_discipline(scene, "negotiation")
        heeded, rounds = await heeds(symbols, foe), symbols.result.successes
        if heeded and rounds and scene.published("counteroffer"):
            foe.effects.append(Effect(name, "staggered", timer=end_of_next_turn(foe)))
            tell(EVERYONE, lambda: f"{foe.name} is staggered through their next turn.")
        elif heeded and rounds:
            foe.effects.append(Effect(name, "disoriented", timer=for_rounds(foe, rounds)))
            tell(EVERYONE, lambda: f"{foe.name} is disoriented for {counted(rounds, 'round')}.")
        await spend_after(symbols, foe if heeded else None)


class CantWeTalkAboutThis(_Barb):
    """With no target, it is said to every foe in reach."""

    rule: ClassVar[str] = "cant-we-talk-about-this"
    needs_encounter: ClassVar[bool] = True

    @classmethod
    def uses(cls, scene: Scene, holder: Character) -> Iterable[Self]:
        one_at_a_time = scene.published("cant-we-talk-about-this")
        return super().uses(scene, holder) if one_at_a_time else [cls(holder.id, "")]

    async def resolve(self, scene: Scene, actor: Character) -> None:
        skill = await approach(scene, actor, ("charm", "deception"))
        if self.target:
            symbols = await self.against_discipline(scene, skill)
            foes = [scene.characters[self.target]]
        else:
            foes = self.within_reach(scene, actor)
            symbols = await speak(scene, actor, named_check(scene, actor, self.rule, skill))
        for foe in foes if symbols.result.passed else ():
            if await heeds(symbols, foe):
                _call_a_truce(actor, foe, self.entry(scene).name)
        await spend_after(symbols, None)


def _call_a_truce(speaker: Character, foe: Character, talent: str) -> None:
    foe.effects.append(Effect(talent, timer=end_of_next_turn(speaker), rule="truce", by=speaker.id))
    tell(EVERYONE, lambda: f"{foe.name} holds off from {speaker.name}, for now.")


@reaction("truce", AboutToRoll)
async def break_the_truce(it: AboutToRoll, amount: int) -> None:
    foe = it.holder
    broken = [e for e in foe.effects if e.rule == "truce" and e.by == it.roller.id]
    if broken and "combat" in it.check.tags:
        foe.effects = [effect for effect in foe.effects if effect not in broken]
        tell(foe.witnesses, lambda: f"{foe.name} is done listening to {it.roller.name}.")


class RuinousRepartee(_Barb):
    rule: ClassVar[str] = "ruinous-repartee"
    reach: ClassVar[int] = MEDIUM

    async def resolve(self, scene: Scene, actor: Character) -> None:
        foe, name = scene.characters[self.target], self.entry(scene).name
        skill = await approach(scene, actor, ("charm", "coercion"))
        symbols = await speak(scene, actor, named_check(scene, actor, self.rule, skill, foe))
        heeded, successes = await heeds(symbols, foe), symbols.result.successes
        if heeded and successes and scene.published("ruinous-repartee"):
            await needle(symbols, foe, 2 * characteristic(actor, "presence") + successes, name)
        elif heeded and successes:
            await suffer_wounds(scene, foe, await needle(symbols, foe, 1 + successes, name), name)
        await spend_after(symbols, foe if heeded else None, remarks=scene.talking)
