"""What a seat may know of one character."""

from msgspec import Struct

from nightdeck.engine.cards import Tag
from nightdeck.engine.lazy import Lazy, part
from nightdeck.engine.state import GM
from nightdeck.games.beanstalk import stats
from nightdeck.games.beanstalk.adversaries.power import fielded_power
from nightdeck.games.beanstalk.adversaries.state import Power
from nightdeck.games.beanstalk.characters import Character, Turn
from nightdeck.games.beanstalk.combat.ranges import BANDS, distance, engaged_with
from nightdeck.games.beanstalk.effects import Status
from nightdeck.games.beanstalk.healing import dose
from nightdeck.games.beanstalk.network.programs import guarded_by
from nightdeck.games.beanstalk.quickhack.awareness import looks_hurt
from nightdeck.games.beanstalk.social.composure import agrees_to, in_the_talk, pressure
from nightdeck.games.beanstalk.social.views import FacetView, facets
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.views.sheet import Sheet
from nightdeck.games.beanstalk.views.tags import tags_of


class Vitals(Struct):
    wounds: int
    wound_threshold: int
    strain: int
    strain_threshold: int | None
    dose: int
    """What the next slap-patch would heal."""


class Face(Struct):
    """All that a card shows on the board, and no more, since a page draws each face only once."""

    id: str
    name: str
    side: str
    members: int | None
    secret: bool
    out: str
    """Why they take no part, if they do not."""
    acted: bool
    engaged: list[str]
    tags: list[Tag]
    vitals: Vitals | None

    range: str = ""
    summary: str = ""
    pressure: tuple[int, int] | None = None
    facets: list[FacetView] = []
    own: bool = False


class Card(Lazy):
    id: str
    side: str
    zone: int | None

    def __init__(
        self, scene: Scene, character: Character, seat: str, viewer: Character | None = None
    ) -> None:
        self._scene, self._character, self._seat, self._viewer = scene, character, seat, viewer
        self.id, self.side, self.zone = character.id, character.side, character.zone
        self._inside = seat == GM or character.side == "party"
        """The seat may know this character's numbers."""

    @property
    def _own(self) -> bool:
        """The seat may act for this character."""
        return self._seat in (GM, self._character.seat)

    def distance_to(self, other: "Card") -> int:
        """As an index of `BANDS`."""
        return distance(self._scene, self._character, other._character)

    def face(self) -> Face:
        character, out = self._character, self._out
        acted = not character.turn and self.acted
        face = Face(
            self.id,
            character.name,
            self.side,
            self.members,
            self.secret,
            out,
            acted,
            self.engaged,
            self.tags,
            self.vitals,
        )
        if self._scene.talking:
            foe = self.side == "opposition"
            face.summary = character.concept if foe else ""
            face.pressure, face.own = self.pressure, self._own
            face.facets = [each for each in self.motivations if each.known or (each.text and foe)]
        elif not out and self.zone is not None:
            face.range, face.summary = self.range, self._at_a_glance
        return face

    @property
    def _out(self) -> str:
        character = self._character
        if character.left or character.draft:
            return "draft" if character.draft else "gone"
        return self.health if character.down else ""

    @property
    def _at_a_glance(self) -> str:
        hands = ", ".join(self.holding) or "Empty hands"
        if self._own:
            return f"Soak {stats.soak(self._character, self._scene).value} · {hands}"
        return hands if self._inside else f"{self.health.title()} · {hands}"

    @part
    def name(self) -> str:
        return self._character.name

    @part
    def concept(self) -> str:
        return self._character.concept

    @part
    def members(self) -> int | None:
        return self._character.members if self._character.kind == "minions" else None

    @part
    def range(self) -> str:
        scene, character, viewer = self._scene, self._character, self._viewer
        if not viewer or viewer is character or None in (viewer.zone, character.zone):
            return ""
        return BANDS[distance(scene, viewer, character)]

    @part
    def engaged(self) -> list[str]:
        """Leaving out those who only share a vehicle with them."""
        me = self._character
        if not (near := engaged_with(self._scene, me)):
            return []
        crew = vehicle.crew if (vehicle := self._scene.traffic.carrying(self.id)) else ()
        return [other.name for other in near if other.id not in crew or other.side != me.side]

    @part
    def health(self) -> str:
        character = self._character
        if character.down:
            return "dead" if character.dead else "down"
        hurt = character.wounds if self._inside else looks_hurt(character)
        return "hurt" if hurt else "unhurt"

    @part
    def able(self) -> bool:
        return self._character.able

    @part
    def left(self) -> bool:
        return self._character.left

    @part
    def draft(self) -> bool:
        return self._character.draft

    @part
    def holding(self) -> list[str]:
        return [weapon.name for weapon in self._character.weapons.values() if weapon.in_hand]

    @part
    def tags(self) -> list[Tag]:
        return list(tags_of(self._scene, self._character, self._inside))

    @part
    def statuses(self) -> list[Status]:
        """Those that the tags put in words."""
        if self._inside:
            return self._character.statuses
        return [e.status for _, e in self._character.all_effects() if e.status and not e.unseen]

    @part
    def acted(self) -> bool:
        return 0 < self._scene.round == self._character.last_acted

    @part
    def vitals(self) -> Vitals | None:
        if not self._inside:
            return None
        character = self._character
        strain = stats.strain_threshold(character).value if character.takes_strain else None
        wounds = stats.wound_threshold(character).value
        return Vitals(character.wounds, wounds, character.strain, strain, dose(character))

    @property
    def strain(self) -> int:
        return self._character.strain if self._inside else 0

    @part
    def wounds_left(self) -> int | None:
        """Before they pass their threshold."""
        character = self._character
        return stats.wound_threshold(character).value - character.wounds if self._inside else None

    @part
    def strain_left(self) -> int | None:
        """A rival has none to spend, and would pay in wounds."""
        character = self._character
        counts = self._inside and character.takes_strain
        return stats.strain_threshold(character).value - character.strain if counts else None

    @part
    def on_duty(self) -> bool:
        """As a sysop."""
        return self._own and bool(guarded_by(self._scene, self.id))

    @part
    def machine(self) -> bool:
        return self._inside and self._character.machine

    @part
    def pressure(self) -> tuple[int, int] | None:
        """In a talk, the strain that counts and its threshold."""
        shown = self._inside and self._scene.talking
        return pressure(self._scene, self._character) if shown else None

    @part
    def in_the_talk(self) -> bool:
        return self._scene.talking and in_the_talk(self._character)

    @part
    def to_persuade(self) -> bool:
        """The goal needs them talked further round than they are."""
        terms = self._scene.goal.persuade.get(self.id)
        return terms is not None and not agrees_to(self._character, terms)

    @part
    def motivations(self) -> list[FacetView]:
        return list(facets(self._character, self._seat))

    @part
    def turn(self) -> Turn | None:
        return self._character.turn if self._own else None

    @part
    def sheet(self) -> Sheet | None:
        return Sheet(self._scene, self._character) if self._own else None

    @part
    def kind(self) -> str:
        return self._character.kind if self._own else ""

    @property
    def power(self) -> Power | None:
        """Not a part, since an estimate is too dear to make for every card at every tap."""
        rated = self._seat == GM and self._character.kind != "player"
        return fielded_power(self._scene, self._character) if rated else None

    @property
    def owner(self) -> str:
        """Of a companion."""
        return self._character.owner

    @part
    def secret(self) -> bool:
        return self._own and self._character.secret

    @part
    def ready(self) -> bool:
        return self._own and self._character.ready
