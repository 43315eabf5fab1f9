"""Other people's machines: breaking into them, contesting control, and jamming their signal."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar, Literal, Self

from msgspec.structs import replace

from nightdeck.engine import events
from nightdeck.engine.events import EVERYONE, tell
from nightdeck.engine.state import GM
from nightdeck.games.cybersteel import stats
from nightdeck.games.cybersteel.board import places
from nightdeck.games.cybersteel.checks import roll_for, skill_test
from nightdeck.games.cybersteel.combatants import Combatant
from nightdeck.games.cybersteel.ghosting.access import connect, could_ghost, entry_objections
from nightdeck.games.cybersteel.ghosting.plans import build, ready_plans
from nightdeck.games.cybersteel.ghosting.runs import CYBER, ghost_of, has_talent
from nightdeck.games.cybersteel.ghosting.state import Hin, Part
from nightdeck.games.cybersteel.rolls.edges import NAMES
from nightdeck.games.cybersteel.rolls.skill_checks import OpposedCheck, opposed_check
from nightdeck.games.cybersteel.state import Scene
from nightdeck.games.cybersteel.steeljacking import grips, links
from nightdeck.games.cybersteel.steeljacking.catalog import LINKS
from nightdeck.games.cybersteel.steeljacking.state import Grip, Mode
from nightdeck.games.cybersteel.turns import MainAction, Maneuver

CONTESTED = "contest/"
Contestable = Literal["government", "command", "act", "sense"]
_PARTS: dict[Contestable, tuple[Part, ...]] = {
    "government": ("command",),
    "command": ("command",),
    "act": ("locomotion", "weapons"),
    "sense": ("sensors",),
}
DEAD_FIELD_HEXES = 3


def _enemy_leads(scene: Scene, actor: Combatant) -> list[Combatant]:
    machines = (foe for foe in places.known_foes(scene, actor) if foe.is_machine)
    return [each for each in machines if links.group_of(scene, each)[0] is each]


def _hin_tier(scene: Scene, machine: Combatant) -> int:
    return machine.jack.tier or stats.armor_tier(scene, machine)


def _machine_hin(scene: Scene, machine: Combatant) -> Hin:
    """It is built from the stat block when somebody first comes knocking."""
    id = f"machine-{machine.id}"
    if id not in scene.ghosting.hins:
        name = links.group_name(links.group_of(scene, machine))[:60]
        plan = replace(ready_plans()["machine"], name=name, firewall=machine.jack.firewall)
        hin = build(scene, plan, id)
        hin.tier, hin.machine = _hin_tier(scene, machine), machine.id
        hin.environment = "domain" if machine.weapons else "node"
        for location in hin.locations.values():
            location.scanned = True
            for anchor in location.anchors.values():
                anchor.machine, anchor.known = machine.id, True
    return scene.ghosting.hins[id]


class JackIn(Maneuver):
    machine: str
    mode: Mode

    tags: ClassVar[tuple[str, ...]] = ("cyber", "ghosting")
    needs_fight: ClassVar[bool] = False

    @classmethod
    def choices(cls, scene: Scene, actor: Combatant) -> Iterable[Self]:
        for machine in _enemy_leads(scene, actor) if could_ghost(scene, actor) else ():
            yield cls(actor.id, machine.id, "remote")
            if not links.out_of_reach(scene, actor, machine, "hard"):
                yield cls(actor.id, machine.id, "hard")

    def subject(self) -> str:
        return self.machine

    def label(self, state: Scene) -> str:
        name = links.group_name(links.group_of(state, state.characters[self.machine]))
        return f"Break into {name} by {LINKS[self.mode].name}"

    def rule_objections(self, scene: Scene, actor: Combatant) -> Iterator[str]:
        machine = scene.characters[self.machine]
        yield from entry_objections(scene, actor, _hin_tier(scene, machine))
        if too_far := links.out_of_reach(scene, actor, machine, self.mode):
            yield too_far

    async def resolve(self, scene: Scene, actor: Combatant) -> None:
        machine = scene.characters[self.machine]
        through_a_port = self.mode == "hard" and machine.jack.port
        connect(scene, actor, _machine_hin(scene, machine), "breach", int(through_a_port))
        scene.ghosting.runs[actor.id].cabled = self.mode == "hard"


@dataclass(frozen=True)
class _Blind(OpposedCheck):
    """An adversary's percentage is not the players' to know before the dice fall."""

    def parts(self) -> Iterable[events.Part]:
        return self.challenger.parts()

    def chances(self, seat: str) -> Iterable[tuple[str, Fraction]]:
        return super().chances(seat) if seat == GM else ()


def _opposed(
    scene: Scene, one: Combatant, other: Combatant, skill: str, title: str, *tags: str
) -> _Blind:
    mine = skill_test(scene, one, skill, title=title, tags=tags)
    theirs = skill_test(scene, other, skill)
    check = opposed_check(scene.rulings, mine, theirs)
    return _Blind(check.name, check.title, mine, theirs, check.higher_wins)


class ContestControl(MainAction):
    machine: str
    anchor: Contestable = "command"

    tags: ClassVar[tuple[str, ...]] = ("cyber",)
    conspicuous: ClassVar[bool] = True

    @classmethod
    def choices(cls, scene: Scene, actor: Combatant) -> Iterable[Self]:
        machines = _enemy_leads(scene, actor) if CYBER in actor.skills else []
        held = (m for m in machines if m.controller and not scene.pool_of(m).secret)
        return [cls(actor.id, machine.id) for machine in held]

    def subject(self) -> str:
        return self.machine

    def label(self, state: Scene) -> str:
        return f"Contest control of {state.characters[self.machine].name}"

    def _key(self, part: str) -> str:
        return f"{CONTESTED}{self.machine}/{part}"

    def rule_objections(self, scene: Scene, actor: Combatant) -> Iterator[str]:
        ghost, owner = ghost_of(scene, actor.id), scene.steeljacking.owners.get(self.machine)
        inside = ghost and ghost.here and ghost.hin.machine == self.machine
        if actor.is_operator and not (inside or (owner and owner.operator == actor.id)):
            yield f"{actor.name} must first break into its HIN, and through the Firewall."
        if any(g.key == self._key(_PARTS[self.anchor][0]) for g in scene.steeljacking.grips):
            yield "That Anchor has been contested, and is settled until the round ends."

    def preview(self, state: Scene, seat: str) -> OpposedCheck:
        holder = state.pool_of(state.characters[self.machine])
        title = f"{self.anchor.title()} contest"
        return _opposed(state, self.actor(state), holder, CYBER, title, "main")

    async def resolve(self, scene: Scene, actor: Combatant) -> None:
        machine = scene.characters[self.machine]
        won = (await roll_for(actor, self.preview(scene, actor.seat))).success
        winner = actor if won else scene.pool_of(machine)
        name = f"{winner.name} holds {self.anchor.title()}"
        tell(EVERYONE, lambda: f"{name} in {machine.name} until the round ends.")
        if won and "command" in _PARTS[self.anchor]:
            await links.feedback(scene, machine)
        for part in _PARTS[self.anchor]:
            key = self._key(part)
            grips.tighten(
                scene, Grip(key=key, name=name, machine=machine.id, part=part, by=winner.id)
            )


def _transmits(scene: Scene, operator: Combatant) -> bool:
    """As far as the players can tell."""
    machines = (c for c in scene.present() if c.controller == operator.id and c.able)
    return operator.id in scene.ghosting.runs or any(machines)


class JamSignal(Maneuver):
    """ECM against ECCM. The book prints only that it is once a round, for an Edge or a Bane."""

    target: str

    tags: ClassVar[tuple[str, ...]] = ("cyber",)
    conspicuous: ClassVar[bool] = True

    @classmethod
    def choices(cls, scene: Scene, actor: Combatant) -> Iterable[Self]:
        foes = places.known_foes(scene, actor) if scene.house.ew_skill in actor.skills else []
        return [cls(actor.id, foe.id) for foe in foes if _transmits(scene, foe)]

    def subject(self) -> str:
        return self.target

    def label(self, state: Scene) -> str:
        return f"ECM against {state.characters[self.target].name}"

    def rule_objections(self, scene: Scene, actor: Combatant) -> Iterator[str]:
        if self.target in scene.steeljacking.signal:
            yield "That signal has had its one ECM check for this round."

    def preview(self, state: Scene, seat: str) -> OpposedCheck:
        target, skill = state.characters[self.target], state.house.ew_skill
        helpers = [c for c in state.allies(target) if c.able and has_talent(c, "signal-restore")]
        best = max([target, *helpers], key=lambda each: each.skills.get(skill, 0))
        return _opposed(state, self.actor(state), best, skill, "ECM against ECCM")

    async def resolve(self, scene: Scene, actor: Combatant) -> None:
        target = scene.characters[self.target]
        edge = -1 if (await roll_for(actor, self.preview(scene, actor.seat))).success else 1
        wide = edge < 0 and has_talent(actor, "dead-field")
        around = places.known_foes(scene, actor) if wide else [target]
        for each in around:
            if places.distance(scene, target, each) <= DEAD_FIELD_HEXES:
                scene.steeljacking.signal[each.id] = edge
                tell(EVERYONE, lambda: f"{each.name}'s signal this round: {NAMES[edge]}.")
