"""A scene: who is in it, what it is for, and whose turn it is."""

from collections.abc import Mapping
from typing import Annotated

from msgspec import Meta, field

from nightdeck.engine.state import FIXED, Count, Endings, Id, Line, Name, Record, State, Text
from nightdeck.games.beanstalk.adversaries.state import Budget
from nightdeck.games.beanstalk.book import Own
from nightdeck.games.beanstalk.catalog import (
    SKILLS,
    TALENTS,
    Difficulty,
    Rating,
    Skill,
    Talent,
)
from nightdeck.games.beanstalk.characters import Character, Score, Side, Terms
from nightdeck.games.beanstalk.favors.state import Custom
from nightdeck.games.beanstalk.forge.state import Journal
from nightdeck.games.beanstalk.gear.state import Market
from nightdeck.games.beanstalk.network.state import System
from nightdeck.games.beanstalk.rulings import RULINGS
from nightdeck.games.beanstalk.vehicles.state import Traffic
from nightdeck.games.beanstalk.wear import Damage


class Slot(Record):
    """A place in the turn order. It belongs to a side, not to whoever rolled it."""

    side: Annotated[Side, FIXED]
    rolled_by: Id
    successes: Count = 0
    advantages: Count = 0
    rolled: bool = True
    taken_by: Id = ""


class Goal(Endings):
    summary: Line = ""
    commands: Annotated[list[tuple[str, str]], FIXED] = []
    """The system and sub-system of each command that must be enacted."""
    defeat_opposition: bool = False
    persuade: Annotated[dict[str, Terms], FIXED] = {}
    """How far each of these adversaries must be talked round."""
    rounds: Annotated[Count, Meta(title="Rounds allowed (0 for no limit)")] = 0
    chase: Annotated[bool, Meta(title="Win the chase or the dogfight")] = False

    @property
    def can_be_won(self) -> bool:
        return bool(self.commands or self.defeat_opposition or self.persuade or self.chase)


class House(Record):
    """Numbers that the book does not print. These defaults are Nightdeck's own."""

    sweep_difficulty: Annotated[Difficulty, Meta(title="Difficulty of Sweep")] = 2
    burn_steps: Annotated[Damage, Meta(title="Steps of damage from a Burn")] = 1
    burn_wounds: Annotated[Rating, Meta(title="Wounds from a Burn through a BMI")] = 2
    toll: Annotated[Count, Meta(title="Tollbooth's fee, in credits")] = 25
    strategic_move: Annotated[Score, Meta(title="Maneuvers from extreme to strategic range")] = 4


class StoryPoints(Record):
    party: Annotated[Count, Meta(title="The players'")] = 0
    opposition: Annotated[Count, Meta(title="The GM's")] = 1


class Scene(State, kw_only=True):
    briefing: Text = ""
    notes: Annotated[Text, Meta(title="The GM's notes")] = ""
    goal: Goal = field(default_factory=Goal)
    house: House = field(default_factory=House)
    story_points: StoryPoints = field(default_factory=StoryPoints)
    market: Market = field(default_factory=Market)
    zones: list[Name] = []
    difficult_terrain: Annotated[list[int], FIXED] = []
    """The zones that have it."""
    characters: dict[str, Character] = {}
    reserves: dict[str, Character] = {}
    """Adversaries that the GM can bring in, as many times as wanted."""
    kept: Annotated[dict[str, Character], Meta(title="Your own adversaries")] = {}
    """They stay from scene to scene."""
    customs: Annotated[list[Custom], Meta(title="Factions' own sizes of favor")] = []
    systems: dict[str, System] = {}
    traffic: Annotated[Traffic, Meta(title="Vehicles")] = field(default_factory=Traffic)
    journal: Annotated[Journal, Meta(title="XP awards")] = field(default_factory=Journal)
    budget: Budget = field(default_factory=Budget)
    own: Annotated[Own, Meta(title="Your own entries")] = field(default_factory=Own)

    round: Annotated[int, FIXED] = 0
    """0 outside an encounter, and in a talk without rounds."""
    talking: Annotated[bool, FIXED] = False
    """A social encounter is under way."""
    any_order: Annotated[bool, FIXED] = False
    """The rounds have no initiative, and so no slots."""
    encounters: Annotated[int, FIXED] = 0
    earlier_encounters: Annotated[int, FIXED] = 0
    """Those of the `encounters` that belong to the campaign's earlier scenes."""
    slots: Annotated[list[Slot], FIXED] = []
    engagements: Annotated[list[list[str]], FIXED] = []
    passed_boosts: Annotated[list[str], FIXED] = []
    """Who has passed a Boost to whichever ally rolls next, once for each Boost."""

    def switched(self, ruling: str) -> bool:
        """Whether this table plays by a ruling's other reading."""
        entry = RULINGS[ruling]
        return ruling in self.rulings and self.rulings[ruling] != entry.default

    def published(self, talent: str) -> bool:
        """Whether this table plays a talent as the published Genesys rules have it."""
        return self.switched(f"talent-{talent}")

    @property
    def skills(self) -> Mapping[str, Skill]:
        return SKILLS | self.own.skill if self.own.skill else SKILLS

    @property
    def talents(self) -> Mapping[str, Talent]:
        return TALENTS | self.own.talent if self.own.talent else TALENTS

    @property
    def fighting(self) -> bool:
        return bool(self.round) and not self.any_order

    @property
    def in_encounter(self) -> bool:
        return bool(self.round) or self.talking

    @property
    def played(self) -> bool:
        """Until it is, harm and engagements are part of how the scene was set."""
        return bool(self.round or self.encounters > self.earlier_encounters or self.outcome)

    def zone_name(self, zone: int) -> str:
        named = self.zones or ["The scene"]
        return named[zone] if 0 <= zone < len(named) else "Farther off"

    def copy_own_talents(self, character: Character) -> None:
        """Due whenever their talents change, and after the GM edits an entry."""
        own = self.own.talent
        character.own_talents = {
            id: own[id] for id, n in character.talents.items() if n and id in own
        }

    def everyone(self) -> list[Character]:
        return [*self.characters.values(), *self.reserves.values()]

    def players(self) -> list[Character]:
        """The living players' characters, those who have left the scene included."""
        cast = self.characters.values()
        return [c for c in cast if c.kind == "player" and not (c.draft or c.dead)]

    def present(self, to: Character | None = None) -> list[Character]:
        """Everyone in the scene whom the players know of, and `to` even if they do not."""
        return [c for c in self.characters.values() if not c.left and (not c.secret or c is to)]

    def allies(self, character: Character) -> list[Character]:
        """Those on the same side who can still act, the character included."""
        return [c for c in self.present(character) if c.side == character.side and c.able]

    def foes(self, character: Character) -> list[Character]:
        return [c for c in self.present() if c.side != character.side and c.able]
