"""What a seat may know of the HINs. The crew shares whatever any of its Ghosts has found."""

from collections.abc import Iterator

from msgspec import Struct

from nightdeck.engine.lazy import Lazy, part
from nightdeck.engine.state import GM
from nightdeck.games.cybersteel.ghosting import exits, works
from nightdeck.games.cybersteel.ghosting.access import could_ghost
from nightdeck.games.cybersteel.ghosting.agora import NOTICE as AGORA_NOTICE
from nightdeck.games.cybersteel.ghosting.builder import advice
from nightdeck.games.cybersteel.ghosting.catalog import DETECTION, ENVIRONMENTS, LOCATIONS, VERBS
from nightdeck.games.cybersteel.ghosting.plans import ready_plans
from nightdeck.games.cybersteel.ghosting.runs import (
    STAGES,
    Ghost,
    ghosts,
    in_scene,
    is_known,
    response,
)
from nightdeck.games.cybersteel.ghosting.state import LOCKDOWN, Anchor, Defender, Hin, Location
from nightdeck.games.cybersteel.state import Scene
from nightdeck.names import counted, listed


class AnchorView(Struct):
    id: str
    name: str
    kind: str
    controls: str
    clue: str
    holds: str
    objective: str
    """One that is still to be met."""
    needs: str
    states: list[str]
    sealed: bool
    known: bool


class LocationView(Struct):
    id: str
    name: str
    function: str
    looks: str
    blind_zone: str
    hostile: bool
    sealed: bool
    scanned: bool
    anchors: list[AnchorView]


class DefenderView(Struct):
    id: str
    name: str
    duty: str
    deployed: bool
    percent: int | None
    deploys_at: int | None
    origin: str


class GhostView(Struct):
    id: str
    name: str
    location: str
    tether: int
    tether_limit: int
    notes: list[str]
    owes: list[str]
    """What lapses unless it is sustained in this turn."""


class HinView(Lazy):
    id: str
    name: str
    environment: str
    tier: int
    machine: str
    secret: bool
    detection: int
    breached: int
    lockdown: int

    def __init__(self, scene: Scene, hin: Hin, seat: str) -> None:
        self._scene, self._hin, self._gm = scene, hin, seat == GM
        self.id, self.name, self.tier, self.machine = hin.id, hin.name, hin.tier, hin.machine
        self.environment, self.secret = ENVIRONMENTS[hin.environment].name, hin.secret
        self.detection, self.lockdown, self.breached = hin.detection, LOCKDOWN, hin.breached

    @property
    def _entered(self) -> bool:
        return self._gm or any(place.visited for place in self._hin.locations.values())

    @part
    def firewall(self) -> int | None:
        return self._hin.firewall if self._gm or self._hin.scanned else None

    @property
    def standing(self) -> int | None:
        """Firewall Layers, once its depth is known."""
        return None if self.firewall is None else max(0, self.firewall - self.breached)

    @part
    def stage(self) -> str:
        return DETECTION[STAGES[self.detection]].name

    @part
    def response(self) -> str:
        return response(self._hin, self.detection)

    @part
    def coming(self) -> str:
        """What the next mark will bring, for the GM and for a crew that is Listening."""
        told = self._gm or any(work.verb == "listen" for work in self._hin.works)
        return response(self._hin, self.detection + 1) if told and self.detection < LOCKDOWN else ""

    @part
    def facts(self) -> dict[str, str]:
        hin = self._hin
        facts = {"Owner": hin.owner, "Purpose": hin.purpose, "Looks": hin.metaphor * self._entered}
        if self._gm:
            facts |= {"Behaves": hin.behavior, "Protects": hin.priority, "Tether": hin.tether}
        return {name: text for name, text in facts.items() if text}

    @part
    def advice(self) -> list[str]:
        return list(advice(self._hin)) if self._gm else []

    @part
    def aftermath(self) -> list[str]:
        return list(self._hin.aftermath)

    @part
    def ghosts(self) -> dict[str, GhostView]:
        return {each.body.id: _ghost(each) for each in ghosts(self._scene) if each.hin is self._hin}

    @part
    def locations(self) -> list[LocationView]:
        return list(map(self._location, self._hin.locations.values())) if self._entered else []

    @part
    def defenders(self) -> list[DefenderView]:
        about = self._entered or self.detection
        everyone = self._hin.defenders.values()
        known = (d for d in everyone if self._gm or d.known or (d.deployed and about))
        return list(map(self._defender, known))

    def _defender(self, each: Defender) -> DefenderView:
        return DefenderView(
            *(each.id, each.name, each.duty, each.deployed),
            percent=each.percent if self._gm or each.deployed else None,
            deploys_at=each.deploys_at if self._gm else None,
            origin=each.origin * (self._gm or each.traced),
        )

    def _location(self, place: Location) -> LocationView:
        return LocationView(
            *(place.id, place.name, LOCATIONS[place.id].name),
            looks=place.looks * (self._gm or place.visited),
            blind_zone=place.blind_zone * (self._gm or place.scanned),
            hostile=place.hostile,
            sealed=place.sealed,
            scanned=place.scanned,
            anchors=[self._anchor(a) for a in place.anchors.values() if self._gm or a.known],
        )

    def _anchor(self, anchor: Anchor) -> AnchorView:
        wanted = anchor.objective and not anchor.met
        return AnchorView(
            *(anchor.id, anchor.name, anchor.kind, anchor.controls, anchor.clue),
            holds=anchor.holds * (self._gm or anchor.learnt),
            objective=anchor.objective if wanted else "",
            needs=anchor.needs or "" if wanted else "",
            states=list(self._states(anchor)),
            sealed=anchor.sealed,
            known=anchor.known,
        )

    def _states(self, anchor: Anchor) -> Iterator[str]:
        for work in self._hin.works:
            if work.anchor == anchor.id:
                verb = VERBS[work.verb]
                yield verb.state if work.done else f"{verb.name} {work.successes}/{verb.successes}"
        if anchor.kind == "file":
            layers = f"{anchor.decrypted}/{anchor.encryption if self._gm else '?'}"
            yield "Decrypted" if anchor.open else f"Layers off {layers}"
        yield from ["Corrupted"] * anchor.corrupted + ["Sealed"] * anchor.sealed


def _ghost(ghost: Ghost) -> GhostView:
    run, profiled = ghost.run, ghost.hin.anchors.get(ghost.run.profiled)
    notes = [f"Edge against {profiled.name}"] if profiled else []
    notes += ["Bane on the next check"] * run.challenged
    return GhostView(
        *(ghost.body.id, ghost.name, ghost.here.id if ghost.here else ""),
        *(run.tether, ghost.scene.house.tether_limit, notes),
        owes=[works.title(ghost.hin, work) for work in works.owed(ghost)],
    )


class GhostingView(Lazy):
    agora: bool
    agora_notice = AGORA_NOTICE
    exit_notice = exits.NOTICE

    def __init__(self, scene: Scene, seat: str) -> None:
        self._scene, self._seat, self.agora = scene, seat, scene.ghosting.agora

    @property
    def in_use(self) -> bool:
        return self.agora or bool(self.hins)

    @part
    def hins(self) -> dict[str, HinView]:
        scene, shown = self._scene, in_scene if self._seat == GM else is_known
        hins = scene.ghosting.hins.items()
        return {id: HinView(scene, hin, self._seat) for id, hin in hins if shown(scene, hin)}

    @property
    def small_hin(self) -> str:
        """What one tap builds."""
        plan = ready_plans()["small"]
        parts = {
            "location": len(plan.locations),
            "Anchor": sum(len(place.anchors) for place in plan.locations),
            "defender": len(plan.defenders),
        }
        return listed(counted(number, noun) for noun, number in parts.items())

    @part
    def connected(self) -> bool:
        return self._seat in self._scene.ghosting.runs

    @part
    def specialists(self) -> list[str]:
        """The operators of the Ghost Archetype."""
        return [each.id for each in self._scene.operators() if each.archetype == "ghost"]

    @part
    def could_connect(self) -> list[str]:
        """Those of the seat's operators who are offered a way in."""
        mine = (each for each in self._scene.operators() if self._seat in (GM, each.id))
        return [each.id for each in mine if each.able and could_ghost(self._scene, each)]

    def lines(self) -> Iterator[str]:
        """For the terminal."""
        if self.agora:
            yield "In the Agora."
        for hin in self.hins.values():
            firewall = f"{hin.breached}/{'?' if hin.firewall is None else hin.firewall}"
            yield f"{hin.name}: Detection {hin.detection}, Firewall Layers off {firewall}"
            for place in hin.locations if hin.ghosts else []:
                here = listed(g.name for g in hin.ghosts.values() if g.location == place.id)
                anchors = (a.name + "".join(f" [{s}]" for s in a.states) for a in place.anchors)
                yield f"  {place.name}{f' ({here})' * bool(here)}: {', '.join(anchors) or '?'}"
