"""What the GM changes by hand that is more than one value."""

from collections.abc import Iterable
from copy import deepcopy
from typing import Annotated, ClassVar, Self, get_args

from msgspec import Meta, json

from nightdeck.engine.actions import Action
from nightdeck.engine.edits import Edit
from nightdeck.engine.events import GM_ONLY, tell
from nightdeck.engine.state import THE_GM, Count
from nightdeck.games.beanstalk.catalog import CONDITIONS, InjuryId
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.combat.criticals import inflict, roll_critical
from nightdeck.games.beanstalk.combat.ranges import disengage, reveal
from nightdeck.games.beanstalk.effects import Condition, Effect, Timer
from nightdeck.games.beanstalk.newcomers import join, unharmed
from nightdeck.games.beanstalk.rounds import give_slot
from nightdeck.games.beanstalk.state import Scene

Members = Annotated[int, Meta(ge=1, le=20, title="How many, if they are minions")]


class BringIn(Edit[Scene]):
    """Add a copy of a reserve. It takes the last slot, so the order stands."""

    reserve: str
    members: Members | None = None
    secretly: bool = False

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        return [cls(who, id) for id in state.reserves]

    def label(self, state: Scene) -> str:
        return f"Bring in {state.reserves[self.reserve].name}"

    async def perform(self, state: Scene) -> None:
        newcomer = deepcopy(state.reserves[self.reserve])
        newcomer.secret |= self.secretly
        join(state, newcomer, self.members)


class BringAnother(Edit[Scene]):
    """Add an unharmed copy of an adversary who is in the scene."""

    character: str
    members: Members | None = None

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        return [cls(who, c.id) for c in state.present() if c.side == "opposition"]

    def subject(self) -> str:
        return self.character

    def label(self, state: Scene) -> str:
        return f"Bring in another {state.characters[self.character].name}"

    async def perform(self, state: Scene) -> None:
        join(state, unharmed(state.characters[self.character]), self.members)


class _OnCharacter(Edit[Scene]):
    character: str

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        return [cls(who, id) for id in state.characters]

    def subject(self) -> str:
        return self.character


class Leave(_OnCharacter):
    """Leave the scene, or come back to it."""

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        return [cls(who, id) for id, character in state.characters.items() if not character.draft]

    def label(self, state: Scene) -> str:
        character = state.characters[self.character]
        return f"{character.name} {'returns' if character.left else 'leaves the scene'}"

    async def perform(self, state: Scene) -> None:
        character = state.characters[self.character]
        tell(character.witnesses, lambda: f"{self.label(state)}.")
        character.left = not character.left
        disengage(state, character)
        give_slot(state, character)


class Remove(_OnCharacter):
    """Take an adversary off the table. One that the scene still refers to only leaves it."""

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        return [cls(who, id) for id, c in state.characters.items() if c.side == "opposition"]

    def label(self, state: Scene) -> str:
        return f"Remove {state.characters[self.character].name} from the table"

    async def perform(self, state: Scene) -> None:
        adversary = state.characters[self.character]
        if not adversary.left:
            tell(adversary.witnesses, lambda: f"{adversary.name} leaves the scene.")
        adversary.left = True
        disengage(state, adversary)
        for system in state.systems.values():
            system.sysops = [id for id in system.sysops if id != adversary.id]
        if vehicle := state.traffic.carrying(adversary.id):
            del vehicle.crew[adversary.id]
        if _is_referred_to(state, adversary):
            stays = "stays listed while the round, the goal or an effect depends on them"
            tell(GM_ONLY, lambda: f"{adversary.name} {stays}.")
        else:
            state.slots = [slot for slot in state.slots if slot.rolled_by != adversary.id]
            del state.characters[adversary.id]


def _is_referred_to(scene: Scene, character: Character) -> bool:
    """Any rule may keep a character's id, so it is looked for wherever play leaves marks."""
    taken = [slot for slot in scene.slots if slot.taken_by]
    others = [other.effects for other in scene.characters.values() if other is not character]
    marks = taken, others, scene.passed_boosts, scene.goal, scene.systems, scene.traffic
    return json.encode(character.id) in json.encode(marks)


class Reveal(_OnCharacter):
    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        return [cls(who, id) for id, character in state.characters.items() if character.secret]

    def label(self, state: Scene) -> str:
        return f"Reveal {state.characters[self.character].name} to the players"

    async def perform(self, state: Scene) -> None:
        reveal(state.characters[self.character])


class SetCondition(Edit[Scene]):
    """Put a condition on, or take it off."""

    character: str
    condition: Condition
    rounds: Annotated[Count, Meta(title="Rounds (0 until removed)")] = 0

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        return [cls(who, id, name) for id in state.characters for name in get_args(Condition)]

    def subject(self) -> str:
        return self.character

    def label(self, state: Scene) -> str:
        now = "is no longer" if self._has(state) else "is"
        return f"{state.characters[self.character].name} {now} {self.condition}"

    def _has(self, scene: Scene) -> bool:
        return any(e.status == self.condition for e in scene.characters[self.character].effects)

    async def perform(self, state: Scene) -> None:
        character = state.characters[self.character]
        tell(character.witnesses, lambda: f"{self.label(state)}.")
        if self._has(state):
            character.lose(self.condition)
        else:
            timer = Timer(self.rounds, character.id) if self.rounds else None
            name = CONDITIONS[self.condition].name
            character.effects.append(Effect(name, self.condition, timer=timer))


class Injure(Action[Scene]):
    """A Critical Injury from something that the rules did not see, such as a fall."""

    character: str
    injury: (
        Annotated[InjuryId, Meta(title="Name the injury, or leave this empty to roll")] | None
    ) = None

    by_gm: ClassVar[bool] = True
    for_bots: ClassVar[bool] = False

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        return [cls(who, id) for id, character in state.characters.items() if character.members]

    def subject(self) -> str:
        return self.character

    def label(self, state: Scene) -> str:
        return f"Critical Injury to {state.characters[self.character].name}"

    async def perform(self, state: Scene) -> None:
        character = state.characters[self.character]
        tell(character.witnesses, lambda: f"{self.label(state)}.")
        if self.injury and character.kind != "minions":
            await inflict(state, character, self.injury, THE_GM)
        else:
            await roll_critical(state, character, THE_GM)
