"""HINs, and the operators who are inside them."""

from typing import Annotated, Literal

from msgspec import Meta

from nightdeck.engine.state import FIXED, Id, Line, Name, Record
from nightdeck.games.cybersteel.effects import Amount
from nightdeck.games.cybersteel.ghosting.catalog import GhostTalentId, Kind, VerbId

INVESTIGATION, INTERVENTION, LOCKDOWN = 2, 3, 4
MOST_HINS, MOST_ANCHORS, MOST_DEFENDERS = 40, 12, 8

Environment = Literal["node", "domain", "compound"]
Function = Literal["sense", "act", "store", "command", "government"]
Route = Literal["breach", "credentials", "sponsorship", "stolen-access", "backdoor", "terminal"]
Part = Literal["sensors", "locomotion", "weapons", "command"]
Payload = Literal["logic-payload", "delayed-order", "backdoor", "false-credential"]
Tier = Annotated[int, Meta(ge=1, le=4)]
UpToFour = Annotated[int, Meta(ge=0, le=4)]


class NeuralLink(Record):
    """This part of a stat block."""

    tier: Annotated[UpToFour, Meta(title="Tier (0 for none)")] = 0
    relays: Annotated[Amount, Meta(title="Relays prepared for a Transferred Tether")] = 0
    talents: Annotated[list[GhostTalentId], Meta(title="Ghost Talents", max_length=15)] = []


class AnchorPlan(Record, kw_only=True):
    name: Name
    kind: Kind = "system"
    controls: Annotated[Line, Meta(title="What it really controls")] = ""
    holds: Annotated[Line, Meta(title="What Observing it teaches")] = ""
    clue: Annotated[Line, Meta(title="A clue, found with it")] = ""
    virtual: Annotated[Line, Meta(title="A success, as the Ghost sees it")] = ""
    real: Annotated[Line, Meta(title="A success, in the physical world")] = ""
    encryption: Annotated[Tier, Meta(title="Layers, if it is a file")] = 1
    objective: Annotated[Line, Meta(title="The objective that it meets")] = ""
    needs: Annotated[VerbId, Meta(title="The action that meets it, if only one")] | None = None
    machine: Annotated[Line, Meta(title="The machine that it belongs to")] = ""
    part: Annotated[Part, Meta(title="Which part of that machine")] = "command"
    known: Annotated[bool, Meta(title="The players know of it")] = False


class Anchor(AnchorPlan, kw_only=True):
    id: Id
    learnt: Annotated[bool, Meta(title="The players know what it teaches")] = False
    sealed: bool = False
    decrypted: Annotated[UpToFour, Meta(title="Layers removed")] = 0
    corrupted: bool = False
    met: Annotated[bool, Meta(title="Its objective has been met")] = False

    @property
    def open(self) -> bool:
        return self.decrypted >= self.encryption


class LocationPlan(Record, kw_only=True):
    looks: Annotated[Line, Meta(title="What the Ghost sees")] = ""
    blind_zone: Annotated[Line, Meta(title="The blind zone that a Scan finds")] = ""
    hostile: Annotated[bool, Meta(title="Getting there takes a Movement")] = False
    sealed: Annotated[bool, Meta(title="It is behind a barrier")] = False


class Location(LocationPlan, kw_only=True):
    id: Annotated[Function, FIXED]
    name: Name
    anchors: dict[str, Anchor] = {}
    visited: bool = False
    scanned: bool = False


class Defender(Record, kw_only=True):
    id: Id
    name: Name
    duty: Line = ""
    percent: Annotated[int, Meta(ge=0, le=200, title="Cyber Operations")] = 50
    deploys_at: Annotated[UpToFour, Meta(title="Detection at which it deploys")] = 2
    damage: Annotated[Amount, Meta(title="Damage of its Counter-Ghost")] = 3
    deployed: bool = False
    known: Annotated[bool, Meta(title="The players know of it")] = False
    traced: bool = False
    origin: Annotated[Line, Meta(title="Where a Trace finds it")] = ""


class Work(Record, kw_only=True):
    """What a Ghosting action has left on an Anchor, or has begun to."""

    verb: str
    anchor: str
    by: str
    successes: int = 0
    done: bool = False
    kept: bool = True
    """It has been begun or sustained in this turn."""
    turns: int = 0
    """Of a Hijack, how many are left after this one."""
    note: str = ""
    payload: Payload | None = None


class Responses(Record):
    warning: Line = ""
    investigation: Line = ""
    intervention: Line = ""
    lockdown: Line = ""


class HinPlan(Record, kw_only=True):
    name: Name
    environment: Environment = "node"
    tier: Tier = 1
    firewall: Annotated[UpToFour, Meta(title="Firewall Tier")] = 1
    owner: Line = ""
    purpose: Line = ""
    metaphor: Annotated[Line, Meta(title="What it looks like")] = ""
    behavior: Annotated[Line, Meta(title="How it behaves")] = ""
    priority: Annotated[Line, Meta(title="What it protects first")] = ""
    ways_in: Annotated[
        dict[Route, UpToFour], Meta(title="The crew's ways in, with the layers that each skips")
    ] = {}
    tether: Annotated[Line, Meta(title="What the Data Tether reveals")] = ""
    secret: Annotated[bool, Meta(title="Unknown to the players")] = False
    called: Annotated[str, Meta(max_length=60), FIXED] = ""
    """While it is secret, the name that its own was numbered from."""


class Hin(HinPlan, kw_only=True):
    id: Id
    responses: Annotated[Responses, Meta(title="What it does at each Detection")]
    entry: Annotated[Function, FIXED]
    locations: dict[Function, Location] = {}
    defenders: dict[str, Defender] = {}
    scene: Id = ""
    """The one scene from which it can be reached, if not from all."""
    machine: Id = ""
    breached: Annotated[UpToFour, Meta(title="Firewall Layers removed")] = 0
    detection: UpToFour = 0
    announced: Annotated[int, FIXED] = 0
    """The Detection whose response has been told."""
    answered: Annotated[int, FIXED] = 0
    """The Detection whose response the GM has carried out."""
    scanned: bool = False
    works: Annotated[list[Work], FIXED] = []
    aftermath: Annotated[list[str], FIXED] = []
    """What the latest exits left behind."""

    @property
    def anchors(self) -> dict[str, Anchor]:
        return {id: a for place in self.locations.values() for id, a in place.anchors.items()}

    @property
    def deployed(self) -> list[Defender]:
        return [each for each in self.defenders.values() if each.deployed]

    def payload(self, kind: Payload) -> Work | None:
        return next((work for work in self.works if work.payload == kind), None)

    def work(self, verb: str, anchor: str) -> Work | None:
        return next((w for w in self.works if (w.verb, w.anchor) == (verb, anchor)), None)


class Run(Record, kw_only=True):
    """One operator's connection."""

    hin: Id
    route: Annotated[Route, FIXED] = "breach"
    skips: Annotated[UpToFour, Meta(title="Firewall Layers that their way in skips")] = 0
    location: Annotated[Function | None, FIXED] = None
    """None while they are outside the Firewall."""
    tether: Annotated[Amount, Meta(title="Strength of the Data Tether")] = 0
    cabled: Annotated[bool, FIXED] = False
    """By a Hard Link, to the machine whose HIN this is."""
    profiled: Id = ""
    challenged: Annotated[bool, Meta(title="Their next Ghosting check takes a Bane")] = False


class Ghosting(Record):
    hins: Annotated[dict[str, Hin], Meta(title="HINs")] = {}
    runs: Annotated[dict[str, Run], Meta(title="Who is connected")] = {}
    agora: Annotated[bool, Meta(title="This scene is in the Agora")] = False
    agora_scenes: Annotated[list[str], FIXED] = []
