"""The GM's judgements: whether to roll, what a failure leads to, and how far a spell stretches."""

from typing import Annotated, ClassVar

from msgspec import Meta

from nightdeck.engine.edits import Edit
from nightdeck.engine.events import EVERYONE, tell
from nightdeck.engine.schema import one_of
from nightdeck.engine.state import Line
from nightdeck.games.aetherfall.actions.base import Deed
from nightdeck.games.aetherfall.catalog import SPELL_TIERS
from nightdeck.games.aetherfall.characters import Character
from nightdeck.games.aetherfall.consequences import fail_forward
from nightdeck.games.aetherfall.state import Scene

TierId = Annotated[str, one_of("tier", SPELL_TIERS)]


class Narrate(Edit[Scene]):
    """The test of whether to roll at all. Whatever needs no dice is written in the feed."""

    attempt: Annotated[Line, Meta(title="What is tried")] = ""
    possible: Annotated[bool, Meta(title="It can be done at all")] = True
    uncertain: Annotated[bool, Meta(title="It could go either way")] = False
    matters: Annotated[bool, Meta(title="Failing would change something")] = False
    testing: Annotated[bool, Meta(title="Their skill does not settle it")] = False

    def label(self, state: Scene) -> str:
        return "Settle whether to roll"

    async def perform(self, state: Scene) -> None:
        if not self.possible:
            verdict = "it cannot be done, and there is no roll."
        elif self.uncertain and self.matters and self.testing:
            verdict = "roll for it."
        else:
            verdict = "it succeeds with no roll."
        tell(EVERYONE, lambda: f"{self.attempt or 'The attempt'}: {verdict}")


class FailForward(Deed):
    must_be_earned: ClassVar[bool] = True

    def label(self, state: Scene) -> str:
        return "What comes of the failure?"

    async def do(self, scene: Scene, me: Character) -> None:
        await fail_forward(scene, me)


class JudgeSpell(Edit[Scene]):
    use: Annotated[Line, Meta(title="What the caster wants")] = ""
    fits: Annotated[bool, Meta(title="The spell's concept covers it")] = True
    needs: Annotated[TierId, Meta(title="The tier that it would take")] = "weak"
    cast_at: Annotated[TierId, Meta(title="The tier that was cast")] = "weak"

    def label(self, state: Scene) -> str:
        return "Judge a creative use of a spell"

    async def perform(self, state: Scene) -> None:
        needs, cast_at = SPELL_TIERS[self.needs], SPELL_TIERS[self.cast_at]
        if not self.fits:
            verdict = "refused. That spell does no such thing at any tier."
        elif needs.margin > cast_at.margin:
            verdict = f"reduced. All of it would take {needs.name}, and this is {cast_at.name}."
        else:
            verdict = f"allowed, at {cast_at.name}."
        tell(EVERYONE, lambda: f"{self.use or 'That use of the spell'}: {verdict}")
