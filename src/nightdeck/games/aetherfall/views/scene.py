"""The scene as one seat sees it."""

from msgspec import Struct

from nightdeck.engine.lazy import Lazy, part
from nightdeck.engine.state import GM
from nightdeck.games.aetherfall import economy, sight, upkeep, zones
from nightdeck.games.aetherfall.catalog import DIFFICULTIES, LEDGER
from nightdeck.games.aetherfall.state import COUNTS_A_MINUTE, Scene, Zone
from nightdeck.games.aetherfall.views.cards import Card
from nightdeck.games.aetherfall.views.sheets import SheetView
from nightdeck.games.aetherfall.views.track import TrackView


class Gauge(Struct):
    baseline: int
    accumulation: int
    net: int
    leaning: str
    on_magic: int
    on_machines: int


class ZoneView(Struct):
    name: str
    description: str
    borders: list[str]
    gauge: Gauge | None
    entered: bool
    leads_on: bool
    """The party has been in it, and it borders a zone that the seat does not know."""
    hidden: bool
    """The players do not know of it."""


class SocietyView(Struct, kw_only=True):
    name: str
    patron: str
    ledger: str
    steps: dict[str, str]
    meaning: str
    drift: int
    drift_nights: int
    paid: bool
    backing: int
    floor: int
    stations: dict[str, str]
    usual_stations: dict[str, int]
    """By id, and without what Dire takes off."""


class View(Lazy):
    title: str
    briefing: str
    notes: str
    goal: str
    has_goal: bool
    has_destination: bool
    destination: str
    """Nothing, until the seat knows that zone."""
    to_beat: list[str]
    """Only the GM knows who, since finding that out may be the whole scene."""
    outcome: str
    night: int
    minute: int
    minutes_allowed: int
    balance_shown: bool

    def __init__(self, scene: Scene, seat: str) -> None:
        self._scene, self._seat = scene, seat
        self.title = scene.title
        self.briefing = scene.briefing
        self.notes = scene.notes if seat == GM else ""
        self.goal = scene.goal.summary
        self._known = sight.known_to(scene, seat)
        self.has_goal = bool(scene.goal.reach or scene.goal.beat)
        self.to_beat = scene.goal.beat if seat == GM else []
        self.has_destination = bool(scene.goal.reach)
        self.destination = scene.goal.reach if scene.goal.reach in self._known else ""
        self.outcome = scene.outcome
        self.night = scene.night
        self.minute = scene.clock // COUNTS_A_MINUTE
        self.minutes_allowed = scene.goal.minutes
        self.balance_shown = scene.balance_shown

    @part
    def ending(self) -> list[str]:
        return self._scene.goal.last_words(self.outcome)

    @part
    def checklist(self) -> dict[str, bool]:
        scene = self._scene
        foes = {
            f"Beat {scene.characters[id].name}": bool(upkeep.is_beaten(scene, id))
            for id in self.to_beat
        }
        if zone := scene.zones.get(self.destination):
            return {f"Reach {zone.name}": zone.entered_on > 0} | foes
        return {"Find the place": False} if self.has_destination else foes

    @part
    def difficulties(self) -> dict[str, tuple[str, int]]:
        """The name and the modifier of each that is rolled for."""
        return {id: (it.name, it.value()) for id, it in DIFFICULTIES.items() if id != "trivial"}

    @part
    def cards(self) -> dict[str, Card]:
        scene, seat = self._scene, self._seat
        known = (
            each for each in scene.characters.values() if seat == GM or sight.in_sight(scene, each)
        )
        return {each.id: Card(scene, each, seat, self._known) for each in known}

    @part
    def sheets(self) -> dict[str, SheetView]:
        scene, seat = self._scene, self._seat
        own = (each for each in scene.characters.values() if seat in (GM, each.id))
        return {each.id: SheetView(scene, each, seat) for each in own}

    @part
    def zones(self) -> dict[str, ZoneView]:
        known = (zone for zone in self._scene.zones.values() if zone.id in self._known)
        return {zone.id: _zone(self._scene, zone, self._seat, self._known) for zone in known}

    @part
    def out_of_sight(self) -> list[Card]:
        """Those on the track who have run on into a zone that the seat does not know."""
        return [each for id, each in self.cards.items() if not each.zone and self._scene.runner(id)]

    @part
    def track(self) -> TrackView | None:
        track = self._scene.track
        return TrackView(self._scene, track, self._seat) if track else None

    @part
    def society(self) -> SocietyView:
        return _society(self._scene)

    @part
    def consequences(self) -> list[str]:
        return self._scene.consequences if self._seat == GM else []


def _zone(scene: Scene, zone: Zone, seat: str, known: set[str]) -> ZoneView:
    resting = scene.tracking == "roleplay" and not (scene.track or zone.accumulation)
    gauge = None
    if seat == GM or (zones.is_shown(scene, zone) and not resting):
        sways = zones.on_magic(zone)[1], zones.on_machines(zone)[1]
        gauge = Gauge(zone.baseline, zone.accumulation, zone.net, zones.leaning(zone.net), *sways)
    description = zone.description if seat == GM or zone.entered_on else ""
    return ZoneView(
        name=zone.name,
        description=description,
        borders=[id for id in zone.next_to if id in known],
        gauge=gauge,
        entered=zone.entered_on > 0,
        leads_on=zone.entered_on > 0 and not known.issuperset(zone.next_to),
        hidden=seat == GM and zone.id not in sight.known(scene),
    )


def _society(scene: Scene) -> SocietyView:
    society = scene.society
    return SocietyView(
        name=society.name,
        patron=society.patron,
        ledger=society.ledger,
        steps={id: step.name for id, step in LEDGER.items()},
        meaning=LEDGER[society.ledger].summary,
        drift=society.drift,
        drift_nights=economy.drift_nights(scene),
        paid=society.paid,
        backing=society.backing,
        floor=economy.floor(society),
        stations={m.name: economy.station_name(economy.station(scene, m)) for m in scene.party()},
        usual_stations={member.id: member.station for member in scene.party()},
    )
