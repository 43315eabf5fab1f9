"""Rolling initiative, and taking and ending the turns that it gives."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Annotated, ClassVar, Literal, Self

from msgspec import Meta

from nightdeck.engine.actions import Action
from nightdeck.engine.events import EVERYONE, GM_ONLY, TICK, tell
from nightdeck.games.beanstalk.catalog import SIMPLE
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.checks import skill_check
from nightdeck.games.beanstalk.effects import Effect
from nightdeck.games.beanstalk.pools import SkillCheck, difficulty
from nightdeck.games.beanstalk.rounds import (
    acting,
    begin_encounter,
    begin_turn,
    end_turn,
    next_round,
    next_slot,
    round_goes_on,
    sort_slots,
    upkeep,
    yet_to_act,
)
from nightdeck.games.beanstalk.state import Scene, Slot
from nightdeck.games.beanstalk.talents.together import roll_all
from nightdeck.games.beanstalk.talents.windows import TurnEnds, react
from nightdeck.games.beanstalk.timers import end_of_next_turn
from nightdeck.games.beanstalk.turns import action_objections, janus_objections
from nightdeck.games.beanstalk.vehicles import upkeep as vehicles


def initiative_check(scene: Scene, character: Character, ready: str) -> SkillCheck:
    skill = "cool" if character.ready or ready in (character.side, "everyone") else "vigilance"
    title = f"Initiative ({skill.title()})"
    check = skill_check(
        scene, character, skill, difficulty(SIMPLE), name="initiative", title=title, loose=True
    )
    return replace(check, pass_or_fail=False)


async def _roll_slots(scene: Scene, characters: Sequence[Character], ready: str) -> list[Slot]:
    rolls = [(c, initiative_check(scene, c, ready)) for c in characters]
    slots = []
    for character, (_, result) in zip(characters, await roll_all(scene, rolls), strict=True):
        slots.append(Slot(character.side, character.id, result.successes, result.advantages))
        if result.triumph:
            timer = end_of_next_turn(character)
            character.effects.append(Effect("Triumph on initiative", "extra-maneuver", timer=timer))
    return slots


def _rolls_initiative(character: Character) -> bool:
    """Somebody incapacitated may yet be woken, but the defeated win their side no slot."""
    in_it = character.able or (character.takes_strain and not (character.left or character.dead))
    return in_it and not character.owner


Ready = Literal["nobody", "party", "opposition", "everyone"]


class RollInitiative(Action[Scene]):
    ready: Annotated[Ready, Meta(title="Which side saw it coming, and rolls Cool?")] = "nobody"

    by_gm: ClassVar[bool] = True

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        return [] if state.fighting else [cls(who)]

    def label(self, state: Scene) -> str:
        return "Roll initiative"

    async def perform(self, state: Scene) -> None:
        begin_encounter(state)
        for character in state.characters.values():
            character.turn, character.last_acted = None, 0
        everyone = [c for c in state.characters.values() if _rolls_initiative(c)]
        # The secret rolls come first, so that no player is ever seen to wait for one.
        secret = await _roll_slots(state, [c for c in everyone if c.secret], self.ready)
        tell(EVERYONE, lambda: "Roll for initiative.")
        known = await _roll_slots(state, [c for c in everyone if not c.secret], self.ready)
        state.slots = known + secret
        sort_slots(state)
        state.round, state.any_order = state.round or 1, False
        tell(EVERYONE, lambda: f"Round {state.round}", heading=True, mark=TICK)


class RollForSlot(Action[Scene]):
    """Latecomers act last. This gives them a place of their own from the next round."""

    character: str

    by_gm: ClassVar[bool] = True

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        return [cls(who, slot.rolled_by) for slot in state.slots if not slot.rolled]

    def label(self, state: Scene) -> str:
        return f"Roll initiative for {state.characters[self.character].name}"

    def subject(self) -> str:
        return self.character

    async def perform(self, state: Scene) -> None:
        (rolled,) = await _roll_slots(state, [state.characters[self.character]], "nobody")
        slot = next(slot for slot in state.slots if slot.rolled_by == self.character)
        slot.successes, slot.advantages, slot.rolled = rolled.successes, rolled.advantages, True


class TakeTurn(Action[Scene]):
    """Claim the slot that is up."""

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        character = state.characters[who]
        return [cls(who)] if state.round and not (character.turn or character.owner) else []

    def label(self, state: Scene) -> str:
        return "Take the turn"

    def objections(self, state: Scene) -> Iterator[str]:
        character, slot = state.characters[self.who], next_slot(state)
        if not character.able:
            yield f"{character.name} is out of the fight."
        if character.last_acted == state.round:
            yield f"{character.name} has acted this round."
        if character.secret:
            yield "A secret character's turn opens by itself when their slot comes up."
        elif current := acting(state):
            yield f"{current.name} has this slot."
        elif state.any_order:
            return
        elif slot is None or slot.side != character.side:
            yield "The slot that is up belongs to the other side."
        elif character.has("slowed") and not all(c.has("slowed") for c in yet_to_act(state, slot)):
            yield f"{character.name} is slowed down, and must take their side's last slot."

    async def perform(self, state: Scene) -> None:
        character, slot = state.characters[self.who], next_slot(state)
        if character.secret:
            begin_turn(state, character, None)
            return
        if current := acting(state):
            end_turn(state, current)
        # A turn that the GM grants beyond the rules must not use up an ally's slot.
        entitled = slot and character in yet_to_act(state, slot)
        begin_turn(state, character, slot if entitled else None)
        await upkeep(state, character)


class EndTurn(Action[Scene]):
    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        return [cls(who)] if state.characters[who].turn else []

    def label(self, state: Scene) -> str:
        return "End the turn"

    def objections(self, state: Scene) -> Iterator[str]:
        character = state.characters[self.who]
        if not any(action_objections(character)):
            yield from janus_objections(state, character)

    async def perform(self, state: Scene) -> None:
        character = state.characters[self.who]
        await vehicles.end_turn(state, character)
        await react(character, TurnEnds(state, character))
        tell(character.witnesses, lambda: f"{character.name} is done.")
        end_turn(state, character)
        if not (character.secret or round_goes_on(state)):
            await next_round(state)


class NextRound(Action[Scene]):
    """A round ends by itself with its last turn. This is for one whose last actor fell or left,
    and for a round of talk in which the rest pass."""

    by_gm: ClassVar[bool] = True

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        return [cls(who)] if state.round else []

    def label(self, state: Scene) -> str:
        return "Begin the next round"

    def objections(self, state: Scene) -> Iterator[str]:
        if acting(state) if state.any_order else round_goes_on(state):
            yield "Somebody has yet to act this round."

    async def perform(self, state: Scene) -> None:
        if current := acting(state):
            end_turn(state, current)
        tell(GM_ONLY, lambda: f"Round {state.round} ends.")
        await next_round(state)
