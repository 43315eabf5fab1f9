"""Nexus zones: who is in them, and what going in brings."""

from collections.abc import Iterable
from typing import ClassVar, Self

from nightdeck.engine.events import Audience, tell
from nightdeck.games.cybersteel.board import places
from nightdeck.games.cybersteel.board.hexes import Hex
from nightdeck.games.cybersteel.combatants import Combatant
from nightdeck.games.cybersteel.mythos import exposure
from nightdeck.games.cybersteel.mythos.exposure import expose, zone_of
from nightdeck.games.cybersteel.mythos.state import SURGING, Stay, Zone
from nightdeck.games.cybersteel.state import Scene
from nightdeck.games.cybersteel.turns import Deed


def zones_here(scene: Scene) -> list[Zone]:
    return [zone for zone in scene.mythos.zones.values() if scene.operation.is_at(zone.scene)]


def known_zones(scene: Scene) -> list[Zone]:
    return [zone for zone in zones_here(scene) if not zone.secret] if scene.mythos.zones else []


def occupants(scene: Scene, zone: Zone) -> list[Combatant]:
    return [c for c in scene.characters.values() if c.id in zone.inside and not (c.left or c.dead)]


def note_overwhelmed(scene: Scene, zone: Zone) -> None:
    for each in [c for c in occupants(scene, zone) if c.attunement.gear]:
        out, gear = zone.inside[each.id].overwhelmed, exposure.gear_of(scene, each)
        for id in [id for id in gear if gear[id].limit < zone.felt and id not in out]:
            out.append(id)
            tell(each.insiders, lambda: f"{each.name}'s {gear[id].name} is past its limit.")


def _audience(visitor: Combatant) -> Audience:
    """Where a Hidden enemy stands is not the players' to know."""
    return visitor.insiders if visitor.has("hidden") else visitor.witnesses


def _step_in(scene: Scene, zone: Zone, visitor: Combatant) -> None:
    if old := zone_of(scene, visitor):
        del old.inside[visitor.id]
    zone.inside[visitor.id] = Stay(arriving=True)
    tell(_audience(visitor), lambda: f"{visitor.name} is in {zone.name}: Intensity {zone.felt}.")
    note_overwhelmed(scene, zone)


def _withdraw(zone: Zone, visitor: Combatant) -> None:
    del zone.inside[visitor.id]
    tell(_audience(visitor), lambda: f"{visitor.name} withdraws from {zone.name}.")


async def meet_arrivals(scene: Scene, zone: Zone) -> None:
    for visitor in [scene.characters[id] for id, stay in zone.inside.items() if stay.arriving]:
        zone.inside[visitor.id].arriving = False
        protected = any(gear.shield for gear in exposure.working_gear(scene, visitor).values())
        first = visitor.id not in zone.entered
        if zone.felt == SURGING and first and not protected and exposure.is_tracked(visitor):
            zone.entered.append(visitor.id)
            await expose(scene, visitor, 1, "Going in unprotected")


async def enter(scene: Scene, zone: Zone, visitor: Combatant) -> None:
    _step_in(scene, zone, visitor)
    await meet_arrivals(scene, zone)


def is_drawn(scene: Scene, zone: Zone) -> bool:
    return zone.id in scene.board.outlines


def _drawn(scene: Scene) -> list[tuple[Zone, set[Hex]]]:
    """The most intense first, since that is the one felt where outlines overlap."""
    outlines = scene.board.outlines
    zones = sorted(known_zones(scene), key=lambda zone: -zone.felt) if outlines else []
    return [(zone, set(outlines[zone.id])) for zone in zones if zone.id in outlines]


def follow_tokens(scene: Scene) -> None:
    """Who is in a zone that is drawn on the map depends on where they stand."""
    drawn = _drawn(scene)
    for each in scene.present() if drawn else ():
        under = places.occupied(scene, each)
        for zone, area in drawn:
            if not area.isdisjoint(under):
                if each.id not in zone.inside:
                    _step_in(scene, zone, each)
                break
            if each.id in zone.inside:
                _withdraw(zone, each)


async def cross(scene: Scene, mover: Combatant, trodden: set[Hex]) -> None:
    """Running through a zone is going into it."""
    zone = next((zone for zone, area in _drawn(scene) if area & trodden), None)
    for each in [c for c in scene.present() if c is mover or c.aboard == mover.id]:
        if zone and each.id not in zone.inside:
            await enter(scene, zone, each)


class InZone(Deed):
    zone: str

    needs_fight: ClassVar[bool] = False

    def subject(self) -> str:
        return f"mythos:zone:{self.zone}"


class CrossZone(InZone):
    """In or out of one that is not drawn on the map, whose edge is the table's to say."""

    @classmethod
    def choices(cls, scene: Scene, actor: Combatant) -> Iterable[Self]:
        return [cls(actor.id, zone.id) for zone in known_zones(scene) if not is_drawn(scene, zone)]

    def label(self, state: Scene) -> str:
        zone = state.mythos.zones[self.zone]
        return f"{'Withdraw from' if self.who in zone.inside else 'Go into'} {zone.name}"

    async def resolve(self, scene: Scene, actor: Combatant) -> None:
        zone = scene.mythos.zones[self.zone]
        if actor.id in zone.inside:
            _withdraw(zone, actor)
        else:
            await enter(scene, zone, actor)
