"""What the Ghosting actions have in common: a Rank, a check, and a result that is told twice."""

from collections.abc import Iterable, Iterator
from typing import ClassVar, Self

from nightdeck.engine.events import EVERYONE, tell
from nightdeck.engine.requests import Option, offer
from nightdeck.engine.state import THE_GM
from nightdeck.games.cybersteel.catalog import Component
from nightdeck.games.cybersteel.combatants import Combatant
from nightdeck.games.cybersteel.ghosting import works
from nightdeck.games.cybersteel.ghosting.access import Connected
from nightdeck.games.cybersteel.ghosting.catalog import GHOST_TALENTS, VERBS, GhostingAction
from nightdeck.games.cybersteel.ghosting.runs import Ghost, has_talent, mark_detection, rank
from nightdeck.games.cybersteel.ghosting.state import Anchor
from nightdeck.games.cybersteel.goals import achieve
from nightdeck.games.cybersteel.rolls.skill_checks import SkillCheck
from nightdeck.games.cybersteel.state import Scene


def _talent_name(combatant: Combatant, performs: str) -> str:
    """What their sheet calls an action, if it has another name for it."""
    held = (GHOST_TALENTS[id] for id in combatant.link.talents if has_talent(combatant, id))
    return next((each.name for each in held if each.performs == performs), "")


class Verb(Connected):
    verb: ClassVar[str]
    spends: ClassVar[Component] = "main"
    is_a_turn: ClassVar[bool] = True

    @property
    def entry(self) -> GhostingAction:
        return VERBS[self.verb]

    def performs(self) -> str:
        return self.verb

    def on(self, ghost: Ghost) -> str:
        """The name of its target."""
        raise NotImplementedError

    def anchor_id(self) -> str:
        return ""

    def label(self, state: Scene) -> str:
        ghost, name = self.ghost(state), self.entry.name
        talent = _talent_name(ghost.body, self.performs())
        return f"{name}{f' ({talent})' * (talent not in ('', name))}: {self.on(ghost)}"

    def rank_needed(self, ghost: Ghost) -> int:
        return self.entry.rank

    def rule_objections(self, scene: Scene, actor: Combatant) -> Iterator[str]:
        if rank(actor) < (needed := self.rank_needed(self.ghost(scene))):
            has = f"{actor.name} has Rank {rank(actor)}"
            yield f"{self.entry.name} takes Cyber Operations at Rank {needed} here, and {has}."

    def preview(self, state: Scene, seat: str) -> SkillCheck:
        return self.ghost(state).check(self.label(state), self.anchor_id(), self.component(state))

    async def carry_out(self, ghost: Ghost) -> None:
        if await ghost.rolls(self.preview(ghost.scene, ghost.body.seat), self.anchor_id()):
            await self.succeed(ghost)
            return
        if self.entry.failure:
            tell(EVERYONE, lambda: self.entry.failure)
        await self.fail(ghost)
        await mark_failure(ghost, self.marks(ghost))

    def marks(self, ghost: Ghost) -> int:
        return self.entry.marks

    async def succeed(self, ghost: Ghost) -> None:
        raise NotImplementedError

    async def fail(self, ghost: Ghost) -> None:
        """Whatever it costs besides Detection."""


async def mark_failure(ghost: Ghost, marks: int) -> None:
    if marks and ghost.scene.switched("detection-marks"):
        question = f"Did the defenders of {ghost.hin.name} gain anything by that?"
        marks *= await offer(THE_GM, question, Option("mark-detection", "Mark Detection"))
    mark_detection(ghost.hin, marks)


class OnAnchor(Verb):
    anchor: str

    @classmethod
    def suits(cls, ghost: Ghost, anchor: Anchor) -> bool:
        work = ghost.hin.work(cls.verb, anchor.id)
        return anchor.kind in VERBS[cls.verb].targets and not (work and work.done)

    @classmethod
    def in_reach(cls, ghost: Ghost) -> Iterable[Anchor]:
        return ghost.here.anchors.values() if ghost.here else ()

    @classmethod
    def open_to(cls, ghost: Ghost) -> Iterable[Self]:
        anchors = (each for each in cls.in_reach(ghost) if each.known)
        return [cls(ghost.body.id, each.id) for each in anchors if cls.suits(ghost, each)]

    def target(self, ghost: Ghost) -> Anchor:
        return ghost.hin.anchors[self.anchor]

    def on(self, ghost: Ghost) -> str:
        return self.target(ghost).name

    def anchor_id(self) -> str:
        return self.anchor

    def subject(self) -> str:
        return f"hin:anchor:{self.anchor}"

    def rule_objections(self, scene: Scene, actor: Combatant) -> Iterator[str]:
        yield from super().rule_objections(scene, actor)
        anchor = self.target(self.ghost(scene))
        if anchor.sealed and self.verb != "override":
            yield f"{anchor.name} is sealed. Override it first."

    async def succeed(self, ghost: Ghost) -> None:
        take_effect(ghost, self.verb, self.target(ghost))


def take_effect(ghost: Ghost, verb: str, anchor: Anchor) -> None:
    entry = VERBS[verb]
    observes = entry.group == "Observe"
    meant = verb == anchor.needs if anchor.needs else verb == "decrypt" or not observes
    virtual = (meant and anchor.virtual) or f"{entry.virtual.format(anchor=anchor.name)}."
    real = (meant and anchor.real) or f"{entry.real}."
    tell(EVERYONE, lambda: f"Virtual: {virtual} Real: {real}")
    if observes and verb != "ghost-follow":
        anchor.learnt = True
        if anchor.holds:
            tell(EVERYONE, lambda: f"{anchor.name}: {anchor.holds}")
    if entry.lasts != "now":
        works.complete(ghost, works.begin(ghost, verb, anchor), anchor)
    if meant and anchor.objective:
        anchor.met = True
        achieve(ghost.scene, anchor.objective)
