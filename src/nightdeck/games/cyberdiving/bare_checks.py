"""A check from bare numbers, with no diver and no table."""

from collections.abc import Mapping
from typing import Annotated

from msgspec import Meta

from nightdeck.engine.actions import PlainCheck
from nightdeck.errors import BadInput
from nightdeck.games.cyberdiving.checks import (
    USUAL_TARGET,
    D20Check,
    dodge_check,
    dodge_terms,
    opposed_check,
    skill_check,
)

Points = Annotated[int, Meta(ge=-100, le=100)]
Level = Annotated[int, Meta(ge=0, le=100)]


class PlainSkill(PlainCheck):
    """Roll a d20 and add a skill."""

    skill: Annotated[Points, Meta(description="The skill's score, or the WIL bonus for a save.")]
    target: Annotated[
        Points | None, Meta(description=f"A printed TN, or an ICE's Dodge. Else {USUAL_TARGET}.")
    ] = None
    level: Annotated[Level, Meta(description="The security level, which is taken off.")] = 0
    modifier: Annotated[list[Points], Meta(description="Such as -2 for a Sig of +2.")] = []
    against: Annotated[
        Points | None, Meta(description="The Perception or Attack of an ICE that rolls too.")
    ] = None
    dodge: Annotated[bool, Meta(description="Dodge that Attack: a tie is the diver's.")] = False
    wil: Annotated[
        Level | None, Meta(title="WIL", description="The WIL stat, whose bonus a Dodge adds.")
    ] = None

    def check(self, rulings: Mapping[str, str]) -> D20Check:
        if self.against is not None and self.target is not None:
            raise BadInput("give --target for a fixed number or --against for a roll, not both")
        if self.wil is not None and not self.dodge:
            raise BadInput("--wil counts only with --dodge; a skill already includes its stat")
        skill = "Skill", self.skill
        modifiers = [("Security level", -self.level), *(("Modifier", n) for n in self.modifier)]
        if self.against is None:
            if self.dodge:
                raise BadInput("--dodge needs the ICE's Attack, such as --against 14")
            return skill_check(rulings, skill, *modifiers, target=self.target)
        if self.dodge:
            terms = dodge_terms(rulings, self.skill, self.wil)
            return dodge_check(rulings, *terms, *modifiers, attack=self.against)
        return opposed_check(skill, *modifiers, against=self.against)
