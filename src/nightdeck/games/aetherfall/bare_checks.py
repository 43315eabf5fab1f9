"""A check from bare numbers, with no table."""

from collections.abc import Mapping
from typing import Annotated

from msgspec import Meta

from nightdeck.engine.actions import PlainCheck
from nightdeck.engine.sums import Term
from nightdeck.errors import BadInput
from nightdeck.games.aetherfall import ranges
from nightdeck.games.aetherfall.catalog import DispositionId, Points
from nightdeck.games.aetherfall.checks import (
    PercentileCheck,
    character_check,
    consequence_check,
    disposition_modifier,
    skill_target,
    stat_target,
)
from nightdeck.games.aetherfall.opposed import OpposedCheck, opposed_check

Stat = Annotated[int, Meta(ge=ranges.STAT.least, le=ranges.STAT.most)]
Level = Annotated[int, Meta(ge=ranges.LEVEL.least, le=ranges.LEVEL.most)]


class PlainPercentile(PlainCheck):
    """Roll d100, at or under a target."""

    target: Annotated[
        Points | None,
        Meta(description="The percentage, unless --stat gives it.", extra={"argument": True}),
    ] = None
    stat: Annotated[Stat | None, Meta(description="Alone, it makes a stat check.")] = None
    level: Annotated[Level | None, Meta(description="The skill's level; 0 is unskilled.")] = None
    modifier: Annotated[list[Points], Meta(description="Points added to the target.")] = []
    disposition: Annotated[DispositionId | None, Meta(description="The NPC's attitude.")] = None
    etiquette: Annotated[bool, Meta(description="For the ruling disposition-scope.")] = False
    against: Annotated[Points | None, Meta(description="The resisting side's target.")] = None
    consequence: Annotated[bool, Meta(description="A flat chance, with no criticals.")] = False

    def check(self, rulings: Mapping[str, str]) -> PercentileCheck | OpposedCheck:
        base, modifiers = self._base(), [("Circumstance", points) for points in self.modifier]
        if self.consequence:
            if self.target is None or self.disposition or self.against is not None:
                raise BadInput("a consequence check takes no --stat, --disposition or --against")
            return consequence_check(base, *modifiers)
        if self.disposition:
            modifiers += [disposition_modifier(rulings, self.disposition, etiquette=self.etiquette)]
        check = character_check(rulings, base, *modifiers)
        if self.against is None:
            return check
        return opposed_check(rulings, check, character_check(rulings, ("Resisting", self.against)))

    def _base(self) -> Term:
        if self.target is not None and self.stat is None and self.level is None:
            return "Target", self.target
        if self.target is not None or self.stat is None:
            raise BadInput("give either a TARGET such as 60, or --stat and, for a skill, --level")
        return stat_target(self.stat) if self.level is None else skill_target(self.stat, self.level)
