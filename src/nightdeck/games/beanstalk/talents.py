"""What talents do, where adding to a derived number in `data/talents.toml` cannot say it."""

from collections.abc import Iterable, Iterator
from typing import Annotated, ClassVar, Self

from msgspec import Meta

from nightdeck.engine.events import tell
from nightdeck.engine.requests import Option, offer
from nightdeck.engine.state import Line
from nightdeck.engine.sums import Term
from nightdeck.games.beanstalk.combat.harm import can_choose_strain, heal_strain, strain
from nightdeck.games.beanstalk.combat.ranges import engaged_foes
from nightdeck.games.beanstalk.effects import Modifier, Named
from nightdeck.games.beanstalk.network.state import MAJOR
from nightdeck.games.beanstalk.state import Character, Scene
from nightdeck.games.beanstalk.stats import strain_threshold
from nightdeck.games.beanstalk.turns import Deed, Maneuver
from nightdeck.games.beanstalk.windows import (
    TALENT_RULES,
    Attacking,
    Defending,
    Hit,
    Hosting,
    Recovering,
    Tracing,
)

PARRY_STRAIN = 3

passive, reaction = TALENT_RULES.passive, TALENT_RULES.reaction


@passive("adversary", Defending)
def adversary(attack: Defending, ranks: int) -> Named:
    return "Adversary", Modifier(upgrade_difficulty=ranks)


@passive("custom-rig", Hosting)
def custom_rig(rig: Hosting, ranks: int) -> Term:
    return "Custom Rig", ranks


@passive("desperate-recovery", Recovering)
def desperate_recovery(recovering: Recovering, ranks: int) -> Term | None:
    character = recovering.character
    desperate = 2 * character.strain > strain_threshold(character).value
    return ("Desperate Recovery", 2) if desperate else None


@passive("duelist", Attacking)
def duelist(attack: Attacking, ranks: int) -> Named | None:
    if not attack.weapon.melee:
        return None
    opponents = sum(foe.members for foe in engaged_foes(attack.scene, attack.attacker))
    return "Duelist", Modifier(boost=int(opponents == 1), setback=int(opponents >= 3))


@passive("nethunter", Tracing)
def nethunter(trace: Tracing, ranks: int) -> Term:
    return "Nethunter", 1


@passive("quick-strike", Attacking)
def quick_strike(attack: Attacking, ranks: int) -> Named | None:
    return None if attack.target.last_acted else ("Quick Strike", Modifier(boost=ranks))


@reaction("parry", Hit)
async def parry(hit: Hit, ranks: int) -> None:
    defender = hit.target
    wielded = (w for w in defender.weapons.values() if w.in_hand and w.wear < MAJOR)
    armed = any(weapon.skill == "melee" for weapon in wielded)
    if not (hit.melee and hit.harm and armed and defender.able and can_choose_strain(defender)):
        return
    option = Option("parry", f"Parry: {2 + ranks} less damage", f"{PARRY_STRAIN} strain")
    if await offer(defender, f"{hit.harm} of this hit would get past soak.", option):
        hit.damage = max(0, hit.damage - 2 - ranks)
        parries = f"{defender.name} parries"
        tell(
            defender.insiders,
            lambda: f"{parries}, for {2 + ranks} less damage.",
            others=lambda: f"{parries}.",
        )
        strain(hit.scene, defender, PARRY_STRAIN, "Parry")


class SecondWind(Deed):
    online: ClassVar[bool] = True

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        return [cls(who)] if state.characters[who].talents.get("second-wind") else []

    def label(self, state: Scene) -> str:
        return "Second Wind"

    def rule_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        if "second-wind" in actor.used:
            yield "Second Wind has been used in this encounter."
        if not actor.strain:
            yield f"{actor.name} has no strain."

    async def resolve(self, scene: Scene, actor: Character) -> None:
        actor.used["second-wind"] = "encounter"
        tell(actor.witnesses, lambda: f"{actor.name} finds a second wind.")
        heal_strain(scene, actor, actor.talents["second-wind"], "Second Wind")


class DeepPockets(Maneuver):
    item: Annotated[Line, Meta(title="What turns up?")] = ""

    needs_encounter: ClassVar[bool] = False
    for_bots: ClassVar[bool] = False

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        return [cls(who)] if state.characters[who].talents.get("deep-pockets") else []

    def label(self, state: Scene) -> str:
        return "Deep Pockets"

    def rule_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        if "deep-pockets" in actor.used:
            yield "Deep Pockets has been used in this session."

    async def resolve(self, scene: Scene, actor: Character) -> None:
        actor.used["deep-pockets"] = "session"
        tell(actor.witnesses, lambda: f"{actor.name} digs out {self.item or 'just the thing'}.")
