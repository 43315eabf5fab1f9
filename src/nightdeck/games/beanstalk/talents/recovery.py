"""The talents that heal."""

from collections.abc import Iterator
from typing import ClassVar

from nightdeck.engine.sums import Term
from nightdeck.games.beanstalk.combat.harm import heal_strain
from nightdeck.games.beanstalk.healing import Recovering
from nightdeck.games.beanstalk.state import Character, Scene
from nightdeck.games.beanstalk.stats import strain_threshold
from nightdeck.games.beanstalk.talents.use import TalentUse
from nightdeck.games.beanstalk.talents.windows import passive


@passive("desperate-recovery", Recovering)
def desperate_recovery(recovering: Recovering, ranks: int) -> Term | None:
    character = recovering.character
    desperate = 2 * character.strain > strain_threshold(character).value
    return ("Desperate Recovery", 2) if desperate else None


class SecondWind(TalentUse):
    rule: ClassVar[str] = "second-wind"
    online: ClassVar[bool] = True
    for_bots: ClassVar[bool] = True

    def rule_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        if not actor.strain:
            yield f"{actor.name} has no strain."

    async def resolve(self, scene: Scene, actor: Character) -> None:
        heal_strain(scene, actor, actor.rank(self.rule), "Second Wind")
