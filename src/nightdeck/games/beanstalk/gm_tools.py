"""What the GM changes by hand that is more than one value."""

from collections.abc import Iterable
from copy import deepcopy
from itertools import count
from typing import Annotated, ClassVar, Self, get_args

from msgspec import Meta

from nightdeck.engine.actions import Action
from nightdeck.engine.edits import Edit
from nightdeck.engine.events import tell
from nightdeck.engine.state import THE_GM, Count
from nightdeck.games.beanstalk.catalog import CONDITIONS, InjuryId
from nightdeck.games.beanstalk.combat.criticals import inflict, roll_critical
from nightdeck.games.beanstalk.combat.ranges import disengage, reveal
from nightdeck.games.beanstalk.effects import Condition, Effect, Timer
from nightdeck.games.beanstalk.healing import shake_off_encounter
from nightdeck.games.beanstalk.state import USUAL_GROUP, Character, Scene, Slot
from nightdeck.names import slug

Members = Annotated[int, Meta(ge=1, le=20, title="How many, if they are minions")]


class BringIn(Edit[Scene]):
    """Add a copy of a reserve. It takes the last slot, so the order stands."""

    reserve: str
    members: Members | None = None

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        return [cls(who, id) for id in state.reserves]

    def label(self, state: Scene) -> str:
        return f"Bring in {state.reserves[self.reserve].name}"

    async def perform(self, state: Scene) -> None:
        join(state, deepcopy(state.reserves[self.reserve]), self.members)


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
        newcomer = deepcopy(state.characters[self.character])
        shake_off_encounter(newcomer)
        newcomer.wounds, newcomer.strain, newcomer.injuries = 0, 0, []
        newcomer.stance, newcomer.learned, newcomer.misread = "firm", [], {}
        join(state, newcomer, self.members or USUAL_GROUP)


def join(scene: Scene, newcomer: Character, members: int | None) -> None:
    taken = scene.characters.keys() | scene.systems.keys()
    names = (f"{newcomer.name[:56]} {n}" if n > 1 else newcomer.name for n in count(1))
    newcomer.name = next(name for name in names if slug(name) not in taken)
    newcomer.id = slug(newcomer.name)
    if members and newcomer.kind == "minions":
        newcomer.members = members
    scene.characters[newcomer.id] = newcomer
    if scene.fighting:
        scene.slots.append(Slot(newcomer.side, newcomer.id, rolled=False))
    tell(newcomer.witnesses, lambda: f"Joining the scene: {newcomer.name}.")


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
        if state.fighting and not any(slot.rolled_by == character.id for slot in state.slots):
            state.slots.append(Slot(character.side, character.id, rolled=False))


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
