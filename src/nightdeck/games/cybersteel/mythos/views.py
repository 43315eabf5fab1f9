"""What a seat may know of the Mythos: all that can be measured, and never the cause."""

from collections.abc import Iterator

from msgspec import Struct

from nightdeck.engine.lazy import Lazy, part
from nightdeck.engine.state import GM
from nightdeck.games.cybersteel.board.hexes import Hex
from nightdeck.games.cybersteel.combatants import Combatant
from nightdeck.games.cybersteel.effects import CONDITIONS
from nightdeck.games.cybersteel.mythos import containment, exposure, zones
from nightdeck.games.cybersteel.mythos.catalog import BURNS, EXPOSURE_TIERS, INTENSITIES
from nightdeck.games.cybersteel.mythos.state import EXPOSURE_BOXES, Consequence, Subject, Zone
from nightdeck.games.cybersteel.state import Scene


class ZoneView(Struct):
    id: str
    name: str
    intensity: int
    state: str
    effect: str
    facts: dict[str, str]
    segments: tuple[int, int]
    escalation: tuple[int, int]
    contained: bool
    wanted: bool
    """Containing it would meet an objective."""
    trained: list[str]
    """The operators who have its containment Skill."""
    inside: list[str]
    hexes: list[Hex]
    """With none, it is not drawn on the map."""
    secret: bool


class SubjectView(Struct):
    exposure: int
    boxes: int
    tier: str
    overloads: int
    tolerance: int
    shield: int
    containment: int
    attention: int
    gear: dict[str, bool]
    """Whether each is working."""
    burns: list[tuple[str, str, str]]
    """Its name, its treatment and what it does."""
    signs: list[str]


def _spelled_out(result: Consequence) -> str:
    words = [f"{result.damage} damage"] * bool(result.damage)
    words += [CONDITIONS[result.condition].name] if result.condition else []
    words += [f"{result.exposure} Exposure"] * bool(result.exposure)
    words += ["a Burn"] * result.burn + ["an escalation mark"] * result.escalates
    return f"{result.what} {', '.join(words)}".strip() or "nothing"


class MythosView(Lazy):
    def __init__(self, scene: Scene, seat: str) -> None:
        self._scene, self._gm = scene, seat == GM

    @property
    def in_use(self) -> bool:
        return bool(self.zones)

    @part
    def zones(self) -> dict[str, ZoneView]:
        here = zones.zones_here(self._scene) if self._gm else zones.known_zones(self._scene)
        return {zone.id: self._zone(zone) for zone in here}

    @part
    def to_contain(self) -> bool:
        """An objective waits on a zone."""
        unmet = self._scene.goal.objectives
        return any(unmet.get(zone.objective) is False for zone in zones.known_zones(self._scene))

    @part
    def subjects(self) -> dict[str, SubjectView]:
        """Those who channel, or whom the Mythos has touched."""
        scene = self._scene
        known = (c for c in scene.characters.values() if self._gm or c.insiders)
        return {c.id: self._subject(c) for c in known if self._concerns(c)}

    @part
    def objects(self) -> dict[str, tuple[int, int]]:
        """The Exposure of each, out of its boxes."""
        return {name: (n, EXPOSURE_BOXES) for name, n in self._scene.mythos.objects.items()}

    def _located(self, each: Combatant) -> bool:
        return self._gm or not (each.secret or (each.side != "crew" and each.has("hidden")))

    def _concerns(self, each: Combatant) -> bool:
        attuned, scene = each.attunement, self._scene
        if attuned.tolerance or attuned.tier or attuned.gear:
            return True
        return scene.mythos.subjects.get(each.id, _UNTOUCHED) != _UNTOUCHED

    def _zone(self, zone: Zone) -> ZoneView:
        scene, level = self._scene, list(INTENSITIES.values())[zone.felt]
        due = max(1, zone.surge_every - zone.since_surge)
        coming = "the next is prevented" if zone.held_off else f"next in {due}"
        surge = f"Every {zone.surge_every} rounds, {coming}: {_spelled_out(zone.surge)}"
        skill = containment.containment_skill(scene, zone)
        facts = {
            "Signs": zone.signs,
            "Safe for": f"{zone.safe_interval} rounds" * bool(zone.safe_interval and zone.felt),
            "Surge": surge * bool(zone.surge_every and zone.felt),
            "Contained by": scene.skills[skill].name * (not zone.contained),
            "Way out": zone.exit,
            "On a failure": _spelled_out(zone.failure) * self._gm,
            "Cause": zone.cause * self._gm,
        }
        return ZoneView(
            *(zone.id, zone.name, zone.felt, "Contained" if zone.contained else level.name),
            effect=level.summary,
            facts={name: text for name, text in facts.items() if text},
            segments=(zone.done, zone.segments),
            escalation=(zone.escalation, zone.escalates_at),
            contained=zone.contained,
            wanted=scene.goal.objectives.get(zone.objective) is False,
            trained=[each.id for each in scene.operators() if skill in each.skills],
            inside=[c.id for c in zones.occupants(scene, zone) if self._located(c)],
            hexes=scene.board.outlines.get(zone.id, []),
            secret=zone.secret,
        )

    def _subject(self, each: Combatant) -> SubjectView:
        scene, tier = self._scene, each.attunement.tier
        track, working = exposure.record(scene, each), exposure.working_gear(scene, each)
        burns = ((BURNS[burn.burn], burn.treatment.replace("-", " ")) for burn in track.burns)
        return SubjectView(
            *(track.exposure, EXPOSURE_BOXES),
            tier=list(EXPOSURE_TIERS.values())[tier - 1].name if tier else "",
            overloads=track.overloads,
            tolerance=each.attunement.tolerance,
            shield=exposure.shield_left(scene, each),
            containment=exposure.containment_left(scene, each),
            attention=track.attention,
            gear={gear.name: id in working for id, gear in exposure.gear_of(scene, each).items()},
            burns=[(burn.name, treatment, burn.summary) for burn, treatment in burns],
            signs=list(track.signs),
        )

    def lines(self) -> Iterator[str]:
        """For the terminal."""
        for zone in self.zones.values():
            counts = "contained {}/{}, escalation {}/{}".format(*zone.segments, *zone.escalation)
            yield f"{zone.name}: Intensity {zone.intensity}, {counts}"
        for id, each in self.subjects.items():
            if each.exposure or each.overloads or each.burns:
                used = f"Overload Used {each.overloads}/{each.tolerance}"
                facts = [f"Exposure {each.exposure}", used, *(burn[0] for burn in each.burns)]
                yield f"{self._scene.characters[id].name}: {', '.join(facts)}"


_UNTOUCHED = Subject()
