"""The tables of a scenario file, as they are written."""

from typing import Annotated

from msgspec import Meta, field

from nightdeck.engine.state import Count, Line, Name, Record, Text
from nightdeck.games.cyberspace import catalog
from nightdeck.games.cyberspace.catalog import AlertLevel, Amount, Element, Sides
from nightdeck.games.cyberspace.figures import Design, OwnSkills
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


class PersonaEntry(Record, kw_only=True):
    name: Name
    concept: Line = ""
    notes: Text = ""
    hacking: Sides = 6
    skills: OwnSkills = {}
    deck: catalog.DeckId | None = None
    traits: Traits | None = None
    slots: Amount | None = None
    programs: Annotated[list[Name | ProgramEntry], Meta(max_length=MOST_PROGRAMS)] = []
    months: Count = 0
    edges: Annotated[list[catalog.EdgeId], Meta(max_length=20)] = []
    hacker_skill: catalog.BasicSkillId = "lockpicking"
    improved_skill: catalog.BasicSkillId = "lockpicking"
    charisma: Charisma = 0
    arcane: Arcane | None = None
    power_points: Amount = 0
    bennies: Amount | None = None
    parry: Amount | None = None
    toughness: Amount | None = None
    body_toughness: Amount = 5
    mech: bool = False
    hard_point: catalog.HardPointId | None = None
    fine_rig: bool = False
    nakid: bool = False
    viruses: Annotated[list[Virus], Meta(max_length=MOST_VIRUSES)] = []
    valid_account: catalog.Rights | None = None
    called_at: AlertLevel | None = None


class PersonEntry(Record, kw_only=True):
    name: Name
    concept: Line = ""
    skills: OwnSkills = {}
    toughness: Amount = 5
    wild_card: bool | None = None
    called_at: AlertLevel | None = None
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
