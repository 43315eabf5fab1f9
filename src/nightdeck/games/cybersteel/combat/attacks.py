"""Basic attacks, Bursts and Called Shots."""

from collections.abc import Iterable, Iterator
from typing import ClassVar, Self

from nightdeck.games.cybersteel.board import places
from nightdeck.games.cybersteel.catalog import COMPONENTS, Component, ComponentId
from nightdeck.games.cybersteel.combat.resolution import resolve
from nightdeck.games.cybersteel.combat.targeting import attack_check, use_objections
from nightdeck.games.cybersteel.combat.use import Use, guns
from nightdeck.games.cybersteel.combatants import Combatant
from nightdeck.games.cybersteel.rolls.power_roll import PowerRoll
from nightdeck.games.cybersteel.state import Scene
from nightdeck.games.cybersteel.turns import Deed, pool_objections, spend


def enemies(scene: Scene, actor: Combatant) -> list[Combatant]:
    """The Dying among them too. The GM is offered the Hidden, and can waive that."""
    turned = actor.turned
    return [
        c
        for c in scene.present()
        if (c.side != actor.side or (turned and c is not actor))
        and (c.able or c.dying)
        and not (actor.side == "crew" and places.hidden_from(actor, c))
    ]


class Using(Deed):
    target: str

    def use(self, scene: Scene) -> Use:
        raise NotImplementedError

    def subject(self) -> str:
        return self.target

    def label(self, state: Scene) -> str:
        return self.use(state).title

    def all_tags(self, scene: Scene) -> tuple[str, ...]:
        return self.use(scene).tags

    def preview(self, state: Scene, seat: str) -> PowerRoll | None:
        use = self.use(state)
        return None if places.hidden_from(use.actor, use.target) else attack_check(use)

    def rule_objections(self, scene: Scene, actor: Combatant) -> Iterator[str]:
        return use_objections(self.use(scene))

    async def resolve(self, scene: Scene, actor: Combatant) -> None:
        await resolve(self.use(scene))


class Attack(Using):
    weapon: str

    spends: ClassVar[Component] = "main"
    always_offered: ClassVar[bool] = True

    @classmethod
    def weapons(cls, scene: Scene, actor: Combatant) -> Iterable[str]:
        return dict.fromkeys(actor.weapons)

    @classmethod
    def choices(cls, scene: Scene, actor: Combatant) -> Iterable[Self]:
        targets = enemies(scene, actor)
        return [cls(actor.id, c.id, id) for id in cls.weapons(scene, actor) for c in targets]

    def known_as(self) -> str:
        return self.weapon

    def use(self, scene: Scene) -> Use:
        target = scene.characters[self.target]
        return Use(scene, self.actor(scene), self.weapon, scene.weapon(self.weapon), target)


class FireBurst(Attack):
    always_offered: ClassVar[bool] = False

    @classmethod
    def weapons(cls, scene: Scene, actor: Combatant) -> Iterable[str]:
        return [id for id in guns(scene, actor) if scene.weapon(id).burst]

    def cost(self, state: Scene) -> str:
        return f"{super().cost(state)}, {'1 Ammo' if self.use(state).ammo else 'Heat 1'}"

    def use(self, scene: Scene) -> Use:
        use = super().use(scene)
        use.burst, use.prefix = True, "Burst: "
        return use


class CalledShot(Attack):
    component_hit: ComponentId = "weapon"

    always_offered: ClassVar[bool] = False

    @classmethod
    def choices(cls, scene: Scene, actor: Combatant) -> Iterable[Self]:
        """With any weapon that reaches. If none does, the longest is offered, to say why not."""
        reaches = {id: cls(actor.id, actor.id, id).use(scene).reach for id in actor.weapons}
        for target in enemies(scene, actor) if reaches else ():
            needed = min(places.distance(scene, actor, target), max(reaches.values()))
            yield from (cls(actor.id, target.id, id) for id in reaches if reaches[id] >= needed)

    def cost(self, state: Scene) -> str:
        return "Maneuver and Main Action"

    def use(self, scene: Scene) -> Use:
        use = super().use(scene)
        use.called, use.prefix = self.component_hit, "Called Shot: "
        return use

    def budget_objections(self, scene: Scene, actor: Combatant) -> Iterator[str]:
        yield from pool_objections(scene, actor, "main")
        owner = scene.pool_of(actor)
        if not (owner.turn and owner.turn.maneuver) or owner.has("dazed") or actor.has("dazed"):
            yield "A Called Shot takes both the Maneuver and the Main Action."

    def rule_objections(self, scene: Scene, actor: Combatant) -> Iterator[str]:
        yield from super().rule_objections(scene, actor)
        target, name = scene.characters[self.target], COMPONENTS[self.component_hit].name
        if self.component_hit == "exposed-operator":
            if not self.use(scene).rider or "enclosed" in target.traits:
                yield f"{target.name} has no exposed operator."
        elif self.component_hit not in ("weapon", "limb") and not target.is_machine:
            yield f"{target.name} has no {name}. Call a weapon or a limb."

    def pay(self, scene: Scene, actor: Combatant) -> None:
        spend(scene, actor, "maneuver")
        super().pay(scene, actor)
