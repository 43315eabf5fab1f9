"""Getting on and off a vehicle, and changing places in one."""

from collections.abc import Iterable, Iterator
from typing import ClassVar, Self, get_args

from nightdeck.engine.events import tell
from nightdeck.games.beanstalk.characters import Character
from nightdeck.games.beanstalk.combat.afflictions import knock_prone
from nightdeck.games.beanstalk.combat.maneuvers import Eased
from nightdeck.games.beanstalk.combat.ranges import (
    BANDS,
    SHORT,
    disengage,
    engage,
    on_foot,
    range_between,
)
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.turns import Deed
from nightdeck.games.beanstalk.vehicles.deeds import Aboard, subject_of
from nightdeck.games.beanstalk.vehicles.moving import place
from nightdeck.games.beanstalk.vehicles.state import Post, Vehicle
from nightdeck.games.beanstalk.vehicles.stats import aboard, in_sight

POSTS: tuple[Post, ...] = get_args(Post)
MOST_PILOTS = 2


def put_aboard(scene: Scene, character: Character, vehicle: Vehicle, post: Post) -> None:
    """A vehicle with nobody left to defend it goes over to whoever takes the controls."""
    if character.id not in vehicle.crew:
        put_off(scene, character)
    if post == "pilot" and not _defenders(scene, vehicle, character) and not character.secret:
        vehicle.side = character.side
    vehicle.crew[character.id], vehicle.parked = post, False
    character.stride = None
    character.lose("in-cover")
    keep_together(scene, vehicle)


def put_off(scene: Scene, character: Character) -> None:
    disengage(scene, character)
    if vehicle := scene.traffic.carrying(character.id):
        del vehicle.crew[character.id]


def keep_together(scene: Scene, vehicle: Vehicle) -> None:
    """Those aboard are where it is, and within arm's reach of each other."""
    place(scene, vehicle, vehicle.zone)
    crew = [character for character in aboard(scene, vehicle) if not character.secret]
    for character in crew[1:]:
        if not any(character.id in ids and crew[0].id in ids for ids in scene.engagements):
            engage(scene, character, crew[0])


def fill_the_posts(scene: Scene) -> None:
    """A campaign's characters ride where the scenario's own would have, each as best suited."""
    ridden = [v for v in scene.traffic.vehicles.values() if v.side == "party" and v.crew]
    party = (c for c in scene.present() if c.side == "party" and not c.dead)
    walking = [c for c in party if ridden and on_foot(scene, c)]
    spare = [c for c in walking if c.kind == "player" and c.able]
    vacant = [(v, id) for v in ridden for id in v.crew if id not in scene.characters]
    posts = [(vehicle, vehicle.crew.pop(id)) for vehicle, id in vacant]
    posts.sort(key=lambda place: POSTS.index(place[1]))
    for vehicle, post in posts[: len(spare)]:
        ranks = [c.skills.get(vehicle.skill if post == "pilot" else "gunnery", 0) for c in spare]
        put_aboard(scene, spare.pop(ranks.index(max(ranks))), vehicle, post)
    # The rest ride along: companions with their owners, and whoever is down too.
    for c in (c for c in walking if on_foot(scene, c)):
        put_aboard(scene, c, scene.traffic.carrying(c.owner) or ridden[0], "passenger")


def _defenders(scene: Scene, vehicle: Vehicle, against: Character) -> list[Character]:
    return [c for c in aboard(scene, vehicle) if c.side != against.side and c.able and not c.secret]


def no_room(scene: Scene, character: Character, vehicle: Vehicle, post: Post) -> Iterator[str]:
    others = [c for c in aboard(scene, vehicle) if c is not character and not c.secret]
    known = vehicle.side == character.side
    if known and sum(c.members for c in others) + character.members > vehicle.seats:
        yield f"{vehicle.name} holds {vehicle.seats}. Somebody must get off first."
    pilots = [c for c in others if vehicle.crew[c.id] == "pilot" and c.able]
    if post == "pilot" and len(pilots) >= MOST_PILOTS:
        yield f"{vehicle.name} has two pilots. One must give up the controls first."


class _Mounting(Eased):
    eased_by: ClassVar[str] = "lets-ride"
    needs_encounter: ClassVar[bool] = False


class Board(_Mounting):
    vehicle: str
    post: Post

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        if not state.traffic.vehicles or state.characters[who].zone is None:
            return []
        whole = (vehicle for vehicle in in_sight(state) if not vehicle.destroyed)
        return [cls(who, v.id, post) for v in whole for post in POSTS if v.crew.get(who) != post]

    def subject(self) -> str:
        return subject_of(self.vehicle)

    def label(self, state: Scene) -> str:
        vehicle = state.traffic.vehicles[self.vehicle]
        if self.who in vehicle.crew:
            return f"Move to a {self.post}'s place"
        return f"Board {vehicle.name} as {self.post}"

    def rule_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        vehicle, ridden = scene.traffic.vehicles[self.vehicle], scene.traffic.carrying(actor.id)
        if (band := range_between(actor.zone, vehicle.zone)) > SHORT and scene.fighting:
            yield f"{vehicle.name} is at {BANDS[band]} range. Get to short range first."
        if vehicle.speed != (ridden.speed if ridden else 0):
            yield f"{vehicle.name} is at speed {vehicle.speed}. Match that, or have it stop."
        if _defenders(scene, vehicle, actor) and self.post != "passenger":
            yield f"The other side has {vehicle.name}. Defeat its crew first."
        yield from no_room(scene, actor, vehicle, self.post)

    async def resolve(self, scene: Scene, actor: Character) -> None:
        vehicle = scene.traffic.vehicles[self.vehicle]
        put_aboard(scene, actor, vehicle, self.post)
        tell(actor.witnesses, lambda: f"{actor.name} is aboard {vehicle.name}, as {self.post}.")


class GetOff(Aboard, _Mounting):
    for_bots: ClassVar[bool] = False

    def label(self, state: Scene) -> str:
        vehicle = self.ride(state)
        return f"{'Jump from' if vehicle.speed else 'Get off'} {vehicle.name}"

    async def resolve(self, scene: Scene, actor: Character) -> None:
        vehicle = self.ride(scene)
        put_off(scene, actor)
        tell(actor.witnesses, lambda: f"{actor.name} leaves {vehicle.name}.")
        lands_well = actor.rank("lets-ride") and scene.published("lets-ride")
        if vehicle.speed and not lands_well:
            knock_prone(actor)


class FetchVehicle(Deed):
    """Bring a parked vehicle of one's own side into the scene."""

    vehicle: str

    needs_encounter: ClassVar[bool] = False
    for_bots: ClassVar[bool] = False

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        side = state.characters[who].side
        return [
            cls(who, v.id) for v in state.traffic.vehicles.values() if v.parked and v.side == side
        ]

    def subject(self) -> str:
        return subject_of(self.vehicle)

    def label(self, state: Scene) -> str:
        return f"Fetch {state.traffic.vehicles[self.vehicle].name}"

    def rule_objections(self, scene: Scene, actor: Character) -> Iterator[str]:
        if scene.round:
            yield "There is no time to fetch it until the encounter is over."

    async def resolve(self, scene: Scene, actor: Character) -> None:
        vehicle = scene.traffic.vehicles[self.vehicle]
        vehicle.parked, vehicle.zone = False, actor.zone or 0
        tell(actor.witnesses, lambda: f"{actor.name} fetches {vehicle.name}.")
