"""System Reset and Pain Override, which go on from turn to turn."""

from collections.abc import Iterable
from typing import Self

from nightdeck.engine.events import tell
from nightdeck.engine.requests import Option, offer
from nightdeck.games.beanstalk.catalog import AVERAGE, INJURIES
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.checks import opposition, skill_check
from nightdeck.games.beanstalk.combat.harm import can_choose_strain, strain
from nightdeck.games.beanstalk.combat.menu import spend_as_usual
from nightdeck.games.beanstalk.combat.ranges import within_sight
from nightdeck.games.beanstalk.effects import Effect
from nightdeck.games.beanstalk.pools import difficulty
from nightdeck.games.beanstalk.spends import roll_symbols
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.talents.windows import TurnBegins, reaction
from nightdeck.games.beanstalk.turns import TurnAction

OVERRIDE_STRAIN = 1


def shut_down(victim: Character, hacker: Character) -> None:
    victim.effects.append(Effect("Unconscious", "unconscious", rule="rebooting", by=hacker.id))
    tell(victim.witnesses, lambda: f"{victim.name} falls unconscious.")


def _wake(sleeper: Character) -> None:
    sleeper.lose("unconscious")
    tell(sleeper.witnesses, lambda: f"{sleeper.name} comes round.")


@reaction("rebooting", TurnBegins)
async def try_to_wake(turn: TurnBegins, amount: int) -> None:
    scene, sleeper = turn.scene, turn.holder
    if not (reset := sleeper.under("rebooting")):
        return
    hacker = scene.characters.get(reset.by)
    # The whole table sees the roll, and may not know who the hacker is.
    _, dice = opposition(scene, hacker, "hacking") if hacker else difficulty(AVERAGE)
    check = skill_check(scene, sleeper, "discipline", ("The hack", dice), title="Come round")
    symbols = await roll_symbols(scene, sleeper, check)
    if symbols.result.passed:
        _wake(sleeper)
    await spend_as_usual(symbols)


class Rouse(TurnAction):
    target: str

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        if not any(c.effects and c.under("rebooting") for c in state.characters.values()):
            return []
        others = within_sight(state, state.characters[who])
        return [cls(who, other.id) for other in others if other.under("rebooting")]

    def subject(self) -> str:
        return self.target

    def label(self, state: Scene) -> str:
        return f"Wake {state.characters[self.target].name}"

    async def resolve(self, scene: Scene, actor: Character) -> None:
        _wake(scene.characters[self.target])


def painful_injuries(patient: Character) -> list[str]:
    """Those with an ongoing effect that is still felt."""
    felt = patient.felt_injuries()
    return [each.injury for each in felt if each.lasting or each.lowers]


def override_pain(patient: Character, injury: str) -> None:
    name = INJURIES[injury].name
    patient.effects.append(Effect(f"Ignoring {name}", rule="pain-overridden", ignores=injury))
    tell(patient.witnesses, lambda: f"{patient.name} no longer feels {name}.")


@reaction("pain-overridden", TurnBegins)
async def pay_for_the_override(turn: TurnBegins, amount: int) -> None:
    patient = turn.holder
    for override in [effect for effect in patient.effects if effect.rule == "pain-overridden"]:
        untreated = any(each.injury == override.ignores for each in patient.injuries)
        keep = Option("override", "Keep it up", f"{OVERRIDE_STRAIN} strain")
        can_pay = untreated and patient.able and can_choose_strain(patient)
        if can_pay and await offer(patient, f"{override.source}.", keep):
            strain(turn.scene, patient, OVERRIDE_STRAIN, "Pain Override")
        else:
            patient.effects.remove(override)
