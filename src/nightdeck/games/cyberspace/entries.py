"""The tables of a scenario file, as they are written."""

from typing import Annotated

from msgspec import Meta, field

from nightdeck.engine.state import Count, Line, Name, Record, Text
from nightdeck.games.cyberspace import catalog
from nightdeck.games.cyberspace.catalog import AlertLevel, Amount, Element, Sides
from nightdeck.games.cyberspace.figures import BySkill, Design, OwnSkills, Reminders, Wounds
from nightdeck.games.cyberspace.network.plan import DataFeatures, LinkFeatures, NodeFeatures
from nightdeck.games.cyberspace.personas import (
    MOST_PROGRAMS,
    MOST_VIRUSES,
    Arcane,
    Charisma,
    Traits,
    Virus,
)
from nightdeck.games.cyberspace.state import Rounds

Names = Annotated[list[Name], Meta(max_length=50)]


class NodeEntry(NodeFeatures, kw_only=True):
    type: catalog.NodeTypeId | None = None
    master: bool = False
    controller: Name | None = None
    active: bool = True


class LinkEntry(LinkFeatures, kw_only=True):
    start: Name = field(name="from")
    end: Name = field(name="to")


class DataEntry(DataFeatures, kw_only=True):
    at: Name


class IceEntry(Design, kw_only=True):
    at: Names = []


class ProgramEntry(Record):
    kind: Name
    die: Sides | None = None
    greater: bool = False
    element: Element | None = None
    months: Count | None = None


class SheetEntry(Record, kw_only=True):
    """What a character keeps under the same names."""

    name: Name
    concept: Line = ""
    notes: Text = ""
    skills: OwnSkills = {}
    modifiers: BySkill = {}
    reminders: Reminders = []
    pace: Amount | None = None
    armour: Amount = 0


class CharacterEntry(SheetEntry, kw_only=True):
    edges: Annotated[list[catalog.EdgeId], Meta(max_length=20)] = []
    wild_card: bool | None = None
    bennies: Amount | None = None
    wounds: Wounds = 0
    """To the body."""
    called_at: AlertLevel | None = None


class PersonaEntry(CharacterEntry, kw_only=True):
    hacking: Sides = 6
    deck: catalog.DeckId | None = None
    traits: Traits | None = None
    slots: Amount | None = None
    programs: Annotated[list[Name | ProgramEntry], Meta(max_length=MOST_PROGRAMS)] = []
    months: Count = 0
    hacker_skill: catalog.BasicSkillId = "lockpicking"
    improved_skill: catalog.BasicSkillId = "lockpicking"
    charisma: Charisma = 0
    arcane: Arcane | None = None
    power_points: Amount = 0
    parry: Amount | None = None
    toughness: Amount | None = None
    body_parry: Amount | None = None
    body_toughness: Amount = 5
    mech: bool = False
    hard_point: catalog.HardPointId | None = None
    fine_rig: bool = False
    nakid: bool = False
    viruses: Annotated[list[Virus], Meta(max_length=MOST_VIRUSES)] = []
    wanted: bool = False
    on_file: Count = 0
    valid_account: catalog.Rights | None = None


class PersonEntry(CharacterEntry, kw_only=True):
    parry: Amount | None = None
    toughness: Amount = 5
    arrives: Count | None = None


class GoalEntry(Record):
    summary: Line = ""
    copy: Names = []
    delete: Names = []
    edit: Names = []
    switch_off: Names = []
    reach: Names = []
    get_out: bool = True
    rounds: Rounds = 100
    won: Line = ""
    lost: Line = ""
