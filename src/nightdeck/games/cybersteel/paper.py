"""A campaign that starts from nothing, and operators typed in from paper."""

import re
from collections.abc import Collection, Iterator
from typing import Annotated, ClassVar

from msgspec import Meta

from nightdeck.engine.edits import Edit
from nightdeck.engine.schema import at, conform
from nightdeck.engine.state import Count, Line, Name, Text
from nightdeck.errors import BadInput
from nightdeck.games.cybersteel.catalog import ARCHETYPES, TALENTS, WEAPONS, ArchetypeId
from nightdeck.games.cybersteel.ghosting.catalog import GHOST_TALENTS
from nightdeck.games.cybersteel.ghosting.state import NeuralLink, UpToFour
from nightdeck.games.cybersteel.gm_tools import join
from nightdeck.games.cybersteel.mythos.state import Attunement
from nightdeck.games.cybersteel.stat_blocks import (
    MOST_HELD,
    Attributes,
    Level,
    Percent,
    Rank,
    Score,
    StatBlock,
    Stats,
)
from nightdeck.games.cybersteel.state import Scene
from nightdeck.games.cybersteel.steeljacking.state import Jack
from nightdeck.names import find

_SKILL = re.compile(r"(.+?):? ([0-9]{1,4}) ?%?(?: r(?:ank)? ?([0-9]{1,4}))?", re.IGNORECASE)
_SEVERAL = re.compile(r"(.+) [x\u00d7] ?([0-9]{1,3})", re.IGNORECASE)


def empty_campaign(title: str) -> Scene:
    return Scene(title=title)


def _entries(text: str) -> list[str]:
    return [" ".join(each.split()) for each in re.split(r"[,;\n]", text) if each.strip()]


def _held(noun: str, text: str, ids: Collection[str]) -> list[str]:
    held = list(dict.fromkeys(find(noun, name, ids) for name in _entries(text)))
    if len(held) > MOST_HELD:
        raise BadInput(f"a sheet holds {MOST_HELD} {noun}s at most")
    return held


def _skills(scene: Scene, text: str) -> Iterator[tuple[str, int, int]]:
    for entry in _entries(text):
        if not (parts := _SKILL.fullmatch(entry)):
            raise BadInput(f'write {entry[:60]!r} with its percentage, as in "Medicine 55 R2"')
        id = find("Skill", parts[1], scene.skills)
        with at(id):
            yield id, conform(int(parts[2]), Percent), conform(int(parts[3] or 0), Rank)


def _gear(scene: Scene, text: str) -> dict[str, int]:
    gear: dict[str, int] = {}
    for entry in _entries(text):
        name, number = parts.groups() if (parts := _SEVERAL.fullmatch(entry)) else (entry, "1")
        id = find("item", name, scene.items)
        gear[id] = gear.get(id, 0) + int(number)
    with at("gear"):
        return conform(gear, dict[str, Count])


class TypeInOperator(Edit[Scene]):
    """A new seat, with these numbers and a Steeljack's Series I. There is no budget to meet."""

    name: Name = "New operator"
    archetype: ArchetypeId = next(iter(ARCHETYPES))
    level: Level = 1
    power: Score = 0
    reflex: Score = 0
    logic: Score = 0
    awareness: Score = 0
    presence: Score = 0
    durability: Annotated[Count, Meta(title="Rūḥ (0 for the Archetype's)")] = 0
    link: Annotated[UpToFour, Meta(title="Neural Link Tier, for Ghosting")] = 0
    tolerance: Annotated[int, Meta(ge=0, le=10, title="Mythos Tolerance")] = 0
    skills: Annotated[Text, Meta(title="Skills, as in: Medicine 55 R2, Shadowing 40")] = ""
    weapons: Annotated[Line, Meta(title="Weapons, with commas between")] = ""
    talents: Line = ""
    gear: Annotated[Line, Meta(title="Gear, with x2 after a pair")] = ""

    needs_input: ClassVar[bool] = True

    def label(self, state: Scene) -> str:
        return "Add this operator"

    async def perform(self, state: Scene) -> None:
        skills = list(_skills(state, self.skills))
        talents = _held("Talent", self.talents, {*TALENTS, *state.own.talent, *GHOST_TALENTS})
        for_ghosts = [id for id in talents if id in GHOST_TALENTS and id not in state.own.talent]
        stats = Stats(
            archetype=self.archetype,
            level=self.level,
            durability=self.durability,
            attributes=Attributes(
                self.power, self.reflex, self.logic, self.awareness, self.presence
            ),
            skills={id: percent for id, percent, _ in skills},
            ranks={id: rank for id, _, rank in skills if rank},
            weapons=_held("weapon", self.weapons, WEAPONS | state.own.weapon) or ["unarmed"],
            talents=[id for id in talents if id not in for_ghosts],
            link=NeuralLink(tier=self.link, talents=for_ghosts),
            jack=Jack(series="series-i" if self.archetype == "steeljack" else "none"),
            attunement=Attunement(tolerance=self.tolerance),
            gear=_gear(state, self.gear),
        )
        newcomer = join(state, StatBlock(name=self.name, summary="", stats=stats), "", "crew")
        newcomer.seat = newcomer.id
