"""Critical Injuries: the roll, and what each does."""

from collections.abc import Awaitable, Callable, Iterable
from copy import deepcopy

from nightdeck.engine.checks import DiceCheck
from nightdeck.engine.events import tell
from nightdeck.engine.requests import Option, pick, roll
from nightdeck.engine.state import THE_GM, Piece
from nightdeck.engine.sums import Term, added_up
from nightdeck.games.beanstalk import story_points
from nightdeck.games.beanstalk.catalog import INJURIES, Characteristic
from nightdeck.games.beanstalk.characters import Character, Suffered
from nightdeck.games.beanstalk.combat.harm import fell_minion, strain, suffer
from nightdeck.games.beanstalk.combat.windows import Injuring
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.stats import wound_threshold
from nightdeck.games.beanstalk.talents.windows import react
from nightdeck.games.beanstalk.timers import end_of_next_round, end_of_next_turn

_BY_D10: tuple[Characteristic, ...] = (
    *("brawn", "brawn", "brawn"),
    *("agility", "agility", "agility"),
    *("intellect", "cunning", "presence", "willpower"),
)


async def suffer_wounds(scene: Scene, character: Character, wounds: int, cause: str) -> None:
    """Wounds from anything but an attack."""
    if await suffer(scene, character, wounds, cause, as_strain=False):
        await roll_critical(scene, character, character)


async def roll_critical(
    scene: Scene,
    target: Character,
    roller: Piece,
    *bonuses: Term,
    never: str = "",
    choose: Callable[[str, list[str]], Awaitable[str]] | None = None,
) -> str:
    """Roll on the table and inflict what comes up. Gives its id.

    `choose` is given what came up and all that could have, and has the last word.
    """
    if target.kind == "minions":
        fell_minion(target)
        return ""
    durable = "Durable", -10 * target.rank("durable")
    bonuses = (("untreated injuries", 10 * len(target.injuries)), *bonuses, durable)
    check = DiceCheck("critical", f"Critical Injury to {target.name}", "d100", bonuses)
    coming = Injuring(scene, target)
    await react(target, coming)
    rolled: list[str] = []
    while len(rolled) < coming.rolls:
        injury = _on_the_table(await roll(roller, check, target.witnesses))
        rolled += [injury] if injury != never else []
    mildest_first = (id for id in INJURIES if id in rolled)
    injury = await pick_injury(target, "Which do you suffer?", mildest_first)
    if choose:
        possible = (_on_the_table(face + added_up(bonuses)) for face in (1, 100))
        lowest, highest = map(list(INJURIES).index, possible)
        injury = await choose(injury, list(INJURIES)[lowest : highest + 1])
    await inflict(scene, target, injury, roller)
    return injury


def _on_the_table(total: int) -> str:
    return next((id for id, entry in INJURIES.items() if total <= entry.up_to), "dead")


async def pick_injury(chooser: Piece, question: str, among: Iterable[str]) -> str:
    options = [(Option(id, f"{INJURIES[id].name}. {INJURIES[id].summary}"), id) for id in among]
    return await pick(chooser, "injury", question, options)


async def inflict(scene: Scene, target: Character, injury: str, roller: Piece) -> None:
    entry, suffered = INJURIES[injury], Suffered(injury)
    if injury == "dead" and not target.down:
        target.falls.append("a Critical Injury")
    target.injuries.append(suffered)
    tell(target.witnesses, lambda: f"{target.name} suffers {entry.name}. {entry.summary}")
    strain(scene, target, entry.strain, entry.name)
    for effect in deepcopy(entry.at_once):
        effect.source = entry.name
        effect.timer = effect.timer and end_of_next_turn(target)
        target.effects.append(effect)

    match injury:
        case "sudden-jolt":
            for weapon in target.weapons.values():
                weapon.in_hand = False
        case "discouraging-wound":
            story_points.spend(scene, target.side)
        case "crippled" if not scene.switched("crippled-limb"):
            limbs = [(Option(limb, limb.title()), limb) for limb in entry.limbs]
            suffered.limb = await pick(THE_GM, "limb", f"Which of {target.name}'s limbs?", limbs)
        case "horrific-injury":
            suffered.lowers = await _random_characteristic(target, roller)
        case "gruesome-injury":
            name = await _random_characteristic(target, roller)
            setattr(target.characteristics, name, max(1, getattr(target.characteristics, name) - 1))
        case "the-end-is-nigh":
            suffered.fatal_in = end_of_next_round()


def cure(patient: Character, suffered: Suffered) -> None:
    patient.injuries.remove(suffered)
    tell(patient.witnesses, lambda: f"{patient.name} is rid of {INJURIES[suffered.injury].name}.")


async def _random_characteristic(target: Character, roller: Piece) -> Characteristic:
    check = DiceCheck("characteristic", "which characteristic", "d10")
    name = _BY_D10[min(10, max(1, await roll(roller, check, target.witnesses))) - 1]
    tell(target.witnesses, lambda: f"{target.name} loses 1 {name.title()}.")
    return name


async def bleed(scene: Scene, character: Character) -> None:
    """A turn's worth of Bleeding Out."""
    if not character.has("bleeding") or character.dead:
        return

    def fives_over() -> int:
        return max(0, character.wounds - wound_threshold(character).value) // 5

    before = fives_over()
    crossed = await suffer(scene, character, 1, "Bleeding Out", as_strain=False)
    await suffer(scene, character, 1, "Bleeding Out", as_strain=True)
    if crossed or fives_over() > before:
        await roll_critical(scene, character, character, never="bleeding-out")


async def face_the_end(scene: Scene, character: Character) -> None:
    timers = [suffered.fatal_in for suffered in character.injuries if suffered.fatal_in]
    if not character.dead and any(not timer.turns for timer in timers):
        await inflict(scene, character, "dead", character)
