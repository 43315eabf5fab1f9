"""What each seat may know of a scene. Nothing reaches a seat that is not copied in here."""

from collections.abc import Iterator

from msgspec import Struct

from nightdeck.engine.lazy import Lazy, part
from nightdeck.engine.state import GM, SCREEN
from nightdeck.games.beanstalk.adversaries.views import Workshop
from nightdeck.games.beanstalk.catalog import AVERAGE, DIFFICULTIES
from nightdeck.games.beanstalk.forge.views import ForgeView
from nightdeck.games.beanstalk.gear.shop import Shop, browse
from nightdeck.games.beanstalk.network.television import NetworkView, shared_network
from nightdeck.games.beanstalk.network.views import SystemView, gm_systems, runner_systems
from nightdeck.games.beanstalk.rounds import acting, claimants, is_secret, next_slot
from nightdeck.games.beanstalk.scenes import checklist
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.vehicles.views import TrafficView
from nightdeck.games.beanstalk.views.cards import Card, Face


class SlotView(Struct):
    side: str
    score: str
    taken_by: str
    current: bool
    past: bool
    secret: bool


class View(Lazy):
    title: str
    briefing: str
    goal: str
    round: int
    rounds_allowed: int
    talking: bool
    any_order: bool
    outcome: str

    difficulties, usual_difficulty = DIFFICULTIES, AVERAGE

    def __init__(self, scene: Scene, seat: str) -> None:
        self._scene, self._seat = scene, seat
        self.title, self.briefing, self.goal = scene.title, scene.briefing, scene.goal.summary
        self.round, self.rounds_allowed = scene.round, scene.goal.rounds
        self.talking, self.any_order, self.outcome = scene.talking, scene.any_order, scene.outcome

    @part
    def ending(self) -> list[str]:
        return self._scene.goal.last_words(self.outcome)

    @part
    def story_points(self) -> dict[str, int]:
        points = self._scene.story_points
        return {"party": points.party, "opposition": points.opposition}

    @part
    def zones(self) -> dict[int, str]:
        return _zones(self._scene, [c.zone for c in self.cards.values() if c.zone is not None])

    @part
    def slots(self) -> list[SlotView]:
        return list(_slots(self._scene, self._seat))

    @part
    def acting(self) -> str:
        directed = (c for c in self._scene.characters.values() if c.turn and c.owner)
        current = next(directed, acting(self._scene))
        return current.id if current else ""

    @part
    def claimants(self) -> list[str]:
        return [character.id for character in claimants(self._scene)]

    def shop(self, shelf: str, query: str) -> Shop:
        """With nobody to buy. A character's own is on their sheet."""
        return browse(self._scene, None, shelf, query)

    @property
    def pace(self) -> tuple[str, tuple[str, ...]]:
        """The GM's likeliest way to move the scene on, if it waits for one, and the other ways."""
        if self.round:
            return "" if self.claimants else "next_round", ("next_round",) * self.any_order
        if self.talking:
            return "begin_rounds", ("end_encounter",)
        return "roll_initiative", ("begin_talk",)

    @part
    def up(self) -> str:
        """The side whose slot waits to be claimed."""
        slot = None if self.acting else next_slot(self._scene)
        return slot.side if slot else ""

    @part
    def cards(self) -> dict[str, Card]:
        scene, seat = self._scene, self._seat
        me = scene.characters.get(seat)
        shown = list(scene.characters.values()) if seat == GM else scene.present(me)
        if me and me.left:
            shown.append(me)
        # Ranges are from the seat's own character, or for the GM from whoever is acting.
        viewer = me or acting(scene)
        return {character.id: Card(scene, character, seat, viewer) for character in shown}

    def faces(self, zone: int) -> list[Face]:
        return [card.face() for card in self.cards.values() if card.zone == zone]

    @part
    def systems(self) -> dict[str, SystemView]:
        if self._seat == GM:
            return gm_systems(self._scene)
        me = self._scene.characters.get(self._seat)
        return runner_systems(self._scene, me) if me else {}

    @part
    def network(self) -> NetworkView | None:
        return shared_network(self._scene) if self._seat == SCREEN else None

    @part
    def traffic(self) -> TrafficView:
        return TrafficView(self._scene, self._seat)

    @part
    def forge(self) -> ForgeView:
        return ForgeView(self._scene, self._seat)

    @part
    def workshop(self) -> Workshop | None:
        scene = self._scene
        return Workshop(scene, lambda c: Card(scene, c, GM)) if self._seat == GM else None

    @part
    def notes(self) -> str:
        return self._scene.notes if self._seat == GM else ""

    @part
    def checklist(self) -> dict[str, bool]:
        return dict(checklist(self._scene)) if self._seat == GM else {}


def _zones(scene: Scene, occupied: list[int]) -> dict[int, str]:
    ends = [0, *range(len(scene.zones)), *occupied]
    return {
        n: scene.zone_name(n) + " · difficult terrain" * (n in scene.difficult_terrain)
        for n in range(min(ends), max(ends) + 1)
    }


def _slots(scene: Scene, seat: str) -> Iterator[SlotView]:
    current, upcoming, past = acting(scene), next_slot(scene), True
    for slot in scene.slots:
        now = slot.taken_by == current.id if current else slot is upcoming
        past = past and not now
        secret = is_secret(scene, slot)
        if seat == GM or not secret:
            taker = scene.characters.get(slot.taken_by or (slot.rolled_by if secret else ""))
            score = f"{slot.successes}.{slot.advantages}" if slot.rolled else "late"
            lit = now or bool(secret and taker and taker.turn)
            yield SlotView(slot.side, score, taker.name if taker else "", lit, past, secret)
