"""What the GM does to one combatant by hand that is more than one value."""

from collections.abc import Iterable
from typing import Annotated, ClassVar, Self

from msgspec import Meta

from nightdeck.engine.actions import Action
from nightdeck.engine.events import GM_ONLY, tell
from nightdeck.engine.state import Count, Line
from nightdeck.games.cybersteel.board import places
from nightdeck.games.cybersteel.catalog import INJURIES, DamageType, InjuryId
from nightdeck.games.cybersteel.combat import harm, injuries
from nightdeck.games.cybersteel.combat.conditions import bring_out, end_effects, inflict
from nightdeck.games.cybersteel.combatants import DEATH_MARKS, Combatant
from nightdeck.games.cybersteel.effects import Amount, CommandId, ConditionId, Duration
from nightdeck.games.cybersteel.state import Scene
from nightdeck.names import find


class _OnCharacter(Action[Scene]):
    character: str

    by_gm: ClassVar[bool] = True
    for_bots: ClassVar[bool] = False

    @classmethod
    def concerns(cls, combatant: Combatant) -> bool:
        return not combatant.left

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        return [cls(who, id) for id, each in state.characters.items() if cls.concerns(each)]

    def subject(self) -> str:
        return self.character

    def whom(self, scene: Scene) -> Combatant:
        return scene.characters[self.character]


class _EditCharacter(_OnCharacter):
    is_edit: ClassVar[bool] = True


class Leave(_EditCharacter):
    """Leave the scene, or come back to it."""

    @classmethod
    def concerns(cls, combatant: Combatant) -> bool:
        return True

    def label(self, state: Scene) -> str:
        whom = self.whom(state)
        return f"{whom.name} {'returns' if whom.left else 'leaves the scene'}"

    async def perform(self, state: Scene) -> None:
        whom = self.whom(state)
        tell(whom.witnesses, lambda: f"{self.label(state)}.")
        whom.left = not whom.left
        for rider in state.riders(whom):
            rider.left = whom.left
        if whom.aboard or not whom.left:
            whom.aboard, whom.at = "", whom.at and places.room_near(state, whom, whom.at)
            if not whom.at:
                places.bring_onto_map(state, whom)


class Reveal(_EditCharacter):
    @classmethod
    def concerns(cls, combatant: Combatant) -> bool:
        return combatant.secret

    def label(self, state: Scene) -> str:
        return f"Reveal {self.whom(state).name} to the players"

    async def perform(self, state: Scene) -> None:
        bring_out(state, self.whom(state))


class Destroy(_EditCharacter):
    """Major damage to a Disabled machine, of which the GM is the judge."""

    @classmethod
    def concerns(cls, combatant: Combatant) -> bool:
        return combatant.is_machine and combatant.down and not (combatant.dead or combatant.left)

    def label(self, state: Scene) -> str:
        return f"{self.whom(state).name} is destroyed"

    async def perform(self, state: Scene) -> None:
        whom = self.whom(state)
        whom.harm, whom.death_marks = whom.full, DEATH_MARKS
        tell(whom.witnesses, lambda: f"{self.label(state)}.")


class SetCondition(_EditCharacter):
    condition: ConditionId = "prone"
    amount: Annotated[Amount, Meta(title="Its X, if it has one")] = 0
    lasts: Annotated[Duration, Meta(title="How long, if not as usual")] | None = None
    by: Annotated[Line, Meta(title="Who caused it, if that matters")] = ""
    command: Annotated[CommandId, Meta(title="If Compelled, to do what")] | None = None

    def label(self, state: Scene) -> str:
        return f"Put a condition on {self.whom(state).name}"

    async def perform(self, state: Scene) -> None:
        known = {each.id: each for each in state.present()}
        by = known[find("source", self.by, known)] if self.by else None
        inflict(
            state,
            self.whom(state),
            self.condition,
            self.amount,
            lasts=self.lasts,
            by=by,
            command=self.command,
        )


class EndEffect(_EditCharacter):
    effect: str

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        pairs = ((id, e.name) for id, c in state.characters.items() for e in c.effects)
        return [cls(who, id, name) for id, name in dict.fromkeys(pairs)]

    def label(self, state: Scene) -> str:
        return f"End {self.effect} on {self.whom(state).name}"

    async def perform(self, state: Scene) -> None:
        end_effects(self.whom(state), lambda effect: effect.name == self.effect)
        tell(GM_ONLY, lambda: f"{self.label(state)}.")


class Treat(_EditCharacter):
    """Surgery, a shop or a facility, whose time and price are the table's to settle."""

    injury: str

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        pairs = ((id, each.injury) for id, c in state.characters.items() for each in c.injuries)
        return [cls(who, id, injury) for id, injury in dict.fromkeys(pairs)]

    def label(self, state: Scene) -> str:
        return f"Rid {self.whom(state).name} of {INJURIES[self.injury].name}"

    async def perform(self, state: Scene) -> None:
        injuries.cure(self.whom(state), self.injury)


class Harm(_OnCharacter):
    """From something that the rules did not see. With nothing filled in, a consequence roll."""

    damage: Count = 0
    type: DamageType = "kinetic"
    fall: Annotated[Amount, Meta(title="Or hexes fallen")] = 0
    injury: Annotated[InjuryId, Meta(title="Or an injury")] | None = None

    def label(self, state: Scene) -> str:
        return f"Harm {self.whom(state).name}"

    async def perform(self, state: Scene) -> None:
        whom = self.whom(state)
        if self.damage:
            await harm.hurt(state, whom, [(self.type, self.damage)], "the scene")
        if self.fall:
            await harm.fall(state, whom, self.fall)
        if self.injury:
            await injuries.suffer(state, whom, self.injury)
        if not (self.damage or self.fall or self.injury):
            whom.this_round.rolled_consequence = False
            await injuries.roll_consequence(state, whom, injuries.UNCAPPED)
