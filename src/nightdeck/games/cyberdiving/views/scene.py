"""What each seat may know of a dive. A crew's view is built from its own knowledge alone."""

from collections.abc import Callable, Container

from msgspec import Struct

from nightdeck.engine.lazy import Lazy, part
from nightdeck.engine.maps import Sheet
from nightdeck.engine.state import GM, SCREEN
from nightdeck.engine.sums import added_up
from nightdeck.games.cyberdiving import ending, sight
from nightdeck.games.cyberdiving.catalog import THREATS
from nightdeck.games.cyberdiving.checks import USUAL_TARGET
from nightdeck.games.cyberdiving.divers import PARTY, Diver, Person
from nightdeck.games.cyberdiving.figures import Bot, Figure, Fixture, Ice
from nightdeck.games.cyberdiving.loose import roller_of, rolls_of
from nightdeck.games.cyberdiving.rolls import teams_of_players
from nightdeck.games.cyberdiving.state import Dive
from nightdeck.games.cyberdiving.turn_order import holds_turn
from nightdeck.games.cyberdiving.views import drawing
from nightdeck.games.cyberdiving.views.cards import Card, card_of
from nightdeck.games.cyberdiving.views.console import Console
from nightdeck.games.cyberdiving.views.dials import Dials, dials_of
from nightdeck.games.cyberdiving.views.order import Slot, slots_of
from nightdeck.games.cyberdiving.views.places import LinkView, PlaceView, link_view, place_view

UNFOUND = "Find what you came for"


class AlarmView(Struct):
    threat: int
    name: str
    trace: int | None


class View(Lazy):
    usual_target, highest_threat = USUAL_TARGET, len(THREATS) - 1
    title: str
    briefing: str
    notes: str
    level: int
    goal: str
    must_get_out: bool
    outcome: str
    second: int
    seconds_allowed: int

    def __init__(self, dive: Dive, team: str | None) -> None:
        """With no team, it is the GM's."""
        self._dive, self._team = dive, team
        self._made: dict[str, Card] = {}
        self.title = dive.title
        self.briefing = dive.briefing
        self.notes = dive.notes if team is None else ""
        self.level = dive.site.level
        self.goal = dive.goal.summary
        self.must_get_out = dive.goal.get_out
        self.outcome = dive.outcome
        self.second = dive.second
        self.seconds_allowed = dive.goal.seconds

    @part
    def checklist(self) -> dict[str, bool]:
        return _checklist(self._dive, self._team, self._shown)

    @part
    def ending(self) -> list[str]:
        return self._dive.goal.last_words(self.outcome, self._dive.report)

    @part
    def acting(self) -> str:
        """A piece's id or, for one that the seat cannot see, the GM's."""
        acting = self._dive.acting
        return acting if not acting or acting in self._shown else GM

    @part
    def holding(self) -> list[str]:
        """For the GM: the pieces that are theirs to play, and that the clock does not wait for."""
        dive = self._dive
        pieces: list[Diver | Bot | Ice] = [*dive.inside(), *dive.bots.values(), *dive.awake]
        return [piece.id for piece in pieces if self._team is None and holds_turn(dive, piece)]

    @part
    def order(self) -> list[Slot]:
        return slots_of(self._dive, self.card, self._team)

    @part
    def alarm(self) -> AlarmView | None:
        alarm, shown = self._dive.alarm, self._team is None or self._dive.house.alarms_shown
        return AlarmView(alarm.threat, THREATS[alarm.threat], alarm.trace) if shown else None

    @part
    def _shown(self) -> dict[str, Figure | Person]:
        dive, team = self._dive, self._team
        figures = dive.figures() if team is None else sight.known_to(dive, team)
        people = (
            person
            for person in dive.people.values()
            if team in (None, person.team) or (team == PARTY and person.present)
        )
        pieces: list[Figure | Person] = [*self._crew(), *figures, *people]
        return {piece.id: piece for piece in pieces}

    @part
    def cards(self) -> dict[str, Card]:
        return {card.id: card for card in self._cards(lambda piece: True)}

    def card(self, id: str) -> Card | None:
        """One of the `cards`. A screen shows few of a large site's, and pays only for those."""
        if id not in self._made and (piece := self._shown.get(id)):
            self._made[id] = card_of(self._dive, piece, self._team)
        return self._made.get(id)

    def _cards(self, wanted: Callable[[Figure | Person], object]) -> list[Card]:
        cards = (self.card(id) for id, piece in self._shown.items() if wanted(piece))
        return list(filter(None, cards))

    @property
    def cast(self) -> list[Card]:
        """All but the site's own ICE and fixtures."""
        return self._cards(lambda piece: not isinstance(piece, Ice | Fixture))

    def ice_on(self, layer: int) -> list[Card]:
        layer_of = self._dive.ground.layer_of
        return self._cards(lambda it: isinstance(it, Ice) and layer_of(it.at).number == layer)

    def hunters_off(self, layer: int) -> list[Card]:
        """The ICE that is after a diver on any other layer."""
        alerted = self._cards(lambda piece: isinstance(piece, Ice) and piece.detected)
        return [card for card in alerted if card.hunts and card.layer != layer]

    @part
    def consoles(self) -> dict[str, Console]:
        return {diver.id: Console(self._dive, diver) for diver in self._crew()}

    @part
    def skills(self) -> dict[str, dict[str, int]]:
        """Those of each friend or guard."""
        people = self._dive.people.values()
        return {p.id: dict(p.skills) for p in people if self._team in (None, p.team)}

    @part
    def places(self) -> dict[str, PlaceView]:
        dive, team, places = self._dive, self._team, self._dive.site.places
        known = dive.crews[team].places if team else places
        return {id: place_view(dive, team, places[id]) for id in known}

    @part
    def links(self) -> dict[str, LinkView]:
        dive, team, links = self._dive, self._team, self._dive.site.links
        known = dive.crews[team].links if team else links
        return {id: link_view(dive, team, links[id]) for id in known}

    @part
    def layers(self) -> dict[int, Sheet]:
        """From the top down, with nothing drawn on them."""
        return dict(sorted(drawing.layers(self._dive, self._team).items(), reverse=True))

    @part
    def sheets(self) -> dict[int, Sheet]:
        """By layer, from the top down."""
        return dict(sorted(self._drawn(None).items(), reverse=True))

    def sheet(self, layer: int) -> Sheet:
        """One of the `sheets`, at a fraction of the cost."""
        return self._drawn(layer)[layer]

    def _drawn(self, only: int | None) -> dict[int, Sheet]:
        dive, team = self._dive, self._team
        return drawing.whole(dive, only) if team is None else drawing.known(dive, team, only)

    def _crew(self) -> list[Diver]:
        return [diver for diver in self._dive.divers.values() if self._team in (None, diver.team)]

    @property
    def actors(self) -> dict[str, Card]:
        """Those whom the GM can act for."""
        return {card.id: card for card in self._cards(_is_steered)}

    def checks(self, id: str) -> dict[str, tuple[str, int]]:
        """What one of the seat's own pieces can roll, with its title and all that is added."""
        roller = roller_of(self._dive, id)
        if not (self._team is None or id in self.consoles or id in self.skills):
            return {}
        rolls = rolls_of(self._dive, roller).items()
        return {skill: (title, added_up(terms)) for skill, (title, terms) in rolls}

    def dials(self, id: str) -> Dials:
        piece = self._dive.figure(id) or self._dive.people[id]
        return dials_of(self._dive, piece) if self._team is None else Dials()

    def layer_of(self, chosen: str | None, tapped: str, follows: str) -> int:
        """The layer to draw: the one chosen, or that of what is tapped, or where the action is."""
        kind, _, id = tapped.partition("/")
        piece = (self.places if kind == "place" else self.links).get(id) if id else None
        cards = map(self.card, (tapped, follows, *self.consoles))
        candidates = [
            *(number for number in self.layers if str(number) == chosen),
            *(thing.layer for thing in (piece, *cards) if thing),
            0,
            *self.layers,
        ]
        return next(n for n in candidates if n is not None and n in self.layers)


class RivalsView(Struct):
    """All that rival crews of players know in common."""

    title: str
    briefing: str
    outcome: str
    second: int
    seconds_allowed: int
    acting: str = ""
    cards: dict[str, Card] = {}


def view(dive: Dive, seat: str) -> View | RivalsView:
    if seat == SCREEN:
        team, *rivals = teams_of_players(dive) or [PARTY]
        if rivals:
            return RivalsView(
                dive.title, dive.briefing, dive.outcome, dive.second, dive.goal.seconds
            )
        return View(dive, team)
    return View(dive, None if seat == GM else dive.member(seat).team)


def _is_steered(piece: Figure | Person) -> bool:
    return isinstance(piece, Diver | Person) or (isinstance(piece, Ice | Bot) and piece.by_hand)


def _checklist(dive: Dive, team: str | None, shown: Container[str]) -> dict[str, bool]:
    """A part of the job would name a thing or a place, so a crew gets it on finding that."""
    goal, crew = dive.goal, dive.crews[team or PARTY]
    marks = (id for id in (*goal.copy, *goal.destroy) if dive.figure(id))
    found = [
        *(id in shown or id in crew.met for id in marks),
        *(id in crew.places for id in goal.reach),
    ]
    parts = zip(
        ending.checklist(dive, team or PARTY, as_known=team is not None), found, strict=True
    )
    return {text if team is None or known or met else UNFOUND: met for (text, met), known in parts}
