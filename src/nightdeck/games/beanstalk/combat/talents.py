"""The talents of a fight."""

from nightdeck.engine.events import tell
from nightdeck.engine.requests import Option, offer
from nightdeck.games.beanstalk.combat.harm import can_choose_strain, strain
from nightdeck.games.beanstalk.combat.ranges import engaged_foes
from nightdeck.games.beanstalk.combat.windows import Attacking, Defending, Hit
from nightdeck.games.beanstalk.effects import Modifier, Named
from nightdeck.games.beanstalk.network.state import MAJOR
from nightdeck.games.beanstalk.talents.windows import passive, reaction

PARRY_STRAIN = 3


@passive("adversary", Defending)
def adversary(attack: Defending, ranks: int) -> Named:
    return "Adversary", Modifier(upgrade_difficulty=ranks)


@passive("duelist", Attacking)
def duelist(attack: Attacking, ranks: int) -> Named | None:
    if not attack.weapon.melee:
        return None
    opponents = sum(foe.members for foe in engaged_foes(attack.scene, attack.attacker))
    return "Duelist", Modifier(boost=int(opponents == 1), setback=int(opponents >= 3))


@passive("quick-strike", Attacking)
def quick_strike(attack: Attacking, ranks: int) -> Named | None:
    return (
        None
        if not attack.target or attack.target.last_acted
        else ("Quick Strike", Modifier(boost=ranks))
    )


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
