"""Hiding, and Searching for whoever has hidden."""

from collections.abc import Iterator
from typing import Annotated, ClassVar

from msgspec import Meta

from nightdeck.engine.events import GM_ONLY, tell
from nightdeck.engine.state import Line
from nightdeck.games.cybersteel.board import places
from nightdeck.games.cybersteel.catalog import AMMUNITION
from nightdeck.games.cybersteel.checks import roll_for, skill_test
from nightdeck.games.cybersteel.combat.conditions import inflict
from nightdeck.games.cybersteel.combat.steps import watcher
from nightdeck.games.cybersteel.combatants import Combatant
from nightdeck.games.cybersteel.rolls.skill_checks import SkillCheck
from nightdeck.games.cybersteel.state import Scene
from nightdeck.games.cybersteel.turns import Maneuver
from nightdeck.names import listed


class Hide(Maneuver):
    tags: ClassVar[tuple[str, ...]] = ("hide",)
    needs_fight: ClassVar[bool] = False
    for_bots: ClassVar[bool] = False

    def label(self, state: Scene) -> str:
        return "Hide"

    def rule_objections(self, scene: Scene, actor: Combatant) -> Iterator[str]:
        if foe := watcher(scene, actor):
            yield f"{actor.name} is in open view of {foe.name}. Find Cover or Concealment first."

    def preview(self, state: Scene, seat: str) -> SkillCheck | None:
        """Nothing is rolled with no enemy about."""
        actor = self.actor(state)
        if not state.foes(actor):
            return None
        quiet = {(a.name, a.silent) for a in map(AMMUNITION.__getitem__, actor.ammunition.values())}
        skill = state.house.hide_skill
        return skill_test(state, actor, skill, *sorted(quiet), title="Hide", tags=self.tags)

    async def resolve(self, scene: Scene, actor: Combatant) -> None:
        check = self.preview(scene, actor.seat)
        if not check or (await roll_for(actor, check)).success:
            inflict(scene, actor, "hidden")


class Search(Maneuver):
    """It is Detect Hidden as well: one roll for every enemy who is Hidden from the searcher."""

    what: Annotated[Line, Meta(title="For what, if not for Hidden enemies")] = ""

    tags: ClassVar[tuple[str, ...]] = ("search", "awareness")
    needs_fight: ClassVar[bool] = False
    for_bots: ClassVar[bool] = False

    def label(self, state: Scene) -> str:
        return "Search, or Detect Hidden"

    def preview(self, state: Scene, seat: str) -> SkillCheck:
        actor, skill = self.actor(state), state.house.search_skill
        return skill_test(state, actor, skill, title="Search", tags=self.tags)

    async def resolve(self, scene: Scene, actor: Combatant) -> None:
        if self.what:
            tell(actor.witnesses, lambda: f"{actor.name} searches: {self.what}")
        if not (await roll_for(actor, self.preview(scene, actor.seat))).success or self.what:
            return
        for foe in scene.foes(actor):
            if places.hidden_from(actor, foe):
                foe.found_by.append(actor.id)
                tell(actor.witnesses, lambda: f"{actor.name} finds {foe.name}.")
        if secret := listed(c.name for c in scene.characters.values() if c.secret and c.able):
            tell(GM_ONLY, lambda: f"{actor.name} may have noticed {secret}. Reveal them if so.")
