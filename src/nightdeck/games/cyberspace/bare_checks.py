"""A trait roll from bare dice, such as d8+1, with no table."""

import re
from collections.abc import Mapping
from typing import Annotated

from msgspec import Meta

from nightdeck.engine.actions import PlainCheck
from nightdeck.errors import BadInput
from nightdeck.games.cyberspace.checks import DIE_TYPES, USUAL_TARGET, Trait, TraitRoll, trait_roll

MOST_MODIFIER = 50
Typed = Annotated[str, Meta(max_length=60)]


def read_trait(typed: str, *, wild_card: bool) -> Trait:
    """A trait as a sheet gives it, such as "d8", "d4-2" or "d8+1-2"."""
    match = re.fullmatch(r"1?d(\d+)((?:\s*[+-]\s*\d+)*)", typed.casefold())
    if not match or int(match[1]) not in DIE_TYPES:
        raise BadInput(f"a trait is d4, d6, d8, d10 or d12, as in d8 or d6-2, not {typed!r}")
    amounts = re.findall(r"[+-]\d+", "".join(match[2].split()))
    trait = Trait(int(match[1]), tuple(("Modifier", int(n)) for n in amounts), wild_card)
    if abs(trait.modifier) > MOST_MODIFIER:
        raise BadInput(f"the modifier of {typed!r} is over the limit of {MOST_MODIFIER} either way")
    return trait


class PlainTrait(PlainCheck):
    """Make a trait roll: the better of a skill die and a wild die, both acing."""

    trait: Annotated[Typed, Meta(description="A die and its modifiers, such as d8+3 or d4-2.")]
    extra: Annotated[bool, Meta(description="Roll no wild die.")] = False
    target: Annotated[
        int, Meta(ge=1, le=100, description="The total to reach, such as a Parry.")
    ] = USUAL_TARGET
    against: Annotated[Typed | None, Meta(description="An opponent's trait, such as d6.")] = None
    against_wild: Annotated[
        bool, Meta(description="The opponent has a wild die, as a network does.")
    ] = False

    def check(self, rulings: Mapping[str, str]) -> TraitRoll:
        trait, opponent = read_trait(self.trait, wild_card=not self.extra), None
        if self.against is not None:
            opponent = read_trait(self.against, wild_card=self.against_wild)
        elif self.against_wild:
            raise BadInput("--against-wild needs the opponent's trait, such as --against d8")
        title = f"{trait} against {opponent or self.target}"
        return trait_roll(rulings, trait, target=self.target, opponent=opponent, title=title)
