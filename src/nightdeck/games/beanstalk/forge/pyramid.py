"""The talent pyramid, prerequisites, and what is chosen with a talent."""

from collections import Counter
from collections.abc import Iterator
from typing import get_args

from nightdeck.games.beanstalk.catalog import Characteristic, Talent
from nightdeck.games.beanstalk.forge.xp import HIGHEST_TIER, tier_of_rank
from nightdeck.games.beanstalk.state import Character, Scene
from nightdeck.games.beanstalk.stats import MOST_BY_XP
from nightdeck.games.beanstalk.talents.ladder import prerequisite_of
from nightdeck.names import counted

TIERS = range(1, HIGHEST_TIER + 1)


def pyramid(scene: Scene, character: Character) -> Counter[int]:
    """How many places are filled in each tier. Abilities fill none."""
    return Counter(
        tier_of_rank(scene, id, rank)
        for id, talent, ranks in character.held_talents()
        if talent.tier
        for rank in range(1, ranks + 1)
    )


def lacks_support(filled: Counter[int], tier: int, talents: int) -> Iterator[str]:
    """Why the tier below cannot bear this many talents."""
    missing = talents + 1 - filled[tier - 1]
    if tier > 1 and talents and missing > 0:
        yield (
            f"The pyramid needs more talents in tier {tier - 1} than in tier {tier}. "
            f"Take {missing} more in tier {tier - 1}."
        )


def lacks_prerequisite(scene: Scene, character: Character, id: str) -> Iterator[str]:
    required = prerequisite_of(scene, id)
    if required and not (character.talents.get(required) or character.rank(required)):
        yield f"{scene.talents[id].name} builds on {scene.talents[required].name}. Take that too."


def picks_due(talent: Talent, ranks: int) -> int:
    choice = talent.choice
    return choice.first + choice.later * (ranks - 1) if choice and ranks > 0 else 0


def pickable(scene: Scene, character: Character, talent: Talent) -> dict[str, str]:
    """The name of all that could be chosen with a talent, by id."""
    match talent.choice:
        case None:
            return {}
        case choice if choice.of == "characteristic":
            return {id: id.title() for id in get_args(Characteristic)}
        case choice if choice.of == "program":
            breakers = character.rig.breakers if character.rig else {}
            guarded = (s for s in scene.systems.values() if character.id in s.sysops)
            ice = {each.kind: each.name for system in guarded for each in system.ice.values()}
            return {id: breaker.name for id, breaker in breakers.items()} | ice
        case choice:
            return {
                id: skill.name
                for id, skill in scene.skills.items()
                if (not choice.among or id in choice.among)
                and not (choice.of == "noncombat-skill" and skill.group == "combat")
            }


def cannot_pick(character: Character, id: str, pick: str) -> Iterator[str]:
    if pick in character.chosen.get(id, ()):
        yield "Each choice made with a talent must differ from the rest. Choose another."
    if getattr(character.characteristics, pick, 0) >= MOST_BY_XP:
        yield f"{pick.title()} cannot pass {MOST_BY_XP}. Choose a lower characteristic."


def unchosen(scene: Scene, character: Character) -> Iterator[tuple[str, str]]:
    """Each talent that waits for a choice which can be made, with a line that says so."""
    for id, talent, ranks in character.held_talents():
        made = character.chosen.get(id, ())
        missing = picks_due(talent, ranks) - len(made)
        if missing > 0 and any(
            not any(cannot_pick(character, id, pick)) for pick in pickable(scene, character, talent)
        ):
            yield id, f"{talent.name} waits for {counted(missing, 'choice')}."
