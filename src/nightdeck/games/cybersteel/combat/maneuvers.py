"""The universal actions that are neither attacks nor moves."""

from collections.abc import Iterable, Iterator
from typing import ClassVar, Self

from nightdeck.engine.events import tell
from nightdeck.engine.requests import Option, ask
from nightdeck.games.cybersteel.board import places
from nightdeck.games.cybersteel.catalog import AMMUNITION, AmmunitionId
from nightdeck.games.cybersteel.checks import roll_for, save_check
from nightdeck.games.cybersteel.combat.conditions import add_effect, end_condition, inflict
from nightdeck.games.cybersteel.combat.use import guns
from nightdeck.games.cybersteel.combatants import Combatant
from nightdeck.games.cybersteel.effects import Effect, Rule
from nightdeck.games.cybersteel.rolls.saves import Save
from nightdeck.games.cybersteel.state import Scene
from nightdeck.games.cybersteel.turn_state import Aim
from nightdeck.games.cybersteel.turns import Deed, MainAction, Maneuver


class OnFoe(Deed):
    target: str

    verb: ClassVar[str]

    @classmethod
    def choices(cls, scene: Scene, actor: Combatant) -> Iterable[Self]:
        return [cls(actor.id, foe.id) for foe in places.known_foes(scene, actor)]

    def subject(self) -> str:
        return self.target

    def label(self, state: Scene) -> str:
        return f"{self.verb} {state.characters[self.target].name}"

    def rule_objections(self, scene: Scene, actor: Combatant) -> Iterator[str]:
        target = scene.characters[self.target]
        if places.sight(scene, actor, target).unseen or actor.has("blinded"):
            yield f"{actor.name} cannot see {target.name}."


class TakeAim(OnFoe, Maneuver):
    verb: ClassVar[str] = "Aim at"

    async def resolve(self, scene: Scene, actor: Combatant) -> None:
        actor.aim = Aim(self.target)
        tell(actor.witnesses, lambda: f"{actor.name} aims at {scene.characters[self.target].name}.")


class AidAttack(OnFoe, Maneuver):
    verb: ClassVar[str] = "Aid an ally's attack on"
    conspicuous: ClassVar[bool] = True

    @classmethod
    def choices(cls, scene: Scene, actor: Combatant) -> Iterable[Self]:
        return super().choices(scene, actor) if _helpable(scene, actor) else []

    async def resolve(self, scene: Scene, actor: Combatant) -> None:
        allies = [Option(c.id, c.name) for c in _helpable(scene, actor)]
        ally = scene.characters[(await ask(actor, "whom", "Whose attack?", allies)).id]
        opening = Effect(
            source=f"Aid from {actor.name}",
            rule=Rule(edge=1, on=("attack",)),
            once=True,
            versus=self.target,
            lasts="turn-start",
            timed_by=actor.id,
        )
        add_effect(scene, ally, opening)
        foe = scene.characters[self.target]
        tell(actor.witnesses, lambda: f"{actor.name} gives {ally.name} an opening on {foe.name}.")


def _helpable(scene: Scene, actor: Combatant) -> list[Combatant]:
    return [ally for ally in scene.allies(actor) if ally is not actor and ally.able]


class Defend(MainAction):
    def label(self, state: Scene) -> str:
        return "Defend"

    async def resolve(self, scene: Scene, actor: Combatant) -> None:
        actor.effects = [effect for effect in actor.effects if effect.source != "Defend"]
        for rule in (Rule(-1, ("attack",), incoming=True), Rule(1, ("physical-save",))):
            add_effect(scene, actor, Effect(source="Defend", rule=rule, lasts="turn-start"))
        tell(actor.witnesses, lambda: f"{actor.name} Defends.")


class _Shed(Maneuver):
    """A Maneuver that ends one condition."""

    ends: ClassVar[str]
    verb: ClassVar[str]
    needs_fight: ClassVar[bool] = False

    @classmethod
    def choices(cls, scene: Scene, actor: Combatant) -> Iterable[Self]:
        return [cls(actor.id)] if any(e.condition == cls.ends for e in actor.effects) else []

    def label(self, state: Scene) -> str:
        return self.verb

    async def resolve(self, scene: Scene, actor: Combatant) -> None:
        end_condition(actor, self.ends)


class StandUp(_Shed):
    ends: ClassVar[str] = "prone"
    verb: ClassVar[str] = "Stand Up"


class BreakFree(_Shed):
    """The book prints no way out of a Grab (ruling shove-grab)."""

    ends: ClassVar[str] = "grabbed"
    verb: ClassVar[str] = "Break free of the Grab"

    def rule_objections(self, scene: Scene, actor: Combatant) -> Iterator[str]:
        if not scene.house.grab_save:
            yield "At this table there is no save against a Grab, unless the GM allows one."

    def preview(self, state: Scene, seat: str) -> Save:
        return save_check(state, self.actor(state), "Save against Grabbed")

    async def resolve(self, scene: Scene, actor: Combatant) -> None:
        if (await roll_for(actor, self.preview(scene, actor.seat))).success:
            await super().resolve(scene, actor)


class Extinguish(_Shed):
    ends: ClassVar[str] = "burning"
    verb: ClassVar[str] = "Put out the flames"


class CoolDown(_Shed):
    ends: ClassVar[str] = "overheated"
    verb: ClassVar[str] = "Cool down"

    @classmethod
    def choices(cls, scene: Scene, actor: Combatant) -> Iterable[Self]:
        return [cls(actor.id)] if actor.heat else super().choices(scene, actor)

    async def resolve(self, scene: Scene, actor: Combatant) -> None:
        actor.heat = 0
        tell(actor.witnesses, lambda: f"{actor.name} sheds Heat.")
        await super().resolve(scene, actor)


class DropProne(Deed):
    for_bots: ClassVar[bool] = False

    @classmethod
    def choices(cls, scene: Scene, actor: Combatant) -> Iterable[Self]:
        return [] if actor.is_machine or actor.has("prone") else [cls(actor.id)]

    def label(self, state: Scene) -> str:
        return "Drop Prone"

    async def resolve(self, scene: Scene, actor: Combatant) -> None:
        inflict(scene, actor, "prone")


class Reload(Maneuver):
    """A change of ammunition is a reload too."""

    weapon: str
    ammunition: AmmunitionId = "standard"

    needs_fight: ClassVar[bool] = False

    @classmethod
    def choices(cls, scene: Scene, actor: Combatant) -> Iterable[Self]:
        loaded = actor.ammunition
        return [cls(actor.id, id, loaded.get(id, "standard")) for id in guns(scene, actor)]

    def label(self, state: Scene) -> str:
        return f"Reload {state.weapon(self.weapon).name}"

    def rule_objections(self, scene: Scene, actor: Combatant) -> Iterator[str]:
        ammunition = AMMUNITION[self.ammunition]
        if ammunition.only not in ("", scene.weapon(self.weapon).weapon_class):
            yield f"{ammunition.name} needs a {ammunition.only}."
        loaded = actor.ammunition.get(self.weapon)
        if self.ammunition not in ("standard", loaded, *actor.spare_ammunition):
            yield f"{actor.name} has no spare {ammunition.name}. Buy some, or ask the GM."

    async def resolve(self, scene: Scene, actor: Combatant) -> None:
        actor.ammo_spent.pop(self.weapon, None)
        actor.load(self.weapon, self.ammunition)
        tell(actor.witnesses, lambda: f"{actor.name} reloads.")


class Sustain(Maneuver):
    source: str

    @classmethod
    def choices(cls, scene: Scene, actor: Combatant) -> Iterable[Self]:
        turn = scene.pool_of(actor).turn
        effects = (e for c in scene.present(actor) for e in c.effects if e.lasts == "sustained")
        sources = [e.source for e in effects if e.by == actor.id]
        sources += [scene.talent(f.talent).name for f in scene.board.fields if f.by == actor.id]
        due = (name for name in dict.fromkeys(sources) if turn and name not in turn.sustained)
        return [cls(actor.id, name) for name in due]

    def label(self, state: Scene) -> str:
        return f"Sustain {self.source}"

    async def resolve(self, scene: Scene, actor: Combatant) -> None:
        if turn := scene.pool_of(actor).turn:
            turn.sustained.append(self.source)
        tell(actor.witnesses, lambda: f"{actor.name} sustains {self.source}.")
