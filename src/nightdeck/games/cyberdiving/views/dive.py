"""What each seat may know of a dive. A crew's view is built from its own knowledge alone."""

from msgspec import Struct

from nightdeck.engine.maps import Sheet
from nightdeck.engine.state import GM
from nightdeck.games.cyberdiving import ending, sight
from nightdeck.games.cyberdiving.catalog import CREDENTIALS, THREATS
from nightdeck.games.cyberdiving.divers import PARTY
from nightdeck.games.cyberdiving.security.gateways import backdoor_id
from nightdeck.games.cyberdiving.site.plan import Link, Place, place_subject
from nightdeck.games.cyberdiving.state import Dive
from nightdeck.games.cyberdiving.views import drawing
from nightdeck.games.cyberdiving.views.cards import Card, figure_card, person_card
from nightdeck.games.cyberdiving.views.console import Console, console

UNFOUND = "Find what you came for"


class AlarmView(Struct):
    threat: int
    name: str
    trace: int | None


class PlaceView(Struct):
    name: str
    layer: int
    features: list[str]
    description: str
    seen: bool


class LinkView(Struct):
    name: str
    layer: int
    facts: list[str]
    ends: list[str]
    firewall: str
    log: list[str]


class Slot(Struct):
    name: str
    side: str
    initiative: int | None
    past: bool
    current: bool
    secret: bool


class View(Struct, kw_only=True):
    title: str
    briefing: str
    notes: str = ""
    level: int
    goal: str
    checklist: dict[str, bool]
    wanted: list[str]
    """The ids of what the job is to copy or bring down, once it has been found."""
    must_get_out: bool
    outcome: str
    ending: list[str]
    second: int
    seconds_allowed: int
    acting: str
    """A piece's id or, for one that the seat cannot see, the GM's."""
    order: list[Slot]
    alarm: AlarmView | None
    cards: dict[str, Card]
    consoles: dict[str, Console]
    skills: dict[str, dict[str, int]]
    """Those of each friend or guard."""
    places: dict[str, PlaceView]
    links: dict[str, LinkView]
    sheets: dict[int, Sheet]
    """By layer, from the top down."""

    @property
    def actors(self) -> dict[str, Card]:
        """Those whom the GM can act for."""
        cards = self.cards.items()
        return {id: card for id, card in cards if card.kind in ("divers", "people") or card.by_hand}

    def layer_of(self, chosen: str | None, tapped: str, follows: str) -> int:
        """The layer to draw: the one chosen, or that of what is tapped, or where the action is."""
        kind, _, id = tapped.partition("/")
        part = self.places.get(id) if kind == "place" else self.links.get(id)
        divers = (self.cards[id] for id in self.consoles)
        candidates = [
            *(number for number in self.sheets if str(number) == chosen),
            *(
                thing.layer
                for thing in (part, *map(self.cards.get, (tapped, follows)), *divers)
                if thing
            ),
            0,
            *self.sheets,
        ]
        return next(n for n in candidates if n is not None and n in self.sheets)


def view(dive: Dive, seat: str) -> View:
    if seat == GM:
        return crew_view(dive, None)
    return crew_view(dive, (dive.divers.get(seat) or dive.people[seat]).team)


def crew_view(dive: Dive, team: str | None) -> View:
    """With no team, it is the GM's."""
    crew, site, goal = dive.crews[team or PARTY], dive.site, dive.goal
    divers = [diver for diver in dive.divers.values() if team in (None, diver.team)]
    figures = dive.figures() if team is None else sight.known_to(dive, team)
    cards = {figure.id: figure_card(dive, figure, team) for figure in (*divers, *figures)}
    for person in dive.people.values():
        if team in (None, person.team) or (team == PARTY and person.present):
            cards[person.id] = person_card(person, team)
    alarm, last_word = dive.alarm, goal.won if dive.outcome == "won" else goal.lost
    sheets = drawing.whole(dive) if team is None else drawing.known(dive, team)
    shows_alarm = team is None or dive.house.alarms_shown
    return View(
        title=dive.title,
        briefing=dive.briefing,
        notes=dive.notes if team is None else "",
        level=site.level,
        goal=goal.summary,
        checklist=_checklist(dive, team, cards),
        wanted=[id for id in (*goal.copy, *goal.destroy) if id in cards],
        must_get_out=goal.get_out,
        outcome=dive.outcome,
        ending=list(filter(None, [last_word, *dive.report])) if dive.outcome else [],
        second=dive.second,
        seconds_allowed=goal.seconds,
        acting=dive.acting if dive.acting in cards or not dive.acting else GM,
        order=_order(dive, cards, team),
        alarm=AlarmView(alarm.threat, THREATS[alarm.threat], alarm.trace) if shows_alarm else None,
        cards=cards,
        consoles={d.id: console(dive, d, with_routes=team is not None) for d in divers},
        skills={p.id: dict(p.skills) for p in dive.people.values() if team in (None, p.team)},
        places={
            id: _place(dive, team, site.places[id]) for id in (crew.places if team else site.places)
        },
        links={
            id: _link(dive, team, site.links[id]) for id in (crew.links if team else site.links)
        },
        sheets=dict(sorted(sheets.items(), reverse=True)),
    )


def _checklist(dive: Dive, team: str | None, cards: dict[str, Card]) -> dict[str, bool]:
    """A part of the job would name a thing or a place, so a crew gets it on finding that."""
    goal, crew = dive.goal, dive.crews[team or PARTY]
    marks = (id for id in (*goal.copy, *goal.destroy) if dive.figure(id))
    found = [
        *(id in cards or id in crew.met for id in marks),
        *(id in crew.places for id in goal.reach),
    ]
    parts = zip(ending.checklist(dive, team or PARTY), found, strict=True)
    return {text if team is None or known or met else UNFOUND: met for (text, met), known in parts}


def _order(dive: Dive, cards: dict[str, Card], team: str | None) -> list[Slot]:
    """Those who are in a fight, or whose turn needs a person."""
    slots = []
    for n, id in enumerate(dive.order):
        if (card := cards.get(id)) is None or card.out:
            continue
        figure, person = dive.figure(id), dive.people.get(id)
        initiative = figure.initiative if figure else None
        takes_turns = not person.standing_by if person and person.player else card.by_hand
        if initiative is not None or takes_turns or card.kind == "divers":
            # A foe's total would give its bonus away.
            shown = initiative if team is None or card.side == "party" else None
            slots.append(
                Slot(
                    card.name,
                    card.side,
                    shown,
                    n < dive.turns_taken,
                    id == dive.acting,
                    card.secret,
                )
            )
    return slots


def _place(dive: Dive, team: str | None, place: Place) -> PlaceView:
    seen = team is None or place.id in dive.crews[team].seen
    features = drawing.features(dive, team, place)
    return PlaceView(place.name, place.layer, features, place.description if seen else "", seen)


def _link(dive: Dive, team: str | None, link: Link) -> LinkView:
    facts, gate = [f"{link.feet} ft{', one way' * link.one_way}."], link.gate
    ways = {
        "climb": "It has to be climbed, jumped or flown.",
        "shaft": "A shaft, which takes Flight.",
        "flight-path": "A flight path, boarded at a waypoint.",
    }
    facts += [ways[link.way]] if link.way in ways else []
    if gate:
        needs = (
            f"It takes: {CREDENTIALS[gate.needs].name} or better." if gate.needs else gate.summary
        )
        facts.append(f"{gate.name}. {needs}")
    backdoors = dive.crews[team or PARTY].backdoors
    facts += (
        f"Its {way} has a backdoor."
        for way in ("gateway", "firewall")
        if backdoor_id(link, way) in backdoors
    )
    layer = dive.site.places[link.start].layer
    ends = [place_subject(link.end), place_subject(link.start)]
    log = [] if team else list(link.log)
    return LinkView(dive.site.name_of(link), layer, facts, ends, link.firewall, log)
