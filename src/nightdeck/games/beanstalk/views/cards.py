"""What a seat may know of one character."""

from collections.abc import Iterator

from msgspec import Struct

from nightdeck.engine.cards import Tag
from nightdeck.engine.lazy import Lazy, part
from nightdeck.engine.state import GM
from nightdeck.games.beanstalk import stats
from nightdeck.games.beanstalk.adversaries.power import fielded_power
from nightdeck.games.beanstalk.adversaries.state import Power
from nightdeck.games.beanstalk.catalog import CONDITIONS, INJURIES
from nightdeck.games.beanstalk.characters import Character, Turn
from nightdeck.games.beanstalk.combat.ranges import BANDS, distance, engaged_with
from nightdeck.games.beanstalk.effects import NO_CHANGE, Effect, Status
from nightdeck.games.beanstalk.healing import dose
from nightdeck.games.beanstalk.network.programs import guarded_by
from nightdeck.games.beanstalk.quickhack.awareness import looks_hurt
from nightdeck.games.beanstalk.social.composure import agrees_to, in_the_talk, pressure
from nightdeck.games.beanstalk.social.views import FacetView, facets, stance_tag
from nightdeck.games.beanstalk.state import Scene
from nightdeck.games.beanstalk.timers import time_left
from nightdeck.games.beanstalk.views.sheet import Sheet
from nightdeck.names import counted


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

    @property
    def _inside(self) -> bool:
        """The seat may know this character's numbers."""
        return self._seat == GM or self._character.side == "party"

    @property
    def _own(self) -> bool:
        """The seat may act for this character."""
        return self._seat in (GM, self._character.seat)

    def distance_to(self, other: "Card") -> int:
        """As an index of `BANDS`."""
        return distance(self._scene, self._character, other._character)

    def face(self) -> Face:
        character = self._character
        out = "draft" if character.draft else "gone" if character.left else ""
        face = Face(
            self.id,
            character.name,
            self.side,
            self.members,
            self.secret,
            out or (self.health if character.down else ""),
            self.acted and not character.turn,
            self.engaged,
            self.tags,
            self.vitals,
        )
        if self._scene.talking:
            foe = self.side == "opposition"
            face.summary, face.pressure, face.own = (
                character.concept * foe,
                self.pressure,
                self._own,
            )
            face.facets = [each for each in self.motivations if each.known or (each.text and foe)]
        elif not face.out and self.zone is not None:
            soak = f"Soak {stats.soak(character, self._scene).value}" if self._own else ""
            facts = (
                self.health.title() * (not self._inside),
                soak,
                ", ".join(self.holding) or "Empty hands",
            )
            face.range, face.summary = self.range, " · ".join(filter(None, facts))
        return face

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
        me, vehicle = self._character, self._scene.traffic.carrying(self.id)
        crew = vehicle.crew if vehicle else ()
        near = engaged_with(self._scene, me)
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
        return list(_tags(self._scene, self._character, self._inside))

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


def _tags(scene: Scene, character: Character, inside: bool) -> Iterator[Tag]:
    if scene.talking and character.stance != "firm":
        yield stance_tag(character)
    for suffered in character.injuries:
        injury = INJURIES[suffered.injury]
        lowered = f" It is {suffered.lowers.title()}." if suffered.lowers else ""
        limb = f" It is their {suffered.limb}." if suffered.limb else ""
        wait = f" Next try in {counted(suffered.retry_in, 'night')}." if suffered.retry_in else ""
        yield Tag(injury.name, injury.summary + lowered + limb + wait, serious=True)
    for effect in character.effects:
        # What a sysop brings on themselves on the Network is not for the room to see.
        if inside or (effect.status and not effect.unseen):
            yield _effect_tag(scene, effect)
    if character.aimed:
        yield Tag("Called shot" if character.called_shot else "Aiming", f"Aimed {character.aimed}")
    if character.stride:
        yield Tag("On the move", "Part of the way to the next range band.")
    if vehicle := scene.traffic.carrying(character.id):
        yield Tag(
            f"{vehicle.name}: {vehicle.crew[character.id]}", "Aboard, and goes where it goes."
        )
    if character.mounted:
        yield Tag("Mounted")
    if character.deep:
        yield Tag("Deep", "Only Network actions and maneuvers.")


def _effect_tag(scene: Scene, effect: Effect) -> Tag:
    condition = CONDITIONS.get(effect.status or "")
    dice = "" if effect.dice == NO_CHANGE else str(effect.dice)
    name = condition.name if condition else f"{dice} next" if effect.once else effect.source
    what = condition.summary if condition else f"{effect.source}.{dice and f' {dice}.'}"
    lasts = f" Lasts {time_left(scene, effect.timer)}." if effect.timer else ""
    return Tag(name, (what + lasts).strip())
