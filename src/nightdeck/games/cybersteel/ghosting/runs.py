"""An operator's connection to a HIN: the Firewall, Detection and the Data Tether."""

from dataclasses import dataclass

from nightdeck.engine.events import EVERYONE, GM_ONLY, tell
from nightdeck.engine.sums import Term
from nightdeck.games.cybersteel.catalog import Component
from nightdeck.games.cybersteel.checks import roll_for, skill_test
from nightdeck.games.cybersteel.combatants import Combatant
from nightdeck.games.cybersteel.ghosting.catalog import DETECTION
from nightdeck.games.cybersteel.ghosting.state import LOCKDOWN, Defender, Hin, Location, Run
from nightdeck.games.cybersteel.rolls.skill_checks import SkillCheck
from nightdeck.games.cybersteel.state import Scene
from nightdeck.games.cybersteel.steeljacking.catalog import MACHINE_RESPONSES

CYBER = "cyber-operations"
STAGES = list(DETECTION)


@dataclass(slots=True)
class Ghost:
    """Anybody who is connected, whatever their Archetype."""

    scene: Scene
    body: Combatant
    hin: Hin
    run: Run

    @property
    def name(self) -> str:
        return self.body.name

    @property
    def here(self) -> Location | None:
        return self.hin.locations.get(self.run.location) if self.run.location else None

    @property
    def layers_left(self) -> int:
        return max(0, self.hin.firewall - self.hin.breached - self.run.skips)

    @property
    def traceable(self) -> bool:
        return self.run.tether < self.scene.house.tether_limit and not self.body.has("untracked")

    @property
    def following(self) -> bool:
        return any((w.verb, w.by) == ("ghost-follow", self.body.id) for w in self.hin.works)

    def check(self, title: str, anchor: str = "", spends: Component = "free") -> SkillCheck:
        edges: list[Term] = [("Profile", 1)] * bool(anchor and self.run.profiled == anchor)
        edges += [("Challenged", -1)] * self.run.challenged
        tags = "ghosting", spends
        return skill_test(self.scene, self.body, CYBER, title=title, tags=tags, edges=edges)

    async def rolls(self, check: SkillCheck, anchor: str = "") -> bool:
        result = await roll_for(self.body, check)
        self.run.challenged = False
        if self.run.profiled == anchor:
            self.run.profiled = ""
        return result.success


def ghost_of(scene: Scene, id: str) -> Ghost | None:
    run = scene.ghosting.runs.get(id)
    if run and id in scene.characters and run.hin in scene.ghosting.hins:
        return Ghost(scene, scene.characters[id], scene.ghosting.hins[run.hin], run)
    return None


def the_ghost(scene: Scene, id: str) -> Ghost:
    ghost = ghost_of(scene, id)
    assert ghost
    return ghost


def ghosts(scene: Scene) -> list[Ghost]:
    return [ghost for id in scene.ghosting.runs if (ghost := ghost_of(scene, id))]


def rank(combatant: Combatant) -> int:
    return combatant.ranks.get(CYBER, 0)


def has_talent(combatant: Combatant, talent: str) -> bool:
    """Anybody with the Rank and a link can Ghost, but the Talents are a Ghost's alone."""
    return combatant.archetype == "ghost" and talent in combatant.link.talents


def link_needed(scene: Scene, tier: int) -> int:
    return tier if tier > 2 or scene.switched("agora-access") else 1


def in_scene(scene: Scene, hin: Hin) -> bool:
    if hin.machine:
        machine = scene.characters.get(hin.machine)
        return bool(machine and machine.able)
    return scene.operation.is_at(hin.scene)


def is_known(scene: Scene, hin: Hin) -> bool:
    """It is in this scene, and the players know that."""
    if hin.secret or not in_scene(scene, hin):
        return False
    return not (hin.machine and scene.characters[hin.machine].secret)


def enter_if_through(ghost: Ghost) -> None:
    hin = ghost.hin
    if ghost.here or ghost.layers_left or not hin.locations:
        return
    entry = hin.locations.get(hin.entry) or next(iter(hin.locations.values()))
    tell(EVERYONE, lambda: f"{ghost.name} is inside {hin.name}. {hin.metaphor}".strip())
    arrive(ghost, entry)


def arrive(ghost: Ghost, location: Location) -> None:
    looks = "" if location.visited else location.looks
    ghost.run.location, location.visited = location.id, True
    tell(EVERYONE, lambda: f"{ghost.name} is in {location.name}. {looks}".strip())


def response(hin: Hin, detection: int) -> str:
    """The GM's own, or else the usual one."""
    stage = STAGES[detection]
    usual = MACHINE_RESPONSES[stage].summary if hin.machine else DETECTION[stage].summary
    return getattr(hin.responses, stage, "") or usual.partition(". ")[2]


def mark_detection(hin: Hin, marks: int = 1) -> None:
    hin.detection = min(LOCKDOWN, hin.detection + marks)
    respond(hin)


def respond(hin: Hin) -> None:
    """To a Detection that a rule has marked or the GM has edited."""
    audience = GM_ONLY if hin.secret else EVERYONE
    for level in range(hin.announced + 1, hin.detection + 1):
        name = DETECTION[STAGES[level]].name
        tell(audience, lambda: f"{hin.name}: Detection {level}, {name}. {response(hin, level)}")
    hin.announced, hin.answered = hin.detection, min(hin.answered, hin.detection)
    for defender in hin.defenders.values():
        if not defender.deployed and defender.deploys_at <= hin.detection:
            deploy(hin, defender)


def deploy(hin: Hin, defender: Defender) -> None:
    defender.deployed = True
    if hin.detection and not hin.secret:
        tell(EVERYONE, lambda: f"Now defending {hin.name}: {defender.name}.")


def strengthen_tether(ghost: Ghost) -> None:
    run, limit = ghost.run, ghost.scene.house.tether_limit
    run.tether = min(limit, run.tether + 1)
    found = f" The access point is found. {ghost.hin.tether}" * (run.tether == limit)
    tell(EVERYONE, lambda: f"{ghost.name}'s Data Tether is at {run.tether}/{limit}.{found}".strip())
