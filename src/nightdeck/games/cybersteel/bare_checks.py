"""Checks from bare numbers, with no table."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Annotated

from msgspec import Meta

from nightdeck.engine.actions import PlainCheck
from nightdeck.engine.sums import Term
from nightdeck.errors import BadInput
from nightdeck.games.cybersteel.rolls.power_roll import PowerRoll, power_roll
from nightdeck.games.cybersteel.rolls.saves import Save, adds_attribute, save
from nightdeck.games.cybersteel.rolls.skill_checks import (
    OpposedCheck,
    SkillCheck,
    opposed_check,
    skill_check,
)
from nightdeck.games.cybersteel.stat_blocks import Percent

Points = Annotated[int, Meta(ge=-100, le=100)]
Edges = Annotated[int, Meta(ge=0, le=99, description="How many Edges, before they cancel.")]
Banes = Annotated[int, Meta(ge=0, le=99, description="How many Banes, before they cancel.")]


def _situation(edges: int, banes: int) -> tuple[Term, Term]:
    return ("Situation", edges), ("Situation", -banes)


class PlainPower(PlainCheck):
    """Make a Power Roll: 2d10 and an Attribute, for a Tier."""

    attribute: Annotated[Points, Meta(description="The Attribute that the action names.")] = 0
    edges: Edges = 0
    banes: Banes = 0
    modifier: Annotated[
        list[Points], Meta(description="A flat bonus, as from Smart ammunition.")
    ] = []

    def check(self, rulings: Mapping[str, str]) -> PowerRoll:
        modifiers = [("Modifier", amount) for amount in self.modifier]
        edges = _situation(self.edges, self.banes)
        return power_roll(rulings, ("Attribute", self.attribute), *modifiers, edges=edges)

    def chances(self, rulings: Mapping[str, str]) -> Mapping[str, Fraction]:
        odds = self.check(rulings).odds()
        tiers = {f"tier_{n}": odds.chance_that(lambda result: result.tier == n) for n in (1, 2, 3)}
        return tiers | {"critical": odds.chance_that(lambda result: result.critical)}


class PlainSkill(PlainCheck):
    """Make a Skill Check: d100, at or under the rating."""

    rating: Annotated[Percent, Meta(description="The Skill's percentage, such as 58.")]
    modifier: Annotated[list[Points], Meta(description="Points added to the rating.")] = []
    edges: Edges = 0
    banes: Banes = 0
    social: Annotated[bool, Meta(description="On the Social Track: adjust by 10 at most.")] = False
    against: Annotated[Percent | None, Meta(description="The rating of whoever has control.")] = (
        None
    )

    def check(self, rulings: Mapping[str, str]) -> SkillCheck | OpposedCheck:
        check = skill_check(
            rulings,
            ("Rating", self.rating),
            *(("Modifier", amount) for amount in self.modifier),
            edges=_situation(self.edges, self.banes),
            social=self.social,
        )
        if self.against is None:
            return check
        holder = skill_check(rulings, ("Holder's rating", self.against), social=self.social)
        return opposed_check(rulings, check, holder)


class PlainSave(PlainCheck):
    """Make a Save: one d10, to end an effect.

    Count an Edge or a Bane only where a rule gives it to the Save.
    """

    edges: Edges = 0
    banes: Banes = 0
    attribute: Annotated[Points, Meta(description="Needs --ruling save-modifiers.")] = 0

    def check(self, rulings: Mapping[str, str]) -> Save:
        if self.attribute and not adds_attribute(rulings):
            raise BadInput("a Save adds no Attribute, unless you switch the ruling save-modifiers")
        edges = _situation(self.edges, self.banes)
        return save(rulings, attribute=("Attribute", self.attribute), edges=edges)
