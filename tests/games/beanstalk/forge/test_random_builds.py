"""Random characters, audited from their finished sheets by the book's own arithmetic."""

from random import Random

import pytest

from nightdeck.games.beanstalk.catalog import TALENTS
from tests.games.beanstalk.forge.drafts import bench, empty
from tests.games.beanstalk.forge.random_builds import random_build
from tests.games.beanstalk.forge.test_origins import ARCHETYPES, CAREERS
from tests.games.beanstalk.tables import SCORES, the

DEBT_XP = {"regular-xp": 10, "big-xp": 20}


def tiers_held(character):
    tiers = []
    for id, ranks in character.talents.items():
        tiers += [min(5, TALENTS[id].tier + n) for n in range(ranks) if TALENTS[id].tier]
    return tiers


def worth(character):
    """The least and the most that the sheet can have cost.

    They differ where a talent made a skill a career skill, perhaps after some of it was bought.
    """
    build = character.build
    scores, *_, free = ARCHETYPES[build.archetype]
    cost = 5 * sum(tiers_held(character))
    for name, start in zip(SCORES, scores, strict=True):
        cost += 10 * sum(range(int(start) + 1, getattr(character.characteristics, name) + 1))
    by_talent = {
        skill
        for id, picks in character.chosen.items()
        if TALENTS[id].choice and TALENTS[id].choice.of == "career-skill"
        for skill in picks
    }
    doubt = 0
    for skill, ranks in character.skills.items():
        floor = (skill == free) + (skill in build.career_picks)
        floor += (skill in build.archetype_picks) * (2 if build.archetype == "clone" else 1)
        cost += 5 * sum(range(floor + 1, ranks + 1))
        if skill not in CAREERS[build.career].split():
            surcharge = 5 * (ranks - floor)
            doubt += surcharge * (skill in by_talent)
            cost += surcharge * (skill not in by_talent)
    return cost, cost + doubt


@pytest.mark.parametrize(("seed", "earned"), [*((n, 0) for n in range(8)), (8, 150), (9, 400)])
def test_a_random_character_costs_what_the_book_says_and_keeps_the_pyramid(seed, earned):
    table = empty()
    character = the(table, random_build(table, Random(seed), earned))
    total = ARCHETYPES[character.build.archetype][3] + DEBT_XP.get(character.build.debt, 0) + earned
    least, most = worth(character)
    tiers = tiers_held(character)

    assert not character.draft
    assert bench(table).total == total
    assert least <= bench(table).spent <= most
    assert total - 25 < bench(table).spent <= total
    assert all(tiers.count(t - 1) > tiers.count(t) for t in set(tiers) - {1})
    assert all(TALENTS[id].requires in ("", *character.talents) for id in character.talents)


def test_wanted_talents_are_reached_through_the_pyramid():
    table, wanted = empty(), ["dedication", "scathing-tirade-supreme"]
    character = the(table, random_build(table, Random(1), 200, wanted=wanted))
    tiers = tiers_held(character)

    assert {*wanted, "scathing-tirade", "scathing-tirade-improved"} <= character.talents.keys()
    assert all(tiers.count(t - 1) > tiers.count(t) for t in (2, 3, 4, 5))
