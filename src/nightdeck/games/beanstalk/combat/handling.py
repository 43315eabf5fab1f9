"""The maneuvers that ready a weapon or put it away."""

from collections.abc import Iterable, Iterator
from typing import ClassVar, Self

from nightdeck.engine.events import tell
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.combat.maneuvers import Eased
from nightdeck.games.beanstalk.combat.weapons import preparation
from nightdeck.games.beanstalk.combat.windows import Drawn
from nightdeck.games.beanstalk.gear.ammunition import reload_objections, use_reload
from nightdeck.games.beanstalk.gear.state import Weapon
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.talents.windows import react
from nightdeck.games.beanstalk.turns import Maneuver


class _ManageGear(Maneuver):
    weapon: str

    needs_encounter: ClassVar[bool] = False
    verb: ClassVar[str]

    @staticmethod
    def suits(scene: Scene, actor: Character, weapon: Weapon) -> bool:
        raise NotImplementedError

    async def handle(self, scene: Scene, actor: Character, weapon: Weapon) -> None:
        raise NotImplementedError

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        actor = state.characters[who]
        carried = (weapon for weapon in actor.weapons.values() if not weapon.stashed)
        return [cls(who, weapon.id) for weapon in carried if cls.suits(state, actor, weapon)]

    def label(self, state: Scene) -> str:
        return f"{self.verb.title()} {self.actor(state).weapons[self.weapon].name}"

    async def resolve(self, scene: Scene, actor: Character) -> None:
        weapon = actor.weapons[self.weapon]
        tell(actor.witnesses, lambda: f"{actor.name} {self.verb}s the {weapon.name}.")
        await self.handle(scene, actor, weapon)


class _Holster(_ManageGear, Eased):
    eased_by: ClassVar[str] = "quick-draw"

    async def pay(self, scene: Scene, actor: Character) -> None:
        if actor.turn and not self.ease(scene):
            actor.turn.gear_handled = True
        await super().pay(scene, actor)


class Draw(_Holster):
    verb: ClassVar[str] = "draw"

    @staticmethod
    def suits(scene: Scene, actor: Character, weapon: Weapon) -> bool:
        return not weapon.in_hand

    async def handle(self, scene: Scene, actor: Character, weapon: Weapon) -> None:
        weapon.in_hand = True
        await react(actor, Drawn(scene, actor, weapon))


class Stow(_Holster):
    verb: ClassVar[str] = "stow"
    for_bots: ClassVar[bool] = False

    @staticmethod
    def suits(scene: Scene, actor: Character, weapon: Weapon) -> bool:
        return weapon.in_hand

    async def handle(self, scene: Scene, actor: Character, weapon: Weapon) -> None:
        weapon.in_hand, weapon.prepared = False, 0


class Reload(_ManageGear):
    verb: ClassVar[str] = "reload"

    @staticmethod
    def suits(scene: Scene, actor: Character, weapon: Weapon) -> bool:
        return weapon.empty or bool(weapon.shots_fired)

    def rule_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        return reload_objections(scene, actor, actor.weapons[self.weapon])

    async def handle(self, scene: Scene, actor: Character, weapon: Weapon) -> None:
        use_reload(scene, actor, weapon)
        weapon.empty, weapon.shots_fired = False, 0


class Prepare(_ManageGear):
    verb: ClassVar[str] = "prepare"

    @staticmethod
    def suits(scene: Scene, actor: Character, weapon: Weapon) -> bool:
        return weapon.in_hand and weapon.prepared < preparation(scene, actor, weapon)

    async def handle(self, scene: Scene, actor: Character, weapon: Weapon) -> None:
        weapon.prepared += 1
