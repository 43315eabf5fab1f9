"""Social checks: an NPC's disposition sways them, and they can shift it."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Any, ClassVar, Literal, Self

from msgspec import Meta

from nightdeck.engine.checks import Check
from nightdeck.engine.edits import Edit
from nightdeck.engine.requests import Option, offer
from nightdeck.engine.schema import one_of
from nightdeck.engine.state import GM, THE_GM
from nightdeck.engine.sums import Term
from nightdeck.games.aetherfall import ranges, rolls, sheet
from nightdeck.games.aetherfall.actions.base import Deed, others_here
from nightdeck.games.aetherfall.catalog import ATTITUDES, ROLEPLAY, SKILLS, Points
from nightdeck.games.aetherfall.characters import Character
from nightdeck.games.aetherfall.checks import PercentileCheck, disposition_modifier
from nightdeck.games.aetherfall.consequences import fail_forward
from nightdeck.games.aetherfall.opposed import opposed_check
from nightdeck.games.aetherfall.sight import tell_of
from nightdeck.games.aetherfall.state import Scene

LADDER = list(ATTITUDES)
MARGINS = {"ordinary": 0, "large": 31, "extreme": 51}
"""What a request of each size needs."""


def model(scene: Scene, skill: str) -> str:
    """The book's skill whose rules it follows."""
    return scene.skill(skill).like or skill


def set_disposition(scene: Scene, npc: Character, disposition: str) -> None:
    npc.disposition = disposition
    tell_of(scene, npc, lambda: f"{npc.name} is now {ATTITUDES[disposition].name}.")


def shifted(disposition: str, skill: str, *, won: bool, resisted: bool) -> str:
    """Ruling disposition-shift."""
    step = LADDER.index(disposition)
    if skill == "etiquette" and won:
        step += 1
    elif skill == "deception" and resisted:
        step -= 2
    elif skill == "persuasion" and not won:
        step = min(step, LADDER.index("unfriendly"))
    return LADDER[max(0, min(step, len(LADDER) - 1))]


class Influence(Deed):
    npc: str
    skill: str
    roleplay: Annotated[
        str, one_of("roleplay", ROLEPLAY), Meta(title="Roleplay, as the GM rates it")
    ] = "adequate"
    points: Annotated[Points | None, Meta(title="Its points, if not the least")] = None
    modifier: Annotated[Points, Meta(title="Other modifiers")] = 0
    request: Annotated[Literal["ordinary", "large", "extreme"], Meta(title="What is asked")] = (
        "ordinary"
    )
    unopposed: Annotated[bool, Meta(title="The GM waives their roll")] = False

    threatens: ClassVar[bool] = False

    @classmethod
    def aims(cls, scene: Scene, me: Character) -> Iterable[Self]:
        npcs = others_here(scene, me) if me.player else []
        social = (id for id, skill in (SKILLS | scene.own.skill).items() if skill.social)
        skills = [id for id in social if (model(scene, id) == "intimidation") == cls.threatens]
        return [cls(me.id, npc.id, skill) for npc in npcs for skill in skills]

    def subject(self) -> str:
        return f"{self.npc}/talk"

    def label(self, state: Scene) -> str:
        return f"{state.skill(self.skill).name} on {state.characters[self.npc].name}"

    def hindrances(self, scene: Scene, me: Character) -> Iterator[str]:
        yield from ranges.outside(ROLEPLAY[self.roleplay], self.points)
        if self.unopposed and scene.skill(self.skill).opposed_by:
            yield "Only the GM can waive the other side's roll."

    def modifiers(self) -> list[Term]:
        grade = ROLEPLAY[self.roleplay]
        return [(f"{grade.name} roleplay", grade.value(self.points)), ("Situation", self.modifier)]

    def check(self, scene: Scene, me: Character) -> PercentileCheck:
        npc = scene.characters[self.npc]
        etiquette = model(scene, self.skill) == "etiquette"
        attitude = disposition_modifier(scene.rulings, npc.disposition, etiquette=etiquette)
        return sheet.skill_check(scene, me, self.skill, attitude, *self.modifiers())

    def _resistance(self, scene: Scene) -> PercentileCheck | None:
        """Ruling social-opposed."""
        npc, skill = scene.characters[self.npc], scene.skill(self.skill).opposed_by
        opposed = sheet.has_number(npc, skill) and not self.unopposed
        return sheet.skill_check(scene, npc, skill) if opposed else None

    def preview(self, state: Scene, seat: str) -> Check[Any]:
        check = self.check(state, state.characters[self.who])
        resistance = self._resistance(state) if seat == GM else None
        return opposed_check(state.rulings, check, resistance) if resistance else check

    async def do(self, scene: Scene, me: Character) -> None:
        npc, check = scene.characters[self.npc], self.check(scene, me)
        if resistance := self._resistance(scene):
            outcome = await rolls.oppose(scene, (me, check), (npc, resistance))
            result, winner = outcome.acting, outcome.winner
        else:
            result = await rolls.make(scene, me, check)
            winner = "acting" if result.success else None
        won, resisted = winner == "acting", winner == "resisting"
        if won and result.margin < MARGINS[self.request]:
            needed = MARGINS[self.request]
            tell_of(
                scene, npc, lambda: f"{npc.name} wavers, but so much needs a margin of {needed}."
            )
            return
        self._record(scene, me, npc, won=won, resisted=resisted)
        shift = shifted(npc.disposition, model(scene, self.skill), won=won, resisted=resisted)
        if shift != npc.disposition and await _is_confirmed(scene, npc, shift):
            set_disposition(scene, npc, shift)
        elif not won:
            await fail_forward(scene, me)

    def _record(
        self, scene: Scene, me: Character, npc: Character, *, won: bool, resisted: bool
    ) -> None:
        skill = scene.skill(self.skill)
        if won and skill.leaves:
            npc.swayed[model(scene, self.skill)] = me.name
            tell_of(scene, npc, lambda: f"{npc.name} is {skill.leaves.lower()}, for now.")
        elif won:
            tell_of(scene, npc, lambda: f"{me.name}'s {skill.name} goes well with {npc.name}.")
        else:
            verb = "holds out against" if resisted else "gives no ground to"
            tell_of(scene, npc, lambda: f"{npc.name} {verb} {me.name}.")


async def _is_confirmed(scene: Scene, npc: Character, shift: str) -> bool:
    option = Option("shift", f"Yes, to {ATTITUDES[shift].name}")
    question = f"Does {npc.name} shift from {ATTITUDES[npc.disposition].name}?"
    return scene.switched("disposition-shift") or await offer(THE_GM, question, option)


class Intimidate(Influence):
    wrong_context: Annotated[Points, Meta(title="The wrong kind of threat: -10 to -20")] = 0

    threatens: ClassVar[bool] = True

    def hindrances(self, scene: Scene, me: Character) -> Iterator[str]:
        yield from super().hindrances(scene, me)
        yield from ranges.outside(ranges.WRONG_CONTEXT, self.wrong_context or None)

    def modifiers(self) -> list[Term]:
        return [*super().modifiers(), (ranges.WRONG_CONTEXT.name, self.wrong_context)]


class SetDisposition(Edit[Scene]):
    npc: str
    disposition: str

    @classmethod
    def options(cls, state: Scene, who: str) -> Iterable[Self]:
        npcs = (npc for npc in state.characters.values() if not npc.player)
        return [
            cls(who, npc.id, step) for npc in npcs for step in LADDER if step != npc.disposition
        ]

    def subject(self) -> str:
        return f"{self.npc}/disposition"

    def label(self, state: Scene) -> str:
        return f"Make {state.characters[self.npc].name} {ATTITUDES[self.disposition].name}"

    async def perform(self, state: Scene) -> None:
        set_disposition(state, state.characters[self.npc], self.disposition)
