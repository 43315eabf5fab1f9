"""Channeling in the ordinary turn, and the zones' part of each round."""

from collections.abc import Collection, Iterable
from copy import deepcopy

from nightdeck.engine.sums import Term
from nightdeck.engine.tactics import Dial
from nightdeck.games.cybersteel.board.hexes import Hex
from nightdeck.games.cybersteel.combat.use import Use
from nightdeck.games.cybersteel.combatants import Combatant
from nightdeck.games.cybersteel.goals import achieve
from nightdeck.games.cybersteel.mythos import channeling, exposure, surges, zones
from nightdeck.games.cybersteel.mythos.catalog import BURNS, EVENTS
from nightdeck.games.cybersteel.procedures import Outlined, Procedure
from nightdeck.games.cybersteel.state import Scene

_CHANNELS = "channels:"


def _end_the_scene(scene: Scene) -> None:
    for id, track in scene.mythos.subjects.items():
        track.signs = [sign for sign in track.signs if sign != BURNS["resonance-escape"].name]
        if id in scene.characters:
            exposure.lift(scene.characters[id], EVENTS["signal-echo"])


class MythosProcedure(Procedure):
    def edges(
        self, scene: Scene, roller: Combatant, tags: Collection[str], target: Combatant | None
    ) -> Iterable[Term]:
        if "mythos" not in tags:
            return ()
        ids = [tag.removeprefix(_CHANNELS) for tag in tags if tag.startswith(_CHANNELS)]
        return [edge for id in ids for edge in channeling.channeling_edges(scene, roller, id)]

    def use_objections(self, use: Use) -> Iterable[str]:
        channels = use.talent.channeling
        return channeling.tag_objections(use, channels) if channels else ()

    def outlines(self, scene: Scene) -> Iterable[Outlined]:
        here = [zone.id for zone in zones.zones_here(scene)]
        return [
            Outlined(id, zone.name, zone.name, "nexus", not zone.secret, zone.scene, id in here)
            for id, zone in scene.mythos.zones.items()
        ]

    async def moved(self, scene: Scene, mover: Combatant, trodden: set[Hex]) -> None:
        await zones.cross(scene, mover, trodden)

    async def acted(self, scene: Scene) -> None:
        if not scene.board.outlines:
            return
        zones.follow_tokens(scene)
        for zone in zones.known_zones(scene):
            await zones.meet_arrivals(scene, zone)

    async def declared(self, use: Use) -> None:
        if use.talent.channeling:
            await channeling.declare(use, use.talent.channeling)

    async def resolved(self, use: Use) -> None:
        if use.talent.channeling:
            await channeling.aftermath(use, use.talent.channeling)

    async def round_ended(self, scene: Scene) -> None:
        for zone in zones.known_zones(scene):
            await surges.pass_a_round(scene, zone)

    def scene_opened(self, scene: Scene) -> None:
        _end_the_scene(scene)
        subjects = scene.mythos.subjects
        crew = [id for id, each in scene.characters.items() if each.side == "crew"]
        scene.mythos.subjects = {id: track for id, track in subjects.items() if id in crew}

    def operation_ended(self, scene: Scene) -> None:
        for id in [id for id in scene.mythos.subjects if id in scene.characters]:
            exposure.recover(scene, scene.characters[id])
        for zone in scene.mythos.zones.values():
            zone.inside, zone.entered = {}, []

    def edited(self, scene: Scene) -> None:
        zones.follow_tokens(scene)

    def settle(self, scene: Scene) -> None:
        known = zones.known_zones(scene)
        for zone in scene.mythos.zones.values():
            if not any(zone is each for each in known):
                zone.inside = {}
                continue
            zone.inside = {id: stay for id, stay in zone.inside.items() if id in scene.characters}
            zones.note_overwhelmed(scene, zone)
            if zone.contained:
                achieve(scene, zone.objective)

    def carry_over(self, old: Scene, new: Scene) -> None:
        new.mythos.subjects = deepcopy(old.mythos.subjects)
        new.mythos.objects |= old.mythos.objects
        self.scene_opened(new)

    def up(self, scene: Scene) -> Iterable[str]:
        """With enemies about, containment waits for the fight."""
        unmet = [
            z for z in zones.known_zones(scene) if scene.goal.objectives.get(z.objective) is False
        ]
        return [c.id for c in scene.operators() if c.able and not scene.foes(c)] if unmet else ()

    def dials(self, scene: Scene) -> dict[str, Dial]:
        return {
            f"mythos.zones.{id}.intensity": Dial(f"{zone.name}: Intensity", 1, 3)
            for id, zone in scene.mythos.zones.items()
        }

    def measures(self, start: Scene, end: Scene) -> dict[str, int]:
        def burns(scene: Scene) -> int:
            return sum(len(exposure.record(scene, each).burns) for each in scene.operators())

        at_risk = start.mythos.zones or any(c.attunement.tolerance for c in start.operators())
        return {"burns": max(0, burns(end) - burns(start))} if at_risk else {}


PROCEDURE = MythosProcedure()
