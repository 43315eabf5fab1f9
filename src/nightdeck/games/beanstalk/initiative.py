"""Rounds and the turn order, which the fight and the run share.

A character whom the players do not know of has a slot like any other, but it holds nobody up:
their turn opens as the order passes it (the ruling "secret-turns").

Rounds of talk have no slots: everyone acts once, in any order, and secret turns open at once.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Annotated, ClassVar, Literal, Self

from msgspec import Meta

from nightdeck.engine.actions import Action
from nightdeck.engine.events import EVERYONE, GM_ONLY, tell
from nightdeck.games.beanstalk.catalog import SIMPLE
from nightdeck.games.beanstalk.checks import SkillCheck, difficulty, skill_check
from nightdeck.games.beanstalk.combat.criticals import bleed, face_the_end
from nightdeck.games.beanstalk.effects import Effect
from nightdeck.games.beanstalk.gear.carrying import overloaded
from nightdeck.games.beanstalk.network.programs import miss_upkeep
from nightdeck.games.beanstalk.social.composure import in_the_talk
from nightdeck.games.beanstalk.state import Character, Scene, Slot, Turn
from nightdeck.games.beanstalk.talents.together import roll_all
from nightdeck.games.beanstalk.talents.windows import RoundEnds, TurnBegins, TurnEnds, react
from nightdeck.games.beanstalk.timers import end_of_next_turn, tick
from nightdeck.games.beanstalk.turns import action_objections, janus_objections
from nightdeck.games.beanstalk.vehicles import upkeep as vehicles


def is_secret(scene: Scene, slot: Slot) -> bool:
    return scene.characters[slot.rolled_by].secret


def acting(scene: Scene) -> Character | None:
    """Whose turn it is, as the players see it."""
    for character in scene.characters.values():
        if character.turn and not (character.secret or character.owner):
            return character
    return None


def yet_to_act(scene: Scene, slot: Slot) -> list[Character]:
    return [
        c
        for c in scene.characters.values()
        if c.side == slot.side and c.last_acted < scene.round and c.able
        if not (c.secret or c.owner)
    ]


def next_slot(scene: Scene) -> Slot | None:
    """The first slot after those taken whose side still has somebody to fill it."""
    ahead: list[Slot] = []
    for slot in scene.slots:
        if not is_secret(scene, slot):
            ahead = [] if slot.taken_by else [*ahead, slot]
    return next((slot for slot in ahead if yet_to_act(scene, slot)), None)


def claimants(scene: Scene) -> list[Character]:
    """Those who could fill the slot that is up, unless somebody has."""
    if acting(scene):
        return []
    if scene.any_order:
        waiting = (c for c in scene.present() if c.last_acted < scene.round and not c.owner)
        return [c for c in waiting if in_the_talk(c)]
    slot = next_slot(scene)
    return yet_to_act(scene, slot) if slot else []


def _round_goes_on(scene: Scene) -> bool:
    return bool(acting(scene) or claimants(scene))


def keep_order(scene: Scene) -> None:
    """End the turns of those who have fallen, and open the secret turns that have come up."""
    for character in scene.characters.values():
        if character.turn and not character.able:
            end_turn(scene, character)
    if not any(c.secret and c.last_acted < scene.round for c in scene.characters.values()):
        return
    if scene.any_order:
        for character in scene.characters.values():
            _open_secret_turn(scene, character, None)
        return
    current = acting(scene)
    upcoming = None if current else next_slot(scene)
    for slot in scene.slots:
        if slot is upcoming or (current and slot.taken_by == current.id):
            break
        _open_secret_turn(scene, scene.characters[slot.rolled_by], slot)


def _open_secret_turn(scene: Scene, character: Character, slot: Slot | None) -> None:
    if character.secret and character.able and character.last_acted < scene.round:
        if character.turn:
            end_turn(scene, character)
        _begin_turn(scene, character, slot)


def begin_encounter(scene: Scene) -> None:
    """The lull since the last one counts as an encounter too, and is now over."""
    if not (scene.round or scene.talking):
        for character in scene.characters.values():
            character.regain("encounter")


def _begin_turn(scene: Scene, character: Character, slot: Slot | None) -> None:
    if slot:
        slot.taken_by = character.id
    character.last_acted = scene.round
    free_maneuvers = int(not (character.has("no-free-maneuver") or overloaded(scene, character)))
    character.turn = Turn(free_maneuvers=free_maneuvers, limited=character.has("limited"))
    vehicles.begin_turn(scene, character)
    tell(character.witnesses, lambda: f"{character.name}'s turn.")


async def begin_directed_turn(scene: Scene, companion: Character) -> None:
    _begin_turn(scene, companion, None)
    await _upkeep(scene, companion)


def end_turn(scene: Scene, character: Character) -> None:
    for companion in scene.characters.values():
        if companion.turn and companion.owner == character.id:
            end_turn(scene, companion)
    if character.turn and character.turn.upkeep_due:
        miss_upkeep(character)
    character.turn = None
    _tick(scene, character.id)


def _tick(scene: Scene, of: str) -> None:
    tick(scene, of)
    vehicles.tick(scene, of)


async def _upkeep(scene: Scene, character: Character) -> None:
    """What the start of a turn brings, or the end of a round with no turn in the open."""
    await bleed(scene, character)
    if not (character.dead or character.left):
        await react(character, TurnBegins(scene, character))


async def next_round(scene: Scene) -> None:
    keep_order(scene)
    await vehicles.end_round(scene)
    for character in list(scene.characters.values()):
        if character.last_acted < scene.round or character.secret:
            await _upkeep(scene, character)
        if character.last_acted < scene.round:
            _tick(scene, character.id)
        await react(character, RoundEnds(scene, character))
        character.regain("round")
    _tick(scene, "")
    for character in scene.characters.values():
        await face_the_end(scene, character)
    for slot in scene.slots:
        slot.taken_by = ""
    _sort(scene)
    scene.round += 1
    tell(EVERYONE, lambda: f"Round {scene.round}", heading=True)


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


def _sort(scene: Scene) -> None:
    scene.slots.sort(key=lambda s: (not s.rolled, -s.successes, -s.advantages, s.side != "party"))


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
        everyone = [c for c in state.characters.values() if not (c.left or c.dead or c.owner)]
        # The secret rolls come first, so that no player is ever seen to wait for one.
        secret = await _roll_slots(state, [c for c in everyone if c.secret], self.ready)
        tell(EVERYONE, lambda: "Roll for initiative.")
        known = await _roll_slots(state, [c for c in everyone if not c.secret], self.ready)
        state.slots = known + secret
        _sort(state)
        state.round, state.any_order = state.round or 1, False
        tell(EVERYONE, lambda: f"Round {state.round}", heading=True)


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
            _begin_turn(state, character, None)
            return
        if current := acting(state):
            end_turn(state, current)
        # A turn that the GM grants beyond the rules must not use up an ally's slot.
        entitled = slot and character in yet_to_act(state, slot)
        _begin_turn(state, character, slot if entitled else None)
        await _upkeep(state, character)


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
        if not (character.secret or _round_goes_on(state)):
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
        if acting(state) if state.any_order else _round_goes_on(state):
            yield "Somebody has yet to act this round."

    async def perform(self, state: Scene) -> None:
        if current := acting(state):
            end_turn(state, current)
        tell(GM_ONLY, lambda: f"Round {state.round} ends.")
        await next_round(state)
