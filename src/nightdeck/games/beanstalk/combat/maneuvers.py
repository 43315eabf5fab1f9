"""The book's maneuvers, but for moving and for handling weapons."""

from collections.abc import Iterable, Iterator
from typing import Annotated, ClassVar, Self

from msgspec import Meta

from nightdeck.engine.events import tell
from nightdeck.engine.state import Line
from nightdeck.games.beanstalk.catalog import Talent
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.combat.afflictions import knock_prone
from nightdeck.games.beanstalk.combat.ranges import ENGAGED, distance, on_foot, within_sight
from nightdeck.games.beanstalk.effects import Effect, Modifier
from nightdeck.games.beanstalk.spends import on_next_check
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.talents.use import can_use, pay_for, price
from nightdeck.games.beanstalk.timers import end_of_next_turn
from nightdeck.games.beanstalk.turns import Maneuver


class Eased(Maneuver):
    """A maneuver that a talent makes an incidental, as often as the talent allows."""

    eased_by: ClassVar[str]

    def ease(self, scene: Scene) -> Talent | None:
        actor = self.actor(scene)
        if not (actor.turn and actor.rank(self.eased_by)):
            return None
        talent = actor.talent(self.eased_by)
        return talent if can_use(scene, actor, talent) else None

    def cost(self, state: Scene) -> str:
        talent = self.ease(state)
        return f"{price(talent) or 'free'}, by {talent.name}" if talent else super().cost(state)

    def budget_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        if not self.ease(scene):
            yield from super().budget_objections(scene, actor)

    async def pay(self, scene: Scene, actor: Character) -> None:
        if talent := self.ease(scene):
            pay_for(scene, actor, talent)
        else:
            await super().pay(scene, actor)


class Bodily(Maneuver):
    """A maneuver for someone who is there in the flesh."""

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        return [] if state.characters[who].zone is None else [cls(who)]


class OnFoot(Maneuver):
    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        return [cls(who)] if on_foot(state, state.characters[who]) else []


class Aim(Bodily):
    keeps_aim: ClassVar[bool] = True
    calls_the_shot: ClassVar[bool] = False

    def label(self, state: Scene) -> str:
        return "Aim a called shot" if self.calls_the_shot else "Aim"

    def rule_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        if actor.aimed == 2 and actor.called_shot == self.calls_the_shot:
            yield "A third Aim adds nothing."

    async def resolve(self, scene: Scene, actor: Character) -> None:
        same = actor.called_shot == self.calls_the_shot
        actor.aimed, actor.called_shot = min(2, actor.aimed + 1) if same else 1, self.calls_the_shot
        shot = " a called shot" if self.calls_the_shot else ""
        tell(actor.witnesses, lambda: f"{actor.name} aims{shot}.")


class CallShot(Aim):
    calls_the_shot: ClassVar[bool] = True


class Assist(Maneuver):
    ally: str

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        actor = state.characters[who]
        return [cls(who, c.id) for c in within_sight(state, actor) if c.side == actor.side]

    def subject(self) -> str:
        return self.ally

    def label(self, state: Scene) -> str:
        return f"Assist {state.characters[self.ally].name}"

    def rule_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        if distance(scene, actor, scene.characters[self.ally]) != ENGAGED:
            yield "Assisting needs you to be engaged with the ally."

    async def resolve(self, scene: Scene, actor: Character) -> None:
        ally = scene.characters[self.ally]
        on_next_check(ally, "Assisted", Modifier(boost=1))
        tell(actor.witnesses, lambda: f"{actor.name} assists {ally.name}.")


class GuardedStance(Bodily):
    def label(self, state: Scene) -> str:
        return "Guarded stance"

    async def resolve(self, scene: Scene, actor: Character) -> None:
        actor.lose("guarded")
        timer = end_of_next_turn(actor)
        stance = Effect("Guarded stance", "guarded", Modifier(setback=1), ["combat"], timer=timer)
        actor.effects.append(stance)
        tell(actor.witnesses, lambda: f"{actor.name} takes a guarded stance.")


class TakeCover(OnFoot):
    needs_encounter: ClassVar[bool] = False

    def label(self, state: Scene) -> str:
        return "Take cover"

    def rule_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        if actor.has("in-cover"):
            yield f"{actor.name} is in cover already."

    async def resolve(self, scene: Scene, actor: Character) -> None:
        actor.lose("in-cover")
        actor.effects.append(Effect("In cover", "in-cover"))
        tell(actor.witnesses, lambda: f"{actor.name} takes cover.")


class Interact(Bodily):
    note: Annotated[Line, Meta(title="What do you do?")] = ""

    for_bots: ClassVar[bool] = False

    def label(self, state: Scene) -> str:
        return "Use the surroundings"

    async def resolve(self, scene: Scene, actor: Character) -> None:
        tell(actor.witnesses, lambda: f"{actor.name}: {self.note or 'uses the surroundings.'}")


class Mount(OnFoot, Eased):
    """An animal. A vehicle is boarded."""

    eased_by: ClassVar[str] = "lets-ride"
    for_bots: ClassVar[bool] = False

    def label(self, state: Scene) -> str:
        return "Dismount" if self.actor(state).mounted else "Mount an animal"

    async def resolve(self, scene: Scene, actor: Character) -> None:
        actor.mounted = not actor.mounted
        tell(actor.witnesses, lambda: f"{actor.name} {'mounts' if actor.mounted else 'dismounts'}.")


class DropProne(OnFoot):
    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        return [] if state.characters[who].has("prone") else super().options(state, who)

    def label(self, state: Scene) -> str:
        return "Drop prone"

    async def resolve(self, scene: Scene, actor: Character) -> None:
        knock_prone(actor)


class StandUp(Eased):
    eased_by: ClassVar[str] = "jump-up"
    needs_encounter: ClassVar[bool] = False

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        return [cls(who)] if state.characters[who].has("prone") else []

    def label(self, state: Scene) -> str:
        return "Stand up"

    async def resolve(self, scene: Scene, actor: Character) -> None:
        actor.lose("prone")
        tell(actor.witnesses, lambda: f"{actor.name} stands up.")
