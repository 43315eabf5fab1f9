import pytest

import nightdeck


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
