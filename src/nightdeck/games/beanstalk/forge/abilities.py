"""The abilities that come with an archetype."""

from collections.abc import Iterator
from typing import ClassVar

from nightdeck.games.beanstalk import story_points
from nightdeck.games.beanstalk.characters import Character, other
from nightdeck.games.beanstalk.combat.harm import heal_strain
from nightdeck.games.beanstalk.effects import Modifier, Named
from nightdeck.games.beanstalk.forge.reroll import reroll_dice
from nightdeck.games.beanstalk.gear.belongings import implants
from nightdeck.games.beanstalk.rolling import Tweak
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.stats import ranks
from nightdeck.games.beanstalk.talents.bearing import reaction_if, rolls_dice
from nightdeck.games.beanstalk.talents.tweaks import talent_tweak
from nightdeck.games.beanstalk.talents.use import TalentUse, opts_for
from nightdeck.games.beanstalk.talents.windows import Checking, JustRolled, Preparing, passive

LOONIE_DICE = 2


class NaturalLuck(TalentUse):
    rule: ClassVar[str] = "natural-luck"
    online: ClassVar[bool] = True
    needs_encounter: ClassVar[bool] = False

    def rule_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        if not story_points.held(scene, other(actor.side)):
            yield "The other side has no Story Point to take. Wait until one is spent."

    async def resolve(self, scene: Scene, actor: Character) -> None:
        story_points.spend(scene, other(actor.side))


@passive("underestimated", Checking)
def underestimated(checking: Checking, ranks: int) -> Named | None:
    if "opposed" not in checking.tags:
        return None
    return checking.roller.talent("underestimated").name, Modifier(advantage=1)


class IntegratedSystems(TalentUse):
    rule: ClassVar[str] = "integrated-systems"
    online: ClassVar[bool] = True
    needs_encounter: ClassVar[bool] = False

    def rule_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        if not implants(actor):
            yield f"It heals 1 strain for each implant, and {actor.name} needs one first."
        if not actor.strain:
            yield f"{actor.name} has no strain."

    async def resolve(self, scene: Scene, actor: Character) -> None:
        heal_strain(scene, actor, len(implants(actor)), self.entry(scene).name)


@passive("tailored-genes", Preparing)
def tailored_genes(preparing: Preparing, _: int) -> Iterator[Tweak]:
    scene, roller = preparing.scene, preparing.roller
    talent, successes = roller.talent("tailored-genes"), ranks(scene, roller, "resilience")
    g_mods = (item for item in roller.items.values() if item.profile.g_mod and item.usable)
    served = any(item.serves(set(preparing.check.tags)) for item in g_mods)

    if served and successes:
        dice = Modifier(success=successes)
        yield from talent_tweak(scene, roller, talent, str(dice), dice)


@reaction_if("loonie-resourcefulness", JustRolled, rolls_dice)
async def loonie_resourcefulness(rolled: JustRolled, ranks: int) -> None:
    if not rolled.clean:
        question, gain = f"{rolled.result}. Reroll?", f"reroll up to {LOONIE_DICE} dice"
        rule = "loonie-resourcefulness"
        if await opts_for(rolled.scene, rolled.roller, rule, question, gain, helps=rolled.failed):
            await reroll_dice(rolled, LOONIE_DICE)
