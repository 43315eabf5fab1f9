"""Talents, their areas and their guns, and villain actions."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import ClassVar, Self

from nightdeck.engine.events import tell
from nightdeck.engine.requests import Option, pick
from nightdeck.games.cybersteel.board import places
from nightdeck.games.cybersteel.board.hexes import HexName
from nightdeck.games.cybersteel.catalog import Component, Talent
from nightdeck.games.cybersteel.combat.attacks import Using, enemies
from nightdeck.games.cybersteel.combat.resolution import resolve
from nightdeck.games.cybersteel.combat.targeting import use_objections
from nightdeck.games.cybersteel.combat.use import Use, guns
from nightdeck.games.cybersteel.combatants import Combatant
from nightdeck.games.cybersteel.state import Scene


def _targets_for(scene: Scene, actor: Combatant, talent: Talent) -> list[Combatant]:
    if talent.target == "self" or talent.shape == "aura":
        return [actor]
    if talent.target == "ally":
        return [ally for ally in scene.allies(actor) if not ally.dead]
    return enemies(scene, actor)


class UseTalent(Using):
    talent: str

    always_offered: ClassVar[bool] = True
    needs_fight: ClassVar[bool] = False
    at_a_hex: ClassVar[bool] = False
    names_gun: ClassVar[bool] = False

    @classmethod
    def talents(cls, scene: Scene, actor: Combatant) -> Iterable[str]:
        return [
            id
            for id in dict.fromkeys(actor.talents)
            if _aimed_at_a_hex(scene, id) == cls.at_a_hex
            and _has_a_choice_of_gun(scene, actor, id) == cls.names_gun
        ]

    @classmethod
    def choices(cls, scene: Scene, actor: Combatant) -> Iterable[Self]:
        held = [{"gun": id} for id in guns(scene, actor)] if cls.names_gun else [{}]
        return [
            cls(actor.id, target.id, id, **gun)
            for id in cls.talents(scene, actor)
            if (talent := scene.talent(id)).cost != "reaction"
            for target in cls.targets(scene, actor, talent)
            for gun in held
        ]

    @classmethod
    def targets(cls, scene: Scene, actor: Combatant, talent: Talent) -> list[Combatant]:
        return _targets_for(scene, actor, talent)

    def known_as(self) -> str:
        return self.talent

    def component(self, scene: Scene) -> Component:
        cost = scene.talent(self.talent).cost
        return "free" if cost == "reaction" else cost

    def use(self, scene: Scene) -> Use:
        talent, target = scene.talent(self.talent), scene.characters[self.target]
        return Use(scene, self.actor(scene), self.talent, talent, target, self.component(scene))

    def rule_objections(self, scene: Scene, actor: Combatant) -> Iterator[str]:
        use = self.use(scene)
        if use.hostile and not scene.round:
            yield "The fight has not begun."
        line = use.talent.tier_1
        if line.heal and not line.repair and use.target.is_machine and not use.talent.shape:
            yield f"{use.talent.name} restores Rūḥ, and never Énergeia."
        yield from use_objections(use)


def _aimed_at_a_hex(scene: Scene, id: str) -> bool:
    return bool(scene.board.rows) and scene.talent(id).shape not in (None, "aura")


def _has_a_choice_of_gun(scene: Scene, actor: Combatant, id: str) -> bool:
    return scene.talent(id).fires and len(guns(scene, actor)) > 1


class FireTalent(UseTalent):
    gun: str

    names_gun: ClassVar[bool] = True

    def use(self, scene: Scene) -> Use:
        return replace(super().use(scene), gun=self.gun)


class UseArea(UseTalent):
    """On a map, an area is aimed at its target's hex unless it is given another."""

    at: HexName = ""

    always_offered: ClassVar[bool] = False
    at_a_hex: ClassVar[bool] = True

    @classmethod
    def targets(cls, scene: Scene, actor: Combatant, talent: Talent) -> list[Combatant]:
        """With itself as the target it can still be aimed at a hex, where no enemy is in view."""
        return _targets_for(scene, actor, talent) or [actor]

    def use(self, scene: Scene) -> Use:
        use = super().use(scene)
        use.point = places.ground(scene).named(self.at) if self.at else None
        return use


class FireArea(UseArea, kw_only=True):
    gun: str

    names_gun: ClassVar[bool] = True

    def use(self, scene: Scene) -> Use:
        return replace(super().use(scene), gun=self.gun)


class VillainAction(UseTalent):
    """The next on its list, outside the turn order."""

    @classmethod
    def talents(cls, scene: Scene, actor: Combatant) -> Iterable[str]:
        return actor.villain_actions[actor.villain_actions_used :][:1] if scene.round else []

    def _shots(self, scene: Scene) -> list[Use]:
        """One for each gun that can take it or, if none can, for each gun."""
        use = super().use(scene)
        if not _has_a_choice_of_gun(scene, use.actor, self.talent):
            return [use]
        shots = [replace(use, gun=id) for id in guns(scene, use.actor)]
        return [shot for shot in shots if not any(use_objections(shot))] or shots

    def use(self, scene: Scene) -> Use:
        return self._shots(scene)[0]

    async def resolve(self, scene: Scene, actor: Combatant) -> None:
        shots = ((Option(shot.gun, shot.title), shot) for shot in self._shots(scene))
        await resolve(await pick(actor, "gun", "With which gun?", shots))

    def label(self, state: Scene) -> str:
        return f"Villain action: {super().label(state)}"

    def component(self, scene: Scene) -> Component:
        return "free"

    def budget_objections(self, scene: Scene, actor: Combatant) -> Iterator[str]:
        if scene.fight.villain_acted:
            yield "There has been a villain action this round. Wait for the next."
        elif not scene.fight.after_operator:
            yield "A villain action comes just after an operator's turn."

    def pay(self, scene: Scene, actor: Combatant) -> None:
        scene.fight.villain_acted = True
        actor.villain_actions_used += 1
        tell(actor.witnesses, lambda: f"{actor.name} takes a villain action.")
