"""The scenario file, and the operation that it sets. Things are known by their names."""

from collections.abc import Mapping
from typing import Annotated, Any

from msgspec import Meta, field

from nightdeck.engine.game import Scenario
from nightdeck.engine.schema import at, conform
from nightdeck.games.cybersteel.book import CATALOG, Own
from nightdeck.games.cybersteel.campaign import scenario as campaign
from nightdeck.games.cybersteel.files.entries import CombatantEntry, SceneEntry, TrackerEntry
from nightdeck.games.cybersteel.files.shorthand import respelled, spell_out
from nightdeck.games.cybersteel.files.staging import draw_outlines, enlist, prepare
from nightdeck.games.cybersteel.ghosting import scenario as ghosting
from nightdeck.games.cybersteel.mythos import scenario as mythos
from nightdeck.games.cybersteel.scenes import open_scene
from nightdeck.games.cybersteel.social import scenario as social
from nightdeck.games.cybersteel.stat_blocks import ADVERSARIES, MACHINES, OPERATORS
from nightdeck.games.cybersteel.state import House, Prepared, Scene
from nightdeck.games.cybersteel.trackers import MOST_TRACKERS, open_tracker
from nightdeck.names import new_id


class CybersteelScenario(Scenario[Scene], kw_only=True):
    house: House = field(default_factory=House)
    crew: Annotated[list[CombatantEntry], Meta(min_length=1, max_length=20)]
    machines: Annotated[list[CombatantEntry], Meta(max_length=40)] = []
    tracker: TrackerEntry | None = None
    trackers: Annotated[list[TrackerEntry], Meta(max_length=MOST_TRACKERS)] = []
    scenes: Annotated[list[SceneEntry], Meta(min_length=1, max_length=20)]

    campaign_keys: campaign.Keys = field(default_factory=campaign.Keys, name="campaign")
    social_keys: social.Keys = field(default_factory=social.Keys, name="social")
    ghosting_keys: ghosting.Keys = field(default_factory=ghosting.Keys, name="ghosting")
    mythos_keys: mythos.Keys = field(default_factory=mythos.Keys, name="mythos")

    @classmethod
    def spelled_out(cls, data: Mapping[str, Any]) -> Mapping[str, Any]:
        """Whatever is malformed is passed on, for the reader of scenarios to complain of."""
        whole = respelled(data)
        own = Own.read(conform(whole.get("own", {}), dict[str, list[dict[str, Any]]]), CATALOG)
        spell_out(whole, "crew", OPERATORS | own.operator)
        spell_out(whole, "machines", MACHINES | own.machine)
        if isinstance(scenes := whole.get("scenes"), list):
            whole["scenes"] = [respelled(s) if isinstance(s, dict) else s for s in scenes]
            blocks = ADVERSARIES | MACHINES | own.adversary | own.machine
            for n, each in enumerate(whole["scenes"]):
                if isinstance(each, dict):
                    with at("scenes", n):
                        spell_out(each, "opposition", blocks)
        return whole

    def build(self) -> Scene:
        scene = Scene(title=self.title, house=self.house)
        with at("own"):
            scene.own = Own.read(self.own, CATALOG)
        for key, entries in (("crew", self.crew), ("machines", self.machines)):
            for n, entry in enumerate(entries):
                with at(key, n):
                    enlist(scene, entry, is_operator=key == "crew")
        prepared: dict[str, Prepared] = {}
        for n, each in enumerate(self.scenes):
            with at("scenes", n):
                with at("name"):
                    id = new_id(each.name, prepared)
                prepared[id] = prepare(each, id, scene)
        scene.operation.scenes = prepared
        for key, package, keys in (
            ("campaign", campaign, self.campaign_keys),
            ("social", social, self.social_keys),
            ("ghosting", ghosting, self.ghosting_keys),
            ("mythos", mythos, self.mythos_keys),
        ):
            with at(key):
                package.set_up(scene, keys)
        for n, (each, stage) in enumerate(zip(self.scenes, prepared.values(), strict=True)):
            with at("scenes", n, "map", "outlines"):
                draw_outlines(scene, stage.board, each.map.outlines if each.map else {})
        open_scene(scene, next(iter(prepared)))
        if len(prepared) == 1 and self.campaign_keys == campaign.Keys():
            scene.operation.scenes, scene.operation.current = {}, ""
        if self.tracker:
            with at("tracker"):
                _open(scene, self.tracker)
        for n, tracker in enumerate(self.trackers):
            with at("trackers", n):
                _open(scene, tracker)
        return scene


def _open(scene: Scene, entry: TrackerEntry) -> None:
    tracker = open_tracker(scene, entry.name, entry.boxes, entry.response)
    if entry.marks is not None:
        tracker.marks = entry.marks
