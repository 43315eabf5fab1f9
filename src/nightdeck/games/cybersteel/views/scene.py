"""What each seat may know of a scene. Nothing reaches a seat that is not copied in here."""

from collections.abc import Mapping
from operator import attrgetter
from typing import get_args

from msgspec import Struct

from nightdeck.engine.lazy import Lazy, part
from nightdeck.engine.state import GM
from nightdeck.games.cybersteel.campaign.views import CampaignView
from nightdeck.games.cybersteel.catalog import Attribute
from nightdeck.games.cybersteel.combat.budget import Budget, budget
from nightdeck.games.cybersteel.ghosting.views import GhostingView
from nightdeck.games.cybersteel.goals import checklist
from nightdeck.games.cybersteel.initiative import acting, claimants
from nightdeck.games.cybersteel.mythos.views import MythosView
from nightdeck.games.cybersteel.procedures import PACKAGES
from nightdeck.games.cybersteel.social.views import SocialView
from nightdeck.games.cybersteel.state import Scene
from nightdeck.games.cybersteel.steeljacking.views import SteeljackingView
from nightdeck.games.cybersteel.trackers import SIZES, TrackerView, tracker_view
from nightdeck.games.cybersteel.views.board import BoardView
from nightdeck.games.cybersteel.views.card import Card
from nightdeck.games.cybersteel.views.hexmap import HexMap
from nightdeck.games.cybersteel.views.roster import Roster, roster
from nightdeck.games.cybersteel.views.tokens import Token, tokens


class SceneLine(Struct):
    id: str
    name: str
    result: str
    current: bool


class View(Lazy):
    title: str
    briefing: str
    goal: str
    round: int
    rounds_allowed: int
    result: str
    outcome: str
    attributes = get_args(Attribute)
    tracker_sizes = "{}, {} or {} boxes".format(*SIZES)

    def __init__(self, scene: Scene, seat: str) -> None:
        self._scene, self._seat = scene, seat
        self.title, self.briefing, self.goal = scene.title, scene.briefing, scene.goal.summary
        self.round, self.rounds_allowed = scene.round, scene.goal.rounds
        self.result, self.outcome = scene.result, scene.outcome

    @part
    def ending(self) -> list[str]:
        return self._scene.goal.last_words(self.result)

    @part
    def scenes(self) -> list[SceneLine]:
        """The players see those that have opened."""
        operation = self._scene.operation
        return [
            SceneLine(id, each.name, each.result, id == operation.current)
            for id, each in operation.scenes.items()
            if each.result or self._seat == GM
        ]

    @part
    def trackers(self) -> list[TrackerView]:
        return [tracker_view(tracker, self._seat) for tracker in self._scene.trackers.values()]

    @part
    def acting(self) -> str:
        current = acting(self._scene)
        return current.id if current else ""

    @part
    def up(self) -> str:
        """The side that is to choose who acts next."""
        return next((each.side for each in claimants(self._scene)), "")

    @part
    def villain_window(self) -> bool:
        fight = self._scene.fight
        return self._seat == GM and fight.after_operator and not fight.villain_acted

    @part
    def cards(self) -> dict[str, Card]:
        """Ranges are from the seat's operator or, for the GM, from whoever is acting."""
        scene, seat = self._scene, self._seat
        viewer = acting(scene) if seat == GM else scene.characters.get(seat)
        return {
            id: Card(scene, each, seat, viewer)
            for id, each in scene.characters.items()
            if seat in (GM, each.seat) or not (each.secret or each.left)
        }

    def cards_of(self, side: str) -> list[Card]:
        return [card for card in self.cards.values() if card.side == side]

    def roster(self, side: str, *, whole: bool) -> Roster:
        return roster(self, self.cards_of(side), whole=whole)

    def machines_of(self, controller: str) -> list[Card]:
        """Those that can act."""
        return [c for c in self._cards_where("controller") if c.controller == controller and c.able]

    @property
    def movers(self) -> list[str]:
        """A player's own pieces or, for the GM, those whose turn it is."""
        scene = self._scene
        if self._seat != GM:
            return [id for id, each in scene.characters.items() if each.seat == self._seat]
        turns = [each for each in scene.characters.values() if each.turn]
        return [body.id for each in turns for body in scene.sharing_turn(each)]

    @property
    def shifting(self) -> list[Card]:
        """Those of the seat's pieces that have a free move to make."""
        return [card for card in self._cards_where("free_move") if card.shifts]

    @property
    def villains(self) -> list[Card]:
        """Those who could take a villain action now."""
        cards = self._cards_where("villain_actions") if self.villain_window else []
        return [c for c in cards if c.able and c.sheet and c.sheet.villain_actions]

    @property
    def secrets(self) -> list[Card]:
        return self._cards_where("secret")

    def _cards_where(self, field: str) -> list[Card]:
        """A few among many, without reading a part of every card."""
        cast = filter(attrgetter(field), self._scene.characters.values())
        return [self.cards[each.id] for each in cast if each.id in self.cards]

    @property
    def tokens(self) -> list[Token]:
        return tokens(self._scene, self.cards, self.acting)

    @part
    def board(self) -> BoardView:
        return BoardView(self._scene, self._seat)

    def hexmap(self, actor: str, ui: Mapping[str, str]) -> HexMap:
        return HexMap(self, actor, ui)

    @part
    def claimants(self) -> list[str]:
        return [each.id for each in claimants(self._scene)]

    @part
    def budget(self) -> Budget | None:
        return budget(self._scene) if self._seat == GM else None

    @part
    def notes(self) -> str:
        return self._scene.notes if self._seat == GM else ""

    @part
    def checklist(self) -> dict[str, bool]:
        return dict(checklist(self._scene))

    @part
    def topics(self) -> list[str]:
        """Those of the five parts below that have something in this scene."""
        return [name for name in PACKAGES if getattr(self, name).in_use]

    @part
    def campaign(self) -> CampaignView:
        return CampaignView(self._scene, self._seat)

    @part
    def social(self) -> SocialView:
        return SocialView(self._scene, self._seat)

    @part
    def ghosting(self) -> GhostingView:
        return GhostingView(self._scene, self._seat)

    @part
    def steeljacking(self) -> SteeljackingView:
        return SteeljackingView(self._scene, self._seat)

    @part
    def mythos(self) -> MythosView:
        return MythosView(self._scene, self._seat)
