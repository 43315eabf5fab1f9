"""What the GM does with the Mythos: opening a zone, running it, and marking what it causes."""

from collections.abc import Iterable
from typing import Annotated, ClassVar, Literal, Self

from msgspec import Meta

from nightdeck.engine.actions import Action
from nightdeck.engine.edits import Edit
from nightdeck.engine.events import EVERYONE, GM_ONLY, tell
from nightdeck.engine.requests import roll
from nightdeck.engine.state import THE_GM, Name
from nightdeck.errors import BadInput
from nightdeck.games.cybersteel.mythos import exposure, surges, zones
from nightdeck.games.cybersteel.mythos.catalog import EVENTS, BurnId, Intensity
from nightdeck.games.cybersteel.mythos.scenario import add_zone
from nightdeck.games.cybersteel.mythos.state import EXPOSURE_BOXES, MOST_ZONES, Few, ZonePlan
from nightdeck.games.cybersteel.namesakes import name_site
from nightdeck.games.cybersteel.state import Scene

Happening = Literal["engulf", "round", "surge"]
_LABELS: dict[Happening, str] = {
    "engulf": "The whole crew is inside",
    "round": "A round passes",
    "surge": "It surges now",
}


class OpenZone(Edit[Scene]):
    """With numbers of ours, which can then be edited."""

    name: Name = "Nexus zone"
    intensity: Intensity = 2
    secret: Annotated[bool, Meta(title="Unknown to the players")] = False

    def subject(self) -> str:
        return "mythos:new"

    def label(self, state: Scene) -> str:
        return "Open a Nexus zone"

    async def perform(self, state: Scene) -> None:
        wanted = " ".join(self.name.split())
        name = name_site(state, wanted, state.mythos.zones, secret=self.secret)
        zone = add_zone(state, ZonePlan(name=name, intensity=self.intensity, secret=self.secret))
        zone.scene, zone.called = state.operation.current, wanted if self.secret else ""
        tell(GM_ONLY if zone.secret else EVERYONE, lambda: f"{name}: Intensity {zone.intensity}.")


class RunZone(Action[Scene]):
    zone: str
    what: Happening

    by_gm: ClassVar[bool] = True

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        for zone in [zone for zone in zones.known_zones(state) if zone.felt]:
            outside = any(c.id not in zone.inside for c in state.operators() if not c.left)
            if outside and not zones.is_drawn(state, zone):
                yield cls(who, zone.id, "engulf")
            if not state.round:
                yield cls(who, zone.id, "round")
            yield cls(who, zone.id, "surge")

    def subject(self) -> str:
        return f"mythos:zone:{self.zone}"

    def label(self, state: Scene) -> str:
        return _LABELS[self.what]

    async def perform(self, state: Scene) -> None:
        zone = state.mythos.zones[self.zone]
        if self.what == "surge":
            await surges.surge(state, zone)
        elif self.what == "round":
            tell(EVERYONE, lambda: f"A round passes in {zone.name}.")
            await surges.pass_a_round(state, zone)
        else:
            for each in state.present():
                if each.side == "crew" and each.id not in zone.inside:
                    await zones.enter(state, zone, each)


class MythosHazard(Action[Scene]):
    """From direct contact, or anything else that the rules did not see."""

    character: str
    marks: Annotated[Few, Meta(title="Exposure marks")] = 1
    burn: Annotated[BurnId, Meta(title="And a Burn")] | None = None

    by_gm: ClassVar[bool] = True
    for_bots: ClassVar[bool] = False

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        return [cls(who, c.id) for c in state.present() if exposure.is_tracked(c)]

    def subject(self) -> str:
        return self.character

    def label(self, state: Scene) -> str:
        return f"Expose {state.characters[self.character].name} to the Mythos"

    async def perform(self, state: Scene) -> None:
        whom = state.characters[self.character]
        await exposure.expose(state, whom, self.marks, "Contact")
        if self.burn:
            exposure.suffer_burn(state, whom, self.burn)


class ExposeObject(Action[Scene]):
    """An artifact has a track too. What its Event means is the GM's to say."""

    name: Annotated[Name, Meta(title="The object")] = "Artifact"

    by_gm: ClassVar[bool] = True
    for_bots: ClassVar[bool] = False

    def subject(self) -> str:
        return "mythos:new"

    def label(self, state: Scene) -> str:
        return "Mark Exposure on an object"

    async def perform(self, state: Scene) -> None:
        objects = state.mythos.objects
        if self.name not in objects and len(objects) >= MOST_ZONES:
            raise BadInput(f"the limit is {MOST_ZONES} objects; remove one first")
        marks = min(EXPOSURE_BOXES, objects.get(self.name, 0) + 1)
        objects[self.name] = marks % EXPOSURE_BOXES
        tell(EVERYONE, lambda: f"{self.name}: Exposure {marks}/{EXPOSURE_BOXES}.")
        if marks == EXPOSURE_BOXES:
            face = await roll(THE_GM, exposure.event_die(), EVERYONE)
            tell(EVERYONE, lambda: f"{self.name}: {list(EVENTS.values())[face - 1].name}.")
