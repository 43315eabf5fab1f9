"""The choices that cost no XP: archetype, career, free ranks, a debt, and who they are."""

from collections.abc import Iterator
from typing import Literal

from nightdeck.engine.schema import at, conform
from nightdeck.engine.state import GM, Line, Name, Text
from nightdeck.errors import Impossible
from nightdeck.games.beanstalk.characters import Character, Facet
from nightdeck.games.beanstalk.favors.state import (
    STARTING_DEBT,
    UNNAMED_CREDITOR,
    Short,
    set_starting_debt,
)
from nightdeck.games.beanstalk.forge import xp
from nightdeck.games.beanstalk.forge.buying import MOST_RANKS_AT_CREATION
from nightdeck.games.beanstalk.forge.catalog import ARCHETYPES, CAREERS, DEBTS, DebtId
from nightdeck.games.beanstalk.forge.floor import FreePicks, Source, floor, free_picks, reworking
from nightdeck.games.beanstalk.forge.step import DraftStep, Step
from nightdeck.games.beanstalk.state import Scene
from nightdeck.names import counted, find, new_id, slug


class ChooseArchetype(DraftStep):
    archetype: Line = ""

    def label(self, state: Scene) -> str:
        return "Choose an archetype"

    def apply(self, scene: Scene, character: Character) -> None:
        id = find("archetype", self.archetype, ARCHETYPES)
        with reworking(scene, character) as build:
            # The GM may have raised or lowered the starting XP, and that difference stays.
            former = ARCHETYPES[build.archetype].xp if build.archetype else 0
            build.starting_xp = xp.bounded(build.starting_xp - former + ARCHETYPES[id].xp)
            build.archetype = id
        character.bioroid = ARCHETYPES[id].bioroid


class ChooseCareer(Step):
    """A finished character with no career may name one, which brings no free ranks."""

    career: Line = ""

    def label(self, state: Scene) -> str:
        return "Choose a career"

    def rule_objections(self, scene: Scene, character: Character) -> Iterator[str]:
        if xp.build_of(character).career and not character.draft:
            yield "A career is for life once the character is finalized, unless the GM allows it."

    def apply(self, scene: Scene, character: Character) -> None:
        with reworking(scene, character) as build:
            build.career = find("career", self.career, CAREERS)


class PickFreeRank(DraftStep):
    source: Source = "career"
    skill: Line = ""
    take: bool = True
    """Or else give it up."""

    def _picks(self, scene: Scene, character: Character) -> FreePicks:
        if picks := free_picks(scene, xp.build_of(character)).get(self.source):
            return picks
        raise Impossible(f"Free ranks come with the {self.source}. Choose that first.")

    def label(self, state: Scene) -> str:
        return f"Pick a free rank from the {self.source}"

    def rule_objections(self, scene: Scene, character: Character) -> Iterator[str]:
        if not (self.skill and self.take):
            return
        picks = self._picks(scene, character)
        id = find("skill", self.skill, scene.skills)
        free = floor(scene, xp.build_of(character))["skill", id] + picks.ranks
        if id not in picks.picked and free > MOST_RANKS_AT_CREATION:
            yield (
                f"A skill starts at rank {MOST_RANKS_AT_CREATION} at most, and "
                f"{scene.skills[id].name} would have {free} free. Pick another."
            )

    def apply(self, scene: Scene, character: Character) -> None:
        picks = self._picks(scene, character)
        id = find(f"skill for the {picks.giver}'s free ranks", self.skill, picks.among)
        picked = [each for each in picks.picked if each != id] + [id] * self.take
        if len(picked) > picks.most:
            gives = f"The {picks.giver} has free ranks in {counted(picks.most, 'skill')}"
            raise Impossible(f"{gives}. Give one up first, or have the GM grant a rank.")
        with reworking(scene, character) as build:
            if self.source == "career":
                build.career_picks = picked
            else:
                build.archetype_picks = picked


class TakeDebt(DraftStep):
    """Start out owing a faction one favor. Another debt takes its place, and none ends it."""

    debt: DebtId | None = None
    faction: Line | None = None
    """Left out, it stays the same."""

    def label(self, state: Scene) -> str:
        return "Start in debt"

    def apply(self, scene: Scene, character: Character) -> None:
        xp.open_build(character).debt = self.debt
        size = DEBTS[self.debt].size if self.debt else None
        set_starting_debt(character.favors, self.faction or creditor(character), size)


def creditor(character: Character) -> str:
    debt = character.favors.favors.get(STARTING_DEBT)
    return debt.contact if debt and debt.contact != UNNAMED_CREDITOR else ""


class Describe(Step):
    """Write one of the things on the sheet that are only words."""

    field: Literal["name", "concept", "notes", "faction", Facet] = "notes"
    text: Text = ""

    def label(self, state: Scene) -> str:
        return f"Write their {self.field}"

    def apply(self, scene: Scene, character: Character) -> None:
        with at(self.field):
            match self.field:
                case "name":
                    rename(scene, character, self.text)
                case "notes":
                    character.notes = self.text
                case "concept":
                    character.concept = conform(self.text, Line)
                case "faction":
                    character.favors.faction = conform(self.text, Short)
                case facet:
                    setattr(character.motivations, facet, conform(self.text, Line))


def rename(scene: Scene, character: Character, name: str) -> None:
    """The id stays, since a seat hangs on it. A secret name is free, or this would give it away."""
    others = (c for c in scene.characters.values() if c is not character and not c.secret)
    name = conform(name, Name)
    new_id(name, [GM, *(slug(other.name) for other in others)])
    character.name = name
