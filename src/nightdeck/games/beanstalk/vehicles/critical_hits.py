"""Critical Hits: the roll, what each does, and the collisions that bring them."""

from collections.abc import Iterator
from functools import partial

from nightdeck.engine.checks import DiceCheck
from nightdeck.engine.events import tell
from nightdeck.engine.requests import Option, offer, pick, roll
from nightdeck.engine.state import THE_GM, Piece
from nightdeck.engine.sums import Term
from nightdeck.games.beanstalk.catalog import HARD
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.checks import skill_check
from nightdeck.games.beanstalk.combat import criticals
from nightdeck.games.beanstalk.combat.harm import strain
from nightdeck.games.beanstalk.pools import difficulty
from nightdeck.games.beanstalk.spends import Spend, general_spends, roll_symbols, threat
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.stats import training
from nightdeck.games.beanstalk.timers import end_of_next_round
from nightdeck.games.beanstalk.vehicles.catalog import CRITICAL_HITS
from nightdeck.games.beanstalk.vehicles.damage import brace, destroy, suffer_strain
from nightdeck.games.beanstalk.vehicles.state import Harm, Vehicle
from nightdeck.games.beanstalk.vehicles.stats import aboard, defense, pilot_of, witnesses

SPEED_BONUS = (0, 0, 0, 20, 20, 40)
"""To a collision's Critical Hit, by speed."""
DWARFS = 3
"""By this much silhouette, the GM is asked whether the larger vehicle notices a collision."""


def earlier_hits(vehicle: Vehicle) -> Term:
    return "unrepaired Critical Hits", 10 * len(vehicle.harms)


async def roll_critical_hit(scene: Scene, vehicle: Vehicle, roller: Piece, *bonuses: Term) -> None:
    title = f"Critical Hit to {vehicle.name}"
    check = DiceCheck("critical-hit", title, "d100", (earlier_hits(vehicle), *bonuses))
    await take_result(scene, vehicle, await roll(roller, check, witnesses(scene, vehicle)), roller)


async def take_result(scene: Scene, vehicle: Vehicle, total: int, attacker: Piece) -> None:
    if total > 0:
        question = f"The Critical Hit is {total}: {CRITICAL_HITS[hit_at(total)].name}."
        total -= await brace(scene, vehicle, -(-total // 10), question, each=10)
    if total > 0:
        await inflict(scene, vehicle, hit_at(total), attacker)
    else:
        tell(witnesses(scene, vehicle), lambda: f"{vehicle.name} escapes the Critical Hit.")


def hit_at(total: int) -> str:
    return next((id for id, hit in CRITICAL_HITS.items() if total <= hit.up_to), "vaporized")


async def inflict(scene: Scene, vehicle: Vehicle, hit: str, attacker: Piece) -> None:
    entry, harm = CRITICAL_HITS[hit], Harm(hit)
    crew = [c for c in aboard(scene, vehicle) if c.alive]
    tell(witnesses(scene, vehicle), lambda: f"{vehicle.name}: {entry.name}. {entry.summary}")
    vehicle.harms.append(harm)
    suffer_strain(scene, vehicle, entry.strain, entry.name)
    for character in crew:
        strain(scene, character, entry.strain, entry.name)

    match hit:
        case "shrapnel-spray":
            for character in crew:
                await _dodge_shrapnel(scene, character)
        case "weapons-damaged":
            harm.mount = await _weapon_hit(scene, vehicle, attacker)
        case "fire":
            vehicle.burning = True
        case "breaking-up":
            harm.fatal_in = end_of_next_round()
        case "vaporized":
            destroy(scene, vehicle)
            for character in (c for c in crew if c.members):
                await criticals.inflict(scene, character, "dead", attacker)


async def _dodge_shrapnel(scene: Scene, character: Character) -> None:
    skill = max("resilience", "vigilance", key=lambda id: sum(training(scene, character, id)))
    title = f"Shrapnel ({skill.title()})"
    check = skill_check(scene, character, skill, difficulty(HARD), name="shrapnel", title=title)
    symbols = await roll_symbols(scene, character, check)
    if not symbols.result.passed:
        await criticals.suffer_wounds(
            scene, character, 1 - symbols.result.success, "Shrapnel Spray"
        )

    async def injure() -> None:
        await criticals.roll_critical(scene, character, character)

    def menu() -> Iterator[Spend]:
        if character.alive:
            label = f"Critical Injury to {character.name}"
            yield Spend("shrapnel", label, threat(3), injure, once=True)
        yield from general_spends(scene, character)

    await symbols.spend(menu)


async def _weapon_hit(scene: Scene, vehicle: Vehicle, attacker: Piece) -> str:
    """The hit shows the attacker what there is to choose from."""
    spared = vehicle.mounts.keys() - {harm.mount for harm in vehicle.harms}
    options = [(Option(id, m.name), m) for id, m in vehicle.mounts.items() if id in spared]
    if not options:
        return ""
    mount = await pick(attacker, "mount", "Which weapon is put out of use?", options)
    tell(witnesses(scene, vehicle), lambda: f"{vehicle.name} loses its {mount.name}.")
    return mount.weapon.id


async def collide(scene: Scene, *vehicles: Vehicle, major: bool) -> None:
    """One vehicle with the scenery, or two with each other."""
    largest, *rest = sorted(vehicles, key=lambda vehicle: -vehicle.silhouette)
    for vehicle in vehicles:
        tell(witnesses(scene, vehicle), partial(_collision, vehicle, major))
        if rest and vehicle is largest and largest.silhouette - rest[0].silhouette >= DWARFS:
            ignore = Option("ignore", f"{largest.name} ignores the collision")
            if await offer(THE_GM, f"{largest.name} is far the larger.", ignore):
                continue
        speed = f"speed {vehicle.speed}", SPEED_BONUS[vehicle.speed]
        softened = "defense", -defense(scene, vehicle).value * (5 if major else 10)
        await roll_critical_hit(scene, vehicle, pilot_of(scene, vehicle) or THE_GM, speed, softened)


def _collision(vehicle: Vehicle, major: bool) -> str:
    return f"{vehicle.name} has a {'major' if major else 'minor'} collision."
