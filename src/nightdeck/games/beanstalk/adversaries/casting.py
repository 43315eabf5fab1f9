"""Putting an adversary into the scene, among the reserves, or by for a later scene."""

from collections.abc import Iterator
from copy import deepcopy
from typing import Annotated, ClassVar, Literal

from msgspec import Meta
from msgspec.structs import replace

from nightdeck.engine.edits import Edit
from nightdeck.engine.events import GM_ONLY, tell
from nightdeck.engine.schema import conform
from nightdeck.engine.state import GM, Line
from nightdeck.errors import Impossible
from nightdeck.games.beanstalk.adversaries import design
from nightdeck.games.beanstalk.adversaries.catalog import Keys, Role
from nightdeck.games.beanstalk.adversaries.keys import PackageNames, package_ids, spelled_out
from nightdeck.games.beanstalk.adversaries.power import listed_power
from nightdeck.games.beanstalk.adversaries.state import Level, Tier
from nightdeck.games.beanstalk.cast import AdversaryEntry, make_character
from nightdeck.games.beanstalk.characters import FARTHEST_ZONE, Character
from nightdeck.games.beanstalk.gm_tools import Members
from nightdeck.games.beanstalk.listing import MOST_LISTED
from nightdeck.games.beanstalk.naming import stem
from nightdeck.games.beanstalk.newcomers import join, unharmed
from nightdeck.games.beanstalk.state import Scene
from nightdeck.names import find, numbered, slug

Destination = Literal["scene", "secretly", "reserves", "kept"]
Home = Literal["characters", "reserves", "kept"]


def made(scene: Scene, keys: Keys) -> Character:
    entry = conform(spelled_out(keys), AdversaryEntry, scene.own.tables)
    return make_character(entry, slug(entry.name), scene)


def designed(scene: Scene, tier: Tier, ids: list[str], name: str, concept: str) -> Character:
    keys = {"kind": tier, "packages": ids, "concept": concept}
    return made(scene, keys | {"name": " ".join(name.split())} if slug(name) else keys)


def _shelve(shelf: dict[str, Character], adversary: Character, where: str) -> None:
    if shelf.get(adversary.id) != adversary:
        if len(shelf) >= MOST_LISTED:
            raise Impossible(f"There is room for {MOST_LISTED} {where}. Remove one first.")
        taken = {"", GM, *shelf}
        if slug(adversary.name) in taken:
            adversary.name = numbered(stem(adversary.name), taken.__contains__)
        adversary.id = slug(adversary.name)
        shelf[adversary.id] = adversary
    tell(GM_ONLY, lambda: f"{adversary.name} is {where}.")


def keep(scene: Scene, adversary: Character) -> None:
    """Zones differ from scene to scene, so all that is kept is whether it has one."""
    kept = unharmed(adversary)
    kept.secret, kept.zone = False, None if kept.zone is None else 0
    _shelve(scene.kept, kept, "among your own adversaries")


class _Casting(Edit[Scene], kw_only=True):
    to: Destination = "scene"
    members: Members | None = None
    zone: Annotated[int, Meta(ge=-FARTHEST_ZONE, le=FARTHEST_ZONE)] | None = None

    needs_input: ClassVar[bool] = True

    def place(self, scene: Scene, adversary: Character) -> None:
        if self.to == "kept":
            keep(scene, adversary)
            return
        if adversary.zone is not None:
            adversary.zone = usual_zone(scene) if self.zone is None else self.zone
        if adversary.kind == "minions" and self.members:
            adversary.members = self.members
        adversary.secret |= self.to == "secretly"
        scene.copy_own_talents(adversary)
        if self.to == "reserves":
            _shelve(scene.reserves, adversary, "in reserve")
        else:
            join(scene, adversary)


def usual_zone(scene: Scene) -> int:
    """With the rest of the opposition or, if there is none, at medium range from the party."""
    placed = [(c.side, c.zone) for c in scene.present() if c.able and c.zone is not None]
    if zones := [zone for side, zone in placed if side == "opposition"]:
        return zones[-1]
    farthest = max((zone for _, zone in placed), default=0)
    if len(scene.zones) == 1:
        return farthest
    return farthest - 1 if 0 < farthest >= len(scene.zones) - 1 else farthest + 1


class AddReady(_Casting):
    adversary: Line = ""

    def label(self, state: Scene) -> str:
        return "Add a ready adversary"

    async def perform(self, state: Scene) -> None:
        self.place(state, made(state, {"like": self.adversary}))


class AddKept(_Casting):
    adversary: Line = ""

    def label(self, state: Scene) -> str:
        return "Add one of your own adversaries"

    async def perform(self, state: Scene) -> None:
        self.place(state, deepcopy(state.kept[find("adversary", self.adversary, state.kept)]))


class DesignAdversary(_Casting):
    """Wherever it goes, it is kept for later scenes too."""

    tier: Tier = "rival"
    packages: PackageNames = []
    name: Annotated[str, Meta(max_length=60)] = ""
    concept: Line = ""

    def label(self, state: Scene) -> str:
        return "Design an adversary"

    def objections(self, state: Scene) -> Iterator[str]:
        return design.faults(self.tier, package_ids(self.packages))

    async def perform(self, state: Scene) -> None:
        adversary = designed(state, self.tier, self.packages, self.name, self.concept)
        if self.to != "kept":
            keep(state, adversary)
        self.place(state, adversary)


class GenerateAdversary(_Casting):
    tier: Tier = "rival"
    role: Role = "muscle"
    seed: Annotated[int, Meta(ge=0, le=2**32)] = 0

    def label(self, state: Scene) -> str:
        return "Generate an adversary"

    async def perform(self, state: Scene) -> None:
        ids = design.generated(self.tier, self.role, self.seed)
        self.place(state, designed(state, self.tier, ids, "", ""))


class _OnAdversary(Edit[Scene]):
    home: Home = "characters"
    adversary: Line = ""

    needs_input: ClassVar[bool] = True

    def shelf(self, scene: Scene) -> dict[str, Character]:
        shelf: dict[str, Character] = getattr(scene, self.home)
        return shelf

    def found(self, scene: Scene) -> Character:
        adversaries = {id: c for id, c in self.shelf(scene).items() if c.side == "opposition"}
        return adversaries[find("adversary", self.adversary, adversaries)]


class KeepAdversary(_OnAdversary):
    def label(self, state: Scene) -> str:
        return "Keep an adversary for later scenes"

    async def perform(self, state: Scene) -> None:
        keep(state, self.found(state))


class DiscardAdversary(_OnAdversary):
    home: Literal["reserves", "kept"] = "reserves"

    def label(self, state: Scene) -> str:
        return "Discard an adversary"

    async def perform(self, state: Scene) -> None:
        adversary = self.shelf(state).pop(self.found(state).id)
        tell(GM_ONLY, lambda: f"{adversary.name} is discarded.")


class RatePower(_OnAdversary):
    """With no figure, it goes back to the estimate."""

    axis: Literal["combat", "social", "general"] = "combat"
    level: Level | None = None

    def label(self, state: Scene) -> str:
        return "Set an adversary's power"

    async def perform(self, state: Scene) -> None:
        adversary = self.found(state)
        given = {self.axis: self.level, "basis": "given"}
        adversary.power = replace(listed_power(state, adversary), **given) if self.level else None
        now = f"{self.axis.title()} {self.level}" if self.level else "estimated"
        tell(GM_ONLY, lambda: f"{adversary.name}'s power is now {now}.")
