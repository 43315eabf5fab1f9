"""A character's sheet, which only their own seat and the GM may read."""

from msgspec import Struct

from nightdeck.engine.lazy import Lazy, part
from nightdeck.engine.sums import Sum
from nightdeck.games.beanstalk import stats
from nightdeck.games.beanstalk.catalog import CHARACTERISTICS, Derived
from nightdeck.games.beanstalk.characters import Character, Order
from nightdeck.games.beanstalk.dice import Pool
from nightdeck.games.beanstalk.favors.views import LedgerView
from nightdeck.games.beanstalk.forge import choices
from nightdeck.games.beanstalk.gear.views import GearView
from nightdeck.games.beanstalk.network.rig_view import RigView
from nightdeck.games.beanstalk.quickhack.views import DecksView
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.talents.orders import standing_order
from nightdeck.names import listed, slug


class SkillView(Struct):
    id: str
    name: str
    group: str
    score: int
    ranks: int

    @property
    def pool(self) -> Pool:
        low, high = sorted((self.score, self.ranks))
        return Pool(proficiency=low, ability=high - low)


class TalentView(Struct):
    name: str
    summary: str
    automation: str
    used: bool
    rule: str
    order: Order | None
    """Its standing order, if it takes one."""
    seen: bool
    chosen: str = ""
    """What was chosen with it."""


class Sheet(Lazy):
    notes: str

    def __init__(self, scene: Scene, character: Character) -> None:
        self._scene, self._character, self.notes = scene, character, character.notes

    @property
    def rules(self) -> set[str]:
        """The ids of the book's talents that they hold, or hold one of the GM's like."""
        own, held = self._character.own_talents, self._character.talents.items()
        return {own[id].like if id in own else id for id, ranks in held if ranks}

    @part
    def characteristics(self) -> dict[str, int]:
        return {name: stats.characteristic(self._character, name) for name in CHARACTERISTICS}

    @part
    def derived(self) -> dict[Derived, Sum]:
        sums = stats.derived(self._scene, self._character)
        if not self._character.takes_strain:
            del sums["strain_threshold"]
        return sums

    @part
    def skills(self) -> list[SkillView]:
        return list(map(self.skill, self._scene.skills))

    def skill(self, id: str) -> SkillView:
        entry, training = self._scene.skills[id], stats.training(self._scene, self._character, id)
        return SkillView(id, entry.name, entry.group, *training)

    @part
    def talents(self) -> list[TalentView]:
        scene, character = self._scene, self._character
        held = [
            TalentView(
                f"{t.name} {n}" if t.ranked else t.name,
                t.summary,
                t.automation,
                slug(t.name) in character.used,
                rule := t.like or id,
                standing_order(scene, character, rule),
                rule in character.seen_using,
                listed(choices.names_made(scene, character, rule))
                if rule in character.chosen
                else "",
            )
            for id, t, n in character.held_talents()
        ]
        return held + [
            TalentView(each.name, each.text, "reminder", False, "", None, False)
            for each in character.reminders
        ]

    @part
    def rig(self) -> RigView | None:
        return RigView(self._character.rig) if self._character.rig else None

    @part
    def gear(self) -> GearView:
        return GearView(self._scene, self._character)

    @part
    def decks(self) -> DecksView:
        return DecksView(self._scene, self._character)

    @part
    def favors(self) -> LedgerView:
        return LedgerView(self._scene, self._character)
