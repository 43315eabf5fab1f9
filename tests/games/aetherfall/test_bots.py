from random import Random

import pytest

import nightdeck
from nightdeck.engine.bots import Company, move, play_out
from tests.games.aetherfall.tables import chase, fight, scene, told


def won(scenario, runs, **options):
    return nightdeck.simulate(scenario, runs, seed=1, workers=1, **options).outcomes["won"].share


def test_a_clumsy_quarry_is_caught_more_often_than_a_nimble_one():
    def against(athletics):
        changes = {"npcs.finch.targets.athletics": athletics}
        return won(nightdeck.load("aetherfall/market-chase", changes=changes), 150)

    assert against(10) > against(95) + 0.1


@pytest.mark.parametrize("bots", ["aggressive", "cautious", "random"])
def test_any_bot_finds_the_cellar_and_has_it_out(bots):
    results = nightdeck.simulate("aetherfall/haunted-house", 5, seed=1, workers=1, bots=bots)
    assert results.capped == 0
    assert results.measures["wounds"].mean > 0


def test_a_cautious_party_rigs_the_cage_before_the_fight():
    table = nightdeck.load("aetherfall/haunted-house", seed=1)
    play_out(table, Random(1), Company(table.game, "cautious"))
    story = "\n".join(line.text for line in reversed(table.gm.feed(1000)))
    steps = "sets up the Resonance Cage", "A fight begins", "Activate the Resonance Cage"
    assert sorted(steps, key=story.index) == list(steps)


def test_a_cautious_bot_runs_from_a_fight_at_half_its_wounds():
    table = fight(kael={"wounds": 14, "stats": {"pc": -1}}, gap="distant")
    play_out(table, Random(1), Company(table.game, "cautious"))
    assert "Kael flees the fight." in told(table)


def played(table):
    play_out(table, Random(1), Company(table.game, "aggressive"))
    return table.outcome


CHAMPION = {"targets": {"brawl": 100}, "tier_size": 30}
ROW = [
    {"name": "Street", "next_to": ["Yard"]},
    {"name": "Yard", "next_to": ["Loft"]},
    {"name": "Loft"},
]


@pytest.mark.parametrize("goal", [{}, {"reach": "Yard"}])
def test_bots_search_for_somebody_whom_they_have_to_beat(goal):
    finch = {"zone": "Loft", "disposition": "hostile", "secret": True}
    table = scene(zones=ROW, kael=CHAMPION, finch=finch, goal={"beat": ["Finch"], **goal})
    assert played(table) == "won"


def test_bots_fight_whoever_has_to_be_beaten_even_if_not_hostile():
    assert played(scene(kael=CHAMPION, goal={"beat": ["Finch"]})) == "won"


def test_a_bot_expects_a_quarry_who_has_declared_unseen_to_run():
    table = chase(gap="close")
    table.gm.act("sprint", "finch")
    move(table, Random(1))
    assert "Kael declares: Sprint closer" in told(table)
